//! The choices that decide what a port looks like.

use clap::ValueEnum;
use serde::Deserialize;

use crate::defines::Defines;
use crate::table::torch::TorchRelease;
use crate::table::{Capability, Libs, Release, Target, Warp};

/// The oldest release that the table is checked against.
pub const OLDEST_ROCM: Release = Release { major: 6, minor: 4 };

/// Where `std::exp` and its like become `::exp`. Only ever in `.cu` and `.cuh` files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Math {
    /// The nine exact functions, in device-only code
    #[default]
    Device,
    /// All eleven, anywhere in the file, with a warning where a result can change
    File,
    /// Nowhere
    Off,
}

/// How kernel launches are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Launch {
    /// Keep the triple chevrons
    #[default]
    Keep,
    /// Write hipLaunchKernelGGL
    Macro,
}

/// What a source is to become.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Style {
    #[default]
    Hip,
    /// CUDA that builds for AMD too, with alias headers.
    Both,
    /// Nothing: a host compiler reads it as it is, with alias headers.
    HostFile,
}

/// How to translate. Start from [`Options::default`] and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// As `--math`.
    pub math: Math,
    /// As `--launch`.
    pub launch: Launch,
    /// As `--warp`.
    pub warp: Warp,
    /// As `--libs`.
    pub libs: Libs,
    /// Also rename inside comments.
    pub comments: bool,
    /// Also rename inside string literals.
    pub strings: bool,
    pub(crate) rocm: Release,
    /// Target GPUs; empty if the user named none.
    pub(crate) arch: Vec<String>,
    /// `.cu` files become `.hip`.
    pub(crate) rename: bool,
    pub(crate) torch: Option<TorchRelease>,
    pub(crate) capability: Option<Capability>,
    pub(crate) defines: Defines,
    pub(crate) style: Style,
    /// The flags are those of one real compile, and the port is dropped after it.
    pub(crate) is_for_one_compile: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            math: Math::default(),
            launch: Launch::default(),
            warp: Warp::default(),
            libs: Libs::default(),
            comments: false,
            strings: false,
            rocm: OLDEST_ROCM,
            arch: Vec::new(),
            rename: false,
            torch: None,
            capability: Some(Capability::USUAL),
            defines: Defines::default(),
            style: Style::default(),
            is_for_one_compile: false,
        }
    }
}

impl Options {
    pub(crate) fn target(&self) -> Target {
        let Self { warp, libs, rocm, torch, capability, .. } = *self;
        Target { warp, libs, rocm, torch, capability, gpus: self.arch.clone() }
    }

    /// The defaults under `--torch`. A release that leaves `std::exp` alone has us do so too.
    pub(crate) fn for_torch(release: TorchRelease) -> Self {
        let math = if release.rewrites_math(b"exp") { Math::Device } else { Math::Off };
        Self { math, torch: Some(release), ..Self::default() }
    }
}
