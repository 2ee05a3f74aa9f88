//! The station's alert falls in quiet, creeps up with time, and at each level brings a new measure.

use crate::math::{Angle, Cell};
use crate::rules::MAX_DROIDS;
use crate::sim::parts::{Loyalty, Mind};
use crate::sim::scene::Scene;
use crate::sim::space::Figure;
use crate::sim::{Body, Concern, Giveaway, Happening, Outcome, Rig};

pub fn keep_watch(scene: &mut Scene<'_>) {
    // With none of the crew left there is nobody to worry, and nobody to call for help.
    if scene.progress.deck.crew_left == 0 || scene.progress.outcome != Outcome::Playing {
        return;
    }
    let is_tutorial = scene.progress.is_tutorial();
    let (tuning, tick, alert) = (&scene.rules.tuning.alert, scene.progress.tick, &mut scene.progress.alert);
    alert.quiet_ticks = if scene.space.roll.hunters.is_empty() { alert.quiet_ticks + 1 } else { 0 };
    if is_tutorial {
        alert.points = alert.points.min(scene.rules.tutorial.most_alert);
    } else {
        alert.ticks_aboard += 1;
    }
    let floor = (alert.ticks_aboard / u32::from(tuning.dawdle_point_ms.ticks()))
        .min(tuning.dawdle_most.into()) as u16;
    if tick.is_multiple_of(tuning.fall_point_ms.ticks().into()) {
        if alert.points < floor {
            (alert.points, alert.cause) = (alert.points + 1, Concern::Dawdling);
        } else if alert.points > floor && alert.quiet_ticks >= u32::from(tuning.quiet_ms.ticks()) {
            (alert.points, alert.cause) = (alert.points - 1, Concern::Quiet);
        }
    }

    let level = tuning.levels.iter().skip(1).take_while(|level| level.from <= alert.points).count() as u8;
    if level != alert.level {
        let change = Happening::AlertChanged { level, cause: alert.cause, rose: level > alert.level };
        scene.events.push(scene.space.structure(Cell::default()), change);
        alert.level = level;
    }
    let (measures, terrain) = (alert.measures(scene.rules), &mut scene.space.terrain);
    terrain.is_locked_down = measures.locks_doors && !terrain.is_overridden;
    alert.waited_ticks = if measures.reinforces { alert.waited_ticks + 1 } else { 0 };
    if alert.waited_ticks >= tuning.reinforce_ms.ticks() {
        alert.waited_ticks = 0;
        scene.reinforce();
    }
}

impl Scene<'_> {
    /// The next droid of a list that runs out comes by the nearest lift that no player is beside.
    fn reinforce(&mut self) -> Option<()> {
        let (rules, tuning) = (self.rules, &self.rules.tuning.alert);
        let kind =
            rules.droid_named(tuning.reinforcements.get(usize::from(self.progress.alert.reinforcements))?)?;
        let player =
            *self.space.crowd.players().next().filter(|_| self.progress.deck.crew_in_all < MAX_DROIDS)?;
        let is_clear = |lift: &Cell| {
            !self
                .space
                .crowd
                .players()
                .any(|player| player.pos.is_within(tuning.lift_clear_cm.tiles(), lift.centre()))
        };
        let lifts =
            self.space.terrain.squares().iter().filter(|(_, square)| square.is_lift).map(|(cell, _)| cell);
        let lift = lifts.filter(is_clear).min_by_key(|lift| lift.steps_to(player.pos.cell()))?;

        let droid = self.send_after(player, lift, Rig::new(kind, 0, rules));
        self.progress.alert.reinforcements += 1;

        self.tell(droid, Happening::Reinforced);
        Some(())
    }

    /// Adds a droid to the crew, already on its way to a player.
    pub(super) fn send_after(&mut self, player: Figure, from: Cell, rig: Rig) -> Figure {
        let droid = self.stand(Body::at_rest(from.centre(), Angle::NORTH), rig, Loyalty::Hostile);
        let mind: &mut Mind = self.things.get_mut(droid.id);
        mind.convince(player.id, player.pos, Giveaway::Alarm, self.rules);
        mind.target = Some(player.id);
        self.progress.deck.crew_in_all += 1;
        self.progress.deck.crew_left += 1;
        droid
    }
}
