//! Runs compilers so that they end when hipify-rs is told to.

use std::io;
use std::process::{Command, Output};

/// Elsewhere the console's interrupt reaches the compilers by itself.
#[cfg(not(unix))]
pub fn output(command: &mut Command) -> io::Result<Output> {
    command.output()
}

/// hipcc starts programs of its own, so each compiler leads a group of processes that ends as one.
#[cfg(unix)]
pub fn output(command: &mut Command) -> io::Result<Output> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;
    use std::sync::{Mutex, Once};

    use rustix::process::{Pid, Signal, kill_process_group};

    static RUNNING: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
    static HANDLER: Once = Once::new();
    let running = || RUNNING.lock().expect("no holder panics");
    HANDLER.call_once(|| {
        // Without the handler the compilers only outlive an interrupted run.
        let _ = ctrlc::set_handler(move || {
            let groups = running();
            groups.iter().for_each(|&group| _ = kill_process_group(group, Signal::TERM));
            std::process::exit(130);
        });
    });

    let mut groups = running();
    let child = command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let group = Pid::from_child(&child);
    groups.push(group);
    drop(groups);
    let output = child.wait_with_output();
    running().retain(|&other| other != group);
    output
}
