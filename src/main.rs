//! The `stowaway` program.

fn main() -> std::process::ExitCode {
    stowaway::run_program()
}
