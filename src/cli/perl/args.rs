//! hipify-perl's command line: one or two dashes, any case, and any prefix that is unique.

use std::ffi::OsString;
use std::path::PathBuf;

use bstr::ByteSlice;

use crate::peers::perl::Profile;

#[derive(Default)]
pub struct Args {
    pub files: Vec<PathBuf>,
    pub profile: Profile,
    pub full: bool,
    pub output: Option<PathBuf>,
    pub in_place: bool,
    pub no_output: bool,
    pub prints_stats: bool,
    pub quiet: bool,
    pub whitelist: Vec<String>,
    pub excluded_files: Vec<String>,
    pub excluded_folders: Vec<String>,
    pub help: bool,
    pub version: bool,
    /// Flags that were not understood. hipify-perl names them and goes on.
    pub complaints: Vec<String>,
}

enum Effect {
    Switch(fn(&mut Args)),
    /// With the name of the value, for `-help`.
    Value(&'static str, fn(&mut Args, OsString)),
}

use Effect::{Switch, Value};

#[rustfmt::skip]
const FLAGS: [(&str, Effect, &str); 17] = [
    ("cuda-kernel-execution-syntax", Switch(|_| {}), "Keep <<<>>> launches (the default)"),
    ("examine", Switch(|args| (args.no_output, args.prints_stats) = (true, true)), "Both -no-output and -print-stats"),
    ("exclude-dirs", Value("A,B", |args, list| args.excluded_folders.extend(items(list))), "Skip the files that lie directly in these folders"),
    ("exclude-files", Value("A,B", |args, list| args.excluded_files.extend(items(list))), "Skip these files, spelled as on the command line"),
    ("experimental", Switch(|args| args.profile.experimental = true), "Also rename what ROCm calls experimental"),
    ("full", Switch(|args| args.full = true), "Give hipify-rs's own translation and findings"),
    ("help", Switch(|args| args.help = true), "Show this text"),
    ("hip-kernel-execution-syntax", Switch(|args| args.profile.writes_launch_macro = true), "Write launches as hipLaunchKernelGGL"),
    ("inplace", Switch(|args| args.in_place = true), "Rewrite each FILE, and keep the original as FILE.prehip"),
    ("miopen", Switch(|args| args.profile.miopen = true), "Turn cuDNN into MIOpen"),
    ("no-output", Switch(|args| args.no_output = true), "Write no code anywhere"),
    ("o", Value("FILE", |args, path| args.output = Some(path.into())), "Write the code here, and not to stdout"),
    ("print-stats", Switch(|args| args.prints_stats = true), "Count the names that were translated"),
    ("quiet-warnings", Switch(|args| args.quiet = true), "Give no warnings"),
    ("roc", Switch(|args| args.profile.roc = true), "Prefer the roc libraries and MIOpen"),
    ("version", Switch(|args| args.version = true), "Show the version of HIP that the names are for"),
    ("whitelist", Value("A,B", |args, list| args.whitelist.extend(items(list))), "Names that only look like CUDA's"),
];

fn items(list: OsString) -> Vec<String> {
    list.to_string_lossy().split(',').filter(|item| !item.is_empty()).map(String::from).collect()
}

impl Args {
    pub fn parse(words: Vec<OsString>) -> Self {
        let mut args = Self::default();
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            match word.as_encoded_bytes() {
                b"--" => args.files.extend(words.by_ref().map(PathBuf::from)),
                [b'-', b'-', flag @ ..] | [b'-', flag @ ..] if !flag.is_empty() => {
                    let complaint = args.take(flag, &mut words).err();
                    args.complaints.extend(complaint);
                }
                _ => args.files.push(word.into()),
            }
        }
        args.output.take_if(|path| path.as_os_str().is_empty());
        args
    }

    fn take(
        &mut self,
        flag: &[u8],
        rest: &mut impl Iterator<Item = OsString>,
    ) -> Result<(), String> {
        let (typed, value) = match flag.split_once_str("=") {
            Some((typed, value)) => (typed, Some(value.to_os_str_lossy().into_owned())),
            None => (flag, None),
        };
        let typed = typed.to_str_lossy().to_lowercase();
        let fitting: Vec<_> = FLAGS.iter().filter(|(name, ..)| name.starts_with(&typed)).collect();
        match (&fitting[..], value) {
            ([], _) => return Err(format!("Unknown option: {typed}")),
            ([(_, Switch(set), _)], None) => set(self),
            ([(name, Switch(_), _)], Some(_)) => {
                return Err(format!("Option {name} does not take an argument"));
            }
            ([(name, Value(_, set), _)], value) => {
                let value = value.map_or_else(|| rest.next(), |v| (!v.is_empty()).then_some(v));
                set(self, value.ok_or(format!("Option {name} requires an argument"))?);
            }
            _ => {
                let names: Vec<_> = fitting.iter().map(|(name, ..)| *name).collect();
                return Err(format!("Option {typed} is ambiguous ({})", names.join(", ")));
            }
        }
        Ok(())
    }
}

pub fn help() -> String {
    let flags = FLAGS.iter().map(|(name, effect, about)| match effect {
        Switch(_) => format!("  -{name:30}{about}\n"),
        Value(value, _) => format!("  -{:30}{about}\n", format!("{name}={value}")),
    });
    format!(
        "hipify-rs stands in for hipify-perl, and translates CUDA to HIP as it does.\n\n\
         USAGE: hipify-perl [OPTIONS] FILE...\n       hipify-rs perl [OPTIONS] FILE...\n\n\
         OPTIONS:\n{}",
        String::from_iter(flags)
    )
}
