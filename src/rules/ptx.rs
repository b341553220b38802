//! Translates inline PTX that has an exact equivalent, and reports the rest.

mod layout;
mod rewrite;
mod statement;

use rustc_hash::FxHashSet;

use crate::catalog::Rule;
use crate::file_kind::FileKind;
use crate::fix::{Fix, Fixes};
use crate::model::{self, Context, Reach, Space};
use crate::ptx::{self, Assembly, Refusal, Shared, Site, Translation};
use crate::syntax::{Keyword, Kind};
use crate::table::Warp;
use rewrite::Rewrite;
use statement::Statement;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let mut translated = Vec::new();
    let mut reached_for = FxHashSet::default();
    for keyword in context.rare_tokens(Kind::Word(Keyword::Asm)) {
        let is_ours = context.is_ported(keyword)
            && !context.branch(keyword).amd_only
            && context.kind != FileKind::C;
        let Some(statement) = Statement::read(syntax, keyword).filter(|_| is_ours) else {
            continue;
        };
        // A stray `#` could come to begin a line.
        if keyword < syntax.code().end && statement.tokens.clone().any(|at| syntax.is(at, b'#')) {
            continue;
        }
        let site =
            if context.space_at(keyword) == Space::Device { Site::Device } else { Site::Anywhere };
        match statement.assembly_of(site) {
            Assembly::Ptx
                if context.language != model::Language::Plain
                    || statement.template.contains('.') =>
            {
                translated.extend(translate(
                    context,
                    statement,
                    &mut reached_for,
                    fixes.at(syntax.start(keyword)),
                ));
            }
            Assembly::Empty if site == Site::Device && context.is_cuda(keyword) => {
                pin(context, &statement, fixes.at(syntax.start(keyword)))
            }
            _ => {}
        }
    }
    for (statement, translation) in &translated {
        let fix = fixes.at(syntax.start(statement.tokens.start));
        if let Some(shared) = translation.leaves.iter().find(|&shared| reached_for.contains(shared))
        {
            fix.report(
                Rule::PtxSpansStatements,
                syntax.span(statement.tokens.start),
                describe(shared),
            );
        } else if !context.language.is_hip() {
            replace(context, statement, translation, fix);
        }
    }
}

/// Reports a statement that cannot be translated, and notes what it takes from other statements.
fn translate(
    context: &Context,
    statement: Statement,
    reached_for: &mut FxHashSet<Shared>,
    fix: &mut Fix,
) -> Option<(Statement, Translation)> {
    let syntax = context.syntax;
    match ptx::translate(&statement.template, statement.operands.len()) {
        Err(Refusal::Instruction { span, name, help })
            if statement.is_literal
                || help.is_some() && !is_in_certain_macro(context, &statement) =>
        {
            fix.report(Rule::InlinePtx, statement.origin_of(&span), name).help =
                help.map(str::to_owned);
        }
        Err(Refusal::Shares(span, shared)) if statement.is_literal => {
            fix.report(Rule::PtxSpansStatements, statement.origin_of(&span), describe(&shared));
            reached_for.insert(shared);
        }
        Ok(translation) if statement.is_literal => match statement.foreign_constraint() {
            Some(at) => _ = fix.report(Rule::PtxConstraint, syntax.span(at), syntax.text(at)),
            None => return Some((statement, translation)),
        },
        // Each use of the macro is translated, or reported, by itself.
        _ if is_in_certain_macro(context, &statement) => {}
        _ => _ = fix.report(Rule::PtxNotLiteral, syntax.span(statement.tokens.start), "asm"),
    }
    None
}

fn describe(shared: &Shared) -> String {
    match shared {
        Shared::Register(name) => format!("the name `{name}`"),
        Shared::Block => "a block".to_owned(),
    }
}

fn replace(context: &Context, statement: &Statement, translation: &Translation, fix: &mut Fix) {
    let rewrite = Rewrite::of_instructions(context.syntax, statement, translation);
    let has_registers = translation.helpers.iter().any(|helper| helper.starts_with("ptx"));
    let registers = (rewrite.names_ptx() && !has_registers).then_some("ptx");
    for helper in translation.helpers.iter().copied().chain(registers) {
        fix.need_helper(helper);
    }
    apply(&rewrite, fix);
    for (rule, span, subject) in &translation.reports {
        fix.report(*rule, statement.origin_of(span), subject);
    }
    if let Some((span, opcode)) =
        translation.counts_lanes.as_ref().filter(|_| context.options.warp == Warp::Native)
    {
        fix.report(Rule::WarpSizeAssumed, statement.origin_of(span), opcode);
    }
}

/// On AMD, "r" asks for a register that all lanes share, and NVIDIA's other constraints are errors.
fn pin(context: &Context, statement: &Statement, fix: &mut Fix) {
    if statement.is_literal
        && !statement.operands.is_empty()
        && statement.foreign_constraint().is_none()
    {
        fix.need_helper("ptx");
        apply(&Rewrite::of_barrier(context.syntax, statement), fix);
    }
}

fn apply(rewrite: &Rewrite, fix: &mut Fix) {
    fix.is_general = true;
    for edit in rewrite.edits() {
        fix.replace(edit.span, edit.text);
    }
}

/// It stands in a macro that has no other definition, which would go unread when a use is expanded.
fn is_in_certain_macro(context: &Context, statement: &Statement) -> bool {
    let define = context.syntax.directive_of(statement.tokens.start);
    define.is_some_and(|define| {
        let name = define.tokens.start;
        context.branch(name).reach == Reach::On
            || context.definitions(context.syntax.text(name)).len() == 1
    })
}
