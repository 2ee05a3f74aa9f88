//! How a roused droid goes after its target.

use super::steering::{Crewman, Headway};
use super::{Task, Threat};
use crate::deck::Tile;
use crate::math::{Angle, Cell, Fx, Ray, Vec2, ratio};
use crate::rules::Tactic;
use crate::sim::space::Through;
use crate::sim::things::{Intent, Trigger};
use crate::sim::{Figure, Footprint, Id};

/// Nearer than this, with nothing in the way, a droid goes straight for its target.
const CHARGING_DISTANCE: Fx = ratio(3, 2);
/// A droid that holds its distance sidesteps, and changes side this often.
const TICKS_PER_SIDESTEP: u32 = 50;
/// A stalker starts to slide this far from a wall.
const SLIDE_DISTANCE: Fx = ratio(1, 4);
/// A recruit's line of fire keeps this far from a player.
const PLAYERS_BERTH: Fx = ratio(1, 3);

impl Crewman<'_> {
    /// A recruit hunts, whatever it did for the station.
    pub fn tactic(&self) -> Tactic {
        if self.mind.loyalty.is_recruit() { Tactic::Hunt } else { self.rules[self.rig.kind].roused.tactic }
    }

    pub fn fight(&mut self, threat: &Threat) {
        match self.tactic() {
            Tactic::Hunt | Tactic::Stalk => self.close_in(threat),
            Tactic::Crush => return self.crush(threat),
            // With an action for it, a link is wound up like any attack.
            Tactic::Duel if self.rig.action(self.rules).is_some() => self.close_in(threat),
            Tactic::Duel => self.seek_link(threat),
            Tactic::Lash => return self.lash(threat),
        }
        self.keep_to_leash();
        self.fire_at(threat);
    }

    fn close_in(&mut self, threat: &Threat) {
        let is_within =
            |distance| threat.in_line_of_fire && self.me.pos.is_within(distance, threat.last_known);
        if is_within(self.rules[self.rig.kind].roused.standoff_cm.tiles()) {
            let side = if (self.tick / TICKS_PER_SIDESTEP + self.me.id.0).is_multiple_of(2) { 1 } else { -1 };
            self.intent.travel = (threat.last_known - self.me.pos).right().with_length(ratio(side, 2));
        } else if is_within(CHARGING_DISTANCE) {
            self.head_for(threat.last_known, Fx::ONE);
        } else {
            self.make_for(threat);
        }
    }

    /// Goes towards where it believes its target to be.
    pub fn make_for(&mut self, threat: &Threat) -> Headway {
        match self.tactic() {
            Tactic::Stalk => self.slide_to(threat.last_sensed),
            _ => self.walk_to(threat.last_known.cell(), Fx::ONE),
        }
    }

    /// Goes straight, and along any wall in the way. At a window, a barricade or a dead end it finds a path.
    fn slide_to(&mut self, goal: Vec2) -> Headway {
        let (terrain, pos, offset) = (&self.space.terrain, self.me.pos, goal - self.me.pos);
        let is_barrier = |cell: Cell| !terrain.square(cell).is_walkable();
        let barrier =
            Ray::between(pos, goal).cells().skip(1).map(|(cell, _)| cell).find(|&cell| is_barrier(cell));
        if pos.is_within(ratio(1, 2), goal) {
            return Headway::Arrived;
        }
        let is_blocked =
            |along: Vec2| is_barrier((pos + along.with_length(self.me.radius + SLIDE_DISTANCE)).cell());
        let (across, down) = (Vec2::new(offset.x, Fx::ZERO), Vec2::new(Fx::ZERO, offset.y));
        let way = match (is_blocked(across), is_blocked(down)) {
            _ if barrier.is_none() => Some(offset),
            (false, false) => Some(offset),
            (true, false) => Some(down),
            (false, true) => Some(across),
            (true, true) => None,
        };
        let way = way.filter(|way| !Vec2::ZERO.is_within(ratio(1, 2), *way));
        let needs_path = barrier
            .map(|cell| terrain.square(cell))
            .is_some_and(|square| square.tile == Tile::Window || square.is_barricaded);
        let was_going_round = self.mind.route.is_going_round
            && (barrier.is_some() || self.mind.route.detour.is_some() || self.mind.route.anchored_ticks > 20);
        self.mind.route.is_going_round = was_going_round || needs_path || way.is_none() || self.is_jammed();
        match way.filter(|_| !self.mind.route.is_going_round) {
            Some(way) => self.head_for(pos + way, Fx::ONE),
            None => return self.walk_to(goal.cell(), Fx::ONE),
        }
        Headway::OnTheWay
    }

    fn crush(&mut self, threat: &Threat) {
        let (front, offset) = (Vec2::unit(self.body.heading), threat.last_known - self.me.pos);
        if threat.in_line_of_fire && Fx::from_num(offset.dot(front.right())).abs() < self.me.radius * 2 {
            self.mind.task = Task::Hauling { is_reversing: offset.dot(front) < 0 };
        }
        self.haul(Fx::ONE);
        self.intent.trigger = Some(Trigger::At(threat.intruder));
    }

    fn seek_link(&mut self, threat: &Threat) {
        let range = self.rules.tuning.hacking.range_cm.tiles();
        let target = self
            .space
            .crowd
            .get(threat.intruder)
            .filter(|target| self.space.shows(target, self.me.pos, range, Through::Air));
        match target {
            Some(target)
                if target.id.is_player() && self.mind.relink_ticks == 0 && self.mind.reaction_ticks == 0 =>
            {
                self.queues.links.push(self.me.id, target.id)
            }
            Some(_) => {}
            None => _ = self.make_for(threat),
        }
    }

    /// Strikes its target if it can, and otherwise whatever is nearest, crew or not.
    fn lash(&mut self, threat: &Threat) {
        let Some((_, weapon, _)) = self.rig.weapon(self.rules) else { return };
        let (me, reach, mut nearest) = (self.me, self.me.reach(weapon), None);
        self.space.crowd.for_each_near(me.pos, reach, |other| {
            if other.id != me.id && me.pos.is_within(reach + other.radius, other.pos) {
                let rank = (other.id != threat.intruder, (other.pos - me.pos).length_squared(), other.id);
                nearest = Some(nearest.map_or(rank, |best| rank.min(best)));
            }
        });
        self.intent.trigger = nearest.map(|(.., id)| Trigger::At(id));
    }

    /// Faces the target and fires, unless that would stop it getting where it is going.
    pub fn fire_at(&mut self, threat: &Threat) {
        let (direction, travel) = ((threat.last_known - self.me.pos).angle(), self.intent.travel);
        let can_face = self.rig.output.handling.sideways > 0
            || self.intent.turn == 0
            || travel.angle().is_within(Angle::from_degrees(30), direction);
        if threat.in_line_of_fire && can_face || travel == Vec2::ZERO {
            self.face(direction);
        }
        let is_breaking_through = self.intent.trigger.is_some() && !threat.in_line_of_fire;
        if threat.exposure.is_some()
            && self.mind.reaction_ticks == 0
            && !is_breaking_through
            && !self.holds_fire_for_a_player(threat)
        {
            self.intent.trigger = Some(Trigger::At(threat.intruder));
        }
    }

    /// A wound-up attack hits whatever is there, so a recruit begins none past a player.
    pub fn holds_fire_for_a_player(&self, threat: &Threat) -> bool {
        let lane = Footprint::Lane { from: self.me.pos, to: threat.last_known, half_width: PLAYERS_BERTH };
        let is_in_the_lane = |player: Figure| {
            lane.covers(player.pos, player.radius)
                && (player.pos - self.me.pos).dot(threat.last_known - self.me.pos) > 0
                && (player.pos - threat.last_known).dot(self.me.pos - threat.last_known) > 0
        };
        self.mind.loyalty.is_recruit()
            && self.rules.tuning.combat.least_wind_up_ms.is_some()
            && Id::seats().filter_map(|seat| self.space.crowd.get(seat)).any(is_in_the_lane)
    }

    /// Returns whether the leash held it back.
    pub fn keep_to_leash(&mut self) -> bool {
        let Some(leash) = self.rules[self.rig.kind].roused.leash_cm.filter(|_| self.mind.loyalty.is_crew())
        else {
            return false;
        };
        let from_post = self.me.pos - self.mind.post.centre();
        let is_taut =
            !Vec2::ZERO.is_within(leash.tiles(), from_post) && from_post.dot(self.intent.travel) > 0;
        if is_taut {
            *self.intent = Intent::default();
            self.mind.route.anchored_ticks = 0;
        }
        is_taut
    }
}
