//! What a file's name says about it.

use std::path::Path;

use crate::build_files::BuildKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    CudaSource,
    CudaHeader,
    HipSource,
    C,
    Cpp,
    Header,
    Build(BuildKind),
}

impl FileKind {
    /// `None` if the name is no C or C++ file's. A template such as `config.h.in` counts.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        Some(match extension.to_ascii_lowercase().as_str() {
            "cu" => Self::CudaSource,
            "cuh" => Self::CudaHeader,
            "hip" => Self::HipSource,
            "c" if extension == "c" => Self::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" | "cppm" | "ixx" => Self::Cpp,
            "h" | "hh" | "hpp" | "hxx" | "h++" | "inl" | "inc" | "ipp" | "tpp" | "tcc" | "txx"
            | "icc" | "hdl" | "cuhpp" | "cuinl" => Self::Header,
            "in" => return Self::of(Path::new(path.file_stem()?)),
            _ => return None,
        })
    }

    /// Only nvcc reads such a file, so only there may math be rewritten.
    pub fn is_cuda(self) -> bool {
        matches!(self, Self::CudaSource | Self::CudaHeader)
    }

    pub fn is_header(self) -> bool {
        matches!(self, Self::CudaHeader | Self::Header)
    }
}
