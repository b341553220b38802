//! Adds the switch for AMD to a Makefile that stays CUDA.

use std::collections::BTreeSet;

use bstr::ByteSlice;

use super::lexer::{self, Kind, Statement};
use super::variables::{CUDA_LIBRARY, NVCC, TOOLKIT, Variables, locates_nvcc};
use crate::build_files::draft::Draft;
use crate::build_files::paths::{program, toolkit_folders, unquoted};
use crate::build_files::switch::MAKE_SWITCH;
use crate::build_files::table::MAKE;
use crate::catalog::Rule;

pub fn add(draft: &mut Draft) {
    let source = draft.source;
    let file = lexer::lex(source);
    draft.obey(&file.comments);
    let variables = Variables::of(source, &file.statements);
    let mut words =
        file.statements.iter().flat_map(|it| it.words.shells.iter().flatten().chain(&it.words.own));
    let Some(first) =
        words.find(|word| variables.word(word) & (NVCC | TOOLKIT | CUDA_LIBRARY) != 0)
    else {
        return;
    };
    let Some(path) = draft.support_path(MAKE_SWITCH) else { return };
    let is_added = source.contains_str(&path);
    // The switch gives these variables the toolkit's folder, and its compiler.
    let (mut folders, mut compilers) = (BTreeSet::new(), BTreeSet::new());
    for statement in &file.statements {
        let overridden = overridden(draft, statement);
        let is_listed = |name: &str| {
            let mut lists = source.lines().filter(|line| line.starts_with(b"HIPIFY_"));
            lists.any(|line| line.split_str(" ").any(|word| word == name.as_bytes()))
        };
        match overridden {
            Some((name, _)) if MAKE.toolkit_variables.has(name.as_bytes()) || is_listed(name) => {}
            Some((name, true)) if !is_added => _ = compilers.insert(name),
            Some((name, false)) if !is_added => _ = folders.insert(name),
            _ => {
                let words = statement
                    .words
                    .own
                    .iter()
                    .filter(|_| !matches!(statement.kind, Kind::Condition));
                let fixed = words
                    .map(|word| word.span.clone())
                    .find(|span| is_fixed_nvcc(draft.text(span)));
                fixed.into_iter().for_each(|span| draft.report(Rule::FixedToolkit, span));
            }
        }
    }
    if !is_added {
        draft.gpus(",", super::GPUS.as_bytes(), first.span.clone());
        let mut lines = "ifeq ($(USE_HIP),1)\n".to_owned();
        for (list, names) in
            [("TOOLKIT", folders), ("NVCC", compilers)].into_iter().filter(|(_, it)| !it.is_empty())
        {
            lines += &format!("HIPIFY_{list}_VARIABLES += {}\n", Vec::from_iter(names).join(" "));
        }
        lines += &format!("include $(dir $(lastword $(MAKEFILE_LIST))){path}\nendif\n\n");
        draft.lines_before(super::top(draft, &file.statements), &lines);
    }
}

fn is_fixed_nvcc(word: &[u8]) -> bool {
    program(word) == b"nvcc" && unquoted(word).starts_with(b"/")
}

/// The variable that an assignment points at NVIDIA's toolkit and at nothing else, and whether it
/// names the compiler.
fn overridden<'a>(draft: &Draft<'a>, statement: &Statement) -> Option<(&'a str, bool)> {
    let Kind::Assignment { name } = &statement.kind else { return None };
    let is_compiler = match &statement.words.own[..] {
        [] if statement.words.shells.iter().any(|shell| locates_nvcc(draft.source, shell)) => {
            !draft.text(&statement.span).contains_str("dir")
        }
        [only] if is_fixed_nvcc(draft.text(&only.span)) => true,
        [only] => {
            let value = unquoted(draft.text(&only.span)).trim_end_with(|c| c == '/');
            toolkit_folders(value).any(|folder| folder.len() == value.len()).then_some(false)?
        }
        _ => return None,
    };
    Some((draft.text(name).to_str().ok()?, is_compiler))
}
