//! What a rule means, and what a name becomes, as text for a terminal. Does no I/O.

mod names;
mod rules;

use crate::catalog::Rule;
use crate::engine::Engine;
use crate::output::text::{BOLD, printable};
use crate::spelling;

pub use rules::list as list_rules;

/// All that is known by this word: `texture` is both a rule and a name. The error is for the user.
pub fn explain(word: &str, engine: &Engine) -> Result<String, String> {
    let word = bare(word);
    let mut parts = Vec::from_iter(Rule::named(word).map(rules::describe));
    parts.extend(names::describe(word, engine));
    if !parts.is_empty() {
        return Ok(parts.join("\n"));
    }
    let known = names::keys(&engine.table)
        .map(|(_, name)| name)
        .chain(Rule::names().map(|name| name as &str));
    let mut near = spelling::similar(word, known);
    if near.is_empty() && word.contains('-') {
        near.extend(spelling::nearest(word, Rule::names()));
    }
    let hint = match near.is_empty() {
        true => "a port leaves it as it is".to_owned(),
        false => format!("did you mean `{}`?", near.join("`, `")),
    };
    Err(format!("`{word}` is no rule, and no name or header in the table; {hint}"))
}

/// A word as it is copied from a source or from a finding, without what stood around it.
fn bare(word: &str) -> &str {
    let word = word.trim().trim_start_matches("#include");
    let word = word.split_once('[').map_or(word, |(_level, rule)| rule);
    let word = word.split_once('(').map_or(word, |(name, _arguments)| name);
    word.trim_matches(|c: char| c.is_whitespace() || "<>\"'`]:;".contains(c))
}

/// A paragraph of lines that fit a narrow terminal. Each but the first is indented.
fn wrapped(text: &str, indent: usize) -> String {
    const WIDTH: usize = 80;
    let (mut lines, mut column) = (String::new(), indent);
    for word in printable(text).split(' ') {
        if column > indent {
            let fits = column + word.len() < WIDTH;
            lines += &if fits { " ".to_owned() } else { format!("\n{:indent$}", "") };
            column = if fits { column + 1 } else { indent };
        }
        lines += word;
        column += word.len();
    }
    lines + "\n"
}
