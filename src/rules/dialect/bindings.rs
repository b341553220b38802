//! Reports `auto [x, y] = vector`, which HIP's vector types do not allow.

use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::Context;
use crate::table::Role;

pub fn check(context: &Context, fixes: &mut Fixes) {
    if !context.language.is_cuda() || !context.sees_vectors() {
        return;
    }
    for names in context.syntax.bindings().filter(|it| context.is_cuda(it.token())) {
        let whole =
            names.parent().map(|declarator| context.type_of(declarator)).unwrap_or_default();
        if context.type_has_role(&whole, Role::VectorType) && names.only_child().is_none() {
            fixes.report(
                Rule::VectorBinding,
                names.span(),
                whole.toolkit_name().unwrap_or_default(),
            );
        }
    }
}
