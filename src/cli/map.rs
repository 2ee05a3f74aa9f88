//! `stowaway map`

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::args::{DeckArgs, Force, any_path, parse_png_name};
use super::output::{Exit, Failure, Output};
use super::source::read_replay;
use crate::render::deck_picture;
use crate::rules::Rules;
use crate::sim::{Mode, Setup, Sim};

const CM_PER_TILE: i64 = 100;

#[derive(clap::Args)]
pub struct Args {
    /// A replay with one deck, such as a scenario, to print with the ids of all on it
    #[arg(conflicts_with_all = ["seed", "generator", "size", "droids", "edition", "rules"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    deck: DeckArgs,
    /// Save a picture, and print no rows
    #[arg(long, value_name = "FILE.png", value_parser = any_path(parse_png_name))]
    out: Option<PathBuf>,
    /// After the rows, say what each character is, and where the set pieces, wires and pools are
    #[arg(long, conflicts_with = "out")]
    legend: bool,
    #[command(flatten)]
    force: Force,
}

/// Something that a replay's deck starts with, on the tile at `x`, `y`.
#[derive(serde::Serialize)]
struct Placed {
    id: u64,
    kind: String,
    x: i64,
    y: i64,
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    let (rules, setup, things) = match &args.file {
        Some(path) => of_replay(path)?,
        None => (args.deck.rules()?, args.deck.setup(), Vec::new()),
    };
    let deck = setup.deck(&rules).map_err(Failure::new)?;
    let text = deck.to_text(&rules);
    if let Some(path) = &args.out {
        args.force.write(path, &deck_picture(&deck, &rules).to_png())?;
    }
    if output.json {
        let rows: Vec<_> = text.lines().collect();
        let generator = (setup.mode == Mode::Skirmish).then(|| setup.generator.name());
        let mut object =
            json!({ "edition": rules.edition(), "generator": generator, "seed": setup.seed, "rows": rows });
        if args.file.is_some() {
            object["things"] = json!(things);
        }
        if args.legend {
            object["legend"] = json!(deck.legend(&rules));
        }
        output.object(&object)?;
    } else if args.out.is_none() {
        for row in text.lines() {
            output.line(row)?;
        }
        if args.legend {
            deck.legend(&rules).iter().try_for_each(|line| output.line(line))?;
        }
        for Placed { id, kind, x, y } in &things {
            output.line(format_args!("id {id}: {kind} at {x},{y}"))?;
        }
    }
    Ok(Exit::Ok)
}

fn of_replay(path: &Path) -> Result<(Rules, Setup, Vec<Placed>), Failure> {
    let replay = read_replay(path)?;
    let setup = replay.setup().clone();
    if matches!(setup.mode, Mode::Campaign | Mode::Endless) {
        let why = "its run has many decks; give a scenario, a skirmish or the tutorial";
        return Err(Failure::in_file(path, why));
    }
    let rules = replay.rules().map_err(|error| Failure::in_file(path, error))?;
    let sim = Sim::with_rules(&setup, rules.clone()).map_err(|error| Failure::in_file(path, error))?;
    let world = sim.report();
    let lists = ["players", "droids", "fixtures", "wrecks"].map(|list| world[list].as_array());
    let mut things: Vec<_> = lists.into_iter().flatten().flatten().filter_map(placed).collect();
    things.sort_by_key(|thing| thing.id);
    Ok((rules, setup, things))
}

/// `thing` is an entry in one of the lists of `stowaway state`.
fn placed(thing: &Value) -> Option<Placed> {
    Some(Placed {
        id: thing["id"].as_u64()?,
        kind: thing["kind"].as_str()?.to_owned(),
        x: thing["x_cm"].as_i64()? / CM_PER_TILE,
        y: thing["y_cm"].as_i64()? / CM_PER_TILE,
    })
}
