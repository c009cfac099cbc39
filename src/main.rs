//! The `agon` binary.

fn main() -> std::process::ExitCode {
    agon::cli::main()
}
