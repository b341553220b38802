fn main() -> std::process::ExitCode {
    hipify_rs::main()
}
