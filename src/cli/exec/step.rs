//! What the toolkit's compilers call back for: the port of one source, or a look at host files.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use bstr::ByteSlice;

use crate::cli::args::InputArgs;
use crate::cli::console::{Console, error_line};
use crate::cli::reporter::Reporter;
use crate::cli::settings::{Purpose, Settings};
use crate::cli::summary::Summary;
use crate::cli::{Status, Usage};
use crate::file_kind::FileKind;
use crate::model::Switch;
use crate::options::Style;
use crate::output::findings::Format;
use crate::output::text::counted;
use crate::project::{Failure, Ported};
use crate::table::TOOLKIT;
use crate::toolkit::overlay::{self, Reach};

/// More switches than this are not met in one source.
const MOST_LAYERS: usize = 4;

struct Compile {
    settings: Settings,
    reach: Reach,
    ports: Vec<Result<Ported, Failure>>,
}

/// `step` is `host`, or a language and the folder for the ports, as in `hip:FOLDER`. The latter prints
/// whether to ask the preprocessor for more headers, and then the flags for clang, a line each.
pub fn run(step: &OsStr, mut input: InputArgs, files: &[OsString]) -> Result<Status, Usage> {
    let parts = step.as_encoded_bytes().split_once_str(":");
    let folder = parts.map(|(_, folder)| folder.to_path_lossy().into_owned());
    let first_kind = parts.map(|(language, _)| match language {
        b"hip" => FileKind::CudaSource,
        b"c" => FileKind::C,
        _ => FileKind::Cpp,
    });
    (input.quiet, input.choices.format) = (true, Some(Format::Short));
    // The model otherwise takes PyTorch's macro for defined, and reads code that is for nvcc alone.
    let mut undefined = vec!["USE_ROCM".to_owned()];
    if first_kind != Some(FileKind::CudaSource) {
        undefined.extend(TOOLKIT.host_lacks.iter().cloned());
    }
    undefined
        .retain(|name| input.choices.define.iter().all(|it| it.split('=').next() != Some(name)));
    input.choices.undefine.extend(undefined);

    let style = if folder.is_some() { Style::Hip } else { Style::HostFile };
    let mut compile = port(&input, style, files, first_kind)?;
    // The real flags leave a project's own HIP layer off, so its CUDA path is the one to port.
    for _ in 0..MOST_LAYERS {
        let layers = compile.ports.iter().flatten().filter_map(|ported| ported.port.layer.as_ref());
        let is_given = |switch: &Switch| {
            input.choices.define.iter().any(|it| it.split('=').next() == Some(&switch.name))
        };
        let Some(switch) = layers.into_iter().find(|&it| !it.is_on_unasked() && !is_given(it))
        else {
            break;
        };
        input.choices.undefine.push(switch.name.clone());
        compile = port(&input, style, files, first_kind)?;
    }

    let Compile { mut settings, reach, ports } = compile;
    settings.filter.add(&[], &["note".to_owned()])?;
    settings.quiet = false;
    let (mut console, mut summary, mut reporter) =
        (Console::new(), Summary::default(), Reporter::new(&settings));
    for ((source, _), port) in reach.files.iter().zip(&ports) {
        match port {
            Ok(ported) => reporter.tell(
                (&source.path, None),
                ported.port.findings.clone(),
                &mut console,
                &mut summary,
            ),
            Err(failure) => {
                reporter.fail(&source.path, &failure.to_string(), &mut console, &mut summary)
            }
        }
    }
    if let Some(folder) = folder {
        let ports = ports
            .iter()
            .zip(&reach.files)
            .filter_map(|(port, (_, paths))| Some((port.as_ref().ok()?, paths)));
        let path = overlay::write(&folder, ports).map_err(|error| Usage(error.to_string()))?;
        let mut lines = vec![
            if reach.is_partial { "ask" } else { "whole" }.to_owned(),
            "-ivfsoverlay".to_owned(),
            path.to_string_lossy().into_owned(),
        ];
        lines.extend(overlay::aliases_for(&settings.project.engine.table, &input.choices.define));
        console.print((lines.join("\n") + "\n").as_bytes());
    }
    if summary.denied > 0 {
        let denied = counted(summary.denied, "finding");
        console.say(error_line(&format!("{denied} denied, so the compile stops")).as_bytes());
    }
    console.close().map_err(Usage)?;
    Ok(match summary {
        Summary { failed: 1.., .. } => Status::Failed,
        Summary { denied: 1.., .. } => Status::Flagged,
        _ => Status::Done,
    })
}

fn port(
    input: &InputArgs,
    style: Style,
    files: &[OsString],
    first_kind: Option<FileKind>,
) -> Result<Compile, Usage> {
    let purpose = Purpose { only_reads: true, compiles: Some(style), ..Purpose::default() };
    let settings = Settings::resolve(input.clone(), purpose)?;
    let (project, current) = (&settings.project, &settings.names.current);
    let folders =
        Vec::from_iter(input.choices.include_dirs.iter().map(|folder| current.join(folder)));
    let named = files.iter().enumerate().filter_map(|(nth, name)| {
        // A header that is included before the source is looked for like any other.
        let places = std::iter::once(current).chain(&folders);
        let path: PathBuf = places.map(|place| place.join(name)).find(|path| path.is_file())?;
        let kind =
            first_kind.filter(|_| nth == 0).or(FileKind::of(&path)).unwrap_or(FileKind::Header);
        Some((path, kind))
    });
    let reach = overlay::reach(project, named.collect(), &folders);
    let ports = reach.files.iter().map(|(source, _)| project.port(source, false)).collect();
    Ok(Compile { settings, reach, ports })
}
