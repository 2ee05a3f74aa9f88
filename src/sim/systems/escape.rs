//! A station whose core is drained goes dark, counts down, and melts. It never stops the warp pad working.

use crate::rules::TICKS_PER_SECOND;
use crate::sim::scene::Scene;
use crate::sim::{Body, HANGAR, Happening, Hazard, Kind};

/// The seconds left at which the station says so.
const CALLS: [u32; 4] = [60, 30, 10, 0];

pub fn count_down(scene: &mut Scene<'_>) {
    let Some(left) = scene.progress.voyage.as_mut().and_then(|voyage| voyage.standing.escape_ticks.as_mut())
    else {
        return;
    };
    let figures = &scene.rules.campaign.escape;
    if *left > 0 {
        *left -= 1;
        if let Some(seconds) = CALLS.into_iter().find(|seconds| seconds * TICKS_PER_SECOND == *left) {
            scene.announce(Happening::Countdown { seconds: seconds as u16 });
        }
    } else if scene.progress.tick.is_multiple_of(figures.meltdown_ms.ticks().into()) {
        scene.for_each_player(|scene, me| {
            let ahead = scene.things.get::<Body>(me.id).heading;
            scene.afflict(me, figures.meltdown_attack, Kind::Hazard(Hazard::Meltdown), ahead);
        });
    }
}

impl Scene<'_> {
    /// A skirmish has nowhere to escape to.
    pub(super) fn begin_escape(&mut self) {
        let Some(standing) = self.progress.voyage.as_mut().map(|voyage| &mut voyage.standing) else { return };
        let figures = &self.rules.campaign.escape;
        let time = if standing.deck == HANGAR { figures.same_deck_s } else { figures.other_deck_s };
        if standing.escape_ticks.is_none() {
            standing.escape_ticks = Some(time.ticks());
            self.space.terrain.kill_all_lamps();
            self.announce(Happening::Countdown { seconds: time.0 });
        }
    }
}
