//! What a body is in the middle of, and what is being done to it, from tick to tick.

use serde::{Deserialize, Serialize};

use crate::math::{Angle, Fx, Vec2};
use crate::sim::Sink;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exertion {
    /// Until its action can be used again.
    pub recharge_ticks: u16,
    /// What is left of an action that lasts.
    pub stance_ticks: u16,
    /// A player never has one.
    pub wind_up: Option<WindUp>,
    pub thrust: Option<Thrust>,
}

/// Where something is aimed, from the body that aims it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    /// On the map's axes.
    pub direction: Angle,
    pub distance: Fx,
}

/// An attack or an action that has been announced. Its aim can no longer change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindUp {
    pub deed: Deed,
    pub mark: Mark,
    pub ticks: u16,
    /// It stays at zero while a volley is fired.
    pub ticks_left: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deed {
    Action,
    Volley { shots_fired: u8 },
}

/// Motion that takes the place of the drive's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thrust {
    /// In tiles a tick.
    pub step: Vec2,
    pub ticks_left: u16,
    /// Where the body's own action is taking it; `None` if it has been knocked or pulled.
    pub dash_to: Option<Vec2>,
}

impl Mark {
    pub fn between(from: Vec2, to: Vec2) -> Self {
        Self { direction: (to - from).angle(), distance: (to - from).length() }
    }
}

impl WindUp {
    pub fn new(deed: Deed, mark: Mark, ticks: u16) -> Self {
        Self { deed, mark, ticks, ticks_left: ticks }
    }
}

impl Thrust {
    /// Over all of `offset`, at no more than `speed` tiles a tick.
    pub fn over(offset: Vec2, speed: Fx) -> Self {
        let ticks = (offset.length() / speed).ceil().to_num::<i32>().max(1);
        Self { step: offset * (Fx::ONE / ticks), ticks_left: ticks as u16, dash_to: None }
    }
}

impl Exertion {
    /// Ends all that it had begun, as a change of driver or of deck does.
    pub fn settle(&mut self) {
        (self.wind_up, self.thrust, self.stance_ticks) = (None, None, 0);
    }

    /// Whether it can do nothing else for now.
    pub fn is_committed(&self) -> bool {
        self.wind_up.is_some() || self.thrust.is_some()
    }

    pub(super) fn count_down(&mut self, ticks: u16) {
        self.recharge_ticks = self.recharge_ticks.saturating_sub(ticks);
        self.stance_ticks = self.stance_ticks.saturating_sub(ticks);
        if let Some(wind_up) = &mut self.wind_up {
            wind_up.ticks_left = wind_up.ticks_left.saturating_sub(ticks);
        }
    }

    /// It adds nothing while it is at rest, as it always is in edition 1.
    pub(super) fn project(&self, sink: &mut impl Sink) {
        if *self == Self::default() {
            return;
        }
        sink.put("recharge_ticks", self.recharge_ticks).put("stance_ticks", self.stance_ticks);
        if let Some(wind_up) = self.wind_up {
            sink.put("wind_up_ticks", wind_up.ticks_left).put("wind_up_direction", wind_up.mark.direction.0);
        }
        if let Some(thrust) = self.thrust {
            sink.put("thrust_ticks", thrust.ticks_left).point(thrust.step);
        }
    }
}
