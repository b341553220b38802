//! Finds the CUDA that a project's own HIP layer leaves to its build for AMD.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::language::{Sign, sign_of_include};
use super::layer::{Switch, find_in_reach, switch_of};
use super::{Context, Included, Reach, Use};
use crate::table::{Role, SIGNS};

impl<'a> Context<'a> {
    /// Each header of NVIDIA's, and the first use of each name that nothing in sight defines.
    pub fn gaps_in_layer(&self, switch: &Switch) -> Vec<(Range<usize>, &[u8])> {
        let syntax = self.syntax;
        // Any other test may be the project's way to keep this code from AMD.
        let is_reached = |at: usize| {
            self.is_ported(at)
                && self.branches.around(syntax.start(at)).all(|branch| {
                    let is_plain = || syntax.directives[branch.directive].tokens.len() <= 4;
                    let is_layers = |it: Switch| it.flag() == switch.flag() && is_plain();
                    // No stand-in makes a test of the toolkit's version true here.
                    let test = syntax.directives[branch.group].tokens.clone();
                    let asks_toolkit = self.hits_in(test).iter().any(|hit| {
                        hit.entry.has(Role::IsMacro) && !hit.entry.has(Role::VendorMacro)
                    });
                    branch.reach == Reach::On && !asks_toolkit
                        || switch_of(self, branch).is_some_and(is_layers)
                })
        };
        let includes = self.file.facts().includes.iter().enumerate();
        let headers = includes.filter_map(|(nth, include)| {
            let at = syntax.directives[include.directive].tokens.start;
            let is_nvidias = sign_of_include(self, at) == Some(Sign::Cuda)
                || include.library.is_none() && SIGNS.nvidia.owns_header(&include.path);
            (is_nvidias && self.file.header(nth).is_none() && is_reached(at))
                .then(|| (syntax.span(at), &*include.path))
        });
        let is_cudas = |found: &&Use| {
            let name = syntax.text(found.name);
            let is_constant = || SIGNS.nvidia.may_own_constant(name);
            found.first == found.name
                && found.name < syntax.code().end
                && found.verdict != crate::table::Verdict::Keep
                && (SIGNS.nvidia.may_own_name(name) || is_constant())
                && !self.has_role(found.name, Role::Hip)
        };
        // A layer's macro for a call that HIP lacks may drop its arguments.
        let may_be_dropped = |at: usize| {
            let callee = syntax.enclosing(at).map(|open| open - 1);
            callee.filter(|&it| self.has_role(it, Role::HasRows)).is_some_and(|it| {
                self.definitions(syntax.text(it)).iter().any(|it| it.is_function_macro())
            })
        };
        let mut seen = FxHashSet::default();
        let names = (self.uses.iter().filter(is_cudas))
            .filter(|found| is_reached(found.name) && !may_be_dropped(found.name))
            .map(|found| (syntax.span(found.name), syntax.text(found.name)))
            .filter(|&(_, name)| seen.insert(name) && !self.is_declared_anywhere(name));
        let gaps = Vec::from_iter(headers.chain(names));
        // A header that was not found may define any name.
        let lacks_header = |file: &dyn Included| {
            (file.facts().has_computed_include || lost_headers(file).next().is_some()).then_some(())
        };
        if gaps.is_empty() || find_in_reach(self.file, lacks_header).is_none() {
            gaps
        } else {
            Vec::new()
        }
    }
}

/// The paths of the project's own headers that a file includes, and that were not found.
pub fn lost_headers(file: &dyn Included) -> impl Iterator<Item = &[u8]> {
    let includes = file.facts().includes.iter().enumerate();
    let lost = includes.filter(move |&(nth, include)| {
        include.is_quoted
            && include.can_build
            && include.library.is_none()
            && file.header(nth).is_none()
            && !include.path.starts_with(b"hip/")
            && crate::table::Helper::included_by(&include.path).is_none()
    });
    lost.map(|(_, include)| &*include.path)
}
