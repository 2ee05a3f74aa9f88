//! A program that names every item that the library had in this release. It must keep compiling and passing.

use std::error::Error;

use stowaway::{
    Axis, Bearing, Command, Desync, Difficulty, Gait, Generator, Id, Input, Loadout, Mode, Outcome,
    PlayError, PlayOptions, ReadError, Recorder, Replay, Setup, SetupError, Sim, Stats, Status, Verdict,
    WorldPart,
};

fn every_command() -> [Command; 28] {
    use Command::*;
    let (id, bearing) = (Id(1), Bearing::new(Bearing::STEPS + 3));
    assert_eq!(bearing.steps(), 3);
    #[rustfmt::skip]
    let commands = [
        Attack(id), CancelAttack, Use, NextWeapon, Switch(0), Unequip(4), Equip(0), Drop(0), Take(id, 0), Put(id, 0),
        Hack(id), Play(0), Disconnect, MoveIn, Recruit, Leave, Order(id), Deploy(0, bearing), Operate(id), Warp(0, 0),
        Tech, Merge(0), Scrap(0), Ping(bearing), Give(id, 0), Reboot(id), Depart, Return,
    ];
    commands
}

#[test]
fn a_run_is_set_up_stepped_written_read_and_verified() -> Result<(), Box<dyn Error + Send + Sync>> {
    let (mut setup, mut loadout) = (Setup::new("7"), Loadout::default());
    (loadout.traits, loadout.skills, loadout.item) = (vec!["marksman".into()], None, Some("plating".into()));
    (setup.mode, setup.difficulty, setup.players, setup.loadouts) =
        (Mode::Campaign, Difficulty::Easy, 2, vec![loadout]);
    let (mut sim, mut recorder) = (Sim::new(&setup)?, Recorder::new(&setup, "A title")?);
    for (command, gait) in every_command().into_iter().zip([Gait::Walk, Gait::Creep, Gait::Sprint].repeat(10))
    {
        let (mut input, tilt) = (Input::default(), Axis::new(9));
        assert_eq!(tilt.steps(), Axis::STEPS);
        (input.forward, input.strafe, input.turn, input.gait) = (tilt, tilt, tilt, gait);
        (input.fire, input.command) = (Some(Bearing::default()), Some(command));
        sim.step(&[input, Input::default()]);
        recorder.step(&[input, Input::default()]);
    }
    let folder = tempfile::tempdir()?;
    recorder.replay().write(folder.path().join("run.stow"))?;
    let replay = Replay::read(folder.path().join("run.stow"))?;
    assert_eq!(Replay::from_bytes(replay.to_text().as_bytes())?.to_bytes(), replay.to_bytes());
    assert!(
        (replay.setup(), replay.title(), replay.ticks()) == (&setup, "A title", 28) && replay.edition() >= 1
    );

    let mut options = PlayOptions::default();
    (options.paranoid, options.current_rules, options.no_work_limit) = (true, false, true);
    let Verdict { status, ticks, outcome, hash, stats, desync, failures, crash, rules_differ, .. } =
        replay.verify(options)?;
    assert_eq!((status, ticks, outcome, stats), (Status::Ok, sim.tick(), sim.outcome(), sim.stats()));
    assert_eq!([hash; 2], [sim.hash(), recorder.sim().hash()]);
    assert!(desync.is_none() && failures.is_empty() && crash.is_none() && !rules_differ);
    Ok(())
}

#[test]
fn what_goes_wrong_has_a_type() {
    let mut setup = Setup::new(String::from("7"));
    (setup.generator, setup.size, setup.droids) = (Generator::Scatter, Some(1), Some(0));
    let _: (SetupError, ReadError) = (Sim::new(&setup).err().unwrap(), Replay::from_bytes(b"").unwrap_err());
    let verify = |lines: &str| {
        let text = format!("stowaway replay 1\nseed {}\nmode skirmish\n{lines}\nend\n", setup.seed);
        Replay::from_bytes(text.as_bytes()).unwrap().verify(PlayOptions::default())
    };
    assert!(matches!(verify("size 1"), Err(PlayError::Setup(_))));
    assert!(matches!(verify("size 256\ndroids 2000\n2000000 wait"), Err(PlayError::TooMuchWork(_))));
    assert!(matches!(verify("mod \"cards.ron\"\ntext \"no\""), Err(PlayError::Rules(_))));
    let Desync { second, tick, parts, .. } = verify("30 wait\ncheck 1 000000000000").unwrap().desync.unwrap();
    assert!((second, tick) == (1, 30) && parts.contains(&WorldPart::Bodies));
}

#[test]
fn names_are_those_of_the_command_line_and_of_json() {
    use {Generator::*, Status::*, WorldPart::*};
    let names = [
        [Mode::Campaign, Mode::Endless, Mode::Skirmish, Mode::Tutorial].map(Mode::name).join(" "),
        [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].map(Difficulty::name).join(" "),
        [Diggers, Scatter, Frontier, Prefab].map(Generator::name).join(" "),
        [Outcome::Playing, Outcome::Won, Outcome::Lost].map(Outcome::name).join(" "),
        [Ok, Crash, Desync, Unfinished, Failed].map(Status::name).join(" "),
        [Random, Bodies, Modules, Minds, Things, Map].map(WorldPart::name).join(" "),
    ];
    assert_eq!(
        names.join("; "),
        "campaign endless skirmish tutorial; easy normal hard; diggers scatter frontier prefab; playing won lost; \
         ok crash desync unfinished failed; random bodies modules minds things map"
    );
    let s = Stats::default();
    #[rustfmt::skip]
    let counts = [
        s.kills, s.hosts_taken, s.stations, s.shots_fired, s.damage_taken, s.fixtures_destroyed, s.walls_broken,
        s.alarms, s.recruits, s.duels_won, s.duels_lost, s.cards_used, s.walls_bombed, s.droids_fooled,
        s.objectives_met, s.pickups, s.locks_forced,
    ];
    assert_eq!(counts, [0_u32; 17]);
}
