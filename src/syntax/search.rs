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
        (self.kind(before) == Kind::Scope && !self.begins_global_path(before))
            .then(|| self.node_at(name).qualifier())?
    }

    /// The first name of the path that ends with this one. A chain of plain names needs no parse.
    pub fn path_start(&'a self, name: usize) -> usize {
        let mut first = name;
        while self.kind(first - 1) == Kind::Scope && self.is_name(first - 2) {
            first -= 2;
        }
        // A macro before `::` may be no part of the path, as in `INLINE ::cuda::std::size_t f()`.
        let is_plain = (self.kind(first - 1) != Kind::Scope || self.begins_global_path(first - 1))
            && !self.is_word(first - 1, Keyword::Template)
            && (first == name || self.touches_next(first));
        match is_plain {
            true => first,
            false => self.qualifier_of(name).map_or(name, |it| it.name_tokens().start),
        }
    }

    /// No qualifier can end before this `::`.
    fn begins_global_path(&self, scope: usize) -> bool {
        self.is_any(scope - 1, b"(,;{}=<!&|?:+-*/[")
            && !(1..5).any(|back| self.is_word(scope.saturating_sub(back), Keyword::Operator))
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

    pub fn macros(&'a self) -> impl Iterator<Item = Node<'a>> {
        let is_define = |&index: &usize| self.directives[index].kind == DirectiveKind::Define;
        (0..self.directives.len()).filter(is_define).filter_map(|index| self.directive_node(index))
    }

    /// Braces that do not begin and end as a block does may be a list.
    pub fn may_open_list(&self, open: usize) -> bool {
        self.partner(open).is_some_and(|close| {
            let follows_head = self.is(open - 1, b')') || self.is_word(open - 1, Keyword::Const);
            let is_keyword = |at| {
                matches!(
                    self.kind(at),
                    Kind::Word(Keyword::Other | Keyword::Switch | Keyword::Case)
                )
            };
            let is_block = (follows_head && self.is_any(close - 1, b"{}"))
                || (is_keyword(open - 1) && self.text(open - 1) != b"return")
                || (is_keyword(open + 1)
                    && !matches!(self.text(open + 1), b"sizeof" | b"new" | b"not"));
            let is_named = |at| {
                matches!(
                    self.kind(at),
                    Kind::Word(
                        Keyword::Namespace | Keyword::Enum | Keyword::Class | Keyword::Extern
                    )
                )
            };
            !self.is(close - 1, b';') && !is_block && !is_named(open - 1) && !is_named(open - 2)
        })
    }

    /// Each `List` whose tokens pass a test, the outer ones first.
    pub fn lists(
        &'a self,
        is_wanted: impl Fn(Range<usize>) -> bool,
    ) -> impl Iterator<Item = Node<'a>> {
        let wanted =
            self.list_openers().iter().filter(move |&&open| is_wanted(open..self.skip(open)));
        wanted.filter_map(|&open| self.node_at(open).of_kind(NodeKind::List))
    }

    /// The names in the template and the constraints of the asm statement that has this keyword.
    pub fn names_in_asm(&self, keyword: usize) -> impl Iterator<Item = usize> {
        let open = (keyword + 1..keyword + 4).find(|&at| self.is(at, b'('));
        open.into_iter()
            .flat_map(|open| self.top_level(open + 1..self.skip(open)))
            .filter(|&at| self.is_name(at))
    }

    /// Each `while`, `do` or `for` that has few tokens, counts nothing that it tests, and whose keyword
    /// passes a test.
    pub fn short_loops(
        &'a self,
        longest: usize,
        is_wanted: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = Node<'a>> {
        let keywords =
            self.of_kinds(self.code(), [Kind::Word(Keyword::Other)]).filter(move |&at| {
                let is_open = || match self.text(at) {
                    b"for" => self.counts_nothing_tested(at + 1),
                    other => other == b"while",
                };
                self.is(at + 1, b'(')
                    && self.skip(self.skip(at + 1)) - at <= longest
                    && is_open()
                    && is_wanted(at)
            });
        let loops = keywords.map(|at| self.node_at(at));
        loops.filter(move |it| it.is(NodeKind::Control) && it.tokens().len() <= longest)
    }

    /// The head of a `for` has three parts, and its step does no arithmetic on a variable of its test.
    fn counts_nothing_tested(&self, open: usize) -> bool {
        let close = self.skip(open) - 1;
        let mut ends = self.top_level(open + 1..close).filter(|&at| self.is(at, b';'));
        let is_counted = |at: &usize| self.is_any(at - 1, b"+-") || self.is_any(at + 1, b"+-*/<>");
        ends.next().zip(ends.next()).is_some_and(|(first, second)| {
            let names = |tokens| self.of_kinds(tokens, [Kind::Name]);
            let mut counted = names(second..close).filter(is_counted);
            !counted.any(|it| names(first..second).any(|at| self.text(at) == self.text(it)))
        })
    }

    /// The `Head` of each `if` that has a number of three or four digits which passes a test.
    pub fn ifs_with_number(
        &'a self,
        is_wanted: impl Fn(i64) -> bool,
    ) -> impl Iterator<Item = Node<'a>> {
        let keywords = self.of_kinds(self.code(), [Kind::Word(Keyword::Other)]);
        let opens = keywords
            .filter(|&at| self.text(at) == b"if")
            .map(|at| at + 1 + usize::from(!self.is(at + 1, b'(')));
        let wanted = opens.filter(move |&open| {
            let inside = open..self.skip(open).min(open + super::LONGEST_LOOK);
            let mut numbers = self.of_kinds(inside, [Kind::Number]).map(|at| self.text(at));
            numbers.any(|it| {
                matches!(it.len(), 3 | 4) && super::constant::integer(it).is_some_and(&is_wanted)
            })
        });
        wanted.filter_map(|open| self.node_at(open).of_kind(NodeKind::Head))
    }

    /// The token of each name that passes a test, and stands as the type of a cast may.
    pub fn cast_types(&'a self, is_wanted: impl Fn(&[u8]) -> bool) -> impl Iterator<Item = usize> {
        self.of_kinds(self.code(), [Kind::Name]).filter(move |&at| {
            let is_cast = self.is(at + 1, b'(')
                || self.is(at + 1, b'>') && self.is(at + 2, b'(')
                || self.is(at - 1, b'(') && self.is(at + 1, b')');
            is_cast && is_wanted(self.text(at))
        })
    }

    /// The statement at this token, or a block a few levels around it, follows `else`.
    pub fn may_be_in_else(&self, at: usize) -> bool {
        let starts = std::iter::successors(Some(at), |&at| self.enclosing(at)).take(4);
        starts.into_iter().any(|start| {
            let head = self.partner(start - 1).filter(|_| self.is(start - 1, b')'));
            self.text(head.map_or(start, |open| open - 1) - 1) == b"else"
        })
    }

    /// The keyword of each `return;`.
    pub fn bare_returns(&self) -> impl Iterator<Item = usize> {
        let keywords = self.of_kinds(self.all(), [Kind::Word(Keyword::Other)]);
        keywords.filter(|&at| self.is(at + 1, b';') && self.text(at) == b"return")
    }

    /// The token after each `void*` and its qualifiers: a declared name, or the end of a cast's type.
    pub fn after_void_pointers(&self) -> impl Iterator<Item = usize> {
        let types = self.of_kinds(self.all(), [Kind::Word(Keyword::Type)]);
        let skip_const = |at| at + usize::from(self.is_word(at, Keyword::Const));
        let voids =
            types.filter(move |&at| self.is(skip_const(at + 1), b'*') && self.text(at) == b"void");
        voids.map(move |at| skip_const(skip_const(at + 1) + 1))
    }

    /// What may be a `void*` beside a `+` or before a `-`: a cast to one, or a name that passes a test.
    pub fn void_addends(
        &'a self,
        is_wanted: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = Node<'a>> {
        let signs = self.of_kinds(self.all(), [Kind::Punct(b'+'), Kind::Punct(b'-')]);
        let names = signs.flat_map(|sign| [sign - 1, sign + 1]).filter(move |&at| {
            is_wanted(at) && self.is_name(at) && !(self.is(at - 2, b'*') && self.is(at - 1, b')'))
        });
        let paths = names.filter_map(|at| self.path_at(at));
        let objects =
            paths.map(|it| it.parent().filter(|it| it.is(NodeKind::Member)).unwrap_or(it));
        let casts = self.after_void_pointers().filter(|&end| {
            let operand = self.top_level(end + 1..self.all().end).take(8);
            let mut operand = operand.take_while(|&at| !self.is_any(at, b",;)"));
            self.is_any(end, b")>") && operand.any(|at| self.is_any(at, b"+-"))
        });
        let casts = casts.filter_map(|end| {
            self.node_at(end).and_ancestors().take(2).find(|it| it.is(NodeKind::Cast))
        });
        objects.chain(casts)
    }

    /// The block of each `switch` in the code whose keyword passes a test.
    pub fn switch_blocks(
        &'a self,
        is_wanted: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = Node<'a>> {
        let keywords = self.of_kinds(self.code(), [Kind::Word(Keyword::Switch)]);
        let opens = keywords.filter(move |&at| is_wanted(at)).map(|at| self.skip(at + 1));
        opens.filter_map(|open| {
            self.node_at(open).of_kind(NodeKind::Block).filter(|it| it.first_token() == open)
        })
    }

    /// The declarator of each function that has a qualifier, and stands in braces that end with `;`.
    pub fn qualified_members(&'a self) -> impl Iterator<Item = Node<'a>> {
        let scopes = self.of_kinds(self.code(), [Kind::Scope]).filter(|&at| {
            (self.is(at + 2, b'(')
                || self.is(at + 1, b'~')
                || self.is_word(at + 1, Keyword::Operator))
                && self
                    .enclosing(at)
                    .is_some_and(|open| self.is(open, b'{') && self.is(self.skip(open), b';'))
        });
        scopes.filter_map(|at| self.outer_node_at(at).parent()?.of_kind(NodeKind::Declarator))
    }

    /// A list begins with a fraction, and a type of integer stands a few tokens before it.
    pub fn may_give_fraction_to_integer(&self, list: Range<usize>) -> bool {
        let before = (list.start.saturating_sub(10)..list.start).rev();
        let mut types = before
            .take_while(|&at| !self.is(at, b';'))
            .filter(|&at| self.is_word(at, Keyword::Type));
        list.clone().take(2).any(|at| self.text(at).contains(&b'.'))
            && types.next().is_some_and(|at| !matches!(self.text(at), b"float" | b"double"))
    }

    /// Each `__restrict__` that has no `*` or `&` beside it.
    pub fn bare_restricts(&self) -> impl Iterator<Item = usize> {
        self.of_kinds(self.all(), [Kind::Word(Keyword::Const)]).filter(|&at| {
            let before = at - 1 - usize::from(self.is_word(at - 1, Keyword::Const));
            self.text(at).starts_with(b"__r")
                && !self.is_any(before, b"*&)[")
                && self.is_name(at + 1)
        })
    }

    pub fn has_template(&self) -> bool {
        self.of_kinds(self.code(), [Kind::Word(Keyword::Template)]).next().is_some()
    }

    /// The token is the `]` of `Type name[length]`.
    fn is_array_of_name(&self, close: usize) -> bool {
        self.is(close, b']') && self.partner(close).is_some_and(|open| self.is_name(open - 2))
    }

    /// The braces follow `return`, `name =` or `Type name[length] =`.
    fn may_initialize_named_type(&self, open: usize) -> bool {
        self.is(open - 1, b'=') && (self.is_name(open - 2) || self.is_array_of_name(open - 2))
            || self.text(open - 1) == b"return"
    }

    /// Some braces may be a list of one item, other than a `{0}` that suits any type.
    pub fn may_have_lone_item(&self) -> bool {
        self.list_openers().iter().any(|&open| {
            let mut inside = self.top_level(open + 1..self.skip(open) - 1).take(32).peekable();
            inside.peek().is_some()
                && (self.text(open + 1) != b"0" || self.may_initialize_named_type(open))
                && inside.all(|at| !self.is_any(at, b",;{"))
        })
    }

    fn list_openers(&self) -> &[usize] {
        self.list_openers.get_or_init(|| {
            self.of_kinds(self.all(), [Kind::Punct(b'{')])
                .filter(|&open| self.may_open_list(open))
                .collect()
        })
    }

    /// The alias, if any, and the tokens of the path, of the `using namespace` or the alias of a
    /// namespace that has this keyword.
    pub fn using_directive_at(&'a self, keyword: usize) -> Option<(&'a [u8], Range<usize>)> {
        let is_using = self.is_word(keyword - 1, Keyword::Using);
        if is_using && self.is_name(keyword + 1) && self.is(keyword + 2, b';') {
            return Some((b"", keyword + 1..keyword + 2));
        }
        let node = (is_using || self.is(keyword + 2, b'=')).then(|| self.node_at(keyword)).filter(
            |it| matches!(it.kind(), NodeKind::UsingDirective | NodeKind::NamespaceAlias),
        )?;
        Some((node.name(), node.child(NodeKind::Path)?.name_tokens()))
    }

    /// Braces follow an array's bound, and that bound has a name.
    pub fn follows_named_bound(&self, open: usize) -> bool {
        let close = open - 1 - usize::from(self.is(open - 1, b'='));
        let bounds = std::iter::successors(Some(close), |&close| Some(self.partner(close)? - 1));
        bounds
            .take_while(|&close| self.is(close, b']'))
            .take(8)
            .any(|close| self.has_name(self.partner(close).unwrap_or(close)..close))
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

    /// Each path inside a template that has template arguments, follows `::`, `.` or `->`, and has a
    /// name that passes a test.
    pub fn member_templates(
        &'a self,
        is_wanted: impl Fn(&'a [u8]) -> bool,
    ) -> impl Iterator<Item = Node<'a>> {
        let has_templates = self.has_template();
        let names = self
            .of_kinds(if has_templates { self.code() } else { 0..0 }, [Kind::Punct(b'<')])
            .map(|open| open - 1);
        let members = names.filter(move |&at| {
            (self.is(at - 1, b'.') || matches!(self.kind(at - 1), Kind::Scope | Kind::Arrow))
                && self.is_name(at)
                && self.text(at - 2) != b"std"
                && self.may_close_angle(at + 1)
                && is_wanted(self.text(at))
        });
        let in_templates = members
            .filter(|&at| self.outer_node_at(at).ancestors().any(|it| it.is(NodeKind::Template)));
        in_templates
            .filter_map(|at| self.path_at(at))
            .filter(|path| path.child(NodeKind::TemplateArguments).is_some())
    }

    fn may_close_angle(&self, open: usize) -> bool {
        let ahead = self.top_level(open..self.code().end).take(super::LONGEST_LOOK);
        ahead.take_while(|&at| !self.is_any(at, b";)]}")).any(|at| self.is(at, b'>'))
    }

    /// A bound with a length follows this specifier, before the declaration ends.
    pub fn may_declare_array(&self, specifier: usize) -> bool {
        let ahead = self.top_level(specifier..self.all().end).take(super::LONGEST_LOOK);
        ahead
            .take_while(|&at| !self.is(at, b';'))
            .any(|at| self.is(at, b'[') && !self.is(at + 1, b']'))
    }

    pub fn precedes_builtin(&self, specifier: usize) -> bool {
        self.is_word(specifier + 1, Keyword::Type)
    }

    /// `::` precedes the name.
    pub fn may_be_qualified(&self, name: usize) -> bool {
        self.kind(name - 1) == Kind::Scope
    }

    /// `struct`, `union` or `enum` precedes the name.
    pub fn may_be_tagged(&self, name: usize) -> bool {
        matches!(self.kind(name - 1), Kind::Word(Keyword::Class | Keyword::Enum))
    }

    /// The name is a `case` label, or a whole argument of a function whose name passes a test.
    pub fn is_label_or_argument(&self, name: usize, is_callee: impl Fn(&[u8]) -> bool) -> bool {
        let is_call = |open: usize| {
            self.is(open, b'(') && self.is_name(open - 1) && is_callee(self.text(open - 1))
        };
        self.is_word(name - 1, Keyword::Case) && self.is(name + 1, b':')
            || self.is_any(name - 1, b"(,")
                && self.is_any(name + 1, b",)")
                && self.enclosing(name).is_some_and(is_call)
    }

    /// The token may belong to a cast, an assignment or a `return`.
    pub fn may_convert(&self, at: usize) -> bool {
        match self.kind(at) {
            Kind::Word(Keyword::Type) => self.is_any(at + 1, b"()"),
            Kind::Word(_) => self.text(at) == b"return",
            Kind::Name => self.text(at) == b"static_cast",
            Kind::Punct(b'=') => !self.is_any(at - 1, b"=!<>") && !self.is(at + 1, b'='),
            Kind::Punct(b')') => self.is(at + 1, b'(') || self.is_name(at + 1),
            _ => false,
        }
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
