//! The rules' lengths and times, in the units that a player reads.

use crate::rules::{Centimetres, Milliseconds};

pub(super) fn metres(length: Centimetres) -> f32 {
    f32::from(length.0) / 100.0
}

pub(super) fn seconds(time: Milliseconds) -> f32 {
    f32::from(time.0) / 1000.0
}
