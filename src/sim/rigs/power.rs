//! Modules draw power, reload and repair, and Charge drains.

use crate::rules::{ModuleKind, Rules};
use crate::sim::{Body, Events, Figure, Happening, Id, Module, Rig};

#[inline]
pub fn run_modules(id: Id, body: &Body, rig: &mut Rig, ticks: u8, events: &mut Events, rules: &Rules) {
    count_down(rig, ticks.into());
    if rig.charge > 0 {
        rig.charge = rig.charge.saturating_sub(drain_kw(rig, rules) * u32::from(ticks));
        if rig.charge == 0 {
            rig.refresh(rules);
            events.push(Figure::droid(id, body, rig), Happening::ChargeSpent);
        }
    }
    if let Some(interval) = rig.output.repair_interval {
        rig.repair_ticks = rig.repair_ticks.saturating_add(ticks.into());
        if rig.repair_ticks >= interval
            && let Some(module) = repair_a_point(rig, rules)
        {
            events.push(Figure::droid(id, body, rig), Happening::Repaired { module });
        }
    }
}

fn count_down(rig: &mut Rig, ticks: u16) {
    if rig.stun_ticks > 0 {
        (rig.exertion.wind_up, rig.exertion.stance_ticks) = (None, 0);
    }
    rig.exertion.count_down(ticks);
    rig.reload_ticks = rig.reload_ticks.saturating_sub(ticks);
    rig.stun_ticks = rig.stun_ticks.saturating_sub(ticks);
    rig.boons.rapid.wear(ticks);
    rig.boons.haste.wear(ticks);
    rig.slip = rig.slip.and_then(|(giveaway, left)| Some((giveaway, left.checked_sub(ticks)?)));
}

fn drain_kw(rig: &Rig, rules: &Rules) -> u32 {
    let shortfall_kw = rig.output.draw_kw.saturating_sub(rig.output.supply_kw);
    u32::from(shortfall_kw)
        + u32::from(rules.tuning.charge.upkeep_kw)
        + u32::from(rig.gait.pace(rules).draw_kw)
}

/// Mends the worst module, never the chassis. Returns that module if self-repair can take it no further.
fn repair_a_point(rig: &mut Rig, rules: &Rules) -> Option<ModuleKind> {
    rig.repair_ticks = 0;
    let limit = |module: &Module| rules.tuning.modules.repair_limit_pct.of(rules[module.kind].integrity);
    let damaged = rig.modules.iter_mut().filter(|module| u32::from(module.integrity) < limit(module));
    let module = damaged.min_by_key(|module| module.integrity_pct(rules))?;
    module.integrity += 1;
    let finished = (u32::from(module.integrity) == limit(module)).then_some(module.kind);
    rig.refresh(rules);
    finished
}
