//! The default configuration: a build for AMD that defines only what the user named. A macro that
//! no file in sight defines is undefined there.

use super::branches::{self, Branch};
use super::{Context, Reach, Unit};
use crate::syntax::constant::Value;
use crate::syntax::{DirectiveKind, Node};
use crate::table::Role;

/// Past this many branches of one group, or macros that depend on each other, nothing is known.
const MOST_STEPS: usize = 8;

impl<'a> Context<'a> {
    /// `None` where that depends on the system, or on a header that was not found.
    pub fn is_built_by_default(&self, offset: usize) -> Option<bool> {
        self.builds(self.unit(), offset, 0)
    }

    /// The same for a place in one of the headers, as this file includes it.
    pub fn is_built_in(&self, unit: &'a Unit<'a>, offset: usize) -> Option<bool> {
        self.builds(unit, offset, 0)
    }

    fn builds(&self, unit: &'a Unit<'a>, offset: usize, depth: usize) -> Option<bool> {
        let mut is_built = Some(true);
        for branch in unit.branches.around(offset).take(4 * MOST_STEPS) {
            let is_taken = match branch.reach {
                Reach::On => break,
                Reach::Maybe => self.takes(unit, branch, depth),
                _ => Some(false),
            };
            match is_taken {
                Some(false) => return is_taken,
                _ => is_built = is_built.and(is_taken),
            }
        }
        is_built
    }

    fn takes(&self, unit: &'a Unit<'a>, branch: &Branch, depth: usize) -> Option<bool> {
        let directives = &unit.syntax.directives;
        let truth = |index, device| {
            branches::evaluate(unit, index, &mut |at| self.default_value(unit, at, device, depth))
        };
        // The directive of each earlier branch, which ends where the next one's begins.
        let earlier = std::iter::successors(Some(branch.directive), |&index| {
            (index != branch.group)
                .then(|| unit.branches.at(directives[index].span.start - 1).directive)
        });
        let earlier = Vec::from_iter(earlier.skip(1).take(MOST_STEPS));
        let is_whole = earlier.last().copied().unwrap_or(branch.directive) == branch.group;
        let in_pass = |device| match truth(branch.directive, device) {
            Some(false) => Some(false),
            own => {
                let others = Vec::from_iter(earlier.iter().map(|&index| truth(index, device)));
                match others.contains(&Some(true)) {
                    true => Some(false),
                    false => own.filter(|_| is_whole && !others.contains(&None)),
                }
            }
        };
        match [true, false].map(in_pass) {
            [Some(true), _] | [_, Some(true)] => Some(true),
            [device, host] => device.and(host),
        }
    }

    fn default_value(&self, unit: &'a Unit<'a>, at: usize, device: bool, depth: usize) -> Value {
        let name = unit.syntax.text(at);
        if unit.configured.get(name).is_some() || unit.table.has_role(name, Role::IsMacro) {
            return unit.known_macro(at, device);
        }
        let definitions = self.definitions_at(name, unit, unit.syntax.start(at));
        let is_open = depth == 2 || definitions.len() > MOST_STEPS;
        let state = |definition: Node<'a>| {
            let unit = self.unit_of(definition).filter(|_| !is_open)?;
            self.builds(unit, definition.name_span().start, depth + 1)
        };
        let may_be_foreign = name.starts_with(b"_")
            || unit.table.name(name).is_some()
            || name.contains(&b'_') && name.ends_with(b"VERSION")
            || self.lacks_own_header();
        match definitions.iter().map(|&it| (it, state(it))).find(|(_, state)| *state != Some(false))
        {
            Some((definition, Some(_))) => self.value_of_macro(definition),
            None if !may_be_foreign => Value::Undefined,
            _ => Value::Unknown,
        }
    }

    fn value_of_macro(&self, definition: Node<'a>) -> Value {
        let define = definition.syntax.directive_of(definition.token());
        match definition.macro_value().and_then(|value| self.constant(value)) {
            _ if define.is_none_or(|it| it.kind != DirectiveKind::Define) => Value::Undefined,
            Some(number) => Value::Number(number),
            None if definition.tokens().len() == 1 => Value::Set,
            None => Value::Unknown,
        }
    }
}
