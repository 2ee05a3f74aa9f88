//! Modules draw power, reload and repair, and Charge drains.

use legion::system;

use crate::rules::Rules;
use crate::sim::queues::Events;
use crate::sim::space::Figure;
use crate::sim::{Body, Happening, Id, Module, Rig};

#[system(for_each)]
pub fn run_modules(
    id: &Id,
    body: &Body,
    rig: &mut Rig,
    #[resource] rules: &Rules,
    #[resource] events: &mut Events,
) {
    if !rig.stands() {
        return;
    }
    rig.reload_ticks = rig.reload_ticks.saturating_sub(1);
    rig.stun_ticks = rig.stun_ticks.saturating_sub(1);
    rig.boons.rapid.wear();
    rig.boons.haste.wear();
    rig.slip = rig.slip.and_then(|(giveaway, ticks)| Some((giveaway, ticks.checked_sub(1)?)));
    if rig.charge > 0 {
        let drains_kw = [
            rig.output.draw_kw.saturating_sub(rig.output.supply_kw),
            rules.tuning.charge.upkeep_kw,
            rig.gait.pace(rules).draw_kw,
        ];
        rig.charge = rig.charge.saturating_sub(drains_kw.map(u32::from).iter().sum());
        if rig.charge == 0 {
            rig.refresh(rules);
            events.push(Figure::droid(*id, body, rig), Happening::ChargeSpent);
        }
    }
    if let Some(interval) = rig.output.repair_interval {
        rig.repair_ticks += 1;
        if rig.repair_ticks >= interval
            && let Some(finished) = repair_a_point(rig, rules)
        {
            events.push(Figure::droid(*id, body, rig), finished);
        }
    }
}

/// Mends the worst module, never the chassis.
fn repair_a_point(rig: &mut Rig, rules: &Rules) -> Option<Happening> {
    rig.repair_ticks = 0;
    let limit = |module: &Module| rules.tuning.modules.repair_limit_pct.of(rules[module.kind].integrity);
    let needy = rig.modules.iter_mut().filter(|module| u32::from(module.integrity) < limit(module));
    let module = needy.min_by_key(|module| module.integrity_pct(rules))?;
    module.integrity += 1;
    let finished =
        (u32::from(module.integrity) == limit(module)).then_some(Happening::Repaired { module: module.kind });
    rig.refresh(rules);
    finished
}
