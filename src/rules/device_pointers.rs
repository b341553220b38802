//! Keeps arithmetic on `CUdeviceptr`, an integer that becomes a `void*`.

use crate::catalog::Rule;
use crate::fix::{Fix, Fixes, Layer};
use crate::model::{Context, Type};
use crate::syntax::{Node, NodeKind};
use crate::table::Role;

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    if context.nodes_near(&[Role::DevicePointer]).next().is_none() {
        return;
    }
    let is_pointer = |asked: &Type<'a>| {
        context.type_has_role(asked, Role::DevicePointer) && context.twin_of(asked).is_some()
    };
    let instances = context.instances(is_pointer);
    let is_passed =
        |asked: &Type<'a>| instances.iter().find(|it| *asked == Type::Parameter(it.parameter));
    for operation in context
        .nodes_near(&[Role::DevicePointer])
        .filter(|&it| is_arithmetic(it) && context.is_ported(it.token()))
    {
        let types = [operation.first_child(), operation.sides().map(|(_, right)| right)]
            .map(|it| it.map(|it| context.type_of(it)).unwrap_or_default());
        if types.iter().any(is_pointer) {
            convert(
                context,
                operation,
                types.each_ref().map(is_pointer),
                fixes.at(operation.name_span().start),
            );
            let result = context.type_of(operation);
            if let Some(twin) = context.twin_of(&result).filter(|_| is_pointer(&result))
                && operation.is(NodeKind::Binary)
                && gives_its_type(context, operation)
            {
                let fix = fixes.at(operation.name_span().start);
                fix.wrap(Layer::Conversion, operation.span(), format!("({twin})("), ")");
            }
        }
    }
    // What a template does with the type cannot be changed for this argument alone.
    for instance in &instances {
        let has_operand = |operation: Node<'a>| {
            operation.children().any(|it| {
                is_passed(&context.type_of(it)).is_some_and(|it| it.parameter == instance.parameter)
            })
        };
        let computes = |it: &Node<'a>| {
            is_arithmetic(*it) && !it.is_comparison() && it.operator() != b"<<" && has_operand(*it)
        };
        if let Some(operation) = instance.template().descendants().find(computes) {
            let place = if operation.is_in(context.syntax) { operation } else { instance.site };
            fixes
                .report(Rule::DevicePointerArithmetic, place.span(), instance.parameter.name())
                .help = Some("pass the template a `char*` or a `size_t` in its place".to_owned());
        }
    }
}

/// A type is deduced from the sum, so it must not stay a `char*`. Any other place converts it.
fn gives_its_type<'a>(context: &Context<'a>, sum: Node<'a>) -> bool {
    let is_passed_on = |it: &Node| {
        it.parent().is_some_and(|outer| {
            outer.is(NodeKind::Parenthesized)
                || outer.is(NodeKind::Conditional) && outer.first_child() != Some(*it)
        })
    };
    let value = sum.and_ancestors().find(|it| !is_passed_on(it)).unwrap_or(sum);
    let is_deduced = match value.call_around() {
        Some(call) => {
            let is_generic = |it: Node| it.template().is_some() || it.is(NodeKind::Lambda);
            context.callees(call).iter().any(|it| is_generic(it.node))
        }
        None if value.parent().is_some_and(|it| it.is(NodeKind::Return)) => {
            context.expected_type(value) == Type::Unknown
        }
        None => {
            let mut around = value.ancestors().skip_while(|it| it.is(NodeKind::List));
            around.next().is_some_and(|it| it.is(NodeKind::Initializer))
                && around.nth(1).is_some_and(|it| it.has_specifier("auto"))
        }
    };
    is_deduced && !context.expected_type(value).is_arithmetic()
}

fn is_arithmetic(node: Node) -> bool {
    match node.kind() {
        NodeKind::Unary | NodeKind::Postfix => {
            matches!(node.operator(), b"++" | b"--" | b"~" | b"-")
        }
        NodeKind::Binary | NodeKind::Assignment => {
            !matches!(node.operator(), b"=" | b"," | b"&&" | b"||" | b"and" | b"or")
        }
        _ => false,
    }
}

fn convert<'a>(context: &Context<'a>, operation: Node<'a>, are_pointers: [bool; 2], fix: &mut Fix) {
    let (operator, operands) = (operation.operator(), Vec::from_iter(operation.children()));
    let Some((&left, &right)) = operands.first().zip(operands.last()) else { return };
    // The parser takes `(Type)&x` for an operation.
    if left.is(NodeKind::Parenthesized)
        && left.first_child().is_some_and(|it| it.is(NodeKind::Path) && context.names_type(it))
    {
        return;
    }
    let is_number = |operand: Node<'a>| {
        let is_null = matches!(operator, b"==" | b"!=") && context.constant(operand) == Some(0);
        context.type_of(operand).is_arithmetic() && !is_null
    };
    let to = match (operator, are_pointers) {
        (b"+=" | b"-=", [true, false]) => {
            fix.wrap(Layer::Conversion, left.span(), "hipify::bytes(", ")")
                .need_helper("device_pointer");
            return;
        }
        (_, [true, _])
            if operation.is(NodeKind::Assignment) || matches!(operator, b"++" | b"--") =>
        {
            fix.report(Rule::DevicePointerArithmetic, left.span(), left.text());
            return;
        }
        // A stream prints either type.
        (b"<<" | b">>", [false, _]) => return,
        _ if operation.is_comparison() && !is_number(left) && !is_number(right) => return,
        (b"+", [true, false] | [false, true]) | (b"-", [true, _])
            if operation.is(NodeKind::Binary) =>
        {
            "(char*)"
        }
        _ => "(size_t)",
    };
    for (operand, _) in operands.into_iter().zip(are_pointers).filter(|&(_, is_pointer)| is_pointer)
    {
        let inner = operand.unparenthesized();
        match (inner.binds_tightly(), operand.binds_tightly()) {
            // A sum with a pointer in it is a `char*` already.
            _ if inner.is(NodeKind::Binary) && to == "(char*)" => {}
            (true, _) => _ = fix.wrap(Layer::Conversion, inner.span(), to, ""),
            (_, true) => _ = fix.wrap(Layer::Conversion, operand.span(), to, ""),
            _ => _ = fix.wrap(Layer::Conversion, operand.span(), format!("{to}("), ")"),
        }
    }
}
