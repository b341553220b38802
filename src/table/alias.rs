//! Which of the toolkit's names a header can give their meaning, so that a source may keep them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde::Deserialize;

use super::schema::is_identifier;
use super::{Helper, Mapping, Only, RUNTIME_HEADER, Role, Section, Table, Verdict};

/// Every build for AMD defines it, for host files too.
pub const PLATFORM_MACRO: &str = "__HIP_PLATFORM_AMD__";

pub static TOOLKIT: LazyLock<Toolkit> = LazyLock::new(|| {
    toml::from_str(include_str!("../../mappings/build/toolkit.toml")).expect("the tests parse it")
});

/// `mappings/build/toolkit.toml` explains each field.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Toolkit {
    pub version: String,
    pub first_header: String,
    pub unasked_headers: Vec<String>,
    pub sought_headers: Vec<String>,
    pub nvidia_sign: String,
    pub shared_folders: Vec<String>,
    pub compiler_macros: Vec<String>,
    pub host_lacks: Vec<String>,
    pub switches: Vec<String>,
    pub identifying_sources: Vec<String>,
    pub forward_declared: Vec<String>,
    pub tagged_aliases: Vec<String>,
    pub gcc_only: Vec<String>,
    pub noinline_users: Vec<String>,
    pub libhipcxx: Libhipcxx,
    pub host_aliases: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Libhipcxx {
    /// It is installed if this header is found.
    pub sign: String,
    headers: Vec<String>,
    lacks: Vec<String>,
}

impl Libhipcxx {
    pub fn may_have(&self, path: &str) -> bool {
        self.headers.iter().any(|it| path.starts_with(it)) && self.lacks.iter().all(|it| it != path)
    }
}

/// What sources and build files count on in `hipify_compat/`, besides the helpers that they include.
#[derive(Clone, Debug, Default)]
pub struct Needs {
    pub names: BTreeSet<String>,
    /// Those of the names that the project may define as macros of its own.
    pub own_macros: BTreeSet<String>,
    pub macros: BTreeSet<String>,
    pub headers: BTreeSet<String>,
    /// The files beside the helpers that a build file includes.
    pub build_files: BTreeSet<&'static str>,
}

impl Needs {
    pub fn add(&mut self, other: Self) {
        self.names.extend(other.names);
        self.own_macros.extend(other.own_macros);
        self.macros.extend(other.macros);
        self.headers.extend(other.headers);
        self.build_files.extend(other.build_files);
    }
}

#[derive(Clone, Copy)]
pub struct Alias<'a> {
    pub row: &'a Mapping,
    /// `None` if the name stays, and only needs the row's helper.
    pub target: Option<&'a str>,
}

impl Alias<'_> {
    /// ROCm's own headers may spell the name too, so they are read with the alias suspended.
    pub fn is_shared(self) -> bool {
        self.row.origin.cuda_only || self.row.only == Some(Only::Namespace)
    }

    /// It is a macro with parameters, and so serves only calls.
    pub fn takes_arguments(self) -> bool {
        !(self.row.arity.is_empty() && self.row.arguments.is_empty() && self.row.wrap.is_empty())
    }
}

impl Toolkit {
    pub fn is_switch(&self, name: &[u8]) -> bool {
        self.switches.iter().any(|switch| switch.as_bytes() == name)
    }

    pub fn shares_header(&self, path: &[u8]) -> bool {
        self.shared_folders.iter().any(|folder| path.starts_with(folder.as_bytes()))
    }
}

impl Table {
    /// An alias holds in every file, so it follows the strongest row, whose helper serves all uses.
    /// C has only the helpers that are written in it.
    pub fn alias(&self, name: &[u8], is_for_c: bool) -> Option<Alias<'_>> {
        let mut rows = self.rows(self.name(name)?);
        let row = rows.find(|row| row.points_to.is_empty() && (!is_for_c || row.suits_c()))?;
        let target = match self.verdict(row) {
            Verdict::Rename { target, .. } => Some(target),
            Verdict::Keep => None,
            _ => return None,
        };
        // A macro would also reach the members and variables that have such a name.
        let is_common_word = row.origin.cuda_only
            && !name.starts_with(b"__")
            && row.only != Some(Only::Namespace)
            && target.is_some_and(|target| !is_identifier(target));
        (!is_common_word && !row.origin.user && row.swap.is_empty() && !name.contains(&b':'))
            .then_some(Alias { row, target })
    }

    /// The row of a macro that an alias header may define, and its target.
    pub fn macro_alias(&self, name: &[u8]) -> Option<(&Mapping, &str)> {
        let row = self.row(Section::Macros, name).filter(|row| !row.origin.user)?;
        let Verdict::Rename { target, .. } = self.verdict(row) else { return None };
        let is_compilers = TOOLKIT.compiler_macros.iter().any(|it| name.starts_with(it.as_bytes()));
        (!is_compilers).then_some((row, target))
    }

    /// ROCm's headers that take the place of one of the toolkit's. `None` if it has no alias.
    pub fn headers_for(&self, path: &[u8]) -> Option<Vec<String>> {
        let own = || String::from_utf8_lossy(path).into_owned();
        let Some(row) = self.header(path) else {
            return TOOLKIT.shares_header(path).then(|| vec![own()]);
        };
        let target = match self.verdict(row) {
            _ if row.origin.user || self.is_rocm_header(path) && !TOOLKIT.shares_header(path) => {
                return None;
            }
            Verdict::Rename { target, .. } => {
                String::from_utf8_lossy(&self.header_target(path, target)).into_owned()
            }
            Verdict::Keep if row.helper.is_some() && !row.keep => String::new(),
            Verdict::Keep => own(),
            _ => return None,
        };
        let first = row.header.clone().filter(|_| row.roc.as_ref() != Some(&target));
        Some(first.into_iter().chain([target]).filter(|path| !path.is_empty()).collect())
    }

    fn is_rocm_header(&self, path: &[u8]) -> bool {
        self.entry(Section::Headers, path).is_some_and(|entry| entry.has(Role::Hip))
    }

    /// The alias header at this path includes the helper, if one of the project's names needs that.
    pub fn brings_helper(&self, path: &[u8], helper: &Helper) -> bool {
        let libraries = self.libraries_of(helper);
        let own = self.headers_for(path);
        own.is_some_and(|own| {
            libraries.is_empty() || own.iter().any(|it| libraries.contains(&&**it))
        })
    }

    /// ROCm's headers beyond the runtime that a helper builds on: its own, or else its helpers'.
    pub fn libraries_of(&self, helper: &Helper) -> Vec<&'static str> {
        let included = helper
            .text
            .lines()
            .filter_map(|it| Some(it.strip_prefix("#include <")?.split_once('>')?.0));
        let is_library =
            |path: &&str| self.is_rocm_header(path.as_bytes()) && !is_runtime_header(path);
        let own = Vec::from_iter(included.filter(is_library));
        if own.is_empty() {
            helper.needs().flat_map(|it| self.libraries_of(it)).collect()
        } else {
            own
        }
    }

    /// The first of the toolkit's headers whose alias includes one of ROCm's.
    pub fn alias_of_header(&self, rocm_path: &str) -> Option<String> {
        let prefix = Section::Headers.prefix();
        let mut paths = self.keys_starting(prefix).map(|key| &key[prefix.len()..]);
        let is_alias = |path: &&[u8]| {
            self.headers_for(path).is_some_and(|own| own.last().is_some_and(|it| it == rocm_path))
        };
        match is_runtime_header(rocm_path) {
            true => Some(TOOLKIT.first_header.clone()),
            false => paths.find(is_alias).map(|path| String::from_utf8_lossy(path).into_owned()),
        }
    }
}

fn is_runtime_header(path: &str) -> bool {
    path.starts_with(RUNTIME_HEADER.trim_end_matches(".h")) || path == "hip/hip_vector_types.h"
}
