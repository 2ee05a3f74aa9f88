//! The bots' campaign figures. `scripts/balance` builds and runs this.

fn main() -> std::process::ExitCode {
    stowaway::internals::balance::run()
}
