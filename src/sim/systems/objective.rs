//! Judges the run: a skirmish's crew, a station's aim, and whether any player still stands.

use crate::rules::Aim;
use crate::sim::parts::Mind;
use crate::sim::scene::Scene;
use crate::sim::{Happening, Outcome};

pub fn judge(scene: &mut Scene<'_>) {
    if scene.progress.outcome != Outcome::Playing {
        return;
    }
    let outcome = match scene.progress.voyage {
        _ if scene.space.crowd.players().next().is_none() => Outcome::Lost,
        Some(_) => scene.judge_station(),
        // A deck that never had a crew is for looking round, and cannot be won.
        None if scene.progress.deck.crew_left == 0 && scene.progress.deck.crew_in_all > 0 => Outcome::Won,
        None => Outcome::Playing,
    };
    scene.progress.outcome = outcome;
    let are_few = (1..=scene.rules.decks.skirmish.reveal_last).contains(&scene.progress.deck.crew_left);
    if outcome != Outcome::Playing {
        scene.announce(Happening::Ended(outcome));
    } else if are_few
        && scene.progress.is_clearing()
        && !std::mem::replace(&mut scene.progress.deck.last_few_revealed, true)
    {
        scene.announce(Happening::LastFewRevealed);
    }
}

impl Scene<'_> {
    fn judge_station(&mut self) -> Outcome {
        let (Some(voyage), deck) = (&mut self.progress.voyage, &self.progress.deck) else {
            return Outcome::Playing;
        };
        let standing = &mut voyage.standing;
        if standing.is_tutorial() && standing.stop(self.rules).is_none() {
            return Outcome::Won;
        }
        if standing.is_met || standing.deck != standing.station.aim_deck {
            return Outcome::Playing;
        }
        // `None` if it no longer can be.
        let is_met = match standing.aim {
            Aim::Clear => {
                Some(deck.crew_left == 0 && voyage.followers.iter().all(|follower| follower.is_recruit))
            }
            Aim::Destroy => {
                deck.prize.map(|id| !self.things.find::<Mind>(id).is_some_and(|mind| mind.loyalty.is_crew()))
            }
            Aim::Drain | Aim::Steal | Aim::Command => {
                let furniture = &self.space.furniture;
                deck.prize.and_then(|id| furniture.get(id)).map(|prize| furniture.spent.contains(&prize.id))
            }
        };
        match is_met {
            Some(false) => {}
            Some(true) => {
                standing.is_met = true;
                self.progress.stats.objectives_met += 1;
                if standing.station.aim == Aim::Command {
                    return Outcome::Won;
                }
                self.announce(Happening::ObjectiveMet);
            }
            // A pupil who blows up the core is let off clearing the deck.
            None if standing.is_tutorial() => {
                standing.is_met = true;
                self.announce(Happening::ObjectiveMet);
                self.begin_escape();
            }
            None => {
                standing.aim = Aim::Clear;
                self.announce(Happening::ObjectiveRuined);
            }
        }
        Outcome::Playing
    }
}
