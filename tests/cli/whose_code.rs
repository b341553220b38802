//! CUDA, our own port, HIP by hand, plain C++, and projects that have a HIP layer.

use crate::support::{CUDA, HIP, Project};

const SHUFFLE: &str = "__device__ int f(int v) { return __shfl_down_sync(0xffffffff, v, 1); }\n";
const WAVE: &str = "__device__ int lane() { return threadIdx.x % warpSize; }\n";
const LAYER: &str = "#pragma once
#ifdef FOR_AMD
#include <hip/hip_runtime.h>
#define gpuFree hipFree
#else
#include <cuda_runtime.h>
#define gpuFree cudaFree
#endif
";
const USES_LAYER: &str = "#include \"gpu.h\"\nvoid f(void* p) { gpuFree(p); }\n";

#[track_caller]
fn assert_kept(files: &[(&str, &str)], args: &[&str]) -> String {
    let project = Project::new(files);
    let before = project.files();
    let outcome = project.run(&[&["--write", "--build-files"], args].concat()).exits(0);
    assert!(project.files() == before, "{:?}", project.names_in(""));
    outcome.stderr
}

#[test]
fn new_cuda_in_a_port_fails_the_gate() {
    let project = Project::new(&[("a.cu", SHUFFLE)]);
    project.run(&["--write"]).exits(0);
    project.run(&["--check"]).exits(0);
    project.write("a.cu", project.read("a.cu") + WAVE);
    assert!(project.run(&["--check"]).exits(1).stdout.contains("hipify::warp_size"));
}

#[test]
fn hip_by_hand_and_plain_code_keep_every_byte() {
    let includer = "#include <hip/hip_runtime.h>\n#include \"wave.h\"\n";
    let builtin = format!("{WAVE}__device__ int g() {{ return __builtin_amdgcn_s_getpc(); }}\n");
    assert_kept(&[("a.cpp", includer), ("wave.h", WAVE)], &[]);
    assert_kept(&[("a.cuh", &builtin)], &[]);
    assert_kept(&[("a.cpp", "// Not for cudaMalloc.\nstruct float4 {}; float4 v = {1};\n")], &[]);
}

#[test]
fn a_file_with_no_name_of_cudas_is_ported_for_what_its_headers_declare() {
    let step = "#include \"all.h\"\nvoid step(Buffer& b) { b.address += 4; }\n";
    let tree = |field: &str| {
        let buffer = format!("#include <cuda.h>\nstruct Buffer {{ {field} address; }};\n");
        Project::new(&[("a.cpp", step), ("all.h", "#include \"b.h\"\n"), ("b.h", &buffer)])
    };
    for runs in [&["."][..], &["b.h", "a.cpp"]] {
        let (device, host) = (tree("CUdeviceptr"), tree("char*"));
        for path in runs {
            device.run(&["--write", path]).exits(0);
            host.run(&["--write", path]).exits(0);
        }
        assert!(device.read("a.cpp").contains("hipify::bytes(b.address) += 4;"), "{runs:?}");
        assert_eq!(host.read("a.cpp"), step);
    }
}

#[test]
fn a_build_for_hip_decides_unless_it_ports_its_sources() {
    let said = assert_kept(&[("a.cu", WAVE), ("Makefile", "a: a.cu\n\thipcc a.cu\n")], &[]);
    assert!(said.contains("taken-for-hip"), "{said}");
    for (text, recipe) in [(WAVE, "hipify-rs -o b; hipcc b/a.cu"), (SHUFFLE, "hipcc a.cu")] {
        let project = Project::new(&[("a.cu", text), ("Makefile", &format!("a:\n\t{recipe}\n"))]);
        project.run(&["--check"]).exits(1);
    }
}

#[test]
fn a_layer_is_left_alone_and_named_once() {
    let kernel = format!("#include \"gpu.h\"\n{WAVE}");
    let makefile = "a: a.cu\n\t$(if $(AMD),hipcc -DFOR_AMD,nvcc) a.cu\n";
    let files = [("gpu.h", LAYER), ("a.cu", USES_LAYER), ("b.cu", &kernel), ("Makefile", makefile)];
    let said = assert_kept(&files, &["--rename", "--format=short"]);
    assert_eq!(said.matches("[own-hip-layer]").count(), 1, "{said}");
    assert!(assert_kept(&files, &[]).contains("`-U FOR_AMD` ports the CUDA path"));

    let project = Project::new(&files);
    project.run(&["--write", "-U", "FOR_AMD"]).exits(0);
    assert!(!project.read("gpu.h").contains("cudaFree"));
    assert!(project.read("b.cu").contains("hipify::warp_size"));
}

#[test]
fn a_configuration_comes_from_flags_or_from_a_database() {
    let source = "#include <cuda_runtime.h>\n#if FAST\nvoid f() { cudaGraphKernelNodeSetEnabled(); }\n#endif\n";
    let project = Project::new(&[("a.cu", source)]);
    let entry = serde_json::json!([{
        "directory": project.root(), "file": "a.cu", "command": "nvcc -DFAST=1 -c a.cu",
    }]);
    project.write("commands.json", entry.to_string());
    let said = |args: &[&str]| project.run(&[&["--format=short"], args].concat()).stderr;
    assert!(said(&[]).contains("warning[unsupported-name]"));
    assert!(said(&["-D", "FAST"]).contains("error[unsupported-name]"));
    assert!(said(&["-p", "commands.json"]).contains("error[unsupported-name]"));
    assert!(!said(&["-U", "FAST"]).contains("unsupported-name"));
}

#[test]
fn a_source_is_only_as_automatic_as_its_headers() {
    let source = format!("#include \"a.h\"\n{CUDA}");
    let project = Project::new(&[("a.cu", &source), ("a.h", "#include <nvcomp.h>\n")]);
    let report = project.run(&["report", "--format=json"]).stdout;
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    assert_eq!(report["summary"]["automatic"], 0);
    assert_eq!(report["summary"]["manual"], 2);
}

#[test]
fn cuda_under_an_unknown_ending_is_named() {
    Project::new(&[("a.cpp.gpu", CUDA)]).run(&[]).exits(0).says("a.cpp.gpu");
}

#[test]
fn an_exclusion_may_be_any_path() {
    let project = Project::new(&[("src/a.cu", CUDA), ("b/b.cu", CUDA), ("c/c.cu", CUDA)]);
    let absolute = project.path("b");
    let args = ["--write", "..", "--exclude", absolute.to_str().unwrap(), "--exclude", "../c"];
    project.run_in("src", &args).exits(0);
    assert_eq!(["src/a.cu", "b/b.cu", "c/c.cu"].map(|it| project.read(it)), [HIP, CUDA, CUDA]);
}

#[cfg(unix)]
#[test]
fn an_anchored_glob_does_not_mean_the_folder_above_the_root() {
    let project = Project::new(&[("a.cu", CUDA)]);
    let root = project.root().canonicalize().unwrap();
    let top = format!("/{}/", root.iter().nth(1).unwrap().display());
    project.run(&["--write", "--exclude", &top]).exits(0);
    assert_eq!(project.read("a.cu"), HIP);
}

#[test]
fn what_git_excludes_is_kept_unless_git_tracks_it() {
    let project = Project::new(&[("deps/a.cu", CUDA), ("deps/tracked.cu", CUDA)]);
    for args in [&["init", "-q"][..], &["add", "deps/tracked.cu"]] {
        let mut git = std::process::Command::new("git");
        assert!(git.args(args).current_dir(project.root()).status().unwrap().success());
    }
    project.write(".git/info/exclude", "deps\n");
    project.run(&["--write"]).exits(0);
    assert_eq!(["deps/a.cu", "deps/tracked.cu"].map(|it| project.read(it)), [CUDA, HIP]);
}

#[test]
fn a_rename_spares_the_name_of_an_excluded_file() {
    let project = Project::new(&[("a.cu", "#include \"third/t.cu\"\n"), ("third/t.cu", CUDA)]);
    project.run(&["--write", "--rename", "--exclude", "third"]).exits(0);
    assert!(project.read("a.hip").contains("third/t.cu"));
}

#[test]
fn a_header_that_only_tests_for_nvcc_makes_no_includer_cuda() {
    let test = "#ifndef __CUDACC__\nint wide(__int128);\n#endif\n";
    let plain =
        "#include \"test.h\"\ntemplate <class T> int f(T t) { return min(t.get<0>(), 1); }\n";
    let project = Project::new(&[("test.h", test), ("plain.h", plain)]);
    project.run(&["--write"]).exits(0);
    assert_eq!(project.read("plain.h"), plain);
}

#[test]
fn a_layer_covers_a_header_that_only_far_sources_include() {
    let user = "#include \"../../util/gpu.h\"\n#include \"../../util/wave.cuh\"\n";
    let files = [
        ("src/util/gpu.h", LAYER),
        ("src/util/wave.cuh", WAVE),
        ("src/util/a.cu", USES_LAYER),
        ("src/far/away/b.cu", user),
        ("CMakeLists.txt", "project(p LANGUAGES CUDA)\n"),
    ];
    assert_kept(&files, &[]);
}

#[test]
fn a_layer_for_a_third_vendor_spares_no_name() {
    let names = "Malloc Free Memcpy Memset Success Error_t Stream_t Event_t GetDevice".split(' ');
    let layer = String::from_iter(names.map(|name| format!("#define cuda{name} acme{name}\n")));
    let source = "#ifdef ACME\n#include \"acme.h\"\n#else\n#include <cuda_runtime.h>\n#endif\n\
                  int drop(void* p) { return cudaFree(p); }\n";
    let diff = Project::new(&[("acme.h", &layer), ("a.cu", source)]).run(&[]).exits(0).stdout;
    assert!(diff.contains("return hipFree(p)") && !diff.contains("acme.h\n"), "{diff}");
}

#[test]
fn what_cmake_generated_is_not_ported() {
    let project = Project::new(&[("build/CMakeFiles/test.cu", "int x = cudaSuccess;\n")]);
    project.run(&["--check"]).exits(0);
    project.run(&["--check", "build/CMakeFiles/test.cu"]).exits(1);
}

#[test]
fn a_tree_that_claims_no_capability_keeps_its_600() {
    let old = "#include <hip/hip_runtime.h>\n#include \"hipify_compat/arch.h\"\n\
               #if HIPIFY_CUDA_ARCH >= 530 || __CUDA_ARCH__ >= 800\n#endif\n\
               int of(hipDeviceProp_t gpu) { return gpu.major; }\n";
    let project = Project::new(&[
        ("hipify_compat/arch.h", include_str!("../../mappings/compat/arch.h")),
        ("old.cu", old),
        ("new.cu", "#if __CUDA_ARCH__ >= 350\n#endif\n"),
    ]);
    let diff = project.run(&[]).exits(0).stdout;
    assert!(diff.contains("+#if HIPIFY_CUDA_ARCH >= 350") && !diff.contains("old.cu"), "{diff}");
    let diff = project.run(&["--capability=8.6", "new.cu"]).exits(0).stdout;
    assert!(diff.contains("+#if HIPIFY_CUDA_ARCH_860 >= 350"), "{diff}");
}
