//! A droid's chassis and modules: what they add up to, the power that they draw, and their switches.

mod boons;
mod exertion;
mod habits;
mod module;
mod output;
mod power;
mod rig;
mod switches;
mod talents;
#[cfg(test)]
mod tests;

use legion::IntoQuery;

pub use self::boons::Boons;
pub use self::exertion::{Deed, Exertion, Mark, Thrust, WindUp};
pub use self::habits::Habits;
pub use self::module::Module;
pub use self::output::{Output, Senses};
pub use self::power::run_modules;
pub use self::rig::Rig;
pub use self::switches::{next_weapon, removable_module, switch};
pub use self::talents::FRONT_ARC;
use super::{Id, Sink, Things, WorldPart};

pub(super) fn project(things: &Things, sink: &mut impl Sink) {
    <(&Id, &Rig)>::query().for_each(things.world(), |(&id, rig)| {
        rig.project(sink.id(id));
        sink.file(WorldPart::Modules, "droid", 1);
    });
}

impl Rig {
    pub(super) fn project(&self, sink: &mut impl Sink) {
        sink.put("kind", self.kind).put("chassis", self.chassis).put("charge", self.charge);
        sink.put("reload_ticks", self.reload_ticks)
            .put("stun_ticks", self.stun_ticks)
            .put("turret", self.turret.0);
        let Boons { plating, rapid, haste } = self.boons;
        sink.put("plating", plating.left).put("rapid", rapid.left).put("haste", haste.left);
        for module in &self.modules {
            module.project(sink);
        }
        // Edition 1 has none of these, and its records end here.
        if let Some(variant) = self.variant {
            sink.put("variant", variant);
        }
        if self.worn_parts > 0 || self.is_raised {
            sink.put("worn_parts", self.worn_parts).put("raised", self.is_raised);
        }
        self.exertion.project(sink);
        self.habits.project(sink);
    }
}

impl Module {
    pub(super) fn project(&self, sink: &mut impl Sink) {
        sink.put("module", self.kind).put("integrity", self.integrity).put("on", self.on);
    }
}
