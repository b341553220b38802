//! The syntax tree, and the handle by which its nodes are read.
//!
//! A file has several trees, and each is parsed when it is first asked for: one for the code
//! outside functions, one for each function's body or large initializer, and one for each `#define`
//! or `#if`. A [`Node`] moves between them unnoticed.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::OnceLock;

use super::index::Index;
use super::{DirectiveKind, Syntax, parser};

/// Each comment gives the node's main token, and then its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// Items.
    File,
    /// The name of a `#define`; its `MacroParameter`s, and the items of its body.
    Macro,
    MacroParameter,
    /// The expression of an `#if`.
    Condition,
    /// Braces whose content has a tree of its own.
    Deferred,
    /// What the parser could not read. It holds whatever parts it could.
    Unknown,

    /// The last name, if any; a `Path` if it has a name, and items.
    Namespace,
    /// `extern "C" { }`: items.
    Linkage,
    /// `TemplateParameters` unless it is an explicit instantiation, and the item.
    Template,
    TemplateParameters,
    /// The name; the default, if any.
    TypeParameter,
    /// `using name = type`: the name; a `TypeId`.
    Alias,
    /// `namespace name = path`: the name; the `Path`.
    NamespaceAlias,
    /// `using a::name`: the name; the `Path`.
    UsingDeclaration,
    /// `using namespace path`: the `Path`.
    UsingDirective,
    /// `Attribute`s and at most one type, and then `Declarator`s.
    Declaration,
    /// As a `Declaration`, with one declarator.
    Parameter,
    /// As a `Declaration`, with one declarator that has no name.
    TypeId,
    /// A name among the specifiers that is not the type, such as `__device__` or a macro; any
    /// `Arguments`.
    Attribute,
    /// A type made of keywords.
    Builtin,
    /// The operand.
    Decltype,
    /// `struct name`, with no body: the keyword; the `Path`.
    Elaborated,
    /// The name, if any; its `Path`, `Base`s and items.
    Class,
    Base,
    /// The name, if any; its `Path` and `Enumerator`s.
    Enum,
    /// The name; the value, if any.
    Enumerator,
    /// The name, if any; the parts below in the order of the text, and an `Initializer`, or
    /// `MemberInitializer`s and a body.
    Declarator,
    Pointer,
    Reference,
    /// The parentheses of `(*name)`: more parts.
    Group,
    /// `[length]`
    Bound,
    Parameters,
    /// `auto [a, b]`: a `Binding` for each name.
    Bindings,
    Binding,
    /// An expression, a `List` or `Arguments`.
    Initializer,
    /// The `Path`, and a `List` or `Arguments`.
    MemberInitializer,

    Block,
    /// `if`, `for`, `while`, `do`, `switch`, `try` or `catch`: `Head`s and statements.
    Control,
    /// The parentheses after such a keyword: declarations and expressions.
    Head,
    /// A label, up to its colon: the value.
    Case,
    Return,
    /// The keyword; the expressions in its parentheses.
    Asm,

    Literal,
    /// The last name; the `Path` before the last `::` and the `TemplateArguments`, if any.
    Path,
    /// A name that a macro builds, with `##` or as in `NAME(x)(int)`.
    Pasted,
    TemplateArguments,
    Parenthesized,
    /// The operator; the operand. Also `sizeof` and `defined`.
    Unary,
    /// `++`, `--` or `...`; the operand.
    Postfix,
    /// The operator; both operands.
    Binary,
    /// As `Binary`, for `=` and the compound assignments.
    Assignment,
    Conditional,
    /// The callee, which may be a type, and `Arguments`.
    Call,
    Arguments,
    /// The first `<`; the kernel, a `Configuration`, and `Arguments` if they follow.
    Launch,
    /// From `<<<` to `>>>`.
    Configuration,
    /// The array and the index.
    Subscript,
    /// `.` or `->`; the object and a `Path`.
    Member,
    /// The `(` or the keyword; a `TypeId` and the operand.
    Cast,
    /// `type{ }`: the type and a `List`.
    Construct,
    /// A `TypeId`, and a `List` or `Arguments` if they follow.
    New,
    /// Values in braces.
    List,
    /// `.name = value`: the name; the value.
    Designated,
    /// The captures as `Arguments`, `Parameters` and a `TypeId` if it has them, and the body.
    Lambda,
}

pub(super) const NONE: u32 = u32::MAX;
const STRIDE: usize = 32;

pub(super) struct Entry {
    pub kind: NodeKind,
    /// The length of the longest way down from here.
    pub height: u16,
    /// Zero if the node has no main token.
    pub token: u32,
    pub tokens: Range<u32>,
    pub parent: u32,
    /// A `Deferred` node has no child, and keeps here its place in [`Tree::deferred`].
    pub first_child: u32,
    pub next_sibling: u32,
}

pub(super) struct Tree {
    /// Children come before their parent, so the ends of the nodes never fall.
    pub entries: Vec<Entry>,
    /// The tree of each `Deferred` node.
    pub deferred: Vec<OnceLock<Box<Tree>>>,
    /// For every [`STRIDE`]th token of a file, the first node that ends after it. A search of all
    /// the nodes of a large file would miss the processor's cache at each step.
    pub landmarks: Vec<u32>,
    /// The `Deferred` node of the file's tree that this tree belongs to, if any.
    pub host: u32,
    pub index: OnceLock<Index>,
}

impl Tree {
    pub fn with_landmarks(mut self) -> Self {
        let last = self.entries.last().map_or(0, |root| root.tokens.end as usize);
        self.landmarks.reserve_exact(last.div_ceil(STRIDE));
        for (id, entry) in self.entries.iter().enumerate() {
            while self.landmarks.len() * STRIDE < entry.tokens.end as usize {
                self.landmarks.push(id as u32);
            }
        }
        self
    }

    fn first_ending_after(&self, token: usize) -> usize {
        let landmark = |nth: usize| self.landmarks.get(nth).map(|&id| id as usize);
        let first = landmark(token / STRIDE).unwrap_or(0);
        let near = &self.entries[first..landmark(token / STRIDE + 1).unwrap_or(self.entries.len())];
        first + near.partition_point(|entry| entry.tokens.end as usize <= token)
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub syntax: &'a Syntax<'a>,
    pub(super) tree: &'a Tree,
    pub(super) id: u32,
}

impl<'a> Syntax<'a> {
    pub fn root(&'a self) -> Node<'a> {
        self.root_of(self.file_tree.get_or_init(|| parser::file(self)))
    }

    pub fn is_parsed(&self) -> bool {
        self.file_tree.get().is_some()
    }

    fn root_of(&'a self, tree: &'a Tree) -> Node<'a> {
        Node { syntax: self, tree, id: tree.entries.len() as u32 - 1 }
    }

    /// The `Macro` of a `#define`, or the `Condition` of an `#if` or `#elif`.
    pub fn directive_node(&'a self, index: usize) -> Option<Node<'a>> {
        let directive = &self.directives[index];
        let parse = match directive.kind {
            DirectiveKind::Define if !directive.tokens.is_empty() => parser::definition,
            DirectiveKind::If | DirectiveKind::Elif => parser::condition,
            _ => return None,
        };
        let tree = self.directive_trees[index].get_or_init(|| Box::new(parse(self, directive)));
        Some(self.root_of(tree))
    }

    /// The innermost node around a token. In a directive that has no tree, that is the file.
    pub fn node_at(&'a self, token: usize) -> Node<'a> {
        let node = self.outer_node_at(token);
        if node.is(NodeKind::Deferred) { node.opened().innermost(token) } else { node }
    }

    /// As [`Self::node_at`], but a function's body stays unparsed.
    pub fn outer_node_at(&'a self, token: usize) -> Node<'a> {
        match self.directive_index(token).map(|index| self.directive_node(index)) {
            Some(Some(root)) => root.innermost(token),
            Some(None) => self.root(),
            None => self.root().innermost(token),
        }
    }

    /// The node of this kind whose main token this is.
    pub fn node_of(&'a self, token: usize, kind: NodeKind) -> Option<Node<'a>> {
        let mut around = self.node_at(token).and_ancestors().take(4);
        around.find(|node| node.is(kind) && node.token() == token)
    }
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.tree.entries[self.id as usize]
    }

    pub(super) fn with_id(self, id: u32) -> Option<Self> {
        (id != NONE).then_some(Self { id, ..self })
    }

    fn innermost(self, token: usize) -> Self {
        let entries = &self.tree.entries;
        let mut id = self.tree.first_ending_after(token).min(entries.len() - 1) as u32;
        while entries[id as usize].tokens.start as usize > token && id != self.id {
            id = entries[id as usize].parent;
        }
        Self { id, ..self }
    }

    pub fn kind(self) -> NodeKind {
        self.entry().kind
    }

    pub fn is(self, kind: NodeKind) -> bool {
        self.kind() == kind
    }

    /// The node itself, if it is of this kind.
    pub fn of_kind(self, kind: NodeKind) -> Option<Self> {
        self.is(kind).then_some(self)
    }

    /// The main token: mostly a name, a keyword or an operator.
    pub fn token(self) -> usize {
        self.entry().token as usize
    }

    /// The spelling of the main token. Empty if there is none.
    pub fn name(self) -> &'a [u8] {
        self.syntax.text(self.token())
    }

    pub fn name_span(self) -> Range<usize> {
        self.syntax.span(self.token())
    }

    pub fn tokens(self) -> Range<usize> {
        self.entry().tokens.start as usize..self.entry().tokens.end as usize
    }

    pub fn first_token(self) -> usize {
        self.tokens().start
    }

    pub fn is_empty(self) -> bool {
        self.tokens().is_empty()
    }

    /// The node's bytes in its file.
    pub fn span(self) -> Range<usize> {
        let start = self.syntax.start(self.first_token());
        if self.is_empty() { start..start } else { self.syntax.span_of(&self.tokens()) }
    }

    pub fn text(self) -> &'a [u8] {
        &self.syntax.source[self.span()]
    }

    /// The node's tokens with nothing between them, so that layout makes no difference.
    pub fn spelling(self) -> Vec<u8> {
        self.syntax.joined(self.tokens())
    }

    /// A directive stands inside, so the compiler may see only a part of the node.
    pub fn has_directive(self) -> bool {
        self.syntax.has_directive_within(self.first_token(), self.tokens().end - 1)
    }

    pub fn is_in(self, syntax: &Syntax) -> bool {
        std::ptr::addr_eq(self.syntax, syntax)
    }

    pub fn contains(self, other: Self) -> bool {
        other.is_in(self.syntax) && self.tokens().contains(&other.first_token())
    }

    #[inline(always)]
    pub fn parent(self) -> Option<Self> {
        match (self.entry().parent, self.tree.host) {
            (NONE, NONE) => None,
            (NONE, host) => {
                let tree = self.syntax.file_tree.get()?;
                Self { tree, ..self }.with_id(tree.entries[host as usize].parent)
            }
            (id, _) => Some(Self { id, ..self }),
        }
    }

    /// No other node has it, and neighbours in a tree have neighbouring ones.
    pub fn number(self) -> usize {
        std::ptr::from_ref(self.entry()).addr() / size_of::<Entry>()
    }

    /// From the parent outwards.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    pub fn and_ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// The children. One that is `Deferred` stays so until it is [opened](Self::opened).
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        std::iter::successors(self.first_child(), |child| child.next_sibling())
    }

    pub fn next_sibling(self) -> Option<Self> {
        self.with_id(self.entry().next_sibling)
    }

    pub fn first_child(self) -> Option<Self> {
        let entry = self.entry();
        (entry.height > 0).then_some(Self { id: entry.first_child, ..self })
    }

    pub fn last_child(self) -> Option<Self> {
        self.first_child().map(|_| Self { id: self.id - 1, ..self })
    }

    /// A part of a node. A file or a block may have very many children, of which none is such a part.
    pub fn child(self, kind: NodeKind) -> Option<Self> {
        self.children().take(32).find(|child| child.is(kind))
    }

    pub fn children_of(self, kind: NodeKind) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(move |child| child.is(kind))
    }

    pub fn only_child(self) -> Option<Self> {
        self.first_child().filter(|child| child.next_sibling().is_none())
    }

    /// The content of a `Deferred` node, which is parsed now if it never was. Others stay as they are.
    pub fn opened(self) -> Self {
        if !self.is(NodeKind::Deferred) {
            return self;
        }
        let tree = &self.tree.deferred[self.entry().first_child as usize];
        self.syntax.root_of(tree.get_or_init(|| Box::new(parser::deferred(self))))
    }

    /// The node and all below it in its own tree, children first.
    pub fn subtree(self) -> impl Iterator<Item = Self> {
        let first = std::iter::successors(Some(self), |node| node.first_child()).last();
        (first.map_or(self.id, |node| node.id)..=self.id).map(move |id| Self { id, ..self })
    }

    /// As [`Self::subtree`], through the bodies of functions too.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.subtree().flat_map(|node| {
            let inner = node.of_kind(NodeKind::Deferred).map(|node| node.opened().subtree());
            inner.into_iter().flatten().chain((!node.is(NodeKind::Deferred)).then_some(node))
        })
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.tree, other.tree) && self.id == other.id
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number().hash(state);
    }
}

/// The tree as nested lists, such as `Binary(a, Call(f, Arguments(1)))`.
impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let node = self.opened();
        let text = String::from_utf8_lossy(node.text());
        match (node.kind(), node.first_child()) {
            (NodeKind::Path | NodeKind::Literal | NodeKind::Builtin, None) => f.write_str(&text),
            (kind, None) if node.is_empty() => write!(f, "{kind:?}"),
            (kind, None) => write!(f, "{kind:?}`{text}`"),
            (kind, Some(_)) => {
                let children: Vec<_> = node.children().map(|child| format!("{child:?}")).collect();
                write!(f, "{kind:?}({})", children.join(", "))
            }
        }
    }
}
