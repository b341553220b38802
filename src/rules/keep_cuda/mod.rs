//! Turns the fixes of a port into what a source needs that stays CUDA. Most become aliases, and no
//! edit. What both compilers accept is edited in place, and the rest gets a branch for AMD, beside
//! the lines that nvcc reads as before.

mod aliases;
mod branches;
mod conditions;

use super::prelude::Prelude;
use super::{HelperPlace, Outcome, RULES, levels};
use crate::catalog::Rule;
use crate::file_kind::FileKind;
use crate::fix::{self, Fix, Fixes, Wanted};
use crate::model::Context;
use crate::options::Style;
use crate::syntax::{Directive, is_name_byte};
use crate::table::{Helper, Needs, TOOLKIT};

/// What becomes of a rule's fixes in a source that stays CUDA.
#[derive(Clone, Copy, PartialEq)]
pub enum Kept {
    /// The build for AMD is right without them.
    Needless,
    /// An alias does the work where it can.
    Alias,
    /// They are for clang's sake, and leave nvcc's code as it was.
    Standard,
    /// They are for clang's sake, and only AMD gets them.
    ForClang,
    /// HIP's types need them under any compiler, and they leave nvcc's code as it was.
    ForBoth,
    /// HIP's types need them under any compiler, and only AMD gets them.
    ForHip,
    /// They add a macro that is empty for nvcc.
    Marked,
    /// They bring an `#if` of their own.
    Guarded,
}

#[derive(Default)]
struct Sorted {
    /// Each with the name that it is for.
    aliased: Vec<(usize, Fix)>,
    in_place: Vec<Fix>,
    for_amd: Vec<Fix>,
    in_conditions: Vec<Fix>,
    /// They ask for a helper, and change nothing.
    includes: Vec<Fix>,
}

/// `list` has the fixes of a whole port.
pub fn run(context: &Context, place: HelperPlace, mut list: Vec<Fix>) -> Outcome {
    let source = context.syntax.source;
    // A conflict costs the same fix as in a port.
    fix::resolve(source, &mut list);
    let mut fixes = Fixes { list, author: RULES.len() };
    aliases::report_exposed(context, &mut fixes);
    if context.options.style == Style::HostFile {
        let diagnostics = levels::settle(context, report_edits(context, fixes.list));
        return Outcome { diagnostics, ..Outcome::default() };
    }
    let mut sorted = sort(context, &fixes.list);
    let mut needs = aliases::named_in(context);
    let mut edits = conditions::port(context, &sorted.in_conditions, &mut sorted.includes);
    let (regions, aliased) = branches::choose(context, &mut sorted);
    edits.extend(branches::write(context, &regions, &sorted));

    let mut wanted = Fixes { list: sorted.includes, author: RULES.len() };
    wanted.list.extend(sorted.for_amd);
    for (name, fix) in aliased {
        wanted.list.push(aliases::beyond_alias(context, name, fix, &mut needs));
    }
    let (includes, helpers) = include(context, place, wanted, &mut needs);
    edits.splice(..0, includes);
    Outcome { edits, diagnostics: levels::settle(context, fixes.list), helpers, needs }
}

fn kept(context: &Context, fix: &Fix) -> Kept {
    let is_of_user = || {
        let includes = &context.file.facts().includes;
        let include = includes.binary_search_by_key(&fix.offset, |include| include.offset);
        let row = include.ok().and_then(|nth| context.table.header(&includes[nth].path));
        row.is_some_and(|row| row.origin.user)
    };
    match RULES.get(fix.author) {
        Some(&(.., kept)) => kept,
        // An alias header takes the place of each include, but for those of the user's mappings.
        None if is_of_user() => Kept::ForHip,
        None => Kept::Needless,
    }
}

fn condition_at<'a>(context: &Context<'a>, offset: usize) -> Option<&'a Directive> {
    let directive = context.syntax.directive_around(offset);
    directive.filter(|it| it.kind.opens_group() || it.kind.continues_group())
}

fn names_hip(fix: &Fix) -> bool {
    let mut texts = fix.changes.iter().flat_map(|change| change.texts());
    !fix.wanted.is_empty()
        || texts.any(|text| text.windows(3).any(|it| it.eq_ignore_ascii_case(b"hip")))
}

fn sort(context: &Context, list: &[Fix]) -> Sorted {
    let mut sorted = Sorted::default();
    let disabled = Vec::from_iter(list.iter().filter(|it| kept(context, it) == Kept::Guarded));
    let is_disabled = |fix: &Fix| {
        let mut spans = disabled.iter().take(256).filter_map(|it| it.disabled.as_ref());
        spans.any(|span| span.contains(&fix.offset))
    };
    for fix in list.iter().filter(|it| !(it.changes.is_empty() && it.wanted.is_empty())) {
        let kept = kept(context, fix);
        let served = (kept == Kept::Alias).then(|| aliases::served_name(context, fix)).flatten();
        let group = match kept {
            Kept::Needless => continue,
            _ if is_disabled(fix) => continue,
            _ if condition_at(context, fix.offset).is_some() => &mut sorted.in_conditions,
            _ if served.is_some() => {
                sorted.aliased.extend(served.map(|name| (name, fix.clone())));
                continue;
            }
            _ if fix.changes.is_empty() => &mut sorted.includes,
            Kept::Guarded => &mut sorted.in_place,
            Kept::Marked => {
                sorted.includes.push(fix.clone());
                &mut sorted.in_place
            }
            Kept::Standard | Kept::ForBoth if !names_hip(fix) => &mut sorted.in_place,
            _ => &mut sorted.for_amd,
        };
        group.push(fix.clone());
    }
    sorted
}

/// The edits that include what the fixes want, and all the helpers that the file then includes.
fn include(
    context: &Context,
    place: HelperPlace,
    mut fixes: Fixes,
    needs: &mut Needs,
) -> (Vec<crate::edit::Edit>, Vec<&'static Helper>) {
    for fix in &mut fixes.list {
        fix.changes.clear();
        fix.wanted.retain_mut(|wanted| {
            let Wanted::Header(path) = wanted else { return true };
            let is_brought = |own: &[u8]| {
                context.table.headers_for(own).is_some_and(|brought| brought.contains(path))
            };
            let alias =
                context.table.alias_of_header(path).filter(|_| !context.includes_any(is_brought));
            needs.headers.extend(alias.clone());
            alias.map(|alias| *path = alias).is_some()
        });
    }
    let helpers = Prelude::for_amd_only(context, place).write(&mut fixes);
    (fix::resolve(context.syntax.source, &mut fixes.list), helpers)
}

/// The text begins like `enum cudaError`, which is as good with the alias.
fn is_tag_of_alias(text: &[u8]) -> bool {
    let mut words = text.split(|&byte| !is_name_byte(byte)).filter(|word| !word.is_empty());
    matches!(words.next(), Some(b"enum" | b"struct"))
        && words
            .next()
            .is_some_and(|name| TOOLKIT.tagged_aliases.iter().any(|it| it.as_bytes() == name))
}

/// Nothing edits what the host compiler reads under `exec`, so each edit that it needs is a finding.
fn report_edits(context: &Context, mut list: Vec<Fix>) -> Vec<Fix> {
    let syntax = context.syntax;
    for fix in &mut list {
        let is_needed = match kept(context, fix) {
            Kept::Alias => {
                let name = aliases::served_name(context, fix);
                let alias = name.and_then(|name| {
                    context.table.alias(syntax.text(name), context.kind == FileKind::C)
                });
                alias.is_none_or(|alias| alias.is_shared())
                    && condition_at(context, fix.offset).is_none()
            }
            Kept::ForHip => !is_tag_of_alias(&syntax.source[fix.offset..]),
            Kept::ForBoth | Kept::Guarded => true,
            Kept::Needless | Kept::Standard | Kept::ForClang | Kept::Marked => false,
        };
        // The toolkit's calls give host code the warp's size and the capability.
        let is_told = |wanted: &Wanted| matches!(wanted, Wanted::Helper(helper) if Helper::HOST_QUERIES.contains(&helper.name));
        if let Some(change) =
            fix.changes.first().filter(|_| is_needed && !fix.wanted.iter().any(is_told))
        {
            let span = change.span.clone();
            fix.report(Rule::HostFileNotEdited, span.clone(), &syntax.source[span]);
        }
    }
    list
}
