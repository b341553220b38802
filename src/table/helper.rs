//! The C++ headers of `mappings/compat/`.

#[derive(Debug, PartialEq)]
pub struct Helper {
    pub name: &'static str,
    needs: &'static [&'static str],
    /// A C compiler can read it.
    pub is_c: bool,
    pub text: &'static str,
}

/// A file that hipify-rs writes into the helpers' folder: a helper, an alias header or a script.
pub struct SupportFile {
    /// Its path from that folder.
    pub name: String,
    pub text: String,
}

impl SupportFile {
    pub fn new(name: &str, text: String) -> Self {
        Self { name: name.to_owned(), text }
    }
}

impl From<&Helper> for SupportFile {
    fn from(helper: &Helper) -> Self {
        Self { name: format!("{}.h", helper.name), text: helper.text.to_owned() }
    }
}

static HELPERS: &[Helper] = include!(concat!(env!("OUT_DIR"), "/helpers.rs"));

impl Helper {
    /// The folder at a project's root that holds the helpers.
    pub const FOLDER: &str = "hipify_compat";

    /// The helpers that tell host code of the warp's size and of the capability. The first has both.
    pub const HOST_QUERIES: [&str; 3] = ["capability_queries", "api_host_warp", "warp"];
    /// The file that only a port which claims no capability includes.
    pub const UNCLAIMED_ARCH: &str = "arch.h";
    /// The helper with the macro that makes a project's overload win over HIP's, and that macro.
    pub const PREFERRED: (&str, &str) = ("preferred", "HIPIFY_PREFERRED");

    /// Followed by a helper's name in capitals, it names the macro that holds the helper as a string.
    pub const TEXT_MACRO: &str = "HIPIFY_TEXT_";

    /// The helper with that macro, if hipRTC can compile this one.
    pub fn as_text(&self) -> Option<&'static Self> {
        Self::named(&format!("text_{}", self.name))
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        HELPERS.iter().find(|helper| helper.name == name)
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        HELPERS.iter()
    }

    /// The helpers that it includes.
    pub fn needs(&self) -> impl Iterator<Item = &'static Self> {
        self.needs.iter().filter_map(|name| Self::named(name))
    }

    /// The helper that an `#include`'s path names.
    pub fn included_by(path: &[u8]) -> Option<&'static Self> {
        let stem = path.strip_suffix(b".h")?;
        let (folder, name) = stem.split_at(stem.iter().rposition(|&byte| byte == b'/')?);
        folder
            .ends_with(Self::FOLDER.as_bytes())
            .then(|| Self::named(str::from_utf8(&name[1..]).ok()?))?
    }

    /// The helper that has this include guard.
    pub fn guarded_by(guard: &[u8]) -> Option<&'static Self> {
        let name = guard.strip_prefix(b"HIPIFY_COMPAT_")?.strip_suffix(b"_H")?;
        HELPERS.iter().find(|helper| helper.name.as_bytes().eq_ignore_ascii_case(name))
    }

    /// These helpers as text for the top of a file, marked so that no later run ports it.
    pub fn inline(helpers: &[&'static Self]) -> String {
        let all = Self::closure(helpers.iter().map(|helper| helper.name));
        let lines = all.iter().flat_map(|helper| helper.text.split_inclusive('\n'));
        let text: String = lines.filter(|line| !line.starts_with("#include \"")).collect();
        format!("// hipify: off\n{text}// hipify: on\n")
    }

    /// These helpers and all that they include, each after what it includes.
    pub fn closure<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<&'static Self> {
        let mut order = Vec::new();
        for helper in names.into_iter().filter_map(Self::named) {
            helper.visit(&mut order);
        }
        order
    }

    fn visit(&'static self, order: &mut Vec<&'static Self>) {
        if order.iter().all(|done| done.name != self.name) {
            for need in self.needs() {
                need.visit(order);
            }
            order.push(self);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{HELPERS, Helper};

    #[test]
    fn each_helper_is_known_by_its_guard() {
        for helper in HELPERS {
            let guard = helper.text.lines().find_map(|line| line.strip_prefix("#ifndef ")).unwrap();
            assert_eq!(Helper::guarded_by(guard.as_bytes()).map(|it| it.name), Some(helper.name));
        }
    }
}
