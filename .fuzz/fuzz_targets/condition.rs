#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let branches = b"\ncudaError_t a;\n#elif defined(__CUDACC__)\ncudaError_t b;\n#endif\n";
    let line = data.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    hipify_rs_fuzz::check("a.cu", &[b"#if ", line, branches].concat());
});
