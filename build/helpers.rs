//! Embeds `mappings/compat/*.h`, each with the other helpers that it includes.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::{Result, Source};

/// Returns the names of the helpers.
pub fn generate(sources: &[Source], out: &Path) -> Result<Vec<String>> {
    let mut rows = String::new();
    for Source { path, stem, text } in sources {
        let needs: Vec<&str> = (text.lines())
            .filter_map(|line| line.strip_prefix("#include \"")?.strip_suffix(".h\""))
            .collect();
        if let Some(missing) = needs.iter().find(|&&need| sources.iter().all(|s| s.stem != need)) {
            return Err(format!("{}: there is no helper {missing}.h", path.display()).into());
        }
        writeln!(rows, "Helper {{ name: {stem:?}, needs: &{needs:?}, text: {text:?} }},")?;
    }
    fs::write(out.join("helpers.rs"), format!("&[\n{rows}]\n"))?;
    Ok(sources.iter().map(|source| source.stem.clone()).collect())
}
