//! The catalog of rules: each one's example and repair, and the page that lists them.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::formats::parsed;
use crate::support::{Project, files_in};

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");
const INTRODUCTION: &str = "\
<!-- Generated from mappings/findings/*.toml. Refresh it with `HIPIFY_BLESS=1 cargo test`. -->

# Rules

Each finding belongs to one of these rules, and `hipify-rs explain RULE` prints the same text.
NAME stands for what the finding is about. The level is the usual one: an error becomes a warning in
code that may not be built. [Findings](findings.md) explains the levels, and how to deny or allow a rule.

| Rule | Level | Message |
|---|---|---|
";

#[derive(Deserialize)]
struct Entry {
    level: String,
    message: String,
    help: String,
    about: String,
    example: String,
    repair: String,
    #[serde(default)]
    args: Vec<String>,
    #[serde(default = "usual_file")]
    file: String,
    beside: Option<String>,
    includer: Option<String>,
}

fn usual_file() -> String {
    "example.cu".into()
}

fn catalog() -> BTreeMap<String, Entry> {
    let files = files_in(&Path::new(REPOSITORY).join("mappings/findings"));
    files.values().flat_map(|text| toml::from_slice::<BTreeMap<_, _>>(text).unwrap()).collect()
}

impl Entry {
    /// The rule and the level of each finding in this code.
    fn findings(&self, code: &str) -> Vec<[String; 2]> {
        let project = Project::new(&[(&self.file, &format!("{code}\n"))]);
        self.beside.iter().for_each(|path| project.write(path, ""));
        self.includer.iter().for_each(|text| project.write("includer.hip", text));
        let mut args: Vec<_> = self.args.iter().map(String::as_str).collect();
        args.extend([&self.file, "--format=json"]);
        let document = parsed(project.run(&args).exits(0));
        let findings = document["findings"].as_array().unwrap().iter();
        findings.map(|one| ["rule", "level"].map(|key| one[key].as_str().unwrap().into())).collect()
    }
}

#[test]
fn each_example_fires_and_its_repair_does_not() {
    let mut faults = Vec::new();
    // The rules of `verify` and `exec` need a real compiler, so `.ci/steps` runs their examples.
    let compiles =
        |entry: &Entry| entry.args.first().is_some_and(|it| it == "verify" || it == "exec");
    for (name, entry) in catalog().into_iter().filter(|(_, entry)| !compiles(entry)) {
        let found = entry.findings(&entry.example);
        if !found.contains(&[name.clone(), entry.level.clone()]) {
            faults.push(format!("the example of {name} gives {found:?}"));
        }
        let found = entry.findings(&entry.repair);
        if found.iter().any(|[rule, level]| *rule == name || level == "error") {
            faults.push(format!("the repair of {name} gives {found:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn explain_shows_each_rule_whole() {
    let project = Project::new(&[]);
    let list = project.run(&["explain"]).exits(0).stdout;
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for (name, entry) in catalog() {
        assert!(list.contains(&format!("  {name} ")));
        let shown = words(&project.run(&["explain", &name]).exits(0).stdout);
        for part in [entry.level, entry.about, entry.help, entry.example, entry.repair] {
            assert!(shown.contains(&words(&part)), "{name} lacks {part}");
        }
    }
}

#[test]
fn the_list_of_rules_is_fresh() {
    let path = Path::new(REPOSITORY).join("docs/rules.md");
    let page = page().unwrap();
    if std::env::var_os("HIPIFY_BLESS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    let stored = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(stored == page, "docs/rules.md is stale; run `HIPIFY_BLESS=1 cargo test`");
}

fn page() -> Result<String, std::fmt::Error> {
    let (mut table, mut sections) = (String::from(INTRODUCTION), String::new());
    for (name, entry) in catalog() {
        let Entry { level, message, help, about, example, repair, args, file, beside, includer } =
            entry;
        let message = message.replace("{name}", "NAME");
        writeln!(table, "| [`{name}`](#{name}) | {level} | {} |", message.replace('|', "\\|"))?;

        let language = match Path::new(&file).extension().and_then(|end| end.to_str()) {
            Some("txt" | "cmake") => "cmake",
            Some("mk") | None => "make",
            Some("py") => "python",
            Some(_) => "cpp",
        };
        write!(sections, "\n## {name}\n\n{about}\n\nHelp: {help}.\n\nExample")?;
        if !args.is_empty() || file != usual_file() {
            write!(sections, ", for `hipify-rs {}`", [args, vec![file]].concat().join(" "))?;
        }
        if let Some(path) = beside {
            write!(sections, ", in a project that has `{path}`")?;
        }
        if includer.is_some() {
            write!(sections, ", beside a HIP source that includes it")?;
        }
        let [example, repair] =
            [example, repair].map(|code| format!("```{language}\n{}\n```", code.trim_end()));
        write!(sections, ":\n\n{example}\n\nRepair:\n\n{repair}\n")?;
    }
    Ok(table + &sections)
}
