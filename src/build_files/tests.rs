mod indirect;

use std::path::Path;

use bstr::ByteSlice;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::BuildKind::{self, CMake, Make, Script};
use crate::engine::Engine;
use crate::options::Options;
use crate::table::Libs;

fn options() -> Options {
    Options { arch: vec!["gfx942".into()], ..Options::default() }
}

fn port_with(kind: BuildKind, source: &[u8], options: Options) -> Vec<u8> {
    Engine::new(options).port_build_file(source, kind).unwrap().edits.apply(source)
}

/// Also checks that a second run changes nothing, and that a BOM and CRLF make no difference.
#[track_caller]
fn port(kind: BuildKind, source: &str) -> String {
    let run = |text: &str| port_with(kind, text.as_bytes(), options()).to_str().unwrap().to_owned();
    let ported = run(source);
    assert_eq!(run(&ported), ported, "a second run");
    let on_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(run(&on_windows(source)), on_windows(&ported), "with a BOM and CRLF");
    ported
}

#[test]
fn files_are_known_by_name() {
    let kind = |name| BuildKind::of(Path::new(name));
    for name in
        ["Makefile", "makefile", "GNUmakefile", "Makefile.gpu", "Makefile.inc", "make.inc", "a.mk"]
    {
        assert_eq!(kind(name), Some(Make), "{name}");
    }
    for name in ["CMakeLists.txt", "cmakelists.TXT", "Config.cmake.in"] {
        assert_eq!(kind(name), Some(CMake), "{name}");
    }
    for name in
        ["Makefile.prehip", "Makefile~", "makefile.cpp", "FindCUDA.cmake", "notes.txt", "a.inc"]
    {
        assert_eq!(kind(name), None, "{name}");
    }
}

#[test]
fn each_spelling_of_a_flag_is_ported() {
    for (nvcc, hip) in [
        ("-Xcompiler -Wall,-O2", "-Wall -O2"),
        ("-Xcompiler=\"-Wall -O2\"", "-Wall -O2"),
        ("--compiler-options '-fPIC'", "-fPIC"),
        ("-Xcompiler ,\"-g\"", "\"-g\""),
        ("-Xcompiler -Wl\\,-z\\,now", "-Wl,-z,now"),
        ("-Xcompiler -fsanitize=address,undefined", "-fsanitize=address,undefined"),
        ("-Xlinker -rpath,/lib -Xlinker -z", "-Wl,-rpath,/lib -Xlinker -z"),
        ("-Xptxas -O3 -g", "-g"),
        ("-rdc true -fmad=false", "-fgpu-rdc -ffp-contract=off"),
        ("-Werror cross-execution-space-call,reorder", "-Werror=reorder"),
        ("-Werror -x c++", "-Werror -x c++"),
        ("-x cu -std=c++11", "-x hip -std=c++14"),
        ("-t=0 --threads 4 -G -lcublas_static", "-g -lhipblas"),
    ] {
        assert_eq!(port(Make, &format!("NVCCFLAGS = {nvcc}\n")), format!("NVCCFLAGS = {hip}\n"));
    }
}

#[test]
fn other_programs_keep_their_flags() {
    let makefile =
        "# nvcc -G\nTAR = -G -t 4\nMAC = -arch arm64\nx:\n\tgzip -dc a\n\techo nvcc -lineinfo\n";
    assert_eq!(port(Make, makefile), makefile);
    let listfile = "# CUDA::cudart\nset(ARGS -G Ninja)\nmessage(CUDA_FOUND)\nadd_definitions(-DCUDA_FOUND)\n\
                    add_library(cuda a.c)\ntarget_link_libraries(app cuda)\nproject(CUDA C)\n";
    assert_eq!(port(CMake, listfile), listfile);
}

#[test]
fn another_compiler_keeps_its_gpu() {
    let makefile = "CUDA_ARCH = sm_70\nFLAGS = -fsycl --cuda-gpu-arch=$(CUDA_ARCH)\n";
    assert_eq!(port(Make, makefile), makefile);
}

#[test]
fn a_comment_allows_a_finding() {
    let source = b"# hipify: allow unsupported-in-build\nA = -lnppc\nB = -lnppc\n";
    let findings = Engine::new(options()).port_build_file(source, Make).unwrap().findings;
    assert_eq!(Vec::from_iter(findings.iter().map(|it| it.input_position())), [(3, 5)]);
}

#[test]
fn erased_flags_take_their_lines_along() {
    let flags =
        "NVCCFLAGS = -g -t 2 \\\n  --extended-lambda \\\n  -O2 \\\n  -t 2 \\\n  -t 2\nX = 1\n";
    assert_eq!(port(Make, flags), "NVCCFLAGS = -g \\\n  -O2\nX = 1\n");
}

#[test]
fn built_in_rules_get_the_gpus() {
    let ported = port(Make, "CXX = nvcc\napp: a.o\n");
    assert!(ported.starts_with("HIP_ARCH ?= gfx942\n"), "{ported}");
    assert!(ported.ends_with("CXX = hipcc --offload-arch=$(HIP_ARCH)\napp: a.o\n"), "{ported}");
}

#[test]
fn a_gpu_that_depends_on_a_probe_is_not_enough() {
    let ported = port(Make, "ifdef SM\nF = -arch=sm_$(SM)\nendif\na:\n\tnvcc $(F) a.cu\n");
    assert!(ported.ends_with("\thipcc --offload-arch=$(HIP_ARCH) $(F) a.cu\n"), "{ported}");
}

#[test]
fn the_environments_toolkit_gives_way_to_rocm() {
    assert_eq!(
        port(Make, "TOP = $(CUDA_HOME)\nL = -L${TOP}/lib64\n"),
        "ROCM_PATH ?= $(shell hipconfig --rocmpath)\n\nTOP = $(ROCM_PATH)\nL = -L${TOP}/lib\n"
    );
}

#[test]
fn a_language_in_a_variable_is_followed() {
    let ported = port(CMake, "set(LANGS CXX CUDA)\nproject(a ${LANGS})\n");
    assert!(ported.starts_with("set(LANGS CXX HIP)\nset(CMAKE_HIP_ARCHITECTURES \"gfx942\" CACHE"));
    assert!(ported.contains("LANGUAGE HIP"));
}

#[test]
fn flags_are_found_in_nested_expressions() {
    let options = |text| {
        format!(
            "target_compile_options(a INTERFACE \"$<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:{text}>>\")"
        )
    };
    assert_eq!(port(CMake, &options("CUDA>:--extended-lambda;-G")), options("HIP>:-g"));
}

#[test]
fn libs_chooses_the_family() {
    let ported =
        port_with(CMake, b"link_libraries(CUDA::cublas)", Options { libs: Libs::Roc, ..options() });
    assert_eq!(ported.as_bstr(), "find_package(rocblas REQUIRED)\nlink_libraries(roc::rocblas)");
}

#[test]
fn what_one_rewrite_uncovers_is_ported_in_the_same_run() {
    assert_eq!(port(Make, "NVCCFLAGS = -Xcompiler -std=c++11\n"), "NVCCFLAGS = -std=c++14\n");
    assert_eq!(
        port(CMake, "set(CMAKE_CUDA_FLAGS \"-Xcompiler=-O2,-lcudart\")\n"),
        "set(CMAKE_HIP_FLAGS \"-O2 -lamdhip64\")\n"
    );
}

#[test]
fn a_later_pass_places_its_findings_in_the_original_and_repeats_none() {
    let source = b"NVCCFLAGS = --extended-lambda -lnppc\nNVCCFLAGS += -Xcompiler=-lcudart,-lnppc\n";
    let findings = Engine::new(options()).port_build_file(source, Make).unwrap().findings;
    let places = findings.iter().map(|it| (it.input_position(), it.output_position()));
    assert_eq!(Vec::from_iter(places), [((1, 31), (1, 13)), ((2, 34), (2, 25))]);
}

#[test]
fn a_flag_for_the_host_that_is_nvccs_own_wrapper_is_a_finding() {
    let source = format!("NVCCFLAGS = {}-O2\n", "-Xcompiler=".repeat(20));
    let port = Engine::new(options()).port_build_file(source.as_bytes(), Make).unwrap();
    assert!(port.edits.is_empty());
    assert_eq!(Vec::from_iter(port.findings.iter().map(|it| it.input_position())), [(1, 13)]);
}

#[test]
fn a_language_that_is_named_twice_is_set_up_once() {
    let ported = port(CMake, "project(a CXX CUDA CUDA)\n");
    assert!(ported.contains("project(a CXX HIP HIP)"), "{ported}");
    assert_eq!(ported.matches("set(CMAKE_HIP_ARCHITECTURES").count(), 1);
}

#[test]
fn nothing_is_put_after_a_word_that_is_never_closed() {
    let makefile = "a:\n\t$(NVCC)$(X a.cu\n";
    assert_eq!(port(Make, makefile), makefile);
}

#[test]
fn a_lone_carriage_return_is_named() {
    for (kind, source, line) in [
        (Make, "# Kernels\ra:\r\tnvcc a.cu\r", 1),
        (CMake, "# Kernels\r\n# More\rproject(a CUDA)\n", 2),
    ] {
        let refusal =
            Engine::new(options()).port_build_file(source.as_bytes(), kind).err().unwrap();
        let wanted = format!("line {line} has a carriage return");
        assert!(refusal.to_string().starts_with(&wanted), "{refusal}");
    }
    let without_cuda = Engine::new(options()).port_build_file(b"a:\r\tcc a.c\r", Make);
    assert!(without_cuda.is_ok_and(|port| port.edits.is_empty()));
}

#[test]
fn long_runs_of_one_piece_are_ported_without_a_panic_or_an_overlap() {
    for piece in PIECES {
        for (kind, start, end) in
            [(Make, "NVCCFLAGS = ", ""), (Make, "a:\n\tnvcc ", ""), (CMake, "set(CUDA_FLAGS ", ")")]
        {
            let source = [start, &piece.repeat(500), end].concat();
            port_with(kind, source.as_bytes(), Options { rename: true, ..Options::default() });
        }
    }
}

const PIECES: &[&str] = &[
    "\n",
    "\r\n",
    "\\\n",
    "\\",
    "\t",
    " ",
    "#",
    "\"",
    "'",
    "(",
    ")",
    "$(",
    "${",
    "}",
    "$<",
    "$<$<",
    ">",
    ":",
    "=",
    ";",
    ",",
    "[[",
    "]]",
    "é",
    "\u{feff}",
    "nvcc ",
    "$(NVCC) ",
    "a.cu ",
    "b.o ",
    "$^ ",
    "-Xcompiler ",
    "-Xcompiler=",
    "-gencode ",
    "-arch=",
    "sm_80 ",
    "-G ",
    "-t ",
    "-dc ",
    "-lcudart ",
    "-I/usr/local/cuda/lib64 ",
    "$(if ",
    "$(addprefix -Xcompiler ,",
    "$(shell which ",
    "define ",
    "ifeq ",
    "a: ",
    "A = ",
    "set(",
    "project(a CUDA)",
    "find_package(CUDA)",
    "cuda_add_library(",
    "OPTIONS ",
    "add_custom_command(COMMAND ",
    "CUDA::cublas ",
    "CUDA_ARCHITECTURES ",
    "CMAKE_CUDA_ARCHITECTURES ",
    "set_property(",
    "# hipify: off\n",
    "# hipify: on\n",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_ported_in_one_run_without_a_panic_or_an_overlap(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..24),
        rename in any::<bool>(),
    ) {
        for kind in [CMake, Make, Script] {
            let options = Options { rename, ..Options::default() };
            let ported = port_with(kind, pieces.concat().as_bytes(), options.clone());
            prop_assert_eq!(port_with(kind, &ported, options), ported, "a second run");
        }
    }
}

#[track_caller]
fn assert_ports(kind: BuildKind, cases: &[(&str, &str)]) {
    for (source, wanted) in cases {
        let ported = port(kind, source);
        assert!(ported.contains(wanted), "{source:?} became {ported:?}");
    }
}

#[test]
fn flags_keep_their_meaning() {
    assert_ports(
        Make,
        &[
            (
                "a:\n\tnvcc -DA=0,B -I x,y -DC=\\\"d,e\\\" a.cu\n",
                "-DA=0 -DB -I x -Iy -DC=\\\"d,e\\\"",
            ),
            ("F = -D__CUDA_NO_HALF_OPERATORS__\n", "F = -D__HIP_NO_HALF_OPERATORS__\n"),
            ("a:\n\tnvcc -Xcompiler -Ofast a.cu\n", "-Ofast -Xarch_device -fno-fast-math a.cu"),
            ("a:\n\tnvcc a.cu b.cpp c.o\n", "-x hip a.cu -x c++ b.cpp -x none c.o"),
            ("a: a.cu b.cpp\n\tnvcc $^\n", "-x hip $(filter %.cu %.hip,$^) -x c++ $(filter %.cpp"),
            ("a: a.o\n\tg++ $^ -lcudart\na.o:\n\tnvcc -c a.cu\n", " -fPIE -c a.cu"),
            ("F = -flto\na:\n\tnvcc a.o\n", "F = -flto -ffat-lto-objects\n"),
        ],
    );
}

#[test]
fn values_are_followed_through_makes_functions() {
    assert_ports(
        Make,
        &[
            (
                "a:\n\tnvcc -arch=sm_$(subst .,,$(G)) a.cu\n",
                "hipcc --offload-arch=$(HIP_ARCH) a.cu",
            ),
            ("L = m cublas\nF = $(L:%=-l%)\n", "L = m hipblas\n"),
            ("L = cudart\nF = $(addprefix -l,$(L))\n", "L = amdhip64\n"),
            ("N = $(wildcard /usr/local/cuda/bin/nvcc)\n", "$(wildcard $(ROCM_PATH)/bin/hipcc)"),
            ("a:\n\tg++ $(shell ls *.cpp) a.o -lcudart\n", "g++ -D__HIP_PLATFORM_AMD__ $(shell"),
        ],
    );
}

#[test]
fn a_port_reads_as_a_persons_would() {
    assert!(port(Make, "# Licence\na:\n\tnvcc a.cu\n").starts_with("# Licence\nHIP_ARCH"));
    let tested = port(CMake, "if(A)\nelseif(CUDAToolkit_VERSION_MAJOR EQUAL 13)\nendif()\n");
    assert!(tested.starts_with("set(CUDAToolkit_VERSION_MAJOR 12)"), "{tested}");
    let emptied = "if(A)
  target_compile_options(t PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda>)
endif()
set(CMAKE_CUDA_FLAGS \"${CMAKE_CUDA_FLAGS} --extended-lambda\")
add_compile_options()
";
    assert_eq!(port(CMake, emptied), "add_compile_options()\n");
    assert_ports(CMake, &[("find_path(P nccl.h)\n", "find_path(P rccl/rccl.h)")]);
}

#[test]
fn an_extensions_flags_are_chosen_by_vendor() {
    let opening = "from torch.utils.cpp_extension import load\n";
    let flags =
        "f = ['-O3', '--threads', '4', '-U__CUDA_NO_HALF_OPERATORS__']\ng = x['--threads']\n";
    let chosen = "f = ['-O3', *([] if torch.version.hip else ['--threads', '4']), \
        *(['-U__HIP_NO_HALF_OPERATORS__'] if torch.version.hip else ['-U__CUDA_NO_HALF_OPERATORS__'])]\n\
        g = x['--threads']\n";
    let script = format!("{opening}{flags}");
    assert_eq!(port(BuildKind::Python, &script), format!("import torch\n{opening}{chosen}"));
    for left in [flags.to_owned(), format!("{script}rocm = torch.version.hip\n")] {
        assert_eq!(port(BuildKind::Python, &left), left);
    }
}

#[test]
fn an_extensions_flags_may_be_appended_or_have_computed_values() {
    let opening = "import torch.utils.cpp_extension\n";
    let cases = [
        ("f.append('--extended-lambda')", "f.extend([?['--extended-lambda'])"),
        (
            "f.append('-gencode')\nf.append(arch(8, 0))",
            "f.extend([?['-gencode'])\nf.extend([?[arch(8, 0)])",
        ),
        (
            "f = ['--threads', env('N') or '4', '-O3']",
            "f = [*([?['--threads', env('N') or '4']), '-O3']",
        ),
        ("f = ['-gencode', f'arch={a}']", "f = [*([?['-gencode', f'arch={a}'])]"),
        ("f.append('-gencode')\ng.append(a)", "f.append('-gencode')\ng.append(a)"),
        ("f = ['-t', n, '--threads', *more]", "f = ['-t', n, '--threads', *more]"),
    ];
    for (flags, chosen) in cases {
        let chosen = format!("{opening}{}\n", chosen.replace('?', "] if torch.version.hip else "));
        assert_eq!(port(BuildKind::Python, &format!("{opening}{flags}\n")), chosen);
        assert_eq!(port(BuildKind::Python, &chosen), chosen);
    }
}

#[test]
fn rocm_7_gets_the_standard_that_rocprim_needs() {
    let options = || Options { rocm: "7".parse().unwrap(), ..options() };
    let ported = port_with(Make, b"a: a.cu\n\tnvcc -std=c++14 a.cu\n", options());
    assert!(ported.contains_str("-std=c++17 a.cu"), "{}", ported.as_bstr());
    let ported = port_with(CMake, b"set(CMAKE_CUDA_STANDARD 14)\n", options());
    assert_eq!(ported.as_bstr(), "set(CMAKE_HIP_STANDARD 17)\n");
}
