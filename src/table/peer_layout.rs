//! The layout of the peers' rows, which `build.rs` writes and the library reads.
//!
//! They have slots of their own, laid out as in `layout.rs`, so that our own profile never meets
//! them. A slot leads to the rows whose keys begin with one word.

use serde::Deserialize;

/// A row: its text's offset, the lengths of its key and its value, its lists, a bit for each minor
/// release of PyTorch that has it, and how many rows from here on begin with the same word.
pub const PEER_ROW_WORDS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum List {
    // hipify-perl's renames: always, and under the flags of these names.
    Perl,
    PerlRoc,
    PerlMiopen,
    PerlExperimental,
    /// A file with this name gets the runtime's header.
    PerlDevice,
    /// The key is not matched after most punctuation.
    PerlHeader,
    // In device code, the statistics count each of these once more.
    PerlCountedCall,
    PerlCountedType,
    /// The name only looks like one of CUDA's.
    PerlWhitelist,
    // The value is the position of an argument that is a symbol, is a kernel, or HIP does not take.
    PerlSymbol,
    PerlKernel,
    PerlSurplus,
    // hipify-perl's warnings. The value is a version, or empty.
    WarnExperimental,
    WarnRemoved,
    WarnDeprecated,
    WarnHip,
    WarnRoc,
    WarnMiopen,
    WarnHipdnn,
    WarnDeviceCall,
    WarnDeviceType,
    /// The value is the position of a string by which something outside the file knows a name.
    NamedByString,
    /// PyTorch's renames.
    Torch,
    /// Those of them that are about PyTorch itself, and not about CUDA.
    TorchOwn,
    // Up to 2.10: the renames for PyTorch's sparse and linalg files, and those for Caffe2.
    TorchSpecial,
    TorchCaffe2,
    /// Renames in the paths of Caffe2's headers.
    TorchCaffe2Path,
    /// Renames of an include's whole path.
    TorchInclude,
    /// The start of the path of one of PyTorch's CUDA headers.
    TorchFolder,
    TorchMath,
}

impl List {
    pub const fn bit(self) -> u32 {
        1 << self as u32
    }
}

pub const fn is_word_byte(byte: u8) -> bool {
    // With no branch, so that a loop over it is vectorised.
    ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | (byte == b'_')
}

/// A byte for each value of [`opening`] says whether a key begins so. Few words pass it.
pub const OPENING_COUNT: usize = 1 << 13;

pub fn opening(word: &[u8]) -> usize {
    let byte = |index: usize| word.get(index).map_or(0, |&byte| usize::from(byte));
    (byte(0) * 961 + byte(1) * 31 + byte(2)) % OPENING_COUNT
}

/// Where a key's first word is. Punctuation may come before it, as in `<nccl.h>`.
pub fn first_word(key: &[u8]) -> std::ops::Range<usize> {
    let start = key.iter().take_while(|&&byte| !is_word_byte(byte)).count();
    start..start + key[start..].iter().take_while(|&&byte| is_word_byte(byte)).count()
}
