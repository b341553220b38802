//! Ways from tokens to nodes. Each rules out by a glance at the neighbours what it can, so that a
//! function with nothing of interest is never parsed.

use std::ops::Range;

use super::{DirectiveKind, Keyword, Kind, Node, NodeKind, Syntax};

impl<'a> Syntax<'a> {
    /// The path whose last name this is.
    pub fn path_at(&'a self, name: usize) -> Option<Node<'a>> {
        self.node_at(name).of_kind(NodeKind::Path).filter(|path| path.token() == name)
    }

    /// The call whose callee ends with this name.
    pub fn call_of(&'a self, name: usize) -> Option<Node<'a>> {
        self.is_any(name + 1, b"(<").then(|| self.path_at(name)?.call()?.of_kind(NodeKind::Call))?
    }

    /// Arguments or parameters follow the name, past any template arguments.
    pub fn is_called(&'a self, name: usize) -> bool {
        self.is(name + 1, b'(')
            || self.is(name + 1, b'<')
                && self.path_at(name).is_some_and(|it| self.is(it.tokens().end, b'('))
    }

    /// The path before the `::` that precedes this name.
    pub fn qualifier_of(&'a self, name: usize) -> Option<Node<'a>> {
        let before = name - 1 - usize::from(self.is_word(name - 1, Keyword::Template));
        (self.kind(before) == Kind::Scope).then(|| self.node_at(name).qualifier())?
    }

    /// The name follows `.` or `->`, and is no trailing return type.
    pub fn is_member_access(&'a self, name: usize) -> bool {
        let before = name - 1 - usize::from(self.is_word(name - 1, Keyword::Template));
        match self.kind(before) {
            Kind::Punct(b'.') => !self.is(before - 1, b'.'),
            Kind::Arrow if self.is_name(before - 1) && self.is_any(name + 1, b"(,)[=") => true,
            Kind::Arrow => {
                !matches!(self.node_at(before).kind(), NodeKind::Declarator | NodeKind::Lambda)
            }
            _ => false,
        }
    }

    /// Every node of the code and of the macros' bodies. This parses the whole file.
    pub fn nodes(&'a self) -> impl Iterator<Item = Node<'a>> {
        self.root().descendants().chain(self.macros().flat_map(Node::subtree))
    }

    pub fn macros(&'a self) -> impl Iterator<Item = Node<'a>> {
        let is_define = |&index: &usize| self.directives[index].kind == DirectiveKind::Define;
        (0..self.directives.len()).filter(is_define).filter_map(|index| self.directive_node(index))
    }

    /// Braces that do not begin and end as a block does may be a list.
    pub fn may_open_list(&self, open: usize) -> bool {
        self.partner(open).is_some_and(|close| {
            let follows_head = self.is(open - 1, b')') || self.is_word(open - 1, Keyword::Const);
            !self.is(close - 1, b';') && !(follows_head && self.is_any(close - 1, b"{}"))
        })
    }

    /// Each `List` whose tokens pass a test, the outer ones first.
    pub fn lists(
        &'a self,
        is_wanted: impl Fn(Range<usize>) -> bool,
    ) -> impl Iterator<Item = Node<'a>> {
        let opens = self.list_openers.get_or_init(|| {
            self.of_kinds(self.all(), [Kind::Punct(b'{')])
                .filter(|&open| self.may_open_list(open))
                .collect()
        });
        let wanted = opens.iter().filter(move |&&open| is_wanted(open..self.skip(open)));
        wanted.filter_map(|&open| self.node_at(open).of_kind(NodeKind::List))
    }

    pub fn has_name(&self, tokens: Range<usize>) -> bool {
        self.of_kinds(tokens, [Kind::Name]).next().is_some()
    }

    /// The `[a, b]` of each structured binding.
    pub fn bindings(&'a self) -> impl Iterator<Item = Node<'a>> {
        let opens =
            self.of_kinds(self.all(), [Kind::Punct(b'[')]).filter(|&open| self.is(open + 2, b','));
        opens.filter_map(|open| self.node_at(open).of_kind(NodeKind::Bindings))
    }

    /// Each path inside a template that has template arguments and follows `::`, `.` or `->`.
    pub fn member_templates(&'a self) -> impl Iterator<Item = Node<'a>> {
        let has_templates =
            self.of_kinds(self.code(), [Kind::Word(Keyword::Template)]).next().is_some();
        let names = self
            .of_kinds(if has_templates { self.code() } else { 0..0 }, [Kind::Punct(b'<')])
            .map(|open| open - 1);
        let members = names.filter(|&at| {
            self.is_name(at)
                && (self.is(at - 1, b'.') || matches!(self.kind(at - 1), Kind::Scope | Kind::Arrow))
        });
        let in_templates = members
            .filter(|&at| self.outer_node_at(at).ancestors().any(|it| it.is(NodeKind::Template)));
        in_templates
            .filter_map(|at| self.path_at(at))
            .filter(|path| path.child(NodeKind::TemplateArguments).is_some())
    }

    /// `::` precedes the name.
    pub fn may_be_qualified(&self, name: usize) -> bool {
        self.kind(name - 1) == Kind::Scope
    }

    /// `struct`, `union` or `enum` precedes the name.
    pub fn may_be_tagged(&self, name: usize) -> bool {
        matches!(self.kind(name - 1), Kind::Word(Keyword::Class | Keyword::Enum))
    }

    /// A member of it follows the name.
    pub fn is_object(&self, name: usize) -> bool {
        self.is(name + 1, b'.')
    }

    pub fn is_in_directive(&self, offset: usize) -> bool {
        let next = self.directives.get(self.directives.partition_point(|it| it.span.end <= offset));
        next.is_some_and(|directive| directive.span.start <= offset)
    }
}
