//! The compute capability that a port claims for every AMD GPU.

use std::fmt;
use std::str::FromStr;

use bstr::ByteSlice;
use serde::Deserialize;

use super::schema::{MappingFile, Origin};
use super::{Section, Table};

/// The rows of the usual capability, which are also the pattern for those of any other.
const ROWS: [&str; 2] = [
    include_str!("../../mappings/compat/capability.toml"),
    include_str!("../../mappings/compat/capability_native.toml"),
];

/// As `__CUDA_ARCH__` has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Written")]
pub struct Capability(u32);

/// In `hipify.toml` the quotes are easily left out.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a compute capability such as \"8.0\"")]
enum Written {
    Text(String),
    Number(f64),
}

impl Capability {
    /// The newest whose features the helpers have.
    pub const USUAL: Self = Self(800);
    /// Those that `compat/capability.h` has stand-ins for.
    const ALL: [u32; 8] = [600, 610, 700, 750, 800, 860, 890, 900];

    pub fn arch(self) -> u32 {
        self.0
    }
}

impl fmt::Display for Capability {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 100, self.0 % 100 / 10)
    }
}

impl FromStr for Capability {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let all = Self::ALL.map(Self);
        let digits = text.trim_start_matches("sm_").replace('.', "");
        let is_named = |it: &Self| [it.0, it.0 / 10].iter().any(|it| it.to_string() == digits);
        all.into_iter().find(is_named).ok_or_else(|| {
            let choices = all.map(|it| it.to_string()).join(", ");
            format!(
                "{text:?} is no compute capability that a port can claim; choose one of {choices}"
            )
        })
    }
}

impl TryFrom<Written> for Capability {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match written {
            Written::Text(text) => text.parse(),
            Written::Number(number) => format!("{number:?}").parse(),
        }
    }
}

impl Table {
    pub(super) fn add_capability_rows(&mut self, claimed: Capability) {
        for text in ROWS {
            let text = text.replace(&Capability::USUAL.0.to_string(), &claimed.0.to_string());
            let file: MappingFile = toml::from_str(&text).expect("build.rs has read it");
            let origin = file.origin("");
            // The user's rows outrank these, whatever their rank.
            let origin = Origin { rank: i32::MIN + origin.rank, ..origin };
            for (section, name, row) in file.rows() {
                self.overlay.insert(section, name.get_ref(), row.clone(), &origin);
            }
        }
    }

    /// The macro is `__CUDA_ARCH__`, or a stand-in for it.
    pub fn is_arch_macro(&self, name: &[u8]) -> bool {
        let row = self.row(Section::Macros, name);
        row.is_some_and(|row| row.both_passes.is_some() || row.keep && name.contains_str("_ARCH"))
    }
}

#[cfg(test)]
mod tests {
    use super::Capability;
    use crate::table::Helper;

    #[test]
    fn each_capability_is_read_as_people_write_it_and_has_its_stand_ins() {
        for text in ["7.5", "75", "750", "sm_75"] {
            assert_eq!(text.parse(), Ok(Capability(750)));
        }
        assert!("7.2".parse::<Capability>().unwrap_err().contains("6.0, 6.1"));
        for arch in Capability::ALL {
            let has = |helper, text: String| Helper::named(helper).unwrap().text.contains(&text);
            assert!(has("capability", format!("#define HIPIFY_CUDA_ARCH_{arch} ")));
            assert!(has("capability_queries", format!("HIPIFY_DEFINE_CLAIM({arch})")));
        }
    }
}
