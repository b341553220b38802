//! The declarations of `mappings/declarations.h`, which every file sees after its own.

use std::sync::LazyLock;

use crate::syntax::{Node, Syntax};

static DECLARATIONS: LazyLock<Syntax<'static>> = LazyLock::new(|| {
    Syntax::parse(include_bytes!("../../mappings/declarations.h")).expect("it nests little")
});

pub fn declarations() -> &'static Syntax<'static> {
    &DECLARATIONS
}

/// The node is of the toolkit's or the standard library's, and not of the project's.
pub fn is_toolkit(node: Node) -> bool {
    node.is_in(declarations())
}
