//! What a player is told of edition 2's bodies, on small staged decks.

mod station;

use super::naming::{TEXT, note_on};
use super::*;
use crate::replay::{PlayOptions, Playback, Replay};
use crate::rules::{DroidKind, Rules, TICKS_PER_SECOND};
use crate::sim::tests::{WAIT, order};
use crate::sim::{Bearing, Command, Input, Kind, Mode, ScriptLine, Setup, Sim, Usable};

const ROOM: &str = "\
row %%%%%%%%%%%%
row %..*....*..%
row %.@........%
row %..........%
row %#+########%
row %..........%
row %%%%%%%%%%%%";

/// A scenario under the newest rules, and its first player's story.
pub struct Staged {
    pub sim: Sim,
    pub story: Story,
    /// The whole log.
    lines: Vec<String>,
    narrator: Narrator,
    voices: Vec<String>,
}

impl Staged {
    /// The player is at 2,2 in a lit room, and faces east. There is a door at 2,4. Semicolons part the lines.
    pub fn new(lines: &str) -> Self {
        let mut setup = Setup { mode: Mode::Scenario, ..Setup::new("1") };
        for line in ROOM.lines().chain(lines.split(';')) {
            let words: Vec<_> = line.split_whitespace().collect();
            setup.script.push(ScriptLine::new(words[0], &words[1..], None).unwrap()).unwrap();
        }
        let sim = Sim::new(&setup).unwrap();
        let story = Story::new(&setup, sim.view(0));
        Self { narrator: story.narrator.clone(), sim, story, lines: Vec::new(), voices: Vec::new() }
    }

    /// The player is in this body, and has just used its action on whatever that needs.
    pub fn acting(kind: DroidKind, rules: &Rules) -> Self {
        let stage = "put lancer 3,3; wrecked; put prowler 5,2; still; remove optics; put cleaner 1,2; recruited; still; chassis 5";
        let mut staged = Self::new(&format!("host {}; {stage}", rules[kind].id));
        staged.run(1, order(Command::Act(Bearing::AHEAD)));
        staged
    }

    pub fn run(&mut self, ticks: u32, input: Input) -> &mut Self {
        for _ in 0..ticks {
            self.sim.step(&[input]);
            let view = self.sim.view(0);
            self.lines.extend(self.narrator.narrate(&view).into_iter().map(|line| line.clean));
            let voice = |name: &str| TEXT.captions.contains_key(name).then(|| name.to_owned());
            self.voices.extend(view.sounds.iter().filter_map(|heard| heard.look_up(voice)));
            self.story.observe(view);
        }
        self
    }

    fn wait_s(&mut self, seconds: u32) -> &mut Self {
        self.run(seconds * TICKS_PER_SECOND, WAIT)
    }

    /// Checks that lines with these words came in this order.
    #[track_caller]
    fn assert_told(&self, wanted: &[&str]) {
        let mut lines = self.lines.iter();
        for words in wanted {
            assert!(lines.any(|line| line.contains(words)), "no `{words}` in {:#?}", self.lines);
        }
    }

    #[track_caller]
    fn assert_heard(&self, wanted: &[&str]) {
        for voice in wanted {
            assert!(self.voices.iter().any(|heard| heard == voice), "no `{voice}`");
        }
    }
}

pub fn bodies(rules: &Rules) -> impl Iterator<Item = DroidKind> {
    rules.droid_kinds().filter(|&kind| rules[kind].action.is_some())
}

#[test]
fn every_body_has_a_note_and_its_action_has_words_lines_and_a_sound() {
    let rules = Rules::newest();
    for kind in bodies(&rules) {
        let action = rules[kind].action.as_ref().unwrap();
        assert!(note_on(Kind::Droid(kind), &rules).is_some(), "{}", rules[kind].id);
        let words = action_words::action_words(action, &rules);
        assert!(words.chars().count() <= 44, "{words}");

        let key = action_words::effect_key(action.effect);
        assert!(TEXT.lines.contains_key(&format!("it_{key}")), "{key}");
        let staged = Staged::acting(kind, &rules);
        staged.assert_told(&[TEXT.lines[&format!("you_{key}")].split('{').next().unwrap()]);
        assert!(!staged.lines.concat().contains('{'), "{:?}", staged.lines);
        staged.assert_heard(&[&action.id]);
    }
}

#[test]
fn an_attack_is_announced_and_then_named_as_the_harm() {
    let mut staged =
        Staged::new("host bulwark; remove spoofer; put lancer 8,2; facing west; remove lance; hunting");
    staged.wait_s(3).assert_told(&[
        "Lancer winds up its piercing bolt.",
        "Lancer looses a piercing bolt.",
        "by Lancer's piercing bolt",
    ]);
    staged.assert_heard(&["spotted/wind_up/action", "bolt"]);
}

#[test]
fn a_second_weapons_hit_and_the_last_blow_each_get_a_line() {
    let mut staged = Staged::new("put prowler 5,2; facing west; hunting");
    staged.wait_s(3).assert_told(&[
        "pounce: 8 damage",
        "Prowler: 15 damage",
        "Prowler: 15 damage",
        "destroyed",
    ]);
}

#[test]
fn the_hits_in_the_log_add_up_to_the_damage_taken() {
    let mut staged = Staged::new("host hauler; put sentry 6,2; facing west; hunting");
    staged.wait_s(4);
    let damage = |line: &String| line.strip_suffix(" damage.")?.rsplit(' ').next()?.parse::<u64>().ok();
    let hits = Vec::from_iter(staged.lines.iter().filter_map(damage));
    assert!(hits.len() >= 4, "{hits:?}");
    assert_eq!(staged.sim.report()["stats"]["damage_taken"], hits.iter().sum::<u64>());
}

#[test]
fn the_chassis_of_a_body_that_is_out_of_sight_is_given_as_a_guess() {
    let view = Staged::new("put sentry 3,2; still; chassis 9").story.view;
    let (kind, seen) =
        (view.rules.droid_named("sentry").unwrap(), view.contacts.iter().find(|it| it.is_crew()));
    let chassis = |seen| {
        let terms = trade::Trade::for_body(kind, seen, &view).terms;
        terms.into_iter().find(|term| term.topic == "Chassis").unwrap().next
    };
    assert_eq!([seen, None].map(chassis), ["9, armour 3", "unseen; if whole, 66, armour 3"]);
}

#[test]
fn a_droid_says_how_long_it_will_refuse_a_link() {
    let mut staged = Staged::new("put cleaner 3,2; still; remove optics");
    staged.run(1, order(Command::Use)).run(1, order(Command::Disconnect)).wait_s(3);
    let cleaner = staged.story.view.contacts.iter().find(|contact| contact.is_crew()).unwrap();
    assert_eq!(target_words::link_refusal_words(cleaner), "refuses a link for 5 s more");
}

#[test]
fn a_duel_that_wins_a_phase_is_told_as_a_win_and_leaves_the_banner_clear() {
    let file = include_bytes!("../../replays/scenarios/guardians/warden-by-hacking.txt");
    let options = PlayOptions { current_rules: true, ..PlayOptions::default() };
    let mut playback = Playback::new(Replay::from_bytes(file).unwrap(), options).unwrap();
    let mut story = Story::new(playback.replay().setup(), playback.sim().view(0));
    let (mut narrator, mut phases_won) = (story.narrator.clone(), 0);
    while playback.step() {
        story.observe(playback.sim().view(0));
        if narrator.narrate(&story.view).iter().any(|line| line.clean.contains("gives up this phase")) {
            phases_won += 1;
            assert!(story.duel().is_none());
        }
    }
    assert_eq!(phases_won, 2);
}

#[test]
fn a_failing_host_warns_twice_and_then_leaves_a_last_chance() {
    let mut staged = Staged::new("host lancer; variant volatile; clock 32");
    assert!(staged.wait_s(1).lines.is_empty());
    staged.wait_s(42);
    let told =
        ["is failing", "is about to burn out", "burns out", "counts as class 3", "explodes behind you"];
    staged.assert_told(&told);
    assert_eq!(staged.lines.iter().filter(|line| line.contains("is failing")).count(), 1);
    assert!(!staged.lines.concat().contains("Coherence"));
    staged.assert_heard(&["switch/clock", "switch/clock/last", "breakage/burn_out", "link/static"]);
}

#[test]
fn a_volatile_droids_blast_is_told_from_its_action() {
    let mut staged = Staged::new("host bulwark; put lancer 4,2; variant volatile; recruited; still; clock 1");
    staged.wait_s(2).assert_told(&["Your Lancer burns out.", "Lancer explodes.", "by Lancer's blast"]);
    assert!(matches!(staged.story.last_harm, Some(Harm::Blast(_))));
}

#[test]
fn a_forced_class_door_sounds_the_alarm_itself() {
    let mut staged = Staged::new("door 2,4 3; at 2,3; facing south");
    assert!(matches!(staged.story.view.usables[..], [Usable::ClassDoor(_)]));
    staged.run(1, order(Command::Use)).wait_s(3);
    staged.assert_told(&["The door sounds the alarm"]);
}

#[test]
fn a_droid_that_is_overpowered_falls_with_no_talk_of_a_link() {
    let mut staged = Staged::new("host reaver; put cleaner 3,2; still");
    let cleaner = staged.story.view.contacts.iter().find(|contact| contact.is_crew()).unwrap().id;
    staged.run(1, order(Command::Hack(cleaner)));
    assert_eq!(staged.lines, ["Cleaner is far below you, and falls with no duel."]);
    staged.assert_heard(&["duel_won/overpowered"]);
}
