//! The sneak in rules with no ladder, and in the tutorial. It creeps up on droids and hacks them. It fights only what is already hunting it.

use super::explorer::{Explorer, utility_slot};
use super::footwork::mind_the_floor;
use super::gunner::{Gunner, is_hunting};
use super::navigator::{Goal, steer};
use super::travel::{Traveller, is_escaping, must_be_defeated};
use super::{Bot, duellist, tutorial, upkeep};
use crate::deck::Tile;
use crate::math::{Fx, Ray, Rng, ratio};
use crate::rules::{DroidKind, Duty, Part, Rules, Sense, TerminalOrder, Utility};
use crate::sim::{Allegiance, Bearing, Command, Contact, Gait, Id, Input, Kind, Usable, View};

/// Without cover, it creeps when it is this near a droid that might hear.
const CREEP_WITHIN: Fx = ratio(5, 1);
/// It hacks a droid that is on its guard only if the firewall is no more than this.
const SOFT_FIREWALL: u8 = 10;
/// It leaves a host once its coherence is below this.
const COHERENCE_TO_LEAVE: u16 = 8;
/// It takes a host only with this much coherence.
const COHERENCE_TO_MOVE_IN: u16 = 45;
/// It bombs its way to a droid if the way round is this many times as long.
const LONG_WAY_ROUND: i32 = 2;

pub struct Sneak {
    explorer: Explorer,
    gunner: Gunner,
    traveller: Traveller,
    target: Option<Id>,
}

impl Bot for Sneak {
    fn act(&mut self, view: &View) -> Input {
        self.explorer.navigator.hazards.observe(view);
        if let Some(duel) = &view.duel {
            let on_winning =
                if would_move_into(duel.board.kind, view) { Command::MoveIn } else { Command::Recruit };
            return Input { command: duellist::answer(duel, view, on_winning), ..Input::default() };
        }
        if view.chore.is_some() || !view.is_standing() {
            return Input::default();
        }
        self.explorer.notice_change_of_deck(view);
        let crew = view
            .contacts
            .iter()
            .filter(|contact| contact.is_crew() && !self.gunner.has_given_up_on(contact, view));
        let hunter = crew
            .clone()
            .filter(|contact| is_hunting(contact))
            .min_by_key(|hunter| view.distance_to(hunter.body.pos));
        let target = crew
            .filter(|contact| !contact.blocks_link && is_worth_hacking(contact, view))
            .min_by_key(|contact| (Some(contact.id) != self.target, view.distance_to(contact.body.pos)));
        self.target = target.map(|target| target.id);
        let input = match (hunter, target) {
            (Some(hunter), _) => self.defend(hunter, view),
            (None, Some(target)) => self.stalk(target, view),
            (None, None) => {
                let input = self.explorer.roam(view);
                Input {
                    command: input.command.or_else(|| use_cards(view)).or_else(|| self.short_cut(view)),
                    ..input
                }
            }
        };
        let stand_down = (hunter.is_none() && view.lock.is_some()).then_some(Command::CancelAttack);
        let command = should_leave(view, hunter.is_some())
            .then_some(Command::Leave)
            .or(stand_down)
            .or(upkeep::next_command(view, hunter.is_some()))
            .or_else(|| self.traveller.next_command(view))
            .or(input.command);
        let input = self.explorer.force_doors(Input { command, ..input }, view);
        mind_the_floor(tutorial::follow_exercise(input, view), &self.explorer.navigator, view)
    }
}

impl Sneak {
    pub fn new(rng: Rng, traveller: Traveller) -> Self {
        Self { explorer: Explorer::new(rng), gunner: Gunner::new(), traveller, target: None }
    }

    fn defend(&mut self, hunter: &Contact, view: &View) -> Input {
        let catches = |utility| matches!(utility, Utility::Pulse { radius_cm, .. } if view.distance_to(hunter.body.pos) < radius_cm.tiles());
        let pulse = utility_slot(view, catches).map(|slot| Command::Deploy(slot, Bearing::default()));
        let is_soft = hunter.firewall().is_some_and(|(now, _)| now <= SOFT_FIREWALL)
            && view.rig.output.weapon.is_none();
        let input = self.gunner.fight(hunter, &mut self.explorer.navigator, view);
        Input { command: pulse.or(hack(hunter, view).filter(|_| is_soft)).or(input.command), ..input }
    }

    fn stalk(&mut self, target: &Contact, view: &View) -> Input {
        let (site, distance) = (target.body.pos.cell(), view.distance_to(target.body.pos));
        self.explorer.follow(target, view);
        let travel = self
            .explorer
            .navigator
            .direction_to(Goal::Near(site), view)
            .or(Some((target.body.pos - view.body.pos).angle()));
        let is_leaving = target.body.velocity().dot(target.body.pos - view.body.pos) > 0;
        let could_hear = view.giveaway.is_some()
            && target.allegiance != Some(Allegiance::Neutral)
            && distance < CREEP_WITHIN;
        let is_seen = target
            .suspicion
            .is_some_and(|suspicion| suspicion.exposure.is_some_and(|exposure| exposure.angle == 100));
        let gait = if could_hear && !is_leaving && !is_seen { Gait::Creep } else { Gait::Walk };
        // A phantom is found out only by reaching for it, so it is approached like any other droid.
        Input { gait, command: hack(target, view), ..steer(view, travel, travel) }
    }

    /// Throws a bomb at the wall between itself and a droid that is near, but a long walk away.
    fn short_cut(&self, view: &View) -> Option<Command> {
        let (pos, site) = (view.body.pos, self.explorer.lead?);
        let is_far_round = self.explorer.navigator.steps_left() > LONG_WAY_ROUND * site.steps_to(pos.cell());
        let mut tiles =
            Ray::between(pos, site.centre()).cells().map(|(cell, entry)| (view.chart[cell], entry));
        let (wall, distance) = tiles.find(|(charted, _)| {
            !charted.is_some_and(|charted| charted.tile == Tile::Floor && charted.is_walkable())
        })?;
        let lands_safely = |utility| matches!(utility, Utility::Bomb { throw_cm, blast } if (blast.radius_cm.tiles() + view.rig.output.radius..throw_cm.tiles()).contains(&distance));
        let slot = utility_slot(view, lands_safely)
            .filter(|_| is_far_round && wall.is_some_and(|wall| wall.tile == Tile::Wall))?;
        Some(Command::Deploy(slot, Bearing::nearest(view.body.bearing_of(site.centre()))))
    }
}

/// On a station it hacks a droid that must be defeated, a better host, or one that is about to see through it.
/// In the tutorial it hacks only those that must be defeated.
fn is_worth_hacking(droid: &Contact, view: &View) -> bool {
    if view.voyage.is_none() {
        return !can_wait(droid, view);
    }
    if view.exercise().is_some() {
        return must_be_defeated(droid, view);
    }
    let is_near = view.distance_to(droid.body.pos) < CREEP_WITHIN;
    let is_better =
        matches!(droid.kind, Kind::Droid(kind) if would_move_into(kind, view)) && !is_escaping(view);
    let is_suspicious = droid.suspicion.is_some_and(|suspicion| suspicion.exposure.is_some());
    must_be_defeated(droid, view) || is_better || is_near && is_suspicious
}

/// A guard stays where it is, so while it is fooled the sneak deals with the droids that roam.
fn can_wait(droid: &Contact, view: &View) -> bool {
    let is_guard = matches!(droid.kind, Kind::Droid(kind) if view.rules[kind].duty == Duty::Guard);
    is_guard && view.giveaway.is_none() && view.crew_left > view.crew_in_all / 2
}

fn hack(droid: &Contact, view: &View) -> Option<Command> {
    (!droid.blocks_link && view.usables.contains(&Usable::Droid(droid.id))).then_some(Command::Hack(droid.id))
}

/// Plays a key on a lock that it passes, and an order on a terminal.
pub fn use_cards(view: &View) -> Option<Command> {
    let slot = view.usables.iter().find_map(|usable| match usable {
        Usable::LockedDoor(_) | Usable::LockedStore(_) => {
            utility_slot(view, |utility| matches!(utility, Utility::Key))
        }
        Usable::Terminal(_) => utility_slot(view, |utility| match utility {
            Utility::Order(TerminalOrder::LowerAlert { .. }) => view.alert_level > 0,
            Utility::Order(TerminalOrder::Map) => view.rig.keeps_a_map(&view.rules),
            Utility::Order(order) => !matches!(order, TerminalOrder::KillLamps { .. }),
            _ => false,
        }),
        _ => None,
    })?;
    Some(Command::Deploy(slot, Bearing::default()))
}

/// How good a host an undamaged droid of this kind makes; `None` if it is worse than none.
fn host_rating(kind: DroidKind, rules: &Rules) -> Option<u16> {
    let build = rules.build(kind);
    let has = |wanted: fn(&Part) -> bool| build.modules.iter().any(|&module| wanted(&rules[module].part));
    let is_handy = has(|part| matches!(part, Part::Spoofer))
        && has(|part| matches!(part, Part::Drive(drive) if !drive.turns_only_on_the_move));
    let sees = has(|part| matches!(part, Part::Sensor { sense: Sense::Optics, .. }));
    is_handy.then(|| build.chassis.integrity + if sees { 10 } else { 0 })
}

fn would_move_into(kind: DroidKind, view: &View) -> bool {
    let (rules, rig) = (&view.rules, &view.rig);
    let damage = rules.build(rig.kind).chassis.integrity - rig.chassis;
    let present =
        host_rating(rig.kind, rules).filter(|_| rig.output.spoofer.is_some()).map(|rating| rating - damage);
    view.coherence >= COHERENCE_TO_MOVE_IN && host_rating(kind, rules) > present
}

fn should_leave(view: &View, in_danger: bool) -> bool {
    let output = &view.rig.output;
    let is_crippled = output.drive.is_none()
        || !view.has(Sense::Optics) && !view.has(Sense::Lidar)
        || in_danger && output.weapon.is_none();
    view.is_in_a_host() && (view.coherence < COHERENCE_TO_LEAVE || is_crippled)
}
