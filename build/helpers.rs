//! Embeds `mappings/compat/*.h`, each with the other helpers that it includes.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::{Result, Source};

/// Returns the names of the helpers.
pub fn generate(sources: &[Source], out: &Path) -> Result<Vec<String>> {
    let mut rows = String::new();
    let mut add = |name: &str, text: &str| {
        // The helpers in C, and only they, open with a comment in C's style.
        let (needs, is_c) = (needs_of(text), text.starts_with("/*"));
        writeln!(
            rows,
            "Helper {{ name: {name:?}, needs: &{needs:?}, is_c: {is_c}, text: {text:?} }},"
        )
    };
    for Source { path, stem, text } in sources {
        if let Some(missing) =
            needs_of(text).iter().find(|&&need| sources.iter().all(|s| s.stem != need))
        {
            return Err(format!("{}: there is no helper {missing}.h", path.display()).into());
        }
        add(stem, text)?;
        if suits_hiprtc(text, sources) {
            add(&format!("text_{stem}"), &as_string(stem, text))?;
        }
    }
    fs::write(out.join("helpers.rs"), format!("&[\n{rows}]\n"))?;
    Ok(sources.iter().map(|source| source.stem.clone()).collect())
}

fn needs_of(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| line.strip_prefix("#include \"")?.strip_suffix(".h\"")).collect()
}

/// hipRTC can read neither the standard library nor the host's API.
fn suits_hiprtc(text: &str, sources: &[Source]) -> bool {
    let is_read = |path: &str| path.starts_with("hip/") || path.starts_with("cuda_");
    let suits =
        |need: &&str| sources.iter().any(|it| it.stem == *need && suits_hiprtc(&it.text, sources));
    text.lines().filter_map(|line| line.strip_prefix("#include <")).all(is_read)
        && !["std::", "hipError_t", "hipify_cu", "HIPIFY_CU_"].iter().any(|it| text.contains(it))
        && needs_of(text).iter().all(suits)
}

/// A header whose macro is the helper's code as a string, for a source that is compiled at run time.
fn as_string(name: &str, text: &str) -> String {
    let (needs, upper) = (needs_of(text), name.to_uppercase());
    let includes =
        String::from_iter(needs.iter().map(|need| format!("#include \"text_{need}.h\"\n")));
    let first =
        String::from_iter(needs.iter().map(|need| format!(" HIPIFY_TEXT_{}", need.to_uppercase())));
    let is_code = |line: &&str| {
        !line.is_empty()
            && !["#include \"", "#include <hip/hip_runtime", "//"]
                .iter()
                .any(|it| line.starts_with(it))
    };
    let lines = text.lines().filter(is_code).chain(["#line 1"]);
    let lines =
        String::from_iter(lines.map(|line| {
            format!(" \\\n  \"{}\\n\"", line.replace('\\', "\\\\").replace('"', "\\\""))
        }));
    format!(
        "/* {name}.h as a string, for a kernel that is compiled while the program runs. */\n\
         #ifndef HIPIFY_COMPAT_TEXT_{upper}_H\n#define HIPIFY_COMPAT_TEXT_{upper}_H\n\n\
         {includes}#define HIPIFY_TEXT_{upper}{first}{lines}\n\n#endif\n"
    )
}
