//! The command as users run it. One binary, so that it is linked once.

mod completions;
mod formats;
mod golden;
mod porting;
mod support;
