//! The roles that a mapping file can give a name.

use serde::Deserialize;

/// What a name means to the rules, beyond its rows. `mappings/language.toml` explains most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Kernel,
    Device,
    Host,
    DeviceMarker,
    RuntimeName,
    VectorType,
    MakesVector,
    SharedMemory,
    LaunchBounds,
    DevicePointer,
    TextureHandle,
    PlanHandle,
    ExactMath,
    MinMax,
    NotArithmetic,
    ShiftedEnum,
    MovedZero,
    Renumbered,
    CudaMacro,
    Lock,
    LacksTextures,
    WaveWidth,
    ThreadIndex,
    Untagged,
    HalfPair,
    HalfScalar,
    HalfBits,
    MakesHalf,
    OverAligned,
    Atomic,
    Vote,
    Pause,
    Clock,
    HasShortClock,
    Maskless,
    MoreOverloads,
    GridType,
    IndexType,
    TakenMacro,
    TakenGlobal,
    VendorMacro,
    RuntimeBrings,
    GlobalOnDevice,
    ThrowsOnHost,
    AggregateTest,
    Barrier,
    Status,
    GivesStatus,
    ConfiguresHeaders,
    HasOtherFp8,
    RcclVersion,
    LastError,
    Waits,
    Polls,
    ThreadRank,
    InComplexHeader,
    Hip,
    // The rest follow from the rows.
    HasRows,
    EndsPath,
    IsMember,
    HasMembers,
    HasOtherOrder,
    IsMacro,
    IsUnasked,
    /// It has a row in [`Section::Twins`].
    IsTwin,
    /// A file without such a name has nothing to port.
    Trigger,
}

const _: () = assert!((Role::Trigger as u32) < u128::BITS, "each role needs a bit");

impl Role {
    /// The types that are integers in CUDA, and pointers in HIP.
    pub const HANDLES: [Self; 3] = [Self::DevicePointer, Self::TextureHandle, Self::PlanHandle];

    pub const fn bit(self) -> u128 {
        1 << self as u32
    }
}
