#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    hipify_rs_fuzz::check("CMakeLists.txt", data);
});
