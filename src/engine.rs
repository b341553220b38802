//! Ports one file: parses it, runs the rules, and gathers their edits and findings. Does no I/O.

use std::collections::BTreeMap;

use bstr::ByteSlice;

use crate::build_files::{self, Setting};
use crate::catalog::Rule;
use crate::defines::Defines;
use crate::edit::{Edits, Overlap};
use crate::file_kind::BuildKind;
use crate::file_kind::FileKind;
use crate::finding::{Diagnostic, Finding};
use crate::model::{
    Context, Facts, Included, NoHeaders, Shelf, Switch, Unit, may_hold_cuda, switch_in,
};
use crate::options::Options;
use crate::rules::{self, HelperPlace};
use crate::syntax::lines::Locator;
use crate::syntax::{MAX_NESTING, TooDeep};
use crate::table::{Helper, Needs, Table};

pub const MAX_SIZE: usize = 64 << 20;
/// A file up to this size is searched, and is fine if it has nothing to port.
pub const MAX_SEARCHED: usize = 1 << 30;
/// Dense data has a token for each of its bytes, and a token takes some twenty bytes of memory.
const MOST_COMMAS: usize = 8_000_000;

/// Why a file is not ported.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("it is larger than {} MiB", MAX_SIZE >> 20)]
    TooLarge,
    #[error("it has more than {} million commas; move its data to a file with no CUDA", MOST_COMMAS / 1_000_000)]
    TooDense,
    #[error("it is saved as UTF-16 or UTF-32, which HIP's compiler cannot read; save it as UTF-8")]
    WideText,
    #[error("it holds NUL bytes, so it is taken for binary data")]
    Binary,
    #[error(
        "line {0} has a carriage return (CR) with no line feed; save it with LF or CRLF line ends"
    )]
    LoneCarriageReturn(usize),
    #[error("brackets or #if groups nest more than {MAX_NESTING} deep at line {0}")]
    TooDeep(usize),
    #[error(
        "two rewrites overlap at line {0}, which is a bug in hipify-rs; put `hipify: off` and `hipify: on` comments around that line"
    )]
    Overlap(usize),
}

/// How often each name was met, by library and name.
pub type Counts = BTreeMap<(String, String), Count>;

#[derive(Clone, Copy, Debug, Default)]
pub struct Count {
    pub ported: usize,
    pub left: usize,
}

#[derive(Default)]
pub struct Port {
    pub edits: Edits,
    pub findings: Vec<Finding>,
    /// The helpers that the ported file includes.
    pub helpers: Vec<&'static Helper>,
    pub needs: Needs,
    /// Empty unless [`Engine::counts_names`] is set.
    pub counts: Counts,
    /// The file is left to the project's own HIP layer, which this selects.
    pub layer: Option<Switch>,
    /// It was taken for CUDA only because nothing in it or in its headers says otherwise.
    pub is_open: bool,
    /// It is no port of ours, and has no header of CUDA's and no call of its runtime.
    pub lacks_runtime: bool,
    /// It includes a header of the project's that was not found.
    pub lacks_own_header: bool,
}

impl Port {
    pub fn has_work(&self) -> bool {
        !self.edits.is_empty() || !self.findings.is_empty() || !self.needs.names.is_empty()
    }

    pub fn left_to(layer: &Switch) -> Self {
        Self { layer: Some(layer.clone()), ..Self::default() }
    }
}

pub struct Engine {
    pub options: Options,
    pub table: Table,
    pub counts_names: bool,
    /// Unless this is set, findings are placed only in the input.
    pub places_output: bool,
}

impl Engine {
    pub fn new(options: Options) -> Self {
        Self {
            table: Table::new(options.target()),
            options,
            counts_names: false,
            places_output: true,
        }
    }

    /// False if a glance shows that the file has nothing to port, and its headers give no reason either.
    pub fn is_worth_parsing(
        &self,
        source: &[u8],
        kind: FileKind,
        has_reason: impl Fn(&[u8]) -> bool,
    ) -> Result<bool, Refusal> {
        is_worth_reading(source, |text| {
            !text.is_empty()
                && (kind.is_cuda() || may_hold_cuda(text, &self.table) || has_reason(text))
        })
    }

    pub fn parse<'a>(&'a self, source: &'a [u8], kind: FileKind) -> Result<Unit<'a>, Refusal> {
        self.parse_under(&self.options.defines, source, kind)
    }

    pub fn parse_under<'a>(
        &'a self,
        defines: &'a Defines,
        source: &'a [u8],
        kind: FileKind,
    ) -> Result<Unit<'a>, Refusal> {
        if source.len() > MAX_SIZE {
            return Err(Refusal::TooLarge);
        } else if source.len() > MOST_COMMAS
            && memchr::memchr_iter(b',', source).count() > MOST_COMMAS
        {
            return Err(Refusal::TooDense);
        }
        Unit::new(source, kind, &self.table, defines)
            .map_err(|TooDeep(offset)| Refusal::TooDeep(line_of(source, offset)))
    }

    pub fn port(&self, unit: &Unit, file: &dyn Included, helpers: HelperPlace) -> Port {
        let shelf = Shelf::new();
        let context = Context::new(unit, file, &self.options, &shelf);
        if let Some(switch) = context.switch {
            let own = switch_in(file).map(|it| {
                let help =
                    format!("build with that switch; `{}` ports the CUDA path anyway", it.flag());
                Diagnostic {
                    help: Some(help),
                    ..Diagnostic::new(Rule::OwnHipLayer, it.span.clone(), &it.name)
                }
            });
            // The toolkit's alias headers supply whatever a layer lacks.
            let gaps = (!self.options.is_for_one_compile).then(|| context.gaps_in_layer(switch));
            let gaps = gaps.into_iter().flatten();
            let gaps = gaps.map(|(span, name)| Diagnostic::new(Rule::BeyondHipLayer, span, name));
            let diagnostics = gaps.chain(own).filter(|it| !unit.control.allows(it)).collect();
            let findings = Finding::locate(diagnostics, unit.syntax.source, &Edits::default());
            return Port { findings, ..Port::left_to(switch) };
        } else if file.facts().is_amd_side_of_layer()
            && !context.uses.iter().any(|it| it.target().is_some() && !unit.is_declared_at(it.name))
        {
            return Port::default();
        }
        let port = match context.with_thresholds() {
            Some(unit) => self.port_in(&context.for_other(&unit, file), helpers),
            None => self.port_in(&context, helpers),
        };
        Port {
            is_open: context.language.is_open(),
            lacks_runtime: !context.shows_runtime(),
            lacks_own_header: context.lacks_own_header(),
            ..port
        }
    }

    fn port_in(&self, context: &Context, helpers: HelperPlace) -> Port {
        let (source, outcome) = (context.syntax.source, rules::run(context, helpers));
        let edits =
            Edits::new(source, outcome.edits).expect("fixes resolve to edits that do not overlap");
        Port {
            findings: match self.places_output {
                true => Finding::locate(outcome.diagnostics, source, &edits),
                false => Finding::locate_in_input(outcome.diagnostics, source),
            },
            edits,
            helpers: outcome.helpers,
            needs: outcome.needs,
            counts: if self.counts_names { count_names(context) } else { Counts::new() },
            ..Port::default()
        }
    }

    pub fn port_build_file(&self, source: &[u8], kind: BuildKind) -> Result<Port, Refusal> {
        self.port_build_file_among(source, kind, &|_| false, HelperPlace::Inline)
    }

    /// `keeps_name` says of a path in the file whether `--rename` leaves it as it is.
    pub fn port_build_file_among(
        &self,
        source: &[u8],
        kind: BuildKind,
        keeps_name: &dyn Fn(&[u8]) -> bool,
        helpers: HelperPlace,
    ) -> Result<Port, Refusal> {
        if !is_worth_reading(source, build_files::may_need_port)? {
            return Ok(Port::default());
        }
        if let Some(offset) = build_files::lone_carriage_return(source) {
            return Err(Refusal::LoneCarriageReturn(line_of(source, offset)));
        }
        let way_to_helpers = if let HelperPlace::Beneath(way) = helpers { Some(way) } else { None };
        let setting =
            Setting { options: &self.options, table: &self.table, keeps_name, way_to_helpers };
        let (edits, diagnostics) = build_files::port(source, kind, setting)
            .map_err(|Overlap(offset)| Refusal::Overlap(line_of(source, offset)))?;
        Ok(Port {
            needs: build_files::needs_of(&edits.apply(source)),
            findings: Finding::locate(diagnostics, source, &edits),
            edits,
            ..Port::default()
        })
    }

    /// Ports a buffer that has no project, with its helpers inline.
    pub fn port_alone(&self, source: &[u8], kind: FileKind) -> Result<Port, Refusal> {
        if !self.is_worth_parsing(source, kind, |_| false)? {
            return Ok(Port::default());
        }
        let unit = self.parse(source, kind)?;
        Ok(self.port(&unit, &NoHeaders(&Facts::of(&unit)), HelperPlace::Inline))
    }
}

/// Refuses a file that needs a port and cannot be read as text.
fn is_worth_reading(source: &[u8], is_needed: impl Fn(&[u8]) -> bool) -> Result<bool, Refusal> {
    if source.len() > MAX_SIZE {
        let has_nothing = source.len() <= MAX_SEARCHED && !is_needed(source);
        return if has_nothing { Ok(false) } else { Err(Refusal::TooLarge) };
    }
    // A stray NUL in a comment is no reason to refuse a file; compilers accept it.
    if memchr::memchr_iter(0, source).nth(source.len() / 1024).is_some() {
        let is_wide = [&b"\xff\xfe"[..], b"\xfe\xff", b"\0\0\xfe\xff"]
            .iter()
            .any(|bom| source.starts_with(bom))
            || memchr::memchr_iter(0, source).count() > source.len() * 2 / 5;
        let refusal = if is_wide { Refusal::WideText } else { Refusal::Binary };
        return if is_needed(&source.replace("\0", "")) { Err(refusal) } else { Ok(false) };
    }
    Ok(is_needed(source))
}

pub fn line_of(source: &[u8], offset: usize) -> usize {
    Locator::new(source).locate(offset).line
}

fn count_names(context: &Context) -> Counts {
    use crate::table::Verdict;
    let mut counts = Counts::new();
    for found in context.uses.iter().filter(|found| found.verdict != Verdict::Keep) {
        let name = context.syntax.joined(found.tokens()).to_str_lossy().into_owned();
        let count = counts.entry((found.mapping.origin.library.clone(), name)).or_default();
        match found.verdict {
            Verdict::Rename { .. } => count.ported += 1,
            _ => count.left += 1,
        }
    }
    counts
}
