//! The fighter explores the deck and attacks every droid that it finds.

use super::explorer::Explorer;
use super::gunner::{Gunner, is_hunting};
use super::{Bot, duellist, upkeep};
use crate::math::Rng;
use crate::sim::{Allegiance, Command, Contact, Input, View};

pub struct Fighter {
    explorer: Explorer,
    gunner: Gunner,
}

impl Fighter {
    pub fn new(rng: Rng) -> Self {
        Self { explorer: Explorer::new(rng), gunner: Gunner::new() }
    }
}

impl Bot for Fighter {
    fn act(&mut self, view: &View) -> Input {
        if let Some(duel) = &view.duel {
            return Input { command: duellist::answer(duel, view, Command::Recruit), ..Input::default() };
        }
        let target = choose_target(view);
        let input = match target {
            Some(target) => {
                self.explorer.lead = Some(target.body.pos.cell());
                self.gunner.fight(target, &mut self.explorer.navigator, view)
            }
            None => self.explorer.roam(view),
        };
        let in_danger = target.is_some_and(|target| target.allegiance != Some(Allegiance::Neutral));
        let command = upkeep::tend(view, in_danger).or(input.command);
        self.explorer.force_doors(Input { command, ..input }, view)
    }
}

/// Hunters first, then other hostiles, then the rest; among equals the one already locked, or the nearest.
fn choose_target(view: &View) -> Option<&Contact> {
    view.contacts.iter().filter(|contact| contact.is_crew()).min_by_key(|contact| {
        let is_locked = view.lock.is_some_and(|lock| lock.target == contact.id);
        (
            !is_hunting(contact),
            contact.allegiance == Some(Allegiance::Neutral),
            !is_locked,
            view.distance_to(contact.body.pos),
        )
    })
}
