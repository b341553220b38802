//! The keywords of C++.

use wide::u8x16;

use super::Kind;

/// The C++ keywords, grouped as far as their role in a declaration allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Asm,
    /// Takes parentheses and is no call: `alignas`, `__attribute__`, `noexcept`.
    Attribute,
    Case,
    /// `class`, `struct` or `union`.
    Class,
    /// `const` or `volatile`.
    Const,
    Enum,
    Extern,
    Namespace,
    Operator,
    Register,
    /// `static`, `inline` and the like.
    Specifier,
    Switch,
    Template,
    /// A built-in type, or `auto`.
    Type,
    Typedef,
    Typename,
    Using,
    Other,
}

pub const SPELLINGS: &[(Keyword, &[&str])] = &[
    (Keyword::Asm, &["asm", "__asm", "__asm__"]),
    (
        Keyword::Attribute,
        &["__attribute__", "__declspec", "alignas", "decltype", "noexcept", "requires", "throw"],
    ),
    (Keyword::Case, &["case"]),
    (Keyword::Class, &["class", "struct", "union"]),
    (Keyword::Const, &["const", "volatile", "__volatile__", "__restrict", "__restrict__"]),
    (Keyword::Enum, &["enum"]),
    (Keyword::Extern, &["extern"]),
    (Keyword::Namespace, &["namespace"]),
    (Keyword::Operator, &["operator"]),
    (Keyword::Register, &["register"]),
    (
        Keyword::Specifier,
        &[
            "constexpr",
            "explicit",
            "friend",
            "inline",
            "mutable",
            "static",
            "thread_local",
            "virtual",
        ],
    ),
    (Keyword::Switch, &["switch"]),
    (Keyword::Template, &["template"]),
    (
        Keyword::Type,
        &[
            "auto", "bool", "char", "double", "float", "int", "long", "short", "signed",
            "unsigned", "void",
        ],
    ),
    (Keyword::Typedef, &["typedef"]),
    (Keyword::Typename, &["typename"]),
    (Keyword::Using, &["using"]),
    (
        Keyword::Other,
        &[
            "and",
            "catch",
            "default",
            "delete",
            "do",
            "else",
            "for",
            "goto",
            "if",
            "new",
            "not",
            "or",
            "private",
            "protected",
            "public",
            "return",
            "sizeof",
            "try",
            "while",
        ],
    ),
];

/// The first bytes of a token, and then zeros. No keyword has as many.
pub type Spelling = [u8; 16];

const SLOT_COUNT: usize = 512;

/// Each keyword, and `::`, has a slot of its own, with its spelling and the code of its kind.
static SLOTS: ([Spelling; SLOT_COUNT], [u8; SLOT_COUNT]) = {
    let (mut spellings, mut codes) = ([[0; _]; _], [0; _]);
    let mut group = 0;
    while group <= SPELLINGS.len() {
        let (kind, mut words) = match group < SPELLINGS.len() {
            true => (Kind::Word(SPELLINGS[group].0), SPELLINGS[group].1),
            false => (Kind::Scope, ["::"].as_slice()),
        };
        while let [word, others @ ..] = words {
            let spelling = spelling_of(word.as_bytes());
            let slot = slot_of(spelling);
            assert!(codes[slot] == 0, "two keywords share a slot: choose another multiplier");
            (spellings[slot], codes[slot], words) = (spelling, kind.code(), others);
        }
        group += 1;
    }
    (spellings, codes)
};

const fn spelling_of(word: &[u8]) -> Spelling {
    let (mut bytes, mut index) = ([0; _], 0);
    while index < word.len() && index < bytes.len() {
        bytes[index] = word[index];
        index += 1;
    }
    bytes
}

const fn slot_of(spelling: Spelling) -> usize {
    let number = u128::from_le_bytes(spelling);
    ((number as u64 ^ (number >> 64) as u64).wrapping_mul(0x334d_e73d_60c2_90d1) >> 55) as usize
}

/// The code of the kind that has this spelling, or else zero. It takes no branch.
#[inline(always)]
pub fn code_of(spelling: u8x16) -> u8 {
    let slot = slot_of(spelling.to_array());
    let is_equal = (spelling.simd_eq(u8x16::from(SLOTS.0[slot])).to_bitmask() + 1) >> 16;
    SLOTS.1[slot] * is_equal as u8
}

pub fn kind_of_name(name: &[u8]) -> Kind {
    Kind::of_code(code_of(spelling_of(name).into()).max(Kind::Name.code()))
}
