//! `stowaway join`

use std::path::PathBuf;

use super::coop::SeatArgs;
use super::output::{Exit, Failure, Output};
use super::rules::read_mod;
use crate::net::{JoinCode, Lobby};
use crate::rules::Rules;

#[derive(clap::Args)]
pub struct Args {
    /// The host's name or address, and its port unless that is the usual one
    #[arg(value_name = "ADDR:PORT")]
    address: String,
    /// The join code that the host was shown
    #[arg(long, value_name = "C")]
    code: JoinCode,
    /// A folder of rule files, if the host plays with one
    #[arg(long, value_name = "DIR")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    seat: SeatArgs,
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    args.seat.check()?;
    let rules = args.rules.as_deref().map_or_else(|| Ok(Rules::current()), read_mod)?;
    args.seat.play(Lobby::join(&args.address, args.code.clone(), rules).map_err(Failure::new)?, output)
}
