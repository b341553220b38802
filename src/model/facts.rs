//! What a file passes on to the files that include it.

use super::own::Own;
use super::runtime::{self, Need};
use super::signature::{self, Signature};
use super::space::{self, QualifierMacro};
use super::{Language, Unit};
use crate::syntax::{DirectiveKind, Keyword, Kind, Syntax};
use crate::table::Role;

#[derive(Clone, Debug)]
pub struct Include {
    pub path: Box<[u8]>,
    pub is_quoted: bool,
    /// The index of its directive.
    pub directive: usize,
    pub offset: usize,
    /// A build for AMD may read it.
    pub can_build: bool,
    /// Code up to this offset can count on the header. One that is included in braces serves none.
    pub holds_until: usize,
    /// The library that has a header by this path.
    pub library: Option<Box<str>>,
}

/// `namespace name = path;`, or with no name `using namespace path;`.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    pub name: Box<[u8]>,
    pub path: Box<[u8]>,
}

#[derive(Debug, Default)]
pub struct Facts {
    pub language: Language,
    pub includes: Vec<Include>,
    pub own: Vec<Own>,
    /// A few bits of the name of each, which spare a look at it.
    pub marks: Vec<u16>,
    pub openings: Vec<Opening>,
    pub qualifier_macros: Vec<QualifierMacro>,
    pub signatures: Vec<Signature>,
    /// The libraries whose names the file uses.
    pub libraries: Vec<String>,
    /// It mentions a complex or a long double type.
    pub has_wide_math: bool,
    /// Where it counts on headers that nvcc includes unasked, in order.
    pub needs: Vec<Need>,
}

impl Facts {
    pub fn of(unit: &Unit) -> Self {
        let includes = includes(unit);
        Self {
            language: unit.language,
            needs: runtime::needs(unit, &includes),
            includes,
            own: unit.declarations.shared.clone(),
            marks: unit.declarations.shared.iter().map(|own| Own::mark_of(&own.name)).collect(),
            openings: openings(unit),
            qualifier_macros: space::qualifier_macros(unit),
            signatures: signature::signatures(unit),
            libraries: libraries(unit),
            has_wide_math: unit.hits_with(Role::NotArithmetic).next().is_some()
                || has_long_double(&unit.syntax),
        }
    }
}

fn has_long_double(syntax: &Syntax) -> bool {
    syntax.of_kinds(syntax.all(), [Kind::Word(Keyword::Type)]).any(|at| {
        syntax.is_word(at + 1, Keyword::Type)
            && matches!(
                (syntax.text(at), syntax.text(at + 1)),
                (b"long", b"double") | (b"double", b"long")
            )
    })
}

fn includes(unit: &Unit) -> Vec<Include> {
    let syntax = &unit.syntax;
    let directives = syntax.directives.iter().enumerate();
    (directives.filter(|(_, directive)| directive.kind == DirectiveKind::Include))
        .filter_map(|(index, directive)| {
            let (at, offset) = (directive.tokens.start, directive.span.start);
            let path = syntax.header_path(at)?;
            let in_braces = unit.is_in_brackets(directive.next_code);
            Some(Include {
                path: path.into(),
                is_quoted: syntax.kind(at) == Kind::Text,
                directive: index,
                offset,
                can_build: unit.can_build(at),
                holds_until: if in_braces || !unit.can_build(at) {
                    0
                } else {
                    unit.branches.holds_until(offset)
                },
                library: unit.table.header(path).map(|row| row.origin.library.as_str().into()),
            })
        })
        .collect()
}

fn openings(unit: &Unit) -> Vec<Opening> {
    const MOST: usize = 64;
    let syntax = &unit.syntax;
    let mut openings = Vec::new();
    for keyword in unit.landmarks(Kind::Word(Keyword::Namespace)) {
        let (name, start) = match syntax.is_word(keyword - 1, Keyword::Using) {
            true => (&b""[..], keyword + 1),
            false if syntax.is(keyword + 2, b'=') => (syntax.text(keyword + 1), keyword + 3),
            false => continue,
        };
        let start = start + usize::from(syntax.kind(start) == Kind::Scope);
        let length =
            (start..).take_while(|&at| matches!(syntax.kind(at), Kind::Name | Kind::Scope)).count();
        let opening =
            Opening { name: name.into(), path: syntax.joined(start..start + length).into() };
        if openings.len() < MOST && !openings.contains(&opening) {
            openings.push(opening);
        }
    }
    openings
}

fn libraries(unit: &Unit) -> Vec<String> {
    let mut libraries: Vec<String> = Vec::new();
    for hit in unit.hits.iter().filter(|hit| hit.entry.has(Role::HasRows)) {
        // A row with `with` follows from the libraries that are used, and shows none by itself.
        for row in unit.table.rows(hit.entry).filter(|row| row.with.is_empty()) {
            if !libraries.contains(&row.origin.library)
                && !unit.declarations.sites.contains_key(&hit.at)
                && unit.can_build(hit.at)
            {
                libraries.push(row.origin.library.clone());
            }
        }
    }
    libraries
}
