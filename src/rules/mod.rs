//! A file per rule. A rule reads a [`Context`] and proposes edits and findings against the
//! original bytes. It edits only its own tokens, and knows no other rule.

mod case_labels;
mod conditions;
mod device_pointers;
mod device_runtime;
mod dialect;
mod enum_casts;
mod handles;
mod includes;
mod kernel_limits;
mod kernel_text;
mod launches;
mod levels;
mod math;
mod members;
mod merged_overloads;
mod min_max;
mod names;
mod own_overloads;
mod pasting;
mod prelude;
mod proposals;
mod prose;
mod ptx;
mod taken_names;
mod type_tags;
mod warp_hazards;

pub use prelude::HelperPlace;
use proposals::Proposals;

use crate::edit::Edit;
use crate::finding::Diagnostic;
use crate::model::Context;
use crate::table::Helper;

const RULES: &[fn(&Context, &mut Proposals)] = &[
    // These put text around whole statements or operands, so their insertions come first.
    merged_overloads::propose,
    case_labels::propose,
    type_tags::propose,
    handles::propose,
    dialect::redeclarations::propose,
    dialect::braces::propose,
    dialect::indices::propose,
    launches::propose,
    names::propose,
    members::propose,
    conditions::propose,
    math::propose,
    min_max::propose,
    device_pointers::propose,
    own_overloads::propose,
    pasting::propose,
    ptx::propose,
    dialect::literal_suffix::propose,
    dialect::register::propose,
    dialect::shared_variables::propose,
    dialect::empty_pairs::propose,
    dialect::unroll::propose,
    dialect::variable_arrays::propose,
    dialect::bindings::propose,
    dialect::constructors::propose,
    kernel_limits::propose,
    kernel_text::propose,
    device_runtime::propose,
    taken_names::propose,
    enum_casts::propose,
    warp_hazards::propose,
    prose::propose,
];

pub struct Outcome {
    pub edits: Vec<Edit>,
    pub flags: Vec<Diagnostic>,
    pub helpers: Vec<&'static Helper>,
}

pub fn run(context: &Context, place: HelperPlace) -> Outcome {
    let mut proposals = Proposals::default();
    for rule in RULES {
        rule(context, &mut proposals);
    }
    // Includes come last, since the rules say what must be included.
    let helpers = includes::propose(context, place, &mut proposals);
    let flags = levels::settle(context, proposals.flags, proposals.disabled);
    Outcome { edits: proposals.edits, flags, helpers }
}
