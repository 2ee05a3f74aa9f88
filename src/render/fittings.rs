//! How the fixtures that break, sense or act sit in a room and show on the map: `assets/fittings.ron`.

use std::collections::HashMap;
use std::mem::discriminant;
use std::sync::LazyLock;

use serde::Deserialize;

use super::icon::Icon;
use super::paint::Colour;
use super::panorama::{Flat, Upright};
use crate::assets;
use crate::rules::{DeviceWork, FixtureKind, FixtureRole, Rules};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fitting {
    #[serde(default)]
    pub seat: Seat,
    /// Of its icon. A trigger or a device has none, since its colour says whom it answers to.
    #[serde(default)]
    pub colour: Option<Colour>,
    pub icon: Icon,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub enum Seat {
    /// Its model is in the middle of its tile.
    #[default]
    Free,
    /// Its model is moved back to the wall behind it, if there is one.
    OnWall,
    /// It is a material of the hull beside it, which is `open` while air rushes out there.
    InHull { shut: Upright, open: Upright },
    /// It is the material of its floor.
    InFloor(Flat),
    /// Its model hangs over a floor of this material.
    Over(Flat),
}

static FITTINGS: LazyLock<HashMap<String, Fitting>> =
    LazyLock::new(|| assets::parse("fittings.ron", include_str!("../../assets/fittings.ron")));

impl Fitting {
    /// `None` for plain furniture, as a tank is under rules in which it spills nothing.
    pub fn of(kind: FixtureKind, rules: &Rules) -> Option<&'static Self> {
        let spec = &rules[kind];
        let is_plain = spec.role != FixtureRole::Mounted
            && spec.spills.is_none()
            && spec.device.is_none()
            && (spec.blast.is_none() || spec.role != FixtureRole::Decoration);
        if is_plain {
            return None;
        }
        FITTINGS.get(&*spec.id).or_else(|| FITTINGS.get(most_like(kind, rules)?))
    }
}

/// The id of the built-in fixture that works most like one that a mod has added.
pub fn most_like(kind: FixtureKind, rules: &Rules) -> Option<&'static str> {
    static BUILT_IN: LazyLock<Rules> = LazyLock::new(Rules::newest);
    let workings = |kind: FixtureKind, rules: &Rules| {
        let spec = &rules[kind];
        let work = spec.device.as_ref().map(|device| &device.work);
        let spill = match work {
            Some(DeviceWork::Pour(spill)) => Some(spill),
            _ => spec.spills.as_ref(),
        };
        let parts = (
            spec.boon.as_ref().map(discriminant),
            spec.trigger.as_ref().map(discriminant),
            work.map(discriminant),
        );
        (parts, spill.map(|spill| spill.field.clone()), (spec.arcs, spec.blast.is_some()))
    };
    let own = workings(kind, rules);
    let difference = |&other: &FixtureKind| {
        let theirs = workings(other, &BUILT_IN);
        (own.0 != theirs.0, own.1.is_some() != theirs.1.is_some(), own.2 != theirs.2, own.1 != theirs.1)
    };
    let peers = BUILT_IN.fixture_kinds().filter(|&other| BUILT_IN[other].role == rules[kind].role);
    peers.min_by_key(difference).map(|other| &*BUILT_IN[other].id)
}
