//! `explain` of names and headers. `rules.rs` has that of rules.

use crate::support::Project;

#[track_caller]
fn says(project: &Project, args: &[&str], parts: &[&str]) {
    let stdout = project.run(&[&["explain"], args].concat()).exits(0).stdout;
    for part in parts {
        assert!(stdout.contains(part), "{part} is not in {stdout}");
    }
}

#[test]
fn a_name_has_a_twin_a_library_and_a_release() {
    let project = Project::new(&[]);
    says(&project, &["cudaMalloc"], &["becomes hipMalloc\n", "runtime", "6.4 and later"]);
    says(&project, &["cudaGraphSetConditional"], &["no twin", "unsupported-name", "conditional"]);
    says(&project, &["cub::DeviceReduce"], &["becomes hipcub::DeviceReduce\n"]);
    says(&project, &["__CUDACC__"], &["becomes __HIPCC__\n"]);
    says(&project, &["threadIdx"], &["stays as it is"]);
    says(&project, &["hipMalloc"], &["already ported", "cudaMalloc"]);
    says(&project, &["wgmma.fence"], &["inline-ptx", "hipBLASLt"]);
}

#[test]
fn a_word_may_be_copied_with_what_stands_around_it() {
    let project = Project::new(&[]);
    for header in ["cuda_fp16.h", "<cuda_fp16.h>", "#include \"cuda_fp16.h\""] {
        says(&project, &[header], &["becomes hip/hip_fp16.h\n"]);
    }
    says(&project, &["::cudaFree(p);"], &["becomes hipFree\n"]);
    says(&project, &["error[inline-ptx]:"], &["Repair"]);
}

#[test]
fn the_answer_follows_the_options() {
    let project = Project::new(&[]);
    says(&project, &["cublasSgemm"], &["becomes hipblasSgemm\n"]);
    says(&project, &["--libs=roc", "cublasSgemm"], &["becomes rocblas_sgemm\n"]);
    says(&project, &["CUmemRangeFlags"], &["`--rocm 7.0`", "needs-newer-rocm"]);
    says(&project, &["--rocm=7.0", "CUmemRangeFlags"], &["becomes hipMemRangeFlags\n"]);
    says(&project, &["std::exp"], &["becomes ::exp\n", "device-only"]);
    says(&project, &["--math=off", "std::exp"], &["stays as it is"]);

    project.write(
        "ours.toml",
        "[names]\ncudaMalloc = 'pool'\n[patterns]\n'my_cuda_(.*)' = 'my_hip_$1'\n",
    );
    says(&project, &["--map=ours.toml", "cudaMalloc"], &["becomes pool\n", "ours (your own"]);
    project.write("hipify.toml", "map = ['ours.toml']\n");
    says(&project, &["my_cuda_go"], &["becomes my_hip_go\n"]);
}

#[test]
fn a_misspelling_gets_the_nearest_names() {
    let project = Project::new(&[]);
    for (wrong, right) in [
        ("cudaMaloc", "cudaMalloc"),
        ("cudamemcpyasync", "cudaMemcpyAsync"),
        ("cuda_runtim.h", "cuda_runtime.h"),
        ("inline-pxt", "inline-ptx"),
    ] {
        let stderr = project.run(&["explain", wrong]).exits(2).stderr;
        assert!(stderr.contains(&format!("did you mean `{right}`")), "{stderr}");
    }
    let outcome = project.run(&["explain", "qqqzzzqqq", "cudaFree"]).exits(2);
    assert!(!outcome.stderr.contains("did you mean") && outcome.stdout.contains("hipFree"));
}
