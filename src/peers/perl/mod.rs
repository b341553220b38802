//! Translates as hipify-perl 7.0 does.

mod calls;
mod launches;
mod statistics;
mod warnings;

use std::collections::{BTreeMap, BTreeSet};

use bstr::ByteSlice;

use super::launch;
use super::rename::{self, Rename, Vocabulary};
use super::text::{self, meeting};
use crate::edit::Edit;
use crate::engine::Refusal;
use crate::syntax::runs::words;
use crate::syntax::{DirectiveKind, Syntax};
use crate::table::RUNTIME_HEADER;
use crate::table::peers::{List, PeerRow, is_word_byte};
pub use statistics::Statistics;
pub use warnings::Warning;

/// hipify-perl's flags that choose a translation.
#[derive(Clone, Copy, Default)]
pub struct Profile {
    pub roc: bool,
    pub miopen: bool,
    pub experimental: bool,
    pub writes_launch_macro: bool,
}

/// How often each name became which.
pub type Conversions = BTreeMap<(String, String), usize>;

pub struct Translation<'a> {
    syntax: Syntax<'a>,
    profile: Profile,
    renames: Vec<Rename>,
    rewritten_launches: usize,
    /// By hipify-perl's own test.
    has_device_code: bool,
    pub text: Vec<u8>,
}

impl Profile {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..16).map(|bits| Self {
            roc: bits & 1 != 0,
            miopen: bits & 2 != 0,
            experimental: bits & 4 != 0,
            writes_launch_macro: bits & 8 != 0,
        })
    }

    pub fn translate(self, source: &[u8]) -> Result<Translation<'_>, Refusal> {
        let syntax = super::parse(source)?;
        let lists = chosen([
            (self.roc, List::PerlRoc),
            (self.roc || self.miopen, List::PerlMiopen),
            (self.experimental, List::PerlExperimental),
            (true, List::Perl),
        ]);
        let matches = Vocabulary { lists: &lists, torch: None }.matches(source);
        let mut renames = rename::sound(matches, source, &syntax);
        renames.retain(|rename| !is_header_in_prose(source, rename));

        let mut edits = Vec::new();
        let rewritten_launches =
            if self.writes_launch_macro { launches::rewrite(&syntax, &mut edits) } else { 0 };
        let dropped = calls::adapt(&syntax, &renames, &mut edits);
        let kept = renames.iter().map(Rename::edit).chain(cub_namespaces(source));
        edits.extend(kept.filter(|edit| meeting(&dropped, &edit.span).is_none()));

        let has_device_code = source.contains_str("__global__")
            || source.contains_str("__shared__")
            || renames.iter().any(|rename| {
                PeerRow::find(List::PerlDevice, rename.row.key().as_bytes()).is_some()
            });
        let include = text::runtime_include(source);
        if (has_device_code || rewritten_launches > 0 || lacks_runtime(&syntax, &renames))
            && !source[include.span.start..].starts_with(&include.text)
        {
            edits.insert(0, include);
        }
        let text = super::order(source, edits)?.apply(source);
        Ok(Translation {
            syntax,
            profile: self,
            renames,
            rewritten_launches,
            has_device_code,
            text,
        })
    }
}

impl Translation<'_> {
    pub fn conversions(&self) -> Conversions {
        let mut conversions = Conversions::new();
        for Rename { row, .. } in &self.renames {
            *conversions.entry((row.key().into(), row.value().into())).or_default() += 1;
        }
        conversions
    }

    /// What hipify-perl adds to its total beyond the names that it lists.
    pub fn unlisted_conversions(&self) -> usize {
        let text = if self.has_device_code { &self.text[..] } else { &[] };
        let (mut counted, mut qualified) = (BTreeSet::new(), BTreeSet::new());
        for word in words(text) {
            let name = &text[word.clone()];
            if PeerRow::find(List::PerlCountedType, name).is_some() {
                counted.insert(name);
            } else if PeerRow::find(List::PerlCountedCall, name).is_some()
                && is_called(text, word.end)
            {
                if is_qualified(text, word.start) { &mut qualified } else { &mut counted }
                    .insert(name);
            }
        }
        self.rewritten_launches + counted.difference(&qualified).count()
    }
}

fn chosen<T>(items: impl IntoIterator<Item = (bool, T)>) -> Vec<T> {
    items.into_iter().filter_map(|(is_chosen, item)| is_chosen.then_some(item)).collect()
}

fn is_called(text: &[u8], end: usize) -> bool {
    text[end..].trim_ascii_start().starts_with(b"(")
}

fn is_qualified(text: &[u8], start: usize) -> bool {
    matches!(text[..start], [.., last, b':', b':'] if is_word_byte(last))
}

fn is_header_in_prose(source: &[u8], Rename { span, row }: &Rename) -> bool {
    source[..span.start].last().is_some_and(|last| b"!#&'()*+,-.=>?@[]^`{}~".contains(last))
        && PeerRow::find(List::PerlHeader, row.key().as_bytes()).is_some()
}

/// `cub::Name` and `using namespace cub`.
fn cub_namespaces(source: &[u8]) -> impl Iterator<Item = Edit> {
    let is_word = |byte: Option<&u8>| byte.is_some_and(|&byte| is_word_byte(byte));
    source.find_iter("cub").filter_map(move |start| {
        let (before, after) = (&source[..start], &source[start + "cub".len()..]);
        let qualifies = after.starts_with(b"::") && is_word(after.get(2));
        let is_opened = (before.trim_ascii_end().strip_suffix(b"namespace"))
            .is_some_and(|before| before.trim_ascii_end().ends_with(b"using"));
        (!is_word(before.last()) && !is_word(after.first()) && (qualifies || is_opened))
            .then(|| text::insert(start, "hip"))
    })
}

/// The file launches a kernel or has a device function, and does not include the runtime.
fn lacks_runtime(syntax: &Syntax, renames: &[Rename]) -> bool {
    let is_marker = |at| syntax.text(at) == b"__device__";
    let defines_marker = (syntax.directives.iter())
        .any(|found| found.kind == DirectiveKind::Define && is_marker(found.tokens.start));
    let includes_runtime = text::included_paths(syntax).into_iter().any(|path| {
        let rename = renames.binary_search_by_key(&path.start, |rename| rename.span.start);
        syntax.source[path] == *RUNTIME_HEADER.as_bytes()
            || rename.is_ok_and(|index| renames[index].row.value() == RUNTIME_HEADER)
    });
    !includes_runtime
        && (launch::launches(syntax).next().is_some()
            || (!defines_marker && syntax.code().any(is_marker)))
}
