//! The ways to write a HIP layer, what only looks like one, and what a layer leaves out.

use crate::support::{CUDA, HIP, Project};

const AMD: &str = "#include <hip/hip_runtime.h>\n";
const NVIDIA: &str = "#include <cuda_runtime.h>\n";
const USER: &str = "#include \"gpu.h\"\n__global__ void k(int* p) { *p = warpSize; }\n";
const ALIAS: &str = "#define gpuFree @Free\n";

/// Each `@` becomes the vendor's stem.
fn sides(text: &str) -> [String; 2] {
    [AMD.to_owned() + &text.replace('@', "hip"), NVIDIA.to_owned() + &text.replace('@', "cuda")]
}

fn layer(switch: &str, text: &str) -> String {
    let [amd, nvidia] = sides(text);
    format!("#ifdef {switch}\n{amd}#else\n{nvidia}#endif\n")
}

#[track_caller]
fn assert_left(files: &[(&str, &str)]) -> Project {
    let project = Project::new(files);
    let args = ["--check", "--build-files", "--rename", "--deny=warning"];
    project.run(&args).exits(0).says("left to the project's own HIP layer");
    project
}

#[test]
fn a_layer_is_known_however_it_is_spelled() {
    let [amd, nvidia] = sides(ALIAS);
    let spellings = [
        "#define GPU(x) @##x\n",
        "using gpuError_t = @Error_t;\n",
        "typedef @Stream_t gpuStream_t;\n",
        "inline int gpuFree(void* p) { return @Free(p); }\n",
        "#define gpuFree(p) int(@Free(p))\n",
    ];
    let shapes = [
        layer("USE_HIP", "")
            + "#ifdef USE_HIP\n#define gpuFree hipFree\n#else\n#define gpuFree cudaFree\n#endif\n",
        format!("#ifdef USE_CUDA\n{nvidia}#endif\n#ifdef USE_HIP\n{amd}#endif\n"),
        "#ifdef USE_HIP\n#include \"amd.h\"\n#else\n#include \"nv.h\"\n#endif\n".to_owned(),
    ];
    for text in spellings.map(|it| layer("USE_HIP", it)).iter().chain(&shapes) {
        let mut files = vec![("gpu.h", text.as_str()), ("a.cu", USER)];
        if text.contains("amd.h") {
            files.extend([("amd.h", amd.as_str()), ("nv.h", &nvidia)]);
        }
        let diff = assert_left(&files).run(&["-U", "USE_HIP"]).stdout;
        assert!(diff.contains("hipify::warp_size"), "{text}");
    }
    assert_left(&[("gpu.h", &layer("__HIP_PLATFORM_AMD__", ALIAS)), ("a.cu", USER)]);
}

#[test]
fn patches_for_rocm_are_no_layer() {
    let patch = format!(
        "#ifdef USE_ROCM\n{AMD}#define DROP(p) hipFree(p)\n#else\n#define DROP(p) cudaFree(p)\n#endif\n"
    );
    let small = layer("__HIP_PLATFORM_AMD__", ALIAS);
    let call = "void f(void* p) { cudaMemset(p, 0, 4); }\n";
    for (header, source) in [
        (patch, USER.to_owned()),
        (small.clone(), format!("{USER}{call}")),
        (format!("{small}inline {call}"), USER.to_owned()),
    ] {
        for style in [&[][..], &["--keep-cuda"]] {
            let project = Project::new(&[("gpu.h", &header), ("a.cu", &source)]);
            project.run(&[&["--write"], style].concat()).exits(0);
            assert!(project.read("a.cu").contains("hipify::warp_size"), "{header}");
            let again = project.run(&[&["--check"], style].concat()).exits(0);
            assert!(!again.stderr.contains("HIP layer"), "{header}");
        }
    }
}

#[test]
fn cuda_that_a_layer_lacks_is_reported_unless_a_header_is_missing() {
    let header = layer("USE_HIP", ALIAS)
        + "#ifdef USE_HIP\n#define cudaMalloc hipMalloc\n#define cudaSetDeviceFlags(flags) 0\n#endif\n";
    let source = "#include \"gpu.h\"\n#include <cudss.h>\n\
                  void f(void* p) { cudaMalloc(&p, 4); cudaMemset(p, 0, 4); cudaMemset(p, 1, 4); }\n\
                  int flags() { return cudaSetDeviceFlags(cudaDeviceMapHost); }\n\
                  #if CUDART_VERSION >= 11000\nvoid h() { cudaStreamQuery(0); }\n#endif\n\
                  #ifndef USE_HIP\nvoid g() { cudaDeviceReset(); }\n#endif\n";
    let project = Project::new(&[("gpu.h", &header), ("a.cu", source)]);
    let outcome = project.run(&["--check", "--deny=warning", "--format=short"]);
    let outcome = outcome.says("`cudss.h`").says("`cudaMemset`");
    assert_eq!(outcome.stderr.matches("[beyond-hip-layer]").count(), 2, "{}", outcome.stderr);
    assert!(outcome.code != 0 && outcome.stdout.is_empty());
    assert_left(&[
        ("gpu.h", &(header + "#ifdef USE_HIP\n#include \"more.h\"\n#endif\n")),
        ("a.cu", source),
    ]);
}

#[test]
fn a_build_file_may_force_the_layer_in() {
    let header = format!("{AMD}#define cudaFree hipFree\n");
    let makefile = "ifdef AMD\nCC=hipcc -include $(TOP)/names.h\nelse\nCC=nvcc\nendif\n";
    let source = "void f(void* p) { cudaFree(p); }\n";
    let project = assert_left(&[("names.h", &header), ("a.cu", source), ("Makefile", makefile)]);
    project.run(&[]).says("`-U AMD`");
    assert!(project.run(&["-U", "AMD"]).stdout.contains("hipFree(p)"));
}

#[test]
fn a_layer_is_found_by_its_name_alone() {
    let header = layer("USE_HIP", ALIAS);
    let project = assert_left(&[("lib/rt/gpu.h", &header), ("app/a.cu", USER)]);
    project.write("other/gpu.h", "int unrelated;\n");
    assert!(project.run(&[]).stdout.contains("hipify::warp_size"));
}

#[test]
fn a_source_keeps_the_name_that_an_untouched_build_file_gives_it() {
    let project = Project::new(&[
        ("gpu.h", &layer("USE_HIP", ALIAS)),
        ("a.cu", USER),
        ("b.cu", CUDA),
        ("c.cu", USER),
        ("CMakeLists.txt", "project(x CUDA)\nadd_executable(a a.cu b.cu c.cu)\n"),
    ]);
    project.run(&["--write", "--rename", "--build-files"]).exits(0);
    assert_eq!(project.read("b.cu"), HIP);
}

#[cfg(unix)]
#[test]
fn a_source_waits_for_a_header_that_takes_its_language_from_it() {
    let source = format!("#include \"w.h\"\n{CUDA}");
    let header = "__device__ inline int lanes() { return warpSize; }\n";
    let [once, twice] = [(); 2].map(|()| Project::new(&[("w.h", header), ("a.cu", &source)]));
    once.run(&["--write"]).exits(0);
    twice.set_mode("w.h", 0o444);
    assert_ne!(twice.run(&["--write"]).says("`w.h`").code, 0);
    twice.set_mode("w.h", 0o644);
    twice.run(&["--write"]).exits(0);
    assert!(once.files() == twice.files());
}
