//! A dry run: a patch that `git apply` and `patch -p1` turn into what `--write` gives.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bstr::ByteSlice;

use super::helpers::{self, State};
use super::{Delivery, Destination, Extra, ExtraKind, diff, rename, text};
use crate::project::Ported;
use crate::project::root::Names;
use crate::project::walk::Walked;
use crate::table::{Helper, SupportFile};

pub struct Patch {
    names: Names,
    /// Only git's headers can say that a file is renamed.
    has_git_headers: bool,
    /// A patch that names files both inside and outside the current folder applies nowhere.
    has_inner_file: AtomicBool,
    has_outer_file: AtomicBool,
}

impl Patch {
    pub fn new(names: Names, renames: bool) -> Self {
        // Below the top of a repository, `git apply` silently skips a patch with such headers.
        let is_below_top = || {
            names
                .current
                .ancestors()
                .position(|above| above.join(".git").exists())
                .is_some_and(|up| up > 0)
        };
        Self {
            has_git_headers: renames && !is_below_top(),
            has_inner_file: false.into(),
            has_outer_file: false.into(),
            names,
        }
    }

    /// A whole patch for one file; a text of `None` means that the file does not exist.
    pub fn between(&self, path: &Path, old: Option<&[u8]>, new: Option<&[u8]>) -> Vec<u8> {
        let has_hunks = old.unwrap_or_default() != new.unwrap_or_default();
        if !has_hunks && !self.has_git_headers {
            return self.mention(
                if new.is_some() { "New empty file" } else { "Removed empty file" },
                path,
            );
        }
        let mut patch = self.headers(old.map(|_| path), new.map(|_| path), has_hunks);
        diff::write_hunks_between(old.unwrap_or_default(), new.unwrap_or_default(), &mut patch);
        patch
    }

    /// A line for a change that no hunk can hold. `git apply` and `patch` pass over it.
    pub fn mention(&self, change: &str, path: &Path) -> Vec<u8> {
        [change.as_bytes(), b": ", &quoted("", self.names.of(path)), b"\n"].concat()
    }

    /// Below the root, a name from the root would apply in the wrong folder. `git apply` refuses `..`.
    fn name_of(&self, path: &Path) -> PathBuf {
        let Names { current, root } = &self.names;
        let is_above = current.starts_with(root) && path.iter().any(|part| part == Helper::FOLDER);
        let way_up = is_above.then(|| pathdiff::diff_paths(path, current)).flatten();
        way_up
            .filter(|_| self.has_inner_file.load(Relaxed))
            .unwrap_or_else(|| self.names.of(path).to_owned())
    }

    fn headers(&self, old: Option<&Path>, new: Option<&Path>, has_hunks: bool) -> Vec<u8> {
        let name = |prefix, path: &Path| quoted(prefix, &self.name_of(path));
        let is_inner = old.or(new).is_some_and(|path| path.starts_with(&self.names.current));
        if is_inner { &self.has_inner_file } else { &self.has_outer_file }.store(true, Relaxed);
        let mut lines: Vec<Vec<u8>> = Vec::new();
        if let (Some(from), Some(to), true) = (old.or(new), new.or(old), self.has_git_headers) {
            // In this line `patch` takes a space for the end of a name that is not in quotes.
            let [a, b] =
                [name("a/", from), name("b/", to)].map(|name| match has_bare_space(&name) {
                    true => [b"\"", &name[..], b"\""].concat(),
                    false => name,
                });
            lines.push([&b"diff --git "[..], &a, b" ", &b].concat());
            match (old, new) {
                (None, _) => lines.push(b"new file mode 100644".into()),
                (_, None) => lines.push(b"deleted file mode 100644".into()),
                _ if from != to => lines.extend([
                    [&b"rename from "[..], &name("", from)].concat(),
                    [&b"rename to "[..], &name("", to)].concat(),
                ]),
                _ => {}
            }
        }
        for (mark, prefix, path) in
            [("--- ", "a/", old), ("+++ ", "b/", new)].into_iter().filter(|_| has_hunks)
        {
            let name = path.map_or(b"/dev/null".into(), |path| name(prefix, path));
            // `patch` ends a name at a space, unless a tab follows it.
            let tab = if has_bare_space(&name) { "\t" } else { "" };
            lines.push([mark.as_bytes(), &name, tab.as_bytes()].concat());
        }
        lines.push(Vec::new());
        lines.join(&b'\n')
    }
}

impl Destination for Patch {
    fn deliver(&self, file: &Ported) -> io::Result<Delivery> {
        if !file.changes() {
            return Ok(Delivery::default());
        }
        let is_renamed = file.new_path != file.path;
        let is_half_done = rename::is_half_done(file);
        if !is_half_done {
            rename::check_vacant(&file.path, &file.new_path)?;
        }
        let diff = if is_half_done {
            self.between(&file.path, Some(&file.original), None)
        } else if is_renamed && !self.has_git_headers {
            [
                self.between(&file.path, Some(&file.original), None),
                self.between(&file.new_path, None, Some(&file.text())),
            ]
            .concat()
        } else {
            let mut patch =
                self.headers(Some(&file.path), Some(&file.new_path), !file.port.edits.is_empty());
            diff::write_hunks(&file.original, file.port.edits.as_slice(), &mut patch);
            patch
        };
        Ok(Delivery { changed: true, diff, ..Delivery::default() })
    }

    fn deliver_helper(&self, path: &Path, helper: &SupportFile) -> io::Result<Delivery> {
        Ok(match helpers::state(path, helper)? {
            State::Stale(old) => {
                let diff = self.between(path, old.as_deref(), Some(&helpers::file_text(helper)));
                Delivery { changed: true, diff, ..Delivery::default() }
            }
            kept => kept.into(),
        })
    }

    fn finish(&self, _: &Walked) -> Vec<Extra> {
        if !self.has_inner_file.load(Relaxed) || !self.has_outer_file.load(Relaxed) {
            return Vec::new();
        }
        let remark = "the diff also changes files outside this folder; to apply it, make it in a \
            folder that holds the root";
        let result = Ok(Delivery { remark: Some(remark), ..Delivery::default() });
        vec![Extra { path: ".".into(), kind: ExtraKind::Own, result }]
    }
}

/// The patch for one file makes that file anew.
pub fn creates_file(patch: &[u8]) -> bool {
    patch.lines().find(|line| line.starts_with(b"--- ")) == Some(b"--- /dev/null")
}

fn has_bare_space(name: &[u8]) -> bool {
    name.contains(&b' ') && !name.starts_with(b"\"")
}

/// A name as git writes it: in quotes and with escapes, if it has bytes that would mislead.
fn quoted(prefix: &str, path: &Path) -> Vec<u8> {
    let name = [prefix.as_bytes(), &text::path_bytes(path)].concat();
    let is_plain = |c: char| !c.is_control() && c != '"' && c != '\\';
    if str::from_utf8(&name).is_ok_and(|name| name.chars().all(is_plain)) {
        return name;
    }
    let escape = |&byte: &u8| match char::from(byte) {
        c if c.is_ascii() && is_plain(c) => c.to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", name.iter().map(escape).collect::<String>()).into()
}
