#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // Each thread would keep the pages of its largest file for a second, which is longer than a run.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 40);
    hipify_rs::main()
}
