//! `hipify-rs exec`: runs a build with a toolkit in the place of NVIDIA's.

mod step;
mod survey;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use clap::{ArgMatches, Args, CommandFactory};

use super::args::{Cli, InputArgs, show_only};
use super::config::Config;
use super::settings::{Purpose, Settings};
use super::{Status, Usage, console};
use crate::output::text::printable_path;
use crate::output::write;
use crate::table::Helper;
use crate::toolkit;

/// The options that decide what a compile does. The toolkit's nvcc is given them again.
const PASSED_ON: [&str; 10] =
    ["arch", "capability", "warp", "rocm", "libs", "math", "torch", "map", "deny", "allow"];
const OWN: [&str; 6] = ["command", "config", "no_config", "quiet", "color", "step"];

#[derive(Args)]
#[command(
    after_help = "Exit status: that of the command; 2 bad usage, or no HIP compiler.",
    override_usage = "hipify-rs exec [OPTIONS] -- <COMMAND>...",
    mut_args(show_only(Vec::from_iter(PASSED_ON.into_iter().chain(OWN).filter(|&id| id != "step")).leak())),
    mut_arg("quiet", |arg| arg.help("Do not print the toolkit's folder"))
)]
pub struct ExecArgs {
    #[command(flatten)]
    input: InputArgs,
    /// For the toolkit's own compilers: what they want done with the files after `--`
    #[arg(long)]
    step: Option<OsString>,
    /// The build, such as `make -j8`
    #[arg(last = true, required = true, value_name = "COMMAND", help_heading = None)]
    command: Vec<OsString>,
}

/// With no `--`, `exec` is the name of a folder to port.
pub fn as_folder(mut words: Vec<OsString>) -> Vec<OsString> {
    let is_command = |word: &OsString| ["--", "--help", "-h"].iter().any(|it| word == it);
    if words.get(1).is_some_and(|first| first == "exec") && !words.iter().any(is_command) {
        words.insert(1, "port".into());
    }
    words
}

pub fn run(args: ExecArgs, matches: &ArgMatches) -> Result<Status, Usage> {
    if let Some(step) = &args.step {
        return step::run(step, args.input, &args.command);
    }
    let porter = porter(&args.input, matches)?;
    let settings = Settings::resolve(args.input, Purpose::default())?;
    let cannot_make = |error: io::Error| Usage(format!("cannot make the toolkit: {error}"));
    let folder = make_toolkit(&settings, &porter).map_err(cannot_make)?;
    let Some((folder, rocm_headers)) = folder else { return Ok(Status::Failed) };
    survey::check_build_folders(&args.command, &folder)?;
    if !settings.quiet {
        console::say(format!("hipify-rs: the toolkit is {}\n", printable_path(&folder)).as_bytes());
    }

    let mut command = Command::new(&args.command[0]);
    command.args(&args.command[1..]).env("CUDACXX", folder.join("bin/nvcc"));
    command.env("CUDAToolkit_ROOT", &folder).env("HIPIFY_EXEC_TOOLKIT", &folder);
    command.envs(survey::toolkit_variables(&args.command).iter().map(|name| (name, &folder)));
    let mut put_first = |name: &str, first: Vec<PathBuf>| {
        let rest = env::var_os(name).filter(|it| !it.is_empty());
        let joined =
            env::join_paths(first.into_iter().chain(rest.iter().flat_map(env::split_paths)));
        joined
            .map(|joined| _ = command.env(name, joined))
            .map_err(|error| cannot_make(io::Error::other(error)))
    };
    put_first("PATH", vec![folder.join("bin")])?;
    // These serve a host compiler that the toolkit has no program for, such as clang++.
    let headers = Vec::from_iter([folder.join("include")].into_iter().chain(rocm_headers));
    put_first("C_INCLUDE_PATH", headers.clone())?;
    put_first("CPLUS_INCLUDE_PATH", headers)?;
    put_first("LIBRARY_PATH", vec![folder.join("lib64")])?;
    Err(Usage(format!("cannot run `{}`: {}", args.command[0].display(), become_command(command))))
}

/// The build takes this process's place, and so gets its signals and gives its status.
#[cfg(unix)]
fn become_command(mut command: Command) -> io::Error {
    std::os::unix::process::CommandExt::exec(&mut command)
}

#[cfg(not(unix))]
fn become_command(_: Command) -> io::Error {
    io::Error::other("`exec` needs Linux")
}

/// The command by which the toolkit's compilers call back, from any folder.
fn porter(input: &InputArgs, matches: &ArgMatches) -> Result<Vec<OsString>, Usage> {
    let absolute = |path: &Path| {
        std::path::absolute(path).map_err(|error| Usage(format!("{}: {error}", path.display())))
    };
    let program =
        env::current_exe().map_err(|error| Usage(format!("cannot find itself: {error}")))?;
    let mut words = vec![program.into_os_string(), "exec".into()];
    let nearest = || Config::nearest(&env::current_dir().ok()?);
    match input.config.clone().or_else(nearest).filter(|_| !input.no_config) {
        Some(path) => words.extend(["--config".into(), absolute(&path)?.into()]),
        None => words.push("--no-config".into()),
    }
    let cli = Cli::command();
    let options = cli.find_subcommand("exec").into_iter().flat_map(clap::Command::get_arguments);
    for option in options.filter(|it| !OWN.contains(&it.get_id().as_str())) {
        let id = option.get_id().as_str();
        if matches.value_source(id) != Some(clap::parser::ValueSource::CommandLine) {
            continue;
        }
        let Some(long) = option.get_long().filter(|_| PASSED_ON.contains(&id)) else {
            let name = option
                .get_long()
                .map(|it| format!("--{it}"))
                .or(option.get_short().map(|it| format!("-{it}")));
            let what = name.map_or("a path before `--`".to_owned(), |name| format!("`{name}`"));
            return Err(Usage(format!(
                "`exec` does not take {what}; the build says what is compiled, and how"
            )));
        };
        for value in matches.get_raw(id).into_iter().flatten() {
            let value =
                if id == "map" { absolute(value.as_ref())?.into() } else { value.to_owned() };
            words.extend([format!("--{long}").into(), value]);
        }
    }
    Ok(words)
}

/// The toolkit's folder, and any of ROCm's that compilers do not search by themselves. `None` if the
/// script that makes it has said why it cannot.
fn make_toolkit(
    settings: &Settings,
    porter: &[OsString],
) -> io::Result<Option<(PathBuf, Option<PathBuf>)>> {
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|it| it.is_absolute());
    let cache = cache.or_else(|| Some(env::home_dir()?.join(".cache")));
    let cache = cache.ok_or_else(|| io::Error::other("neither XDG_CACHE_HOME nor HOME is set"))?;
    let engine = settings.project.engine;
    let gpus = if engine.options.arch.is_empty() {
        "native".to_owned()
    } else {
        engine.options.arch.join(",")
    };
    // CMake keeps its compiler's path, so the same options must lead to the same folder.
    let key = [porter, &[gpus.clone().into()]].concat().join("\0".as_ref());
    let key = xxhash_rust::xxh3::xxh3_64(key.as_encoded_bytes());
    let folder = cache.join(format!("hipify-rs/toolkit-{key:016x}"));

    let support = folder.join(Helper::FOLDER);
    for file in toolkit::whole(engine) {
        let path = support.join(&file.name);
        if !fs::read(&path).is_ok_and(|there| there == file.text.as_bytes()) {
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            write::replace(&path, file.text.as_bytes())?;
        }
    }
    let mut setup = Command::new("bash");
    setup.arg(support.join(toolkit::SETUP_SCRIPT)).arg(&folder).arg(gpus).args(porter);
    let output = setup.stdin(Stdio::null()).stderr(Stdio::inherit()).output()?;
    let headers = String::from_utf8_lossy(output.stdout.trim_ascii()).into_owned();
    Ok(output.status.success().then(|| (folder, (!headers.is_empty()).then(|| headers.into()))))
}
