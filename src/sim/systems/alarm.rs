//! An alarm sends the combat droids in range to where the intruder was.

use legion::world::SubWorld;
use legion::{Query, system};

use crate::rules::Rules;
use crate::sim::Body;
use crate::sim::parts::{Mind, Task};
use crate::sim::progress::Progress;
use crate::sim::queues::Queues;

#[system]
pub fn spread_alarms(
    world: &mut SubWorld,
    crew: &mut Query<(&Body, &mut Mind)>,
    #[resource] rules: &Rules,
    #[resource] progress: &mut Progress,
    #[resource] queues: &mut Queues,
) {
    let range = rules.tuning.threat.alarm_range_cm.tiles();
    for (_, (place, intruder)) in queues.alarms.drain() {
        progress.stats.alarms += 1;
        crew.for_each_mut(world, |(body, mind)| {
            if mind.hostile && mind.target.is_none() && body.pos.is_within(range, place) {
                mind.convince(intruder, place, rules);
                (mind.target, mind.task) = (Some(intruder), Task::Choosing);
            }
        });
    }
}
