//! The keywords of C++.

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

const SPELLINGS: &[(Keyword, &[&str])] = &[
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

/// Every name is tested, so each keyword has a slot of its own.
static SLOTS: [(&[u8], Keyword); 512] = {
    let mut slots: [(&[u8], _); _] = [(b"", Keyword::Other); _];
    let mut groups = SPELLINGS;
    while let [(keyword, words), other_groups @ ..] = groups {
        let mut words = *words;
        while let [word, other_words @ ..] = words {
            let slot = &mut slots[slot_of(word.as_bytes())];
            assert!(slot.0.is_empty(), "two keywords share a slot: choose another multiplier");
            *slot = (word.as_bytes(), *keyword);
            words = other_words;
        }
        groups = other_groups;
    }
    slots
};

const fn slot_of(word: &[u8]) -> usize {
    let sample = [word[0], word[word.len() / 2], word[word.len() - 1], word.len() as u8];
    (u32::from_le_bytes(sample).wrapping_mul(0x6a10_7b75) >> 23) as usize
}

impl Keyword {
    /// The word must not be empty.
    #[inline(always)]
    pub(super) fn of(word: &[u8]) -> Option<Self> {
        let (spelling, keyword) = SLOTS[slot_of(word)];
        // These are too short to call `memcmp` for.
        (spelling.len() == word.len() && spelling.iter().zip(word).all(|(a, b)| a == b))
            .then_some(keyword)
    }
}
