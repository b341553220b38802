#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let template = data.iter().flat_map(|byte| match byte {
        b'"' | b'\\' | b'\r' | b'\n' => b" ",
        _ => std::slice::from_ref(byte),
    });
    let mut source = b"__device__ void f(int a, float b, long c) { asm(\"".to_vec();
    source.extend(template);
    source.extend(br#"" : "=r"(a), "+f"(b) : "l"(c), "r"(a), "n"(1)); }"#);
    hipify_rs_fuzz::check("a.cu", &source);
});
