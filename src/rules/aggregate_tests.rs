//! Reports a test of whether a vector type is an aggregate. CUDA's are, and HIP's are not.

use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::{Context, Type};
use crate::syntax::{Node, NodeKind};
use crate::table::Role;

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    if !context.sees(Role::AggregateTest) || !context.sees_vectors() {
        return;
    }
    let tested = |test: Node<'a>| {
        test.template_arguments().next().map(|it| context.named_type(it)).unwrap_or_default()
    };
    let is_vector = |asked: &Type| context.type_has_role(asked, Role::VectorType);
    let mut report = |place: Node, vector: &Type| {
        fixes.report(
            Rule::VectorAsAggregate,
            place.name_span(),
            vector.toolkit_name().unwrap_or_default(),
        );
    };
    for test in context.nodes_with(Role::AggregateTest) {
        tested(test)
            .alternatives()
            .iter()
            .filter(|it| is_vector(it))
            .for_each(|it| report(test, it));
    }
    for instance in
        context.instances(is_vector).iter().filter(|it| context.is_cuda(it.site.token()))
    {
        let is_test = |it: &Node| {
            it.is(NodeKind::Path) && context.table.has_role(it.name(), Role::AggregateTest)
        };
        let mut tests = instance.template().descendants().filter(is_test);
        if let Some(test) = tests.find(|&it| tested(it) == Type::Parameter(instance.parameter)) {
            report(
                if test.is_in(context.syntax) { test } else { instance.site },
                &instance.argument,
            );
        }
    }
}
