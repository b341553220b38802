//! Where a function runs. Where that is unsure, it counts as host code too.

use bstr::ByteSlice;

use super::{Context, Reach, Unit};
use crate::syntax::{Keyword, Kind, LONGEST_LOOK, Node, NodeKind};
use crate::table::Role;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Space {
    Host,
    Device,
    #[default]
    HostDevice,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Qualifiers {
    pub kernel: bool,
    /// Also set for a kernel.
    pub device: bool,
    pub host: bool,
}

impl std::ops::BitOr for Qualifiers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            kernel: self.kernel | other.kernel,
            device: self.device | other.device,
            host: self.host | other.host,
        }
    }
}

impl Unit<'_> {
    /// The file's own qualifiers among these tokens, not those of macros, say "device only".
    pub(super) fn marks_device_only(&self, tokens: std::ops::Range<usize>) -> bool {
        let hits = self.hits_in(tokens).iter().take(LONGEST_LOOK);
        hits.clone().any(|hit| hit.entry.has_any(&[Role::Kernel, Role::Device]))
            && !hits.clone().any(|hit| hit.entry.has(Role::Host))
    }
}

impl<'a> Context<'a> {
    /// A macro's body, and code outside functions, may end up anywhere.
    pub fn space_at(&self, at: usize) -> Space {
        let outer = self.syntax.outer_node_at(at);
        let has_inner =
            || self.cached(&self.caches.has_inner_function, outer, || may_hold_function(outer));
        let node = if outer.is(NodeKind::Deferred) && !has_inner() {
            outer
        } else {
            self.syntax.node_at(at)
        };
        node.function().map_or(Space::HostDevice, |function| self.space_of(function))
    }

    /// As [`Self::is_device_code`] for the outermost function, which takes no parse of its body.
    pub fn may_be_device_code(&self, at: usize) -> bool {
        self.syntax
            .outer_node_at(at)
            .function()
            .is_some_and(|function| self.qualifiers_of(function).device)
    }

    /// The token is in a function for the device, or in a lambda inside one.
    pub fn is_device_code(&self, at: usize) -> bool {
        let mut functions =
            std::iter::successors(self.syntax.node_at(at).function(), |it| it.function());
        functions.any(|function| self.qualifiers_of(function).device)
    }

    fn space_of(&self, function: Node<'a>) -> Space {
        self.cached(&self.caches.spaces, function, || {
            let heads = std::iter::successors(Some(function), |head| head.alternative_head());
            let built = heads.take(16).filter(|&head| head == function || self.is_built(head));
            let mut spaces = built.map(|head| self.space_by_head(head));
            let first = spaces.next().unwrap_or(Space::Host);
            if spaces.all(|other| other == first) { first } else { Space::HostDevice }
        })
    }

    fn space_by_head(&self, function: Node<'a>) -> Space {
        match self.qualifiers_of(function) {
            Qualifiers { device: true, host: false, .. } => Space::Device,
            Qualifiers { device: true, .. } => Space::HostDevice,
            // A macro's caller may write qualifiers before it.
            _ if function.is(NodeKind::Lambda)
                || function.ancestors().any(|it| it.is(NodeKind::Macro)) =>
            {
                Space::HostDevice
            }
            _ => Space::Host,
        }
    }

    /// The qualifiers of a function or a lambda in any file, written directly or through macros.
    pub fn qualifiers_of(&self, function: Node<'a>) -> Qualifiers {
        self.cached(&self.caches.qualifiers, function, || {
            let (syntax, head) = (function.syntax, function.head());
            let Some(unit) = self.unit_of(function) else { return Qualifiers::default() };
            let last = head.end - 1;
            let names = syntax
                .top_level(head)
                .take(LONGEST_LOOK)
                .filter(|&at| syntax.is_name(at) && at != function.token());
            let names = names.filter(|&at| unit.can_build(at) || !unit.can_build(last));
            names.fold(Qualifiers::default(), |all, at| {
                let mut found = self.qualifiers_named(syntax.text(at), 0);
                let is_optional = unit.branches.holds_until(syntax.start(at)) < syntax.start(last);
                let is_macro_argument = || {
                    at > syntax.code().end
                        && syntax.node_at(at).is(NodeKind::Attribute)
                        && !unit.has_role(at, Role::DeviceMarker)
                };
                found.host |= found.device && is_optional || is_macro_argument();
                all | found
            })
        })
    }

    fn qualifiers_named(&self, name: &'a [u8], depth: usize) -> Qualifiers {
        const DEEPEST: usize = 4;
        const LONGEST_BODY: usize = 24;
        if let Some(entry) = self.table.name(name).filter(|entry| entry.has(Role::DeviceMarker)) {
            let kernel = entry.has(Role::Kernel);
            return Qualifiers {
                kernel,
                device: kernel || entry.has(Role::Device),
                host: entry.has(Role::Host),
            };
        }
        let definitions = self.definitions(name);
        if definitions.is_empty() || depth >= DEEPEST {
            // An unseen macro may stand for the host's qualifier.
            return Qualifiers { host: name.contains_str("HOST"), ..Qualifiers::default() };
        }
        let mut all = Qualifiers::default();
        for &definition in definitions.iter().take(4).filter(|it| it.tokens().len() <= LONGEST_BODY)
        {
            let syntax = definition.syntax;
            let names =
                syntax.top_level(definition.tokens()).skip(1).filter(|&at| syntax.is_name(at));
            let mut found = names.fold(Qualifiers::default(), |all, at| {
                all | self.qualifiers_named(syntax.text(at), depth + 1)
            });
            // Another definition, or none, may hold in the place of one in a branch.
            let reach = self.unit_of(definition).map(|unit| unit.branch(definition.token()).reach);
            found.host |=
                found.device && reach != Some(Reach::On) && !self.sets_default(definition);
            all = all | found;
        }
        all
    }
}

/// False if a glance at a body's tokens shows that it has no lambda and defines no class.
fn may_hold_function(body: Node) -> bool {
    let syntax = body.syntax;
    let marks = syntax.of_kinds(body.tokens(), [Kind::Punct(b']'), Kind::Word(Keyword::Class)]);
    marks.into_iter().any(|at| match syntax.is(at, b']') {
        true => syntax.is_name(at + 1) || syntax.is_any(at + 1, b"({"),
        false => (at + 1..at + 4).any(|at| syntax.is_any(at, b"{:")),
    })
}
