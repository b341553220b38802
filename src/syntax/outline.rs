//! Pairs brackets, also where `#if` branches split them.

use super::runs::{self, Places};
use super::{DirectiveKind, Syntax, TooDeep};

/// The deepest nesting of brackets, and of `#if` groups, that is accepted.
pub const MAX_NESTING: usize = 1000;

/// The stack of open brackets. Tokens link to what encloses them, so a copy of it is two numbers.
#[derive(Clone, Copy, Default)]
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
        let mut stack = Stack::default();
        let mut groups = Vec::new();
        let mut marks = Places::within(self.code());
        let mut passed_directives = 0;
        loop {
            let mark = marks.next(|at| runs::bits_of(&self.tokens.codes, at, *b"()[]{}"));
            let at = mark.unwrap_or(self.code_end);
            while let Some(directive) =
                self.directives.get(passed_directives).filter(|next| next.next_code <= at).cloned()
            {
                self.enclose_until(directive.next_code, stack);
                let is_dead =
                    directive.tokens.len() == 1 && self.text(directive.tokens.start) == b"0";
                Self::track_group(directive.kind, is_dead, &mut groups, &mut stack);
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

    /// Each branch starts from the brackets that were open at its `#if`.
    fn track_group(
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
        if !group.in_dead_branch {
            group.at_end = Some(*stack);
        }
        group.in_dead_branch = is_dead;
        *stack = group.at_start;
        if kind == DirectiveKind::Endif {
            *stack = group.at_end.unwrap_or(group.at_start);
            groups.pop();
        }
    }
}
