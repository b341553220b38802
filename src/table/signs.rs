//! `mappings/vendors/signs.toml`, parsed when it is first asked for.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

pub static SIGNS: LazyLock<Signs> = LazyLock::new(|| {
    serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/vendors/signs.json")))
        .expect("the tests parse it")
});

#[derive(Deserialize)]
pub struct Signs {
    pub nvidia: Nvidia,
    pub amd: Amd,
}

#[derive(Deserialize)]
pub struct Nvidia {
    name_prefixes: Vec<String>,
    constant_prefixes: Vec<String>,
    builtin_prefixes: Vec<String>,
    header_prefixes: Vec<String>,
    pub programs: Vec<String>,
    pub libraries: Vec<String>,
    pub in_plain_code: Vec<String>,
    pub ptx: Vec<String>,
    pub code: Vec<String>,
    pub lost_options: Vec<String>,
    pub generator_states: Vec<String>,
    pub borrowed_handles: Vec<String>,
    pub bfloat_headers: Vec<String>,
    pub compile_options: BTreeMap<String, String>,
}

#[derive(Deserialize)]
pub struct Amd {
    name_prefixes: Vec<String>,
    stems: Vec<String>,
    runtime_headers: Vec<String>,
    pub gpus: Vec<String>,
    texture_gpus: Vec<String>,
    pub untyped_handles: Vec<String>,
}

fn begins_with_any(text: &[u8], prefixes: &[String]) -> bool {
    prefixes.iter().any(|prefix| text.starts_with(prefix.as_bytes()))
}

impl Nvidia {
    pub fn may_own_name(&self, name: &[u8]) -> bool {
        let goes_on = |prefix: &String| name.strip_prefix(prefix.as_bytes())?.first().copied();
        begins_with_any(name, &self.builtin_prefixes)
            || self.name_prefixes.iter().filter_map(goes_on).any(|next| next.is_ascii_uppercase())
    }

    pub fn may_own_constant(&self, name: &[u8]) -> bool {
        begins_with_any(name, &self.constant_prefixes)
    }

    pub fn is_stem(&self, text: &[u8]) -> bool {
        self.name_prefixes.iter().any(|it| it.as_bytes() == text)
    }

    pub fn owns_header(&self, path: &[u8]) -> bool {
        begins_with_any(path, &self.header_prefixes)
    }
}

impl Amd {
    pub fn has_texture_units(&self, gpu: &str) -> bool {
        begins_with_any(gpu.as_bytes(), &self.texture_gpus)
    }

    pub fn is_stem(&self, text: &[u8]) -> bool {
        self.stems.iter().any(|it| it.as_bytes() == text)
    }

    pub fn is_runtime(&self, header: &[u8]) -> bool {
        self.runtime_headers.iter().any(|it| it.as_bytes() == header)
    }

    pub fn owns_name(&self, name: &[u8]) -> bool {
        begins_with_any(name, &self.name_prefixes)
    }
}
