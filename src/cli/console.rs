//! The two streams: stdout carries the diff or the text, and stderr all that is said about it.

use std::io::{self, BufWriter, IsTerminal, Write};

use anstream::ColorChoice;
use bstr::ByteSlice;
use clap::builder::styling::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};

use crate::output::text::{BOLD, printable};

pub fn choose_color(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Always => ColorChoice::Always.write_global(),
        clap::ColorChoice::Never => ColorChoice::Never.write_global(),
        clap::ColorChoice::Auto => {}
    }
}

/// Says what kept a run from starting.
pub fn complain(message: &str) {
    say(error_line(message).as_bytes());
}

pub fn error_line(message: &str) -> String {
    let style = AnsiColor::Red.on_default().bold();
    format!("{style}error{style:#}: {}\n", printable(message))
}

/// A closed stderr is no reason to stop.
pub fn say(text: &[u8]) {
    let mut styled =
        anstream::AutoStream::new(Vec::new(), anstream::AutoStream::choice(&io::stderr()));
    let _ = styled.write_all(text).and_then(|()| io::stderr().write_all(&styled.into_inner()));
}

pub struct Console {
    stdout: BufWriter<io::Stdout>,
    colors_diff: bool,
    /// The first failure to write to stdout. Nothing more is written after it.
    failure: Option<io::Error>,
    progress: Option<ProgressBar>,
}

impl Console {
    pub fn new() -> Self {
        Self {
            stdout: BufWriter::with_capacity(1 << 16, io::stdout()),
            colors_diff: anstream::AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            failure: None,
            progress: None,
        }
    }

    /// Shows a bar, on a terminal, until the console is closed.
    pub fn show_progress(&mut self, steps: usize) {
        let style =
            ProgressStyle::with_template("{bar:40} {pos}/{len} files").expect("a fixed template");
        self.progress =
            io::stderr().is_terminal().then(|| ProgressBar::new(steps as u64).with_style(style));
    }

    pub fn step(&self) {
        self.progress.iter().for_each(|bar| bar.inc(1));
    }

    pub fn say(&mut self, text: &[u8]) {
        if !text.is_empty() {
            // A file's findings follow its diff where both streams go to one place.
            self.write(|stdout| stdout.flush());
            self.without_bar(|_| say(text));
        }
    }

    pub fn print(&mut self, bytes: &[u8]) {
        self.write(|stdout| stdout.write_all(bytes));
    }

    /// Drops the text's styles where stdout takes no colour.
    pub fn print_styled(&mut self, text: &str) {
        match self.colors_diff {
            true => self.print(text.as_bytes()),
            false => self.print(anstream::adapter::strip_str(text).to_string().as_bytes()),
        }
    }

    pub fn print_diff(&mut self, diff: &[u8]) {
        if !self.colors_diff {
            return self.print(diff);
        }
        for line in diff.split_inclusive(|&byte| byte == b'\n') {
            let style = match line {
                [b'-', b'-', b'-', b' ', ..] | [b'+', b'+', b'+', b' ', ..] => BOLD,
                [b'-', ..] => AnsiColor::Red.on_default(),
                [b'+', ..] => AnsiColor::Green.on_default(),
                [b'@', ..] => AnsiColor::Cyan.on_default(),
                _ => Style::new(),
            };
            let text = line.trim_end_with(|c| c == '\n' || c == '\r').to_str_lossy();
            let cells: Vec<_> = text.split('\t').map(printable).collect();
            self.write(|stdout| writeln!(stdout, "{style}{}{style:#}", cells.join("\t")));
        }
    }

    fn write(&mut self, write: impl FnOnce(&mut BufWriter<io::Stdout>) -> io::Result<()>) {
        if self.failure.is_none() {
            let shares_terminal = self.progress.is_some() && io::stdout().is_terminal();
            self.failure = match shares_terminal {
                true => self.without_bar(|stdout| write(stdout).and_then(|()| stdout.flush())),
                false => write(&mut self.stdout),
            }
            .err();
        }
    }

    fn without_bar<T>(&mut self, write: impl FnOnce(&mut BufWriter<io::Stdout>) -> T) -> T {
        match &self.progress {
            Some(bar) => bar.suspend(|| write(&mut self.stdout)),
            None => write(&mut self.stdout),
        }
    }

    pub fn has_lost_stdout(&self) -> bool {
        self.failure.is_some()
    }

    /// Flushes stdout. A reader that has had enough is no failure.
    pub fn close(&mut self) -> Result<(), String> {
        self.progress.take().iter().for_each(ProgressBar::finish_and_clear);
        self.write(|stdout| stdout.flush());
        match &self.failure {
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(format!("cannot write to stdout: {error}"))
            }
            _ => Ok(()),
        }
    }
}
