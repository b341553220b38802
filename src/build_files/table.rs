//! The rows of `mappings/build/`, parsed when the first build file is met.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bstr::ByteSlice;
use rustc_hash::FxHashMap;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};

use crate::catalog::Rule;
use crate::table::Libs;

pub static FLAGS: LazyLock<Flags> =
    LazyLock::new(|| parse(include_str!("../../mappings/build/flags.toml")));
pub static LIBRARIES: LazyLock<Libraries> =
    LazyLock::new(|| parse(include_str!("../../mappings/build/libraries.toml")));
pub static CMAKE: LazyLock<CMake> =
    LazyLock::new(|| parse(include_str!("../../mappings/build/cmake.toml")));
pub static MAKE: LazyLock<Make> =
    LazyLock::new(|| parse(include_str!("../../mappings/build/make.toml")));

fn parse<T: DeserializeOwned>(text: &str) -> T {
    toml::from_str(text).expect("the tests parse each built-in table")
}

#[derive(Default, Deserialize)]
pub struct Names(pub Vec<String>);

impl Names {
    pub fn has(&self, name: &[u8]) -> bool {
        self.0.iter().any(|own| own.as_bytes() == name)
    }
}

#[derive(Default, Deserialize)]
pub struct Pairs(BTreeMap<String, String>);

impl Pairs {
    pub fn get(&self, name: &[u8]) -> Option<&str> {
        self.0.get(name.to_str().ok()?).map(String::as_str)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &String)> {
        self.0.iter()
    }
}

/// What becomes of a flag's value, unless the row's `values` has it.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Value {
    /// It names NVIDIA's GPUs.
    Architecture,
    /// It takes the flag's place.
    HostFlags,
    LinkerFlags,
    /// It goes, with the flag.
    Dropped,
    /// It stays, with the flag.
    Kept,
    /// It is a finding.
    Listed,
    /// The flag is not nvcc's, and stays.
    Optional,
    /// It is joined to the row's `to`.
    Joined,
    /// Each of its items, which commas part, is joined to the row's `to`.
    List,
}

impl Value {
    /// As the table spells it.
    pub fn word(self) -> String {
        toml::Value::try_from(self)
            .ok()
            .and_then(|it| Some(it.as_str()?.to_owned()))
            .unwrap_or_default()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlagRow {
    pub names: Names,
    pub to: Option<String>,
    pub value: Option<Value>,
    #[serde(default)]
    pub values: Pairs,
    /// Other programs have a flag of this name.
    #[serde(default)]
    pub ambiguous: bool,
    #[serde(default, deserialize_with = "rule")]
    pub finding: Option<Rule>,
    /// What the toolkit's nvcc does for it, in place of a flag for clang.
    pub action: Option<String>,
}

fn rule<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Rule>, D::Error> {
    let name = String::deserialize(deserializer)?;
    Rule::named(&name).map(Some).ok_or_else(|| D::Error::custom(format!("no rule {name}")))
}

impl FlagRow {
    /// clang reads it as nvcc does.
    pub fn is_same(&self) -> bool {
        self.to.is_none() && matches!(self.value, None | Some(Value::Joined | Value::List))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Flags {
    pub flags: Vec<FlagRow>,
    /// How the host compiler's flags begin that must not reach device code.
    pub host_only: Names,
    /// Those of them that `-fno-fast-math` undoes.
    pub relaxed_math: Names,
}

impl Flags {
    pub fn get(&'static self, name: &[u8]) -> Option<&'static FlagRow> {
        static INDEX: LazyLock<FxHashMap<&[u8], &FlagRow>> = LazyLock::new(|| {
            let named =
                |row: &'static FlagRow| row.names.0.iter().map(move |n| (n.as_bytes(), row));
            FLAGS.flags.iter().flat_map(named).collect()
        });
        INDEX.get(name).copied()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Twin {
    pub library: String,
    pub package: Option<String>,
    target: Option<String>,
}

impl Twin {
    /// What CMake links to.
    pub fn target(&self) -> &str {
        self.target.as_ref().unwrap_or(&self.library)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LibraryRow {
    pub names: Names,
    hip: Option<Twin>,
    roc: Option<Twin>,
    #[serde(default)]
    pub needless: bool,
}

impl LibraryRow {
    pub fn twin(&self, libs: Libs) -> Option<&Twin> {
        self.roc.as_ref().filter(|_| libs == Libs::Roc).or(self.hip.as_ref())
    }
}

#[derive(Deserialize)]
pub struct Libraries {
    pub libraries: Vec<LibraryRow>,
}

impl Libraries {
    /// The twin of the first row, which is the runtime's.
    pub fn runtime(&self, libs: Libs) -> Option<&Twin> {
        self.libraries.first()?.twin(libs)
    }

    pub fn occur_in(&self, text: &[u8]) -> bool {
        self.libraries.iter().flat_map(|row| &row.names.0).any(|name| text.contains_str(name))
    }

    pub fn get(&self, name: &[u8]) -> Option<&LibraryRow> {
        let name = name.strip_suffix(b"_static").unwrap_or(name);
        self.libraries.iter().find(|row| row.names.has(name))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CMake {
    pub names: Pairs,
    pub values: Pairs,
    pub versions: Pairs,
    pub packages: Pairs,
    pub lists: CMakeLists,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct CMakeLists {
    pub toolkit_settings: Names,
    pub idle_properties: Names,
    pub compilers: Names,
    pub device_outputs: Names,
    pub unsupported: Names,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Make {
    pub toolkit_variables: Names,
    pub host_compilers: Names,
    pub launchers: Names,
    pub locators: Names,
    pub tools: Names,
    pub cuda_compilers: Names,
}
