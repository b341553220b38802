//! Answers that are worked out once for each folder.

use std::ffi::OsString;
use std::path::Path;
use std::sync::{Mutex, OnceLock};

use rustc_hash::FxHashMap;

/// Like the headers that they are about, the answers live as long as the process.
pub struct ByFolder<T: 'static>(Mutex<FxHashMap<OsString, &'static OnceLock<T>>>);

impl<T> Default for ByFolder<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> ByFolder<T> {
    pub fn get(&self, folder: &Path, answer: impl FnOnce() -> T) -> &'static T {
        let cell = {
            let mut cells = self.0.lock().expect("no holder panics");
            let known = cells.get(folder.as_os_str()).copied();
            known.unwrap_or_else(|| cells.entry(folder.into()).or_insert(Box::leak(Box::default())))
        };
        cell.get_or_init(answer)
    }
}
