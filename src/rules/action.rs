//! What each body can do besides move and fire: `action` in `droids.ron`. Players and the crew use the same.

use super::bounds::ranges::*;
use super::bounds::rule_types;
use super::field::Spill;
use super::units::{Centimetres, CentimetresPerSecond, Degrees, Milliseconds, Name, Percent, Sound};

rule_types! {
    pub struct Action {
        id: Name,
        name: Name,
        range_cm: Centimetres [ACTION_REACH],
        recharge_ms: Milliseconds [ANY],
        /// How long any droid but a player takes over it, in plain sight.
        wind_up_ms: Milliseconds [ANY],
        sound: Sound [EARSHOT],
        effect: Effect,
        /// What it leaves in the middle of the floor that it covers, unless it is done to one thing.
        #[serde(default)]
        spill: Option<Spill>,
    }

    #[derive(Copy)]
    pub enum Effect {
        /// The nearest wreck round the spot aimed at is gone, and feeds the body. With none there, it only spills.
        Swallow { mends: u16 [ANY], charge_kj: u16 [ANY] },
        /// The nearest guard goes to the spot aimed at, and stays for so long.
        Report { for_ms: Milliseconds [ANY] },
        /// Mends an ally; or else cuts a door that is shut to the body, or welds one that is not.
        Tend { mends: u16 [ANY], cuts_class: u8 [CLASS], cut_ms: Milliseconds [ANY] },
        /// Strikes all round, and shocks the pools beside the body.
        Shock { attack: u16 [ANY], stun_ms: Milliseconds [ANY] },
        /// Drags loot and light droids to the body.
        Pull { spread_deg: Degrees [HALF_TURN], most_kg: u16 [MASS], stun_ms: Milliseconds [ANY] },
        /// A dash through inner walls, doors and furniture, up to the first droid.
        Charge { attack: u16 [ANY], speed_cm_s: CentimetresPerSecond [DASH_SPEED] },
        /// Opens a duel from afar, through glass too.
        Link,
        /// A dash that stuns the first droid.
        Pounce { attack: u16 [ANY], speed_cm_s: CentimetresPerSecond [DASH_SPEED], stun_ms: Milliseconds [ANY] },
        /// Kills the lamps all round.
        Douse,
        /// Only spills, round the spot aimed at.
        Fog { radius_cm: Centimetres [ACTION_REACH] },
        /// Strikes every droid on a line, through glass too, and shocks the pool of the first that stands in one.
        Bolt { attack: u16 [ANY] },
        /// While it keeps still, the body has more defence in front and reloads sooner.
        DigIn { defence: u16 [ANY], reload_pct: Percent [10..=100], for_ms: Milliseconds [ANY] },
        /// Strikes round the spot aimed at.
        Lob { attack: u16 [ANY], radius_cm: Centimetres [ACTION_REACH] },
        /// The crew take the droid aimed at for an intruder.
        Denounce { for_ms: Milliseconds [ANY] },
        /// The nearest wreck stands up on the body's side, with the modules that are left in it.
        Raise { chassis_pct: Percent [SHARE] },
        /// A dash over other droids, and a blow all round the landing.
        Leap { attack: u16 [ANY], radius_cm: Centimetres [ACTION_REACH], speed_cm_s: CentimetresPerSecond [DASH_SPEED] },
        /// Shots from the front fly back.
        Reflect { for_ms: Milliseconds [ANY] },
        /// A player sees every droid of the deck. One of the crew finds the nearest player.
        Track { for_ms: Milliseconds [ANY] },
        /// A player recruits a droid of a lower class. One of the crew sets all such on its target.
        Command,
        /// Welds every door all round.
        Seal,
        /// Strikes every droid on a line, and leaves the action's spill on each tile of it.
        Pour { attack: u16 [ANY] },
        /// Changes places with the droid aimed at, through glass too.
        Swap,
    }
}

impl Effect {
    /// Whether it is plainly hostile, so that it blows a player's cover as firing does.
    pub fn is_violent(self) -> bool {
        use Effect::*;
        matches!(
            self,
            Shock { .. }
                | Pull { .. }
                | Charge { .. }
                | Pounce { .. }
                | Bolt { .. }
                | Lob { .. }
                | Leap { .. }
                | Pour { .. }
        )
    }

    /// Whether it does something to whoever is in its way.
    pub fn is_attack(self) -> bool {
        self.is_violent()
            || matches!(self, Self::Link | Self::Swap | Self::Fog { .. } | Self::Denounce { .. })
    }
}
