//! `--keep-cuda`. `.ci/steps` builds and runs what it writes.

use crate::support::Project;

const KEEP: [&str; 4] = ["--keep-cuda", "--build-files", "--arch", "gfx942"];
const NAMES: &str = "hipify_compat/include/hipify_compat/names.h";
const FREE: &str = "#include <cuda_runtime.h>\nvoid drop(void* p) { cudaFree(p); }\n";

fn run(project: &Project, args: &[&str], status: i32) -> String {
    let outcome = project.run(&[args, &KEEP].concat()).exits(status);
    outcome.stdout + &outcome.stderr
}

/// Also checks that a second run changes nothing, and that a BOM and CRLF make no difference.
#[track_caller]
fn kept(name: &str, text: &str) -> String {
    let port = |text: &str| {
        let project = Project::new(&[(name, text)]);
        run(&project, &["--write"], 0);
        run(&project, &["--check"], 0);
        project.read(name)
    };
    let on_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let ported = port(text);
    assert_eq!(port(&on_windows(text)), on_windows(&ported));
    ported
}

#[test]
fn names_get_aliases_and_no_edit() {
    let source = "#include <cuda_fp16.h>
#define TRY(call) call
template <class T> __device__ T next(T v) { return __shfl_down_sync(~0u, v, 1); }
void f(cudaEvent_t* e) { TRY(cudaEventCreate(e, 0)); }
#if CUDART_VERSION >= 11000
#endif
";
    assert_eq!(kept("a.cu", source), source);
    let project = Project::new(&[("a.cu", source)]);
    run(&project, &["--write"], 0);
    let names = project.read(NAMES);
    assert!(names.contains("#define __shfl_down_sync hipify::shfl_down_sync\n"), "{names}");
    assert!(names.contains("hipEventCreateWithFlags") && !names.contains("cudaMalloc"), "{names}");
    assert!(project.read("hipify_compat/include/cuda_fp16.h").contains("<hip/hip_fp16.h>"));
}

#[test]
fn what_no_alias_can_do_gets_a_branch_of_whole_lines() {
    let source = "#define LANE \\\n  (threadIdx.x % warpSize)\n__device__ float4 one = {1};\n";
    let wanted = "#ifdef __HIP_PLATFORM_AMD__
#include <hipify_compat/warp.h>
#endif

#ifdef __HIP_PLATFORM_AMD__
#define LANE \\
  (threadIdx.x % hipify::warp_size)
#else
#define LANE \\
  (threadIdx.x % warpSize)
#endif
__device__ float4 one = {1, 0, 0, 0};
";
    assert_eq!(kept("a.cu", source), wanted);
    let in_macro = kept("a.cu", "__device__ void f() {\n  CHECK(1,\n    warpSize); /* a\n b */\n}");
    assert!(
        in_macro.contains("#else\n  CHECK(1,\n    warpSize); /* a\n b */\n#endif\n}"),
        "{in_macro}"
    );
    assert!(kept("a.cu", "\n__device__ int w = warpSize;").ends_with("= warpSize;\n#endif\n"));
}

#[test]
fn a_name_that_a_macro_pastes_or_defines_is_ported_where_it_stands() {
    let pasted =
        kept("a.cu", "#define LATER(f) f##Async\nvoid f() { LATER(cudaMemset)(0, 0, 0); }\n");
    assert!(
        pasted.contains("LATER(hipMemset)") && pasted.contains("LATER(cudaMemset)"),
        "{pasted}"
    );
    let wrapped =
        kept("a.cu", "#include <cuda_runtime.h>\n#define cudaFree(p) (log(), cudaFree(p))\n");
    assert!(wrapped.contains("(p) (log(), hipFree(p))"), "{wrapped}");
}

#[test]
fn conditions_ask_about_both_compilers() {
    let source = "#ifndef __CUDACC__\n#elif defined(__CUDA_ARCH__) && A\n#endif\n#if __CUDA_ARCH__ >= 300\n#endif\n";
    let ported = kept("a.cu", source);
    for line in [
        "#if !defined(__CUDACC__) && !defined(__HIPCC__)\n",
        "#elif (defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)) && A\n",
        "#if defined(__HIP_PLATFORM_AMD__) ? (HIPIFY_CUDA_ARCH_800 >= 300) : (__CUDA_ARCH__ >= 300)\n",
    ] {
        assert!(ported.contains(line), "{ported}");
    }
}

#[test]
fn new_cuda_fails_the_check_and_a_partial_run_loses_no_alias() {
    let project = Project::new(&[("a.cu", FREE)]);
    run(&project, &["--write"], 0);
    project.write("b.cu", "void wait() { cudaDeviceSynchronize(); }\n");
    assert!(run(&project, &["--check"], 1).contains("+#define cudaDeviceSynchronize"));
    run(&project, &["--write", "b.cu"], 0);
    assert!(project.read(NAMES).contains("cudaFree"));
    run(&project, &["--check"], 0);
    project.write("a.cu", format!("{FREE}__device__ int w = warpSize;\n"));
    assert!(run(&project, &["--check"], 1).contains("hipify::warp_size"));
}

#[test]
fn a_mirror_and_a_report_take_it_too() {
    let project = Project::new(&[("src/a.cu", FREE), ("src/Makefile", "a:\n\tnvcc a.cu\n")]);
    run(&project, &["src", "--out-dir", "both"], 0);
    run(&project, &["src", "--out-dir", "both", "--check"], 0);
    assert_eq!(project.read("both/a.cu"), FREE);
    assert!(project.read(format!("both/{NAMES}")).contains("cudaFree"));
    assert!(project.read("both/hipify_compat/hip.mk").contains("HIP_ARCH ?= gfx942"));
    assert!(run(&project, &["report", "src"], 0).contains("100%"));
}

#[test]
fn a_build_file_gains_only_the_switch() {
    let makefile =
        "# Licence\n\nSDK = /usr/local/cuda\nCU := $(shell which nvcc)\na:\n\t$(CU) a.cu\n";
    let switch = "ifeq ($(USE_HIP),1)
HIPIFY_TOOLKIT_VARIABLES += SDK
HIPIFY_NVCC_VARIABLES += CU
include $(dir $(lastword $(MAKEFILE_LIST)))../hipify_compat/hip.mk
endif

SDK";
    assert_eq!(kept("src/Makefile", makefile), makefile.replacen("SDK", switch, 1));
    let listfile = "project(p CXX)\nif(GPU)\n  enable_language(CUDA)\nendif()\n";
    let switch = "include(\"${CMAKE_CURRENT_LIST_DIR}/hipify_compat/hip.cmake\")\nif(GPU)";
    assert_eq!(kept("CMakeLists.txt", listfile), listfile.replace("if(GPU)", switch));
}

#[test]
fn the_switch_lists_the_variables_that_it_must_treat_otherwise() {
    for (makefile, list) in [
        ("CUDA_DIR = cuda\n", "OWN_VARIABLES += CUDA_DIR"),
        ("SRC = src\nCUDA_DIR ?= $(SRC)/cuda\na:\n\tnvcc a.cu\n", "OWN_VARIABLES += CUDA_DIR"),
        ("PREFIX = /usr/local\nCU = $(PREFIX)/cuda/bin/nvcc\n", "NVCC_VARIABLES += CU"),
        ("CU = $(PREFIX)/cuda/bin/nvcc\n", "NVCC_VARIABLES += CU"),
        ("SDK = /opt/cuda\nCU = $(SDK)/bin/nvcc\n", "TOOLKIT_VARIABLES += SDK"),
    ] {
        let ported = kept("Makefile", makefile);
        assert!(ported.contains(&format!("1)\nHIPIFY_{list}\ninclude")), "{ported}");
    }
    let found = kept("Makefile", "NVCC = nvcc\nCUDA_HOME = $(dir $(NVCC))\n");
    assert!(!found.contains("HIPIFY_"), "{found}");
}

#[test]
fn a_later_variable_fails_the_check_and_joins_the_switch() {
    let project = Project::new(&[("Makefile", "a:\n\tnvcc a.cu\n")]);
    assert!(run(&project, &["--write"], 0).contains("next: build with `make USE_HIP=1`\n"));
    project.write("Makefile", project.read("Makefile") + "SDK = /usr/local/cuda\n");
    assert!(run(&project, &["--check"], 1).contains("+HIPIFY_TOOLKIT_VARIABLES += SDK"));
    run(&project, &["--write"], 0);
    run(&project, &["--check"], 0);
}

#[test]
fn a_path_that_the_switch_cannot_reach_is_a_finding() {
    for (makefile, is_fixed) in [
        ("ifneq ($(wildcard /usr/local/cuda/bin/nvcc),)\nendif\n", true),
        ("ifneq ($(wildcard /usr/local/cuda/include/cuda.h),)\nendif\n", true),
        ("V := $(shell /usr/local/cuda/bin/nvcc --version)\n", true),
        ("export PATH := /usr/local/cuda/bin:$(PATH)\n", true),
        ("PREFIX = /usr/local\na:\n\t$(PREFIX)/cuda/bin/nvcc a.cu\n", true),
        ("CUDA_HOME = ../sdk\na:\n\t$(CUDA_HOME)/bin/nvcc a.cu\n", true),
        ("export PATH := $(PATH):/usr/local/cuda/bin\n", false),
        ("SDK = /opt/cuda\nPATH := $(SDK)/bin:$(PATH)\nA = $(wildcard $(SDK)/bin/nvcc)\n", false),
        ("a:\n\tnvcc -I/usr/local/cuda/include a.cu\n", false),
    ] {
        let said = run(&Project::new(&[("Makefile", makefile)]), &[], 0);
        assert_eq!(said.contains("fixed-toolkit"), is_fixed, "{makefile}{said}");
    }
}

#[test]
fn options_that_respell_are_refused() {
    let project = Project::new(&[("a.cu", FREE)]);
    assert!(run(&project, &["--rename"], 2).contains("`--rename`"));
    assert!(run(&project, &["-"], 2).contains("alias headers"));
}
