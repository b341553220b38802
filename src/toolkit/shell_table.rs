//! Writes the rows of `mappings/build/` for the shell, which is all that a build is sure to have.

use std::fmt::Write;

use crate::build_files::table::{FLAGS, LIBRARIES};
use crate::table::{TOOLKIT, Table};

pub fn text(table: &Table) -> String {
    let mut text = format!(
        "# What nvcc's flags and libraries become.\n\
         cuda_version={}\nleast_standard={}\nfirst_header={}\nidentifying_sources='@({})'\nhost_only=({})\n",
        TOOLKIT.version,
        table.target.least_standard(),
        TOOLKIT.first_header,
        TOOLKIT.identifying_sources.join("|"),
        FLAGS.host_only.0.join(" "),
    );
    _ = writeln!(text, "gcc_only=({})", TOOLKIT.gcc_only.join(" "));
    text += "declare -A switches=(\n";
    for name in &TOOLKIT.switches {
        table
            .macro_alias(name.as_bytes())
            .inspect(|(_, twin)| _ = writeln!(text, "  [{name}]={twin}"));
    }
    text += ")\ndeclare -A twins=(\n";
    let libs = table.target.libs;
    // A linker script must name something, so a library that is not needed stands for the runtime.
    let runtime = LIBRARIES.runtime(libs);
    for row in &LIBRARIES.libraries {
        if let Some(twin) = row.twin(libs).or(runtime.filter(|_| row.needless)) {
            let pairs = row.names.0.iter().map(|name| format!(" [{name}]={}", twin.library));
            _ = writeln!(text, " {}", String::from_iter(pairs));
        }
    }
    text += ")\n\nlook_up() {\n  kind= to= action=\n  case $1 in\n";
    for row in &FLAGS.flags {
        let kind = row.value.map(|value| format!(" kind={}", value.word()));
        let to = row.to.as_ref().filter(|it| !it.is_empty()).map(|to| format!(" to='{to}'"));
        let to = to.or_else(|| row.is_same().then(|| " to=$1".to_owned()));
        let settings = match &row.action {
            Some(action) => format!("{} action={action}", kind.unwrap_or_default()),
            None => String::from_iter(kind.into_iter().chain(to)),
        };
        _ = writeln!(text, "    {}){settings} ;;", row.names.0.join(" | "));
    }
    text += "    *) return 1 ;;\n  esac\n}\n\ntwin_of_value() {\n  case $1 in\n";
    for row in FLAGS.flags.iter().filter(|row| row.action.is_none()) {
        for (value, to) in row.values.iter() {
            let patterns = Vec::from_iter(row.names.0.iter().map(|name| format!("{name}={value}")));
            _ = writeln!(text, "    {}) to='{to}' ;;", patterns.join(" | "));
        }
    }
    text + "    *) return 1 ;;\n  esac\n}\n"
}

/// The flags that give a struct its twin's name even before an alias header is read.
pub fn tags(table: &Table) -> String {
    let flag = |name: &String| {
        let tag = TOOLKIT.host_aliases.get(name).map(String::as_str);
        Some(format!("-D{name}={}", tag.or_else(|| table.alias(name.as_bytes(), true)?.target)?))
    };
    Vec::from_iter(TOOLKIT.forward_declared.iter().filter_map(flag)).join(" ")
}
