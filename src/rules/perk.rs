//! The rule that a piece of firmware or a trait changes: `perk` in `firmware.ron`.

use super::bounds::ranges::*;
use super::bounds::rule_types;
use super::field::Spill;
use super::fixture::Blast;
use super::units::{Centimetres, Milliseconds, Name, Percent, Seconds};

rule_types! {
    pub enum Perk {
        /// A host that is left, destroyed or burnt out explodes. One that is swapped for another does not.
        HostExplodes { blast: Blast },
        /// A host that is swapped for another becomes a recruit.
        HostFollows,
        /// The bare core has the action of the last host.
        CoreKeepsAction,
        /// Doors open for the class of the last host too.
        KeepsDoorClass,
        /// A core that is thrown from its host moves into the nearest recruit or vacant body.
        ThrownIntoAlly { range_cm: Centimetres [DISTANCE] },
        /// The crew lose a player who takes a new body, even those who watched.
        NewHostUnseen,
        /// Taking a new body of a higher class takes a level off the alert.
        ClimbLowersAlert,
        /// Taking a new body hacks the wired terminals near it, through walls.
        NewHostHacksTerminals { range_cm: Centimetres [DISTANCE] },

        /// An action can be used while it recharges, for this share of the wait off the host's clock.
        ActsOnTheClock { cost_pct: Percent [100..=1000] },
        /// No blow takes a host's last point of chassis once its clock is this low.
        HostOutlastsBlows { last_s: Seconds [1..=60] },
        /// The bare core survives a fatal blow, in static.
        CoreSurvives { static_ms: Milliseconds [DIVISOR] },
        /// A recruit this near takes the blows that droids aim at the player.
        RecruitTakesBlows { range_cm: Centimetres [REACH] },

        /// A stunned droid can be hacked from this far.
        HacksTheStunned { range_cm: Centimetres [ACTION_REACH] },
        /// A droid with this share of its chassis or less falls with no duel, unless the hack skips a class.
        DamagedFall { chassis_pct: Percent [SHARE] },
        /// Beating a droid in a duel stuns the rest of the crew round it.
        WinStuns { radius_cm: Centimetres [REACH], stun_ms: Milliseconds [ANY] },

        /// This field's bite mends the player instead.
        FieldMends { field: Name, mends: u16 [ANY] },
        /// A sprint leaves this behind it.
        SprintSpills { spill: Spill },
        /// A droid's blow makes the player let this loose.
        HitSpills { spill: Spill },
        /// A shot that hits a droid in a pool shocks the pool, and spares the player.
        ShotsShockPools,
        /// A droid that the player destroys by anything but a weapon explodes.
        VictimsExplode { blast: Blast },
        /// One of the crew that a field or a machine destroys this near stands up as a recruit.
        StationVictimsRise { range_cm: Centimetres [DISTANCE], chassis_pct: Percent [SHARE] },
        /// No sensor trips on the player, and cameras trip on the crew that hunt.
        SensorsChangeSides,

        /// A droid that gives chase is denounced to the crew round it.
        ChaserDenounced { range_cm: Centimetres [DISTANCE], for_ms: Milliseconds [ANY] },
        /// A reinforcement comes as a recruit.
        ReinforcementJoins,

        /// A shot that hits a droid in its wind-up stuns it.
        ShotsInterrupt { stun_ms: Milliseconds [DIVISOR] },
        /// A duel does not blow the player's cover.
        DuelsKeepCover,
        /// The bare core is unseen while it is still and unlit.
        CoreLurks,
        /// Charge that is taken in mends a point of chassis for so much.
        ChargeMends { kj_per_point: u16 [DIVISOR] },
        /// Destroying a droid restores the cover, and the crew never find its wreck.
        KillsLeaveNoTrace,
        /// Any shot lights the fuel under what it hits, as a torch does.
        ShotsIgnite,
        /// Creeping or keeping still is no trespass.
        CreepsAnywhere,
        /// A lock is cut and not forced, which is quiet and sounds no alarm.
        ForcesQuietly,
        /// Destroying a droid readies the body's action.
        KillsReadyAction,
    }
}
