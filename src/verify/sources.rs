//! Chooses the files of a tree that a HIP compiler is needed for.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use regex::bytes::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::file_kind::FileKind;
use crate::project::{Project, Source};

/// A name or a header of HIP or of a library of its, or of CUDA's that is not ported.
static GPU_WORD: LazyLock<Regex> = LazyLock::new(|| {
    let words = r"(?-u)\b(?:(?:hip|cuda|nccl|miopen)[A-Z]|__global__\b)";
    let headers = r#"include\s*[<"](?:hip|roc[a-z]*/|rccl|miopen|thrust/|cuda|cu[a-z]+_v2)"#;
    Regex::new(&format!("{words}|{headers}")).expect("a fixed pattern")
});

pub struct Job {
    pub source: Source,
    /// The project's files that it includes, directly or not.
    pub includes: Vec<PathBuf>,
}

/// A file that was named is always taken. Those that another includes come after all others.
pub fn jobs(sources: Vec<Source>, named: &[PathBuf], project: &Project) -> Vec<Job> {
    let mut uses_gpu = FxHashMap::default();
    let mut jobs = Vec::new();
    for source in sources {
        let is_named = named.contains(&source.path);
        let is_template = source.path.extension().is_some_and(|extension| extension == "in");
        let is_c = matches!(source.kind, FileKind::C | FileKind::Cpp);
        let is_gpu = matches!(source.kind, FileKind::CudaSource | FileKind::HipSource);
        if !is_named && (is_template || !(is_c || is_gpu)) {
            continue;
        }
        let reached = project.headers_reached(std::slice::from_ref(&source));
        let includes: Vec<_> = reached.into_iter().map(|header| header.path).collect();
        // What cannot be read goes to the compiler, which will say so.
        let is_gpu_file = |path: &PathBuf| {
            let read = || fs::read(path).map_or(true, |text| GPU_WORD.is_match(&text));
            *uses_gpu.entry(path.clone()).or_insert_with(read)
        };
        if is_named || is_gpu || std::iter::once(&source.path).chain(&includes).any(is_gpu_file) {
            jobs.push(Job { source, includes });
        }
    }
    let included: FxHashSet<_> = jobs.iter().flat_map(|job| job.includes.clone()).collect();
    jobs.sort_by_key(|job| included.contains(&job.source.path));
    jobs
}
