//! The parts of a launch that `hipLaunchKernelGGL` can express. Each peer spells it its own way.

use std::ops::Range;

use bstr::ByteSlice;

use super::text::insert;
use crate::edit::Edit;
use crate::syntax::{Chevrons, Node, NodeKind, Syntax};
use crate::table::Role;

pub const MACRO: &str = "hipLaunchKernelGGL(";

/// All positions are tokens.
pub struct Parts {
    pub kernel: Range<usize>,
    pub launch: Chevrons,
    /// Two to four items.
    pub configuration: Vec<Range<usize>>,
    /// The `(` of the kernel's arguments.
    pub arguments: usize,
}

pub fn launches(syntax: &Syntax) -> impl Iterator<Item = Chevrons> {
    let is_shift = |&at: &usize| syntax.is(at, b'<') && syntax.is(at + 1, b'<');
    let tokens = if syntax.source.contains_str("<<") { syntax.all() } else { 0..0 };
    tokens.filter(is_shift).filter_map(|at| Chevrons::at(syntax, at))
}

impl Parts {
    pub fn of(syntax: &Syntax, launch: Chevrons) -> Option<Self> {
        let node = syntax.node_of(launch.open, NodeKind::Launch)?;
        let kernel = node.first_child()?.tokens();
        let configuration: Vec<_> =
            node.child(NodeKind::Configuration)?.children().map(Node::tokens).collect();
        let arguments = launch.close + 3;
        // The macro is a statement, so it is no operand.
        let is_operand = matches!(syntax.text(kernel.start - 1), b"return" | b"?")
            || syntax.partner(arguments).is_some_and(|close| syntax.is_any(close + 1, b"),"));
        let is_expressible = !is_operand
            && syntax.is(arguments, b'(')
            && (2..=4).contains(&configuration.len())
            && !configuration.iter().any(Range::is_empty)
            && !(launch.open..launch.close).any(|at| syntax.text(at) == b"__VA_ARGS__")
            && !syntax.has_directive_within(kernel.start, arguments);
        is_expressible.then_some(Self { kernel, launch, configuration, arguments })
    }

    /// The shared size and the stream, where the launch leaves them out.
    pub fn defaults(&self) -> String {
        ", 0".repeat(4 - self.configuration.len())
    }
}

/// Puts parentheses around an item that the preprocessor would split at a comma.
pub fn protect(syntax: &Syntax, item: &Range<usize>, edits: &mut Vec<Edit>) {
    let mut depth = 0;
    let is_split = item.clone().any(|at| {
        depth += i32::from(syntax.is(at, b'(')) - i32::from(syntax.is(at, b')'));
        depth == 0 && syntax.is(at, b',')
    });
    if is_split {
        let span = syntax.span_of(item);
        let before = if syntax.is(item.start, b'{') { Role::GridType.first_name() } else { "" };
        edits.extend([insert(span.start, format!("({before}")), insert(span.end, ")")]);
    }
}
