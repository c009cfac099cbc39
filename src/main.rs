//! The `agon` binary.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    agon::cli::main()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    agon::app::host::web::play();
}
