//! What one file says by itself.

use std::ops::Range;

use super::Language;
use super::branches::{Branch, Branches, Reach};
use super::control::Control;
use super::stand_in::Thresholds;
use super::user_decls::Sites;
use crate::defines::Defines;
use crate::file_kind::FileKind;
use crate::syntax::{Chevrons, Directive, DirectiveKind, Keyword, Kind, Syntax, TooDeep};
use crate::table::{Entry, Role, SIGNS, Table};

/// A name that the table knows.
#[derive(Clone, Copy)]
pub struct Hit<'a> {
    pub at: usize,
    pub entry: Entry<'a>,
}

pub struct Unit<'a> {
    pub syntax: Syntax<'a>,
    pub kind: FileKind,
    pub table: &'a Table,
    pub(super) configured: &'a Defines,
    /// In order of their tokens.
    pub hits: Vec<Hit<'a>>,
    /// The roles of all the hits together.
    pub(super) roles: u128,
    pub launches: Vec<Chevrons>,
    pub branches: Branches<'a>,
    pub control: Control,
    pub(super) sites: Sites,
    pub(super) thresholds: Thresholds,
    pub(super) language: Language,
    /// The rare tokens that rules look for, so that no rule reads them all.
    rare_tokens: Vec<usize>,
    /// The names that the table lacks, and whose first letters may be a vendor's.
    pub(super) strangers: Vec<usize>,
}

impl<'a> Unit<'a> {
    pub fn new(
        source: &'a [u8],
        kind: FileKind,
        table: &'a Table,
        configured: &'a Defines,
    ) -> Result<Self, TooDeep> {
        Self::with_thresholds(source, kind, table, configured, Thresholds::default())
    }

    /// The file's [expansion](super::Expansion), which is of the file's language whatever it brings.
    pub fn expanded<'t>(&'t self, text: &'t [u8]) -> Result<Unit<'t>, TooDeep> {
        let unit = Unit::with_thresholds(
            text,
            self.kind,
            self.table,
            self.configured,
            self.thresholds.clone(),
        )?;
        Ok(Unit { language: self.language, ..unit })
    }

    pub(super) fn with_thresholds(
        source: &'a [u8],
        kind: FileKind,
        table: &'a Table,
        configured: &'a Defines,
        thresholds: Thresholds,
    ) -> Result<Self, TooDeep> {
        let syntax = Syntax::parse(source)?;
        let hits = Vec::with_capacity(syntax.all().len() / 16);
        let mut unit = Self {
            control: Control::read(syntax.source, &syntax.comments),
            syntax,
            kind,
            table,
            configured,
            hits,
            roles: 0,
            launches: Vec::new(),
            branches: Branches::default(),
            sites: Sites::default(),
            thresholds,
            language: Language::Cuda,
            rare_tokens: Vec::new(),
            strangers: Vec::new(),
        };
        unit.scan(unit.syntax.code());
        let is_text = |it: &Directive| {
            matches!(it.kind, DirectiveKind::Include | DirectiveKind::Pragma | DirectiveKind::Other)
        };
        let runs = unit.syntax.directives.split(is_text);
        let runs = runs.filter_map(|run| Some(run.first()?.tokens.start..run.last()?.tokens.end));
        Vec::from_iter(runs).into_iter().for_each(|tokens| unit.scan(tokens));
        unit.branches = Branches::of(&unit);
        unit.sites = Sites::of(&unit);
        unit.language = Language::of(&unit);
        if unit.language.is_hip() && !unit.branches.stand_ins.is_empty() {
            unit.branches = Branches::of(&unit);
            unit.sites = Sites::of(&unit);
        }
        Ok(unit)
    }

    fn scan(&mut self, tokens: Range<usize>) {
        use Keyword::{Asm, Namespace, Operator, Register, Template};
        use Kind::{Paste, Text, Word};
        let syntax = &self.syntax;
        for at in syntax.of_kinds(tokens.clone(), [Kind::Name]) {
            let print = syntax.fingerprint(at);
            let may_be_stranger = [b"__", b"cu", b"nv", b"nc", b"np"]
                .into_iter()
                .fold(false, |any, start| any | print.may_begin_with(start));
            if !(self.table.may_have(print) | may_be_stranger) {
                continue;
            }
            let name = syntax.text(at);
            if let Some(entry) = self.table.name(name) {
                self.roles |= entry.roles();
                self.hits.push(Hit { at, entry });
            } else if let [b'_', b'_', ..]
            | [b'c', b'u', ..]
            | [b'n', b'v' | b'c' | b'p', _, _, _, _, ..] = name
            {
                self.strangers.push(at);
            }
        }
        let chevrons = syntax.of_kinds(tokens.clone(), [Kind::Punct(b'<')]);
        let pairs = chevrons.filter(|&at| syntax.is(at + 1, b'<'));
        self.launches.extend(pairs.filter_map(|at| Chevrons::at(syntax, at)));

        let kinds = [
            Text,
            Paste,
            Word(Asm),
            Word(Namespace),
            Word(Operator),
            Word(Register),
            Word(Template),
        ];
        let candidates = syntax.of_kinds(tokens, kinds);
        self.rare_tokens.extend(candidates.filter(|&at| match syntax.kind(at) {
            Text => {
                syntax.span(at).len() > 5
                    || syntax.is_name(at + 1)
                    || syntax.text(at).starts_with(b"\"-")
            }
            Word(Template) => !syntax.is(at + 1, b'<') || syntax.is(at + 2, b'>'),
            _ => true,
        }));
    }

    /// In ported code: each `##`, `asm`, `namespace`, `operator` or `register`, each string of four
    /// letters or more, of an option or before a name, and each `template` that has no parameters.
    pub fn rare_tokens(&self, kind: Kind) -> impl Iterator<Item = usize> {
        (self.rare_tokens.iter().copied())
            .filter(move |&at| self.syntax.kind(at) == kind && self.is_ported(at))
    }

    /// The names that the table lacks, and that begin with two underscores.
    pub(super) fn reserved_names(&self) -> impl Iterator<Item = usize> {
        self.strangers.iter().copied().filter(|&at| self.syntax.text(at).starts_with(b"__"))
    }

    /// The names that the table lacks, although they look like the toolkit's.
    pub fn lookalikes(&self) -> impl Iterator<Item = usize> {
        self.strangers.iter().copied().filter(|&at| SIGNS.nvidia.may_own_name(self.syntax.text(at)))
    }

    /// Most roles are absent from most files, and then cost no pass over the hits.
    pub fn hits_with(&self, role: Role) -> impl Iterator<Item = &Hit<'a>> {
        let hits = if self.roles & role.bit() == 0 { &[] } else { &self.hits[..] };
        hits.iter().filter(move |hit| hit.entry.has(role))
    }

    /// Each twin in the file, with what the table says of the name that it stands for.
    pub fn twins(&self) -> impl Iterator<Item = Hit<'a>> {
        self.hits_with(Role::IsTwin).filter_map(|&Hit { at, .. }| {
            let (name, _) = self.table.original(self.syntax.text(at))?;
            Some(Hit { at, entry: self.table.name(name)? })
        })
    }

    pub fn hits_in(&self, tokens: Range<usize>) -> &[Hit<'a>] {
        let [first, end] =
            [tokens.start, tokens.end].map(|at| self.hits.partition_point(|hit| hit.at < at));
        &self.hits[first..end.max(first)]
    }

    /// The name of the table's that begins at this byte.
    pub fn hit_at_offset(&self, offset: usize) -> Option<&Hit<'a>> {
        let tokens =
            self.syntax.directive_around(offset).map_or(self.syntax.code(), |it| it.tokens.clone());
        let hits = self.hits_in(tokens);
        hits.get(hits.binary_search_by_key(&offset, |hit| self.syntax.start(hit.at)).ok()?)
    }

    pub fn has_role(&self, at: usize, role: Role) -> bool {
        self.syntax.is_name(at)
            && self.table.may_have(self.syntax.fingerprint(at))
            && self.table.has_role(self.syntax.text(at), role)
    }

    pub fn branch(&self, at: usize) -> &Branch {
        self.branches.at(self.syntax.start(at))
    }

    /// Neither an NVIDIA-only branch nor a `hipify: off` comment protects this token.
    pub fn is_ported(&self, at: usize) -> bool {
        self.is_ported_offset(self.syntax.start(at))
    }

    pub fn is_ported_offset(&self, offset: usize) -> bool {
        self.branches.at(offset).reach != Reach::NvidiaOnly && !self.control.is_off(offset)
    }

    /// A build for AMD may compile this token.
    pub fn can_build(&self, at: usize) -> bool {
        matches!(self.branch(at).reach, Reach::On | Reach::Maybe)
    }

    pub fn defines(&self) -> impl Iterator<Item = &Directive> {
        (self.syntax.directives.iter()).filter(|directive| {
            directive.kind == DirectiveKind::Define && self.syntax.is_name(directive.tokens.start)
        })
    }

    /// A directive that stands just before this token of the code is inside brackets.
    pub fn is_in_brackets(&self, next_code: usize) -> bool {
        self.syntax.enclosing(next_code).is_some()
            || self.syntax.partner(next_code).is_some_and(|open| open < next_code)
    }

    /// The token is an operand of `##`, and so only a part of a name.
    pub fn is_pasted(&self, at: usize) -> bool {
        self.syntax.kind(at + 1) == Kind::Paste
            || (self.syntax.kind(at - 1) == Kind::Paste && !self.syntax.is(at - 2, b','))
    }
}
