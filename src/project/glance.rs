//! Whether a file that has no name of CUDA's needs a port all the same, as for `buffer.address + 4`
//! where a header declares that field as a `CUdeviceptr`. Plain headers are not lexed to tell.

use std::path::Path;

use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use super::headers::{File, Headers};
use crate::model::{Included, apparent_includes, find_in_reach, may_hold_cuda};

pub enum Glance {
    /// It has no name of the toolkit's, ported or not, and seems to include these.
    Plain(Vec<&'static File>),
    /// Its facts must tell.
    Doubtful,
}

impl Glance {
    pub fn of(headers: &'static Headers, path: &Path, text: &[u8]) -> Self {
        let begins_word =
            |at: usize| text[..at].last().is_none_or(|it| !it.is_ascii_alphanumeric());
        let may_be_ported = || ["hip", "HIP"].iter().any(|it| text.find_iter(it).any(begins_word));
        match may_hold_cuda(text, &headers.engine.table) || may_be_ported() {
            true => Self::Doubtful,
            false => Self::Plain(apparent_headers(headers, path, text)),
        }
    }
}

fn apparent_headers(headers: &'static Headers, path: &Path, text: &[u8]) -> Vec<&'static File> {
    let includes = apparent_includes(text);
    includes
        .filter_map(|(header, is_quoted)| headers.find_written(path, header, is_quoted))
        .collect()
}

/// A header that a file seems to include, directly or not, [lends it types](crate::model::Facts::lends_types).
pub fn borrows_types(headers: &'static Headers, path: &Path, text: &[u8]) -> bool {
    let (mut pending, mut seen) = (apparent_headers(headers, path, text), FxHashSet::default());
    let lends = |it: &dyn Included| it.facts().lends_types().then_some(());
    while let Some(header) = pending.pop() {
        match header.glance() {
            _ if !seen.insert(std::ptr::from_ref(header)) => {}
            Glance::Plain(included) => pending.extend(included),
            Glance::Doubtful if find_in_reach(header, lends).is_some() => return true,
            Glance::Doubtful => {}
        }
    }
    false
}
