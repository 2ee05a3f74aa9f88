//! A station whose core is drained goes dark, counts down, and melts. The warp pad works throughout.

use super::{HANGAR, Voyage, VoyageStatus};
use crate::rules::{Rules, TICKS_PER_SECOND};
use crate::sim::combat::Strike;
use crate::sim::space::Terrain;
use crate::sim::{Body, Events, Happening, Hazard, Kind, LiveDeck, Outbox};

/// The seconds left at which the station announces the countdown.
const ANNOUNCED_SECONDS: [u32; 4] = [60, 30, 10, 0];

pub fn begin_escape(status: &mut VoyageStatus, terrain: &mut Terrain, events: &mut Events, rules: &Rules) {
    let tuning = &rules.campaign.escape;
    let time = if status.deck == HANGAR { tuning.same_deck_s } else { tuning.other_deck_s };
    cut_power(status, terrain);
    if status.escape_ticks.is_none() {
        status.escape_ticks = Some(time.ticks());
        events.announce(Happening::Countdown { seconds: time.0 });
    }
}

pub fn cut_power(status: &mut VoyageStatus, terrain: &mut Terrain) {
    if !std::mem::replace(&mut status.is_dark, true) {
        terrain.kill_all_lamps();
    }
}

pub fn count_down(
    tick: u32,
    deck: &LiveDeck,
    voyage: &mut Option<Voyage>,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    let Some(ticks_left) = voyage.as_mut().and_then(|voyage| voyage.status.escape_ticks.as_mut()) else {
        return;
    };
    let tuning = &rules.campaign.escape;
    if *ticks_left > 0 {
        *ticks_left -= 1;
        if let Some(seconds) =
            ANNOUNCED_SECONDS.into_iter().find(|seconds| seconds * TICKS_PER_SECOND == *ticks_left)
        {
            outbox.events.announce(Happening::Countdown { seconds: seconds as u16 });
        }
    } else if tick.is_multiple_of(tuning.meltdown_ms.ticks().into()) {
        for me in deck.standing_players() {
            let (meltdown, ahead) = (Kind::Hazard(Hazard::Meltdown), deck.things.get::<Body>(me.id).heading);
            outbox.queues.ordered_strikes.push_back(Strike::by_the_station(
                me.id,
                tuning.meltdown_attack,
                meltdown,
                ahead,
            ));
        }
    }
}
