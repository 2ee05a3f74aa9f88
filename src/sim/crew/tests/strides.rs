use crate::bot::Style;
use crate::sim::tests::*;
use crate::sim::things::{Intent, Stride};

/// The player is walled in, 24 tiles from two rooms with a door and a bend between them.
const FAR_ROOMS: &str = "\
%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%
%@%%%%%%%%%%%%%%%%%%%%%%%%T.....#########%%
%%%%%%%%%%%%%%%%%%%%%%%%%%..?...+...#....%%
%%%%%%%%%%%%%%%%%%%%%%%%%%......###.#....%%
%%%%%%%%%%%%%%%%%%%%%%%%%%......###.+...T%%
%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%";

#[test]
fn a_round_takes_as_long_in_strides_on_every_drive() {
    let names = ["messenger", "service", "cleaner", "hauler", "lancer", "prowler", "reaver", "inspector"];
    let paces_pct = names.map(|name| {
        let [strode, stepped] = [true, false].map(|strides| {
            let edit = |rules: &mut RuleValues| {
                rules.tuning.work.strides_beyond_cm.take_if(|_| !strides);
            };
            let rules = Rules::newest().edited(edit).unwrap();
            let map = FAR_ROOMS.replace('?', &rules[rules.droid_named(name).unwrap()].glyph.to_string());
            let mut scenario = Scenario::set_up(&map, &Setup::new("scenario"), rules);
            let (droid, mut tiles_entered, mut long_strides) = (scenario.id(name), 0, 0);
            for _ in 0..8 * 60 * TICKS_PER_SECOND {
                let before = scenario.pos(droid).cell();
                tiles_entered += scenario.run(1, WAIT).pos(droid).cell().steps_to(before);
                long_strides += u32::from(scenario.part::<Intent>(droid).stride == Stride::Long);
            }
            assert_eq!(long_strides > 2000, strides, "{name}");
            tiles_entered
        });
        assert!(stepped > 100, "{name}");
        strode * 100 / stepped
    });
    assert!(paces_pct.iter().all(|pct| (90..=110).contains(pct)), "{paces_pct:?}");
}

#[test]
fn a_droid_that_a_player_can_sense_is_never_taking_long_strides() {
    let (mut sensed, mut glimpsed, mut resting) = (0, 0, 0);
    for seed in 0..4 {
        let mut sim = Sim::new(&Setup { mode: Mode::Campaign, ..Setup::new(seed.to_string()) }).unwrap();
        let mut bot = Style::Fighter.bot(seed);
        for _ in 0..2500 {
            let view = sim.view(0);
            for droid in sim.deck.space.crowd.all() {
                let stride = sim.deck.things.get::<Intent>(droid.id).stride;
                let is_sensed = view.contact(droid.id).is_some() || view.blips.contains(&droid.pos);
                glimpsed += u32::from(is_sensed && stride != Stride::Tick);
                sensed += u32::from(is_sensed && !droid.id.is_player());
                resting += u32::from(stride == Stride::Rest);
            }
            sim.step(&[bot.act(&view)]);
        }
    }
    assert!(sensed > 5000 && resting > 5000, "{sensed} and {resting}");
    assert_eq!(glimpsed, 0, "of {sensed}");
}
