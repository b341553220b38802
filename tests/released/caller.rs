//! A program that uses the whole Rust interface of the release.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;

use hipify_rs::{Error, Finding, Launch, Level, Libs, Math, Options, Translation, Warp, translate};

fn is_plain_data<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}

fn is_choice<T: Copy + Default + Eq + clap::ValueEnum + serde::de::DeserializeOwned>() {}

fn is_rank<T: Copy + Ord + Hash + Display>() {}

pub fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    is_plain_data::<(Error, Finding, Launch, Level, Libs, Math, Options, Translation, Warp)>();
    is_choice::<Math>();
    is_choice::<Launch>();
    is_choice::<Warp>();
    is_choice::<Libs>();
    is_rank::<Level>();

    let mut options = Options::default();
    let Options { math, launch, warp, libs, comments, strings, .. } = options.clone();
    assert_eq!((math, launch, warp, libs), (Math::Device, Launch::Keep, Warp::Lanes32, Libs::Hip));
    assert!(!comments && !strings && math != Math::Off);
    (options.math, options.launch) = (Math::File, Launch::Macro);
    (options.warp, options.libs) = (Warp::Native, Libs::Roc);
    (options.comments, options.strings) = (true, true);

    let source = "#include <cublas_v2.h>\n\
        __global__ void k() { asm(\"tcgen05.fence::before_thread_sync;\"); }\n\
        void f(cublasHandle_t) { k<<<1, 1>>>(); puts(\"cudaFree\"); } // cudaMalloc\n";
    let port: Translation = translate("a.cu", source.as_bytes(), &options)?;
    let Translation { text, findings, .. } = port.clone();
    let text = String::from_utf8(text)?;
    for part in ["rocblas_handle", "hipLaunchKernelGGL", "\"hipFree\"", "// hipMalloc"] {
        assert!(text.contains(part), "no {part} in:\n{text}");
    }

    let finding: Finding = findings[0].clone();
    let (rule, message, help): (&'static str, String, &str) =
        (finding.rule(), finding.message(), finding.help());
    assert!(rule == "inline-ptx" && message.contains("tcgen05") && !help.is_empty());
    let (line, column): (usize, usize) = finding.output_position();
    assert_eq!(finding.input_position(), (2, 28));
    assert!(text.lines().nth(line - 1).is_some_and(|it| it[column - 1..].starts_with("tcgen05")));
    let weight = match finding.level() {
        Level::Note => 0,
        Level::Warning => 1,
        Level::Error => 2,
        _ => 3,
    };
    assert!(weight == 2 && Level::Note < Level::Warning && Level::Warning < Level::Error);
    assert_eq!(format!("{:>6}", finding.level()), " error");

    let build = translate(PathBuf::from("Makefile"), b"a: a.cu\n\tnvcc a.cu\n", &options)?;
    assert!(String::from_utf8(build.text)?.contains("hipcc"));
    let refusal: Error = translate("a.cu", b"\xff\xfec\0u\0d\0a\0", &options).unwrap_err();
    assert!(!refusal.to_string().is_empty());
    Ok(())
}
