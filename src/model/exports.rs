//! Which names a header declares, as hashes. Only a header that has a name is opened to look it up,
//! so what a source pays for a header does not grow with the header.

use super::Unit;
use crate::syntax::{Declared, ScopeKind, hash_of};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Export {
    Macro,
    InNamespace,
    InClass,
    /// Also listed as one of the two above.
    Template,
}

#[derive(Debug, Default)]
pub struct Exports(Vec<u64>);

impl Export {
    pub fn key(self, name: &[u8]) -> u64 {
        hash_of(name) ^ self as u64
    }
}

impl Exports {
    pub fn of(unit: &Unit) -> Self {
        let syntax = &unit.syntax;
        let macros =
            unit.defines().map(|define| Export::Macro.key(syntax.text(define.tokens.start)));
        let mut keys: Vec<_> = macros.collect();
        for (scope, node) in syntax.shared_declarations() {
            let export =
                if scope == ScopeKind::Class { Export::InClass } else { Export::InNamespace };
            keys.push(export.key(node.name()));
            if node.template().is_some() && node.declares() != Some(Declared::Value) {
                keys.push(Export::Template.key(node.name()));
            }
        }
        keys.sort_unstable();
        keys.dedup();
        keys.shrink_to_fit();
        Self(keys)
    }

    pub fn has(&self, key: u64) -> bool {
        self.0.binary_search(&key).is_ok()
    }
}
