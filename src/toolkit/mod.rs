//! The toolkit that stands in for NVIDIA's: alias headers, and an nvcc that runs HIP's compiler.
//! `--keep-cuda` writes what a project needs of it, and `exec` all of it.

mod aliases;
mod line_numbers;
pub mod overlay;
mod shell_table;

use crate::build_files::{CMAKE_SETUP, CMAKE_SWITCH, MAKE_SWITCH, table::MAKE};
use crate::engine::Engine;
use crate::options::Style;
use crate::table::{Capability, Helper, Needs, SupportFile, TOOLKIT};

/// Makes a toolkit's folder. Its path starts at the helpers' folder.
pub const SETUP_SCRIPT: &str = "scripts/setup.sh";

const SCRIPTS: [(&str, &str); 10] = [
    (SETUP_SCRIPT, include_str!("scripts/setup.sh")),
    ("scripts/common.sh", include_str!("scripts/common.sh")),
    ("scripts/dependencies.sh", include_str!("scripts/dependencies.sh")),
    ("scripts/device_link.sh", include_str!("scripts/device_link.sh")),
    ("scripts/flags.sh", include_str!("scripts/flags.sh")),
    ("scripts/host.sh", include_str!("scripts/host.sh")),
    ("scripts/nvcc.sh", include_str!("scripts/nvcc.sh")),
    ("scripts/nvcc_host.h", include_str!("scripts/nvcc_host.h")),
    ("scripts/nvcc_probe.h", include_str!("scripts/nvcc_probe.h")),
    ("scripts/with_path.sh", include_str!("scripts/with_path.sh")),
];

/// What a project's helpers' folder must hold, for files that include these helpers and need this.
pub fn for_project(
    engine: &Engine,
    helpers: &[&'static Helper],
    needs: &Needs,
) -> Vec<SupportFile> {
    let gpus = |separator| match &engine.options.arch[..] {
        [] => "native".to_owned(),
        gpus => gpus.join(separator),
    };
    let mut files = match engine.options.style {
        Style::Hip => Helper::closure(helpers.iter().map(|it| it.name))
            .into_iter()
            .map(SupportFile::from)
            .collect(),
        _ => aliases::for_project(&engine.table, helpers, needs),
    };
    for &name in &needs.build_files {
        let text = match name {
            MAKE_SWITCH => include_str!("scripts/hip.mk")
                .replace("@GPUS@", &gpus(","))
                .replace("@FOLDER_VARIABLES@", &MAKE.toolkit_variables.0.join(" ")),
            CMAKE_SWITCH => include_str!("scripts/hip.cmake").replace("@GPUS@", &gpus(";")),
            _ => CMAKE_SETUP.1.to_owned(),
        };
        files.push(SupportFile::new(name, text));
    }
    if needs.build_files.iter().any(|&name| name != CMAKE_SETUP.0) {
        files.extend(scripts(engine));
    }
    files
}

/// All that any build may need.
pub fn whole(engine: &Engine) -> Vec<SupportFile> {
    aliases::for_any_host_file(&engine.table).into_iter().chain(scripts(engine)).collect()
}

fn scripts(engine: &Engine) -> impl Iterator<Item = SupportFile> {
    let table = SupportFile::new("scripts/table.sh", shell_table::text(&engine.table));
    let tags = shell_table::tags(&engine.table);
    let arch = engine.options.capability.unwrap_or(Capability::USUAL).arch().to_string();
    let file = move |(name, text): (_, &str)| {
        let text = text.replace("@ARCH@", &arch).replace("@TAGS@", &tags);
        SupportFile::new(name, text.replace("@NVIDIA_SIGN@", &TOOLKIT.nvidia_sign))
    };
    SCRIPTS.into_iter().map(file).chain([table])
}
