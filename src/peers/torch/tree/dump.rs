//! The file in which `hipify_cli.py` tells a build what became of each source.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use super::job::{Job, JsonPath, Outcome};
use super::selection::absolute;

/// One line, spaced as Python's `json` does. CMake looks files up by their paths in the project.
pub fn text(job: &Job, outcome: &Outcome) -> io::Result<String> {
    let (project, folder) = (absolute(&job.project_directory)?, absolute(&job.output_directory)?);
    let original = |path: &Path| Some(project.join(path.strip_prefix(&folder).ok()?));
    let originals = (outcome.files.iter())
        .filter(|file| file.hipified_path.is_some())
        .filter_map(|file| Some((original(&file.path.0).filter(|it| it.exists())?, file)));
    let files = originals.chain(outcome.files.iter().map(|file| (file.path.0.clone(), file)));
    let entries = BTreeMap::from_iter(files).into_iter().map(|(path, file)| {
        let path = serde_json::to_string(&JsonPath(path))?;
        let output = serde_json::to_string(&file.hipified_path)?;
        Ok(format!(r#"{path}: {{"hipified_path": {output}, "status": "{}"}}"#, file.status.text()))
    });
    Ok(format!("{{{}}}", entries.collect::<io::Result<Vec<_>>>()?.join(", ")))
}
