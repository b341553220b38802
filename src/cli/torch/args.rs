//! The flags and the configuration file of hipify_torch's `hipify_cli.py`.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Deserialize;

use crate::peers::torch::tree::job::{EXTENSIONS, HEADER_EXTENSIONS, Job};
use crate::peers::torch::tree::read_json;
use crate::table::torch::TorchRelease;

const DEFAULT_CUSTOM_MAP: &str = "custom_hipify_mappings.json";

#[derive(Args)]
#[command(infer_long_args = true, args_override_self = true)]
#[command(after_help = "A LIST is one argument: `a`, `[a;b]` or `[]`.\n\n\
    Exit status: 0 done; 1 the project is missing, or the configuration is bad; \
    2 bad usage, or a file could not be read.")]
pub struct TorchArgs {
    /// The project's root
    #[arg(long, value_name = "DIR")]
    project_directory: Option<PathBuf>,
    /// Copy the project here and translate the copy [default: the project]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    output_directory: Option<String>,
    /// Where includes are looked up
    #[arg(long, value_name = "LIST")]
    header_include_dirs: Option<String>,
    /// Translate only the files that match; `*` also matches `/`
    #[arg(long, value_name = "LIST")]
    includes: Option<String>,
    /// Leave out the files that match
    #[arg(long, value_name = "LIST")]
    ignores: Option<String>,
    /// Your own renames, as {"custom_map": {"from": "to"}} [default: custom_hipify_mappings.json]
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    custom_map_json: Option<String>,
    /// Take the options above from this file
    #[arg(long, value_name = "FILE")]
    config_json: Option<PathBuf>,
    /// Where to write each file's output and status
    #[arg(long, value_name = "FILE", default_value = "hipify_output_dict_dump.txt")]
    pub dump_dict_file: PathBuf,
    /// Print the files that would be translated, and write nothing
    #[arg(long)]
    pub list_files_only: bool,
    /// The release of PyTorch to translate as, from 2.9 to 2.16
    #[arg(long, value_name = "VERSION", default_value = "2.16")]
    torch: TorchRelease,
    /// Translate as PyTorch 2.11 or later does
    #[arg(long)]
    v2: bool,
    /// Give hipify-rs's own translation and findings, under PyTorch's file names
    #[arg(long)]
    full: bool,
    /// Answer a call of the Python module
    #[arg(long, hide = true)]
    pub serve_python: bool,
}

#[derive(Deserialize)]
struct Config {
    project_directory: PathBuf,
    output_directory: Option<PathBuf>,
    includes: Option<Vec<String>>,
    ignores: Option<Vec<String>>,
    header_include_dirs: Option<Vec<PathBuf>>,
    extra_files: Option<Vec<PathBuf>>,
    hipify_extra_files_only: Option<bool>,
    custom_map_json: Option<PathBuf>,
}

impl TorchArgs {
    pub fn job(&self) -> io::Result<Job> {
        let config = self.config()?;
        let default_map = Some(DEFAULT_CUSTOM_MAP.into()).filter(|path: &PathBuf| path.exists());
        Ok(Job {
            output_directory: config.output_directory.unwrap_or(config.project_directory.clone()),
            project_directory: config.project_directory,
            extensions: EXTENSIONS.map(String::from).into(),
            header_extensions: HEADER_EXTENSIONS.map(String::from).into(),
            header_include_dirs: config.header_include_dirs.unwrap_or_default(),
            includes: config.includes.unwrap_or(vec!["*".into()]),
            ignores: config.ignores.unwrap_or_default(),
            extra_files: config.extra_files.unwrap_or_default(),
            custom_map_list: config
                .custom_map_json
                .filter(|it| it != Path::new(""))
                .or(default_map),
            out_of_place_only: false,
            hip_clang_launch: false,
            is_pytorch_extension: true,
            hipify_extra_files_only: config.hipify_extra_files_only.unwrap_or_default(),
            torch: if self.v2 {
                self.torch.max(TorchRelease::SECOND_GENERATION)
            } else {
                self.torch
            },
            full: self.full,
        })
    }

    fn config(&self) -> io::Result<Config> {
        if let Some(path) = &self.config_json {
            let config: Config = read_json(path)?;
            let locate = |folder| path.with_file_name("").join(folder);
            return Ok(Config {
                project_directory: locate(config.project_directory),
                output_directory: config.output_directory.map(locate),
                ..config
            });
        }
        let unnamed = || io::Error::other("give --project-directory or --config-json");
        Ok(Config {
            project_directory: self.project_directory.clone().ok_or_else(unnamed)?,
            output_directory: self
                .output_directory
                .as_ref()
                .filter(|it| !it.is_empty())
                .map(Into::into),
            includes: self.includes.as_deref().map(items),
            ignores: self.ignores.as_deref().map(items),
            header_include_dirs: self.header_include_dirs.as_deref().map(items),
            extra_files: None,
            hipify_extra_files_only: None,
            custom_map_json: self.custom_map_json.as_ref().map(Into::into),
        })
    }
}

/// `[]` holds one empty item. As an include folder that is the project, which CMake builds rely on.
fn items<T: for<'a> From<&'a str>>(list: &str) -> Vec<T> {
    let inner = list.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(list);
    inner.split(';').map(T::from).collect()
}
