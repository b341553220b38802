//! The types that declarations and type names give.

use super::symbols::Symbol;
use super::types::Bindings;
use super::{Context, Number, Type, toolkit};
use crate::syntax::{Declared, Node, NodeKind, ScopeKind};

impl<'a> Context<'a> {
    /// The type that a specifier, a `TypeId` or a path names. A path to a value gives `Unknown`.
    pub fn named_type(&self, node: Node<'a>) -> Type<'a> {
        match node.kind() {
            NodeKind::Builtin if node.name() == b"void" => Type::Void,
            NodeKind::Builtin => Number::of_keywords(node).map(Type::of_number).unwrap_or_default(),
            NodeKind::Enum => Type::Enum(node),
            NodeKind::TypeParameter => Type::Parameter(node),
            NodeKind::TypeId | NodeKind::Parameter | NodeKind::Declaration => {
                self.or_unknown(node.child(NodeKind::Declarator), Self::declared_type)
            }
            NodeKind::Declarator => self.declared_type(node),
            NodeKind::Path
            | NodeKind::Class
            | NodeKind::Elaborated
            | NodeKind::Alias
            | NodeKind::Decltype => self.looked_up_type(node),
            _ => Type::Unknown,
        }
    }

    /// The cases that take a lookup, and so are worth remembering.
    fn looked_up_type(&self, node: Node<'a>) -> Type<'a> {
        self.cached(&self.caches.named_types, node, || match node.kind() {
            NodeKind::Path => self.type_of_path(node),
            NodeKind::Class => {
                let around = node.and_ancestors().filter(|outer| outer.is(NodeKind::Class));
                let parameters = around.flat_map(Node::template_parameters);
                Type::Class(node, parameters.map(|it| (it, Type::Parameter(it))).collect())
                    .bounded()
            }
            NodeKind::Decltype => self.or_unknown(node.first_child(), Self::type_of),
            _ => self.or_unknown(node.last_child(), Self::named_type),
        })
    }

    pub(super) fn or_unknown(
        &self,
        node: Option<Node<'a>>,
        of: fn(&Self, Node<'a>) -> Type<'a>,
    ) -> Type<'a> {
        node.map(|node| of(self, node)).unwrap_or_default()
    }

    fn type_of_path(&self, path: Node<'a>) -> Type<'a> {
        let macros = self.object_macros(path);
        if !macros.is_empty() {
            let types = macros.iter().map(|it| {
                let is_type = |value: &Node| value.declarators().all(|it| it.token() == 0);
                self.or_unknown(it.macro_value().filter(is_type), Self::named_type)
            });
            let overridden =
                macros.iter().any(|&it| self.sets_default(it)).then_some(Type::Unknown);
            return Type::one_of(types.chain(overridden)).spelled(path.name());
        }
        let owner = path.qualifier().map(|qualifier| self.named_type(qualifier));
        let mut symbols = self.resolve(path);
        if symbols.is_empty() {
            let is_dependent = owner.as_ref().is_some_and(Type::is_dependent)
                || path.template_arguments().any(|it| self.template_argument(it).is_dependent());
            if is_dependent {
                return Type::Dependent;
            }
            // A twin in the file itself may be HIP that was written by hand.
            let original = (!path.is_in(self.syntax)).then(|| self.original_name(path)).flatten();
            return original
                .or(owner.is_none().then(|| path.name()))
                .map_or(Type::Unknown, Type::External);
        }
        symbols.retain(|symbol| symbol.node.declares() == Some(Declared::Type));
        if symbols
            .iter()
            .any(|symbol| symbol.node.is(NodeKind::Class) && symbol.node.template().is_some())
        {
            return self.instantiated_class(path, &symbols);
        }
        let found = Type::one_of(
            symbols
                .iter()
                .map(|symbol| self.named_type(symbol.node).substituted(&self.bind(symbol, path))),
        );
        let is_everywhere = |symbol: &Symbol| {
            symbol.node.scope_kind() == ScopeKind::Namespace
                && symbol.node.template().is_none()
                && super::symbols::namespaces_of(symbol.node).is_empty()
        };
        let is_written_here =
            path.qualifier().is_none() || symbols.iter().all(|it| toolkit::is_toolkit(it.node));
        if is_written_here && symbols.iter().all(is_everywhere) {
            found.spelled(path.name())
        } else {
            found
        }
    }

    /// The class that template arguments select, of a template and its specializations.
    fn instantiated_class(&self, path: Node<'a>, symbols: &[Symbol<'a>]) -> Type<'a> {
        let pattern = |class: Node<'a>| class.declared_path()?.child(NodeKind::TemplateArguments);
        if path.child(NodeKind::TemplateArguments).is_none() {
            let around = path.ancestors().find(|&outer| symbols.iter().any(|it| it.node == outer));
            return self.or_unknown(around, Self::named_type);
        }
        let arguments: Vec<_> =
            path.template_arguments().map(|it| self.template_argument(it)).collect();
        let is_known = |found: &Type| {
            !found.is_dependent() && !matches!(found, Type::Unknown | Type::OneOf(..))
        };
        let mut possible = Vec::new();
        for symbol in symbols {
            let Some(pattern) = pattern(symbol.node) else {
                possible.push(self.named_type(symbol.node).substituted(&self.bind(symbol, path)));
                continue;
            };
            let pattern: Vec<_> = pattern.children().map(|it| self.template_argument(it)).collect();
            let mut bindings = symbol.bindings.to_vec();
            pattern
                .iter()
                .zip(&arguments)
                .for_each(|(own, actual)| own.deduce(actual, &mut bindings));
            let class = self.named_type(symbol.node).substituted(&bindings);
            let mut pairs = pattern.iter().zip(&arguments);
            if pattern == arguments && arguments.iter().all(is_known) {
                return class;
            } else if !pairs.any(|(own, actual)| is_known(own) && is_known(actual) && own != actual)
            {
                possible.push(class);
            }
        }
        Type::one_of(possible)
    }

    /// A symbol's bindings, with those that a path's template arguments add.
    pub(super) fn bind(&self, symbol: &Symbol<'a>, path: Node<'a>) -> Bindings<'a> {
        let mut bindings = symbol.bindings.to_vec();
        let mut arguments = path.template_arguments();
        let is_function = symbol.node.declares() == Some(Declared::Function);
        for parameter in symbol.node.template_parameters().take(32) {
            let default = || match parameter.kind() {
                _ if is_function => None,
                NodeKind::TypeParameter => parameter.first_child(),
                _ => parameter.initializer(),
            };
            if let Some(argument) = arguments.next() {
                bindings.push((parameter, self.template_argument(argument)));
            } else if let Some(default) = default() {
                bindings.push((parameter, self.template_argument(default).substituted(&bindings)));
            }
        }
        bindings.into_iter().collect()
    }

    /// A type, or the value of a number.
    pub fn template_argument(&self, argument: Node<'a>) -> Type<'a> {
        let parameter = |path: Node<'a>| {
            let symbols = self.resolve(path);
            symbols.first().map(|symbol| symbol.node).filter(|node| node.is_template_parameter())
        };
        // The parser takes `Type[]` for a subscript, as it cannot know the name.
        let before_bound = argument.of_kind(NodeKind::Subscript).and_then(Node::first_child);
        if let Some(name) = before_bound.filter(|&it| it.is(NodeKind::Path) && self.names_type(it))
        {
            return Type::Array(self.named_type(name).into(), None).bounded();
        }
        match self.named_type(argument) {
            Type::Unknown => {
                let is_dependent = || argument.subtree().take(64).any(|it| parameter(it).is_some());
                (self.constant(argument).map(Type::Value))
                    .or_else(|| parameter(argument).map(Type::Parameter))
                    .or_else(|| is_dependent().then_some(Type::Dependent))
                    .unwrap_or_default()
            }
            found => found,
        }
    }

    /// The type of a variable, a field, a function or a typedef.
    pub fn declared_type(&self, declarator: Node<'a>) -> Type<'a> {
        self.cached(&self.caches.types, declarator, || {
            let specifier = declarator.parent().and_then(Node::type_specifier);
            if !specifier.is_some_and(|it| it.is(NodeKind::Builtin) && it.name() == b"auto") {
                return self.derive(self.or_unknown(specifier, Self::named_type), declarator);
            }
            let range =
                declarator.last_child().filter(|it| it.syntax.is(it.first_token() - 1, b':'));
            match (declarator.initializer(), range) {
                _ if declarator.parameters().is_some() => {
                    Type::Function(self.deduced_result(declarator).into()).bounded()
                }
                (Some(value), _)
                    if matches!(value.kind(), NodeKind::Arguments | NodeKind::List) =>
                {
                    self.or_unknown(value.only_child(), Self::type_of)
                }
                (Some(value), _) => self.type_of(value),
                (None, Some(range)) => self.item_of(&self.type_of(range)),
                (None, None)
                    if declarator.parent().is_some_and(|it| it.is(NodeKind::Parameter)) =>
                {
                    Type::Dependent
                }
                (None, None) => Type::Unknown,
            }
        })
    }

    /// What a lambda, or a function that is declared `auto`, returns.
    pub(super) fn deduced_result(&self, function: Node<'a>) -> Type<'a> {
        if let Some(trailing) = function.child(NodeKind::TypeId) {
            return self.named_type(trailing);
        }
        let body = function.body().map(Node::opened);
        let mut statements = body.into_iter().flat_map(Node::subtree);
        let first =
            statements.find(|it| it.is(NodeKind::Return) && it.function() == Some(function));
        self.or_unknown(first.and_then(Node::first_child), Self::type_of)
    }

    /// Applies the pointers, bounds and parameters of a declarator, which bind from the inside out.
    fn derive(&self, mut derived: Type<'a>, declarator: Node<'a>) -> Type<'a> {
        let mut suffixes = Vec::new();
        for part in declarator.children().take(32) {
            match part.kind() {
                NodeKind::Pointer => derived = Type::pointer_to(derived),
                NodeKind::Group | NodeKind::Bound | NodeKind::Parameters => suffixes.push(part),
                _ => {}
            }
        }
        suffixes.into_iter().rev().fold(derived, |derived, part| match part.kind() {
            NodeKind::Bound => {
                Type::Array(derived.into(), part.only_child().and_then(|it| self.constant(it)))
                    .bounded()
            }
            NodeKind::Parameters => Type::Function(derived.into()).bounded(),
            _ => self.derive(derived, part),
        })
    }

    /// At least how many bytes a value of the type takes.
    pub fn size_of(&self, measured: &Type<'a>) -> Option<i64> {
        match measured {
            Type::Number(number, _) => Some(number.bytes()),
            Type::Pointer(_) => Some(8),
            Type::Array(element, length) => self.size_of(element)?.checked_mul((*length)?),
            Type::Class(class, _) if toolkit::is_toolkit(*class) => {
                let fields = self.fields(measured)?;
                fields
                    .iter()
                    .try_fold(0, |sum: i64, (_, field)| sum.checked_add(self.size_of(field)?))
            }
            _ => None,
        }
    }
}
