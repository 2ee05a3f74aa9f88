//! When a bot uses its body's action.

use super::gunner::is_hunting;
use super::havoc::{Havoc, is_rash};
use super::hazards::{Hazards, Peril};
use super::navigator::{Navigator, has_clear_run};
use crate::math::{Angle, Cell, Fx, Vec2, ratio};
use crate::rules::{Action, Effect, FixtureRole, Layer};
use crate::sim::{Activity, Allegiance, Bearing, Command, Contact, Footprint, Kind, Usable, View};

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

pub fn use_action(situation: Situation<'_>, navigator: &Navigator, view: &View) -> Option<Command> {
    let action = view.rig.ready_action(&view.rules).filter(|_| view.rig.stun_ticks == 0)?;
    let point = clear_the_way(action, navigator, view).or_else(|| aim(action, situation, view));
    let point = point.filter(|&point| !would_backfire(action, point, &navigator.hazards, view))?;
    Some(Command::Act(Bearing::nearest(view.body.bearing_of(point))))
}

/// A spray at the harm that it stands in or must cross, or smoke over a beam.
fn clear_the_way(action: &Action, navigator: &Navigator, view: &View) -> Option<Vec2> {
    let (rules, hazards, here) = (&view.rules, &navigator.hazards, view.body.pos);
    let spilt = rules.field(&action.spill.as_ref()?.field);
    let is_quenched = |cell| {
        hazards.peril(cell) >= Peril::Lasting
            && hazards.field(cell, Layer::Air).is_some_and(|field| rules.meetings(spilt).quenches.has(field))
    };
    let is_blinded = |cell: Cell| {
        rules[spilt].blinds
            && hazards.field(cell, Layer::Air).is_none()
            && view.beams.iter().any(|(_, beam)| beam.covers(cell.centre(), ratio(1, 4)))
    };
    let near = here.cell().around(2).filter(|&cell| cell == here.cell() || navigator.leads_through(cell));
    near.filter(|&cell| is_quenched(cell) || is_blinded(cell))
        .map(Cell::centre)
        .min_by_key(|&spot| view.distance_to(spot))
}

/// Whether it would set off something that reaches the player: a bottle under it, or a pool that they share.
fn would_backfire(action: &Action, point: Vec2, hazards: &Hazards, view: &View) -> bool {
    let from = view.body.pos;
    let lane = |half_width| Footprint::Lane {
        from,
        to: from + (point - from).with_length(action.range_cm.tiles()),
        half_width,
    };
    let footprint = match action.effect {
        Effect::Bolt { .. } if is_rash(&Havoc::of_shock(point.cell(), hazards, &view.rules), view) => {
            return true;
        }
        Effect::Bolt { .. } => lane(Fx::ZERO),
        // A dash ends beside whatever it breaks.
        Effect::Charge { .. } => {
            return !Havoc::of_strays(lane(view.rig.output.radius), hazards, view).is_empty();
        }
        Effect::Leap { radius_cm, .. } => {
            let landing = Footprint::Disc { centre: point, radius: radius_cm.tiles() };
            return hazards.peril(point.cell()) >= Peril::Rigged
                || !Havoc::of_strays(landing, hazards, view).is_empty();
        }
        Effect::Pounce { .. } => return hazards.peril(point.cell()) >= Peril::Rigged,
        Effect::Lob { radius_cm, .. } => Footprint::Disc { centre: point, radius: radius_cm.tiles() },
        _ => return false,
    };
    let spill = action.spill.as_ref().map(|spill| Havoc::of_spill(spill, point.cell(), hazards, view));
    is_rash(&Havoc::of_strays(footprint, hazards, view), view)
        || spill.is_some_and(|havoc| is_rash(&havoc, view))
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
            let is_clear_of_me = |droid: &&Contact| {
                view.rig.output.senses.pierce_smoke
                    || !droid.body.pos.is_within(radius_cm.tiles() + Fx::ONE, here)
            };
            foe.or(witness).filter(in_the_open).filter(is_clear_of_me).map(at)
        }
        Effect::Bolt { .. } => enemy.or(foe).filter(in_range).map(at),
        Effect::Lob { radius_cm, .. } => {
            let spares_my_own = |mark: &Vec2| {
                let mut allies =
                    view.contacts.iter().filter(|droid| droid.allegiance == Some(Allegiance::Allied));
                !allies.any(|ally| ally.body.pos.is_within(radius_cm.tiles(), *mark))
            };
            enemy.or(foe).filter(in_the_open).map(at).filter(spares_my_own)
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
