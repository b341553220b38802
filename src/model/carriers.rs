//! Finds the code in which a value of one of the toolkit's rare types may occur, so that a rule about
//! such a type need not parse and type a whole file.

use std::ops::Range;
use std::rc::Rc;

use super::{Context, NameSet, toolkit};
use crate::syntax::{Declared, Node, NodeKind, Syntax};
use crate::table::Role;

/// Past this many mentions of the type, all code counts, which then costs less.
const MOST_MENTIONS: usize = 1024;

/// The names whose declarations mention the type: variables, fields, functions and their classes.
#[derive(Default)]
struct Carriers<'a> {
    names: NameSet<'a>,
}

impl<'a> Carriers<'a> {
    /// `None` if the type gets another name here, by which any declaration may then mention it.
    fn add(&mut self, syntax: &'a Syntax<'a>, mention: usize) -> Option<()> {
        let node = syntax.outer_node_at(mention);
        if node.is(NodeKind::Deferred) || (node.is(NodeKind::Macro) && node.token() == mention) {
            return Some(());
        }
        for outer in node.ancestors() {
            let is_alias = |it: Node| {
                it.is(NodeKind::Alias)
                    || it.is(NodeKind::Declarator) && it.declares() == Some(Declared::Type)
            };
            let is_type_macro = outer.is(NodeKind::Macro) && outer.tokens().len() <= 4;
            let declarators =
                (outer.is(NodeKind::Declaration).then(|| outer.declarators().take(64)))
                    .into_iter()
                    .flatten();
            for declaration in declarators
                .chain([outer])
                .filter(|it| it.declares().is_some_and(|what| what != Declared::Namespace))
            {
                let is_parameter =
                    declaration.parent().is_some_and(|it| it.is(NodeKind::Parameter));
                if is_type_macro
                    || is_alias(declaration)
                        && declaration.child(NodeKind::Parameters).is_none()
                        && !node.ancestors().any(|it| it.is(NodeKind::Class) && outer.contains(it))
                {
                    return None;
                } else if !is_parameter {
                    self.names.insert(declaration.name());
                }
            }
        }
        Some(())
    }
}

impl<'a> Context<'a> {
    /// The functions, macros and other declarations of the file that name a type with this role, or
    /// something that is declared with it. They are in order.
    fn items_near(&self, role: Role) -> Rc<[Node<'a>]> {
        if let Some(known) = self.caches.items_near.borrow().get(&role) {
            return known.clone();
        }
        let syntax = self.syntax;
        let items: Rc<[_]> = match self.sees(role).then(|| self.carriers(role)) {
            None => Rc::default(),
            Some(None) => std::iter::once(syntax.root()).chain(syntax.macros()).collect(),
            Some(Some(Carriers { names })) => {
                let mut items: Vec<Node> = Vec::new();
                for at in names.tokens_in(syntax) {
                    if items.last().is_none_or(|last| last.tokens().end <= at) {
                        items.extend(item_around(syntax.outer_node_at(at)));
                    }
                }
                items.into()
            }
        };
        self.caches.items_near.borrow_mut().insert(role, items.clone());
        items
    }

    fn carriers(&self, role: Role) -> Option<Carriers<'a>> {
        let (mut carriers, mut count) = (Carriers::default(), 0);
        for unit in std::iter::once(self.unit()).chain(self.headers_with_role(role)) {
            let twins = unit.twins().filter(|twin| twin.entry.has(role));
            let mentions = unit.hits_with(role).copied().chain(twins);
            for hit in mentions.filter(|hit| unit.can_build(hit.at)) {
                count = Some(count + 1).filter(|&count| count <= MOST_MENTIONS)?;
                carriers.add(&unit.syntax, hit.at)?;
                carriers.names.insert(unit.syntax.text(hit.at));
            }
        }
        // A name with overloads for every vector takes its arguments as they are.
        carriers
            .names
            .retain(|name| name != b"operator" && !self.table.has_role(name, Role::MinMax));
        // The toolkit has carriers too, such as `gridDim` and the functions that take a handle. Its
        // indexes are not among them, since nearly every kernel has one.
        if !matches!(role, Role::IndexType | Role::MakesHalf) {
            toolkit::mentions(role).try_for_each(|at| carriers.add(toolkit::declarations(), at))?;
        }
        Some(carriers)
    }

    /// Every node of the code in which a type with one of these roles may occur.
    pub fn nodes_near(&self, roles: &[Role]) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let mut items: Vec<_> =
            roles.iter().flat_map(|&role| self.items_near(role).to_vec()).collect();
        items.sort_by_key(|item| (item.first_token(), std::cmp::Reverse(item.tokens().end)));
        items.dedup_by(|inner, outer| outer.contains(*inner));
        if self.caches.focus.get().is_some() {
            items = items
                .into_iter()
                .flat_map(items_in)
                .filter(|it| self.is_in_focus(&it.tokens()))
                .collect();
        }
        items.into_iter().flat_map(Node::descendants)
    }

    /// Every node of the code in which types with both of these roles may occur.
    pub fn nodes_near_both(
        &self,
        rare: Role,
        common: Role,
    ) -> impl Iterator<Item = Node<'a>> + use<'a, '_> {
        let items = self.items_near(rare).to_vec().into_iter();
        items.filter(move |item| self.is_near(common, item.tokens())).flat_map(Node::descendants)
    }

    pub(super) fn is_near(&self, role: Role, tokens: Range<usize>) -> bool {
        let items = self.items_near(role);
        let next = items.get(items.partition_point(|it| it.tokens().end <= tokens.start));
        next.is_some_and(|item| item.first_token() < tokens.end)
    }

    /// In order, the file's calls of the toolkit's functions with a role, and of those functions of
    /// the project's that call one, directly or through a few others, and pass a test.
    pub fn calls_reaching(
        &self,
        role: Role,
        is_wanted: impl Fn(Node<'a>) -> bool,
    ) -> Vec<Node<'a>> {
        const MOST_STEPS: usize = 3;
        let syntax = self.syntax;
        let callers = |syntax: &'a Syntax<'a>, tokens: &[usize]| {
            let mut functions =
                Vec::from_iter(tokens.iter().filter_map(|&at| syntax.outer_node_at(at).function()));
            functions.dedup();
            Vec::from_iter(functions.into_iter().filter(|&it| is_wanted(it)).map(Node::name))
        };
        let (own, mut names) = (Vec::from_iter(self.names_with(role)), NameSet::default());
        for unit in self.headers_with_role(role) {
            names.extend(callers(
                &unit.syntax,
                &Vec::from_iter(unit.hits_with(role).map(|hit| hit.at).take(MOST_MENTIONS)),
            ));
        }
        let mut tokens = own.clone();
        for step in 0..MOST_STEPS {
            let count = if step == 0 { 0 } else { names.len() };
            names.extend(callers(syntax, &tokens));
            if names.len() == count {
                break;
            }
            tokens = names.tokens_in(syntax).chain(own.iter().copied()).collect();
            tokens.sort_unstable();
            tokens.dedup();
        }
        let callee = |at| {
            syntax
                .path_at(at)
                .map(|path| path.parent().filter(|it| it.is(NodeKind::Member)).unwrap_or(path))
        };
        tokens
            .into_iter()
            .filter(|&at| self.is_cuda(at))
            .filter_map(|at| callee(at)?.call())
            .collect()
    }

    /// An integer that becomes a pointer may occur around this token.
    pub(super) fn is_near_handle(&self, at: usize) -> bool {
        Role::HANDLES.iter().any(|&role| self.is_near(role, at..at + 1))
    }
}

fn is_container(node: Node) -> bool {
    matches!(
        node.kind(),
        NodeKind::File | NodeKind::Namespace | NodeKind::Linkage | NodeKind::Condition
    )
}

/// The declarations in a file or a namespace. Any other node stands for itself.
fn items_in(node: Node) -> Vec<Node> {
    if is_container(node) { node.children().flat_map(items_in).collect() } else { vec![node] }
}

/// The macro, or the declaration in a namespace, that a node is part of.
fn item_around(node: Node) -> Option<Node> {
    node.and_ancestors().take_while(|&it| !is_container(it)).last()
}
