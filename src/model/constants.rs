//! The values of constant expressions, and whether an expression is one.

use super::{Context, Type};
use crate::syntax::constant::{self, Value};
use crate::syntax::{Declared, Node, NodeKind, is_macro_like};

/// How many names one question may follow. Macros can double an expression with each line.
const MOST_STEPS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Constness {
    Constant,
    Unknown,
    Variable,
}

/// What names stand for in the expression that is being evaluated.
#[derive(Clone, Copy, Default)]
struct Given<'a, 'v> {
    /// Those of the macro whose body it is.
    arguments: &'v [(&'a [u8], Value)],
    /// The value of `__CUDA_ARCH__`, where the question is about a device's pass.
    arch: Option<u32>,
}

impl<'a> Context<'a> {
    /// The value of an integer expression, through the project's constants and macros.
    pub fn constant(&self, node: Node<'a>) -> Option<i64> {
        self.guarded(|| self.value(node, Given::default(), &mut { MOST_STEPS }).number())?
    }

    /// The same in the pass for a GPU of this architecture.
    pub fn constant_on(&self, arch: u32, node: Node<'a>) -> Option<i64> {
        let given = Given { arguments: &[], arch: Some(arch) };
        self.guarded(|| self.value(node, given, &mut { MOST_STEPS }).number())?
    }

    fn value(&self, node: Node<'a>, given: Given<'a, '_>, steps: &mut usize) -> Value {
        constant::evaluate(node, &mut |operand| {
            let Some(left) = steps.checked_sub(1) else { return Value::Unknown };
            *steps = left;
            self.guarded(|| Value::of(self.operand_value(operand, given, steps)))
                .unwrap_or(Value::Unknown)
        })
    }

    fn operand_value(
        &self,
        node: Node<'a>,
        given: Given<'a, '_>,
        steps: &mut usize,
    ) -> Option<i64> {
        let name = if node.is(NodeKind::Call) { node.first_child()? } else { node };
        if let Some((_, value)) =
            given.arguments.iter().find(|(parameter, _)| node.text() == *parameter)
        {
            return value.number();
        }
        if let Some(arch) = given.arch.filter(|_| self.table.is_arch_macro(node.text())) {
            return Some(arch.into());
        }
        // A header may define a name once for the device's pass, and once for the host's.
        let is_for_device = |it: Node<'a>| {
            given.arch.is_some()
                && self.unit_of(it).is_some_and(|unit| unit.branch(it.token()).device_pass_only)
        };
        let mut macros = self.macros_at(name);
        if macros.iter().any(|&it| is_for_device(it)) {
            macros.retain(|&it| is_for_device(it));
        }
        match (node.kind(), &macros[..]) {
            (NodeKind::Path | NodeKind::Call, &[definition]) => {
                let values = node.arguments().map(|it| self.value(it, given, steps));
                let parameters = definition.children_of(NodeKind::MacroParameter).map(Node::name);
                let bound: Vec<_> = parameters.zip(values).collect();
                // A macro is text, so `2 + 3` means 5 only where no operator takes it apart.
                let is_alone = |it: Node| {
                    it.parent().is_none_or(|it| {
                        matches!(it.operator(), b"" | b"<" | b">" | b"<=" | b">=" | b"==" | b"!=")
                    })
                };
                let body = definition
                    .macro_value()
                    .filter(|body| body.binds_tightly() || is_alone(node))?;
                let is_whole = node.is(NodeKind::Call) == definition.is_function_macro()
                    && node.arguments().all(Node::binds_tightly);
                self.value(body, Given { arguments: &bound, ..given }, steps)
                    .number()
                    .filter(|_| is_whole)
            }
            (NodeKind::Path, []) => {
                let mut symbols = self.resolve(node);
                if symbols.iter().any(|it| is_for_device(it.node)) {
                    symbols.retain(|it| is_for_device(it.node));
                }
                let [symbol] = &symbols[..] else { return None };
                let is_integer =
                    self.type_of_symbol(symbol).number().is_none_or(|it| !it.is_floating());
                let initializer = constant_initializer(symbol.node).filter(|_| is_integer)?;
                self.value(initializer, Given { arguments: &[], ..given }, steps).number()
            }
            (NodeKind::Cast, _)
                if self
                    .type_of(node)
                    .number()
                    .is_some_and(|it| !it.is_floating() && it.bytes() >= 4) =>
            {
                self.value(node.last_child()?, given, steps)
                    .number()
                    .filter(|value| (0..=i32::MAX.into()).contains(value))
            }
            (NodeKind::Unary, _) if node.operator() == b"sizeof" => {
                self.size_of(&self.named_type(node.first_child()?.unparenthesized()))
            }
            _ => None,
        }
    }

    pub fn constness(&self, node: Node<'a>) -> Constness {
        self.constness_within(node, &mut { MOST_STEPS })
    }

    fn constness_within(&self, node: Node<'a>, steps: &mut usize) -> Constness {
        let Some(left) = steps.checked_sub(1) else { return Constness::Unknown };
        *steps = left;
        let mut all = |nodes: &mut dyn Iterator<Item = Node<'a>>| {
            nodes.map(|it| self.constness_within(it, steps)).max().unwrap_or(Constness::Constant)
        };
        match node.kind() {
            NodeKind::Literal | NodeKind::Builtin | NodeKind::TypeId => Constness::Constant,
            NodeKind::Unary if node.operator().starts_with(b"sizeof") => Constness::Constant,
            NodeKind::Path => match &self.macros_at(node)[..] {
                [] => self.constness_of_name(node, steps),
                macros => all(&mut macros.iter().map(|it| it.macro_value().unwrap_or(*it))),
            },
            NodeKind::Member => all(&mut node.first_child().into_iter()),
            NodeKind::Unknown | NodeKind::Macro | NodeKind::Pasted | NodeKind::Lambda => {
                Constness::Unknown
            }
            _ => all(&mut node.children()),
        }
    }

    fn constness_of_name(&self, path: Node<'a>, steps: &mut usize) -> Constness {
        let Some(node) = self.resolve(path).first().map(|symbol| symbol.node) else {
            let is_constant =
                is_macro_like(path.name()) || matches!(path.name(), b"true" | b"false");
            return if is_constant { Constness::Constant } else { Constness::Unknown };
        };
        let is_constexpr = node.parent().is_some_and(|it| it.has_specifier("constexpr"));
        match (node.kind(), node.declares()) {
            (NodeKind::MacroParameter, _) => Constness::Unknown,
            (NodeKind::Enumerator, _) | (_, Some(Declared::Type)) => Constness::Constant,
            _ if is_constexpr || node.is_template_parameter() => Constness::Constant,
            // Only a constant of an integer type needs no `constexpr`.
            _ if matches!(self.declared_type(node), Type::Number(number, _) if number.is_floating()) => {
                Constness::Variable
            }
            _ => constant_initializer(node)
                .map_or(Constness::Variable, |it| self.constness_within(it, steps)),
        }
    }
}

/// The value that an enumerator, or a variable that cannot change, is given.
fn constant_initializer(declaration: Node) -> Option<Node> {
    if declaration.is(NodeKind::Enumerator) {
        return declaration.first_child();
    }
    let specifiers = declaration.parent()?.of_kind(NodeKind::Declaration)?;
    let value = declaration
        .initializer()
        .filter(|_| specifiers.has_specifier("const") || specifiers.has_specifier("constexpr"))?;
    if matches!(value.kind(), NodeKind::List | NodeKind::Arguments) {
        value.only_child()
    } else {
        Some(value)
    }
}
