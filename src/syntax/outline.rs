//! Pairs brackets and opens scopes, also where `#if` branches split them.

use super::runs::{self, Places};
use super::{DirectiveKind, Scope, ScopeKind, Syntax, TooDeep};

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
        let mut marks = Places::within(self.code());
        let mut passed_directives = 0;
        loop {
            let mark = marks.next(|at| runs::bits_of(&self.tokens.codes, at, *b"()[]{};"));
            let at = mark.unwrap_or(self.code_end);
            while let Some(directive) =
                self.directives.get(passed_directives).filter(|next| next.next_code <= at).cloned()
            {
                self.enclose_until(directive.next_code, stack);
                let is_dead =
                    directive.tokens.len() == 1 && self.text(directive.tokens.start) == b"0";
                self.track_group(directive.kind, is_dead, &mut groups, &mut stack);
                if groups.len() > MAX_NESTING {
                    return Err(TooDeep(directive.span.start));
                }
                passed_directives += 1;
            }
            self.enclose_until(at + 1, stack);
            if mark.is_none() {
                return self.outline_directives();
            }
            let byte = self.tokens.codes[at];
            self.track_bracket(at, byte, &mut stack)?;
            head = self.track_statement(at, byte, head);
        }
    }

    fn outline_directives(&mut self) -> Result<(), TooDeep> {
        for index in 0..self.directives.len() {
            let (tokens, mut stack) = (self.directives[index].tokens.clone(), Stack::default());
            self.enclose_until(tokens.start, stack);
            for at in tokens {
                self.enclosers.push(stack.top as u32);
                self.track_bracket(at, self.tokens.codes[at], &mut stack)?;
            }
        }
        Ok(())
    }

    /// Writes more than it keeps, since most runs then take one step of a fixed length.
    #[inline(always)]
    fn enclose_until(&mut self, end: usize, stack: Stack) {
        while self.enclosers.len() < end {
            self.enclosers.extend_from_slice(&[stack.top as u32; 8]);
        }
        self.enclosers.truncate(end);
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
        let popped = |enclosers: &[u32], stack: Stack| Stack {
            top: enclosers[stack.top] as usize,
            depth: stack.depth - 1,
        };
        // A brace closes whatever was left open inside it.
        while opener == b'{' && stack.depth > 0 && !self.is(stack.top, b'{') {
            *stack = popped(&self.enclosers, *stack);
        }
        if self.is(stack.top, opener) {
            self.partners[stack.top] = at as u32;
            self.partners[at] = stack.top as u32;
            *stack = popped(&self.enclosers, *stack);
            self.enclosers[at] = stack.top as u32;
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
