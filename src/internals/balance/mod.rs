//! The figures by which the newest edition is balanced, from bots' campaigns. `scripts/balance` prints them.

mod campaign;
mod choices;
mod table;
mod toll;

use std::process::ExitCode;

use clap::Parser;
use rayon::prelude::*;

use self::campaign::Campaign;
use self::choices::Choices;
use crate::bot::Style;
use crate::cli::RulesArgs;
use crate::sim::{Difficulty, Mode, Setup};

#[derive(Parser)]
#[command(name = "scripts/balance", about = "Prints the figures of bots' campaigns, as a Markdown table")]
struct Args {
    /// How many campaigns each bot plays
    #[arg(default_value_t = 200)]
    campaigns: u64,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    from: u64,
    /// Play only these bots
    #[arg(long = "style", value_parser = Style::named, default_values = ["fighter", "sneak", "saboteur", "rusher"])]
    styles: Vec<Style>,
    #[arg(long, default_value = "normal", value_parser = parse_difficulty)]
    difficulty: Difficulty,
    /// Print a line for each campaign, and for the duels with each kind of droid, first
    #[arg(long)]
    each: bool,
    /// Draw each campaign's starting choices and route at random, and print what each adds to the wins
    #[arg(long)]
    choices: bool,
    #[command(flatten)]
    rules: RulesArgs,
}

fn parse_difficulty(word: &str) -> Result<Difficulty, &'static str> {
    Difficulty::ALL.into_iter().find(|known| known.name() == word).ok_or("expected easy, normal or hard")
}

/// Reads the command line.
pub fn run() -> ExitCode {
    let args = Args::parse();
    let rules = match args.rules.rules() {
        Ok(rules) => rules,
        Err(failure) => {
            eprintln!("{}", failure.message);
            return ExitCode::from(2);
        }
    };
    let seeds = args.from..args.from.saturating_add(args.campaigns);
    let orders: Vec<_> =
        args.styles.iter().flat_map(|&style| seeds.clone().map(move |seed| (style, seed))).collect();
    let play = |&(style, seed): &(Style, u64)| {
        let choices =
            if args.choices { Choices::draw(seed, style.name(), &rules) } else { Choices::default() };
        let (difficulty, loadouts) = (args.difficulty, vec![choices.loadout.clone()]);
        let setup = Setup { mode: Mode::Campaign, difficulty, loadouts, ..Setup::new(seed.to_string()) };
        Campaign::play(style, &setup, choices, &rules)
    };
    let campaigns: Vec<_> = orders.par_iter().map(play).collect();
    for campaign in campaigns.iter().filter(|_| args.each) {
        println!("{campaign}");
    }
    if args.each {
        print!("{}", table::duels_by_kind(&campaigns));
    }
    print!("{}", table::table(&campaigns, &args.styles));
    if args.choices {
        print!("\n{}", choices::table(&campaigns, &rules));
    }
    ExitCode::SUCCESS
}
