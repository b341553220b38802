//! Adds the includes that a port needs, at the top of the file or of the branch that uses them.

use std::ops::Range;

use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use crate::file_kind::FileKind;
use crate::fix::{Change, Fixes, Layer, Wanted};
use crate::model::{Context, Include, Reach};
use crate::syntax::{Directive, DirectiveKind, LONGEST_LOOK, is_macro_like, lines};
use crate::table::{Helper, PLATFORM_MACRO, RUNTIME_HEADER, Role, Verdict};

#[derive(Clone, Copy)]
pub enum HelperPlace<'a> {
    /// The way from the file's folder to the root, such as `../../`.
    Beneath(&'a str),
    /// The folder that holds the helpers' folder is on the compiler's path.
    OnPath,
    Inline,
}

pub struct Prelude<'c, 'a> {
    context: &'c Context<'a>,
    place: HelperPlace<'c>,
    pub adds_runtime: bool,
    /// What is added goes in a branch that nvcc does not read.
    is_for_amd_only: bool,
    libraries: Vec<&'a str>,
    /// The line after the include of the runtime header, if only system headers precede it.
    after_runtime: Option<usize>,
    has_passed_own_header: bool,
    helpers: Vec<&'static Helper>,
    defined: FxHashSet<Vec<u8>>,
    newline: &'static str,
}

impl<'c, 'a> Prelude<'c, 'a> {
    pub fn new(context: &'c Context<'a>, place: HelperPlace<'c>) -> Self {
        let is_open = context.language.is_cuda() && !context.control.is_off(top(context));
        let (adds_runtime, libraries) = match context.kind {
            FileKind::CudaSource if is_open => {
                let missing = context.missing_headers();
                (missing.runtime, missing.libraries)
            }
            FileKind::CudaHeader | FileKind::Header | FileKind::Cpp if is_open => {
                (has_bare_gpu_code(context), Vec::new())
            }
            _ => (false, Vec::new()),
        };
        Self {
            context,
            place,
            adds_runtime,
            is_for_amd_only: false,
            libraries,
            after_runtime: None,
            has_passed_own_header: false,
            helpers: Vec::new(),
            defined: FxHashSet::default(),
            newline: context.newline(),
        }
    }

    /// For a source that stays CUDA. Its build includes what nvcc does unasked.
    pub fn for_amd_only(context: &'c Context<'a>, place: HelperPlace<'c>) -> Self {
        let includes = context.file.facts().includes.iter();
        Self {
            adds_runtime: false,
            is_for_amd_only: true,
            libraries: Vec::new(),
            helpers: includes.filter_map(|include| Helper::included_by(&include.path)).collect(),
            ..Self::new(context, place)
        }
    }

    /// Learns of an include that stays, by its ported path.
    pub fn note_include(&mut self, include: &Include, path: &[u8]) {
        let syntax = &self.context.syntax;
        let directive = &syntax.directives[include.directive];
        let next_line = lines::next_line(syntax.source, directive.span.end);
        if path == RUNTIME_HEADER.as_bytes() {
            let is_at_top = directive.next_code == syntax.code().start
                && self.context.branches.at(include.offset).is_unconditional;
            if is_at_top && !self.has_passed_own_header && next_line > directive.span.end {
                self.after_runtime.get_or_insert(next_line);
            }
        } else if let Some(helper) = Helper::included_by(path) {
            self.helpers.push(helper);
        } else {
            self.has_passed_own_header |= include.is_quoted;
        }
    }

    pub fn define_before(&mut self, include: &Include, macros: &[String], fixes: &mut Fixes) {
        let context = self.context;
        let is_defined = |name: &str| {
            context
                .defines()
                .take(4096)
                .any(|define| context.syntax.text(define.tokens.start) == name.as_bytes())
        };
        let mut lines = String::new();
        for name in macros {
            if !self.defined.contains(name.as_bytes()) && !is_defined(name) {
                lines += &format!("#define {name} 1{}", self.newline);
            }
            if include.holds_until == usize::MAX {
                self.defined.insert(name.clone().into());
            }
        }
        fixes.at(include.offset).wrap(Layer::Outer, include.offset..include.offset, lines, "");
    }

    /// Returns the helpers that the file includes.
    pub fn write(mut self, fixes: &mut Fixes) -> Vec<&'static Helper> {
        let (context, newline) = (self.context, self.newline);
        let system = |path: &str| format!("#include <{path}>{newline}");
        let top = top(context);
        let unasked = self
            .adds_runtime
            .then_some(RUNTIME_HEADER)
            .into_iter()
            .chain(self.libraries.iter().copied());
        let mut additions: Vec<(usize, String)> = unasked.map(|path| (top, system(path))).collect();

        let mut wanted = wanted_by(fixes);
        wanted.sort_by_key(|(wanted, _)| match wanted {
            Wanted::Header(path) => (0, path.clone()),
            Wanted::Helper(helper) => (1, helper.name.to_owned()),
        });
        let mut inlined = Vec::new();
        for (wanted, uses) in wanted {
            let offset = self.offset_for(&uses, top);
            match (wanted, self.place) {
                (Wanted::Header(path), _) if self.has_header(&path, uses.start) => {}
                (Wanted::Header(path), _) if self.is_for_amd_only => {
                    additions.push((offset, system(&path)))
                }
                (Wanted::Header(path), _) => {
                    let row = context.table.header(path.as_bytes());
                    let macros = row.iter().flat_map(|row| &row.defines);
                    additions
                        .extend(macros.map(|name| (offset, format!("#define {name} 1{newline}"))));
                    additions.push((offset, system(&path)));
                }
                (Wanted::Helper(helper), _)
                    if self.helpers.contains(&helper) || is_inline(context, helper) => {}
                (Wanted::Helper(helper), HelperPlace::Inline) => inlined.push(helper),
                (Wanted::Helper(helper), HelperPlace::OnPath) => {
                    self.helpers.push(helper);
                    additions
                        .push((offset, system(&format!("{}/{}.h", Helper::FOLDER, helper.name))));
                }
                (Wanted::Helper(helper), HelperPlace::Beneath(way)) => {
                    self.helpers.push(helper);
                    additions.push((
                        offset,
                        format!("#include \"{way}{}/{}.h\"{newline}", Helper::FOLDER, helper.name),
                    ));
                }
            }
        }
        if !inlined.is_empty() {
            additions.push((top, Helper::inline(&inlined).replace('\n', newline)));
        }
        additions.sort_by_key(|&(offset, _)| offset);
        for lines in additions.chunk_by(|a, b| a.0 == b.0) {
            let (offset, text) =
                (lines[0].0, String::from_iter(lines.iter().map(|(_, line)| line.as_str())));
            let mut text = match self.is_for_amd_only {
                true => for_amd_only(&text, newline),
                false => text,
            };
            if wants_blank_line(context, offset, fixes) {
                text += newline;
            }
            fixes.at(offset).wrap(Layer::Lines, offset..offset, text, "");
        }
        self.helpers
    }

    pub fn has_header(&self, wanted: &str, first_use: usize) -> bool {
        if wanted == RUNTIME_HEADER {
            return self.adds_runtime || self.context.has_runtime_at(first_use);
        }
        let table = self.context.table;
        let becomes_wanted = |path: &[u8]| matches!(table.header(path).map(|row| table.verdict(row)), Some(Verdict::Rename { target, .. }) if target == wanted);
        self.context.includes_any(|path| path == wanted.as_bytes() || becomes_wanted(path))
    }

    /// A C compiler may read a header too, so there an include stays in the branch that needs it.
    fn offset_for(&self, uses: &Range<usize>, top: usize) -> usize {
        let (context, syntax) = (self.context, &self.context.syntax);
        let holds_all = context.branches.around(uses.start).filter(|branch| {
            let next = syntax.directives[branch.directive].next_code;
            branch.span.contains(&uses.end)
                && !branch.is_unconditional
                && !context.is_in_brackets(next)
                && starts_statement(context, next)
                && !follows_opening_macro(context, next)
        });
        match holds_all.last().filter(|_| context.kind != FileKind::CudaSource) {
            Some(branch) => lines::next_line(syntax.source, branch.span.start),
            None => self
                .after_runtime
                .filter(|&offset| offset <= uses.start && !has_macro_before(context, offset))
                .unwrap_or(top),
        }
    }
}

/// Code or a comment would directly follow what is added at the start of this line.
fn wants_blank_line(context: &Context, mut line: usize, fixes: &Fixes) -> bool {
    let (syntax, source) = (context.syntax, context.syntax.source);
    for _ in 0..LONGEST_LOOK {
        let next = lines::next_line(source, line);
        let text = source[line..next].trim_ascii_start();
        let is_removal = |change: &Change| {
            change.span == (line..next) && change.texts().all(|text| text.is_empty())
        };
        match syntax.directive_around(next - text.len()).map(|directive| directive.kind) {
            _ if text.is_empty() => return false,
            Some(DirectiveKind::Include) => {
                if !fixes.list.iter().flat_map(|fix| &fix.changes).any(is_removal) {
                    return false;
                }
                line = next;
            }
            Some(kind) => return !kind.continues_group() && kind != DirectiveKind::Endif,
            None => return true,
        }
    }
    false
}

/// nvcc reads the mark of a preferred overload too, so there it is defined as nothing.
fn for_amd_only(includes: &str, newline: &str) -> String {
    let (helper, mark) = Helper::PREFERRED;
    let otherwise = match includes.contains(&format!("/{helper}.h")) {
        true => format!("#else{newline}#define {mark}{newline}"),
        false => String::new(),
    };
    format!("#ifdef {PLATFORM_MACRO}{newline}{includes}{otherwise}#endif{newline}")
}

/// What must be included, each with the offsets from its first use to its last.
fn wanted_by(fixes: &Fixes) -> Vec<(Wanted, Range<usize>)> {
    let mut all: Vec<(Wanted, Range<usize>)> = Vec::new();
    for (wanted, offset) in
        fixes.list.iter().flat_map(|fix| fix.wanted.iter().map(|it| (it, fix.offset)))
    {
        match all.iter_mut().find(|(earlier, _)| earlier == wanted) {
            Some((_, uses)) => *uses = uses.start.min(offset)..uses.end.max(offset),
            None => all.push((wanted.clone(), offset..offset)),
        }
    }
    all
}

fn is_inline(context: &Context, helper: &Helper) -> bool {
    context
        .defines()
        .any(|define| Helper::guarded_by(context.syntax.text(define.tokens.start)) == Some(helper))
}

fn starts_statement(context: &Context, at: usize) -> bool {
    at == context.syntax.code().start || context.syntax.is_any(at - 1, b";}")
}

/// A macro before this token may have opened a namespace, in which no header can be included.
fn follows_opening_macro<'a>(context: &Context<'a>, at: usize) -> bool {
    let syntax = context.syntax;
    let opens = |name: &'a [u8]| match &context.definitions(name)[..] {
        [] => name.contains_str("NAMESPACE"),
        definitions => definitions
            .iter()
            .any(|it| it.text().find_iter("{").count() > it.text().find_iter("}").count()),
    };
    let outer = syntax.top_level(syntax.code().start..at).take(LONGEST_LOOK);
    outer
        .filter(|&at| syntax.is_name(at))
        .map(|at| syntax.text(at))
        .any(|name| is_macro_like(name) && opens(name))
}

fn has_macro_before(context: &Context, offset: usize) -> bool {
    let top = top(context);
    context
        .defines()
        .take_while(|define| define.span.start < offset)
        .any(|define| define.span.start >= top)
}

/// A header that only a GPU compiler can read, and that includes nothing to declare its keywords.
fn has_bare_gpu_code(context: &Context) -> bool {
    let is_bare = |&at: &usize| {
        at < context.syntax.code().end
            && context.branch(at).is_unconditional
            && !context.declares(context.syntax.text(at))
    };
    let first = [Role::Kernel, Role::Device]
        .into_iter()
        .filter_map(|role| context.names_with(role).find(is_bare))
        .min();
    first.is_some_and(|at| !context.has_runtime_at(context.syntax.start(at)))
}

/// After the byte order mark, the licence, the include guard and whatever must come first.
fn top(context: &Context) -> usize {
    let (syntax, source) = (&context.syntax, context.syntax.source);
    let first_code = syntax.code().start;
    let leading =
        syntax.directives.iter().take_while(|directive| directive.next_code == first_code);
    let mut after = None;
    let mut guard_follows = false;
    for directive in leading {
        let is_guard = directive.kind.opens_group()
            && context.branches.at(directive.span.end).is_unconditional;
        if !(is_guard || guard_follows || must_come_first(context, directive)) {
            break;
        }
        guard_follows = is_guard;
        after = Some(lines::next_line(source, directive.span.end))
            .filter(|&next| next > directive.span.end)
            .or(after);
    }
    if let Some(after) = after {
        let blank = lines::next_line(source, after);
        return if source[after..blank].trim_ascii().is_empty() && source[..blank].ends_with(b"\n") {
            blank
        } else {
            after
        };
    }

    let first = syntax
        .start(first_code)
        .min(syntax.directives.first().map_or(usize::MAX, |directive| directive.span.start));
    let comments =
        &syntax.comments[..syntax.comments.partition_point(|comment| comment.start < first)];
    // Comments that touch the first line describe it, except the file's own opening one.
    let mut start = first;
    for (index, comment) in comments.iter().enumerate().rev() {
        let gap = &source[comment.end..start];
        if gap.find_iter("\n").nth(1).is_some() {
            return lines::line_start(source, start);
        }
        if index == 0 || source[comment.clone()].contains_str("hipify:") {
            break;
        }
        start = comment.start;
    }
    let line = lines::line_start(source, first);
    let begins_in_comment = comments.last().is_some_and(|comment| comment.end > line);
    let is_steered =
        comments.last().is_some_and(|comment| source[comment.clone()].contains_str("hipify:"));
    if begins_in_comment || is_steered { lines::text_start(source) } else { line }
}

/// `#pragma once`, a precompiled header, or a macro that configures system headers.
fn must_come_first(context: &Context, directive: &Directive) -> bool {
    let name = context.syntax.text(directive.tokens.start);
    context.branches.at(directive.span.start).reach == Reach::On
        && match directive.kind {
            DirectiveKind::Pragma => name == b"once",
            DirectiveKind::Define => {
                name.starts_with(b"_") || context.table.has_role(name, Role::ConfiguresHeaders)
            }
            DirectiveKind::Include => matches!(name, b"\"stdafx.h\"" | b"\"pch.h\""),
            _ => false,
        }
}
