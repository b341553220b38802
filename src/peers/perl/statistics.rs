//! `-print-stats`, in hipify-perl's format.

use super::Conversions;

#[derive(Default)]
pub struct Statistics {
    pub conversions: Conversions,
    /// Conversions that count towards the total, and have no line of their own.
    pub unlisted: usize,
    pub lines: usize,
    pub warnings: usize,
}

impl Statistics {
    pub fn is_empty(&self) -> bool {
        self.conversions.is_empty() && self.unlisted + self.warnings == 0
    }

    pub fn add(&mut self, other: Self) {
        for (names, count) in other.conversions {
            *self.conversions.entry(names).or_default() += count;
        }
        self.unlisted += other.unlisted;
        self.lines += other.lines;
        self.warnings += other.warnings;
    }

    pub fn text(&self, name: &str) -> String {
        let Self { conversions, unlisted, lines, warnings } = self;
        let total = unlisted + conversions.values().sum::<usize>();
        let names =
            conversions.iter().map(|((from, to), count)| format!("  {from} => {to}: {count}\n"));
        format!(
            "\n[HIPIFY] info: file '{name}' statistics:\n  CONVERTED refs count: {total}\n  \
             TOTAL lines of code: {lines}\n  WARNINGS: {warnings}\n\
             [HIPIFY] info: CONVERTED refs by names:\n{}",
            String::from_iter(names)
        )
    }
}
