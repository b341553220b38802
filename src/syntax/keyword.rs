//! The keywords of C++.

use super::Kind;
use super::fingerprint::head_of;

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

/// A keyword's first eight bytes, its length and the code of its kind.
#[derive(Clone, Copy)]
struct Slot {
    head: u64,
    length: u32,
    code: u8,
}

const SLOT_COUNT: usize = 512;

/// Each keyword has a slot of its own.
static SLOTS: ([Slot; SLOT_COUNT], [&str; SLOT_COUNT]) = {
    let (mut slots, mut spellings) = ([Slot { head: 0, length: 0, code: 0 }; _], [""; _]);
    let mut group = 0;
    while group < SPELLINGS.len() {
        let (keyword, mut words) = SPELLINGS[group];
        while let [word, others @ ..] = words {
            let head = head_of(word.as_bytes());
            let place = place_of(head, word.len());
            assert!(slots[place].code == 0, "two keywords share a slot: choose another multiplier");
            slots[place] =
                Slot { head, length: word.len() as u32, code: Kind::Word(keyword).code() };
            (spellings[place], words) = (word, others);
        }
        group += 1;
    }
    (slots, spellings)
};

const fn place_of(head: u64, length: usize) -> usize {
    ((head.wrapping_mul(0xdb61_0487_c89d_a11b) >> 55) as usize ^ length) % SLOT_COUNT
}

/// The code of a name's kind, given its [head](head_of). Only a long keyword takes a branch.
#[inline(always)]
pub fn code_of<'t>(head: u64, length: usize, text: impl FnOnce() -> &'t [u8]) -> u8 {
    let place = place_of(head, length);
    let slot = SLOTS.0[place];
    let mut is_keyword = (slot.head ^ head) | (u64::from(slot.length) ^ length as u64) == 0;
    if usize::from(is_keyword) * length > size_of_val(&head) {
        is_keyword = SLOTS.1[place].as_bytes() == text();
    }
    std::hint::select_unpredictable(is_keyword, slot.code, Kind::Name.code())
}
