//! Decides which files get an output, what it is called, and what it holds.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bstr::ByteSlice;
use rustc_hash::{FxHashMap, FxHashSet};

use super::inputs::{Input, Link, Reader, Translated};
use super::job::{FileResult, FileStatus, JsonPath, Outcome};
use super::ledger::{Kind, Ledger};
use super::selection::relative;
use crate::edit::Edit;
use crate::output::text::path_bytes;
use crate::peers::torch::{has_marker, paths};
use crate::project::root;

/// A file to write. Its text is put together only then, so that few are in memory at once.
pub struct Output {
    pub path: PathBuf,
    pub is_marked: bool,
    file: Arc<Translated>,
    includes: Vec<Edit>,
}

impl Output {
    pub fn text(&self) -> Vec<u8> {
        self.file.draft.finish(&self.includes, self.is_marked)
    }
}

struct Plan<'a> {
    reader: &'a Reader<'a>,
    ledger: &'a Ledger,
    inputs: FxHashMap<PathBuf, Input>,
    has_output: FxHashMap<PathBuf, bool>,
    /// For each of PyTorch's output names, the listed files that it would give it, the heir first.
    claims: FxHashMap<PathBuf, Vec<&'a Path>>,
    outputs: FxHashMap<PathBuf, PathBuf>,
    taken: FxHashSet<PathBuf>,
}

/// Each output comes with the place of its result in [`Outcome::files`].
pub fn make(reader: &Reader, ledger: &Ledger, outcome: &mut Outcome) -> Vec<(usize, Output)> {
    let mut plan = Plan {
        reader,
        ledger,
        inputs: reader.read_all(),
        has_output: FxHashMap::default(),
        claims: claims(reader),
        outputs: FxHashMap::default(),
        taken: FxHashSet::default(),
    };
    let (mut seen, mut order) = (FxHashSet::default(), Vec::new());
    for root in &reader.selection.roots {
        plan.visit(root, &mut seen, &mut order);
    }
    for path in &order {
        if plan.has_output(path) {
            let output = plan.choose_name(path, outcome);
            plan.taken.insert(output.clone());
            plan.outputs.insert(path.clone(), output);
        }
    }
    let roots = FxHashSet::from_iter(&reader.selection.roots);
    order.iter().filter_map(|path| plan.report(path, !roots.contains(path), outcome)).collect()
}

/// Files outside this call count too, since a `setup.py` makes a call for each extension.
fn claims<'a>(reader: &'a Reader) -> FxHashMap<PathBuf, Vec<&'a Path>> {
    let mut claims = FxHashMap::<_, Vec<_>>::default();
    for path in &reader.selection.listed {
        claims.entry(reader.output_of(path)).or_default().push(path.as_path());
    }
    // `a_cuda.h` has a better right to `a_hip.h` than `a.h` has.
    claims.values_mut().for_each(|all| all.sort_by_key(|path| !path.as_os_str().len()));
    claims
}

impl Plan<'_> {
    fn translated(&mut self, path: &Path) -> Option<Arc<Translated>> {
        match self.inputs.entry(path.into()).or_insert_with(|| self.reader.read(path)) {
            Input::Translated(file) => Some(file.clone()),
            _ => None,
        }
    }

    fn visit(&self, path: &Path, seen: &mut FxHashSet<PathBuf>, order: &mut Vec<PathBuf>) {
        if seen.insert(path.into()) {
            for link in self.inputs[path].links().iter().filter(|link| link.is_noticed) {
                self.visit(&link.header, seen, order);
            }
            order.push(path.into());
        }
    }

    fn has_output(&mut self, path: &Path) -> bool {
        if let Some(&known) = self.has_output.get(path) {
            return known;
        }
        let Some(file) = self.translated(path) else { return false };
        // So each header in a cycle gets one, as with PyTorch.
        self.has_output.insert(path.into(), true);
        let has_output = file.differs
            || !self.reader.profile.is_extension
            || self.reader.output_of(path).parent() != path.parent()
            || file.links.iter().any(|link| {
                self.has_output(&link.header)
                    || self
                        .spelling(path, link)
                        .is_some_and(|it| it != file.draft.text[link.span.clone()])
            });
        self.has_output.insert(path.into(), has_output);
        has_output
    }

    fn choose_name(&mut self, path: &Path, outcome: &mut Outcome) -> PathBuf {
        let usual = self.reader.output_of(path);
        if usual == path {
            return usual;
        }
        let claims = self.claims.get(&usual).cloned().unwrap_or_default();
        let heirs: Vec<_> = claims.into_iter().take_while(|&other| other != path).collect();
        let obstacle = match heirs.iter().find(|heir| self.has_output(heir)) {
            Some(heir) => format!("is the output of {}", heir.display()),
            None if self.taken.contains(&usual) => "is another file's output".into(),
            None if self.is_hand_written(&usual, path) => "was not written by hipify".into(),
            None => return usual,
        };
        let numbered = (heirs.len().max(1) + 1..).map(|number| {
            let mut stem = usual.file_stem().unwrap_or_default().to_owned();
            stem.push(format!("_{number}"));
            if let Some(extension) = usual.extension() {
                stem.push(".");
                stem.push(extension);
            }
            usual.with_file_name(stem)
        });
        let is_free = |name: &PathBuf| {
            !self.taken.contains(name)
                && !self.claims.contains_key(name)
                && !self.is_hand_written(name, path)
        };
        let name = { numbered }.find(is_free).expect("the numbers do not end");
        outcome.warn(
            path,
            format!("{} {obstacle}, so this goes to {}", usual.display(), name.display()),
        );
        name
    }

    /// A file that cannot be read is left for the write to fail on.
    fn is_hand_written(&self, output: &Path, path: &Path) -> bool {
        let Input::Translated(file) = &self.inputs[path] else { return false };
        fs::read(output).is_ok_and(|present| {
            !present.is_empty()
                && !has_marker(&present)
                && !self.ledger.vouches_for(Kind::Output, output, &present)
                && present != self.output(path, file, output).text()
        })
    }

    /// What an include's path becomes. `None` leaves it.
    fn spelling(&self, includer: &Path, link: &Link) -> Option<Vec<u8>> {
        let target = self.outputs.get(&link.header).unwrap_or(&link.header);
        let Some(folder) = &link.found_in else {
            let way = relative(target, includer.parent()?);
            let output = self.reader.output_of(includer);
            // The includer may move to another folder and leave the header behind.
            return match root::tidy(&output.with_file_name(way.to_os_str_lossy())) == *target {
                true => link.is_noticed.then_some(way),
                false => Some(relative(target, output.parent()?)),
            };
        };
        link.is_noticed.then(|| relative(target, folder))
    }

    fn output(&self, path: &Path, file: &Arc<Translated>, output: &Path) -> Output {
        let edit =
            |link: &Link| Some(Edit { span: link.span.clone(), text: self.spelling(path, link)? });
        let is_marked = output != path && paths::is_marked(&path_bytes(path));
        let includes = file.links.iter().filter_map(edit).collect();
        Output { path: output.into(), is_marked, file: file.clone(), includes }
    }

    fn report(
        &self,
        path: &Path,
        is_reached: bool,
        outcome: &mut Outcome,
    ) -> Option<(usize, Output)> {
        let mut add = |hipified: Option<&Path>, status| {
            let hipified_path = hipified.map(|path| JsonPath(path.into()));
            outcome.files.push(FileResult {
                path: JsonPath(path.into()),
                hipified_path,
                status,
                is_reached,
            });
        };
        let file = match &self.inputs[path] {
            Input::Translated(file) => file,
            Input::Ignored(status) => {
                add(None, *status);
                return None;
            }
            Input::Failed(failure) => {
                outcome.fail(path, failure);
                return None;
            }
        };
        let output = self.outputs.get(path);
        match output {
            Some(output) => add(Some(output), FileStatus::Written),
            None => add(Some(path), FileStatus::Unchanged),
        }
        outcome.launches += file.draft.launches;
        outcome.unsupported.extend(file.draft.unsupported.iter().cloned());
        outcome.warnings.extend(file.findings.lines().map(String::from));
        output.map(|output| (outcome.files.len() - 1, self.output(path, file, output)))
    }
}
