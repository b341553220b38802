//! Renames the includes of PyTorch's headers, and lists the others for the caller to look up.

use std::ops::Range;

use bstr::ByteSlice;

use crate::edit::{Edit, apply_within};
use crate::peers::text::{self, replace};
use crate::syntax::{DirectiveKind, Syntax};
use crate::table::peers::{List, PeerRow};
use crate::table::torch::{is_torch_header, output_name};

/// `renames` are in order. Returns the paths that may be the project's own.
pub fn rewrite(syntax: &Syntax, is_extension: bool, renames: &mut Vec<Edit>) -> Vec<Range<usize>> {
    let live = live_paths(syntax).into_iter().map(|path| (path, true));
    let mut own = Vec::new();
    for (path, is_live) in live.chain(commented_paths(syntax).map(|path| (path, false))) {
        let within = renames.partition_point(|edit| edit.span.end <= path.start)
            ..renames.partition_point(|edit| edit.span.start < path.end);
        let edits = &renames[within.clone()];
        // Some keys take in the bracket, and so name a system header.
        if edits.iter().any(|edit| edit.span.start < path.start || edit.span.end > path.end) {
            continue;
        }
        let renamed = apply_within(syntax.source, path.clone(), edits);
        if is_torch_header(&renamed, is_extension) {
            renames.splice(within, [replace(path, output_name(&renamed, is_extension))]);
        } else if let Some(target) = PeerRow::find(List::TorchInclude, &renamed) {
            renames.splice(within, [replace(path, target)]);
        } else if is_live && is_extension {
            own.push(path);
        }
    }
    own
}

/// In order. THC includes a generic file through a macro.
pub fn live_paths(syntax: &Syntax) -> Vec<Range<usize>> {
    let paths = syntax.directives.iter().filter_map(|directive| {
        let first = directive.tokens.start;
        match directive.kind {
            DirectiveKind::Include => text::path_at(syntax, first),
            DirectiveKind::Define if syntax.text(first) == b"THC_GENERIC_FILE" => {
                text::path_at(syntax, first + 1)
            }
            _ => None,
        }
    });
    paths.filter(|path| !path.is_empty()).collect()
}

fn commented_paths(syntax: &Syntax) -> impl Iterator<Item = Range<usize>> {
    const DIRECTIVE: &str = "#include ";
    syntax.source.find_iter(DIRECTIVE).filter_map(|at| {
        let open = at + DIRECTIVE.len();
        let comment = text::meeting(&syntax.comments, &(at..open))?;
        let (b'<' | b'"', rest) = syntax.source.get(open..comment.end)?.split_first()? else {
            return None;
        };
        Some(open + 1..open + 1 + rest.find_byteset(">\"\n")?).filter(|path| !path.is_empty())
    })
}
