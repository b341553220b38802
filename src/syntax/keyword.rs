//! The keywords of C++.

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

/// The first bytes of a token, as one number. No keyword has as many.
pub type Spelling = u128;

const SLOT_COUNT: usize = 512;

/// Each keyword, and `::`, has a slot of its own. So a token's kind is found without a branch.
static SLOTS: ([Spelling; SLOT_COUNT], [u8; SLOT_COUNT]) = {
    let (mut spellings, mut codes) = ([0; _], [0; _]);
    let mut group = 0;
    while group <= SPELLINGS.len() {
        let (kind, mut words) = match group < SPELLINGS.len() {
            true => (Kind::Word(SPELLINGS[group].0), SPELLINGS[group].1),
            false => (Kind::Scope, ["::"].as_slice()),
        };
        while let [word, others @ ..] = words {
            let spelling = spelling_of(word.as_bytes());
            let slot = slot_of(spelling);
            assert!(spellings[slot] == 0, "two keywords share a slot: choose another multiplier");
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
    Spelling::from_le_bytes(bytes)
}

const fn slot_of(spelling: Spelling) -> usize {
    ((spelling as u64 ^ (spelling >> 64) as u64).wrapping_mul(0x334d_e73d_60c2_90d1) >> 55) as usize
}

/// The code of the kind that has this spelling, which must not be zero, or else `other`.
#[inline(always)]
pub fn code_or(spelling: Spelling, other: u8) -> u8 {
    let slot = slot_of(spelling);
    std::hint::select_unpredictable(SLOTS.0[slot] == spelling, SLOTS.1[slot], other)
}

pub fn kind_of_name(name: &[u8]) -> Kind {
    Kind::of_code(code_or(spelling_of(name), Kind::Name.code()))
}
