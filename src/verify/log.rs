//! Reads the errors in what clang printed.

use std::sync::LazyLock;

use regex::Regex;

/// Template errors run to pages.
const LONGEST_MESSAGE: usize = 400;

static LINE: LazyLock<Regex> = LazyLock::new(|| {
    let site = r"(?<path>.+?):(?<line>[0-9]+):(?:(?<column>[0-9]+):)?";
    let said = r"(?<kind>error|note|warning): (?<message>.*)";
    let pattern =
        format!(r"^(?:In file included from )?(?:{site} ?|[^ ]+: )?(?:(?:fatal )?{said})?$");
    Regex::new(&pattern).expect("a fixed pattern")
});

#[derive(Clone, PartialEq)]
pub struct Site {
    pub path: String,
    pub line: usize,
    /// In bytes, from 1.
    pub column: usize,
}

#[derive(Default)]
pub struct CompilerError {
    pub message: String,
    /// An error of the driver or of the code generator has none.
    pub site: Option<Site>,
    /// The first note.
    pub note: Option<String>,
    noted: Vec<Site>,
    /// The includes that lead to the site, the outermost first.
    includes: Vec<Site>,
}

impl CompilerError {
    /// The places that led to the error, the nearest first.
    pub fn sites(&self) -> impl Iterator<Item = &Site> {
        self.site.iter().chain(&self.noted).chain(self.includes.iter().rev())
    }
}

/// The log is of a run that failed, so it gives at least one error.
pub fn errors(log: &str) -> Vec<CompilerError> {
    let mut errors: Vec<CompilerError> = Vec::new();
    let mut includes = Vec::new();
    let mut follows_error = false;
    for found in log.lines().filter_map(|line| LINE.captures(line)) {
        let number = |name| found.name(name).and_then(|digits| digits.as_str().parse().ok());
        let site = found.name("path").zip(number("line")).map(|(path, line)| Site {
            path: path.as_str().to_owned(),
            line,
            column: number("column").unwrap_or(1),
        });
        let Some(kind) = found.name("kind").map(|kind| kind.as_str()) else {
            includes.extend(site);
            continue;
        };
        let (message, includes) = (shortened(&found["message"]), std::mem::take(&mut includes));
        match (kind, errors.last_mut()) {
            ("note", Some(error)) if follows_error => {
                error.noted.extend(site);
                if !message.starts_with("expanded from") {
                    error.note.get_or_insert(message);
                }
            }
            ("error", last) if !message.starts_with("too many errors") => {
                // clang does not repeat the includes for another error in the same header.
                let includes = match last.filter(|_| includes.is_empty() && site.is_some()) {
                    Some(last) => last.includes.clone(),
                    None => includes,
                };
                errors.push(CompilerError { message, site, includes, ..CompilerError::default() });
                follows_error = true;
            }
            _ => follows_error = false,
        }
    }
    if errors.is_empty() {
        errors.push(CompilerError { message: shortened(log.trim()), ..CompilerError::default() });
    }
    errors
}

fn shortened(message: &str) -> String {
    let mut chars = message.chars().map(|c| if c == '\n' { ' ' } else { c });
    let start: String = chars.by_ref().take(LONGEST_MESSAGE).collect();
    if chars.next().is_some() { start + " ..." } else { start }
}
