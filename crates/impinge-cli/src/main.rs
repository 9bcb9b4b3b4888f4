//! The `impinge` command.

fn main() -> std::process::ExitCode {
    impinge_cli::run()
}
