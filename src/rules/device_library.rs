//! Keeps the calls of the standard library that nvcc lets device code make, and clang does not.

use std::cell::LazyCell;

use crate::fix::{Fixes, Layer};
use crate::model::{Context, Origin, Type, is_toolkit};
use crate::syntax::{LONGEST_LOOK, Node, NodeKind};
use crate::table::Role;

pub fn check(context: &Context, fixes: &mut Fixes) {
    global_functions(context, fixes);
    throwing_members(context, fixes);
}

/// Both changes are harmless on the host, so a macro gets them if any use may be on the device.
fn may_run_on_device(context: &Context, at: usize) -> bool {
    let is_used_on_device = || {
        let is_here =
            |origin: &Origin| origin.token == at && std::ptr::eq(origin.syntax, context.syntax);
        let uses = context.expansion().invocations.iter().take(LONGEST_LOOK);
        uses.filter(|it| context.is_device_code(it.tokens.start))
            .flat_map(|it| &it.pieces)
            .flat_map(|it| it.origins.iter())
            .any(is_here)
    };
    context.is_cuda(at)
        && (context.is_device_code(at)
            || context.syntax.directive_of(at).is_some()
                && (context.kind.is_header() || is_used_on_device()))
}

/// HIP declares the device's `printf` after `<cstdio>` has made the host's known in `std`.
fn global_functions(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    for at in context.names_with(Role::GlobalOnDevice) {
        if let Some(namespace) = syntax.qualifier_of(at).filter(|it| it.is_standard_namespace())
            && (syntax.is_called(at) || syntax.node_of(at, NodeKind::UsingDeclaration).is_some())
            && (may_run_on_device(context, at) || is_imported_into_namespace(context, at))
        {
            fixes.at(syntax.start(at)).make_global(namespace);
        }
    }
}

/// `using std::printf;` there hides the global name from all that the namespace holds.
fn is_imported_into_namespace(context: &Context, at: usize) -> bool {
    let import = context
        .syntax
        .outer_node_at(at)
        .parent()
        .and_then(|it| it.of_kind(NodeKind::UsingDeclaration));
    import.and_then(Node::parent).is_some_and(|it| it.is(NodeKind::Namespace))
        && context.is_cuda(at)
        && context.sees(Role::DeviceMarker)
}

/// `std::array::at` may throw, which device code cannot. The helper stops the kernel in its place.
fn throwing_members<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let names = context.hits_with(Role::ThrowsOnHost).map(|hit| hit.at);
    // What is not `constexpr` is no more callable under nvcc.
    let is_standard = |member: Node| {
        is_toolkit(member) && member.parent().is_some_and(|it| it.has_specifier("constexpr"))
    };
    let throws = |class: &Type<'a>| {
        context
            .members(class, Role::ThrowsOnHost.first_name().as_bytes())
            .iter()
            .any(|it| is_standard(it.node))
    };
    let instances = LazyCell::new(|| context.instances(throws));
    for at in names.filter(|&at| {
        syntax.is_called(at) && syntax.is_member_access(at) && may_run_on_device(context, at)
    }) {
        let Some(access) = syntax.node_at(at).parent().and_then(|it| it.of_kind(NodeKind::Member))
        else {
            continue;
        };
        let needs_check = match context.object_type(access) {
            Type::Parameter(parameter) => instances.iter().any(|it| it.parameter == parameter),
            class => throws(&class),
        };
        if let Some(object) = access.first_child().filter(|_| needs_check) {
            fixes
                .at(syntax.start(at))
                .wrap(Layer::Conversion, object.span(), "hipify::checked(", ")")
                .need_helper("checked");
        }
    }
}
