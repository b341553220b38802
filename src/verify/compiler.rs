//! Finds the user's HIP compiler, and runs it on one file.

use std::env;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::children;
use crate::file_kind::FileKind;
use crate::project::root::Names;
use crate::project::{Source, USUAL_FOLDERS};

const VARIABLES: [&str; 2] = ["HIPCC", "HIPCXX"];
const HOW_TO_NAME: &str =
    "name one with `--compiler PROGRAM` or the variable HIPCC, such as /opt/rocm/bin/hipcc";
/// It has 64-lane waves and texture units, so that it refuses only what every AMD GPU does.
const USUAL_GPU: &str = "gfx90a";
const NOWHERE: &str = if cfg!(windows) { "NUL" } else { "/dev/null" };

pub struct Compiler {
    program: OsString,
    /// What follows the program in a command such as `ccache hipcc`.
    leading: Vec<OsString>,
}

/// What the user's build would tell the compiler.
pub struct Build {
    pub gpus: Vec<String>,
    pub include_folders: Vec<PathBuf>,
    /// `-D` and `-U`.
    pub defines: Vec<String>,
    pub flags: Vec<OsString>,
}

impl Compiler {
    /// The error is for the user.
    pub fn find(named: Option<OsString>) -> Result<Self, String> {
        let is_set = |value: &OsString| !value.is_empty();
        let from_environment = || VARIABLES.iter().filter_map(env::var_os).find(is_set);
        if let Some(command) = named.or_else(from_environment) {
            return Self::parse(&command).started().map_err(|error| {
                format!(
                    "cannot run the HIP compiler `{}`: {error}; {HOW_TO_NAME}",
                    command.display()
                )
            });
        }
        let rocm = env::var_os("ROCM_PATH").filter(is_set).unwrap_or("/opt/rocm".into());
        let in_rocm = Path::new(&rocm).join("bin/hipcc");
        (["hipcc".into(), in_rocm.clone().into()].into_iter())
            .find_map(|program| Self { program, leading: Vec::new() }.started().ok())
            .ok_or_else(|| {
                format!(
                    "no HIP compiler was found, neither hipcc on the PATH nor {}; {HOW_TO_NAME}",
                    in_rocm.display()
                )
            })
    }

    /// Spaces part the words of a command, unless the whole is the path of a file.
    fn parse(command: &OsStr) -> Self {
        match command.to_str().filter(|_| !Path::new(command).is_file()) {
            Some(text) => {
                let mut words = text.split_whitespace().map(OsString::from);
                Self { program: words.next().unwrap_or_default(), leading: words.collect() }
            }
            None => Self { program: command.to_owned(), leading: Vec::new() },
        }
    }

    fn started(self) -> io::Result<Self> {
        self.command().arg("--version").output().map(|_| self)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.leading).stdin(Stdio::null());
        command
    }

    /// What the compiler said, if it refused the file.
    pub fn compile(
        &self,
        source: &Source,
        build: &Build,
        own_flags: Option<&[String]>,
        names: &Names,
    ) -> io::Result<Option<String>> {
        for pass in build.passes(source.kind) {
            let mut command = self.command();
            command.args(["-w", "-ferror-limit=50", "-fno-caret-diagnostics"]).args(pass);
            command.args(own_flags.unwrap_or_default()).args(&build.defines);
            command.args(build.search_flags(&source.path, own_flags.is_none(), names));
            // It would put off code generation, and its errors, until the link.
            command.args(build.flags.iter().filter(|&flag| flag != "-fgpu-rdc"));
            let output = children::output(command.arg(argument(&source.path, names)))?;
            if !output.status.success() {
                let said = [output.stderr, output.stdout].concat();
                let said = String::from_utf8_lossy(&said);
                return Ok(Some(format!("the compiler failed ({})\n{said}", output.status)));
            }
        }
        Ok(None)
    }
}

impl Build {
    /// Device code goes as far as an object file, since only the assembler notices PTX. It is not
    /// linked, since a `__device__` function may be defined in another file.
    fn passes(&self, kind: FileKind) -> Vec<Vec<String>> {
        let words = |text: &str| text.split(' ').map(str::to_owned).collect();
        if kind == FileKind::C {
            return vec![words("-x c -D__HIP_PLATFORM_AMD__ -fsyntax-only")];
        }
        let gpus = if self.gpus.is_empty() { &[USUAL_GPU.to_owned()] } else { &self.gpus[..] };
        let pass = |gpu, side| words(&format!("-x hip -std=c++17 -O1 --offload-arch={gpu} {side}"));
        let device = format!(
            "--cuda-device-only -c -fhip-emit-relocatable --no-gpu-bundle-output -o {NOWHERE}"
        );
        let host = pass(&gpus[0], "--cuda-host-only -fsyntax-only");
        gpus.iter().map(|gpu| pass(gpu, &device)).chain([host]).collect()
    }

    /// The folders that were named and, if it `guesses`, the others in which a port looks for headers.
    fn search_flags(&self, source: &Path, guesses: bool, names: &Names) -> Vec<OsString> {
        let mut folders =
            Vec::from_iter(self.include_folders.iter().map(|path| ("-I", path.clone())));
        for above in
            source.ancestors().skip(1).take_while(|above| guesses && above.starts_with(&names.root))
        {
            folders.push(("-I", above.to_owned()));
            // A header among the sources must not hide the system's of that name.
            let flag = |name| if name == "src" { "-idirafter" } else { "-I" };
            let usual = USUAL_FOLDERS.iter().map(|&name| (flag(name), above.join(name)));
            folders.extend(usual.filter(|(_, folder)| folder.is_dir()));
        }
        let joined = |(flag, folder): (&str, PathBuf)| {
            [flag.as_ref(), argument(&folder, names).as_os_str()].join(OsStr::new(""))
        };
        folders.into_iter().map(joined).collect()
    }
}

/// A path that begins with neither `-` nor `@`, which a compiler would take for an option.
fn argument(path: &Path, names: &Names) -> PathBuf {
    Path::new(".").join(names.to_open(path))
}
