//! The rules for what nvcc accepts and clang does not.

pub mod bindings;
pub mod braces;
pub mod constructors;
pub mod empty_pairs;
pub mod indices;
pub mod literal_suffix;
pub mod redeclarations;
pub mod register;
pub mod shared_variables;
pub mod unroll;
pub mod variable_arrays;
