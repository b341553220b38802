//! Translates inline PTX that has an exact equivalent, and reports the rest.

mod rewrite;
mod statement;

use rustc_hash::FxHashSet;

use super::Proposals;
use crate::catalog::Rule;
use crate::file_kind::FileKind;
use crate::model::{self, Context, Space};
use crate::ptx::{self, Assembly, Refusal, Shared, Site, Translation};
use crate::syntax::{Keyword, Kind};
use crate::table::Warp;
use rewrite::Rewrite;
use statement::Statement;

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let mut translated = Vec::new();
    let mut reached_for = FxHashSet::default();
    for keyword in context.landmarks(Kind::Word(Keyword::Asm)) {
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
                translated.extend(translate(context, statement, &mut reached_for, proposals));
            }
            Assembly::Empty if site == Site::Device && context.is_cuda(keyword) => {
                pin(context, &statement, proposals)
            }
            _ => {}
        }
    }
    for (statement, translation) in &translated {
        if let Some(shared) = translation.leaves().find(|&shared| reached_for.contains(shared)) {
            proposals.flag(
                Rule::PtxSpansStatements,
                syntax.span(statement.tokens.start),
                describe(shared),
            );
        } else if context.language != model::Language::Hip {
            replace(context, statement, translation, proposals);
        }
    }
}

/// Reports a statement that cannot be translated, and notes what it takes from other statements.
fn translate(
    context: &Context,
    statement: Statement,
    reached_for: &mut FxHashSet<Shared>,
    proposals: &mut Proposals,
) -> Option<(Statement, Translation)> {
    let syntax = &context.syntax;
    match ptx::translate(&statement.template, statement.operands.len()) {
        Err(Refusal::Instruction { span, name, help })
            if statement.is_literal || help.is_some() =>
        {
            proposals.flag(Rule::InlinePtx, statement.origin_of(&span), name).help =
                help.map(str::to_owned);
        }
        Err(Refusal::Shares(span, shared)) if statement.is_literal || shared == Shared::Carry => {
            proposals.flag(Rule::PtxSpansStatements, statement.origin_of(&span), describe(&shared));
            reached_for.insert(shared);
        }
        Ok(translation) if statement.is_literal => match statement.foreign_constraint() {
            Some(at) => _ = proposals.flag(Rule::PtxConstraint, syntax.span(at), syntax.text(at)),
            None => return Some((statement, translation)),
        },
        _ => _ = proposals.flag(Rule::PtxNotLiteral, syntax.span(statement.tokens.start), "asm"),
    }
    None
}

fn describe(shared: &Shared) -> String {
    match shared {
        Shared::Carry => "the carry flag".to_owned(),
        Shared::Register(name) => format!("the name `{name}`"),
        Shared::Block => "a block".to_owned(),
    }
}

fn replace(
    context: &Context,
    statement: &Statement,
    translation: &Translation,
    proposals: &mut Proposals,
) {
    let rewrite = Rewrite::of_instructions(&context.syntax, statement, translation);
    let has_registers = translation.helpers.iter().any(|helper| helper.starts_with("ptx"));
    let registers = (rewrite.names_ptx() && !has_registers).then_some("ptx");
    for helper in translation.helpers.iter().copied().chain(registers) {
        proposals.need_helper(helper, context.syntax.start(statement.tokens.start));
    }
    proposals.edits.extend(rewrite.edits());
    if let Some((span, opcode)) =
        translation.counts_lanes.as_ref().filter(|_| context.options.warp == Warp::Native)
    {
        proposals.flag(Rule::WarpSizeAssumed, statement.origin_of(span), opcode);
    }
}

/// On AMD, "r" asks for a register that all lanes share, and NVIDIA's other constraints are errors.
fn pin(context: &Context, statement: &Statement, proposals: &mut Proposals) {
    if statement.is_literal
        && !statement.operands.is_empty()
        && statement.foreign_constraint().is_none()
    {
        proposals.need_helper("ptx", context.syntax.start(statement.tokens.start));
        proposals.edits.extend(Rewrite::of_barrier(&context.syntax, statement).edits());
    }
}
