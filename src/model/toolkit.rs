//! The declarations of `mappings/declarations.h`, which every file sees after its own.

use std::sync::LazyLock;

use crate::syntax::{Kind, Node, Syntax};
use crate::table::{Role, builtin_roles};

static DECLARATIONS: LazyLock<Syntax<'static>> = LazyLock::new(|| {
    Syntax::parse(include_bytes!("../../mappings/declarations.h")).expect("it nests little")
});

pub fn declarations() -> &'static Syntax<'static> {
    &DECLARATIONS
}

/// The tokens of the declarations that are names with this role.
pub fn mentions(role: Role) -> impl Iterator<Item = usize> {
    static NAMES: LazyLock<Vec<(usize, u128)>> = LazyLock::new(|| {
        let known = declarations();
        let names = known.of_kinds(known.code(), [Kind::Name]);
        names.map(|at| (at, builtin_roles(known.text(at)))).filter(|it| it.1 != 0).collect()
    });
    NAMES.iter().filter(move |(_, roles)| roles & role.bit() != 0).map(|&(at, _)| at)
}

/// The node is of the toolkit's or the standard library's, and not of the project's.
pub fn is_toolkit(node: Node) -> bool {
    node.is_in(declarations())
}
