//! The type of an expression, as it is in CUDA.

use super::number::Rank;
use super::symbols::Symbol;
use super::{Context, Number, Type, toolkit};
use crate::syntax::{Declared, Kind, Node, NodeKind, ScopeKind};
use crate::table::Role;

impl<'a> Context<'a> {
    pub fn type_of(&self, node: Node<'a>) -> Type<'a> {
        use NodeKind::*;
        let first = || self.or_unknown(node.first_child(), Self::type_of);
        if node.is(Literal) {
            return literal(node);
        } else if node.is(Declarator) {
            return self.declared_type(node);
        }
        self.cached(&self.caches.types, node, || match node.kind() {
            Path => self.type_of_name(node),
            Member => self.or_unknown(node.last_child(), Self::type_of),
            Parenthesized | Postfix | Assignment => first(),
            Cast | Construct => self.or_unknown(node.first_child(), Self::named_type),
            New => match self.or_unknown(node.child(TypeId), Self::named_type) {
                Type::Array(element, _) => Type::Pointer(element),
                created => Type::pointer_to(created),
            },
            Subscript => self.element_of(&first(), b"operator[]"),
            Unary => self.type_of_unary(node.operator(), first),
            Binary => node
                .sides()
                .map(|(left, right)| self.type_of_binary(node.operator(), left, right))
                .unwrap_or_default(),
            Conditional => {
                match [1, 2].map(|nth| self.or_unknown(node.children().nth(nth), Self::type_of)) {
                    [a, b] if a == b => a,
                    [a, b] => self.arithmetic(&a, &b),
                }
            }
            Call => self.type_of_call(node),
            Lambda => Type::Class(node, Default::default()),
            _ => Type::Unknown,
        })
    }

    fn type_of_name(&self, path: Node<'a>) -> Type<'a> {
        let macros = self.object_macros(path);
        if !macros.is_empty() {
            return Type::one_of(
                macros.iter().map(|it| self.or_unknown(it.macro_value(), Self::type_of)),
            );
        }
        match path.name() {
            b"true" | b"false" => return Type::of_number(Number::BOOL),
            b"this" => {
                return Type::pointer_to(
                    path.ancestors().find_map(|it| self.owner(it)).unwrap_or_default(),
                );
            }
            _ => {}
        }
        let symbols = self.resolve(path);
        let owner = || match path.parent().and_then(|parent| parent.of_kind(NodeKind::Member)) {
            Some(access) if access.last_child() == Some(path) => self.object_type(access),
            _ => self.or_unknown(path.qualifier(), Self::named_type),
        };
        if symbols.is_empty() {
            return match owner() {
                owner if owner.is_dependent() => Type::Dependent,
                owner if matches!(path.name(), b"x" | b"y") => self.half_of(&owner),
                _ => Type::Unknown,
            };
        }
        Type::one_of(symbols.iter().map(|symbol| self.type_of_symbol(symbol)))
    }

    /// The type of each member of a pair of halves.
    fn half_of(&self, pair: &Type<'a>) -> Type<'a> {
        if !self.type_has_role(pair, Role::HalfPair) {
            return Type::Unknown;
        }
        let name: &[u8] =
            if self.twin_of(pair).is_some() { b"__bfloat_member" } else { b"__half_member" };
        let mut declared = toolkit::declarations().declarations_of(name, ScopeKind::Namespace);
        self.or_unknown(declared.next(), Self::declared_type)
    }

    /// The type of a name in `auto [a, b]`.
    fn type_of_binding(&self, name: Node<'a>) -> Option<Type<'a>> {
        let fields = self.fields(&self.type_of(name.parent()?.parent()?))?;
        Some(fields.get(name.position()?)?.1.clone())
    }

    /// What a loop over a range gets.
    pub(super) fn item_of(&self, range: &Type<'a>) -> Type<'a> {
        match self.members(range, b"begin").first().map(|it| self.result_of(it)) {
            Some(Type::Pointer(item)) => (*item).clone(),
            _ => self.element_of(range, b"operator[]"),
        }
    }

    pub(super) fn type_of_symbol(&self, symbol: &Symbol<'a>) -> Type<'a> {
        match (symbol.node.kind(), symbol.node.declares()) {
            (NodeKind::Enumerator, _) => symbol.node.parent().map(Type::Enum).unwrap_or_default(),
            (NodeKind::Binding, _) => self.type_of_binding(symbol.node).unwrap_or_default(),
            (NodeKind::Declarator, Some(Declared::Value | Declared::Function)) => {
                self.declared_type(symbol.node).substituted(&symbol.bindings)
            }
            _ => Type::Unknown,
        }
    }

    /// The type whose member `object.name` or `object->name` is.
    pub fn object_type(&self, access: Node<'a>) -> Type<'a> {
        let object = self.or_unknown(access.first_child(), Self::type_of);
        if access.name() != b"->" {
            return object;
        }
        object.map(|object| match object {
            Type::Class(..) => self.element_of(&self.element_of(object, b"operator->"), b""),
            _ => self.element_of(object, b""),
        })
    }

    /// What a pointer or an array gives under an operator, or what a class's own operator returns.
    pub(super) fn element_of(&self, container: &Type<'a>, operator: &[u8]) -> Type<'a> {
        container.map(|container| match container {
            Type::Pointer(element) | Type::Array(element, _) => (**element).clone(),
            // The subscript of a smart pointer to an array is that of the array.
            Type::Class(class, bindings)
                if operator == b"operator[]"
                    && toolkit::is_toolkit(*class)
                    && !self.operators(container, b"operator->").is_empty() =>
            {
                bindings.first().and_then(|(_, it)| it.element()).cloned().unwrap_or_default()
            }
            Type::Class(..) => Type::one_of(
                self.operators(container, operator).iter().map(|it| self.result_of(it)),
            ),
            _ if container.is_dependent() => Type::Dependent,
            _ => Type::Unknown,
        })
    }

    fn type_of_unary(&self, operator: &[u8], operand: impl Fn() -> Type<'a>) -> Type<'a> {
        match operator {
            b"!" | b"not" => Type::of_number(Number::BOOL),
            [b's', b'i', b'z', ..] => Type::of_number(Number::SIZE),
            b"&" => Type::pointer_to(operand()),
            b"*" => self.element_of(&operand(), b"operator*"),
            b"++" | b"--" => operand(),
            b"+" | b"-" | b"~" => match operand() {
                half if self.is_half(&half) => half,
                other => self.arithmetic(&other, &Type::of_number(Number::INT)),
            },
            _ => Type::Unknown,
        }
    }

    fn type_of_binary(&self, operator: &[u8], left: Node<'a>, right: Node<'a>) -> Type<'a> {
        // The parser takes `(Type)&x` and `(Type)-x` for operations, as it cannot know the name.
        if let Some(name) = left.of_kind(NodeKind::Parenthesized).and_then(Node::first_child)
            && name.is(NodeKind::Path)
            && self.names_type(name)
        {
            return self.named_type(name);
        }
        let (a, b) = (self.type_of(left), self.type_of(right));
        let is_address = |operand: &Type<'a>| {
            operand.element().is_some() || self.type_has_role(operand, Role::DevicePointer)
        };
        let decayed = |operand: Type<'a>| {
            operand.element().map_or(operand.clone(), |it| Type::pointer_to(it.clone()))
        };
        match (operator, is_address(&a), is_address(&b)) {
            (b",", ..) => b,
            (b"==" | b"!=" | b"<" | b">" | b"<=" | b">=" | b"&&" | b"||" | b"and" | b"or", ..) => {
                let is_overloaded = [a, b].iter().any(|it| matches!(it, Type::Class(..)));
                if is_overloaded { Type::Unknown } else { Type::of_number(Number::BOOL) }
            }
            (b"-", true, true) if a.element().is_some() => {
                Type::of_number(Number::signed(Rank::Long))
            }
            (b"+" | b"-", true, false) => decayed(a),
            (b"+", false, true) => decayed(b),
            (b"<<" | b">>", ..) => self.arithmetic(&a, &Type::of_number(Number::INT)),
            _ => self.arithmetic(&a, &b),
        }
    }

    /// The type of a sum of two numbers. A handle is one too.
    pub(super) fn arithmetic(&self, a: &Type<'a>, b: &Type<'a>) -> Type<'a> {
        let number = |operand: &Type<'a>| match operand {
            Type::Enum(_) => Some(Number::INT),
            _ if self.is_handle(operand) => Some(Number::SIZE),
            _ => operand.number(),
        };
        a.map(|a| {
            b.map(|b| match number(a).zip(number(b)) {
                Some((a, b)) => Type::of_number(a.common(b)),
                None if a == b
                    && [Role::HalfScalar, Role::HalfPair]
                        .iter()
                        .any(|&it| self.type_has_role(a, it)) =>
                {
                    a.clone()
                }
                None if a.is_dependent() || b.is_dependent() => Type::Dependent,
                None => Type::Unknown,
            })
        })
    }

    /// The path names a type that the project declares, or one of the toolkit's that a rule asks for.
    pub fn names_type(&self, path: Node<'a>) -> bool {
        match self.named_type(path) {
            external @ Type::External(_) => self.is_handle(&external) || self.is_half(&external),
            found => !matches!(found.alternatives(), [Type::Unknown | Type::Dependent]),
        }
    }

    /// The type is one of the toolkit's, and its name has this role.
    pub fn type_has_role(&self, asked: &Type, role: Role) -> bool {
        asked.toolkit_name().is_some_and(|name| self.table.has_role(name, role))
    }

    /// The type is `__half` or bfloat16.
    pub fn is_half(&self, asked: &Type) -> bool {
        self.type_has_role(asked, Role::HalfScalar)
    }

    /// The type is an integer in CUDA, and a pointer in HIP.
    pub fn is_handle(&self, asked: &Type) -> bool {
        Role::HANDLES.iter().any(|&role| self.type_has_role(asked, role))
    }
}

fn literal(node: Node) -> Type {
    let character = Type::of_number(Number::signed(Rank::Char));
    match node.syntax.kind(node.token()) {
        Kind::Number => Number::of_literal(node.name()).map(Type::of_number).unwrap_or_default(),
        Kind::Character => character,
        _ => Type::pointer_to(character),
    }
}
