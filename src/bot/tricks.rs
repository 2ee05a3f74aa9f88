//! When a bot uses its body's action.

use super::gunner::is_hunting;
use super::navigator::has_clear_run;
use crate::math::{Angle, Cell, Fx, Vec2, ratio};
use crate::rules::{Action, Effect, FixtureRole};
use crate::sim::{Activity, Allegiance, Bearing, Command, Contact, Kind, Usable, View};

/// It aims only at what is within this share of the action's range.
const SURE_RANGE: Fx = ratio(9, 10);

/// What the bot is about, as far as an action could help.
#[derive(Clone, Copy, Default)]
pub struct Situation<'v> {
    /// The droid that it is fighting or running from.
    pub foe: Option<&'v Contact>,
    /// Whether it stands to fight that one.
    pub is_fighting: bool,
    /// The droid that it means to hack.
    pub quarry: Option<&'v Contact>,
    /// One who would see it do that, or who is about to see through it.
    pub witness: Option<&'v Contact>,
    /// A door above its class that it must get through.
    pub barrier: Option<Cell>,
    /// It knows of no body that it needs.
    pub is_searching: bool,
}

pub fn use_action(situation: Situation<'_>, view: &View) -> Option<Command> {
    let action = view.rig.ready_action(&view.rules).filter(|_| view.rig.stun_ticks == 0)?;
    let point = aim(action, situation, view)?;
    Some(Command::Act(Bearing::nearest(view.body.bearing_of(point))))
}

fn aim(action: &Action, situation: Situation<'_>, view: &View) -> Option<Vec2> {
    let Situation { foe, is_fighting, quarry, witness, barrier, is_searching } = situation;
    let (here, range) = (view.body.pos, action.range_cm.tiles() * SURE_RANGE);
    let in_range = |droid: &&Contact| droid.body.pos.is_within(range, here);
    let in_the_open =
        |droid: &&Contact| in_range(droid) && has_clear_run(&view.chart, here, droid.body.pos, ratio(1, 10));
    let at = |droid: &Contact| droid.body.pos;
    let enemy = foe.filter(|_| is_fighting);
    let is_hostile = |droid: &&Contact| droid.allegiance == Some(Allegiance::Hostile);
    let wreck = |suits: fn(&Contact) -> bool| {
        let wrecks = view.contacts.iter().filter(|thing| matches!(thing.kind, Kind::Wreck(Some(_))));
        wrecks.filter(in_the_open).find(|wreck| suits(wreck)).map(at)
    };
    match action.effect {
        Effect::Swallow { .. } => wreck(|_| true),
        Effect::Raise { .. } => wreck(|wreck| !wreck.is_spent),
        Effect::Report { .. } => {
            let guard = witness.filter(is_hostile).filter(in_range)?;
            // Any spot will do that takes it off to one side.
            (guard.activity != Some(Activity::Checking)).then(|| here + (guard.body.pos - here).right())
        }
        Effect::Tend { cuts_class, .. } => {
            let can_cut = |&door: &Cell| view.chart[door].is_some_and(|door| door.class <= cuts_class);
            barrier
                .filter(can_cut)
                .filter(|&door| view.usables.contains(&Usable::ClassDoor(door)))
                .map(Cell::centre)
        }
        Effect::Shock { .. } => foe.filter(in_the_open).map(at),
        Effect::Pull { most_kg, .. } => {
            let is_light = |droid: &&Contact| matches!(droid.kind, Kind::Droid(kind) if view.rules.build(kind).chassis.mass_kg < most_kg * 2 / 3);
            let has_loot = |thing: &&Contact| {
                matches!(thing.kind, Kind::Fixture(kind) if view.rules[kind].role == FixtureRole::Container)
                    && !thing.is_locked
                    && thing.contents.as_ref().is_none_or(|items| !items.is_empty())
            };
            let is_unwatched = foe.is_none() && view.contacts.iter().all(|droid| droid.sight.is_none());
            let loot = view.contacts.iter().filter(in_range).find(has_loot).filter(|_| is_unwatched);
            foe.filter(in_the_open).filter(is_light).or(loot).map(at)
        }
        Effect::Charge { .. } => {
            let door = barrier.map(Cell::centre).filter(|door| door.is_within(range / 2, here));
            foe.filter(in_the_open).map(at).or(door)
        }
        Effect::Link => quarry.filter(in_range).filter(|droid| droid.is_crew() && witness.is_none()).map(at),
        Effect::Pounce { .. } => foe.filter(in_the_open).map(at),
        Effect::Douse => (view.is_lit && foe.or(witness).is_some()).then_some(here),
        Effect::Fog { radius_cm, .. } => {
            let is_clear_of_me =
                |droid: &&Contact| !droid.body.pos.is_within(radius_cm.tiles() + Fx::ONE, here);
            foe.or(witness).filter(in_the_open).filter(is_clear_of_me).map(at)
        }
        Effect::Bolt { .. } => enemy.or(foe).filter(in_range).map(at),
        Effect::Lob { .. } => enemy.or(foe).filter(in_the_open).map(at),
        Effect::Pour { .. } => enemy.or(foe).filter(in_the_open).map(at),
        // A hunter that bars the way to the ★ is as good as a short cut.
        Effect::Swap => {
            let goal = view.waypoint?;
            foe.filter(in_the_open)
                .map(at)
                .filter(|&there| (goal - there).length() + Fx::ONE < (goal - here).length())
        }
        Effect::Leap { .. } => enemy.filter(in_the_open).map(at),
        Effect::DigIn { .. } | Effect::Reflect { .. } => {
            let is_aimed_at =
                |droid: &&Contact| view.warnings.iter().any(|warning| warning.source == droid.id);
            enemy.filter(is_aimed_at).filter(|_| view.lock.is_some_and(|lock| lock.has_shot)).map(at)
        }
        Effect::Denounce { .. } => {
            let has_company = view.contacts.iter().filter(is_hostile).count() > 1;
            foe.or(witness).filter(|_| has_company).filter(in_the_open).map(at)
        }
        Effect::Track { .. } => is_searching.then_some(here),
        Effect::Command => {
            let obeys = |droid: &&Contact| droid.kind.class(&view.rules) < view.class() && !droid.blocks_link;
            view.contacts.iter().filter(is_hostile).filter(obeys).find(in_the_open).map(at)
        }
        Effect::Seal => {
            let is_door =
                |usable: &Usable| matches!(usable, Usable::Door(door) if is_behind(door.centre(), view));
            (view.is_hunted && !view.contacts.iter().any(is_hunting) && view.usables.iter().any(is_door))
                .then_some(here)
        }
    }
}

fn is_behind(point: Vec2, view: &View) -> bool {
    Angle::HALF.is_within(Angle::QUARTER, view.body.bearing_of(point))
}
