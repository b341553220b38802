//! Whether a file that has no name of CUDA's may need a port all the same, as for `buffer.address + 4`
//! where a header declares that field as a `CUdeviceptr`. Plain headers are not lexed to tell.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::headers::{File, Headers};
use crate::file_kind::FileKind;
use crate::model::{Included, apparent_includes, find_in_reach, may_hold_cuda, may_hold_hip};

pub enum Glance {
    /// It has no name of the toolkit's, ported or not, and seems to include these.
    Plain(Vec<&'static File>),
    /// Its facts must tell.
    Doubtful,
}

impl Glance {
    pub fn of(headers: &'static Headers, path: &Path, text: &[u8]) -> Self {
        let is_for_gpu =
            FileKind::of(path).is_some_and(|it| it.is_cuda() || it == FileKind::HipSource);
        match is_for_gpu || may_hold_cuda(text, &headers.engine.table) || may_hold_hip(text) {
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

/// Whether a file with no sign of CUDA seems to include, directly or not, a header that concerns it.
pub fn is_concerned(headers: &'static Headers, path: &Path, text: &[u8]) -> bool {
    let (mut pending, mut seen) = (apparent_headers(headers, path, text), FxHashSet::default());
    let concerns = |it: &dyn Included| it.facts().concerns_includers().then_some(());
    while let Some(header) = pending.pop() {
        match header.glance() {
            _ if !seen.insert(std::ptr::from_ref(header)) => {}
            Glance::Plain(included) => pending.extend(included),
            Glance::Doubtful if find_in_reach(header, concerns).is_some() => return true,
            Glance::Doubtful => {}
        }
    }
    false
}
