//! The helper files in a project. Each carries a checksum, so that an edited one is never replaced.

use std::path::Path;
use std::{fs, io};

use bstr::ByteSlice;

use super::Delivery;
use crate::syntax::BOM;
use crate::table::Helper;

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

fn first_line(body: &[u8]) -> String {
    let checksum = xxhash_rust::xxh3::xxh3_64(body);
    format!(
        "/* Written by hipify-rs (MIT licence), which upgrades it unless it is edited. Checksum {checksum:016x} */\n"
    )
}

pub fn file_text(helper: &Helper) -> Vec<u8> {
    (first_line(helper.text.as_bytes()) + helper.text).into()
}

pub fn state(path: &Path, helper: &Helper) -> io::Result<State> {
    let stored = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(State::Stale(None)),
        stored => stored?,
    };
    // Version control and editors change line ends, which is no edit.
    let text = stored.strip_prefix(BOM).unwrap_or(&stored).replace("\r\n", "\n");
    let (first, body) = text.split_at(text.find_byte(b'\n').map_or(0, |end| end + 1));
    Ok(match first == first_line(body).as_bytes() {
        _ if body == helper.text.as_bytes() => State::Current,
        true => State::Stale(Some(stored)),
        false => State::Edited,
    })
}
