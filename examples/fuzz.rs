//! The fuzzer's entry, which `scripts/fuzz` builds and runs.
//!
//! Built as usual, it repeats a finding: `cargo run --example fuzz TARGET FILE`.

#![cfg_attr(fuzzing, no_main)]
#![allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

use stowaway::internals::fuzz::{TARGETS, Target};

fn target(name: &str) -> &'static Target {
    let names = TARGETS.map(|target| target.name).join(", ");
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| panic!("the targets are {names}"))
}

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    let [_, name, file] = std::env::args().collect::<Vec<_>>().try_into().expect("a target and a file");
    let is_accepted = (target(&name).feed)(&std::fs::read(file)?);
    println!("{}", if is_accepted { "accepted" } else { "refused" });
    Ok(())
}

/// The target is named by the folder of its corpus, in which this also puts its seeds.
#[cfg(fuzzing)]
static CHOSEN: std::sync::LazyLock<&Target> = std::sync::LazyLock::new(|| {
    let corpus = std::path::PathBuf::from(std::env::var_os("STOWAWAY_CORPUS").expect("scripts/fuzz sets it"));
    let target = target(&corpus.file_name().unwrap_or_default().to_string_lossy());
    for (number, seed) in (target.seeds)().iter().enumerate() {
        std::fs::write(corpus.join(format!("seed-{number}")), seed).expect("the corpus can be written");
    }
    target
});

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(init: std::sync::LazyLock::force(&CHOSEN), |bytes: &[u8]| {
    (CHOSEN.feed)(bytes);
});
