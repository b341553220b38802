//! Finds a peer's keys in the text.

use std::cmp::Reverse;
use std::ops::Range;

use bstr::ByteSlice;

use super::text::{self, meeting};
use crate::edit::Edit;
use crate::syntax::Syntax;
use crate::syntax::runs::words;
use crate::table::peers::{List, PeerRow, first_word, is_word_byte};

/// The rows that hold.
#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    /// Of two rows with one key, that of the earlier list wins.
    pub lists: &'a [List],
    /// The minor release of PyTorch, if the lists are PyTorch's.
    pub torch: Option<u32>,
}

pub struct Rename {
    pub span: Range<usize>,
    pub row: PeerRow,
}

impl Rename {
    pub fn edit(&self) -> Edit {
        text::replace(self.span.clone(), self.row.value())
    }
}

impl Vocabulary<'_> {
    /// The longest key at each word.
    pub fn matches(self, source: &[u8]) -> Vec<Rename> {
        let mut found: Vec<Rename> = Vec::new();
        for word in words(source).filter(|it| PeerRow::may_start_with(&source[it.clone()])) {
            let taken = found.last().map_or(0, |last| last.span.end);
            let fitting = PeerRow::starting_with(&source[word.clone()]).filter_map(|row| {
                let rank = self.lists.iter().position(|&list| row.is_in(list))?;
                let key = row.key().as_bytes();
                let start = word.start.checked_sub(first_word(key).start)?;
                let span = start..start + key.len();
                let fits = start >= taken
                    && self.torch.is_none_or(|minor| row.is_in_torch(minor))
                    && source[start..].starts_with(key)
                    && self.stands_alone(source, &span);
                fits.then_some(((Reverse(key.len()), rank), Rename { span, row }))
            });
            found.extend(fitting.min_by_key(|(order, _)| *order).map(|(_, rename)| rename));
        }
        found
    }

    /// To PyTorch the letters of every script are parts of words.
    fn stands_alone(self, source: &[u8], span: &Range<usize>) -> bool {
        let neighbours =
            [source[..span.start].chars().next_back(), source[span.end..].chars().next()];
        let is_letter = |c: char| self.torch.is_some() && !c.is_ascii() && c.is_alphanumeric();
        !source.get(span.end).is_some_and(|&byte| is_word_byte(byte))
            && !neighbours.into_iter().flatten().any(is_letter)
    }
}

/// Takes out the renames that would break the file. `syntax` may be that of its start alone.
pub fn sound(mut renames: Vec<Rename>, source: &[u8], syntax: &Syntax) -> Vec<Rename> {
    if renames.is_empty() {
        return renames;
    }
    let paths = text::included_paths(syntax);
    let outside_names = text::strings(syntax, |at| is_known_outside(syntax, at));
    renames.retain(|Rename { span, row }| {
        let (key, value) = (row.key(), row.value());
        let path = meeting(&paths, span);
        let is_namesake = key.ends_with(".h")
            && !key.contains('/')
            && path.is_some_and(|path| path.start < span.start);
        let is_done = value.len() > key.len() && source[..span.end].ends_with_str(value);
        let is_astray = row.is_in(List::TorchCaffe2Path)
            && !path.is_some_and(|path| source[path.clone()].starts_with(b"caffe2/"));
        !is_namesake && !is_done && !is_astray && meeting(&outside_names, span).is_none()
    });
    renames
}

/// The string names a symbol in a library, or a function for Python.
fn is_known_outside(syntax: &Syntax, string: usize) -> bool {
    let argument = || {
        let open = syntax.enclosing(string).filter(|&open| syntax.is_name(open - 1))?;
        let position: usize =
            PeerRow::find(List::NamedByString, syntax.text(open - 1))?.parse().ok()?;
        Some(syntax.node_at(open).children().nth(position - 1)?.tokens())
    };
    argument().is_some_and(|argument| argument.contains(&string))
}
