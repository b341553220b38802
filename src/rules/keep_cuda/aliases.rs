//! Which of a file's names are left to aliases.

use bstr::ByteSlice;

use super::conditions;
use crate::catalog::Rule;
use crate::file_kind::FileKind;
use crate::fix::{Action, Change, Fix, Fixes, Wanted};
use crate::model::{Context, Reach};
use crate::options::Style;
use crate::syntax::{DirectiveKind, Kind, is_name_byte};
use crate::table::schema::MacroValue;
use crate::table::{Alias, Needs, Only, RUNTIME_HEADER, Role};

fn alias_at<'a>(context: &Context<'a>, at: usize) -> Option<Alias<'a>> {
    context.unit().table.alias(context.syntax.text(at), context.kind == FileKind::C)
}

fn text_at(context: &Context, at: usize) -> String {
    context.syntax.text(at).to_str_lossy().into_owned()
}

/// The names and headers that only the toolkit has. They count in every branch, since an edit of a
/// condition must not change what a later run finds.
pub fn named_in(context: &Context) -> Needs {
    let (syntax, table, mut needs) = (context.syntax, context.table, Needs::default());
    for hit in context.hits_with(Role::HasRows) {
        if alias_at(context, hit.at)
            .is_some_and(|alias| !alias.is_shared() && alias.target.is_some())
        {
            needs.names.insert(text_at(context, hit.at));
            needs
                .own_macros
                .extend(is_own_macro(context, hit.at).then(|| text_at(context, hit.at)));
        }
    }
    for hit in context.hits_with(Role::IsMacro) {
        if table.macro_alias(syntax.text(hit.at)).is_some() {
            needs.macros.insert(text_at(context, hit.at));
        }
    }
    let includes = context.file.facts().includes.iter().enumerate();
    let included = includes.filter(|&(nth, _)| context.file.header(nth).is_none());
    let conditions = syntax.directives.iter().filter(|it| it.kind != DirectiveKind::Include);
    let tested = conditions.flat_map(|it| syntax.of_kinds(it.tokens.clone(), [Kind::HeaderName]));
    let paths =
        included.map(|(_, it)| &*it.path).chain(tested.filter_map(|at| syntax.header_path(at)));
    // A path becomes the name of a file that is written.
    let is_plain =
        |path: &&[u8]| path.split_str("/").all(|part| !matches!(part, b"" | b"." | b".."));
    for path in paths.filter(is_plain).filter(|path| table.headers_for(path).is_some()) {
        needs.headers.insert(path.to_str_lossy().into_owned());
    }
    needs
}

/// The token of the name, if its alias does all that the fix does.
pub fn served_name(context: &Context, fix: &Fix) -> Option<usize> {
    let syntax = context.syntax;
    let at = context.hit_at_offset(fix.offset)?.at;
    let replaces_name = |change: &Change| {
        let Action::Replace(text) = &change.action else { return false };
        change.span.start == fix.offset && (change.span.end == syntax.end(at) || text.is_empty())
    };
    let Some(found) = context.use_at(at) else {
        let is_plain = matches!(&fix.changes[..], [only] if replaces_name(only));
        return (is_plain && context.table.macro_alias(syntax.text(at)).is_some()).then_some(at);
    };
    let alias =
        alias_at(context, at).filter(|_| found.first == at && !is_own_macro(context, at))?;
    if alias.is_shared()
        && (context.declares(syntax.text(at)) || context.branch(at).reach == Reach::Dead)
    {
        return None;
    }
    let is_served = match &fix.changes[..] {
        [] => true,
        changes if alias.takes_arguments() => {
            let is_one = |argument: crate::syntax::Node| {
                !argument.has_bare_comma() && !argument.is_pack() && !argument.has_directive()
            };
            changes.iter().any(replaces_name) && syntax.call_of(at)?.arguments().all(is_one)
        }
        [only] => {
            let is_twin = |target: &str| only.texts().eq([target.as_bytes()]);
            replaces_name(only) && alias.target.is_some() && is_twin(&found.target()?)
        }
        _ => false,
    };
    (is_served && !is_pasted_by_macro(context, at)).then_some(at)
}

/// The project's own definition takes the alias's place.
fn is_own_macro(context: &Context, at: usize) -> bool {
    !context.definitions(context.syntax.text(at)).is_empty()
}

/// An argument that becomes part of another name never meets its alias.
fn is_pasted_by_macro(context: &Context, at: usize) -> bool {
    let expansion = context.expansion();
    let next = expansion.invocations.partition_point(|it| it.tokens.end <= at);
    expansion.invocations.get(next).filter(|it| it.tokens.contains(&at)).is_some_and(|invocation| {
        let mut words =
            expansion.text[invocation.expanded.clone()].split(|&byte| !is_name_byte(byte));
        words.all(|word| word != context.syntax.text(at))
    })
}

/// Asks for a name's alias. The fix is left with what the file's alias headers do not bring.
pub fn beyond_alias(context: &Context, name: usize, mut fix: Fix, needs: &mut Needs) -> Fix {
    let Some(alias) = alias_at(context, name) else { return Fix::default() };
    let has_first_header = context.kind.is_cuda();
    fix.wanted.retain(|wanted| match wanted {
        Wanted::Helper(helper) => {
            let is_brought = context.includes_any(|path| context.table.brings_helper(path, helper))
                || has_first_header && context.table.libraries_of(helper).is_empty();
            alias.row.helper() != Some(helper) || !is_brought
        }
        Wanted::Header(_) => true,
    });
    // A project may declare one of the toolkit's types itself, so as not to include the toolkit.
    if context.is_declared_at(name) && !has_first_header {
        fix.wanted.push(Wanted::Header(RUNTIME_HEADER.to_owned()));
    }
    needs.names.insert(text_at(context, name));
    fix
}

/// Reports what a port leaves as it is, and an alias that another file asks for would reach.
pub fn report_exposed(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let is_built = |at: usize| context.can_build(at) && context.is_ported(at);
    for hit in context.hits_with(Role::HasRows).filter(|_| context.options.style == Style::Both) {
        let is_exposed = |alias: Alias| {
            alias.is_shared()
                && alias.target.is_some_and(|target| target.contains("::"))
                && alias.row.with.is_empty()
                && alias.row.only.is_none_or(|only| only == Only::Call && syntax.is_called(hit.at))
        };
        if context.use_at(hit.at).is_none()
            && is_built(hit.at)
            && !context.is_pasted(hit.at)
            && !syntax
                .directive_of(hit.at)
                .is_some_and(|it| it.kind != DirectiveKind::Define || it.tokens.start == hit.at)
            && alias_at(context, hit.at).is_some_and(is_exposed)
        {
            fixes.report(Rule::AliasReaches, syntax.span(hit.at), syntax.text(hit.at));
        }
    }
    for at in context.names_with(Role::IsMacro).filter(|&at| is_built(at)) {
        let row = context.table.macro_alias(syntax.text(at)).map(|(row, _)| row);
        let is_ported = || context.branches.stand_ins.iter().any(|choice| choice.at == at);
        let condition = super::condition_at(context, syntax.start(at));
        if row.is_some_and(|row| row.amd == Some(MacroValue::Defined(false)))
            && condition.is_some_and(|it| !conditions::has_both_sides(context, it))
            && !is_ported()
            && !context.declares(syntax.text(at))
        {
            fixes.report(Rule::AliasReaches, syntax.span(at), syntax.text(at));
        }
    }
}
