//! Where a function runs. Where that is unsure, it counts as host code too.

use bstr::ByteSlice;

use super::{Context, Head, Reach, Unit};
use crate::syntax::{Kind, LONGEST_LOOK, Scope, ScopeKind};
use crate::table::Role;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Host,
    Device,
    HostDevice,
}

/// A macro that may stand for qualifiers, with the names in its body.
#[derive(Debug)]
pub struct QualifierMacro {
    pub name: Box<[u8]>,
    names: Vec<Box<[u8]>>,
    /// Another definition, or none, may hold in its place.
    is_conditional: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Qualifiers {
    pub kernel: bool,
    /// Also set for a kernel.
    pub device: bool,
    pub host: bool,
}

pub fn qualifier_macros(unit: &Unit) -> Vec<QualifierMacro> {
    const LONGEST_BODY: usize = 24;
    let syntax = &unit.syntax;
    let is_shouted = |at| syntax.is_name(at) && !syntax.text(at).iter().any(u8::is_ascii_lowercase);
    let mut macros = Vec::new();
    for define in unit.defines() {
        let body = syntax.macro_body(define);
        let outer = || syntax.top_level(body.clone());
        if body.len() <= LONGEST_BODY
            && outer().all(|at| {
                matches!(
                    syntax.kind(at),
                    Kind::Name | Kind::Word(_) | Kind::Text | Kind::Punct(b'(' | b'[')
                )
            })
            && outer().any(|at| is_shouted(at) || unit.has_role(at, Role::DeviceMarker))
            && unit.can_build(define.tokens.start)
        {
            macros.push(QualifierMacro {
                name: syntax.text(define.tokens.start).into(),
                names: outer()
                    .filter(|&at| syntax.is_name(at))
                    .map(|at| syntax.text(at).into())
                    .collect(),
                is_conditional: unit.branch(define.tokens.start).reach != Reach::On
                    && !sets_a_default(unit, define.tokens.start),
            });
        }
    }
    macros
}

/// The macro stands under `#ifndef` of its own name.
fn sets_a_default(unit: &Unit, name: usize) -> bool {
    let test = &unit.syntax.directives[unit.branch(name).directive];
    test.tokens.len() == 1 && unit.syntax.text(test.tokens.start) == unit.syntax.text(name)
}

impl Context<'_> {
    /// A macro's body, and code outside functions, may end up anywhere.
    pub fn space_at(&self, at: usize) -> Space {
        self.syntax.function_at(at).map_or(Space::HostDevice, |function| self.space_of(function))
    }

    fn space_of(&self, function: &Scope) -> Space {
        if let Some(&known) = self.spaces.borrow().get(&function.open) {
            return known;
        }
        let rivals = std::iter::successors(Some(function), |scope| {
            scope.rival.map(|rival| &self.syntax.scopes[rival])
        });
        let mut spaces = (rivals.take(16))
            .filter(|scope| self.can_build(scope.open) || scope.open == function.open)
            .map(|scope| self.space_by_head(scope));
        let first = spaces.next().unwrap_or(Space::Host);
        let space = if spaces.all(|other| other == first) { first } else { Space::HostDevice };
        self.spaces.borrow_mut().insert(function.open, space);
        space
    }

    fn space_by_head(&self, function: &Scope) -> Space {
        let syntax = &self.syntax;
        let mut found = Qualifiers::default();
        for at in syntax.top_level(function.head..function.open).take(LONGEST_LOOK) {
            if syntax.is_name(at)
                && Some(at) != function.name
                && (self.can_build(at) || !self.can_build(function.open))
            {
                let Qualifiers { device, host, .. } = self.qualifiers(syntax.text(at), 0);
                let is_optional =
                    self.branches.holds_until(syntax.start(at)) < syntax.start(function.open);
                found.device |= device;
                found.host |= host || (device && is_optional);
            }
        }
        match found {
            Qualifiers { device: true, host: false, .. } => Space::Device,
            Qualifiers { device: true, .. } => Space::HostDevice,
            _ if function.kind == ScopeKind::Lambda => Space::HostDevice,
            _ => Space::Host,
        }
    }

    /// As they are written, directly or through the project's macros.
    pub fn qualifiers_of(&self, head: &Head) -> Qualifiers {
        let names = self.names_before(head).map(|at| self.qualifiers(self.syntax.text(at), 0));
        names.fold(Qualifiers::default(), |a, b| Qualifiers {
            kernel: a.kernel || b.kernel,
            device: a.device || b.device,
            host: a.host || b.host,
        })
    }

    /// A name in capitals, other than the return type, may stand for any qualifier.
    pub fn has_unseen_macro(&self, head: &Head) -> bool {
        let syntax = &self.syntax;
        let return_type = syntax.path_start(head.name) - 1;
        self.names_before(head).any(|at| {
            let name = syntax.text(at);
            at < return_type && name.len() > 2 && !name.iter().any(u8::is_ascii_lowercase)
        })
    }

    fn names_before(&self, head: &Head) -> impl Iterator<Item = usize> {
        let syntax = &self.syntax;
        let tokens = syntax.top_level(head.specifiers(syntax)..head.name).take(LONGEST_LOOK);
        tokens.filter(|&at| syntax.is_name(at))
    }

    fn qualifiers(&self, name: &[u8], depth: usize) -> Qualifiers {
        const DEEPEST: usize = 4;
        if let Some(entry) = self.table.name(name).filter(|entry| entry.has(Role::DeviceMarker)) {
            return Qualifiers {
                kernel: entry.has(Role::Kernel),
                device: entry.has_any(&[Role::Kernel, Role::Device]),
                host: entry.has(Role::Host),
            };
        }
        let Some(definitions) = self.qualifier_macros().get(name).filter(|_| depth < DEEPEST)
        else {
            // An unseen macro may stand for `__host__`.
            return Qualifiers { host: name.contains_str("HOST"), ..Qualifiers::default() };
        };
        let mut found = Qualifiers::default();
        for definition in definitions.iter().take(4) {
            for inner in &definition.names {
                let Qualifiers { kernel, device, host } = self.qualifiers(inner, depth + 1);
                found.kernel |= kernel;
                found.device |= device;
                found.host |= host || (device && definition.is_conditional);
            }
        }
        found
    }
}
