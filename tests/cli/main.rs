//! The command as users run it. One binary, so that it is linked once.

#[cfg(target_os = "linux")]
mod action;
mod build_files;
mod choosing;
mod completions;
mod configuration;
mod control;
mod depfile;
mod exec;
mod explain;
#[cfg(unix)]
mod faults;
mod first_run;
mod formats;
mod golden;
mod keep_cuda;
mod layers;
mod mirror;
mod odd_input;
#[cfg(unix)]
mod odd_trees;
mod order;
mod own_layer;
mod patches;
mod porting;
mod released;
mod report;
mod rules;
mod stand_ins;
mod support;
mod verify;
mod whose_code;
mod writing;
