//! What a build file says through a function, a variable or a built-in rule.

use super::{CMake, Engine, Make, assert_ports, options, port};

#[test]
fn a_list_for_the_host_keeps_fast_math_from_kernels() {
    for list in [
        "$(addprefix -Xcompiler ,$(F))",
        "$(addprefix --compiler-options=,$(F))",
        "$(patsubst %,-Xcompiler %,$(F))",
        "$(F:%=-Xcompiler %)",
    ] {
        let ported = port(Make, &format!("# {list}\nNVCCFLAGS = {list} -g\n"));
        assert_eq!(ported, format!("# {list}\nNVCCFLAGS = $(F) -Xarch_device -fno-fast-math -g\n"));
    }
}

#[test]
fn cxx_stays_host_code_by_any_rule() {
    assert_ports(
        Make,
        &[
            ("CXX = nvcc\napp: a.o\n", "COMPILE.cc += -D__HIP_PLATFORM_AMD__ -x c++\n"),
            (".cc.o:\n\tnvcc -c $<\n", "-c -x c++ $<"),
        ],
    );
    for own in ["CXXFLAGS = -x cu\n", "%.o: %.cpp\n\t$(CXX) -c $<\n"] {
        assert!(!port(Make, &format!("CXX = nvcc\napp: a.o\n{own}")).contains("COMPILE.cc"));
    }
}

#[test]
fn a_comma_in_a_variable_is_reported_where_nvcc_would_part_it() {
    for (value, count) in [("A,B", 1), ("A", 0), ("A\\,B", 0), ("$(subst a,b,A)", 0)] {
        let source = format!("D = {value}\na:\n\tnvcc -D$(D) a.cu\n\tg++ -D$(D) b.cpp\n");
        let port = Engine::new(options()).port_build_file(source.as_bytes(), Make).unwrap();
        assert_eq!(port.findings.len(), count, "{value}");
    }
}

#[test]
fn a_test_for_a_header_finds_its_twin() {
    let twin = "/hip/hip_runtime.h)";
    assert_ports(
        Make,
        &[
            ("A = $(wildcard /usr/local/cuda/include/cuda.h)\n", twin),
            ("A = $(wildcard $(CUDA_HOME)/include/cuda_runtime.h)\n", twin),
            ("I = /opt/cuda/include\nA = $(wildcard $(I)/cuda.h)\n", twin),
            ("A = $(wildcard own/include/cuda.h)\n", "own/include/cuda.h"),
        ],
    );
}

#[test]
fn libraries_are_found_in_lists() {
    assert_ports(
        Make,
        &[
            ("a:\n\tnvcc a.o -lcublas,m,curand\n", "-lhipblas -lm -lhiprand\n"),
            ("L = $(addprefix -l,curand m cufft)\n", "-l,hiprand m hipfft)"),
            (
                "a: libk.a\n\tg++ $(O) -lk -lcudart\nk.o:\n\tnvcc -dc k.cu\n",
                "libk.a\n\thipcc -fgpu-rdc",
            ),
        ],
    );
}

#[test]
fn nothing_idle_is_left() {
    for (source, wanted) in [
        ("set(CMAKE_CUDA_FLAGS \"-G -g\")\n", "set(CMAKE_HIP_FLAGS \"-g\")\n"),
        ("set(CMAKE_CUDA_FLAGS \"-g -G\")\n", "set(CMAKE_HIP_FLAGS \"-g\")\n"),
        ("set_property(TARGET a PROPERTY CUDA_RUNTIME_LIBRARY Shared)\n", ""),
        ("set_target_properties(a PROPERTIES CUDA_RESOLVE_DEVICE_SYMBOLS ON)\nb()\n", "b()\n"),
        (
            "set_target_properties(a PROPERTIES CUDA_RUNTIME_LIBRARY None B 1)\n",
            "set_target_properties(a PROPERTIES B 1)\n",
        ),
        (
            "if(TARGET CUDA::nvToolsExt)\n  b()\nendif()\n",
            "find_library(roctx64_LIBRARY roctx64)\nif(roctx64_LIBRARY)\n  b()\nendif()\n",
        ),
    ] {
        assert_eq!(port(CMake, &format!("a()\n{source}")), format!("a()\n{wanted}"));
    }
}
