//! The command. See `docs/command.md`.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    dynamodb_capacity::cli::run()
}

#[cfg(target_arch = "wasm32")]
fn main() {}
