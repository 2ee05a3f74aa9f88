//! The two ends of a wire: `trigger` and `device` in `fixtures.ron`. Any terminal is a trigger too.

use super::bounds::ranges::*;
use super::bounds::rule_types;
use super::field::Spill;
use super::units::{Centimetres, Degrees, Milliseconds, Sound};

rule_types! {
    /// What sets off the devices that a fixture is wired to.
    #[derive(Copy)]
    pub enum Sensor {
        /// An intruder whose cover is blown, in its cone.
        Camera { range_cm: Centimetres [ACTION_REACH], half_angle_deg: Degrees [HALF_TURN] },
        /// Any droid that is not in a dash, on the line ahead of it.
        Beam { range_cm: Centimetres [ACTION_REACH] },
        /// Any droid so heavy that stands on it, and does not hover.
        Plate { least_kg: u16 [MASS] },
    }

    pub struct Device {
        wind_up_ms: Milliseconds [ANY],
        /// After it has done its work, it does nothing for so long.
        rest_ms: Milliseconds [ANY],
        sound: Sound [EARSHOT],
        work: DeviceWork,
    }

    pub enum DeviceWork {
        /// One shot, at whoever tripped it or else at the nearest of the crew.
        Shoot { attack: u16 [ANY], range_cm: Centimetres [ACTION_REACH] },
        /// Welds the doors beside it. From a terminal, it opens them if they are welded.
        Gate,
        Pour(Spill),
        Crush { attack: u16 [ANY], radius_cm: Centimetres [REACH] },
        /// Tripped by an intruder, it raises the alarm. From a terminal, it is a noise that adds so much threat.
        Wail { threat: u16 [ANY] },
        /// Sends a shock through the pools beside it.
        Arc,
    }
}
