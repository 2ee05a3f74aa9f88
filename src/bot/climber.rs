//! The fighter, the sneak and the saboteur in rules with a ladder: they climb from body to body, and use what each can do.

use super::explorer::{Explorer, utility_slot};
use super::footwork::tread;
use super::guardians::is_unready;
use super::gunner::{Gunner, is_hunting};
use super::navigator::{Goal, steer};
use super::saboteur::{self, Saboteur};
use super::sneak::use_cards;
use super::travel::{Traveller, is_escaping, must_be_defeated};
use super::tricks::{Situation, use_action};
use super::wardrobe::{Candidate, Wants, Wardrobe, can_beat, is_failing};
use super::{Bot, duellist, upkeep};
use crate::math::{Fx, Rng, ratio};
use crate::rules::{Aim, Effect, TICKS_PER_SECOND, Utility};
use crate::sim::{Activity, Allegiance, Bearing, Command, Contact, Footprint, Input, View};

/// How far it goes for a body: one that it must have, one that would only be better, and any while it is in a hurry.
const ANY_DISTANCE: Fx = ratio(100, 1);
const DETOUR: Fx = ratio(16, 1);
const IN_PASSING: Fx = ratio(5, 1);
/// It looks for a body that it needs for this long on one deck, and then does without.
const SEARCH_TICKS: u32 = 75 * TICKS_PER_SECOND;
/// It waits this long for a witness to look away.
const DISCRETION_TICKS: u32 = 4 * TICKS_PER_SECOND;
const TICKS_PER_DOOR_CHECK: u32 = 45;
/// The least class in which it takes on a guardian by force.
const SOLDIER_CLASS: u8 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Temper {
    /// It takes the strongest body to be had, and fights whatever hunts it or bars its way.
    Bold,
    /// It climbs no higher than it must, and would sooner hack or run than fight.
    Wary,
    /// It is wary, but has the station destroy whom it can.
    Sly,
}

pub struct Climber {
    temper: Temper,
    explorer: Explorer,
    gunner: Gunner,
    traveller: Traveller,
    wardrobe: Wardrobe,
    /// `None` unless it is sly.
    saboteur: Option<Saboteur>,
    /// The saboteur's command for this tick, which it gives whatever course it takes.
    mischief: Option<Command>,
    /// The class that the way to the objective needs, and the tick at which that was judged.
    door_class: (u8, u32),
    /// What it has spent on this deck, with the deck.
    searched_ticks: (u32, Option<(u16, u8)>),
    waited_ticks: u32,
    last_tick: u32,
}

impl Bot for Climber {
    fn act(&mut self, view: &View) -> Input {
        self.explorer.notice_change_of_deck(view);
        self.explorer.navigator.hazards.observe(view);
        self.wardrobe.remember(view);
        let input = self.decide(view);
        self.last_tick = view.tick;
        input
    }
}

impl Climber {
    pub fn new(temper: Temper, rng: Rng, traveller: Traveller) -> Self {
        Self {
            temper,
            explorer: Explorer::new(rng),
            gunner: Gunner::new(),
            traveller,
            wardrobe: Wardrobe::default(),
            saboteur: (temper == Temper::Sly).then(Saboteur::default),
            mischief: None,
            door_class: (0, 0),
            searched_ticks: (0, None),
            waited_ticks: 0,
            last_tick: 0,
        }
    }

    fn decide(&mut self, view: &View) -> Input {
        let taste = if self.temper == Temper::Sly { saboteur::taste } else { |_, _: &_| 0 };
        let wants = Wants { class: self.aim_class(view), taste };
        if let Some(duel) = &view.duel {
            let body = view.contact(duel.opponent).and_then(|droid| Candidate::of(droid, view));
            let is_better = body.is_some_and(|body| body.gain(wants, view) > 0);
            let on_winning = if is_better { Command::MoveIn } else { Command::Recruit };
            return Input {
                command: duellist::answer(duel, view, self.traveller.builder, on_winning),
                ..Input::default()
            };
        }
        if view.chore.is_some() || !view.is_standing() {
            return tread(Input::default(), &self.explorer.navigator, view);
        }
        let hunter = self.nearest_crew(view, is_hunting);
        let is_a_danger =
            |droid: &&Contact| droid.allegiance == Some(Allegiance::Hostile) && !view.is_in_a_host();
        self.explorer.navigator.shunned =
            view.contacts.iter().filter(is_a_danger).map(|droid| droid.body.pos.cell()).collect();
        let (input, situation) = self.choose_course(hunter, wants, view);
        let mischief = self.mischief.take();
        let barrier = self.explorer.navigator.class_door_ahead(view);
        let stand_down = (!situation.is_fighting && view.lock.is_some()).then_some(Command::CancelAttack);
        let command = hunter
            .and_then(|hunter| self.turn_the_tables(hunter, view))
            .or(input.command.filter(|command| matches!(command, Command::Hack(_))))
            .or(mischief)
            .or_else(|| use_action(Situation { barrier, ..situation }, &self.explorer.navigator, view))
            .or(stand_down)
            .or_else(|| {
                self.traveller
                    .next_command(view)
                    .filter(|_| !situation.is_searching && situation.quarry.is_none())
            })
            .or_else(|| upkeep::next_command(view, hunter.is_some()))
            .or(input.command);
        let input = self.explorer.force_doors(Input { command, ..input }, view);
        // Behind a shield there is no need to move, and digging in ends with a step.
        if matches!(view.rig.stance(&view.rules), Some(Effect::DigIn { .. } | Effect::Reflect { .. }))
            && view.fight_at_hand().is_none()
            && let Some(foe) = situation.foe
        {
            return Input {
                command: input.command,
                ..steer(view, None, Some((foe.body.pos - view.body.pos).angle()))
            };
        }
        tread(input, &self.explorer.navigator, view)
    }

    /// In this order: a trap, a fight that it cannot avoid, a body, a droid that is in its way, and the objective.
    fn choose_course<'v>(
        &mut self,
        hunter: Option<&'v Contact>,
        wants: Wants,
        view: &'v View,
    ) -> (Input, Situation<'v>) {
        let is_in_need = is_failing(view) || is_unready(view) || view.class() < self.needed_class(view);
        let range = match hunter {
            _ if view.last_chance.is_some() || is_escaping(view) => IN_PASSING,
            Some(_) if view.is_in_a_host() => IN_PASSING,
            _ if is_in_need => ANY_DISTANCE,
            _ => DETOUR,
        };
        // A bare core that stood still for a duel beside a hunter would not live to win it.
        let is_pressed = hunter.is_some_and(|hunter| hunter.body.pos.is_within(IN_PASSING, view.body.pos));
        let can_stop = view.is_in_a_host() || view.last_chance.is_some() || !is_pressed;
        let body = self.wardrobe.choose(wants, range, view).filter(|_| can_stop);
        if let Some(course) = self.sabotage(hunter, body, view) {
            return course;
        }
        if let Some(foe) =
            hunter.filter(|hunter| self.would_fight(hunter, view) && !(is_failing(view) && body.is_some()))
        {
            return self.fight(foe, view);
        }
        let situation = Situation { foe: hunter, ..Situation::default() };
        if let Some(body) = body {
            return self.go_for(body, situation, view);
        }
        if is_in_need
            && !is_escaping(view)
            && self.has_time_to_search(view)
            && let Some(input) = self.explorer.search(view)
        {
            return (input, Situation { is_searching: true, ..situation });
        }
        let is_at_leisure = !is_escaping(view) && self.nearest_crew(view, is_suspicious).is_none();
        if let Some(saboteur) = self.saboteur.as_mut().filter(|_| is_at_leisure && hunter.is_none()) {
            let is_watched = view.contacts.iter().any(|droid| would_see_me(droid, view));
            if let Some(input) = saboteur.take_a_terminal(is_watched, &mut self.explorer.navigator, view) {
                return (input, situation);
            }
        }
        if let Some(droid) = self.nearest_crew(view, |droid| self.is_in_the_way(droid, view)) {
            self.explorer.follow(droid, view);
            let would_hack = can_beat(droid, view)
                && (self.temper != Temper::Bold || view.class() < droid.kind.class(&view.rules));
            if would_hack {
                return self.stalk(droid, situation, view);
            }
            if must_be_defeated(droid, view) || self.temper == Temper::Bold && self.would_fight(droid, view) {
                return self.fight(droid, view);
            }
        }
        let input = self.explorer.roam(view);
        let witness = self.nearest_crew(view, is_suspicious);
        (
            Input { command: input.command.or_else(|| use_cards(view)), ..input },
            Situation { witness, ..situation },
        )
    }

    /// Shoots at a trap, or gets ready to. The `body` that it wants is spared, and comes before any waiting.
    fn sabotage<'v>(
        &mut self,
        hunter: Option<&'v Contact>,
        body: Option<Candidate>,
        view: &View,
    ) -> Option<(Input, Situation<'v>)> {
        let saboteur =
            self.saboteur.as_mut().filter(|_| view.last_chance.is_none() && view.rig.stun_ticks == 0)?;
        let (navigator, spared) = (&mut self.explorer.navigator, body.map(|body| body.id));
        let may_wait = body.is_none() && !is_escaping(view) && (hunter.is_some() || !is_failing(view));
        saboteur.survey(may_wait, &navigator.hazards, view);
        match saboteur.spring(spared, view) {
            Some((command @ Command::Attack(target), site)) => {
                let command = Some(command).filter(|_| view.lock.is_none_or(|lock| lock.target != target));
                let input = Input { command, ..steer(view, None, Some((site - view.body.pos).angle())) };
                return Some((input, Situation { is_fighting: true, ..Situation::default() }));
            }
            sprung => {
                self.mischief = sprung.map(|(command, _)| command).or_else(|| saboteur.denounce(spared, view))
            }
        }
        if !may_wait {
            return None;
        }
        let input = saboteur.lie_in_wait(hunter, spared, navigator, view)?;
        self.mischief = self.mischief.or(input.command);
        Some((input, Situation::default()))
    }

    fn nearest_crew<'v>(&self, view: &'v View, suits: impl Fn(&Contact) -> bool) -> Option<&'v Contact> {
        let crew =
            view.contacts.iter().filter(|droid| droid.is_crew() && !self.gunner.has_given_up_on(droid, view));
        // It keeps to the droid that it is locked on to, or it would dither between two.
        let is_locked = |droid: &Contact| view.lock.is_some_and(|lock| lock.target == droid.id);
        crew.filter(|droid| suits(droid))
            .min_by_key(|droid| (!is_locked(droid), view.distance_to(droid.body.pos)))
    }

    fn is_in_the_way(&self, droid: &Contact, view: &View) -> bool {
        let is_near = droid.body.pos.is_within(IN_PASSING, view.body.pos);
        must_be_defeated(droid, view)
            || !is_escaping(view) && is_suspicious(droid) && (is_near || self.temper == Temper::Bold)
    }

    fn would_fight(&self, foe: &Contact, view: &View) -> bool {
        let (mine, theirs) = (view.class(), foe.kind.class(&view.rules));
        let is_armed = view.is_in_a_host() && view.rig.output.weapon.is_some();
        let is_a_match = match self.temper {
            Temper::Bold => mine + 1 >= theirs,
            Temper::Wary | Temper::Sly => mine >= theirs,
        };
        is_armed && (must_be_defeated(foe, view) && mine >= SOLDIER_CLASS || is_a_match && !is_escaping(view))
    }

    /// Stuns a hunter with a card, after which it can be hacked.
    fn turn_the_tables(&self, hunter: &Contact, view: &View) -> Option<Command> {
        let is_outmatched = self.temper != Temper::Bold || view.class() < hunter.kind.class(&view.rules);
        let catches = |utility| matches!(utility, Utility::Pulse { radius_cm, .. } if hunter.body.pos.is_within(radius_cm.tiles(), view.body.pos));
        let pulse = utility_slot(view, catches).filter(|_| is_outmatched || is_failing(view));
        pulse.map(|slot| Command::Deploy(slot, Bearing::default()))
    }

    fn fight<'v>(&mut self, foe: &'v Contact, view: &View) -> (Input, Situation<'v>) {
        let input = self.gunner.fight(foe, &mut self.explorer.navigator, view);
        (input, Situation { foe: Some(foe), is_fighting: true, ..Situation::default() })
    }

    fn go_for<'v>(
        &mut self,
        body: Candidate,
        situation: Situation<'v>,
        view: &'v View,
    ) -> (Input, Situation<'v>) {
        if let Some(droid) = view.contact(body.id) {
            return self.stalk(droid, situation, view);
        }
        let travel = self.explorer.navigator.direction_to(Goal::Near(body.pos.cell()), view);
        if travel.is_none() {
            self.wardrobe.give_up_on(body.id, view);
        }
        (steer(view, travel, travel), situation)
    }

    /// Comes up to a droid and hacks it, once nobody is looking or it can wait no longer.
    fn stalk<'v>(
        &mut self,
        droid: &'v Contact,
        situation: Situation<'v>,
        view: &'v View,
    ) -> (Input, Situation<'v>) {
        let travel = self.explorer.navigator.direction_to(Goal::Near(droid.body.pos.cell()), view);
        let travel = travel.or(Some((droid.body.pos - view.body.pos).angle()));
        let is_in_reach = view.usables.iter().any(|usable| usable.thing() == Some(droid.id))
            || !droid.is_crew()
                && droid.body.pos.is_within(view.rig.hack_range(&view.rules) - ratio(1, 2), view.body.pos);
        let needs_a_duel = droid.odds.is_some_and(|odds| !odds.falls);
        let witness = self
            .nearest_crew(view, |other| needs_a_duel && other.id != droid.id && would_see_me(other, view));
        let can_wait = view.giveaway.is_none() && !view.is_hunted && self.waited_ticks < DISCRETION_TICKS;
        let waits = witness.is_some() && can_wait;
        self.waited_ticks = if !is_in_reach { 0 } else { self.waited_ticks + (view.tick - self.last_tick) };
        let is_close =
            droid.body.pos.is_within(view.rig.hack_range(&view.rules) * ratio(3, 4), view.body.pos);
        let travel = travel.filter(|_| !(is_in_reach && is_close));
        let command = (is_in_reach && !waits).then_some(Command::Hack(droid.id));
        (
            Input { command, ..steer(view, travel, travel) },
            Situation { quarry: Some(droid), witness, ..situation },
        )
    }

    /// The class that it cannot do without: for the doors that it has found, and for a guardian.
    fn needed_class(&mut self, view: &View) -> u8 {
        if view.tick >= self.door_class.1 + TICKS_PER_DOOR_CHECK {
            self.door_class = (
                view.waypoint
                    .map_or(0, |site| self.explorer.navigator.doors_class_on_the_way(site.cell(), view)),
                view.tick,
            );
        }
        let has_a_way_through = match view.action().map(|action| action.effect) {
            Some(Effect::Tend { cuts_class, .. }) => self.door_class.0 <= cuts_class,
            Some(Effect::Charge { .. }) => true,
            _ => false,
        };
        let for_doors = if has_a_way_through { 0 } else { self.door_class.0 };
        for_doors.max(if faces_a_guardian(view) { SOLDIER_CLASS } else { 1 })
    }

    /// Any class above this is worth no more to it.
    fn aim_class(&self, view: &View) -> u8 {
        let Some(status) = &view.voyage else { return SOLDIER_CLASS + u8::from(self.temper == Temper::Bold) };
        let level = view.rules.campaign.level(status.station.level).security.door_class;
        match self.temper {
            _ if faces_a_guardian(view) => SOLDIER_CLASS + 1,
            Temper::Bold => level.max(SOLDIER_CLASS),
            Temper::Wary | Temper::Sly => self.door_class.0.max(level.saturating_sub(1)).max(1),
        }
    }

    fn has_time_to_search(&mut self, view: &View) -> bool {
        let (ticks, place) = self.searched_ticks;
        let ticks = if place == view.place() { ticks + (view.tick - self.last_tick) } else { 0 };
        self.searched_ticks = (ticks, view.place());
        ticks < SEARCH_TICKS
            || !view.is_in_a_host() && view.voyage.as_ref().is_none_or(|status| !status.is_met)
    }
}

fn faces_a_guardian(view: &View) -> bool {
    let is_a_fight = |aim| matches!(aim, Aim::Destroy | Aim::Command);
    view.fight.is_some()
        || view.voyage.as_ref().is_some_and(|status| {
            is_a_fight(status.aim) && !status.is_met && status.deck == status.goal_deck()
        })
}

/// Whether it is on its way to seeing through this player, or is stunned and so can be had.
fn is_suspicious(droid: &Contact) -> bool {
    let is_hostile = droid.allegiance == Some(Allegiance::Hostile);
    is_hostile
        && (droid.activity == Some(Activity::Stunned)
            || droid.suspicion.is_some_and(|suspicion| suspicion.exposure.is_some()))
}

fn would_see_me(droid: &Contact, view: &View) -> bool {
    droid.sight.is_some_and(|sight| {
        let length = if view.is_lit { sight.range } else { sight.dark_range };
        let cone = Footprint::Fan {
            from: droid.body.pos,
            direction: droid.body.heading,
            half_angle: sight.side,
            length,
        };
        cone.covers(view.body.pos, Fx::ZERO) || droid.body.pos.is_within(sight.all_round, view.body.pos)
    })
}
