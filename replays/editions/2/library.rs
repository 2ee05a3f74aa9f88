//! A program that names every item that the library gained in this release. It must keep compiling and passing.

use std::error::Error;

use stowaway::{
    Bearing, Command, Id, Input, Mode, NEWEST_EDITION, Outcome, PlayError, PlayOptions, Recorder, Replay, Setup,
    SetupError, Sim, Status, Verdict,
};

#[test]
fn a_run_of_a_chosen_edition_takes_the_new_commands_and_has_a_score() -> Result<(), Box<dyn Error>> {
    use Command::*;
    let mut setup = Setup::new("7");
    setup.mode = Mode::Campaign;
    let (mut sim, mut recorder) = (Sim::with_edition(&setup, 2)?, Recorder::with_edition(&setup, "", 2)?);
    for command in [Act(Bearing::new(9)), Actuate(Id(1)), Pick(0), Upgrade(0), RemoveCard(0), Route(0), Deal(0)] {
        let mut input = Input::default();
        input.command = Some(command);
        sim.step(&[input]);
        recorder.step(&[input]);
    }
    assert!(sim.edition() == 2 && NEWEST_EDITION >= 2_u32);
    let (score, conducts): (Option<u64>, Vec<&str>) = (sim.score(), sim.conducts());
    assert!(score == Some(0) && conducts.contains(&"no_kills"));

    let mut options = PlayOptions::default();
    options.newest_rules = false;
    let verdict = Replay::from_bytes(&recorder.replay().to_bytes())?.verify(options)?;
    assert_eq!((verdict.status, verdict.hash, verdict.played_edition), (Status::Ok, sim.hash(), 2));
    assert_eq!((verdict.score, verdict.conducts), (score, conducts));
    Ok(())
}

#[test]
fn a_verdict_says_when_and_why_a_scenario_was_lost() -> Result<(), Box<dyn Error>> {
    let text = "stowaway replay 1\nedition 2\nseed 1\nmode scenario\nrow \"%%%\"\nrow \"%@%\"\nrow \"%%%\"\n\
                charge 0\nchassis 1\n90 wait\nend\n";
    let replay = Replay::from_bytes(text.as_bytes())?;
    assert_eq!((replay.setup().mode, Mode::Scenario.name()), (Mode::Scenario, "scenario"));
    let Verdict { outcome, ended_tick, cause, .. } = replay.verify(PlayOptions::default())?;
    assert_eq!((outcome, ended_tick, cause.as_deref()), (Outcome::Lost, Some(60), Some("no_charge")));
    Ok(())
}

#[test]
fn what_goes_wrong_has_a_type() {
    let unknown: SetupError = Sim::with_edition(&Setup::new("7"), NEWEST_EDITION + 1).err().unwrap();
    assert!(unknown.to_string().contains("edition"));
    assert!(PlayError::OutOfWork(12).to_string().contains("12"));
}
