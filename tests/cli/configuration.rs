//! `hipify.toml`, and mistakes in the files of `--map`.

use crate::support::Project;

const SOURCE: &str = "cublasHandle_t blas; CUmemRangeFlags launch; // cudaFree\n\
    __global__ void k(int* p) { *p = warpSize; }\n";

fn port(config: impl AsRef<[u8]>, flags: &[&str]) -> String {
    let project = Project::new(&[("a.cu", SOURCE)]);
    project.write("hipify.toml", config);
    project.run(flags).exits(0).stdout
}

#[test]
fn a_key_does_what_its_flag_does_however_it_is_typed() {
    for (config, flag) in [
        ("libs = 'roc'", "--libs=roc"),
        ("\u{feff}version = 1\r\nlibs = \"roc\" # AMD's own\r\n", "--libs=roc"),
        ("comments = true", "--comments"),
        ("warp = 'native'", "--warp=native"),
        ("rocm = '7.0'", "--rocm=7.0"),
        ("rocm = 7.0", "--rocm=7.0"),
        ("rocm = 7", "--rocm=7.0"),
        ("exclude = ['a.*']", "--exclude=a.*"),
        ("exclude = '{a,b}.cu'", "--exclude=a.*"),
        ("format = 'github'", "--format=github"),
    ] {
        assert_eq!(port(config, &[]), port("", &[flag]), "{config}");
        assert_ne!(port(config, &[]), port("", &[]), "{config}");
    }
    assert_eq!(port("warp = 32\narch = 'gfx942, gfx1100'\nrocm = 6.10", &[]), port("", &[]));
}

#[test]
fn flags_outrank_it() {
    let config = "libs = 'roc'\nwarp = 'native'\nrocm = '7.0'\nformat = 'json'\ninclude = ['b.cu']";
    let flags = ["--libs=hip", "--warp=32", "--rocm=6.4", "--format=human", "--include=a.cu"];
    assert_eq!(port(config, &flags), port("", &[]));
    assert_eq!(port("comments = true", &["--no-config"]), port("", &[]));
}

#[test]
fn the_nearest_one_holds_and_its_paths_start_at_its_folder() {
    let project = Project::new(&[
        ("hipify.toml", "libs = 'roc'"),
        ("lib/hipify.toml", "map = ['ours.toml']\nexclude = ['/src/b.cu']"),
        ("lib/ours.toml", "names.launch = 'start'"),
        ("lib/src/a.cu", SOURCE),
        ("lib/src/b.cu", SOURCE),
    ]);
    let diff = project.run(&["lib/src"]).exits(0).stdout;
    assert!(
        diff.contains("+hipblasHandle_t blas; CUmemRangeFlags start;") && !diff.contains("b.cu")
    );
    assert!(project.run(&["lib/src", "--config=hipify.toml"]).stdout.contains("rocblas_handle"));
    assert!(project.run(&["--config=gone.toml"]).exits(2).stderr.contains("gone.toml"));
}

#[test]
fn it_cannot_write_or_name_an_output_or_a_program() {
    let keys = [
        "write = true",
        "backup = true",
        "force = true",
        "out-dir = 'out'",
        "out_dir = 'out'",
        "depfile = 'out'",
        "html = 'out'",
        "compiler = 'true'",
        "root = '..'",
    ];
    for key in keys {
        let project = Project::new(&[("a.cu", SOURCE), ("hipify.toml", key)]);
        let before = project.files();
        for command in ["port", "report", "verify"] {
            let stderr = project.run(&[command]).exits(2).stderr;
            assert!(stderr.contains("cannot be set in a configuration"), "{stderr}");
        }
        assert_eq!(project.files(), before);
    }
}

/// The message for a file whose mistake is in the last line of this text.
#[track_caller]
fn refuses(name: &str, flags: &[&str], text: &str, cause: &str) {
    let project = Project::new(&[("a.cu", SOURCE), (name, &format!("# Ours.\r\n{text}\r\n"))]);
    let stderr = project.run(&[&["--write"], flags].concat()).exits(2).stderr;
    let place = format!("{name}:{}: ", 1 + text.lines().count());
    assert!(stderr.contains(&place) && stderr.contains(cause), "{text}\n{stderr}");
    assert!(stderr.lines().count() == 1 && !stderr.contains('\x1b'), "{stderr:?}");
    assert_eq!(project.read("a.cu"), SOURCE);
}

#[test]
fn a_mistake_is_told_with_its_line_and_the_nearest_right_word() {
    for (text, cause) in [
        ("exlude = []", "unknown key `exlude`; did you mean `exclude`?"),
        ("no_ignore = true", "did you mean `no-ignore`?"),
        ("Libs = 'roc'", "did you mean `libs`?"),
        ("[zzz]", "the keys are include, "),
        ("\"\\u001b[2J\\n\" = 1", "unknown key"),
        ("libs = 'rocm'", "`libs`: unknown value `rocm`; did you mean `roc`?"),
        ("warp = 64", "write one of `32`, `native`"),
        ("rename = 'yes'", "`rename`: invalid type"),
        ("libs = 'roc'\ndeny = ['error', 'inline-pxt']", "did you mean `inline-ptx`?"),
        ("rocm = 5.7", "too old"),
        ("arch = ['sm_80']", "no AMD GPU"),
        ("exclude = ['[a']", "unclosed"),
        ("version = 2", "reads version 1"),
        ("version = '1'", "expected a number"),
        ("libs = roc", "quoted"),
        ("libs =\u{a0}'roc'", "U+00A0; use plain spaces"),
        ("libs = “roc”", "U+201C"),
        ("libs = 'roc'\nlibs = 'hip'", "duplicate key"),
    ] {
        refuses("hipify.toml", &[], text, cause);
    }
}

#[test]
fn a_bad_mapping_file_is_told_with_its_line_and_its_cause() {
    for (text, cause) in [
        ("[name]", "did you mean `names`?"),
        ("[names]\na = { hipp = 'b' }", "did you mean `hip`?"),
        ("[names]\na = 1", "the HIP spelling in quotes"),
        ("[names]\na = 'b'\na = 'c'", "duplicate key"),
        ("[names]\na = { hip = 'b', keep = true }", "only one of"),
        ("[names]\n'a.h' = 'b.h'", "paths go in [headers]"),
        ("[names]\na = { report = 'textrue' }", "did you mean `texture`?"),
        ("[headers]\n'<a.h>' = 'b.h'", "angle brackets"),
        ("[patterns]\n'a(' = 'b'", "unclosed group"),
        ("[patterns]\n'a(.*)' = 'b$2'", "no group `2`"),
        ("[patterns]\n'a(?<rest>.*)' = 'b${rets}'", "no group `rets`"),
        ("[patterns]\n'a(.*)' = 'b\\1'", "write a group as `$1`"),
        ("format = 2", "reads format 1"),
    ] {
        refuses("ours.toml", &["--map=ours.toml"], text, cause);
    }
    assert!(Project::new(&[]).run(&["--map=gone.toml"]).exits(2).stderr.contains("gone.toml"));
}

#[test]
fn the_documented_example_is_valid() {
    let page = include_str!("../../docs/configuration.md");
    let example = page.split("```").nth(1).and_then(|block| block.strip_prefix("toml")).unwrap();
    let project = Project::new(&[("hipify.toml", example), ("porting/ours.toml", "")]);
    project.run(&[]).exits(0);

    project.write("hipify.toml", "zzz = 1");
    let stderr = project.run(&[]).stderr;
    for key in stderr.trim_end().split_once("the keys are ").unwrap().1.split(", ") {
        assert!(page.contains(&format!("| `{key}` |")), "docs/configuration.md lacks {key}");
    }
}
