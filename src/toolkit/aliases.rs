//! Generates the alias headers. Each has the name of one of CUDA's, includes ROCm's in its place, and
//! gives CUDA's names their twins or helpers.

use std::collections::BTreeSet;
use std::fmt::Write;

use bstr::ByteSlice;

use crate::build_files::CMAKE_SWITCH;
use crate::table::{
    Alias, Helper, Needs, PLATFORM_MACRO, RUNTIME_HEADER, Section, SupportFile, TOOLKIT, Table,
    Warp,
};

/// No row chooses its target by more arguments than this, and no such call has more.
const MOST_ARGUMENTS: usize = 12;

struct Generator<'a> {
    table: &'a Table,
    needs: &'a Needs,
    /// No edit will reach the files that read these headers.
    is_for_unedited: bool,
}

/// With only the names that the project uses. Its sources include helpers while aliases are defined,
/// so each helper suspends them.
pub fn for_project(table: &Table, helpers: &[&'static Helper], needs: &Needs) -> Vec<SupportFile> {
    if helpers.is_empty()
        && needs.names.is_empty()
        && needs.headers.is_empty()
        && needs.build_files.is_empty()
    {
        return Vec::new();
    }
    let generator = Generator { table, needs, is_for_unedited: false };
    let macros =
        needs.macros.iter().filter_map(|name| table.macro_alias(name.as_bytes())?.0.helper());
    let rows = needs.headers.iter().filter_map(|path| table.header(path.as_bytes()));
    let of_headers =
        rows.flat_map(|row| [row.helper(), row.helper_for_c(), row.helper_for_host()]).flatten();
    let used =
        helpers.iter().copied().chain(generator.helpers()).chain(macros.clone()).chain(of_headers);
    let plain = Helper::closure(macros.map(|helper| helper.name));
    let helpers = Helper::closure(used.map(|helper| helper.name)).into_iter().map(|helper| {
        let text = match plain.contains(&helper) {
            true => helper.text.to_owned(),
            // A source may include a helper first, and HIP's header must still be read in our way.
            false => format!(
                "#include \"suspend.h\"\n#include \"runtime.h\"\n{}#include \"resume.h\"\n",
                helper.text
            ),
        };
        own_file(helper.name, text)
    });
    generator.files().into_iter().chain(helpers).collect()
}

/// With every name that only CUDA has. Device code is ported, and needs no alias.
pub fn for_any_host_file(table: &Table) -> Vec<SupportFile> {
    let keys = |section: Section| {
        let prefix = section.prefix();
        table.keys_starting(prefix).map(move |key| &key[prefix.len()..])
    };
    let text = |key: &[u8]| key.to_str_lossy().into_owned();
    let is_own = |name: &&[u8]| {
        crate::table::schema::is_identifier(&text(name))
            && table
                .alias(name, false)
                .is_some_and(|alias| !alias.is_shared() && alias.target.is_some())
    };
    let is_renamed = |path: &&[u8]| {
        !path.ends_with(b"/") && table.headers_for(path).is_some_and(|own| own != [text(path)])
    };
    let names = BTreeSet::from_iter(keys(Section::Names).filter(is_own).map(text));
    let needs = Needs {
        own_macros: names.clone(),
        names,
        macros: keys(Section::Macros)
            .filter(|name| table.macro_alias(name).is_some())
            .map(text)
            .collect(),
        headers: keys(Section::Headers).filter(is_renamed).map(text).collect(),
        ..Needs::default()
    };
    let generator = Generator { table, needs: &needs, is_for_unedited: true };
    let helpers = Helper::all().map(|helper| own_file(helper.name, helper.text.to_owned()));
    generator.files().into_iter().chain(helpers).collect()
}

fn own_file(name: &str, text: String) -> SupportFile {
    SupportFile::new(&format!("include/{}/{name}.h", Helper::FOLDER), text)
}

fn include_own(name: &str) -> String {
    format!("#include <{}/{name}.h>\n", Helper::FOLDER)
}

fn guarded(name: &str, body: &str) -> String {
    let guard = format!(
        "HIPIFY_ALIAS_{}",
        name.to_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_")
    );
    format!("#ifndef {guard}\n#define {guard}\n{body}#endif\n")
}

fn in_branch(test: &str, body: &str) -> String {
    if body.is_empty() { String::new() } else { format!("#{test}\n{body}#endif\n") }
}

/// A build for NVIDIA may search every folder of the project, and must still get NVIDIA's header.
fn unless_for_nvidia(path: &str, body: &str) -> String {
    let sign = &TOOLKIT.nvidia_sign;
    format!(
        "#if !defined(__HIP__) && !defined({PLATFORM_MACRO}) && __has_include(<{sign}>)\n\
         #include_next <{path}>\n#else\n{body}#endif\n"
    )
}

/// The helpers are C++11.
fn for_helpers(body: &str) -> String {
    in_branch("if defined(__cplusplus) && __cplusplus >= 201103L", body)
}

fn include_all(helpers: impl Iterator<Item = &'static Helper>) -> String {
    let (in_c, others): (Vec<_>, Vec<_>) = helpers.partition(|helper| helper.is_c);
    let [in_c, others] =
        [in_c, others].map(|all| String::from_iter(all.iter().map(|it| include_own(it.name))));
    in_c + &for_helpers(&others)
}

impl Generator<'_> {
    fn aliases(&self) -> impl Iterator<Item = (&str, Alias<'_>)> {
        let names = self.needs.names.iter();
        names.filter_map(|name| Some((name.as_str(), self.table.alias(name.as_bytes(), false)?)))
    }

    /// Those that the aliases point at, in order.
    fn helpers(&self) -> Vec<&'static Helper> {
        let names = BTreeSet::from_iter(
            self.aliases().filter_map(|(_, alias)| Some(alias.row.helper()?.name)),
        );
        names.into_iter().filter_map(Helper::named).collect()
    }

    fn files(&self) -> Vec<SupportFile> {
        let helpers = self.helpers();
        let (of_runtime, of_libraries): (Vec<_>, Vec<_>) =
            helpers.into_iter().partition(|helper| self.table.libraries_of(helper).is_empty());
        let sought =
            TOOLKIT.sought_headers.iter().filter(|_| self.needs.build_files.contains(CMAKE_SWITCH));
        let paths = BTreeSet::from_iter(
            self.needs.headers.iter().chain([&TOOLKIT.first_header]).chain(sought),
        );
        let headers = paths.into_iter().filter_map(|path| self.header(path, &of_libraries));
        let own = [
            own_file("names", self.names()),
            own_file("macros", self.macros()),
            own_file("runtime", self.runtime(&of_runtime)),
            own_file("suspend", self.suspend()),
            own_file("resume", self.resume()),
        ];
        headers.chain(own).collect()
    }

    fn header(&self, path: &str, helpers: &[&'static Helper]) -> Option<SupportFile> {
        let (table, row) = (self.table, self.table.header(path.as_bytes()));
        let mut body = include_own("suspend");
        for name in row.iter().flat_map(|row| table.defines(row)) {
            body += &in_branch(&format!("ifndef {name}"), &format!("#define {name} 1\n"));
        }
        body += &include_own("runtime");
        let first = row.iter().flat_map(|row| [row.helper_for_c(), row.helper_for_host()]);
        body.extend(first.flatten().map(|helper| include_own(helper.name)));
        for own in table.headers_for(path.as_bytes())? {
            _ = writeln!(body, "#include{} <{own}>", if own == path { "_next" } else { "" });
        }
        if TOOLKIT.libhipcxx.may_have(path) {
            let sign = &TOOLKIT.libhipcxx.sign;
            let test = format!("if __has_include(<{sign}>) && __has_include_next(<{path}>)");
            body += &in_branch(&test, &format!("#include_next <{path}>\n"));
        }
        let brought =
            helpers.iter().copied().filter(|helper| table.brings_helper(path.as_bytes(), helper));
        let brought = row.and_then(|row| row.helper()).into_iter().chain(brought);
        body += &include_all(brought);
        body += &(include_own("resume") + &include_own("macros"));
        // Such a header may be meant to be read more than once.
        let text = if row.is_some() { guarded(path, &body) } else { body };
        let text = if self.is_for_unedited { text } else { unless_for_nvidia(path, &text) };
        Some(SupportFile::new(&format!("include/{path}"), text))
    }

    fn runtime(&self, helpers: &[&'static Helper]) -> String {
        let unasked = TOOLKIT.unasked_headers.iter().map(|path| format!("#include <{path}>\n"));
        let mut body = format!(
            "/* Unlike CUDA's, HIP's calls warn when their result is not read. */\n\
             #pragma push_macro(\"nodiscard\")\n#define nodiscard maybe_unused\n\
             #include <{}_api.h>\n#pragma pop_macro(\"nodiscard\")\n",
            RUNTIME_HEADER.trim_end_matches(".h"),
        );
        body += &in_branch(
            "ifdef __HIP__",
            &format!("#include <{RUNTIME_HEADER}>\n{}", String::from_iter(unasked)),
        );
        if self.is_for_unedited {
            body += &include_own(Helper::HOST_QUERIES[0]);
        }
        body += &in_branch(
            "ifndef __HIP__",
            "/* The standard library spells this attribute. */\n#undef __noinline__\n",
        );
        body += &include_all(helpers.iter().copied());
        format!("/* What each of CUDA's headers brings. */\n{}", guarded("runtime", &body))
    }

    fn names(&self) -> String {
        let parameters = parameters(MOST_ARGUMENTS).join(", ");
        let mut body = String::new();
        let [mut plain, mut with_helpers, mut without_helpers] = [const { String::new() }; 3];
        let unless_own = |name: &str, line: String| match self.needs.own_macros.contains(name) {
            true => in_branch(&format!("ifndef {name}"), &line),
            false => line,
        };
        let definition = |name, alias| unless_own(name, definition(name, alias));
        for (name, alias) in self.aliases() {
            if !(alias.row.arity.is_empty() && alias.row.arguments.is_empty()) && body.is_empty() {
                _ = writeln!(body, "#define HIPIFY_BY_COUNT({parameters}, chosen, ...) chosen");
            }
            let define = |target: &str| unless_own(name, format!("#define {name} {target}\n"));
            match self.host_alias(name) {
                Some(target) => plain += &define(&target),
                None if alias.row.c.is_some() => {
                    with_helpers += &definition(name, alias);
                    without_helpers.extend(alias.row.c.as_deref().map(define));
                }
                None if alias.row.helper().is_none_or(|it| it.is_c) => {
                    plain += &definition(name, alias)
                }
                None => {
                    with_helpers += &definition(name, alias);
                    without_helpers.extend(
                        self.table.alias(name.as_bytes(), true).map(|it| definition(name, it)),
                    );
                }
            }
        }
        body += &plain;
        body += &for_helpers(
            &(with_helpers
                + &if without_helpers.is_empty() {
                    String::new()
                } else {
                    format!("#else\n{without_helpers}")
                }),
        );
        format!("/* CUDA's names, and what each stands for. */\n{}", guarded("names", &body))
    }

    fn host_alias(&self, name: &str) -> Option<String> {
        let pattern = TOOLKIT.host_aliases.get(name).filter(|_| self.is_for_unedited)?;
        let target = &self.table.target;
        let warp = if target.warp == Warp::Native { "native" } else { "device" };
        Some(pattern.replace("WARP", warp).replace("ARCH", &target.capability?.arch().to_string()))
    }

    fn macros(&self) -> String {
        let mut text =
            "/* Each of CUDA's macros is defined once the header that has its twin is read. */\n"
                .to_owned();
        let rows = self.needs.macros.iter().filter(|name| !TOOLKIT.is_switch(name.as_bytes()));
        for (name, (row, target)) in
            rows.filter_map(|it| Some((it, self.table.macro_alias(it.as_bytes())?)))
        {
            let test = format!(
                "if defined({}) && !defined({name})",
                row.defined.as_deref().unwrap_or(target)
            );
            let helper = row.helper().map(|helper| include_own(helper.name)).unwrap_or_default();
            text += &in_branch(
                &test,
                &format!("{helper}{}\n", format!("#define {name} {target}").trim_end()),
            );
        }
        text
    }

    /// The aliases of names that ROCm's headers or the helpers spell too.
    fn suspended(&self) -> impl Iterator<Item = &str> {
        let is_spelled =
            |alias: &Alias| alias.target.is_some_and(|it| alias.is_shared() || it.contains("::"));
        self.aliases().filter(move |(_, alias)| is_spelled(alias)).map(|(name, _)| name)
    }

    fn suspend(&self) -> String {
        let mut text =
            "/* ROCm's headers and the helpers are read between this file and resume.h. */\n"
                .to_owned();
        text += &in_branch(
            &format!("ifndef {PLATFORM_MACRO}"),
            &format!("#define {PLATFORM_MACRO} 1\n"),
        );
        for name in self.needs.macros.iter().filter(|name| TOOLKIT.is_switch(name.as_bytes())) {
            let twin = self.table.macro_alias(name.as_bytes()).map_or("", |(_, twin)| twin);
            text += &in_branch(
                &format!("if defined({name}) && !defined({twin})"),
                &format!("#define {twin} 1\n"),
            );
        }
        text += "#include \"names.h\"\n";
        text.extend(
            self.suspended().map(|name| format!("#pragma push_macro(\"{name}\")\n#undef {name}\n")),
        );
        text + &in_branch("ifdef __cplusplus", "extern \"C++\" {\n")
    }

    fn resume(&self) -> String {
        let popped = self.suspended().map(|name| format!("#pragma pop_macro(\"{name}\")\n"));
        format!(
            "/* Ends what suspend.h began. */\n{}{}",
            in_branch("ifdef __cplusplus", "}\n"),
            String::from_iter(popped)
        )
    }
}

fn parameters(count: usize) -> Vec<String> {
    (1..=count).map(|nth| format!("a{nth}")).collect()
}

fn definition(name: &str, alias: Alias) -> String {
    let (Some(target), row) = (alias.target, alias.row) else { return String::new() };
    // What a row does to a call is for its HIP flavour.
    if !alias.takes_arguments() || Some(target) != row.hip.as_deref() {
        return format!("{}\n", format!("#define {name} {target}").trim_end());
    }
    let Some(&last) = row.wrap.keys().next_back() else {
        let twin = |count: usize| row.arity.get(&count).map_or(target, String::as_str);
        let adapter = |count: usize| format!("HIPIFY_{name}_{count}");
        let adapters = row.arguments.iter().map(|(&count, template)| {
            let (name, arguments) = (adapter(count), template.replace('$', "a"));
            format!(
                "#define {name}({}) {}({arguments})\n",
                parameters(count).join(", "),
                twin(count)
            )
        });
        let targets =
            (1..=MOST_ARGUMENTS).rev().map(|count| match row.arguments.contains_key(&count) {
                true => adapter(count),
                false => twin(count).to_owned(),
            });
        return format!(
            "{}#define {name}(...) HIPIFY_BY_COUNT(__VA_ARGS__, {}, 0)(__VA_ARGS__)\n",
            String::from_iter(adapters),
            Vec::from_iter(targets).join(", "),
        );
    };
    let parameters = parameters(last);
    let arguments = parameters.iter().zip(1..).map(|(name, nth)| {
        row.wrap.get(&nth).map_or(name.clone(), |template| template.replace('$', name))
    });
    let arguments = Vec::from_iter(arguments).join(", ");
    format!("#define {name}({}, ...) {target}({arguments}, ##__VA_ARGS__)\n", parameters.join(", "))
}
