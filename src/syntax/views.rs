//! The parts of each kind of node, by name.

use std::ops::Range;

use super::{Keyword, Kind, LONGEST_LOOK, Node, NodeKind};

/// Expressions.
impl<'a> Node<'a> {
    /// The expression inside any parentheses.
    pub fn unparenthesized(self) -> Self {
        let inner = |node: &Self| node.of_kind(NodeKind::Parenthesized)?.first_child();
        std::iter::successors(Some(self), inner).last().unwrap_or(self)
    }

    /// The expression with any parentheses around it.
    pub fn with_parentheses(self) -> Self {
        self.ancestors().take_while(|node| node.is(NodeKind::Parenthesized)).last().unwrap_or(self)
    }

    /// The first child and the last: the two sides of an operator, or a cast's type and operand.
    pub fn sides(self) -> Option<(Self, Self)> {
        self.first_child().zip(self.last_child()).filter(|(first, last)| first != last)
    }

    /// The spelling of the operator of a `Unary`, `Postfix`, `Binary` or `Assignment`.
    pub fn operator(self) -> &'a [u8] {
        let end = match self.kind() {
            NodeKind::Postfix => self.tokens().end,
            NodeKind::Unary | NodeKind::Binary | NodeKind::Assignment => {
                self.last_child().map_or(0, Self::first_token)
            }
            _ => return b"",
        };
        &self.syntax.source[self.syntax.span_of(&(self.token()..end.max(self.token() + 1)))]
    }

    pub fn is_comparison(self) -> bool {
        matches!(self.operator(), b"==" | b"!=" | b"<" | b">" | b"<=" | b">=")
    }

    /// No operator in it binds less tightly than a cast, so a cast before it needs no parentheses.
    pub fn binds_tightly(self) -> bool {
        use NodeKind::*;
        !matches!(self.kind(), Binary | Assignment | Conditional | Unknown)
    }

    /// `0`, `0.0f` or their like.
    pub fn is_zero(self) -> bool {
        self.is_number() && self.name().iter().all(|byte| b"0.fFuUlL".contains(byte))
    }

    pub fn is_number(self) -> bool {
        self.is(NodeKind::Literal) && self.syntax.kind(self.token()) == Kind::Number
    }

    /// `values...` or `__VA_ARGS__`, which may stand for any number of items.
    pub fn is_pack(self) -> bool {
        self.operator() == b"..." || self.name() == b"__VA_ARGS__"
    }

    /// The call or launch that has this node as its callee.
    pub fn call(self) -> Option<Self> {
        let is_call = |call: &Self| matches!(call.kind(), NodeKind::Call | NodeKind::Launch);
        self.parent().filter(|call| is_call(call) && call.first_child() == Some(self))
    }

    /// The call or launch that has this node as an argument.
    pub fn call_around(self) -> Option<Self> {
        let call = self.parent()?.of_kind(NodeKind::Arguments)?.parent()?;
        matches!(call.kind(), NodeKind::Call | NodeKind::Launch).then_some(call)
    }

    /// The name that a call or launch calls, be it a member's or not.
    pub fn callee_path(self) -> Option<Self> {
        let callee = self.first_child()?;
        callee
            .of_kind(NodeKind::Member)
            .map_or(Some(callee), Self::last_child)?
            .of_kind(NodeKind::Path)
    }

    pub fn arguments(self) -> impl Iterator<Item = Self> + Clone {
        self.child(NodeKind::Arguments).into_iter().flat_map(Self::children)
    }

    /// How many siblings come before it. Past a few hundred, no caller can use the number.
    pub fn position(self) -> Option<usize> {
        self.parent()?.children().take(LONGEST_LOOK).position(|sibling| sibling == self)
    }

    /// The expression stands as a statement, so nothing uses its value.
    pub fn is_statement(self) -> bool {
        use NodeKind::*;
        self.parent().is_some_and(|parent| matches!(parent.kind(), Block | Control | Macro | File))
    }

    /// It is an expression in a place that may ask for another type: an initializer, an argument,
    /// the operand of a cast, or what is assigned or returned.
    pub fn is_converted(self) -> bool {
        use NodeKind::*;
        let is_value =
            !matches!(self.kind(), List | Arguments | Designated | TypeId | Unknown | Block);
        self.parent().is_some_and(|parent| match parent.kind() {
            Initializer | Return | Arguments | Configuration | List | Designated => is_value,
            Assignment | Cast => {
                is_value && self.next_sibling().is_none() && matches!(parent.operator(), b"" | b"=")
            }
            _ => false,
        })
    }

    /// The `x` of `(Type)x`, `static_cast<Type>(x)` or `Type(x)`. The last may as well be a call.
    pub fn cast_operand(self) -> Option<Self> {
        match self.kind() {
            NodeKind::Cast => self.last_child(),
            NodeKind::Call => self.last_child()?.only_child(),
            _ => None,
        }
    }

    /// The language asks for a constant expression here.
    pub fn must_be_constant(self) -> bool {
        let mut around = self
            .ancestors()
            .take_while(|it| !matches!(it.kind(), NodeKind::Block | NodeKind::Control));
        around.any(|it| match it.kind() {
            NodeKind::Bound
            | NodeKind::TemplateArguments
            | NodeKind::Case
            | NodeKind::Enumerator => true,
            NodeKind::Call => {
                it.callee_path().is_some_and(|callee| callee.name() == b"static_assert")
            }
            NodeKind::Declaration => it.has_specifier("constexpr"),
            _ => false,
        })
    }

    /// The preprocessor would split it, if it were a macro's argument.
    pub fn has_bare_comma(self) -> bool {
        let (syntax, mut depth) = (self.syntax, 0);
        self.tokens().any(|at| {
            depth += i32::from(syntax.is(at, b'(')) - i32::from(syntax.is(at, b')'));
            depth == 0 && syntax.is(at, b',')
        })
    }

    /// It calls `hipify::name`, so an earlier run wrote it.
    pub fn is_call_of_helper(self, name: &str) -> bool {
        let callee = self.of_kind(NodeKind::Call).and_then(Self::callee_path);
        callee.is_some_and(|it| {
            it.name() == name.as_bytes() && it.qualifier().is_some_and(|it| it.name() == b"hipify")
        })
    }

    pub fn is_argument_of_helper(self, name: &str) -> bool {
        self.call_around().is_some_and(|call| call.is_call_of_helper(name))
    }

    /// The brackets that the node begins with are closed, too.
    pub fn is_closed(self) -> bool {
        self.syntax.partner(self.first_token()).is_some_and(|close| close + 1 == self.tokens().end)
    }
}

/// Paths.
impl<'a> Node<'a> {
    /// `a::b` of `a::b::c`.
    pub fn qualifier(self) -> Option<Self> {
        self.first_child().filter(|child| matches!(child.kind(), NodeKind::Path | NodeKind::Pasted))
    }

    /// The names of the path, the last one first.
    pub fn segments(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |path| path.qualifier())
    }

    /// It is `std` or `::std`.
    pub fn is_standard_namespace(self) -> bool {
        self.name() == b"std" && self.first_child().is_none()
    }

    /// It begins with `::`.
    pub fn is_global(self) -> bool {
        self.syntax.kind(self.first_token()) == Kind::Scope
    }

    /// The tokens from the first name to the last, without a leading `::`.
    pub fn name_tokens(self) -> Range<usize> {
        self.first_token() + usize::from(self.is_global())..self.token() + 1
    }

    /// The last name as it is spelled, with the `~` of a destructor or the symbol of an operator.
    pub fn last_name(self) -> Vec<u8> {
        let start = self.token() - usize::from(self.syntax.is(self.token() - 1, b'~'));
        let end =
            self.child(NodeKind::TemplateArguments).map_or(self.tokens().end, Self::first_token);
        self.syntax.joined(start..end)
    }

    pub fn template_arguments(self) -> impl Iterator<Item = Self> {
        self.child(NodeKind::TemplateArguments).into_iter().flat_map(Self::children)
    }

    /// The word `template` stands before the last name.
    pub fn has_template_keyword(self) -> bool {
        self.syntax.is_word(self.token() - 1, Keyword::Template)
    }
}

/// Declarations, and their declarators.
impl<'a> Node<'a> {
    /// The tokens of a declaration before its first declarator, each bracketed group by its opener.
    pub fn specifiers(self) -> impl Iterator<Item = usize> {
        let end = self.child(NodeKind::Declarator).map_or(self.tokens().end, Self::first_token);
        self.syntax.top_level(self.first_token()..end).take(LONGEST_LOOK)
    }

    /// The first token of a declaration after any `extern "C"` and attributes in brackets.
    pub fn first_specifier(self) -> Option<usize> {
        let is_prefix = |at: usize| {
            matches!(
                self.syntax.kind(at),
                Kind::Word(Keyword::Extern) | Kind::Text | Kind::Punct(b'[')
            )
        };
        self.syntax.top_level(self.tokens()).take(8).find(|&at| !is_prefix(at))
    }

    pub fn has_keyword(self, keyword: Keyword) -> bool {
        self.specifiers().any(|at| self.syntax.is_word(at, keyword))
    }

    pub fn has_specifier(self, word: &str) -> bool {
        self.specifiers().any(|at| self.syntax.text(at) == word.as_bytes())
    }

    /// The specifier of a declaration that names or defines its type.
    pub fn type_specifier(self) -> Option<Self> {
        self.children()
            .find(|it| !it.is(NodeKind::Attribute))
            .filter(|it| !it.is(NodeKind::Declarator))
    }

    pub fn declarators(self) -> impl Iterator<Item = Self> + Clone {
        self.children_of(NodeKind::Declarator)
    }

    /// The name of a declarator, a class or a namespace, with its qualifiers.
    pub fn declared_path(self) -> Option<Self> {
        let mut parts = self.children().take(16);
        let part = parts.find(|part| matches!(part.kind(), NodeKind::Path | NodeKind::Group))?;
        if part.is(NodeKind::Group) {
            part.declared_path()
        } else {
            Some(part).filter(|_| self.token() != 0)
        }
    }

    /// The parameters of a function or a lambda. A pointer to a function has none.
    pub fn parameters(self) -> Option<Self> {
        let is_pointer = self.child(NodeKind::Group).is_some_and(|it| it.only_child().is_none());
        self.child(NodeKind::Parameters).filter(|_| !is_pointer)
    }

    /// Each `Parameter` of a function, other than a lone `void`.
    pub fn parameter_list(self) -> impl Iterator<Item = Self> + Clone {
        let parameters = self.parameters().into_iter().flat_map(Self::children);
        parameters.filter(|parameter| parameter.text() != b"void")
    }

    /// A parameter that takes any number of arguments.
    pub fn is_variadic(self) -> bool {
        let syntax = self.syntax;
        syntax
            .top_level(self.tokens())
            .take(64)
            .any(|at| syntax.is(at, b'.') && syntax.is(at + 1, b'.'))
    }

    /// The expression, `List` or `Arguments` that initializes a declarator.
    pub fn initializer(self) -> Option<Self> {
        Some(self.last_child()?.of_kind(NodeKind::Initializer)?.first_child()?.opened())
    }

    pub fn has_initializer(self) -> bool {
        self.last_child().is_some_and(|last| last.is(NodeKind::Initializer))
    }

    /// The body of a function or a lambda, which may still be `Deferred`.
    pub fn body(self) -> Option<Self> {
        let is_function = matches!(self.kind(), NodeKind::Declarator | NodeKind::Lambda);
        self.last_child().filter(|last| {
            is_function && matches!(last.kind(), NodeKind::Block | NodeKind::Deferred)
        })
    }

    /// The innermost function or lambda whose body, or list of member initializers, holds the node.
    pub fn function(self) -> Option<Self> {
        let holds = |function: &Self| {
            let parameters = || function.child(NodeKind::Parameters);
            function.body().is_some()
                && parameters().is_none_or(|it| it.tokens().end <= self.first_token())
        };
        self.ancestors().find(holds)
    }

    /// The tokens of a function or a lambda before its body, from its specifiers on.
    pub fn head(self) -> Range<usize> {
        let declaration = self.parent().filter(|_| self.is(NodeKind::Declarator)).unwrap_or(self);
        declaration.first_token()..self.body().map_or(self.tokens().end, Self::first_token)
    }

    /// The function that an earlier `#if` branch begins for the same body.
    pub fn alternative_head(self) -> Option<Self> {
        let start = self.item().first_token();
        if !self.is(NodeKind::Declarator) || !self.syntax.has_directive_within(start - 1, start) {
            return None;
        }
        let mut before = self.syntax.outer_node_at(start - 1).and_ancestors();
        let earlier =
            before.find(|it| it.is(NodeKind::Declarator) && it.scope() == self.scope())?;
        let is_unfinished = earlier.body().is_none_or(|body| !body.is_closed());
        (is_unfinished && earlier.parameters().is_some() && !earlier.has_initializer())
            .then_some(earlier)
    }

    /// The whole declaration of a declarator or a class, with its `template` heads.
    pub fn item(self) -> Self {
        let declaration = self.parent().filter(|it| it.is(NodeKind::Declaration)).unwrap_or(self);
        declaration
            .ancestors()
            .take_while(|it| it.is(NodeKind::Template))
            .last()
            .unwrap_or(declaration)
    }

    /// The `Template` of a declarator, a class or an alias.
    pub fn template(self) -> Option<Self> {
        let declaration = self.parent().filter(|it| it.is(NodeKind::Declaration)).unwrap_or(self);
        declaration.parent()?.of_kind(NodeKind::Template)
    }

    /// The nodes that declare the parameters of a template's declarator, class or alias.
    pub fn template_parameters(self) -> impl Iterator<Item = Self> {
        let list =
            self.template().and_then(|template| template.child(NodeKind::TemplateParameters));
        let parameters = list.into_iter().flat_map(Self::children);
        parameters.map(|parameter| parameter.child(NodeKind::Declarator).unwrap_or(parameter))
    }

    /// It is an explicit instantiation or a full specialization.
    pub fn is_template_instance(self) -> bool {
        self.template().is_some() && self.template_parameters().next().is_none()
    }

    /// It declares a parameter of a template, be that a type or a value.
    pub fn is_template_parameter(self) -> bool {
        self.ancestors().take(2).any(|node| node.is(NodeKind::TemplateParameters))
    }

    /// The one item that a macro's body consists of.
    pub fn macro_value(self) -> Option<Self> {
        let first = self.children().find(|child| !child.is(NodeKind::MacroParameter))?;
        first.next_sibling().is_none().then_some(first)
    }

    pub fn is_function_macro(self) -> bool {
        self.syntax.is(self.token() + 1, b'(') && self.syntax.touches_next(self.token())
    }
}
