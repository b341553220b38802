//! The helper files in a project. Each carries a checksum, so that an edited one is never replaced.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::Delivery;
use super::write::unless_absent;
use crate::syntax::BOM;
use crate::table::SupportFile;

pub enum State {
    Current,
    Edited,
    /// Absent, or an untouched copy from another release, with its text.
    Stale(Option<Vec<u8>>),
}

impl From<State> for Delivery {
    fn from(state: State) -> Self {
        let remark = "this helper was edited, so it is kept; delete it to get this release's";
        Self { remark: matches!(state, State::Edited).then_some(remark), ..Self::default() }
    }
}

const NOTICE: &str = "Written by hipify-rs (MIT licence), which upgrades it unless you edit it.";
/// That of the first release, whose ports claim no compute capability.
const FIRST_NOTICE: &str =
    "Written by hipify-rs (MIT licence), which upgrades it unless it is edited.";

/// A header in this folder of helpers is as the first release wrote it, or was edited since.
pub fn has_first_release(folder: &Path) -> bool {
    let start = |path: PathBuf| {
        let mut start = Vec::new();
        fs::File::open(path)
            .ok()?
            .take(2 * FIRST_NOTICE.len() as u64)
            .read_to_end(&mut start)
            .ok()?;
        Some(start)
    };
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.is_file()).filter_map(start).any(|it| it.contains_str(FIRST_NOTICE))
}

fn first_line(notice: &str, helper: &SupportFile, body: &[u8]) -> String {
    let checksum = xxhash_rust::xxh3::xxh3_64(body);
    let is_script = [".sh", ".mk", ".cmake"].iter().any(|ending| helper.name.ends_with(ending));
    let (open, close) = if is_script { ("#", "") } else { ("/*", " */") };
    format!("{open} {notice} Checksum {checksum:016x}{close}\n")
}

pub fn file_text(helper: &SupportFile) -> Vec<u8> {
    (first_line(NOTICE, helper, helper.text.as_bytes()) + &helper.text).into()
}

/// Fails where a write is due and would go through a link.
pub fn state(path: &Path, helper: &SupportFile) -> io::Result<State> {
    let state = match unless_absent(path.metadata())? {
        None => State::Stale(None),
        Some(there) if there.is_file() => judge(fs::read(path)?, helper),
        Some(_) => return Err(io::Error::other("it is no regular file")),
    };
    let mut way = path.ancestors().take(Path::new(&helper.name).iter().count() + 1);
    if matches!(state, State::Stale(_)) && way.any(Path::is_symlink) {
        return Err(io::Error::other("it or its folder is a link, which is never written through"));
    }
    Ok(state)
}

fn judge(stored: Vec<u8>, helper: &SupportFile) -> State {
    // Version control and editors change line ends, which is no edit.
    let text = stored.strip_prefix(BOM).unwrap_or(&stored).replace("\r\n", "\n");
    let text = [text.trim_ascii_end(), b"\n"].concat();
    let (first, body) = text.split_at(text.find_byte(b'\n').map_or(0, |end| end + 1));
    let is_first_line = |notice| first == first_line(notice, helper, body).as_bytes();
    match is_first_line(NOTICE) || is_first_line(FIRST_NOTICE) {
        _ if body == helper.text.as_bytes() => State::Current,
        true => State::Stale(Some(stored)),
        false => State::Edited,
    }
}
