//! The type that its place asks of an expression or of a list in braces.

use std::iter::Peekable;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::symbols::{Symbol, bases};
use super::{Context, Type, toolkit};
use crate::syntax::{Declared, Keyword, Node, NodeKind, ScopeKind};
use crate::table::Role;

/// What the items of one list initialize.
#[derive(Default)]
pub struct Layout<'a> {
    targets: FxHashMap<Node<'a>, Type<'a>>,
    /// Each aggregate inside whose own braces are left out, with the items that go to it.
    pub elided: Vec<(Type<'a>, Vec<Node<'a>>)>,
}

type Fields<'a> = Rc<[(&'a [u8], Type<'a>)]>;

impl<'a> Context<'a> {
    /// The type that a value is converted to without a cast, or that a list initializes.
    pub fn expected_type(&self, node: Node<'a>) -> Type<'a> {
        use NodeKind::*;
        let Some(parent) = node.parent() else { return Type::Unknown };
        let outer = || parent.parent();
        let is_last = parent.last_child() == Some(node);
        self.cached(&self.caches.expected_types, node, || match parent.kind() {
            Initializer => self
                .or_unknown(outer().filter(|it| it.parameters().is_none()), Self::initialized_type),
            MemberInitializer | Construct | New if is_last => self.initialized_type(parent),
            Cast if is_last && node.is(List) => self.type_of(parent),
            Assignment if is_last && parent.operator() == b"=" => {
                self.or_unknown(parent.first_child(), Self::type_of)
            }
            Return => node.function().map(|it| self.written_result(it)).unwrap_or_default(),
            Arguments => {
                node.position().map(|nth| self.argument_type(parent, nth)).unwrap_or_default()
            }
            Configuration => {
                let mut declared = toolkit::declarations()
                    .declarations_of(b"__launch_configuration", ScopeKind::Namespace);
                let pair = declared.next().zip(node.position());
                pair.map(|(function, nth)| self.parameter_type(&function.into(), nth))
                    .unwrap_or_default()
            }
            List => self.layout(parent).targets.get(&node).cloned().unwrap_or_default(),
            Designated => self.expected_type(parent),
            _ => Type::Unknown,
        })
    }

    /// The type of the variable, field or temporary that a node initializes.
    fn initialized_type(&self, node: Node<'a>) -> Type<'a> {
        match node.kind() {
            NodeKind::Declarator => self.declared_type(node),
            NodeKind::MemberInitializer => {
                let (Some(name), Some(class)) =
                    (node.first_child(), node.ancestors().find_map(|it| self.owner(it)))
                else {
                    return Type::Unknown;
                };
                let mut fields = self.members(&class, name.name());
                fields.retain(|it| it.node.declares() == Some(Declared::Value));
                if fields.is_empty() {
                    self.named_type(name)
                } else {
                    Type::one_of(fields.iter().map(|it| self.type_of_symbol(it)))
                }
            }
            NodeKind::New => self.or_unknown(node.child(NodeKind::TypeId), Self::named_type),
            _ => self.or_unknown(node.first_child(), Self::named_type),
        }
    }

    /// A result that is deduced asks for no conversion.
    fn written_result(&self, function: Node<'a>) -> Type<'a> {
        let is_deduced = function.is(NodeKind::Lambda)
            || function.parent().is_some_and(|it| it.has_specifier("auto"));
        match is_deduced {
            true => self.or_unknown(function.child(NodeKind::TypeId), Self::named_type),
            false => self.result_of(&function.into()),
        }
    }

    fn argument_type(&self, arguments: Node<'a>, nth: usize) -> Type<'a> {
        let Some(parent) = arguments.parent() else { return Type::Unknown };
        let callee = parent.of_kind(NodeKind::Call).and_then(Node::first_child);
        let named = callee.filter(|&it| it.is(NodeKind::Path) && self.names_type(it));
        let constructed = match parent.kind() {
            NodeKind::Call if named.is_some() => {
                named.map(|it| self.named_type(it)).unwrap_or_default()
            }
            NodeKind::Call | NodeKind::Launch => {
                return Type::one_of(
                    self.callees(parent).iter().map(|it| self.parameter_type(it, nth)),
                );
            }
            _ => self.expected_type(arguments),
        };
        let all: Vec<_> = arguments.children().collect();
        let constructors = self.viable(self.constructors(&constructed), &all);
        match constructors.is_empty() && all.len() == 1 {
            // In `int(x)` the conversion is written out.
            true if parent.is(NodeKind::Call) && !all[0].is(NodeKind::List) => Type::Unknown,
            true => constructed,
            false => Type::one_of(constructors.iter().map(|it| self.parameter_type(it, nth))),
        }
    }

    /// The names and types of the fields of a class that braces initialize one by one. Its bases
    /// come first, and have no name.
    pub fn fields(&self, aggregate: &Type<'a>) -> Option<Fields<'a>> {
        const MOST_MEMBERS: usize = 256;
        let Type::Class(class, bindings) = aggregate else { return None };
        let own = self.cached(&self.caches.fields, *class, || {
            if !class.is(NodeKind::Class)
                || class.has_directive()
                || self.has_constructor(aggregate)
            {
                return None;
            }
            let mut fields =
                Vec::from_iter(bases(*class).map(|it| (&b""[..], self.named_type(it))));
            // A class with a base may inherit its constructors.
            if fields.iter().any(|(_, base)| !matches!(base, Type::Class(..)))
                || !fields.is_empty() && class.child(NodeKind::UsingDeclaration).is_some()
            {
                return None;
            }
            for member in class.children().take(MOST_MEMBERS) {
                match member.kind() {
                    NodeKind::Declaration
                        if member.has_keyword(Keyword::Typedef)
                            || member.has_specifier("static") => {}
                    NodeKind::Declaration => {
                        let anonymous =
                            member.type_specifier().filter(|it| it.is_anonymous_member());
                        fields.extend(anonymous.map(|it| (&b""[..], self.named_type(it))));
                        let named = member
                            .declarators()
                            .filter(|it| it.declares() == Some(Declared::Value));
                        fields.extend(
                            named.take(MOST_MEMBERS).map(|it| (it.name(), self.declared_type(it))),
                        );
                    }
                    // A macro may declare fields of its own.
                    NodeKind::Call | NodeKind::Unknown => return None,
                    _ => {}
                }
            }
            Some(fields.into())
        })?;
        Some(match bindings.is_empty() {
            true => own,
            false => own.iter().map(|(name, field)| (*name, field.substituted(bindings))).collect(),
        })
    }

    fn has_constructor(&self, class: &Type<'a>) -> bool {
        self.constructors(class).iter().any(|it| !it.node.has_initializer())
    }

    pub fn layout(&self, list: Node<'a>) -> Rc<Layout<'a>> {
        self.cached(&self.caches.layouts, list, || {
            let (target, mut layout) = (self.expected_type(list), Layout::default());
            let is_copy = list.only_child().is_some_and(|only| self.type_of(only) == target);
            match &target {
                _ if list.has_directive() || is_copy => {}
                Type::Class(..) if self.has_constructor(&target) => {
                    self.pass_to_constructor(list, &target, &mut layout)
                }
                Type::Class(..) | Type::Array(..) => {
                    _ = self.fill(&target, &mut list.children().peekable(), &mut layout, 0)
                }
                Type::Number(..) | Type::External(_) | Type::OneOf(..) => {
                    layout.targets.extend(list.only_child().map(|it| (it, target)))
                }
                _ => {}
            }
            Rc::new(layout)
        })
    }

    fn pass_to_constructor(&self, list: Node<'a>, class: &Type<'a>, layout: &mut Layout<'a>) {
        let (constructors, items) = (self.constructors(class), Vec::from_iter(list.children()));
        let element = |constructor: &Symbol<'a>| {
            let written = constructor
                .node
                .parameter_list()
                .next()?
                .type_specifier()
                .filter(|it| it.name() == b"initializer_list")?;
            Some(
                self.named_type(written.template_arguments().next()?)
                    .substituted(&constructor.bindings),
            )
        };
        if let Some(element) = constructors.iter().find_map(element) {
            // Two numbers may as well be a length and a value, if no element can be made of them.
            let fits = |item: &&Node<'a>| item.is(NodeKind::List) || element.is_arithmetic();
            return layout
                .targets
                .extend(items.iter().filter(fits).map(|&item| (item, element.clone())));
        }
        let viable = self.viable(constructors, &items);
        for (nth, item) in items.into_iter().enumerate().take(32) {
            layout
                .targets
                .insert(item, Type::one_of(viable.iter().map(|it| self.parameter_type(it, nth))));
        }
    }

    /// Hands items to the elements of an aggregate. `None` once it is unsure which element is next.
    fn fill(
        &self,
        aggregate: &Type<'a>,
        items: &mut Peekable<impl Iterator<Item = Node<'a>>>,
        layout: &mut Layout<'a>,
        depth: usize,
    ) -> Option<Vec<Node<'a>>> {
        const DEEPEST: usize = 8;
        let fields = match aggregate {
            Type::Array(_, length) if depth == 0 || length.is_some() => None,
            _ => Some(self.fields(aggregate).filter(|_| depth < DEEPEST)?),
        };
        let count = match (aggregate, &fields) {
            (Type::Class(class, _), _) if class.syntax.text(class.first_token()) == b"union" => 1,
            (Type::Array(_, Some(length)), _) if depth > 0 => usize::try_from(*length).ok()?,
            (_, fields) => fields.as_ref().map_or(usize::MAX, |fields| fields.len()),
        };
        let (mut next, mut taken) = (0, Vec::new());
        while let Some(&item) = items.peek() {
            match item.kind() {
                NodeKind::Designated if depth > 0 => break,
                NodeKind::Designated => {
                    next = fields.as_ref()?.iter().position(|(name, _)| *name == item.name())?
                }
                _ if next >= count => break,
                _ => {}
            }
            let element = fields
                .as_ref()
                .map_or(aggregate.element(), |fields| fields.get(next).map(|(_, it)| it))?;
            let is_whole = match (item.kind(), element) {
                _ if item.is_pack() || item.is(NodeKind::Unknown) => return None,
                (NodeKind::List | NodeKind::Designated, _)
                | (_, Type::Number(..) | Type::Pointer(_) | Type::Enum(_)) => true,
                // The model has no fields for such a struct, so it cannot tell how many items it takes.
                _ if self.type_has_role(element, Role::HasOtherOrder)
                    && self.type_of(item) != *element =>
                {
                    layout.targets.insert(item, element.clone());
                    return None;
                }
                // It has one field, so it takes one item either way.
                _ if self.type_has_role(element, Role::HalfBits) => true,
                _ => self.is_whole_element(item, element)?,
            };
            if is_whole {
                layout.targets.insert(item, element.clone());
                taken.extend(items.next());
            } else {
                let inner = self
                    .fill(element, items, layout, depth + 1)
                    .filter(|inner| !inner.is_empty())?;
                taken.extend(inner.iter().filter(|_| depth > 0));
                layout.elided.push((element.clone(), inner));
            }
            next += 1;
        }
        Some(taken)
    }

    /// An item with no braces is a whole element, or the first part of one. `None` if that is unsure.
    fn is_whole_element(&self, item: Node<'a>, element: &Type<'a>) -> Option<bool> {
        let is_aggregate = matches!(element, Type::Array(..)) || self.fields(element).is_some();
        let is_last_before_braces =
            || item.next_sibling().is_none_or(|next| next.is(NodeKind::List));
        match self.type_of(item) {
            _ if element.is_arithmetic() || self.is_handle(element) => Some(true),
            Type::Pointer(_)
                if item.is(NodeKind::Literal)
                    && element.element().is_some_and(Type::is_arithmetic) =>
            {
                Some(true)
            }
            given if given == *element && given != Type::Unknown => Some(true),
            given
                if is_aggregate
                    && (given.is_arithmetic()
                        || matches!(given, Type::Class(..) | Type::Pointer(_))) =>
            {
                Some(false)
            }
            _ => is_last_before_braces().then_some(true),
        }
    }
}
