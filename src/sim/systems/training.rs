//! Skills improve with use.

use crate::rules::{Skill, TICKS_PER_SECOND};
use crate::sim::Happening;
use crate::sim::parts::{Loyalty, Mind, Pilot};
use crate::sim::scene::Scene;
use crate::sim::space::{Figure, Through};

/// Stealth is practised by each second in sight of a hostile droid, with nobody hunting.
pub fn lurk(scene: &mut Scene<'_>) {
    if !scene.progress.tick.is_multiple_of(TICKS_PER_SECOND) || !scene.space.roll.hunters.is_empty() {
        return;
    }
    scene.for_each_player(|scene, me| {
        let (range, mut is_watched) = (scene.rules.firmware.stealth_practice_cm.tiles(), false);
        scene.space.crowd.for_each_near(me.pos, range, |droid| {
            is_watched |=
                scene.things.find::<Mind>(droid.id).is_some_and(|mind| mind.loyalty == Loyalty::Hostile)
                    && scene.space.shows(droid, me.pos, range, Through::Air);
        });
        if is_watched {
            scene.practise(me, Skill::Stealth);
        }
    });
}

impl Scene<'_> {
    pub(super) fn practise(&mut self, me: Figure, skill: Skill) {
        if let Some(level) = self.things.get_mut::<Pilot>(me.id).firmware.practise(skill, self.rules) {
            self.tell(me, Happening::SkillRose { skill, level });
        }
    }
}
