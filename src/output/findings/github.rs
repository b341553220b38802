//! Workflow commands, which GitHub Actions shows as annotations.

use std::path::Path;

use super::{File, Printer};
use crate::catalog::Level;
use crate::finding::Finding;
use crate::output::text::{path_text, printable};

pub struct Github;

impl Printer for Github {
    fn finding(&mut self, file: &File, finding: &Finding) -> String {
        let command = match finding.level() {
            Level::Error => "error",
            Level::Warning => "warning",
            Level::Note => "notice",
        };
        let place = file.place(finding);
        format!(
            "::{command} file={},line={},col={},endColumn={},title=hipify-rs ({})::{}%0Ahelp: {}\n",
            file_property(file.path()),
            place.position.line,
            place.position.column,
            place.end_column(),
            finding.rule(),
            data(&finding.message()),
            data(finding.help()),
        )
    }

    fn failure(&mut self, path: &Path, message: &str) -> String {
        format!("::error file={},title=hipify-rs::{}\n", file_property(path), data(message))
    }
}

/// The runner decodes the message and prints it, so a line end must not survive even encoded.
fn data(text: &str) -> String {
    printable(text).replace('%', "%25")
}

fn file_property(path: &Path) -> String {
    let encoded = [("%", "%25"), ("\r", "%0D"), ("\n", "%0A"), (":", "%3A"), (",", "%2C")]
        .iter()
        .fold(path_text(path), |text, (plain, code)| text.replace(plain, code));
    printable(&encoded).into_owned()
}
