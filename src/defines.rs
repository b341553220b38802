//! The macros that a configuration defines or leaves undefined: `-D`, `-U` and `-p`.

use std::collections::BTreeMap;

use crate::syntax::constant::{self, Value};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Defines(BTreeMap<Vec<u8>, Value>);

impl Defines {
    /// `NAME` or `NAME=VALUE`, as a compiler takes it.
    pub fn define(&mut self, definition: &str) {
        let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
        let value = constant::integer(value.as_bytes()).map_or(Value::Set, Value::Number);
        self.0.insert(name.split('(').next().unwrap_or(name).into(), value);
    }

    pub fn undefine(&mut self, name: &str) {
        self.0.insert(name.into(), Value::Undefined);
    }

    pub fn get(&self, name: &[u8]) -> Option<Value> {
        if self.0.is_empty() { None } else { self.0.get(name).copied() }
    }

    /// The others win.
    pub fn extend(&mut self, others: &Self) {
        self.0.extend(others.0.clone());
    }

    /// Keeps only what the others say too.
    pub fn intersect(&mut self, others: &Self) {
        self.0.retain(|name, value| others.0.get(name) == Some(value));
    }
}
