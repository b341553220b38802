//! What a file's name says about it.

use std::path::Path;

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
        let extension = path.extension()?.as_encoded_bytes();
        let mut buffer = [0; 8];
        let lower = buffer.get_mut(..extension.len())?;
        lower.copy_from_slice(extension);
        lower.make_ascii_lowercase();
        Some(match &*lower {
            b"cu" => Self::CudaSource,
            b"cuh" => Self::CudaHeader,
            b"hip" => Self::HipSource,
            b"c" if extension == b"c" => Self::C,
            b"c" | b"cc" | b"cpp" | b"cxx" | b"c++" | b"cppm" | b"ixx" => Self::Cpp,
            b"h" | b"hh" | b"hpp" | b"hxx" | b"h++" | b"inl" | b"inc" | b"ipp" | b"tpp"
            | b"tcc" | b"txx" | b"icc" | b"hdl" | b"cuhpp" | b"cuinl" => Self::Header,
            b"in" => return Self::of(Path::new(path.file_stem()?)),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildKind {
    CMake,
    Make,
    /// A program that describes a build.
    Script,
    /// Any other Python file, which matters only if it builds a PyTorch extension.
    Python,
}

impl BuildKind {
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?.to_ascii_lowercase();
        let name = name.strip_suffix(".in").unwrap_or(&name);
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        match (stem, extension) {
            // A project's copy of CMake's own module is no longer used after the port.
            ("findcuda" | "findcudatoolkit", "cmake") => None,
            ("cmakelists", "txt") | (_, "cmake") => Some(Self::CMake),
            ("setup", "py") | ("meson", "build") | ("sconstruct" | "sconscript", "") => {
                Some(Self::Script)
            }
            (_, "py") => Some(Self::Python),
            (_, "prehip" | "bak" | "orig" | "rej" | "swp" | "md" | "txt" | "pl") => None,
            _ if name.ends_with('~') => None,
            (_, "mk" | "mak" | "make" | "makefile") => Some(Self::Make),
            ("make", "inc" | "config" | "def" | "defs" | "rules" | "common") => Some(Self::Make),
            _ if extension != "inc" && FileKind::of(Path::new(name)).is_some() => None,
            _ => (name.starts_with("makefile") || name == "gnumakefile").then_some(Self::Make),
        }
    }
}
