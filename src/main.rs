#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    let status = hipify_rs::main();
    // The process ends now, so handing its pages back one range at a time would be wasted.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, -1);
    status
}
