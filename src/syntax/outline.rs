//! Pairs brackets and opens scopes, also where `#if` branches split them.

use super::{DirectiveKind, Kind, Scope, ScopeKind, Syntax, TooDeep};

/// The deepest nesting of brackets, and of `#if` groups, that is accepted.
pub const MAX_NESTING: usize = 1000;

/// The stack of open brackets. Tokens link to what encloses them, so a copy of it is two numbers.
#[derive(Clone, Copy, Default, PartialEq)]
struct Stack {
    top: usize,
    depth: usize,
}

struct OpenGroup {
    at_start: Stack,
    /// Where the last live branch ended.
    at_end: Option<Stack>,
    in_dead_branch: bool,
}

impl Syntax<'_> {
    #[inline(never)]
    pub(super) fn outline(&mut self) -> Result<(), TooDeep> {
        self.push_scope(Scope::file());
        let mut stack = Stack::default();
        let mut groups = Vec::new();
        let mut head = self.code().start;
        let mut at = head;
        for index in 0..=self.directives.len() {
            let directive = self.directives.get(index).cloned();
            let stop = directive.as_ref().map_or(self.code_end, |d| d.next_code);
            while at < stop {
                self.tokens[at].enclosing = stack.top as u32;
                if let Kind::Punct(byte @ (b'(' | b')' | b'[' | b']' | b'{' | b'}' | b';')) =
                    self.tokens[at].kind
                {
                    self.track_bracket(at, byte, &mut stack)?;
                    head = self.track_statement(at, byte, head);
                }
                at += 1;
            }
            self.tokens[stop].enclosing = stack.top as u32;
            let Some(directive) = directive else { break };

            let is_dead = directive.tokens.len() == 1 && self.text(directive.tokens.start) == b"0";
            self.track_group(directive.kind, is_dead, &mut groups, &mut stack);
            if groups.len() > MAX_NESTING {
                return Err(TooDeep(directive.span.start));
            }
            let mut own_stack = Stack::default();
            for at in directive.tokens {
                self.tokens[at].enclosing = own_stack.top as u32;
                if let Kind::Punct(byte) = self.tokens[at].kind {
                    self.track_bracket(at, byte, &mut own_stack)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn track_bracket(&mut self, at: usize, byte: u8, stack: &mut Stack) -> Result<(), TooDeep> {
        let opener = match byte {
            b'(' | b'[' | b'{' if stack.depth == MAX_NESTING => {
                return Err(TooDeep(self.start(at)));
            }
            b'(' | b'[' | b'{' => {
                *stack = Stack { top: at, depth: stack.depth + 1 };
                return Ok(());
            }
            b')' => b'(',
            b']' => b'[',
            b'}' => b'{',
            _ => return Ok(()),
        };
        let popped = |tokens: &[super::Token], stack: Stack| Stack {
            top: tokens[stack.top].enclosing as usize,
            depth: stack.depth - 1,
        };
        // A brace closes whatever was left open inside it.
        while opener == b'{' && stack.depth > 0 && !self.is(stack.top, b'{') {
            *stack = popped(&self.tokens, *stack);
        }
        if self.is(stack.top, opener) {
            self.tokens[stack.top].partner = at as u32;
            self.tokens[at].partner = stack.top as u32;
            *stack = popped(&self.tokens, *stack);
            self.tokens[at].enclosing = stack.top as u32;
        }
        Ok(())
    }

    /// Returns where the statement begins that the next token belongs to.
    fn track_statement(&mut self, at: usize, byte: u8, head: usize) -> usize {
        match byte {
            b';' => at + 1,
            b'{' => {
                let scope = self.classify(head, at);
                self.push_scope(scope);
                at + 1
            }
            b'}' => match self.partner(at).map(|open| self.scope_opened_by(open)) {
                Some(scope) if matches!(scope.kind, ScopeKind::Initializer | ScopeKind::Lambda) => {
                    scope.statement
                }
                _ => at + 1,
            },
            _ => head,
        }
    }

    /// Each branch starts from the brackets that were open at its `#if`.
    fn track_group(
        &mut self,
        kind: DirectiveKind,
        is_dead: bool,
        groups: &mut Vec<OpenGroup>,
        stack: &mut Stack,
    ) {
        if kind.opens_group() {
            groups.push(OpenGroup { at_start: *stack, at_end: None, in_dead_branch: is_dead });
            return;
        }
        let ends_branch = kind.continues_group() || kind == DirectiveKind::Endif;
        let Some(group) = groups.last_mut().filter(|_| ends_branch) else {
            return;
        };
        if !group.in_dead_branch
            && let Some(earlier) = group.at_end.replace(*stack)
            && earlier != *stack
        {
            self.link_rivals(earlier.top, stack.top);
        }
        group.in_dead_branch = is_dead;
        *stack = group.at_start;
        if kind == DirectiveKind::Endif {
            *stack = group.at_end.unwrap_or(group.at_start);
            groups.pop();
        }
    }

    fn link_rivals(&mut self, earlier: usize, later: usize) {
        let (mut earlier, mut later) =
            (self.scope_index(earlier, true), self.scope_index(later, true));
        while earlier < later {
            self.scopes[later].rival = Some(earlier);
            (earlier, later) = (self.scopes[earlier].parent, self.scopes[later].parent);
        }
    }
}
