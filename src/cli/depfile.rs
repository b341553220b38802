//! `--depfile`: what a build tool needs to port a file again only when it must.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, io};

use bstr::ByteSlice;

use super::settings::Settings;
use crate::output::text::path_bytes;
use crate::output::write;
use crate::project::walk::Walked;

pub struct Depfile {
    pub path: PathBuf,
    /// The ports of the files that were asked for, spelled as `--out-dir` was.
    targets: Vec<PathBuf>,
    /// The files that decide what the ports are.
    inputs: BTreeSet<PathBuf>,
    /// Where a header that was not found may turn up.
    folders: BTreeSet<PathBuf>,
    /// The targets, and the mirror's copies of their headers.
    outputs: Vec<PathBuf>,
}

impl Depfile {
    /// Also adds the excluded headers to what is copied, since the ports must compile.
    pub fn plan(path: PathBuf, out_dir: &Path, settings: &Settings, walked: &mut Walked) -> Self {
        let Settings { project, selection, .. } = settings;
        let mirrored = |path: &Path| {
            project.new_path(path).strip_prefix(&project.root).ok().map(|name| out_dir.join(name))
        };
        let given: Vec<_> = settings.paths.iter().flat_map(|path| path.canonicalize()).collect();
        let sources = || walked.sources.iter().map(|source| source.path.clone());
        let asked_for = sources().filter(|path| given.iter().any(|given| path.starts_with(given)));
        let targets = asked_for.filter_map(|path| mirrored(&path)).collect();

        let (mut inputs, mut folders) = project.dependencies(&walked.sources);
        // A folder of the build changes in every build, and may share its name with a target.
        folders.retain(|folder| !is_in_cmake_build(folder));
        inputs.extend(sources());
        let outputs = inputs.iter().filter_map(|path| mirrored(path)).collect();
        let is_excluded = |path: &&PathBuf| {
            path.starts_with(&project.root)
                && !walked.has_source(path)
                && !selection.is_mirrored(path, &project.root)
        };
        if settings.follows_includes {
            let excluded: Vec<_> = inputs.iter().filter(is_excluded).cloned().collect();
            walked.others.extend(excluded);
            walked.sort();
        }
        inputs.extend(settings.files_read.iter().flat_map(std::path::absolute));
        Self { path, targets, inputs, folders, outputs }
    }

    /// For when the ports are written.
    pub fn finish(&self) -> io::Result<()> {
        self.bring_targets_up_to_date()?;
        fs::create_dir_all(self.path.parent().unwrap_or(&self.path))?;
        write::replace(&self.path, &self.rule()?)
    }

    /// A port whose text stayed must still look new: Make would else run us for ever, and Ninja,
    /// which has already looked at the ported headers, would compile with them only next time.
    fn bring_targets_up_to_date(&self) -> io::Result<()> {
        let modified = |path: &PathBuf| path.metadata().and_then(|data| data.modified()).ok();
        let program = env::current_exe().ok();
        let newest = self.inputs.iter().chain(&self.outputs).chain(&program).map(modified).max();
        for target in &self.targets {
            if modified(target).is_some_and(|time| Some(time) < newest.flatten()) {
                // Windows needs it open for writing. Elsewhere a read-only copy would refuse that.
                let file = File::options().read(true).write(cfg!(windows)).open(target)?;
                file.set_modified(SystemTime::now())?;
            }
        }
        Ok(())
    }

    /// Each prerequisite also gets an empty rule, so that Make goes on when it is deleted.
    fn rule(&self) -> io::Result<Vec<u8>> {
        let is_for_cmake = is_in_cmake_build(&std::path::absolute(&self.path)?);
        // Make takes a line with `=` for an assignment, and has no escape for it but a function.
        let escaped = |path: &PathBuf| {
            escaped(path).map(|it| if is_for_cmake { it } else { it.replace("=", "$(if ,,=)") })
        };
        let targets: Vec<_> = self.targets.iter().map(escaped).collect::<Result<_, _>>()?;
        let (mut rule, mut empty_rules) = (targets.join(&b' '), Vec::new());
        rule.push(b':');
        for path in self.inputs.iter().chain(&self.folders) {
            let path = escaped(path)?;
            rule.extend([b" \\\n  ", &path[..]].concat());
            empty_rules.extend([&path[..], b":\n"].concat());
        }
        // CMake adds its own, and old ones turn ours into rules that Make refuses.
        if is_for_cmake {
            empty_rules.clear();
        }
        Ok([&rule[..], b"\n", &empty_rules].concat())
    }
}

fn is_in_cmake_build(path: &Path) -> bool {
    path.ancestors().any(|folder| folder.join("CMakeCache.txt").exists())
}

fn escaped(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let bytes = path_bytes(path.as_ref());
    if bytes.contains(&b'\n') {
        return Err(io::Error::other("Make cannot name a path with a line break"));
    }
    Ok(bytes.replace(" ", "\\ ").replace("#", "\\#").replace("$", "$$"))
}
