//! Pairs brackets, also where `#if` branches split them.

use std::hint::select_unpredictable as pick;
use std::ops::Range;

use super::lexer::FIRST_TOKEN;
use super::token::Tokens;
use super::{DirectiveKind, Syntax, TooDeep, runs};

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

/// How many tokens get their encloser at once. Few runs between two brackets are longer.
const STEP: usize = 16;

struct Pairs<'s> {
    tokens: &'s Tokens,
    links: &'s mut [u32],
    enclosers: &'s mut [u32],
}

impl Pairs<'_> {
    /// Pairs the brackets of a stretch of code that has no directive.
    fn follow(&mut self, tokens: Range<usize>, mut stack: Stack) -> Result<Stack, TooDeep> {
        let (codes, mut next) = (&self.tokens.codes[..], tokens.start);
        for at in runs::places_of(codes, tokens.clone(), *b"()[]{}") {
            self.enclose(next..at + 1, stack);
            next = at + 1;
            // In ASCII an opener lies one or two below its closer.
            let is_opener = (codes[at] == b'(') | (codes[at] & 0x1f == b'[' & 0x1f);
            let is_closer = codes[at].wrapping_sub(codes[stack.top]).wrapping_sub(1) < 2;
            if !(is_opener | is_closer) || stack.depth == MAX_NESTING {
                self.track(at, &mut stack)?;
                continue;
            }
            // Whether a bracket opens or closes is hard to predict, so both take the same steps.
            // An opener is linked to the first token, which is no real one.
            let (partner, outer) =
                (pick(is_opener, 0, stack.top), self.enclosers[stack.top] as usize);
            (self.links[partner], self.links[at]) = (at as u32, partner as u32);
            self.enclosers[at] = pick(is_opener, stack.top, outer) as u32;
            stack.top = pick(is_opener, at, outer);
            stack.depth = stack.depth + 2 * usize::from(is_opener) - 1;
        }
        self.enclose(next..tokens.end, stack);
        Ok(stack)
    }

    /// Writes past the end, since most runs then take one step of a fixed length.
    #[inline(always)]
    fn enclose(&mut self, mut tokens: Range<usize>, stack: Stack) {
        while !tokens.is_empty() {
            self.enclosers[tokens.start..][..STEP].fill(stack.top as u32);
            tokens.start += STEP;
        }
    }

    /// Takes any token, also a closer that does not fit.
    fn track(&mut self, at: usize, stack: &mut Stack) -> Result<(), TooDeep> {
        let codes = &self.tokens.codes;
        let opener = match codes[at] {
            b'(' | b'[' | b'{' if stack.depth == MAX_NESTING => {
                return Err(TooDeep(self.tokens.span(at).start));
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
        while opener == b'{' && stack.depth > 0 && codes[stack.top] != b'{' {
            *stack = popped(self.enclosers, *stack);
        }
        if codes[stack.top] == opener {
            (self.links[stack.top], self.links[at]) = (at as u32, stack.top as u32);
            *stack = popped(self.enclosers, *stack);
            self.enclosers[at] = stack.top as u32;
        }
        Ok(())
    }
}

impl Syntax<'_> {
    #[inline(never)]
    pub(super) fn outline(&mut self) -> Result<(), TooDeep> {
        let mut enclosers = vec![0; self.tokens.len() + STEP];
        let Self { source, directives, tokens, links, code_end, .. } = self;
        let mut pairs = Pairs { tokens, links, enclosers: &mut enclosers };
        let (mut stack, mut groups, mut next) = (Stack::default(), Vec::new(), FIRST_TOKEN);
        for directive in &*directives {
            stack = pairs.follow(next..directive.next_code, stack)?;
            next = directive.next_code;
            let is_dead =
                directive.tokens.len() == 1 && source[tokens.span(directive.tokens.start)] == *b"0";
            Self::track_group(directive.kind, is_dead, &mut groups, &mut stack);
            if groups.len() > MAX_NESTING {
                return Err(TooDeep(directive.span.start));
            }
        }
        pairs.follow(next..*code_end + 1, stack)?;
        pairs.enclosers[*code_end + 1..].fill(0);
        for directive in &*directives {
            let mut stack = Stack::default();
            for at in directive.tokens.clone() {
                pairs.enclosers[at] = stack.top as u32;
                pairs.track(at, &mut stack)?;
            }
        }
        links[0] = 0;
        self.enclosers = enclosers;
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
