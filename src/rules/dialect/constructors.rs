//! Reports `__shared__` variables whose type has a constructor that does something.

use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::{Context, Type};
use crate::syntax::{Declared, Keyword, LONGEST_LOOK, Node, NodeKind};
use crate::table::Role;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let marks = context
        .names_with(Role::SharedMemory)
        .filter(|&at| !syntax.precedes_builtin(at) && context.is_cuda(at))
        .map(|at| syntax.node_at(at));
    let definitions = marks.filter_map(Node::parent).filter(|it| !it.has_keyword(Keyword::Extern));
    let of_classes =
        definitions.filter(|it| it.type_specifier().is_some_and(|it| !it.is(NodeKind::Builtin)));
    for variable in
        of_classes.flat_map(Node::declarators).filter(|it| it.declares() == Some(Declared::Value))
    {
        if context
            .type_of(variable)
            .innermost()
            .alternatives()
            .iter()
            .all(|it| is_constructed(context, it))
        {
            fixes.report(Rule::SharedConstructor, variable.name_span(), variable.name());
        }
    }
}

fn is_constructed<'a>(context: &Context<'a>, asked: &Type<'a>) -> bool {
    let Type::Class(class, _) = asked else { return false };
    let members = class.children_of(NodeKind::Declaration).take(LONGEST_LOOK);
    let mut fields = members
        .filter(|it| !it.has_keyword(Keyword::Specifier) && context.is_built(*it))
        .flat_map(Node::declarators);
    fields.any(|field| field.declares() == Some(Declared::Value) && field.has_initializer())
        || context.constructors(asked).iter().any(|constructor| does_work(constructor.node))
}

/// The constructor needs no arguments, and has initializers or statements.
fn does_work(constructor: Node) -> bool {
    constructor.parameter_list().all(|it| it.declarators().any(Node::has_initializer))
        && (constructor.child(NodeKind::MemberInitializer).is_some()
            || constructor.body().is_some_and(|body| body.opened().first_child().is_some()))
}
