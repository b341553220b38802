//! What a dry run prints about a mirror.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::Mirror;
use super::content::Content;
use super::item::Item;
use crate::output::Delivery;

/// A copied file that is longer than this is data, which nobody reads in a diff.
const LONGEST_SHOWN: u64 = 1 << 20;

impl Mirror<'_> {
    /// The change from what is present at a path to what is wanted there.
    pub(super) fn difference(
        &self,
        path: &Path,
        present: Option<&Content>,
        wanted: Option<&Item>,
    ) -> io::Result<Delivery> {
        let mention = |what| Ok(changed(self.patch.mention(what, path)));
        let copied;
        let (new, limit) = match wanted {
            None => (None, LONGEST_SHOWN),
            Some(Item::Text(text, _)) => (Some(*text), crate::engine::MAX_SIZE as u64),
            Some(Item::Copy(source, _)) => {
                let Some(text) = read_text(source, LONGEST_SHOWN)? else {
                    return mention("Data changes");
                };
                copied = text;
                (Some(&copied[..]), LONGEST_SHOWN)
            }
            Some(Item::Link { .. }) => return mention("Link changes"),
            // Version control keeps no empty folder, so a missing one fails no check.
            Some(Item::Folder) => return Ok(Delivery::default()),
        };
        let old = match present {
            None | Some(Content::Folder {}) => None,
            Some(Content::File(_)) => match read_text(path, limit)? {
                None => return mention("Data changes"),
                text => text,
            },
            Some(Content::Link(_) | Content::Special) => return mention("Link changes"),
        };
        Ok(changed(self.patch.between(path, old.as_deref(), new)))
    }
}

fn changed(diff: Vec<u8>) -> Delivery {
    Delivery { changed: true, diff, ..Delivery::default() }
}

fn read_text(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut text = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut text)?;
    Ok(Some(text).filter(|text| text.len() as u64 <= limit && !text.contains(&0)))
}
