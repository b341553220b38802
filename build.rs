//! Checks `mappings/` and compiles it, so that a run parses none of it.

#[path = "build/catalog.rs"]
mod catalog;
#[path = "src/syntax/fingerprint.rs"]
#[allow(dead_code, reason = "the library uses the rest")]
mod fingerprint;
#[path = "build/helpers.rs"]
mod helpers;
#[path = "build/json.rs"]
mod json;
#[path = "src/table/layout.rs"]
#[allow(dead_code, reason = "the library uses the rest")]
mod layout;
#[path = "src/table/peer_layout.rs"]
mod peer_layout;
#[path = "build/peers.rs"]
mod peers;
#[path = "src/table/role.rs"]
#[allow(dead_code, reason = "the library uses the rest")]
mod role;
#[path = "src/table/schema.rs"]
#[allow(dead_code, reason = "the library uses the rest")]
mod schema;
#[path = "build/table.rs"]
mod table;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The folders of `mappings/` that hold rows.
const ROW_FOLDERS: [&str; 2] = ["mappings", "mappings/compat"];

fn main() {
    widen_windows_stack();
    println!("cargo::rerun-if-changed=mappings");
    if let Err(error) = generate() {
        println!("cargo::error={}", error.to_string().replace('\n', " "));
    }
}

fn generate() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let rules = catalog::generate(&files("mappings/findings", "toml")?, &out)?;
    let helpers = helpers::generate(&files("mappings/compat", "h")?, &out)?;
    let known = schema::Known {
        is_rule: &|name| rules.iter().any(|rule| rule == name),
        nearest_rule: &|_| None,
        is_helper: &|name| helpers.iter().any(|helper| helper == name),
    };
    let mut sources = Vec::new();
    for folder in ROW_FOLDERS {
        sources.extend(files(folder, "toml")?);
    }
    for folder in ["ptx", "vendors"] {
        json::generate(&files(&format!("mappings/{folder}"), "toml")?, &out.join(folder))?;
    }
    peers::generate(&files("mappings/peers", "toml")?, &out)?;
    table::generate(&sources, &fs::read_to_string("mappings/declarations.h")?, &known, &out)
}

struct Source {
    path: PathBuf,
    stem: String,
    text: String,
}

fn files(folder: &str, extension: &str) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|found| found == extension) {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let text = fs::read_to_string(&path)?.replace("\r\n", "\n");
            sources.push(Source { path, stem, text });
        }
    }
    sources.sort_by(|a, b| a.stem.cmp(&b.stem));
    Ok(sources)
}

/// The limits on nesting are set for 8 MiB of stack, and Windows gives the main thread 1 or 2.
fn widen_windows_stack() {
    const BYTES: usize = 8 << 20;
    let target = |key| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    match (target("OS").as_str(), target("ENV").as_str()) {
        ("windows", "msvc") => println!("cargo::rustc-link-arg-bins=/STACK:{BYTES}"),
        ("windows", _) => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{BYTES}"),
        _ => {}
    }
}
