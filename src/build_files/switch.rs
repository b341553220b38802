//! Under `--keep-cuda`, has a build file include the one that holds the switch for AMD.

use crate::catalog::Rule;
use crate::finding::Diagnostic;

use super::draft::Draft;
use super::table::LIBRARIES;

pub const MAKE_SWITCH: &str = "hip.mk";
pub const CMAKE_SWITCH: &str = "hip.cmake";

/// Of a port's findings, those that hold for a build that stays as it is: libraries with no twin.
pub fn keep_findings(draft: &mut Draft, of_port: Vec<Diagnostic>) {
    for diagnostic in of_port.into_iter().filter(|it| it.rule == Rule::UnsupportedInBuild) {
        let name = draft.text(&diagnostic.span);
        let name = name.strip_prefix(b"-l").or(name.strip_prefix(b"CUDA::")).unwrap_or(name);
        if LIBRARIES.get(name).is_some() {
            draft.raise(diagnostic);
        }
    }
}
