//! A file per rule. A rule reads nodes and the model through a [`Context`], and hands in fixes
//! against the original bytes. It knows no other rule, and their order makes no difference.

mod aggregate_tests;
mod architecture;
mod capability;
mod case_labels;
mod conditions;
mod device_library;
mod device_pointers;
mod device_runtime;
mod dialect;
mod discards;
mod enum_numbers;
mod expansions;
mod functors;
mod generator_states;
mod halves;
mod handles;
mod includes;
mod keep_cuda;
mod kernel_limits;
mod kernel_text;
mod lacking_values;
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
use crate::options::Style;
use crate::table::{Helper, Needs};
use keep_cuda::Kept;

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

const RULES: &[(Check, Reads, Kept)] = &[
    (aggregate_tests::check, Reads::Expansions, Kept::ForHip),
    (architecture::check, Reads::Text, Kept::ForHip),
    (capability::check, Reads::Text, Kept::ForHip),
    (case_labels::check, Reads::Expansions, Kept::ForHip),
    (conditions::check, Reads::Text, Kept::Alias),
    (device_library::check, Reads::Expansions, Kept::ForClang),
    (device_pointers::check, Reads::Expansions, Kept::ForHip),
    (device_runtime::check, Reads::Expansions, Kept::ForClang),
    (dialect::bare_returns::check, Reads::Expansions, Kept::ForClang),
    (dialect::bindings::check, Reads::Expansions, Kept::ForClang),
    (dialect::builtin_variables::check, Reads::FileOnly, Kept::Guarded),
    (dialect::complex_names::check, Reads::ExpansionsIfEasy, Kept::Standard),
    (dialect::constructors::check, Reads::Expansions, Kept::Standard),
    (dialect::dependent_templates::check, Reads::Expansions, Kept::Standard),
    (dialect::empty_pairs::check, Reads::Expansions, Kept::Standard),
    (dialect::indices::check, Reads::Expansions, Kept::ForClang),
    (dialect::jumps::check, Reads::Text, Kept::Standard),
    (dialect::launch_braces::check, Reads::Expansions, Kept::Standard),
    (dialect::literal_suffix::check, Reads::Text, Kept::Standard),
    (dialect::narrowing::check, Reads::Expansions, Kept::Standard),
    (dialect::own_qualifiers::check, Reads::Text, Kept::Standard),
    (dialect::pass_functions::check, Reads::FileOnly, Kept::ForClang),
    (dialect::redeclarations::check, Reads::Expansions, Kept::ForClang),
    (dialect::register::check, Reads::Text, Kept::Standard),
    (dialect::restrict::check, Reads::Text, Kept::Standard),
    (dialect::shared_variables::check, Reads::Expansions, Kept::Standard),
    (dialect::unroll::check, Reads::FileOnly, Kept::ForClang),
    (dialect::variable_arrays::check, Reads::Expansions, Kept::ForClang),
    (dialect::vector_braces::check, Reads::Expansions, Kept::ForBoth),
    (dialect::void_pointers::check, Reads::Expansions, Kept::ForClang),
    (discards::check, Reads::Text, Kept::Needless),
    (enum_numbers::check, Reads::Expansions, Kept::ForHip),
    (functors::check, Reads::Expansions, Kept::ForHip),
    (generator_states::check, Reads::Expansions, Kept::ForHip),
    (halves::check, Reads::Expansions, Kept::ForHip),
    (handles::check, Reads::Expansions, Kept::ForHip),
    (kernel_limits::check, Reads::Text, Kept::ForClang),
    (kernel_text::check, Reads::Text, Kept::ForHip),
    (lacking_values::check, Reads::Text, Kept::ForHip),
    (last_error::check, Reads::FileOnly, Kept::ForHip),
    (launches::check, Reads::Text, Kept::Standard),
    (layouts::check, Reads::Expansions, Kept::ForHip),
    (leftovers::check, Reads::FileOnly, Kept::ForHip),
    (math::check, Reads::ExpansionsIfEasy, Kept::Needless),
    (members::check, Reads::Expansions, Kept::ForHip),
    (merged_overloads::check, Reads::Text, Kept::Guarded),
    (min_max::check, Reads::Expansions, Kept::ForClang),
    (names::check, Reads::Expansions, Kept::Alias),
    (pasting::check, Reads::FileOnly, Kept::ForHip),
    (prose::check, Reads::Text, Kept::Needless),
    (ptx::check, Reads::Expansions, Kept::ForClang),
    (taken_names::check, Reads::Text, Kept::ForHip),
    (type_tags::check, Reads::Expansions, Kept::ForHip),
    (user_overloads::check, Reads::Expansions, Kept::Marked),
    (waits::check, Reads::Text, Kept::ForClang),
    (warp_hazards::check, Reads::Text, Kept::ForClang),
];

#[derive(Default)]
pub struct Outcome {
    /// None overlap.
    pub edits: Vec<Edit>,
    pub diagnostics: Vec<Diagnostic>,
    pub helpers: Vec<&'static Helper>,
    pub needs: Needs,
}

fn check(context: &Context, is_wanted: impl Fn(Reads) -> bool) -> Vec<Fix> {
    let mut fixes = Fixes { list: Vec::with_capacity(context.uses.len() + 16), author: 0 };
    for (author, &(rule, ..)) in
        RULES.iter().enumerate().filter(|(_, (_, reads, _))| is_wanted(*reads))
    {
        fixes.author = author;
        rule(context, &mut fixes);
    }
    fixes.list
}

pub fn run(context: &Context, place: HelperPlace) -> Outcome {
    let list = expansions::check(context);
    let mut fixes = Fixes { list, author: RULES.len() };
    // Includes come last, since the rules say what must be included.
    let helpers = includes::check(context, place, &mut fixes);
    if context.options.style != Style::Hip {
        return keep_cuda::run(context, place, fixes.list);
    }
    let edits = fix::resolve(context.syntax.source, &mut fixes.list);
    let diagnostics = levels::settle(context, fixes.list);
    Outcome { edits, diagnostics, helpers, needs: Needs::default() }
}
