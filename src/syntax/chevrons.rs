//! Finds the chevrons of a launch: `kernel<<<grid, block>>>(arguments)`.

use super::{Keyword, Kind, LONGEST_LOOK, Syntax};

#[derive(Clone, Copy, Debug)]
pub struct Chevrons {
    /// The first of the three `<`.
    pub open: usize,
    /// The first of the three `>`.
    pub close: usize,
}

impl Chevrons {
    pub fn at(syntax: &Syntax, open: usize) -> Option<Self> {
        if !is_triple(syntax, open, b'<') || syntax.is(open - 1, b'<') || syntax.is(open + 3, b'<')
        {
            return None;
        }
        if syntax.is_word(open - 1, Keyword::Operator) {
            return None;
        }
        let ends_search = |at| {
            syntax.kind(at) == Kind::End
                || syntax.is_any(at, b";)]}")
                || is_triple(syntax, at, b'<')
        };
        // Templates in the configuration may end in `>>>` too, so the last one closes it.
        let close = (syntax.top_level(open + 3..usize::MAX).take(LONGEST_LOOK))
            .take_while(|&at| !ends_search(at))
            .filter(|&at| is_triple(syntax, at, b'>'))
            .last()?;
        Some(Self { open, close })
    }
}

fn is_triple(syntax: &Syntax, at: usize, chevron: u8) -> bool {
    (at..at + 3).all(|at| syntax.is(at, chevron))
}
