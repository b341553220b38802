//! Keeps a generator's state in device or shared memory, where clang allows no constructor.

use crate::catalog::Rule;
use crate::fix::{Fixes, Layer};
use crate::model::{Context, Type};
use crate::syntax::{Keyword, Node, NodeKind};
use crate::table::{Role, SIGNS};

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    if !context.language.is_cuda()
        || !context.sees(Role::DeviceMarker)
        || !context.uses_library("curand")
    {
        return;
    }
    let is_state = |asked: &Type| {
        let mut prefixes = SIGNS.nvidia.generator_states.iter();
        asked.toolkit_name().is_some_and(|name| prefixes.any(|it| name.starts_with(it.as_bytes())))
    };
    let parameters = Vec::from_iter(
        context.instances(is_state).into_iter().map(|it| Type::Parameter(it.parameter)),
    );
    let marks = context
        .names_with(Role::DeviceMarker)
        .filter(|&at| context.syntax.text(at).starts_with(b"__") && context.is_cuda(at));
    let mut declarations = Vec::from_iter(marks.filter_map(|at| {
        let attribute = context.syntax.node_at(at).of_kind(NodeKind::Attribute)?;
        attribute
            .parent()?
            .of_kind(NodeKind::Declaration)
            .filter(|it| !it.has_keyword(Keyword::Extern))
    }));
    declarations.dedup();
    for declaration in declarations {
        let Some(written) = declaration.type_specifier() else { continue };
        let named = context.named_type(written);
        let objects = Vec::from_iter(declaration.declarators().filter(|&it| is_object(it)));
        let holds_state = || {
            context
                .fields(&named)
                .is_some_and(|all| all.iter().any(|(_, it)| is_state(element_of(it))))
        };
        match objects[..] {
            [] => {}
            [only]
                if declaration.declarators().count() == 1
                    && (is_state(&named)
                        || parameters.contains(&named)
                            && only.child(NodeKind::Bound).is_some()) =>
            {
                make_bare(written, only, fixes)
            }
            [first, ..] if is_state(&named) || parameters.contains(&named) || holds_state() => {
                fixes.report(Rule::GeneratorConstructor, first.name_span(), first.name());
            }
            _ => {}
        }
    }
}

/// It declares a variable or an array of them, and no pointer or function.
fn is_object(declarator: Node) -> bool {
    declarator.children().all(|part| matches!(part.kind(), NodeKind::Path | NodeKind::Bound))
}

fn element_of<'t, 'a>(field: &'t Type<'a>) -> &'t Type<'a> {
    if let Type::Array(element, _) = field { element_of(element) } else { field }
}

/// `State name[N]` becomes `hipify::bare<State[N]> name`.
fn make_bare(written: Node, declarator: Node, fixes: &mut Fixes) {
    let (start, name) = (written.span().start, written.span().end..declarator.name_span().end);
    let closing = [b">", &written.syntax.source[name.clone()]].concat();
    let fix = fixes.at(start).need_helper("bare").replace(name, "");
    fix.wrap(Layer::Outer, start..declarator.span().end, "hipify::bare<", closing);
}
