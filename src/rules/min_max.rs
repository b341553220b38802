//! Keeps the meaning of CUDA's unqualified `min` and `max`.
//!
//! HIP's cut every number to `int` on the host, and turn mixed integers into `double` on the device.

use crate::catalog::Rule;
use crate::file_kind::FileKind;
use crate::fix::Fixes;
use crate::model::{Context, Number, Space, Type, UserDecl};
use crate::options::Math;
use crate::syntax::{Declared, Node, NodeKind};
use crate::table::Role;

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    let mode = context.options.math;
    let rewrites = context.kind.is_cuda() && mode != Math::Off;
    let has_gpu_code = || context.hits_with(Role::DeviceMarker).next().is_some();
    if !context.language.is_cuda()
        || !(context.kind.is_cuda() || (context.kind == FileKind::Header && has_gpu_code()))
    {
        return;
    }
    for call in context.calls_with(Role::MinMax) {
        let Some(path) = call.callee_path().filter(|path| path.first_child().is_none()) else {
            continue;
        };
        let [left, right] = Vec::from_iter(call.arguments().take(3))[..] else { continue };
        // The helper finds a project's overloads for classes by itself.
        let hides = |user: UserDecl<'a>| {
            user.what != Declared::Function || !user.is_global || !takes_class(context, user.node)
        };
        let is_imported = || {
            context.lookup(path.name(), path).iter().any(|it| {
                it.node.declares() == Some(Declared::Import)
                    && it.node.first_child().and_then(Node::qualifier).is_some()
                    && it.node.parent() != Some(it.node.syntax.root())
            })
        };
        if (path.is_global() && mode == Math::File)
            || call.ancestors().any(|it| it.is(NodeKind::Condition))
            || left.is(NodeKind::List)
            || context.is_user_declared(path.token(), hides)
            || means_the_same(context, path.token(), left, right)
            || is_imported()
        {
            continue;
        }
        let (fix, span) = (fixes.at(path.name_span().start), path.name_span());
        if rewrites {
            fix.replace(span, [b"hipify::", path.name()].concat()).need_helper("minmax");
        } else {
            fix.report(Rule::UnqualifiedMinMax, span, path.name());
        }
    }
}

/// Its first parameter is neither a number nor a template's parameter.
fn takes_class<'a>(context: &Context<'a>, function: Node<'a>) -> bool {
    let first = function.parameter_list().next().map(|it| context.named_type(it));
    first.is_some_and(|it| {
        !matches!(it, Type::Parameter(_)) && !it.alternatives().iter().any(Type::is_arithmetic)
    })
}

fn means_the_same<'a>(context: &Context<'a>, at: usize, left: Node<'a>, right: Node<'a>) -> bool {
    let on_device = || context.space_at(at) == Space::Device;
    let (left, right) = (context.type_of(left), context.type_of(right));
    let number = |operand: &Type| match operand {
        Type::Enum(_) => Some(Number::INT),
        _ => operand.number().map(Number::promoted),
    };
    let is_floating = |operand: &Type| {
        operand.alternatives().iter().all(|it| it.number().is_some_and(Number::is_floating))
    };
    let is_same = || match (&left, &right) {
        (Type::OneOf(..), Type::OneOf(..)) => {
            left.spelling().is_some() && left.spelling() == right.spelling()
        }
        (Type::Unknown | Type::Dependent, _) => false,
        _ => left == right,
    };
    [&left, &right].map(number) == [Some(Number::INT); 2]
        || (is_floating(&left) || is_floating(&right) || is_same()) && on_device()
}
