//! A file per rule. A rule reads nodes and the model through a [`Context`], and hands in fixes
//! against the original bytes. It knows no other rule, and their order makes no difference.

mod aggregate_tests;
mod case_labels;
mod conditions;
mod device_library;
mod device_pointers;
mod device_runtime;
mod dialect;
mod discards;
mod enum_numbers;
mod expansions;
mod halves;
mod handles;
mod includes;
mod kernel_limits;
mod kernel_text;
mod last_error;
mod launches;
mod layouts;
mod leftovers;
mod levels;
mod math;
mod members;
mod merged_overloads;
mod min_max;
mod names;
mod pasting;
mod prelude;
mod prose;
mod ptx;
mod taken_names;
mod type_tags;
mod user_overloads;
mod waits;
mod warp_hazards;

pub use prelude::HelperPlace;

use crate::edit::Edit;
use crate::finding::Diagnostic;
use crate::fix::{self, Fix, Fixes};
use crate::model::Context;
use crate::table::Helper;

/// What a rule has to do with the uses of macros.
#[derive(Clone, Copy, PartialEq)]
enum Reads {
    /// It has no business with an expansion, as with directives, of which that has none.
    FileOnly,
    /// It reads the file as it is written, and a use of a macro only where that is written out.
    Text,
    /// It also reads what macros expand to. If need be, a use is written out for it.
    Expansions,
    /// The same, but the port is right without its fixes, so no use is written out for one.
    ExpansionsIfEasy,
}

type Check = fn(&Context, &mut Fixes);

const RULES: &[(Check, Reads)] = &[
    (aggregate_tests::check, Reads::Expansions),
    (case_labels::check, Reads::Expansions),
    (conditions::check, Reads::Text),
    (device_library::check, Reads::Expansions),
    (device_pointers::check, Reads::Expansions),
    (device_runtime::check, Reads::Expansions),
    (dialect::bare_returns::check, Reads::Expansions),
    (dialect::bindings::check, Reads::Expansions),
    (dialect::builtin_variables::check, Reads::FileOnly),
    (dialect::constructors::check, Reads::Expansions),
    (dialect::dependent_templates::check, Reads::Expansions),
    (dialect::empty_pairs::check, Reads::Expansions),
    (dialect::indices::check, Reads::Expansions),
    (dialect::launch_braces::check, Reads::Expansions),
    (dialect::literal_suffix::check, Reads::Text),
    (dialect::narrowing::check, Reads::Expansions),
    (dialect::pass_functions::check, Reads::FileOnly),
    (dialect::redeclarations::check, Reads::Expansions),
    (dialect::register::check, Reads::Text),
    (dialect::restrict::check, Reads::Text),
    (dialect::shared_variables::check, Reads::Expansions),
    (dialect::unroll::check, Reads::FileOnly),
    (dialect::variable_arrays::check, Reads::Expansions),
    (dialect::vector_braces::check, Reads::Expansions),
    (discards::check, Reads::Text),
    (enum_numbers::check, Reads::Expansions),
    (halves::check, Reads::Expansions),
    (handles::check, Reads::Expansions),
    (kernel_limits::check, Reads::Text),
    (kernel_text::check, Reads::Text),
    (last_error::check, Reads::FileOnly),
    (launches::check, Reads::Text),
    (layouts::check, Reads::Expansions),
    (leftovers::check, Reads::FileOnly),
    (math::check, Reads::ExpansionsIfEasy),
    (members::check, Reads::Expansions),
    (merged_overloads::check, Reads::Text),
    (min_max::check, Reads::Expansions),
    (names::check, Reads::Expansions),
    (pasting::check, Reads::FileOnly),
    (prose::check, Reads::Text),
    (ptx::check, Reads::Expansions),
    (taken_names::check, Reads::Text),
    (type_tags::check, Reads::Expansions),
    (user_overloads::check, Reads::Expansions),
    (waits::check, Reads::Text),
    (warp_hazards::check, Reads::Text),
];

pub struct Outcome {
    /// In order. None overlap.
    pub edits: Vec<Edit>,
    pub diagnostics: Vec<Diagnostic>,
    pub helpers: Vec<&'static Helper>,
}

fn check(context: &Context, is_wanted: impl Fn(Reads) -> bool) -> Vec<Fix> {
    let mut fixes = Fixes { list: Vec::with_capacity(context.uses.len() + 16), author: 0 };
    for (author, &(rule, _)) in RULES.iter().enumerate().filter(|(_, (_, reads))| is_wanted(*reads))
    {
        fixes.author = author;
        rule(context, &mut fixes);
    }
    fixes.list
}

pub fn run(context: &Context, place: HelperPlace) -> Outcome {
    let list = expansions::refine(context, check(context, |_| true));
    let mut fixes = Fixes { list, author: RULES.len() };
    // Includes come last, since the rules say what must be included.
    let helpers = includes::check(context, place, &mut fixes);
    let edits = fix::resolve(context.syntax.source, &mut fixes.list);
    Outcome { edits, diagnostics: levels::settle(context, fixes.list), helpers }
}
