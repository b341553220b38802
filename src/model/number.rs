//! The arithmetic types of C++, as they are on 64-bit Linux.

use crate::syntax::{Node, constant};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Bool,
    Char,
    Short,
    Int,
    Long,
    LongLong,
    Float,
    Double,
    LongDouble,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub rank: Rank,
    pub is_unsigned: bool,
}

impl Number {
    pub const BOOL: Self = Self::unsigned(Rank::Bool);
    pub const INT: Self = Self::signed(Rank::Int);
    pub const UNSIGNED: Self = Self::unsigned(Rank::Int);
    pub const SIZE: Self = Self::unsigned(Rank::Long);

    pub const fn signed(rank: Rank) -> Self {
        Self { rank, is_unsigned: false }
    }

    const fn unsigned(rank: Rank) -> Self {
        Self { rank, is_unsigned: true }
    }

    /// The type that keywords such as `unsigned long` name. `void` and `auto` name none.
    pub(super) fn of_keywords(builtin: Node) -> Option<Self> {
        let count =
            |word: &[u8]| builtin.tokens().filter(|&at| builtin.syntax.text(at) == word).count();
        let rank = match count(b"long") {
            _ if count(b"void") + count(b"auto") > 0 => return None,
            _ if count(b"bool") > 0 => return Some(Self::BOOL),
            0 if count(b"double") > 0 => Rank::Double,
            _ if count(b"double") > 0 => Rank::LongDouble,
            0 if count(b"float") > 0 => Rank::Float,
            0 if count(b"char") > 0 => Rank::Char,
            0 if count(b"short") > 0 => Rank::Short,
            0 => Rank::Int,
            1 => Rank::Long,
            _ => Rank::LongLong,
        };
        Some(Self { rank, is_unsigned: count(b"unsigned") > 0 })
    }

    pub(super) fn of_literal(text: &[u8]) -> Option<Self> {
        let count = |letters: &[u8]| text.iter().filter(|byte| letters.contains(byte)).count();
        let Some(value) = constant::integer(text) else {
            return Some(Self::signed(match text.last()? {
                _ if count(b".eEpP") == 0 || count(b"_iI") > 0 => return None,
                b'f' | b'F' => Rank::Float,
                b'l' | b'L' => Rank::LongDouble,
                _ => Rank::Double,
            }));
        };
        // Only a literal that is not decimal becomes unsigned by its size.
        let needs_sign_bit = text.starts_with(b"0") && i32::try_from(value).is_err();
        let is_unsigned = count(b"uU") > 0;
        Some(match count(b"lL") {
            0 if i32::try_from(value).is_ok() => Self { rank: Rank::Int, is_unsigned },
            0 if (is_unsigned || needs_sign_bit) && u32::try_from(value).is_ok() => Self::UNSIGNED,
            0 | 1 => Self { rank: Rank::Long, is_unsigned },
            _ => Self { rank: Rank::LongLong, is_unsigned },
        })
    }

    pub fn is_floating(self) -> bool {
        self.rank >= Rank::Float
    }

    pub fn bytes(self) -> i64 {
        match self.rank {
            Rank::Bool | Rank::Char => 1,
            Rank::Short => 2,
            Rank::Int | Rank::Float => 4,
            Rank::Long | Rank::LongLong | Rank::Double => 8,
            Rank::LongDouble => 16,
        }
    }

    /// Small integers become `int` in any operation.
    pub fn promoted(self) -> Self {
        if self.rank < Rank::Int { Self::INT } else { self }
    }

    /// The type of a sum of the two.
    pub(super) fn common(self, other: Self) -> Self {
        let mut both = [self.promoted(), other.promoted()];
        both.sort_by_key(|number| number.rank);
        let [low, high] = both;
        let takes_sign = low.is_unsigned && low.bytes() == high.bytes() && !high.is_floating();
        Self { is_unsigned: high.is_unsigned || takes_sign, ..high }
    }

    /// Some value of this type does not survive the conversion, which braces therefore forbid.
    pub fn narrows_to(self, to: Self) -> bool {
        match (self.is_floating(), to.is_floating()) {
            (true, true) => self.rank > to.rank,
            (false, false) if self == Self::BOOL => false,
            (false, false) if to == Self::BOOL || (to.is_unsigned && !self.is_unsigned) => true,
            (false, false) if self.is_unsigned == to.is_unsigned => self.bytes() > to.bytes(),
            (false, false) => self.bytes() >= to.bytes(),
            _ => true,
        }
    }

    pub fn keywords(self) -> &'static str {
        let [signed, unsigned] = match self.rank {
            Rank::Bool => ["bool"; 2],
            Rank::Char => ["signed char", "unsigned char"],
            Rank::Short => ["short", "unsigned short"],
            Rank::Int => ["int", "unsigned"],
            Rank::Long => ["long", "unsigned long"],
            Rank::LongLong => ["long long", "unsigned long long"],
            Rank::Float => ["float"; 2],
            Rank::Double => ["double"; 2],
            Rank::LongDouble => ["long double"; 2],
        };
        if self.is_unsigned { unsigned } else { signed }
    }
}
