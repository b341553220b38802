//! The rules for what nvcc accepts and clang does not, or reads otherwise.

pub mod bare_returns;
pub mod bindings;
pub mod builtin_variables;
pub mod complex_names;
pub mod constructors;
pub mod dependent_templates;
pub mod empty_pairs;
pub mod indices;
pub mod jumps;
pub mod launch_braces;
pub mod literal_suffix;
pub mod narrowing;
pub mod own_qualifiers;
pub mod pass_functions;
pub mod redeclarations;
pub mod register;
pub mod restrict;
pub mod shared_variables;
pub mod unroll;
pub mod variable_arrays;
pub mod vector_braces;
pub mod void_pointers;
