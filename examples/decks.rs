//! Builds a station's deck from each of many seeds, with each generator, and holds it to the validator.
//!
//! `cargo run --release --example decks -- --seeds 10000`

// These lints are for the deterministic core.
#![allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use stowaway::Generator;
use stowaway::internals::decks::Surveyor;

#[derive(Parser)]
struct Args {
    /// How many seeds to build with each generator
    #[arg(long, default_value_t = 10_000)]
    seeds: u64,
    /// Only this generator
    #[arg(long, value_parser = ["diggers", "scatter", "frontier", "prefab"])]
    generator: Option<String>,
    /// Print the deck of this seed instead
    #[arg(long, value_name = "SEED")]
    show: Option<u64>,
    /// A rule file to use in place of the built-in one of its name. It may be given again
    #[arg(long, value_name = "FILE")]
    with: Vec<PathBuf>,
}

fn read_rule_file(path: &Path) -> Result<(String, String), String> {
    let text = std::fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok((path.file_name().unwrap_or_default().to_string_lossy().into_owned(), text))
}

fn main() -> ExitCode {
    let args = Args::parse();
    let files: Result<_, _> = args.with.iter().map(|path| read_rule_file(path)).collect();
    let surveyor = match files.and_then(Surveyor::new) {
        Ok(surveyor) => surveyor,
        Err(problem) => {
            eprintln!("{problem}");
            return ExitCode::FAILURE;
        }
    };
    let mut is_sound = true;
    for generator in [Generator::Diggers, Generator::Scatter, Generator::Frontier, Generator::Prefab] {
        if args.generator.as_ref().is_some_and(|name| name != generator.name()) {
            continue;
        }
        println!("{}", generator.name());
        if let Some(seed) = args.show {
            print!("{}", surveyor.map(generator, seed));
        } else {
            let survey = surveyor.survey(generator, 0..args.seeds);
            println!("{survey}");
            is_sound &= survey.failures.is_empty();
        }
    }
    if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
