//! Compiles the rows into the hash table that `src/table/layout.rs` describes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::fingerprint::Fingerprint;
use crate::layout::{self, KEY_WORDS, ROW_WORDS, SLOT_COUNT};
use crate::schema::{
    Known, MappingFile, OWN_PROFILE, Origin, Role, Row, Section, implied_roles, is_identifier,
};
use crate::{Result, Source};

#[derive(Default)]
struct Key {
    roles: u128,
    /// Each row with the number of its file.
    rows: Vec<(Row, usize)>,
}

#[derive(Default)]
struct Table {
    keys: BTreeMap<Vec<u8>, Key>,
    origins: Vec<Origin>,
    /// The name that each role lists first.
    first_names: BTreeMap<Role, String>,
}

pub fn generate(sources: &[Source], declarations: &str, known: &Known, out: &Path) -> Result<()> {
    let mut table = Table::default();
    for source in sources {
        let path = source.path.display();
        let file = MappingFile::parse(&source.text, known)
            .map_err(|fault| format!("{path}:{}: {}", fault.line(&source.text), fault.cause))?;
        table.add(&file, &source.stem).map_err(|cause| format!("{path}: {cause}"))?;
    }
    table.add_twins(declarations);
    table.mark_hip_targets();
    table.write(out)
}

impl Table {
    fn key(&mut self, section: Section, name: &str) -> &mut Key {
        self.keys.entry(section.key(name.as_bytes())).or_default()
    }

    fn tags<'a>(&'a self, row: &'a Row, file: usize) -> &'a [String] {
        if row.when.is_empty() { &self.origins[file].when } else { &row.when }
    }

    fn add(&mut self, file: &MappingFile, stem: &str) -> Result<()> {
        if !file.patterns.is_empty() {
            return Err("patterns are for users' files".into());
        }
        let file_number = self.origins.len();
        self.origins.push(file.origin(stem));
        for (section, name, row) in file.rows() {
            let name = name.get_ref();
            let earlier = self.keys.get(&section.key(name.as_bytes()));
            for (other_row, other) in earlier.iter().flat_map(|key| &key.rows) {
                if self.origins[*other].rank == self.origins[file_number].rank
                    && self
                        .tags(other_row, *other)
                        .iter()
                        .any(|tag| self.tags(row, file_number).contains(tag))
                {
                    let library = &self.origins[*other].library;
                    return Err(format!("{name} also has a row of this rank in {library}").into());
                }
            }
            self.key(section, name).rows.push((row.clone(), file_number));
            for (word, role) in implied_roles(section, name) {
                let acts = !row.keep || row.report.is_some() || row.header.is_some();
                if acts || role != Role::Trigger {
                    self.key(Section::Names, word).roles |= role.bit();
                }
            }
        }
        for (role, names) in &file.roles {
            self.first_names.entry(*role).or_insert_with(|| names[0].clone());
            let section =
                |name: &str| if is_identifier(name) { Section::Names } else { Section::Headers };
            for name in names {
                let triggers = matches!(role, Role::DeviceMarker | Role::VectorType);
                self.key(section(name), name).roles |=
                    role.bit() | if triggers { Role::Trigger.bit() } else { 0 };
            }
        }
        for (header, names) in &file.unasked {
            for name in names {
                let row = Row { header: Some(header.clone()), ..Row::default() };
                self.key(Section::Unasked, name).rows.push((row, file_number));
                self.key(Section::Names, name).roles |= Role::IsUnasked.bit();
            }
        }
        Ok(())
    }

    /// A header may have been ported before its includer, so the model must know what its names
    /// were. That matters for the runtime's names, and for those with a role, a declaration or
    /// arguments to adapt.
    fn add_twins(&mut self, declarations: &str) {
        let declared =
            BTreeSet::from_iter(declarations.split(|c| !is_identifier(&format!("_{c}"))));
        let plain = Role::HasRows.bit() | Role::Trigger.bit();
        let mut twins = Vec::new();
        for (key, entry) in self.keys.iter().filter(|(_, it)| it.roles & Role::HasRows.bit() != 0) {
            let name = String::from_utf8_lossy(key).into_owned();
            for (row, file) in &entry.rows {
                let is_runtime = self.origins[*file].library == "runtime";
                let is_modelled = entry.roles != plain
                    || declared.contains(&*name)
                    || !(row.arity.is_empty() && row.wrap.is_empty() && row.swap.is_empty());
                let is_ours = row.helper.is_some()
                    || self.tags(row, *file).iter().any(|tag| tag == OWN_PROFILE);
                let targets = row.hip.iter().chain(&row.roc).filter(is_amd);
                let targets = targets.filter(|it| is_identifier(it.trim_start_matches("hipify::")));
                for target in targets.filter(|_| is_ours && (is_runtime || is_modelled)) {
                    twins.push((!is_runtime, name.len(), name.clone(), target.clone(), *file));
                }
            }
        }
        // Of several names with one twin, the runtime's and then the shortest is the usual one.
        twins.sort();
        for (_, _, name, target, file) in twins {
            if is_identifier(&target) {
                self.key(Section::Names, &target).roles |= Role::IsTwin.bit();
            }
            let rows = &mut self.key(Section::Twins, &target).rows;
            if rows.is_empty() {
                let when = vec![OWN_PROFILE.to_owned()];
                rows.push((Row { hip: Some(name), when, ..Row::default() }, file));
            }
        }
    }

    /// A target shows that a file is HIP already, and a header's also which library it uses.
    fn mark_hip_targets(&mut self) {
        let mut targets = BTreeMap::new();
        for (key, entry) in &self.keys {
            for (row, file) in &entry.rows {
                let is_ours = self.tags(row, *file).iter().any(|tag| tag == OWN_PROFILE);
                for target in row.hip.iter().chain(&row.roc).filter(is_amd) {
                    match key[0] {
                        _ if !is_ours || row.helper.is_some() => continue,
                        b'<' => targets.entry(Section::Headers.key(target.as_bytes())),
                        b'.' | b'#' | b'=' => continue,
                        _ => targets.entry(target.clone().into_bytes()),
                    }
                    .or_insert_with(|| {
                        let is_roc = row.roc.as_ref() == Some(target);
                        (*file, if is_roc { &row.roc_defines } else { &row.defines }.clone())
                    });
                }
            }
        }
        for (target, (file, defines)) in targets {
            let is_header = target[0] == b'<';
            let key = self.keys.entry(target).or_default();
            key.roles |= Role::Hip.bit();
            if is_header && key.rows.is_empty() {
                let when = vec![OWN_PROFILE.to_owned()];
                key.rows.push((Row { keep: true, when, defines, ..Row::default() }, file));
            }
        }
    }

    fn write(mut self, out: &Path) -> Result<()> {
        if self.keys.len() > SLOT_COUNT * 3 / 4 {
            return Err("the table has outgrown SLOT_COUNT".into());
        }
        let fingerprints = |is_wanted: fn(&Key) -> bool| {
            let names = self.keys.iter().filter(|(name, key)| {
                is_wanted(key) && str::from_utf8(name).is_ok_and(is_identifier)
            });
            bit_set(names.map(|(name, _)| Fingerprint::of(name).hash()))
        };
        write_words(&out.join("names.bin"), &fingerprints(|_| true))?;
        write_words(
            &out.join("triggers.bin"),
            &fingerprints(|it| it.roles & Role::Trigger.bit() != 0),
        )?;
        write_words(
            &out.join("shapes.bin"),
            &bit_set(self.keys.keys().map(|key| layout::shape(key))),
        )?;
        let (mut text, mut keys, mut rows) = (Vec::new(), Vec::new(), Vec::new());
        let mut slots = vec![0; SLOT_COUNT];
        for (index, (name, key)) in self.keys.iter_mut().enumerate() {
            claim_slot(&mut slots, name, index);
            let record: [usize; KEY_WORDS] = [
                text.len(),
                name.len(),
                rows.len() / ROW_WORDS,
                key.rows.len(),
                layout::hash(name) as u32 as usize,
                (layout::hash(name) >> 32) as usize,
                key.roles as u32 as usize,
                (key.roles >> 32) as u32 as usize,
                (key.roles >> 64) as u32 as usize,
                (key.roles >> 96) as usize,
            ];
            keys.extend(record);
            text.extend(name);
            key.rows.sort_by_key(|(_, file)| Reverse(self.origins[*file].rank));
            for (row, file) in &key.rows {
                let json = without_defaults(row)?;
                rows.extend([text.len(), json.len(), *file]);
                text.extend(json.bytes());
            }
        }

        fs::write(out.join("text.bin"), text)?;
        for (name, words) in [("slots.bin", &slots), ("keys.bin", &keys), ("rows.bin", &rows)] {
            write_words(&out.join(name), words)?;
        }
        let origins: Vec<String> =
            self.origins.iter().map(serde_json::to_string).collect::<serde_json::Result<_>>()?;
        let first_names: Vec<_> =
            self.first_names.iter().map(|(&role, name)| (role as u8, name)).collect();
        let code = format!(
            "const ROW_COUNT: usize = {};\n\
             static ORIGINS: &[&str] = &{origins:?};\n\
             static FIRST_NAMES: &[(u8, &str)] = &{first_names:?};\n",
            rows.len() / ROW_WORDS
        );
        Ok(fs::write(out.join("table.rs"), code)?)
    }
}

fn is_amd(target: &&String) -> bool {
    let target = target.to_lowercase();
    ["hip", "roc", "rccl", "miopen"].iter().any(|mark| target.contains(mark))
}

fn bit_set(members: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut words = vec![0; layout::SHAPE_COUNT / 32];
    members.for_each(|member| words[member / 32] |= 1 << (member % 32));
    words
}

pub fn claim_slot(slots: &mut [usize], name: &[u8], index: usize) {
    let (mut slot, check) = layout::place(layout::hash(name));
    while slots[slot] != 0 {
        slot = (slot + 1) % SLOT_COUNT;
    }
    slots[slot] = (check as usize) << 16 | (index + 1);
}

pub fn write_words(path: &Path, words: &[usize]) -> Result<()> {
    let bytes = words.iter().flat_map(|&word| (word as u32).to_le_bytes());
    Ok(fs::write(path, bytes.collect::<Vec<u8>>())?)
}

fn without_defaults(row: &Row) -> Result<String> {
    let defaults = serde_json::to_value(Row::default())?;
    let mut value = serde_json::to_value(row)?;
    if let Value::Object(fields) = &mut value {
        fields.retain(|name, field| *field != defaults[name]);
    }
    Ok(value.to_string())
}
