//! What the property tests share.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::deck::Generator;
use crate::sim::{Axis, Bearing, Command, Difficulty, Gait, Id, Input, Loadout, MAX_PLAYERS, Mode, Setup};

/// The same `cases` on every run, so that a red CI can be reproduced.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(0x5707_a3a7), failure_persistence: None, ..Config::default() }
}

/// Mostly skirmishes, in which more happens.
pub fn any_setup() -> impl Strategy<Value = Setup> {
    let voyage = (
        any::<u64>(),
        select(vec![Mode::Campaign, Mode::Endless]),
        1..=MAX_PLAYERS,
        select(vec![None, Some("recall"), Some("smart_bomb")]),
    );
    let voyage = voyage.prop_map(|(seed, mode, players, item)| {
        let loadouts = vec![Loadout { item: item.map(str::to_owned), ..Loadout::default() }];
        Setup { mode, players, loadouts, ..Setup::new(seed.to_string()) }
    });
    let tutorial = (any::<u64>(), 1..=MAX_PLAYERS).prop_map(|(seed, players)| Setup {
        mode: Mode::Tutorial,
        players,
        ..Setup::new(seed.to_string())
    });
    prop_oneof![6 => any_skirmish(), 2 => voyage, 1 => tutorial]
}

/// Small, crowded decks, so that a few hundred ticks hold plenty of fighting and jostling.
fn any_skirmish() -> impl Strategy<Value = Setup> {
    let choices = (select(&Generator::ALL[..]), select(&Difficulty::ALL[..]), 1..=MAX_PLAYERS, 0..50_u16);
    (any::<u64>(), choices).prop_map(|(seed, (generator, difficulty, players, droids))| Setup {
        generator,
        difficulty,
        players,
        size: Some(26),
        droids: Some(droids),
        ..Setup::new(seed.to_string())
    })
}

fn any_command() -> impl Strategy<Value = Command> {
    (0..90_u32, 0..8_u8).prop_flat_map(|(id, slot)| {
        use Command::*;
        select(vec![
            Attack(Id(id)),
            CancelAttack,
            Use,
            NextWeapon,
            Switch(slot),
            Unequip(slot),
            Equip(slot),
            Drop(slot / 4),
            Take(Id(id), slot / 4),
            Put(Id(id), slot / 4),
            Hack(Id(id)),
            Play(slot),
            Disconnect,
            MoveIn,
            Recruit,
            Leave,
            Order(Id(id)),
            Operate(Id(id)),
            Warp(slot / 3, slot % 3),
            Tech,
            Actuate(Id(id)),
            Route(slot / 3),
            Deal(slot),
            Merge(slot / 4),
            Scrap(slot / 4),
            Deploy(slot / 2, Bearing::new(id as u16 * 5)),
        ])
    })
}

fn any_input() -> impl Strategy<Value = Input> {
    let axis = |least: i32| (least..=6).prop_map(Axis::new);
    let fire = prop::option::of((0..Bearing::STEPS).prop_map(Bearing::new));
    let gait = select(vec![Gait::Walk, Gait::Creep, Gait::Sprint]);
    (axis(-2), axis(-6), axis(-6), gait, fire, prop::option::weighted(0.3, any_command())).prop_map(
        |(forward, strafe, turn, gait, fire, command)| Input { forward, strafe, turn, gait, fire, command },
    )
}

/// Inputs for every seat in each tick, each held for a while as a player's are.
pub fn any_ticks() -> impl Strategy<Value = Vec<[Input; MAX_PLAYERS as usize]>> {
    let stretches = prop::collection::vec((prop::array::uniform(any_input()), 1..30_usize), 0..90);
    stretches
        .prop_map(|stretches| stretches.into_iter().flat_map(|(inputs, ticks)| vec![inputs; ticks]).collect())
}
