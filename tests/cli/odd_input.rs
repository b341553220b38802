//! Input far from any real code is ported in linear time, or refused with its cause.

use std::time::{Duration, Instant};

use crate::support::Project;

const MANY: usize = 100_000;

/// An unoptimised build needs a second or two. Quadratic time would need many minutes.
const PATIENCE: Duration = Duration::from_secs(90);

fn port(text: impl Into<Vec<u8>>) -> (i32, String, String) {
    let project = Project::new(&[]);
    project.write("odd.cu", text.into());
    project.write("plain.cu", "cudaError_t status;\n");
    let started = Instant::now();
    let outcome = project.run(&["--format", "short"]);
    assert!(started.elapsed() < PATIENCE);
    assert!(outcome.stdout.contains("+hipError_t status;"), "the other file is still done");
    (outcome.code, outcome.stdout, outcome.stderr)
}

#[test]
fn deep_nesting_is_refused_at_its_line() {
    for (opening, line) in
        [("(", 1), ("[", 1), ("{", 1), ("#if A\n", 1001), ("cudaFree(a,\n", 1001)]
    {
        let (code, _, said) = port(opening.repeat(5 * MANY));
        assert_eq!(code, 2, "{opening}");
        let cause = format!("nest more than 1000 deep at line {line}\n");
        assert!(said.contains("odd.cu") && said.contains(&cause), "{said}");
    }
}

#[test]
fn what_is_never_closed_hides_nothing_before_it() {
    for unclosed in ["k<<<a, b\n", "{cudaFree(a}\n", "\"text\n", "'\n", "/* a\n", "R\"x(\n", "a<"] {
        let (code, diff, _) = port("cudaFree(first);\n".to_owned() + &unclosed.repeat(MANY));
        assert_eq!(code, 0, "{unclosed}");
        assert!(diff.contains("+hipFree(first);"), "{unclosed}");
    }
}

#[test]
fn a_line_of_megabytes_gets_each_of_its_findings() {
    let (code, _, said) = port("cudaGLMapBufferObject(pointer, buffer); ".repeat(MANY));
    assert_eq!(code, 0);
    assert_eq!(said.matches("error[unsupported-name]").count(), MANY);
}

#[test]
fn repeats_on_one_line_do_not_multiply() {
    let shapes = [
        ("switch (a) { case cudaSuccess:", "case CUDA_SUCCESS:", "/* case hipSuccess: */"),
        ("void f(cudaError_t) {}", "void f(CUresult) {}", "+#if 0"),
        ("void f(CUdeviceptr p, size_t n) {", " p = n;", "(size_t)(n)"),
        ("#define CALL(x)", " cuda##x()", "hip##x()"),
    ];
    for (start, repeated, result) in shapes {
        let count = MANY / 5;
        let calls = "\nCALL(Free)".repeat(count);
        let (code, diff, _) = port(start.to_owned() + &repeated.repeat(count) + &calls);
        assert_eq!((code, diff.matches(result).count()), (0, count), "{repeated}");
    }
}

#[test]
fn binary_data_and_wide_text_are_refused_with_their_cause() {
    let units = "\u{feff}cudaFree(0);".encode_utf16();
    let inputs: [(Vec<u8>, &str); 3] = [
        ((0..=255).cycle().take(MANY).collect(), "binary data"),
        (units.clone().flat_map(u16::to_le_bytes).collect(), "UTF-16"),
        (units.skip(1).flat_map(u16::to_be_bytes).collect(), "UTF-16"),
    ];
    for (text, cause) in inputs {
        let (code, _, said) = port(text);
        assert_eq!(code, 2);
        assert!(said.contains("odd.cu") && said.contains(cause), "{said}");
    }
}

#[test]
fn a_huge_file_is_refused() {
    let (code, _, said) = port(vec![b' '; (64 << 20) + 1]);
    assert_eq!(code, 2);
    assert!(said.contains("odd.cu") && said.contains("larger than 64 MiB"), "{said}");
}

#[test]
fn findings_count_any_kind_of_line_end() {
    for line_end in ["\n", "\r\n", "\r"] {
        let (_, _, said) = port(["int a;", "", "  cudaGLMapBufferObject();"].join(line_end));
        assert!(said.contains("odd.cu:3:3: error"), "{said}");
    }
}

#[test]
fn a_removed_word_never_joins_its_neighbours() {
    let (_, diff, _) = port("int a = b /register* c;\n");
    assert!(diff.contains("+int a = b / * c;"), "{diff}");
}
