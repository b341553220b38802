//! A line for each finding, as editors read a compiler's.

use super::{File, Printer};
use crate::finding::Finding;
use crate::output::text::{printable, printable_path};

pub struct Short;

impl Printer for Short {
    fn finding(&mut self, file: &File, finding: &Finding) -> String {
        let position = file.place(finding).position;
        format!(
            "{}:{}:{}: {}[{}]: {}\n",
            printable_path(file.path()),
            position.line,
            position.column,
            finding.level(),
            finding.rule(),
            printable(&finding.message())
        )
    }
}
