//! Findings for people: the source line, marked, once for each cause in a file.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Renderer, Snippet};
use rustc_hash::FxHashMap;

use super::FileFindings;
use crate::finding::{Finding, Level};
use crate::output::text::{printable, printable_path};

pub fn write(file: &FileFindings, output: &mut dyn Write) -> io::Result<()> {
    let mut causes = FxHashMap::default();
    let mut groups: Vec<Vec<&Finding>> = Vec::new();
    for finding in file.findings {
        let next = groups.len();
        let group =
            *causes.entry((finding.rule(), finding.level(), &finding.flag.subject)).or_insert(next);
        groups.resize(groups.len().max(group + 1), Vec::new());
        groups[group].push(finding);
    }
    groups.iter().try_for_each(|group| writeln!(output, "{}\n", render(file, group)))
}

fn render(file: &FileFindings, group: &[&Finding]) -> String {
    use annotate_snippets::Level as Style;
    const MOST_LINES: usize = 8;
    let (finding, place) = (group[0], file.place(group[0]));
    let style = match finding.level() {
        Level::Error => Style::ERROR,
        Level::Warning => Style::WARNING,
        Level::Note => Style::NOTE,
    };
    let [before, marked, after] =
        [0..place.mark.start, place.mark.clone(), place.mark.end..place.excerpt.len()]
            .map(|part| printable(&place.excerpt[part].replace('\t', " ")).into_owned());
    let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    let snippet = Snippet::source(before + &marked + &after)
        .line_start(place.position.line)
        .path(printable_path(file.path()));
    let mut report =
        (style.primary_title(printable(&finding.message()).into_owned()).id(finding.rule()))
            .element(snippet.annotation(mark))
            .element(Style::HELP.message(printable(finding.help()).into_owned()));
    if group.len() > 1 {
        let lines: Vec<_> = group[1..]
            .iter()
            .take(MOST_LINES)
            .map(|other| file.place(other).position.line.to_string())
            .collect();
        let rest = if group.len() - 1 > MOST_LINES { ", ..." } else { "" };
        report = report.element(Style::NOTE.message(format!(
            "{} more in this file, at line {}{rest}",
            group.len() - 1,
            lines.join(", ")
        )));
    }
    Renderer::styled().render(&[report])
}
