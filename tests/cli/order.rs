//! A port does not depend on which folders an earlier run reached.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::support::Project;

/// A header, and code whose port depends on what that header says.
const PAIRS: [(&str, &str); 12] = [
    ("struct Buffer { CUdeviceptr data; };", "void step(Buffer& b) { cuMemFree(b.data + 4); }"),
    (
        "struct Image { cudaSurfaceObject_t pixels; };",
        "void drop(Image i) { cudaDestroyTextureObject(i.pixels); }",
    ),
    ("typedef cuComplex number;", "__global__ void one(number* p) { number n = {1}; *p = n; }"),
    ("typedef cudaDeviceProp Gpu;", "int lanes(Gpu g) { cudaFree(0); return g.warpSize; }"),
    ("typedef cudaMemsetParams Fill;", "void fill() { Fill f = {0, 0, 7, 4, 9, 1}; cudaFree(0); }"),
    (
        "#define RT(call) check(cuda##call)",
        "void pin(int* p) { RT(MallocHost(&p, 4)); cudaFree(p); }",
    ),
    ("#define VIEW cudaHostGetDevicePointer", "void view(int* p) { VIEW(&p, p, 0); cudaFree(p); }"),
    ("__device__ inline int lane() { return threadIdx.x; }", "__global__ void k() { lane(); }"),
    ("void wait(cudaStream_t stream);", "void all() { wait(0); cudaDeviceSynchronize(); }"),
    (
        "typedef __nv_bfloat16 brain;",
        "__device__ int whole(brain b, __nv_bfloat16 c) { return (int)b + (int)c; }",
    ),
    (
        "__device__ inline int first(int v) { return __shfl_sync(0xffffffff, v, 0); }",
        "__global__ void sum(int* p) { *p = max(warpSize, first(*p)); }",
    ),
    ("cudaError_t start();", "void begin() { start(); cudaFree(0); }"),
];
const OPENINGS: [&str; 3] =
    ["", "#include <cuda_runtime.h>\n", "#include <stdio.h>\n#include <cuda.h>\n"];
const FOLDERS: [&str; 4] = ["a", "b", "c", "d"];

/// The pair, the folders of its header and of its source, and how each of the two begins.
type Choice = (usize, [usize; 2], [usize; 2]);

fn tree(choices: &[Choice]) -> Project {
    let project = Project::new(&[]);
    FOLDERS.iter().for_each(|folder| project.write(format!("{folder}/notes.txt"), ""));
    for (n, &(pair, folders, openings)) in choices.iter().enumerate() {
        let ((header, code), [far, near]) = (PAIRS[pair], folders.map(|it| FOLDERS[it]));
        let [first, second] = openings.map(|it| OPENINGS[it]);
        project.write(format!("{far}/{n}.cuh"), format!("#pragma once\n{first}{header}\n"));
        project.write(
            format!("{near}/{n}.cu"),
            format!("{second}#include \"../{far}/{n}.cuh\"\n{code}\n"),
        );
    }
    project
}

#[test]
fn folders_in_any_order_give_the_bytes_of_one_run() {
    let choice = (0..PAIRS.len(), [0..FOLDERS.len(), 0..FOLDERS.len()], [0..3usize, 0..3]);
    let cases = (prop::collection::vec(choice, 1..12), Just(FOLDERS.to_vec()).prop_shuffle());
    let config = Config { cases: 60, failure_persistence: None, ..Config::default() };
    let seeded = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let outcome = TestRunner::new_with_rng(config, seeded).run(&cases, |(choices, order)| {
        let (whole, by_parts) = (tree(&choices), tree(&choices));
        whole.run(&["--write"]).exits(0);
        for folder in order {
            by_parts.run(&["--write", "--root", ".", folder]).exits(0);
        }
        for name in whole.names_in("") {
            prop_assert_eq!(by_parts.read(&name), whole.read(&name), "{}", name);
        }
        prop_assert_eq!(whole.run(&["--check"]).stdout, "");
        Ok(())
    });
    outcome.unwrap();
}

/// More headers than stay parsed, so that an includer reads its header again, maybe after a write.
#[test]
fn a_header_that_is_read_again_gives_the_same_port() {
    const HEADERS: usize = 600;
    let choices = Vec::from_iter((0..HEADERS).map(|n| (n % PAIRS.len(), [0, 1], [1, 1])));
    let few = tree(&choices[..PAIRS.len()]);
    few.run(&["--write"]).exits(0);
    for threads in ["1", "8"] {
        let many = tree(&choices);
        many.run(&["--write", "-j", threads]).exits(0);
        for n in 0..HEADERS {
            let like = n % PAIRS.len();
            let expected = few.read(format!("b/{like}.cu"));
            let expected = expected.replace(&format!("/{like}.cuh"), &format!("/{n}.cuh"));
            assert_eq!(many.read(format!("b/{n}.cu")), expected);
        }
    }
}
