//! Adds the switch for AMD to a Makefile that stays CUDA.

use std::collections::{BTreeMap, BTreeSet};

use bstr::ByteSlice;

use super::lexer::{self, Kind, Statement};
use super::variables::{CUDA_LIBRARY, NVCC, TOOLKIT, Variables, locates_nvcc};
use super::words::references;
use crate::build_files::draft::{Draft, Span};
use crate::build_files::paths::{program, toolkit_folders, unquoted};
use crate::build_files::switch::MAKE_SWITCH;
use crate::build_files::table::MAKE;
use crate::catalog::Rule;

/// The switch gives the variables of the first list the toolkit's folder, and those of the second its
/// compiler. It leaves those of the third alone.
const FOLDERS: &str = "HIPIFY_TOOLKIT_VARIABLES";
const COMPILERS: &str = "HIPIFY_NVCC_VARIABLES";
const OWN: &str = "HIPIFY_OWN_VARIABLES";

pub fn add(draft: &mut Draft) {
    let source = draft.source;
    let file = lexer::lex(source);
    draft.obey(&file.comments);
    let statements = &file.statements;
    let variables = Variables::of(source, statements);
    let mut values = Values::of(source, statements);
    let own = values.own(statements);
    let mut words =
        statements.iter().flat_map(|it| it.words.shells.iter().flatten().chain(&it.words.own));
    let first = words.find(|word| variables.word(word) & (NVCC | TOOLKIT | CUDA_LIBRARY) != 0);
    // A Makefile that includes this file would otherwise override the project's own variables.
    let of_own = || statements.iter().find(|it| own.contains(values.name(it))).map(|it| &it.span);
    let Some(first) = first.map(|word| &word.span).or_else(of_own) else { return };
    let Some(path) = draft.support_path(MAKE_SWITCH) else { return };

    let customary = MAKE.toolkit_variables.0.iter().map(|name| &name[..]);
    values.switched.extend(customary.filter(|name| !own.contains(name)));
    let mut listed = BTreeSet::new();
    for statement in statements.iter() {
        let list = values.name(statement);
        if [FOLDERS, COMPILERS, OWN].contains(&list) {
            let names = statement.words.own.iter().flat_map(|it| draft.text(&it.span).to_str());
            listed.extend(names.clone());
            values.switched.extend(names.filter(|_| list != OWN));
        }
    }
    let mut lists = [(FOLDERS, BTreeSet::new()), (COMPILERS, BTreeSet::new()), (OWN, own)];
    // Folders come first, since a compiler that is named through one needs nothing more.
    for (list, names) in &mut lists[..2] {
        let holders = statements.iter().filter(|it| values.list_for(it) == Some(*list));
        names.extend(holders.map(|it| values.name(it)).filter(|it| !values.switched.contains(it)));
        values.switched.extend(names.iter());
    }
    for statement in statements.iter().filter(|it| !values.switched.contains(values.name(it))) {
        if let Some(span) = values.fixed_toolkit(statement, &lists[2].1) {
            draft.report(Rule::FixedToolkit, span);
        }
    }

    let mut lines = String::new();
    for (list, names) in &lists {
        let names = Vec::from_iter(names.difference(&listed).copied());
        lines.extend((!names.is_empty()).then(|| format!("{list} += {}\n", names.join(" "))));
    }
    let is_switch = |it: &&Statement| {
        matches!(it.kind, Kind::Include) && draft.text(&it.span).contains_str(&path)
    };
    if !source.contains_str(&path) {
        draft.gpus(",", super::GPUS.as_bytes(), first.clone());
        let include = format!("include $(dir $(lastword $(MAKEFILE_LIST))){path}");
        let lines = format!("ifeq ($(USE_HIP),1)\n{lines}{include}\nendif\n\n");
        draft.lines_before(super::top(draft, statements), &lines);
    } else if let Some(include) = statements.iter().find(is_switch).filter(|_| !lines.is_empty()) {
        draft.lines_before(include.span.start, &lines);
    }
}

/// The variables that by custom hold the toolkit's folder, and here hold one of the project's.
pub fn own_variables(source: &[u8]) -> Vec<String> {
    if !MAKE.toolkit_variables.0.iter().any(|name| source.contains_str(name)) {
        return Vec::new();
    }
    let statements = lexer::lex(source).statements;
    Values::of(source, &statements).own(&statements).into_iter().map(str::to_owned).collect()
}

/// What a Makefile's paths come to when the switch is on.
struct Values<'a> {
    source: &'a [u8],
    /// Each variable's first value that is one word.
    plain: BTreeMap<&'a str, &'a [u8]>,
    /// The variables that the switch overrides.
    switched: BTreeSet<&'a str>,
}

impl<'a> Values<'a> {
    fn of(source: &'a [u8], statements: &[Statement]) -> Self {
        let mut values = Self { source, plain: BTreeMap::new(), switched: BTreeSet::new() };
        for statement in statements.iter().rev() {
            let name = values.name(statement);
            values.plain.extend(values.plain_value(statement).map(|value| (name, value)));
        }
        values
    }

    /// It is empty if the statement assigns nothing.
    fn name(&self, statement: &Statement) -> &'a str {
        let Kind::Assignment { name } = &statement.kind else { return "" };
        self.source[name.clone()].to_str().unwrap_or_default()
    }

    /// The value of an assignment, if it is one word that no function changes.
    fn plain_value(&self, statement: &Statement) -> Option<&'a [u8]> {
        let [only] = &statement.words.own[..] else { return None };
        let before = self.source.get(statement.span.start..only.span.start)?.trim_ascii_end();
        (!self.name(statement).is_empty() && before.ends_with(b"="))
            .then(|| unquoted(&self.source[only.span.clone()]))
    }

    /// The word, with its first variable replaced for as long as the file tells its value.
    fn expand(&self, word: &[u8]) -> Vec<u8> {
        const MOST_STEPS: usize = 8;
        let mut text = unquoted(word).to_vec();
        for _ in 0..MOST_STEPS {
            let Some((name, span)) = references(&text).next() else { break };
            let name = name.to_str().unwrap_or_default();
            let value = self.plain.get(name).copied();
            let value = value.or(matches!(name, "CURDIR" | "PWD").then_some(b"."));
            let Some(value) = value.filter(|_| !self.switched.contains(name)) else { break };
            text.splice(span, value.iter().copied());
        }
        text
    }

    /// The customary variables that are given nothing but relative paths.
    fn own(&self, statements: &[Statement]) -> BTreeSet<&'a str> {
        let is_relative = |value: &[u8]| {
            let path = self.expand(value);
            path.first().is_some_and(|first| !b"/$~`".contains(first)) && !path.contains(&b':')
        };
        let (relative, others): (Vec<_>, Vec<_>) = statements
            .iter()
            .filter(|it| MAKE.toolkit_variables.has(self.name(it).as_bytes()))
            .partition(|it| self.plain_value(it).is_some_and(is_relative));
        let [relative, others] =
            [relative, others].map(|all| BTreeSet::from_iter(all.iter().map(|it| self.name(it))));
        &relative - &others
    }

    fn is_fixed_nvcc(&self, word: &[u8]) -> bool {
        if program(word) != b"nvcc" {
            return false;
        }
        let path = self.expand(word);
        let is_switched =
            references(&path).any(|(name, _)| self.switched.contains(&*name.to_str_lossy()));
        path.starts_with(b"/")
            || !is_switched && path.starts_with(b"$") && path.contains_str("/cuda")
    }

    /// The list for a variable that an assignment points at NVIDIA's toolkit and at nothing else.
    fn list_for(&self, statement: &Statement) -> Option<&'static str> {
        let shells = &statement.words.shells;
        match &statement.words.own[..] {
            _ if self.name(statement).is_empty() => None,
            [] if shells.iter().any(|shell| locates_nvcc(self.source, shell)) => {
                let is_folder = self.source[statement.span.clone()].contains_str("dir");
                Some(if is_folder { FOLDERS } else { COMPILERS })
            }
            [only] => {
                let word = &self.source[only.span.clone()];
                let value = unquoted(word).trim_end_with(|c| c == '/');
                let is_folder = toolkit_folders(value).any(|folder| folder.len() == value.len());
                is_folder.then_some(FOLDERS).or(self.is_fixed_nvcc(word).then_some(COMPILERS))
            }
            _ => None,
        }
    }

    /// The word by which a statement runs NVIDIA's toolkit, or asks whether it is there.
    fn fixed_toolkit(&self, statement: &Statement, own: &BTreeSet<&str>) -> Option<Span> {
        let words = statement.words.own.iter().map(|word| (word, false));
        let mut words = words.chain(statement.words.shells.iter().flatten().map(|it| (it, true)));
        let found = words.find(|&(word, is_in_shell)| {
            let text = &self.source[word.span.clone()];
            let before = self.source[..word.span.start].trim_ascii_end();
            let is_probe =
                is_in_shell || before.ends_with(b"wildcard") || before.ends_with(b"realpath");
            let is_own = |(name, _): (&[u8], _)| own.contains(&*name.to_str_lossy());
            let runs = self.is_fixed_nvcc(text)
                || program(text) == b"nvcc" && references(text).any(is_own);
            let is_searched = self.name(statement) == "PATH" || text.starts_with(b"PATH=");
            // What follows the old PATH cannot hide the switch's toolkit.
            let ahead = ["$(PATH)", "${PATH}", "$PATH"].iter().filter_map(|it| text.find(it)).min();
            let names_folder = || {
                let path = self.expand(&text[..ahead.unwrap_or(text.len())]);
                !path.starts_with(b"-") && toolkit_folders(&path).next().is_some()
            };
            runs && (is_probe || !matches!(statement.kind, Kind::Condition))
                || (is_probe || is_searched) && names_folder()
        });
        found.map(|(word, _)| word.span.clone())
    }
}
