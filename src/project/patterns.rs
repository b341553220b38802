//! The patterns that choose files: `--include`, `--exclude` and `.gitignore`.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::{git, root};

/// Globs in the syntax of `.gitignore`. A path may match from any of several folders.
#[derive(Clone, Default)]
pub struct Globs(Vec<Gitignore>);

impl Globs {
    pub fn add(&mut self, globs: &[String], folders: &[&Path]) -> Result<(), ignore::Error> {
        for folder in folders.iter().filter(|_| !globs.is_empty()) {
            let mut builder = GitignoreBuilder::new(folder);
            builder.allow_unclosed_class(false);
            for glob in globs {
                builder.add_line(
                    None,
                    glob.strip_prefix("./")
                        .map_or(glob.clone(), |rest| format!("/{rest}"))
                        .as_str(),
                )?;
            }
            self.0.push(builder.build()?);
        }
        Ok(())
    }

    /// The same for those of the globs that are paths which would not match as they are written:
    /// absolute ones, those with `..`, `.` or `//`, and those that lead through a link.
    /// `/src/` is only the root's own folder, also where the root itself lies in `/src`.
    pub fn add_paths(
        &mut self,
        globs: &[String],
        current: &Path,
        root: &Path,
    ) -> Result<(), ignore::Error> {
        let is_plain = |part: &Component| {
            !part.as_os_str().as_encoded_bytes().iter().any(|it| b"*?[".contains(it))
        };
        for glob in globs.iter().filter(|it| !it.starts_with('!')) {
            let path = Path::new(glob);
            let parts = Vec::from_iter(path.components());
            if parts.is_empty() || path.is_absolute() && root.starts_with(path) {
                continue;
            }
            let written = glob.strip_prefix("./").unwrap_or(glob);
            let written = written.strip_suffix('/').unwrap_or(written);
            let is_tidy =
                path.is_relative() && !written.split('/').any(|it| ["", ".", ".."].contains(&it));
            let plain = parts.iter().copied().take_while(is_plain).count();
            for start in [current].into_iter().chain((!path.starts_with("..")).then_some(root)) {
                // Where the first parts lead, unless the glob matches there as it is.
                let locate = |count: usize| {
                    let way = PathBuf::from_iter(&parts[..count]);
                    let folder = root::locate_new_folder(&way, start);
                    (!is_tidy || folder != start.join(way)).then_some(folder)
                };
                let count = plain.min(parts.len() - 1);
                if let Some(folder) = locate(count) {
                    let rest =
                        parts[count..].iter().map(|it| format!("/{}", it.as_os_str().display()));
                    self.add(&[rest.collect()], &[&folder])?;
                }
                if plain == parts.len()
                    && let Some(folder) =
                        locate(plain).filter(|it| it.is_dir() && !root.starts_with(it))
                    && let (Some(above), Some(name)) = (folder.parent(), folder.file_name())
                {
                    self.add(
                        &[format!("/{}", globset::escape(&name.to_string_lossy()))],
                        &[above],
                    )?;
                }
            }
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn matches(&self, path: &Path, is_folder: bool) -> bool {
        self.0.iter().any(|globs| match path.strip_prefix(globs.path()) {
            Ok(relative) => globs.matched_path_or_any_parents(relative, is_folder).is_ignore(),
            Err(_) => false,
        })
    }
}

/// What git ignores in one folder of a walk. No pattern reaches into a nested repository.
#[derive(Clone)]
pub struct Ignores {
    /// Where the walk began, or entered the repository.
    start: Arc<Path>,
    config: Arc<git::Config>,
    /// The files of patterns, the weakest first.
    rules: Vec<Arc<Gitignore>>,
    /// The folder is ignored, and was entered for the files that git tracks in it.
    is_ignored: bool,
}

impl Ignores {
    /// Those above a folder, up to the top of its repository or else to the root.
    pub fn above(folder: &Path, root: &Path) -> Self {
        let repository = folder.ancestors().find(|above| git::is_top(above));
        let top = repository.unwrap_or(root);
        let way: Vec<_> = folder.ancestors().take_while(|above| above.starts_with(top)).collect();
        let mut ignores = Self::starting_at(folder, repository);
        for &step in way.iter().rev() {
            // Who names an ignored folder wants what is in it.
            if step != top && ignores.matches(step, true) {
                ignores.rules.clear();
            }
            if step != folder {
                ignores.read(&step.join(".gitignore"), step);
            }
        }
        ignores
    }

    fn starting_at(start: &Path, repository: Option<&Path>) -> Self {
        let config = repository.map(git::config).unwrap_or_default();
        let mut ignores = Self {
            start: start.into(),
            config: config.clone(),
            rules: Vec::new(),
            is_ignored: false,
        };
        if let Some(top) = repository {
            config.exclude_files.iter().for_each(|path| ignores.read(path, top));
        }
        ignores
    }

    /// A walk of the folder `top` would leave this file out.
    pub fn cover(path: &Path, top: &Path, root: &Path) -> bool {
        let mut ignores = Self::above(top, root);
        let way = Vec::from_iter(path.ancestors().take_while(|it| it.starts_with(top)));
        way.windows(2).rev().any(|step| {
            ignores = ignores.inside(step[1], |_| true);
            ignores.leave_out(step[0], step[0] != path)
        })
    }

    /// Those in one of the folder's own folders. `may_hold` spares the calls that look for a name there.
    pub fn inside(&self, folder: &Path, may_hold: impl Fn(&str) -> bool) -> Self {
        let mut inner = if folder.as_os_str() == self.start.as_os_str() {
            self.clone()
        } else if may_hold(".git") && git::is_top(folder) {
            Self::starting_at(folder, Some(folder))
        } else {
            Self { is_ignored: self.is_ignored || self.matches(folder, true), ..self.clone() }
        };
        if may_hold(".gitignore") {
            inner.read(&folder.join(".gitignore"), folder);
        }
        inner
    }

    /// An item of the folder is ignored, by itself or with the folder, and git tracks nothing of it.
    pub fn leave_out(&self, path: &Path, is_folder: bool) -> bool {
        (self.is_ignored || self.matches(path, is_folder)) && {
            let tracked = git::tracked_despite_patterns(&self.start);
            tracked.range(path.to_owned()..).next().is_none_or(|it| !it.starts_with(path))
        }
    }

    /// Like git, passes over a file that it cannot read and a line that is no pattern.
    fn read(&mut self, path: &Path, folder: &Path) {
        let Some(Ok(bytes)) = path.is_file().then(|| fs::read(path)) else { return };
        let mut builder = GitignoreBuilder::new(folder);
        let _ = builder.case_insensitive(self.config.ignores_case);
        // The crate's own reader stops at a comment that is not UTF-8.
        for line in String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').lines() {
            let _ = builder.add_line(None, line);
        }
        self.rules.extend(builder.build().map(Arc::new));
    }

    /// The deepest file that speaks of a path decides.
    fn matches(&self, path: &Path, is_folder: bool) -> bool {
        let mut verdicts = self.rules.iter().rev().map(|rules| rules.matched(path, is_folder));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}
