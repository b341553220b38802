//! Compiles `mappings/peers/` as `src/table/peer_layout.rs` describes.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::peer_layout::{List, OPENING_COUNT, PEER_ROW_WORDS, first_word, opening};
use crate::table::{claim_slot, write_words};
use crate::{Result, Source, layout};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    rows: Vec<Group>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    lists: Vec<List>,
    torch: Option<Vec<u32>>,
    names: BTreeMap<String, Written>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Written {
    Value(String),
    KeysOfPattern(Vec<String>),
}

/// The sources come in order of their names, so the mends are the first rows of their keys.
pub fn generate(sources: &[Source], out: &Path) -> Result<()> {
    let mut by_word = BTreeMap::<String, Vec<_>>::new();
    for Source { path, text, .. } in sources {
        let in_file = |cause: String| format!("{}: {cause}", path.display());
        let file: File = toml::from_str(text).map_err(|error| in_file(error.to_string()))?;
        for group in file.rows {
            let lists: u32 = group.lists.iter().map(|list| list.bit()).sum();
            let releases = group.torch.map_or(!0, |all| all.iter().map(|minor| 1 << minor).sum());
            for (key, value) in pairs(group.names).map_err(in_file)? {
                let word = key[first_word(key.as_bytes())].to_owned();
                by_word.entry(word).or_default().push((key, value, [lists, releases]));
            }
        }
    }

    let (mut text, mut rows, mut slots) = (String::new(), Vec::new(), vec![0; layout::SLOT_COUNT]);
    let mut openings = [0; OPENING_COUNT];
    for (word, group) in by_word {
        openings[opening(word.as_bytes())] = 1;
        claim_slot(&mut slots, word.as_bytes(), rows.len() / PEER_ROW_WORDS);
        for (index, (key, value, masks)) in group.iter().enumerate() {
            let [lists, releases] = masks.map(|mask| mask as usize);
            rows.extend([text.len(), key.len(), value.len(), lists, releases, group.len() - index]);
            text.extend([key.as_str(), value]);
        }
    }
    if rows.len() / PEER_ROW_WORDS > layout::SLOT_COUNT * 3 / 4 {
        return Err("the peers' rows have outgrown SLOT_COUNT".into());
    }
    fs::write(out.join("peer-text.bin"), text)?;
    fs::write(out.join("peer-openings.bin"), openings)?;
    write_words(&out.join("peer-slots.bin"), &slots)?;
    write_words(&out.join("peer-rows.bin"), &rows)
}

fn pairs(names: BTreeMap<String, Written>) -> std::result::Result<Vec<(String, String)>, String> {
    let mut pairs = Vec::new();
    for (name, written) in names {
        match written {
            Written::Value(value) => pairs.push((name, value)),
            Written::KeysOfPattern(keys) => {
                let (from, to) = name.split_once("* ").ok_or(format!("{name:?} is no pattern"))?;
                for key in keys {
                    let rest = key.strip_prefix(from).ok_or(format!("{key} is not {from}*"))?;
                    let value = to.replace('*', rest);
                    pairs.push((key, value));
                }
            }
        }
    }
    Ok(pairs)
}
