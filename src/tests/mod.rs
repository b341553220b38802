//! Tests of the parser, the model and the rules on snippets, with no process and no file.

mod dialect;
mod harness;
mod kernels;
mod leftovers;
mod libraries;
mod macros;
mod model;
mod parser;
mod results;
mod rules;
mod waits;
