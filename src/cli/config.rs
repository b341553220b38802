//! `hipify.toml`.

use std::fs;
use std::path::{Path, PathBuf};

use super::Usage;
use super::args::Choices;
use crate::spelling;

const FILE_NAME: &str = "hipify.toml";
const VERSION: u32 = 1;

pub struct Config {
    pub path: PathBuf,
    /// Paths in it are absolute.
    pub choices: Choices,
}

impl Config {
    pub fn nearest(folder: &Path) -> Option<PathBuf> {
        folder.ancestors().map(|above| above.join(FILE_NAME)).find(|path| path.is_file())
    }

    pub fn read(path: &Path) -> Result<Self, Usage> {
        let text = read_text(path)?;
        let mut choices: Choices = toml::from_str(&text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            Usage(format!(
                "{}:{}: {}",
                path.display(),
                text[..offset].split('\n').count(),
                with_suggestion(error.message())
            ))
        })?;
        if let Some(version) = choices.version.filter(|&version| version != VERSION) {
            return Err(Usage(format!(
                "{}: version {version} is unknown; this hipify-rs reads version {VERSION}",
                path.display()
            )));
        }
        let path = crate::project::root::locate(path)
            .map_err(|error| Usage(format!("{}: {error}", path.display())))?;
        for relative in choices.include_dirs.iter_mut().chain(&mut choices.map) {
            *relative = path.with_file_name("").join(&relative);
        }
        Ok(Self { path, choices })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}

pub fn read_text(path: &Path) -> Result<String, Usage> {
    fs::read_to_string(path).map_err(|error| Usage(format!("{}: {error}", path.display())))
}

/// Shortens serde's "unknown field `x`, expected one of `a`, `b`" to the nearest right name.
pub fn with_suggestion(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let wrong = quoted.next().filter(|_| message.starts_with("unknown field"));
    match wrong.and_then(|wrong| Some((wrong, spelling::nearest(wrong, quoted)?))) {
        Some((wrong, nearest)) => format!("unknown key `{wrong}`; did you mean `{nearest}`?"),
        None => message.to_owned(),
    }
}
