//! `stowaway host`

use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::args::{SetupArgs, WorkLimit};
use super::coop::PeerArgs;
use super::output::{Exit, Failure, Output};
use super::source::read_replay;
use crate::net::{DEFAULT_PORT, JoinCode, Lobby};
use crate::replay::{PlayError, PlayOptions, Recorder, Resumption, catch_crash};
use crate::rules::Rules;
use crate::sim::{MAX_PLAYERS, Setup};
use crate::storage::{Disk, Storage};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupArgs,
    /// How many play, the host included [default with --resume: as many as the run has seats]
    #[arg(long, value_name = "N", required_unless_present = "resume", value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_PLAYERS)))]
    players: Option<u8>,
    /// Go on with the run in this replay
    #[arg(long, value_name = "FILE", conflicts_with_all = SetupArgs::IDS)]
    resume: Option<PathBuf>,
    /// The address and the UDP port to listen on; port 0 picks a free one
    #[arg(long, value_name = "ADDR:PORT", default_value_t = (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into())]
    bind: SocketAddr,
    /// The join code [default: a new one, which is much harder to guess than a word]
    #[arg(long, value_name = "C")]
    code: Option<JoinCode>,
    #[command(flatten)]
    seat: PeerArgs,
    #[command(flatten)]
    limit: WorkLimit,
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    args.seat.check()?;
    let mut run = match &args.resume {
        Some(path) => resume(path, args.limit.options())?,
        None => {
            let setup = Setup { players: args.players.expect("a new run requires it"), ..args.setup.setup() };
            Recorder::with_rules(&setup, &args.setup.title, args.setup.rules()?).map_err(Failure::new)?
        }
    };
    run.hand_to(args.seat.author());
    let players = args.players.unwrap_or_else(|| run.replay().setup().players);
    let code = args.code.clone().unwrap_or_else(JoinCode::generate);
    // These are for any new run in the same window, which a resumed run does not tie to its edition.
    let rules = if args.resume.is_some() && !run.rules().is_modded() { Rules::newest() } else { run.rules() };
    let lobby = Lobby::host(args.bind, code.clone(), players, run).map_err(Failure::new)?;
    let address = lobby.address().expect("a new host is listening");
    let shown = if address.ip().is_unspecified() {
        format!("THIS_MACHINE:{}", address.port())
    } else {
        address.to_string()
    };
    output.either(
        &json!({ "address": address, "code": code.to_string(), "players": players }),
        format_args!("Hosting on {address} for {players}. To join: stowaway join {shown} --code {code}"),
    )?;
    args.seat.play(lobby, Some(code), rules, output)
}

fn resume(path: &Path, options: PlayOptions) -> Result<Recorder, Failure> {
    let _hold = Disk.hold(path).map_err(|refusal| {
        Failure::in_file(path, format_args!("{refusal}; suspend the run or quit there first"))
    })?;
    let replay = read_replay(path)?;
    if let Err(PlayError::TooMuchWork(_)) = replay.budget(PlayOptions::default()) {
        return Err(Failure::in_file(
            path,
            "its droids × ticks are past the work limit, so joiners would refuse it",
        ));
    }
    catch_crash(|| {
        let (budget, ticks) = (replay.budget(options)?, replay.ticks());
        let mut resumption = budget.spend(|| Resumption::new(replay))?;
        while budget.spend(|| resumption.step()) {
            let tick = resumption.sim().tick();
            if budget.is_spent() && tick < ticks {
                return Err(PlayError::OutOfWork(tick));
            }
        }
        resumption.finish()
    })
    .map_err(|message| Failure::crash(path, &message))?
    .map_err(|error| Failure::in_file(path, error))
}
