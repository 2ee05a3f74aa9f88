//! Turns what has happened in a tick into terms of the score, and into broken conducts.

use super::{Conduct, OwnCrew, Score, ScoreKeeper, Term};
use crate::rules::{DroidKind, Rules, TICKS_PER_SECOND};
use crate::sim::crew::{Activity, Mind};
use crate::sim::{Event, Events, Happening, Id, Item, Kind, LiveDeck, Outcome, Progress, Side};

/// Comes before anything else in the first tick on a deck.
pub fn list_own_crew(deck: &mut LiveDeck, progress: &mut Progress) {
    let Some(keeper) = progress.score.as_mut().filter(|_| deck.state.ticks_aboard == 1) else { return };
    let things = &deck.things;
    let crew = || deck.space.crowd.all().iter().map(|droid| droid.id).filter(|&id| things.is_crew(id));
    deck.state.own_crew.is_paid = crew().map(|id| (id, false)).collect();
    // A scenario can start in a host or in a chase, and no event tells of either.
    if things.pilots().any(|(_, pilot)| pilot.core.is_some()) {
        keeper.score.is_broken[Conduct::NoHost as usize] = true;
    }
    if crew().any(|id| things.get::<Mind>(id).activity() == Activity::Hunting) {
        keeper.score.is_broken[Conduct::NeverHunted as usize] = true;
    }
}

/// Comes after the run is judged. The tick that decides it is the last that counts.
pub fn count(deck: &mut LiveDeck, progress: &mut Progress, events: &mut Events, rules: &Rules) {
    let is_open = progress.ending.is_none_or(|ending| ending.tick == progress.tick);
    let Some(keeper) = progress.score.as_mut().filter(|_| is_open) else { return };
    for place in 0..events.all.len() {
        let event = events.all[place];
        keeper.pay_for(&event, &mut deck.state.own_crew, rules);
        if let Some(conduct) = conduct_broken_by(&event, rules) {
            keeper.score.break_conduct(conduct, events);
        }
    }
    let (score, is_won) = (&mut keeper.score, progress.outcome == Outcome::Won);
    let is_lone_deck = progress.voyage.is_none();
    score.counts[Term::Objectives as usize] =
        progress.stats.objectives_met + u32::from(is_won && is_lone_deck);
    if is_won {
        score.add_speed(progress.tick, rules);
        let is_campaign = progress.voyage.as_ref().is_some_and(|voyage| !voyage.status.is_tutorial());
        score.add(Term::Victory, is_campaign.into());
    }
}

/// For a warp, as it takes the players off a station.
pub fn count_warp(progress: &mut Progress, rules: &Rules) {
    if let Some(keeper) = progress.score.as_mut().filter(|_| progress.outcome == Outcome::Playing) {
        keeper.score.add(Term::Escapes, 1);
        keeper.score.add_speed(progress.tick, rules);
        keeper.score.boarded_tick = progress.tick;
    }
}

fn conduct_broken_by(event: &Event, rules: &Rules) -> Option<Conduct> {
    match event.what {
        Happening::Destroyed { blame: Some(blame), was_crew: true } => {
            matches!(blame.side, Side::Player | Side::Recruit).then_some(Conduct::NoKills)
        }
        Happening::GaveChase { intruder, .. } if intruder.is_player() => Some(Conduct::NeverHunted),
        Happening::TookHost { .. } => Some(Conduct::NoHost),
        Happening::Took(Item::Card(card)) if rules[card].utility().is_none() => Some(Conduct::OneDeck),
        Happening::CardUpgraded { .. } | Happening::CardRemoved { .. } => Some(Conduct::OneDeck),
        _ => None,
    }
}

impl ScoreKeeper {
    fn pay_for(&mut self, event: &Event, own_crew: &mut OwnCrew, rules: &Rules) {
        let class = |kind: DroidKind| u32::from(rules[kind].class);
        match (event.what, event.kind) {
            // What a recruit destroys pays nothing, since it would do so while its master stood about.
            (Happening::Destroyed { blame: Some(blame), was_crew: true }, Kind::Droid(kind))
                if blame.side == Side::Player && own_crew.claim(event.subject) =>
            {
                let term = if blame.by() == Side::Station { Term::Traps } else { Term::Crew };
                self.score.add(term, class(kind));
            }
            (Happening::Recruited, Kind::Droid(kind)) if own_crew.claim(event.subject) => {
                self.score.add(Term::Crew, class(kind));
            }
            (Happening::TookHost { id, host, .. }, _) if own_crew.is_paid.contains_key(&id) => {
                if own_crew.claim(id) {
                    self.score.add(Term::Crew, class(host));
                }
                if self.kinds_worn.insert(host) {
                    self.score.add(Term::Bodies, class(host));
                }
            }
            _ => {}
        }
    }
}

impl OwnCrew {
    /// Whether this is one of them, and has not paid before.
    fn claim(&mut self, id: Id) -> bool {
        self.is_paid.get_mut(&id).is_some_and(|is_paid| !std::mem::replace(is_paid, true))
    }
}

impl Score {
    fn break_conduct(&mut self, conduct: Conduct, events: &mut Events) {
        if !std::mem::replace(&mut self.is_broken[conduct as usize], true) {
            events.announce(Happening::ConductBroken(conduct));
        }
    }

    fn add_speed(&mut self, tick: u32, rules: &Rules) {
        let par_ticks = rules.tuning.score.as_ref().map_or(0, |scoring| scoring.par_s.ticks());
        self.add(Term::Speed, par_ticks.saturating_sub(tick - self.boarded_tick) / TICKS_PER_SECOND);
    }
}
