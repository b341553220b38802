//! The command as users run it. One binary, so that it is linked once.

#[cfg(target_os = "linux")]
mod action;
mod completions;
mod configuration;
mod control;
mod depfile;
mod explain;
mod formats;
mod golden;
mod overloads;
mod porting;
mod report;
mod rules;
mod support;
mod verify;
