//! The patterns that choose files: `--include`, `--exclude` and `.gitignore`.

use std::fs;
use std::path::{Component, Path, PathBuf};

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

    /// The same for those of the globs that are absolute paths, or lead out of the current folder.
    /// `/src/` is only the root's own folder, also where the root itself lies in `/src`.
    pub fn add_paths(
        &mut self,
        globs: &[String],
        current: &Path,
        root: &Path,
    ) -> Result<(), ignore::Error> {
        for path in globs
            .iter()
            .map(Path::new)
            .filter(|it| it.is_absolute() && !root.starts_with(it) || it.starts_with(".."))
        {
            let is_plain = |part: &Component| {
                !part.as_os_str().as_encoded_bytes().iter().any(|it| b"*?[".contains(it))
            };
            let count =
                path.components().take_while(is_plain).count().min(path.components().count() - 1);
            let folder = root::locate_new_folder(
                &PathBuf::from_iter(path.components().take(count)),
                current,
            );
            let rest = path
                .components()
                .skip(count)
                .map(|part| format!("/{}", part.as_os_str().to_string_lossy()));
            self.add(&[rest.collect()], &[&folder])?;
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

/// The `.gitignore` files that rule where a walk is, each with the depth at which it begins to.
#[derive(Default)]
pub struct Ignores(Vec<(usize, Gitignore)>);

impl Ignores {
    /// Those above a folder, up to the top of its repository or else to the root.
    pub fn above(folder: &Path, root: &Path) -> Self {
        let top = folder.ancestors().find(|above| above.join(".git").exists()).unwrap_or(root);
        let way: Vec<_> = folder.ancestors().take_while(|above| above.starts_with(top)).collect();
        let mut ignores = Self::default();
        if top.join(".git").exists() {
            git::exclude_files(top).iter().for_each(|path| ignores.read(path, top, 0));
        }
        for &step in way.iter().rev() {
            // Who names an ignored folder wants what is in it.
            if step != top && ignores.matches(step, true) {
                ignores.0.clear();
            }
            if step != folder {
                ignores.enter(step, 0);
            }
        }
        ignores
    }

    pub fn enter(&mut self, folder: &Path, depth: usize) {
        self.read(&folder.join(".gitignore"), folder, depth);
    }

    /// Like git, passes over a file that it cannot read and a line that is no pattern.
    fn read(&mut self, path: &Path, folder: &Path, depth: usize) {
        let Some(Ok(bytes)) = path.is_file().then(|| fs::read(path)) else { return };
        let mut builder = GitignoreBuilder::new(folder);
        // The crate's own reader stops at a comment that is not UTF-8.
        for line in String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').lines() {
            let _ = builder.add_line(None, line);
        }
        self.0.extend(builder.build().map(|rules| (depth, rules)));
    }

    /// A file is ignored, by itself or with a folder, and git does not track it.
    pub fn cover(path: &Path, root: &Path) -> bool {
        let mut ignores = Self::above(root, root);
        let way = Vec::from_iter(path.ancestors().take_while(|it| it.starts_with(root)));
        let is_matched = way.windows(2).rev().any(|step| {
            ignores.enter(step[1], 0);
            ignores.matches(step[0], step[0] != path)
        });
        is_matched && !git::tracked_despite_patterns(path.parent().unwrap_or(root)).contains(path)
    }

    pub fn return_to(&mut self, depth: usize) {
        while self.0.pop_if(|(from, _)| *from > depth).is_some() {}
    }

    /// The deepest file that speaks of a path decides.
    pub fn matches(&self, path: &Path, is_folder: bool) -> bool {
        let mut verdicts = self.0.iter().rev().map(|(_, rules)| rules.matched(path, is_folder));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}
