//! Fighting one droid.

use super::havoc::{Havoc, is_rash};
use super::hazards::{Hazards, has_fields};
use super::navigator::{Goal, Navigator, has_clear_run, steer};
use super::travel::must_be_defeated;
use crate::math::{Angle, Fx, Vec2, ratio};
use crate::rules::{Mount, Quirk};
use crate::sim::{Activity, Command, Contact, Footprint, Id, Input, View};

const BACK_AWAY_WITHIN: Fx = ratio(5, 2);
const CLOSE_IN_BEYOND: Fx = ratio(6, 1);
const TICKS_PER_SIDESTEP: u32 = 36;
/// It gives up on a droid after this long with no shot at it.
const PATIENCE_TICKS: u32 = 150;
/// How long it then ignores that droid.
const IGNORE_TICKS: u32 = 450;
/// It holds its fire for this long at most, while it gets clear of what a shot could set off.
const CAUTION_TICKS: u32 = 120;
/// A droid that this many hits would destroy is about to go.
const LAST_HITS: u16 = 3;

pub struct Gunner {
    /// Which way it is sidestepping.
    side: Angle,
    /// The droid that it is after, and how long it has had no shot at it.
    target: Option<Id>,
    ticks_with_no_shot: u32,
    /// A droid that it has given up on, and until which tick.
    ignored: Option<(Id, u32)>,
    /// The tick since which a shot has been rash.
    cautious_since: Option<u32>,
}

pub fn is_hunting(contact: &Contact) -> bool {
    matches!(contact.activity, Some(Activity::Hunting | Activity::RaisingAlarm))
}

impl Gunner {
    pub fn new() -> Self {
        Self {
            side: Angle::QUARTER,
            target: None,
            ticks_with_no_shot: 0,
            ignored: None,
            cautious_since: None,
        }
    }

    pub fn has_given_up_on(&self, droid: &Contact, view: &View) -> bool {
        self.ignored.is_some_and(|(id, until)| id == droid.id && view.tick < until)
            && !must_be_defeated(droid, view)
    }

    fn count_ticks_with_no_shot(&mut self, target: Id, has_shot: bool, tick: u32) {
        let is_still_waiting = !has_shot && self.target == Some(target);
        self.ticks_with_no_shot = if is_still_waiting { self.ticks_with_no_shot + 1 } else { 0 };
        self.target = Some(target);
        if self.ticks_with_no_shot > PATIENCE_TICKS {
            self.ignored = Some((target, tick + IGNORE_TICKS));
            self.target = None;
        }
    }

    /// Where the blast would come from, if a shot could set off one that reaches the player.
    fn danger_in_firing(&mut self, target: &Contact, hazards: &Hazards, view: &View) -> Option<Vec2> {
        let (_, weapon, attack) = view.rig.weapon(&view.rules).filter(|_| has_fields(&view.rules))?;
        let (from, at) = (view.body.pos, target.body.pos);
        let to = from + (at - from).with_length(weapon.range_cm.tiles());
        let is_about_to_go =
            target.integrity.is_some_and(|(left, _)| left <= attack.saturating_mul(LAST_HITS));
        let havoc = match target.variant.map(|variant| view.rules[variant].quirk) {
            Some(Quirk::Blast(blast)) if is_about_to_go => Havoc::of_blast(at, blast, hazards, view),
            _ => Havoc::of_strays(Footprint::Lane { from, to, half_width: Fx::ZERO }, hazards, view),
        };
        let danger = havoc.first_blast().filter(|_| is_rash(&havoc, view));
        self.cautious_since = danger.map(|_| self.cautious_since.unwrap_or(view.tick));
        danger.filter(|_| self.cautious_since.is_some_and(|since| view.tick < since + CAUTION_TICKS))
    }

    pub fn fight(&mut self, target: &Contact, navigator: &mut Navigator, view: &View) -> Input {
        let pos = view.body.pos;
        let distance = view.distance_to(target.body.pos);
        let towards = (target.body.pos - pos).angle();
        let weapon = view.rig.weapon(&view.rules).map(|(_, weapon, _)| weapon);
        let is_open =
            |direction| has_clear_run(&view.chart, pos, pos + Vec2::unit(direction), view.rig.output.radius);
        if view.tick.is_multiple_of(TICKS_PER_SIDESTEP) || !is_open(towards + self.side) {
            self.side = self.side + Angle::HALF;
        }
        let sidestep = Some(towards + self.side)
            .filter(|&direction| is_open(direction) && view.rig.output.handling.sideways > 0);
        if let Some(danger) = self.danger_in_firing(target, &navigator.hazards, view) {
            let away = (pos - danger).angle();
            let ways = [away, away + Angle::from_degrees(50), away - Angle::from_degrees(50)];
            let travel = ways.into_iter().find(|&direction| is_open(direction)).or(sidestep);
            let command = view.lock.map(|_| Command::CancelAttack);
            return Input { command, ..steer(view, travel, travel.or(Some(towards))) };
        }
        let range = weapon.map_or(Fx::ZERO, |weapon| weapon.range_cm.tiles());
        let has_shot = view.lock.is_some_and(|lock| lock.has_shot);
        self.count_ticks_with_no_shot(target.id, has_shot, view.tick);
        let travel = if weapon.is_none() || has_shot && distance < BACK_AWAY_WITHIN.min(range / 2) {
            Some(towards + Angle::HALF).filter(|&direction| is_open(direction)).or(sidestep)
        } else if distance > CLOSE_IN_BEYOND || !has_shot {
            navigator.direction_to(Goal::Near(target.body.pos.cell()), view).or(Some(towards))
        } else {
            sidestep.filter(|_| target.suspicion.is_some())
        };
        let must_face = has_shot && weapon.is_some_and(|weapon| matches!(weapon.mount, Mount::Hull { .. }));
        let facing = if must_face || view.rig.output.handling.sideways == view.rig.output.handling.forward {
            Some(towards)
        } else {
            travel.or(Some(towards))
        };
        let needs_lock = weapon.is_some() && view.lock.is_none_or(|lock| lock.target != target.id);
        Input { command: needs_lock.then_some(Command::Attack(target.id)), ..steer(view, travel, facing) }
    }
}
