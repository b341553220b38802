//! Compiles a ported tree with the user's HIP compiler, and turns its errors into findings.

mod children;
mod compiler;
mod log;
mod sources;

use std::path::{Path, PathBuf};
use std::{fs, io};

use bstr::ByteSlice;

use crate::catalog::Rule;
use crate::finding::{Diagnostic, Finding};
use crate::project::root::Names;
use crate::project::{Project, Source};
use crate::syntax::is_name_byte;
use crate::table::{Helper, Section, Verdict};

pub use compiler::{Build, Compiler};
use log::{CompilerError, Site};
pub use sources::{Job, jobs};

pub struct Verifier<'a> {
    pub compiler: Compiler,
    pub build: Build,
    pub project: &'a Project,
    pub names: &'a Names,
}

impl Verifier<'_> {
    /// The errors, each with the file that it is in. A source that fails has at least one.
    pub fn errors(&self, source: &Source) -> io::Result<Vec<(PathBuf, Finding)>> {
        let failure = self.compiler.compile(
            source,
            &self.build,
            self.project.flags_of(&source.path),
            self.names,
        )?;
        let errors = failure.as_deref().map(log::errors).unwrap_or_default();
        Ok(errors.iter().map(|error| self.finding(error, &source.path)).collect())
    }

    fn finding(&self, error: &CompilerError, source: &Path) -> (PathBuf, Finding) {
        let own = error.sites().find_map(|site| Some((self.own_file(site, source)?, site)));
        let path = own.as_ref().map_or(source, |(path, _)| path);
        let site = own.as_ref().map(|&(_, site)| site);

        let mut help = Vec::new();
        if let Some(origin) = error.site.as_ref().filter(|&origin| Some(origin) != site) {
            help.push(format!("the error itself is at {}:{}", origin.path, origin.line));
        }
        if path != source {
            help.push(format!("met while compiling {}", self.names.to_open(source).display()));
        }
        help.push(self.advice(error));

        let text = fs::read(path).unwrap_or_default();
        let start = site.map_or(0, |site| offset_of(site, &text));
        let length = text[start..].iter().take_while(|&&byte| is_name_byte(byte)).count();
        let diagnostic = Diagnostic {
            subject: error.message.clone(),
            help: Some(help.join("; ")),
            ..Diagnostic::new(Rule::CompileError, start..start + length.max(1), "")
        };
        (path.to_owned(), Finding::in_text(diagnostic, &text))
    }

    /// The file of a site, if it is one that the user can mend.
    fn own_file(&self, site: &Site, source: &Path) -> Option<PathBuf> {
        let path = self.names.current.join(&site.path).canonicalize().ok()?;
        let is_own =
            path.starts_with(&self.names.root) && !path.parent()?.ends_with(Helper::FOLDER);
        (path == source || (is_own && path.is_file())).then_some(path)
    }

    fn advice(&self, error: &CompilerError) -> String {
        let table = &self.project.engine.table;
        let quoted = error.message.split('\'').nth(1).unwrap_or_default();
        let is_missing_file = error.message.ends_with("file not found");
        let row = match is_missing_file {
            true => table.header(quoted.as_bytes()),
            false => table.row(Section::Names, quoted.as_bytes()),
        };
        match (row.map(|row| table.verdict(row)), &error.note) {
            (Some(Verdict::Rename { .. }), _) => {
                format!(
                    "`{quoted}` is CUDA's; if the file is not ported yet, run `hipify-rs --write`"
                )
            }
            (Some(Verdict::Unsupported | Verdict::NeedsRocm(_)), _) => {
                format!("`hipify-rs explain {quoted}` says what to try")
            }
            _ if is_missing_file => "name its folder with -I, or install its library".to_owned(),
            (_, Some(note)) => format!("the compiler adds: {note}"),
            _ => Rule::CompileError.info().help.to_owned(),
        }
    }
}

fn offset_of(site: &Site, text: &[u8]) -> usize {
    let mut lines = text.lines_with_terminator();
    let start: usize = lines.by_ref().take(site.line.saturating_sub(1)).map(<[u8]>::len).sum();
    start
        + site
            .column
            .saturating_sub(1)
            .min(lines.next().map_or(0, |line| line.trim_ascii_end().len()))
}
