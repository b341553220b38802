//! The rows of the table, in words.

use bstr::ByteSlice;

use super::{BOLD, wrapped};
use crate::catalog::Rule;
use crate::engine::Engine;
use crate::options::{Math, Options};
use crate::output::text::{counted, printable};
use crate::table::{Helper, Mapping, Role, Section, Table, Verdict};

const SECTIONS: [Section; 4] =
    [Section::Macros, Section::Members, Section::Headers, Section::Names];

/// A sentence about a name, and labelled details.
struct Card {
    headline: String,
    details: Vec<(&'static str, String)>,
}

pub fn describe(word: &str, engine: &Engine) -> Vec<String> {
    let table = &engine.table;
    let mut cards = of_rows(word, table);
    if cards.is_empty() {
        let card = (of_header(word, table))
            .or_else(|| of_pattern(word, table))
            .or_else(|| of_math(word, engine))
            .or_else(|| of_namespace(word, table))
            .or_else(|| of_shared_name(word, table))
            .or_else(|| of_target(word, table))
            .or_else(|| of_instruction(word));
        cards.extend(card);
    }
    cards.iter().map(Card::text).collect()
}

/// The names and headers that have a row in this profile.
pub fn keys(table: &Table) -> impl Iterator<Item = (&Mapping, &str)> {
    table.keys_starting(b"").filter_map(|key| {
        let name = SECTIONS.iter().find_map(|section| key.strip_prefix(&*section.key(b"")))?;
        Some((table.rows(table.name(key)?).next()?, name.to_str().ok()?))
    })
}

/// A row with a condition comes with the row that holds without it.
fn of_rows(word: &str, table: &Table) -> Vec<Card> {
    let mut cards = Vec::new();
    for section in [Section::Names, Section::Members, Section::Macros] {
        let entry = table.entry(section, word.as_bytes());
        for row in entry.into_iter().flat_map(|entry| table.rows(entry)) {
            let mut card = Card::of_row(word, row, table, str::to_owned);
            card.add(
                "where",
                (section == Section::Macros).then(|| "as a macro, in code and in #if".into()),
            );
            cards.push(card);
            if row.with.is_empty() && row.points_to.is_empty() {
                break;
            }
        }
    }
    cards
}

fn of_header(path: &str, table: &Table) -> Option<Card> {
    let row = table.header(path.as_bytes())?;
    let target = |target: &str| table.header_target(path.as_bytes(), target).as_bstr().to_string();
    let mut card = Card::of_row(path, row, table, target);
    if let (Verdict::Keep, Some(helper)) = (table.verdict(row), row.helper()) {
        card.headline = format!("{path} becomes {}", helper_path(helper));
    }
    let defines = table.defines(row);
    card.add("defines", (!defines.is_empty()).then(|| defines.join(", ")));
    Some(card)
}

fn of_pattern(word: &str, table: &Table) -> Option<Card> {
    let (row, target) = table.pattern(word.as_bytes())?;
    Some(Card::of_row(word, row, table, |_| target.clone()))
}

/// A name such as `cub::BlockReduce` has no row, and follows its namespace.
fn of_namespace(word: &str, table: &Table) -> Option<Card> {
    word.rmatch_indices("::").find_map(|(end, _)| {
        let (namespace, rest) = word.split_at(end);
        let row = table.row(Section::Names, namespace.as_bytes())?;
        let mut card = Card::of_row(word, row, table, |target| format!("{target}{rest}"));
        card.add("note", Some(format!("it has no row of its own, and follows {namespace}")));
        Some(card)
    })
}

fn of_math(word: &str, engine: &Engine) -> Option<Card> {
    let name = word.strip_prefix("std::").unwrap_or(word);
    let has = |role| engine.table.has_role(name.as_bytes(), role);
    let is_exact = has(Role::ExactMath);
    if !is_exact && !has(Role::MinMax) {
        return None;
    }
    let place = match engine.options.math {
        Math::Device if is_exact => "in the device-only code of .cu and .cuh files",
        Math::File => "anywhere in .cu and .cuh files",
        _ => {
            return Some(Card::new(format!(
                "std::{name} stays as it is; `--math file` rewrites it"
            )));
        }
    };
    let mut card = Card::new(format!("std::{name} becomes ::{name}"));
    card.add("where", Some(place.into()));
    Some(card)
}

fn of_shared_name(word: &str, table: &Table) -> Option<Card> {
    let roles = [Role::DeviceMarker, Role::RuntimeName, Role::VectorType, Role::Lock];
    table.name(word.as_bytes()).filter(|entry| entry.has_any(&roles))?;
    Some(Card::new(format!("{word} stays as it is: HIP has the same name")))
}

fn of_target(word: &str, table: &Table) -> Option<Card> {
    let is_target =
        |row: &Mapping| [&row.hip, &row.roc].into_iter().flatten().any(|target| target == word);
    let mut sources: Vec<_> =
        keys(table).filter(|(row, _)| is_target(row)).map(|(_, name)| name).collect();
    sources.dedup();
    (!sources.is_empty() && !word.is_empty()).then(|| {
        let mut card = Card::new(format!("{word} is already ported"));
        card.add("twin of", Some(sources.join(", ")));
        card
    })
}

fn of_instruction(word: &str) -> Option<Card> {
    if crate::ptx::has_opcode(word) {
        return Some(Card::new(format!("the PTX instruction {word} is translated into C++")));
    }
    let advice = crate::ptx::advice(word, None)?;
    let mut card = Card::new(format!("the PTX instruction {word} has no translation"));
    card.add("finding", Some(finding(Rule::InlinePtx)));
    card.add("help", Some(advice.into()));
    Some(card)
}

impl Card {
    fn new(headline: String) -> Self {
        Self { headline, details: Vec::new() }
    }

    fn add(&mut self, label: &'static str, text: Option<String>) {
        self.details.extend(text.map(|text| (label, text)));
    }

    /// `spell` makes the whole new name from the row's target.
    fn of_row(word: &str, row: &Mapping, table: &Table, spell: impl Fn(&str) -> String) -> Self {
        let verdict = table.verdict(row);
        let hip = row.hip.as_deref().map(&spell);
        let roc = row.roc.as_deref().map(&spell);
        let mut card = Self::new(match verdict {
            Verdict::Rename { target: "", .. } => format!("{word} is removed"),
            Verdict::Rename { target, .. } => format!("{word} becomes {}", spell(target)),
            Verdict::Keep => format!("{word} stays as it is"),
            Verdict::Unsupported => {
                format!("{word} is unsupported: it has no twin, and stays as it is")
            }
            Verdict::NeedsRocm(release) => format!(
                "{word} becomes {} with `--rocm {release}`; for an older ROCm it stays as it is",
                hip.as_deref().unwrap_or_default()
            ),
        });
        let source = if row.origin.user { " (your own mapping)" } else { "" };
        card.add("library", Some(format!("{}{source}", row.origin.library)));
        let oldest = (!row.origin.user).then(|| Options::default().rocm);
        let since = row.since.or(oldest).filter(|_| verdict != Verdict::Unsupported);
        card.add("ROCm", since.map(|release| format!("{release} and later")));
        let condition = format!("the file also uses: {}", row.with.join(" or "));
        card.add("where", (!row.with.is_empty()).then_some(condition));
        let condition = format!("the first argument points to: {}", row.points_to.join(" or "));
        card.add("where", (!row.points_to.is_empty()).then_some(condition));

        let chosen = match verdict {
            Verdict::Rename { target, .. } => Some(target),
            Verdict::NeedsRocm(_) => row.hip.as_deref(),
            _ => None,
        };
        if chosen == row.hip.as_deref() {
            card.add("--libs roc", roc.filter(|_| row.roc != row.hip));
            card.add_adaptations(row);
        } else {
            card.add("--libs hip", hip);
        }

        let general = match verdict {
            Verdict::Unsupported if row.rule().is_some() => None,
            Verdict::Unsupported if table.header(word.as_bytes()).is_some() => {
                Some(Rule::UnsupportedHeader)
            }
            Verdict::Unsupported => Some(Rule::UnsupportedName),
            Verdict::NeedsRocm(_) => Some(Rule::NeedsNewerRocm),
            Verdict::Rename { differs: true, .. } => Some(Rule::SignatureDiffers),
            _ => None,
        };
        for rule in general.into_iter().chain(row.rule()) {
            card.add("finding", Some(finding(rule)));
        }
        let usual = row.rule().or(general).map(|rule| rule.info().help.to_owned());
        card.add("help", row.help.clone().or(usual));
        card
    }

    fn add_adaptations(&mut self, row: &Mapping) {
        self.add("includes", row.header.clone());
        self.add("helper", row.helper().map(helper_path));
        self.add("in defined()", row.defined.clone());
        for (&count, target) in &row.arity {
            self.add("call", Some(format!("with {}, {target}", counted(count, "argument"))));
        }
        for (&count, template) in &row.arguments {
            self.add(
                "call",
                Some(format!("with {}, passes ({template})", counted(count, "argument"))),
            );
        }
        for (position, template) in &row.wrap {
            let text = template.replace('$', "x");
            self.add("call", Some(format!("argument {position}, x, becomes {text}")));
        }
        for (position, targets) in &row.swap {
            let pairs: Vec<_> =
                targets.iter().map(|(old, new)| format!("{old} becomes {new}")).collect();
            self.add("call", Some(format!("as argument {position}, {}", pairs.join(", "))));
        }
    }

    fn text(&self) -> String {
        const LABEL: usize = 12;
        let mut text = format!("{BOLD}{}{BOLD:#}\n", printable(&self.headline));
        for (label, detail) in &self.details {
            text += &format!("  {label:LABEL$} {}", wrapped(detail, LABEL + 3));
        }
        text
    }
}

fn finding(rule: Rule) -> String {
    format!("{}[{}]", rule.info().level, rule.info().name)
}

fn helper_path(helper: &Helper) -> String {
    format!("{}/{}.h", Helper::FOLDER, helper.name)
}
