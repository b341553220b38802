//! `std::exp(` becomes `::exp(`, for the release's names. On the host that would change the type.

use bstr::ByteSlice;

use crate::edit::Edit;
use crate::engine::{Engine, Refusal};
use crate::file_kind::FileKind;
use crate::model::{Context, Facts, NoHeaders, Shelf, Space};
use crate::peers::text::replace;
use crate::syntax::{Kind, Syntax};
use crate::table::torch::TorchRelease;

pub fn rewrite(
    syntax: &Syntax,
    release: TorchRelease,
    engine: &Engine,
) -> Result<Vec<Edit>, Refusal> {
    let is_call = |&at: &usize| {
        syntax.text(at) == b"std"
            && syntax.kind(at + 1) == Kind::Scope
            && syntax.is_name(at + 2)
            && syntax.is(at + 3, b'(')
            && (at..at + 3).all(|at| syntax.touches_next(at))
            && release.rewrites_math(syntax.text(at + 2))
            && syntax.qualifier_of(at).is_none()
            && !syntax.is(at + 4, b'{')
    };
    let calls: Vec<_> = syntax.all().filter(is_call).collect();
    if calls.is_empty() {
        return Ok(Vec::new());
    }
    let unit = engine.parse(syntax.source, FileKind::CudaSource)?;
    let facts = Facts::of(&unit);
    let file = NoHeaders(&facts);
    let shelf = Shelf::new();
    let context = Context::new(&unit, &file, &engine.options, &shelf);
    let edits =
        calls.into_iter().filter(|&at| context.space_at(at) == Space::Device).map(
            |at| match syntax.kind(at - 1) {
                Kind::Scope => replace(syntax.span_of(&(at..at + 2)), ""),
                _ if syntax.source[..syntax.start(at)].ends_with_str(":") => {
                    replace(syntax.span(at), " ")
                }
                _ => replace(syntax.span(at), ""),
            },
        );
    Ok(edits.collect())
}
