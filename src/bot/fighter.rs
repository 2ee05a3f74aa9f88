//! The rusher, which is also the fighter in rules with no ladder. It attacks every droid that is a danger or in its
//! way, which in a skirmish is all of them, and hacks none.

use super::explorer::Explorer;
use super::footwork::tread;
use super::gunner::{Gunner, is_hunting};
use super::travel::{Traveller, is_escaping, must_be_defeated};
use super::{Bot, duellist, tutorial, upkeep};
use crate::math::{Fx, Rng, ratio};
use crate::sim::{Allegiance, Command, Contact, Input, View};

/// On a station, it leaves alone a hostile droid that is further off than this and has not noticed it.
const GUARD_DISTANCE: Fx = ratio(8, 1);

pub struct Fighter {
    explorer: Explorer,
    gunner: Gunner,
    traveller: Traveller,
}

impl Fighter {
    pub fn new(rng: Rng, traveller: Traveller) -> Self {
        Self { explorer: Explorer::new(rng), gunner: Gunner::new(), traveller }
    }
}

impl Bot for Fighter {
    fn act(&mut self, view: &View) -> Input {
        self.explorer.navigator.hazards.observe(view);
        if let Some(duel) = &view.duel {
            return Input { command: duellist::answer(duel, view, Command::Recruit), ..Input::default() };
        }
        if view.chore.is_some() || !view.is_standing() {
            return tread(Input::default(), &self.explorer.navigator, view);
        }
        self.explorer.notice_change_of_deck(view);
        let target = choose_target(view, &self.gunner);
        let input = match target {
            Some(target) => {
                self.explorer.follow(target, view);
                self.gunner.fight(target, &mut self.explorer.navigator, view)
            }
            None => self.explorer.roam(view),
        };
        let in_danger = target.is_some_and(|target| target.allegiance != Some(Allegiance::Neutral));
        let command = upkeep::next_command(view, in_danger)
            .or_else(|| self.traveller.next_command(view))
            .or(input.command);
        let input = self.explorer.force_doors(Input { command, ..input }, view);
        tread(tutorial::follow_exercise(input, view), &self.explorer.navigator, view)
    }
}

/// Hunters first, then other hostiles, then the rest; among equals the one already locked, or the nearest.
fn choose_target<'v>(view: &'v View, gunner: &Gunner) -> Option<&'v Contact> {
    let is_a_danger = |droid: &Contact| {
        is_hunting(droid)
            || droid.allegiance == Some(Allegiance::Hostile)
                && !is_escaping(view)
                && view.distance_to(droid.body.pos) < GUARD_DISTANCE
    };
    view.contacts
        .iter()
        .filter(|contact| {
            contact.is_crew()
                && !gunner.has_given_up_on(contact, view)
                && (must_be_defeated(contact, view) || is_a_danger(contact))
        })
        .min_by_key(|contact| {
            let is_locked = view.lock.is_some_and(|lock| lock.target == contact.id);
            (
                !is_hunting(contact),
                contact.allegiance == Some(Allegiance::Neutral),
                !is_locked,
                view.distance_to(contact.body.pos),
            )
        })
}
