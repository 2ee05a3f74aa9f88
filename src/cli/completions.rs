//! `stowaway completions`

use clap_complete::Shell;
use serde_json::json;

use super::output::{Exit, Failure, Output};

#[derive(clap::Args)]
pub struct Args {
    /// The shell that is to read the script
    shell: Shell,
}

pub fn run(args: &Args, mut program: clap::Command, output: Output) -> Result<Exit, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, env!("CARGO_PKG_NAME"), &mut script);
    let script = String::from_utf8_lossy(&script);
    if output.json {
        output.object(&json!({ "shell": args.shell.to_string(), "script": script }))?;
    } else {
        output.write(script.trim_end())?;
    }
    Ok(Exit::Ok)
}
