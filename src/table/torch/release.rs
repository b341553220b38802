//! The releases of PyTorch whose hipify we stand in for.

use std::str::FromStr;

use serde::Deserialize;

use crate::table::peers::{List, PeerRow};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct TorchRelease {
    pub minor: u32,
}

impl TorchRelease {
    const OLDEST: Self = Self { minor: 9 };
    /// The first with hipify 2, which leaves PyTorch's C++ names alone and has one table.
    pub const SECOND_GENERATION: Self = Self { minor: 11 };
    const NEWEST: Self = Self { minor: 16 };

    pub fn is_first_generation(self) -> bool {
        self < Self::SECOND_GENERATION
    }

    pub fn rows(self, list: List) -> impl Iterator<Item = PeerRow> {
        PeerRow::all().filter(move |row| row.is_in(list) && row.is_in_torch(self.minor))
    }

    /// It turns `std::NAME` into `::NAME`.
    pub fn rewrites_math(self, name: &[u8]) -> bool {
        PeerRow::starting_with(b"std").any(|row| {
            row.is_in(List::TorchMath)
                && row.is_in_torch(self.minor)
                && row.key().as_bytes().strip_prefix(b"std::") == Some(name)
        })
    }
}

/// Takes what `torch.__version__` says, such as `2.10.0a0+rocm7.0`.
impl FromStr for TorchRelease {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let minor = text.trim().strip_prefix("2.").and_then(|rest| rest.split(['.', '+']).next());
        let release = minor.and_then(|minor| minor.parse().ok()).map(|minor| Self { minor });
        release.filter(|release| (Self::OLDEST..=Self::NEWEST).contains(release)).ok_or(format!(
            "{text:?} is no PyTorch release from 2.{} to 2.{}",
            Self::OLDEST.minor,
            Self::NEWEST.minor
        ))
    }
}

impl TryFrom<String> for TorchRelease {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
