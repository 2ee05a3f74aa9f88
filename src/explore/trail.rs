//! The inputs that lead to a moment. Moments share all that they have in common.

use std::sync::Arc;

use super::meter::{Meter, Metered};
use crate::sim::Input;

/// The default is the start of the search.
#[derive(Clone, Default)]
pub struct Trail {
    leg: Option<Arc<Leg>>,
    /// How many of the leg's ticks it takes.
    ticks: u32,
}

/// What one sortie played.
struct Leg {
    before: Trail,
    /// Tick by tick, and seat by seat.
    inputs: Box<[Input]>,
    players: usize,
    _memory: Metered,
}

impl Trail {
    pub fn followed_by(&self, inputs: Vec<Input>, players: usize, meter: &Meter) -> Self {
        let (ticks, _memory) = ((inputs.len() / players) as u32, meter.count(size_of_val(&inputs[..])));
        let leg = Leg { before: self.clone(), inputs: inputs.into(), players, _memory };
        Self { leg: Some(Arc::new(leg)), ticks }
    }

    /// The same, as far as so many ticks of its last leg.
    pub fn cut_to(&self, ticks: u32) -> Self {
        Self { ticks, ..self.clone() }
    }

    /// Each tick's.
    pub fn inputs(&self) -> Vec<Vec<Input>> {
        let (mut inputs, mut trail) = (Vec::new(), self);
        while let Some(leg) = &trail.leg {
            inputs.extend(leg.inputs.chunks(leg.players).take(trail.ticks as usize).rev().map(<[_]>::to_vec));
            trail = &leg.before;
        }
        inputs.reverse();
        inputs
    }
}

// A trail of thousands of legs would overflow the stack if each dropped the one before.
impl Drop for Leg {
    fn drop(&mut self) {
        let mut before = self.before.leg.take();
        while let Some(mut leg) = before.and_then(Arc::into_inner) {
            before = leg.before.leg.take();
        }
    }
}
