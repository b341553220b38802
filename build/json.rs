//! Turns the small tables that a run reads whole into JSON, which it parses much faster than TOML.

use std::fs;
use std::path::Path;

use crate::{Result, Source};

/// Writes `FOLDER/STEM.json` for each source.
pub fn generate(sources: &[Source], folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    for source in sources {
        let table: toml::Table = toml::from_str(&source.text)
            .map_err(|error| format!("{}: {error}", source.path.display()))?;
        fs::write(folder.join(format!("{}.json", source.stem)), serde_json::to_vec(&table)?)?;
    }
    Ok(())
}
