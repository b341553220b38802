//! Which functions a call may reach, and what it gives.

use std::rc::Rc;

use super::symbols::{Symbol, is_constructor};
use super::{Context, Type};
use crate::syntax::{Declared, Node, NodeKind, ScopeKind};
use crate::table::Role;

/// The function can be called with this many arguments.
pub(super) fn takes(function: Node, count: usize) -> bool {
    let is_optional = |parameter: &Node| {
        parameter.is_variadic() || parameter.declarators().any(Node::has_initializer)
    };
    let parameters = function.parameter_list();
    parameters.clone().take_while(|it| !is_optional(it)).count() <= count
        && (count <= parameters.clone().count() || parameters.last().is_some_and(Node::is_variadic))
}

impl<'a> Context<'a> {
    pub(super) fn type_of_call(&self, call: Node<'a>) -> Type<'a> {
        let Some(callee) = call.first_child() else { return Type::Unknown };
        if !matches!(callee.kind(), NodeKind::Member) && self.names_type(callee) {
            return self.named_type(callee);
        }
        let macros = self.macros_at(callee);
        if !macros.is_empty() && macros.iter().all(|it| it.is_function_macro()) {
            return Type::one_of(
                macros.iter().map(|it| self.or_unknown(it.macro_value(), Self::type_of)),
            );
        }
        let arguments: Vec<_> = call.arguments().take(3).collect();
        if let [a, b] = arguments[..]
            && callee.is(NodeKind::Path)
            && self.table.has_role(callee.name(), Role::MinMax)
            && !self.declares(callee.name())
        {
            return self.arithmetic(&self.type_of(a), &self.type_of(b));
        }
        match &self.callees(call)[..] {
            [] => self.type_of(callee).map(|found| match found.element().unwrap_or(found) {
                Type::Function(result) if found.element().is_some() => (**result).clone(),
                _ if found.is_dependent() => Type::Dependent,
                _ => Type::Unknown,
            }),
            callees => Type::one_of(callees.iter().map(|callee| self.result_of(callee))),
        }
    }

    pub(super) fn result_of(&self, function: &Symbol<'a>) -> Type<'a> {
        let result = match function.node.kind() {
            NodeKind::Lambda => self.deduced_result(function.node),
            _ => match self.declared_type(function.node) {
                Type::Function(result) => (*result).clone(),
                _ => Type::Unknown,
            },
        };
        result.substituted(&function.bindings)
    }

    /// The functions or constructors that a call or a launch may reach, with their templates' arguments.
    pub fn callees(&self, call: Node<'a>) -> Rc<[Symbol<'a>]> {
        self.caches.callees.get(call, || self.find_callees(call).into())
    }

    fn find_callees(&self, call: Node<'a>) -> Vec<Symbol<'a>> {
        let Some(callee) = call.first_child() else { return Vec::new() };
        let arguments: Vec<_> = call.arguments().collect();
        let Some(path) = call.callee_path().filter(|&path| self.macros_at(path).is_empty()) else {
            return self.viable(self.operators(&self.type_of(callee), b"operator()"), &arguments);
        };
        let mut found = self.resolve(path);
        if found.is_empty() && callee == path && path.qualifier().is_none() {
            // The namespaces of the arguments are searched too.
            found.extend(
                self.declarations(path.name(), ScopeKind::Namespace)
                    .iter()
                    .map(|&it| Symbol::from(it)),
            );
            found.retain(|it| {
                it.node.declares() == Some(Declared::Function) && !self.mimics_toolkit(it.node)
            });
        }
        let candidates = match found.first().and_then(|first| first.node.declares()) {
            Some(Declared::Type) => self.constructors(&self.named_type(path)),
            Some(Declared::Value) => self.operators(&self.type_of(path), b"operator()"),
            _ => found
                .iter()
                .map(|it| Symbol { node: it.node, bindings: self.bind(it, path) })
                .collect(),
        };
        self.viable(candidates, &arguments)
    }

    /// False for a name that is declared nowhere in sight, so that its call asks nothing of its arguments.
    pub fn may_know_callee(&self, callee: Node<'a>) -> bool {
        let name = callee.of_kind(NodeKind::Member).and_then(Node::last_child).unwrap_or(callee);
        !name.is(NodeKind::Path)
            || self.cached(&self.caches.known_names, name, || {
                !self.definitions(name.name()).is_empty()
                    || self.table.name(name.name()).is_some()
                    || !self.declarations(name.name(), ScopeKind::Namespace).is_empty()
                    || !self.resolve(name).is_empty()
            })
    }

    pub fn constructors(&self, class: &Type<'a>) -> Vec<Symbol<'a>> {
        let Type::Class(node, _) = class else { return Vec::new() };
        let mut found = self.members(class, node.name());
        found.retain(|it| {
            is_constructor(it.node)
                && it.node.declared_path().is_some_and(|it| it.last_name() == node.name())
        });
        found
    }

    /// The constructors that may take the `Arguments` of a variable, a field or a `new`.
    pub fn constructors_for(&self, list: Node<'a>) -> Vec<Symbol<'a>> {
        let all = self.constructors(&self.expected_type(list));
        self.viable(all, &Vec::from_iter(list.children()))
    }

    /// A class's operators of one kind, such as `operator[]`. A lambda is its own `operator()`.
    pub(super) fn operators(&self, class: &Type<'a>, spelling: &[u8]) -> Vec<Symbol<'a>> {
        if let Type::Class(lambda, _) = *class
            && lambda.is(NodeKind::Lambda)
        {
            return vec![lambda.into()];
        }
        let mut found = self.members(class, b"operator");
        found.retain(|it| it.node.declared_path().is_some_and(|path| path.last_name() == spelling));
        found
    }

    /// Those candidates that the arguments fit best. Several are left where the model cannot tell.
    pub(super) fn viable(
        &self,
        mut candidates: Vec<Symbol<'a>>,
        arguments: &[Node<'a>],
    ) -> Vec<Symbol<'a>> {
        // The defaults may stand on only one of a function's declarations.
        candidates.retain(|it| it.node.is(NodeKind::Lambda) || it.node.parameters().is_some());
        candidates.retain(|it| takes(it.node, arguments.len()));
        if candidates.len() <= 1 && candidates.iter().all(|it| it.node.template().is_none()) {
            return candidates;
        }
        let actual: Vec<_> = arguments.iter().take(32).map(|&it| self.type_of(it)).collect();
        let mut ranked = Vec::new();
        for candidate in candidates {
            let formal: Vec<_> = candidate
                .node
                .parameter_list()
                .take(actual.len())
                .map(|it| self.named_type(it))
                .collect();
            let mut bindings = candidate.bindings.to_vec();
            formal
                .iter()
                .zip(&actual)
                .for_each(|(formal, actual)| formal.deduce(actual, &mut bindings));
            let fits = formal
                .iter()
                .zip(&actual)
                .map(|(formal, actual)| Fit::of(&formal.substituted(&bindings), actual));
            ranked.push((
                fits.max().unwrap_or(Fit::Exact),
                Symbol { node: candidate.node, bindings: bindings.into_iter().collect() },
            ));
        }
        let best = ranked.iter().map(|&(fit, _)| fit).min();
        ranked.into_iter().filter(|&(fit, _)| Some(fit) == best).map(|(_, symbol)| symbol).collect()
    }

    /// The type of a function's nth parameter.
    pub(super) fn parameter_type(&self, function: &Symbol<'a>, nth: usize) -> Type<'a> {
        let parameter = function.node.parameter_list().nth(nth).filter(|it| !it.is_variadic());
        self.or_unknown(parameter, Self::named_type).substituted(&function.bindings)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    Possible,
    /// Only a conversion that a class declares could make it fit.
    Unlikely,
}

impl Fit {
    fn of<'a>(formal: &Type<'a>, actual: &Type<'a>) -> Self {
        match (formal, actual) {
            (Type::Unknown, _) | (_, Type::Unknown) => Self::Possible,
            _ if formal == actual
                || formal.element().is_some_and(|it| Some(it) == actual.element()) =>
            {
                Self::Exact
            }
            (Type::Number(..), Type::Class(..) | Type::Pointer(_)) => Self::Unlikely,
            (Type::Class(..), Type::Number(..) | Type::Class(..)) => Self::Unlikely,
            _ => Self::Possible,
        }
    }
}
