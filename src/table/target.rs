//! What a port is made for. It selects the rows that hold, and what each comes to.

use clap::ValueEnum;
use serde::Deserialize;

use super::Capability;
use super::schema::{OWN_PROFILE, Release};
use super::torch::TorchRelease;

/// How many lanes a ported program's warp has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Warp {
    /// Keep CUDA's 32 lanes on every GPU
    #[default]
    #[value(name = "32")]
    #[serde(rename = "32")]
    Lanes32,
    /// Use the hardware's width, and warn at each 32-lane assumption
    Native,
}

/// Which of AMD's math libraries take the place of NVIDIA's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Libs {
    /// hipBLAS and its siblings
    #[default]
    Hip,
    /// rocBLAS, rocSPARSE, rocRAND, rocSOLVER and MIOpen
    Roc,
}

#[derive(Clone, Debug)]
pub struct Target {
    /// The oldest ROCm on which the port must build.
    pub rocm: Release,
    /// As `--arch` spells them, such as `gfx942:xnack-`. Empty if the user named none.
    pub gpus: Vec<String>,
    pub libs: Libs,
    pub warp: Warp,
    pub torch: Option<TorchRelease>,
    /// None for a tree that is ported with the stand-in of `compat/arch.h`, which only kernels see.
    pub capability: Option<Capability>,
}

/// A set of the words that a row's `when` may hold, with a bit for each.
#[derive(Clone, Copy, Debug)]
pub struct Tags(u8);

impl Tags {
    const WORDS: [&str; 5] = [OWN_PROFILE, "warp-32", "warp-native", "claims", "claims-native"];

    /// No target turns on a word that is not listed above, so such a word is left out.
    pub fn of<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        let known = |word| Self::WORDS.iter().position(|&known| known == word);
        Self(words.into_iter().filter_map(known).fold(0, |bits, index| bits | 1 << index))
    }

    pub fn is_known(word: &str) -> bool {
        Self::WORDS.contains(&word)
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Target {
    /// A row holds if its `when` has one of these.
    pub fn tags(&self) -> Tags {
        let (warp, claims) = match self.warp {
            Warp::Lanes32 => ("warp-32", &["claims"][..]),
            Warp::Native => ("warp-native", &["claims", "claims-native"][..]),
        };
        let claims = claims.iter().copied().filter(|_| self.capability.is_some());
        Tags::of([OWN_PROFILE, warp].into_iter().chain(claims))
    }

    /// The oldest standard of C++ that a port builds with. The helpers need 14, and rocPRIM, on
    /// which Thrust and CUB build, needs 17 since ROCm 7.
    pub fn least_standard(&self) -> &'static str {
        if self.rocm.major >= 7 { "17" } else { "14" }
    }

    pub fn is_too_old(&self, standard: &[u8]) -> bool {
        standard == b"98" || standard.len() == 2 && standard < self.least_standard().as_bytes()
    }

    /// The names of the GPUs, without the features that may follow a colon.
    pub fn gpu_names(&self) -> impl Iterator<Item = &str> {
        self.gpus.iter().filter_map(|gpu| gpu.split(':').next())
    }
}
