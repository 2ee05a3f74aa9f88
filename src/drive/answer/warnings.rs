//! What is being wound up, and the doors that have a class.

use serde::Serialize;

use super::Place;
use crate::math::Cell;
use crate::sim::{self, Footprint, Id, View, centimetres};

#[derive(Serialize)]
pub struct Warning {
    /// `None` if whoever makes it is out of sight.
    id: Option<Id>,
    attack: bool,
    ticks_left: u16,
    covers_you: bool,
    /// Where it spreads from.
    from: Place,
    #[serde(flatten)]
    shape: Shape,
}

#[derive(Serialize)]
#[serde(tag = "shape", rename_all = "snake_case")]
enum Shape {
    Lane { to: Place, half_width_cm: i64 },
    Fan { heading_deg: u16, half_angle_deg: u16, length_cm: i64 },
    Disc { radius_cm: i64 },
}

#[derive(Serialize)]
pub struct ClassDoor {
    tile: [i32; 2],
    class: u8,
}

impl Warning {
    pub fn of(warning: &sim::Warning, view: &View) -> Self {
        let footprint = warning.footprint;
        Self {
            id: view.contact(warning.source).map(|source| source.id),
            attack: warning.is_attack,
            ticks_left: warning.ticks_left,
            covers_you: warning.is_on_me || footprint.covers(view.body.pos, view.rig.output.radius),
            from: Place::of(footprint.origin(), view),
            shape: match footprint {
                Footprint::Lane { to, half_width, .. } => {
                    Shape::Lane { to: Place::of(to, view), half_width_cm: centimetres(half_width) }
                }
                Footprint::Fan { direction, half_angle, length, .. } => Shape::Fan {
                    heading_deg: direction.degrees(),
                    half_angle_deg: half_angle.degrees(),
                    length_cm: centimetres(length),
                },
                Footprint::Disc { radius, .. } => Shape::Disc { radius_cm: centimetres(radius) },
            },
        }
    }
}

impl ClassDoor {
    /// Those of the chart that are on the answer's map, whose first tile is `origin`.
    pub fn on(map: &[String], origin: Cell, view: &View) -> Vec<Self> {
        let cells = map.iter().zip(0..).flat_map(|(row, y)| {
            let doors = row.chars().zip(0..).filter(|&(glyph, _)| !matches!(glyph, ' ' | '.' | '#' | '%'));
            doors.map(move |(_, x)| origin + Cell::new(x, y))
        });
        let doors = cells
            .filter_map(|cell| Some(Self { tile: [cell.x, cell.y], class: view.chart.get(cell)??.class }));
        doors.filter(|door| door.class > 0).collect()
    }
}
