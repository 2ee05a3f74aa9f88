//! Judges the run: a lone deck's aim or a station's, and whether any player still stands.

use super::{Follower, Voyage, begin_escape};
use crate::rules::{Aim, Rules};
use crate::sim::ending::{Ending, LossCause};
use crate::sim::{Events, Happening, LiveDeck, Outcome, Progress, Stats};

enum AimState {
    Open,
    Met,
    /// What it was about has been destroyed.
    Ruined,
}

pub fn judge_run(deck: &mut LiveDeck, progress: &mut Progress, events: &mut Events, rules: &Rules) {
    if progress.outcome != Outcome::Playing {
        return;
    }
    progress.outcome = match &mut progress.voyage {
        _ if deck.space.crowd.players().next().is_none() => Outcome::Lost,
        Some(voyage) => judge_station(deck, voyage, &mut progress.stats, events, rules),
        None => judge_lone_deck(deck, &mut progress.deck_aim, events),
    };
    let are_few = (1..=rules.decks.skirmish.reveal_last).contains(&deck.state.crew_left);
    if progress.outcome != Outcome::Playing {
        let cause = (progress.outcome == Outcome::Lost).then(|| LossCause::among(&events.all));
        progress.ending = Some(Ending { tick: progress.tick, cause });
        events.announce(Happening::Ended(progress.outcome, cause));
    } else if are_few && progress.is_clearing() && !deck.state.last_few_revealed {
        deck.state.last_few_revealed = true;
        events.announce(Happening::LastFewRevealed);
    }
}

fn judge_lone_deck(deck: &LiveDeck, deck_aim: &mut Option<Aim>, events: &mut Events) -> Outcome {
    // A deck that never had a crew is for looking round, and cannot be cleared.
    let Some(aim) = deck_aim.filter(|&aim| aim != Aim::Clear || deck.state.crew_in_all > 0) else {
        return Outcome::Playing;
    };
    match aim_state(aim, deck, &[]) {
        AimState::Open => Outcome::Playing,
        AimState::Met => Outcome::Won,
        AimState::Ruined => {
            *deck_aim = Some(Aim::Clear);
            events.announce(Happening::ObjectiveRuined);
            Outcome::Playing
        }
    }
}

fn judge_station(
    deck: &mut LiveDeck,
    voyage: &mut Voyage,
    stats: &mut Stats,
    events: &mut Events,
    rules: &Rules,
) -> Outcome {
    let status = &voyage.status;
    if status.is_tutorial() && status.stop(rules).is_none() {
        return Outcome::Won;
    }
    if status.is_met || status.deck != status.station.aim_deck {
        return Outcome::Playing;
    }
    let aim_state = aim_state(status.aim, deck, &voyage.followers);
    let status = &mut voyage.status;
    match aim_state {
        AimState::Open => {}
        AimState::Met => {
            status.is_met = true;
            stats.objectives_met += 1;
            if status.station.aim == Aim::Command {
                events.announce(Happening::TookCommand);
                return Outcome::Won;
            }
            events.announce(Happening::ObjectiveMet { is_waived: false });
        }
        // In the tutorial, blowing up the core counts as draining it.
        AimState::Ruined if status.is_tutorial() => {
            status.is_met = true;
            events.announce(Happening::ObjectiveMet { is_waived: true });
            begin_escape(status, &mut deck.space.terrain, events, rules);
        }
        AimState::Ruined => {
            status.aim = Aim::Clear;
            events.announce(Happening::ObjectiveRuined);
        }
    }
    Outcome::Playing
}

fn aim_state(aim: Aim, deck: &LiveDeck, followers: &[Follower]) -> AimState {
    let furniture = &deck.space.furniture;
    let is_met = match (aim, deck.state.prize) {
        (Aim::Clear, _) => deck.state.crew_left == 0 && followers.iter().all(|follower| follower.is_recruit),
        (Aim::Destroy, Some(target)) => !deck.things.is_crew(target),
        (Aim::Drain | Aim::Steal | Aim::Command, Some(machine)) if furniture.get(machine).is_some() => {
            furniture.spent.contains(&machine)
        }
        _ => return AimState::Ruined,
    };
    if is_met { AimState::Met } else { AimState::Open }
}
