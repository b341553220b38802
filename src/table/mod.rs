//! What is known about CUDA: the rows of `mappings/` and the user's own. Never sees source text.

mod alias;
mod builtin;
mod capability;
mod helper;
mod layout;
mod overlay;
mod peer_layout;
pub mod peers;
mod role;
pub mod schema;
mod signs;
mod target;
pub mod torch;

use std::collections::BTreeMap;
use std::ops::Deref;

pub use alias::{Alias, Needs, PLATFORM_MACRO, TOOLKIT};
pub use builtin::{builtin_roles, may_be_trigger};
pub use capability::Capability;
pub use helper::{Helper, SupportFile};
pub use schema::{Only, Release, Role, Row, Section};
pub use signs::SIGNS;
pub use target::{Libs, Target, Warp};

use crate::catalog::Rule;
use crate::syntax::Fingerprint;
use overlay::{Overlay, OverlayKey};
use schema::{Fault, Origin};
use target::Tags;

/// The header that nvcc's `cuda_runtime.h` becomes.
pub const RUNTIME_HEADER: &str = "hip/hip_runtime.h";
/// The libraries whose twins that header declares.
pub const RUNTIME_LIBRARIES: [&str; 2] = ["runtime", "driver"];

/// A row, with what its file says about all its rows.
#[derive(Debug)]
pub struct Mapping {
    row: Row,
    pub origin: Origin,
    tags: Tags,
    rule: Option<Rule>,
    named_helper: Option<&'static Helper>,
}

impl Deref for Mapping {
    type Target = Row;

    fn deref(&self) -> &Row {
        &self.row
    }
}

impl Mapping {
    fn new(row: Row, origin: Origin) -> Self {
        let tags = if row.when.is_empty() { &origin.when } else { &row.when };
        Self {
            tags: Tags::of(tags.iter().map(String::as_str)),
            rule: row.report.as_deref().and_then(Rule::named),
            named_helper: row.helper.as_deref().and_then(Helper::named),
            row,
            origin,
        }
    }

    pub fn rule(&self) -> Option<Rule> {
        self.rule
    }

    pub fn helper(&self) -> Option<&'static Helper> {
        self.named_helper
    }

    /// What C needs before the row's header.
    pub fn helper_for_c(&self) -> Option<&'static Helper> {
        Helper::named(self.c_helper.as_deref()?)
    }

    pub fn suits_c(&self) -> bool {
        self.helper().is_none_or(|helper| helper.is_c)
    }

    /// What a host compiler needs before the row's header.
    pub fn helper_for_host(&self) -> Option<&'static Helper> {
        Helper::named(self.host_helper.as_deref()?)
    }

    /// What it makes of a name depends on the arguments of the call.
    pub fn reads_call(&self) -> bool {
        !(self.arity.is_empty()
            && self.arguments.is_empty()
            && self.wrap.is_empty()
            && self.swap.is_empty()
            && self.points_to.is_empty())
    }
}

/// What a row comes to under the chosen libraries and ROCm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict<'a> {
    Keep,
    Rename { target: &'a str, differs: bool },
    Unsupported,
    NeedsRocm(Release),
}

/// All that the table holds under one key.
// A file keeps one for each name of the table's, so padding would show in its memory.
#[derive(Clone, Copy)]
#[repr(Rust, packed(8))]
pub struct Entry<'a> {
    roles: u128,
    builtin: Option<builtin::Key>,
    overlay: Option<&'a OverlayKey>,
}

impl<'a> Entry<'a> {
    pub fn has(self, role: Role) -> bool {
        self.roles & role.bit() != 0
    }

    /// A bit for each role.
    pub fn roles(self) -> u128 {
        self.roles
    }

    pub fn has_any(self, roles: &[Role]) -> bool {
        roles.iter().any(|&role| self.has(role))
    }

    /// The rows of every profile, the strongest first.
    fn all_rows(self) -> impl Iterator<Item = &'a Mapping> {
        let own = self.overlay.into_iter().flat_map(|key| &key.rows);
        own.chain(self.builtin.into_iter().flat_map(builtin::Key::rows))
    }
}

pub struct Table {
    overlay: Overlay,
    pub target: Target,
    tags: Tags,
}

impl Table {
    pub fn new(target: Target) -> Self {
        let mut table = Self { overlay: Overlay::default(), tags: target.tags(), target };
        if let Some(release) = table.target.torch {
            table.add_torch_rows(release);
        }
        if let Some(claimed) = table.target.capability.filter(|&it| it != Capability::USUAL) {
            table.add_capability_rows(claimed);
        }
        table
    }

    /// Returns the words of its `when` lists that are no tags.
    pub fn add_user_file(
        &mut self,
        text: &str,
        default_library: &str,
    ) -> Result<Vec<String>, Fault> {
        self.overlay.add(text, default_library)
    }

    pub fn has_user_rows(&self) -> bool {
        self.overlay.has_user_rows || self.has_patterns()
    }

    pub fn has_patterns(&self) -> bool {
        !self.overlay.patterns.is_empty()
    }

    /// Looks up an identifier or a qualified name.
    #[inline(always)]
    pub fn name(&self, key: &[u8]) -> Option<Entry<'_>> {
        let builtin = builtin::Key::find(key);
        let overlay = if self.overlay.keys.is_empty() { None } else { self.overlay.keys.get(key) };
        (builtin.is_some() || overlay.is_some()).then(|| Entry {
            roles: builtin.map_or(0, builtin::Key::roles) | overlay.map_or(0, |key| key.roles),
            builtin,
            overlay,
        })
    }

    /// False if the table is sure to lack the name.
    #[inline(always)]
    pub fn may_have(&self, name: Fingerprint) -> bool {
        builtin::may_be_name(name) | !self.overlay.keys.is_empty()
    }

    pub fn has_role(&self, name: &[u8], role: Role) -> bool {
        self.name(name).is_some_and(|entry| entry.has(role))
    }

    /// The user named a GPU with this role, or none at all.
    pub fn may_target(&self, role: Role) -> bool {
        self.target.gpus.is_empty()
            || self.target.gpu_names().any(|gpu| self.has_role(gpu.as_bytes(), role))
    }

    pub fn entry(&self, section: Section, key: &[u8]) -> Option<Entry<'_>> {
        // This is too frequent to allocate for.
        let (mut buffer, prefix) = ([0; 128], section.prefix());
        let Some(whole) = buffer.get_mut(..prefix.len() + key.len()) else {
            return self.name(&section.key(key));
        };
        whole[..prefix.len()].copy_from_slice(prefix);
        whole[prefix.len()..].copy_from_slice(key);
        self.name(whole)
    }

    /// The rows that hold for the target, the strongest first.
    pub fn rows<'a>(&'a self, entry: Entry<'a>) -> impl Iterator<Item = &'a Mapping> {
        // A helper that calls the hip flavour of a library leaves the roc flavour to a weaker row.
        let is_for_other_flavour = |row: &Mapping| {
            self.target.libs == Libs::Roc
                && row.origin.roc
                && row.origin.rank > 0
                && row.roc.is_none()
        };
        entry.all_rows().filter(move |row| {
            row.tags.intersects(self.tags)
                && row.until.is_none_or(|until| self.target.rocm < until)
                && (row.origin.user || !is_for_other_flavour(row))
        })
    }

    pub fn row(&self, section: Section, key: &[u8]) -> Option<&Mapping> {
        self.rows(self.entry(section, key)?).next()
    }

    /// The toolkit's name that a port replaces with this one, and its library.
    pub fn original(&self, twin: &[u8]) -> Option<(&[u8], &str)> {
        let row = self.row(Section::Twins, twin)?;
        Some((row.hip.as_ref()?.as_bytes(), &row.origin.library))
    }

    /// What the names began with whose twins mostly begin with this text: `cuda` for `hip`.
    pub fn original_prefix(&self, prefix: &[u8]) -> Option<Vec<u8>> {
        const MOST_VOTES: usize = 256;
        let (start, mut votes) = (Section::Twins.key(prefix), BTreeMap::<&[u8], usize>::new());
        for key in self.keys_starting(&start).take(MOST_VOTES).filter(|_| prefix.len() >= 3) {
            let original = self.original(&key[1..]).map(|(name, _)| name);
            if let Some(own) = original.and_then(|name| name.strip_suffix(&key[start.len()..])) {
                *votes.entry(own).or_default() += 1;
            }
        }
        Some(votes.into_iter().max_by_key(|&(_, count)| count)?.0.to_vec())
    }

    /// The row for an `#include`'s path, or else for the nearest folder above it.
    pub fn header(&self, path: &[u8]) -> Option<&Mapping> {
        let folders = memchr::memrchr_iter(b'/', path).map(|slash| &path[..=slash]);
        std::iter::once(path).chain(folders).find_map(|key| self.row(Section::Headers, key))
    }

    /// What a header's path becomes. A folder's row replaces only the folder.
    pub fn header_target(&self, path: &[u8], target: &str) -> Vec<u8> {
        if target.ends_with('/') && torch::is_torch_header(target.as_bytes(), true) {
            return torch::output_name(path, true);
        }
        let folder = memchr::memrchr_iter(b'/', path)
            .find(|&slash| self.row(Section::Headers, &path[..=slash]).is_some());
        match folder.filter(|_| target.ends_with('/')) {
            Some(slash) => [target.as_bytes(), &path[slash + 1..]].concat(),
            None => target.into(),
        }
    }

    /// The first of the user's patterns that matches, and what it makes of the name.
    pub fn pattern(&self, name: &[u8]) -> Option<(&Mapping, String)> {
        (self.overlay.patterns.iter())
            .find_map(|pattern| Some((&pattern.mapping, pattern.rewrite(name)?)))
    }

    /// The keys of every profile that begin with this text. Some have only roles, and some repeat.
    pub fn keys_starting<'a>(&'a self, prefix: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        let own = self.overlay.keys.keys().map(Vec::as_slice);
        let builtin = builtin::Key::from(prefix).map(|key| key.text());
        (own.filter(move |key| key.starts_with(prefix)))
            .chain(builtin.take_while(move |key| key.starts_with(prefix)))
    }

    pub fn verdict<'a>(&self, mapping: &'a Mapping) -> Verdict<'a> {
        let wants_roc = self.target.libs == Libs::Roc;
        match (&mapping.hip, &mapping.roc, mapping.since) {
            (_, Some(target), _) if wants_roc => {
                Verdict::Rename { target, differs: mapping.roc_differs }
            }
            _ if mapping.unsupported => Verdict::Unsupported,
            (Some(_), ..) if wants_roc && mapping.origin.roc => Verdict::Unsupported,
            (.., Some(since)) if since > self.target.rocm => Verdict::NeedsRocm(since),
            (Some(target), ..) => Verdict::Rename { target, differs: mapping.differs },
            (None, Some(_), _) if !mapping.keep => Verdict::Unsupported,
            (None, ..) => Verdict::Keep,
        }
    }

    /// The macros to define before a header row's target is included.
    pub fn defines<'a>(&self, mapping: &'a Mapping) -> &'a [String] {
        match (self.target.libs, &mapping.roc) {
            (Libs::Roc, Some(_)) => &mapping.roc_defines,
            _ => &mapping.defines,
        }
    }
}
