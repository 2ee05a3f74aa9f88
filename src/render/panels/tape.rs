//! The strip under the panorama that marks the bearings, and captions each sound in its direction.

use std::cmp::Reverse;

use glam::IVec2;

use crate::math::Angle;
use crate::render::Painter;
use crate::render::beacons::Beacon;
use crate::render::paint::{Align, Colour, Rect, palette};
use crate::render::panorama::camera::{column_of, radians};
use crate::rules::Mount;
use crate::story::{Story, Way};

const GRADUATIONS: i32 = 72;

#[derive(Hash)]
pub struct Tape {
    /// Each caption's column, text and colour, the most important first.
    captions: Vec<(i32, String, Colour)>,
    /// The first and last columns that the weapon covers: a fixed weapon's arc, or where a turret points.
    weapon: Option<(i32, i32)>,
}

impl Tape {
    pub fn of(story: &Story, way: Option<&Way>, width: i32) -> Self {
        let mut captions: Vec<_> = story.captions.iter().filter(|caption| caption.is_shown()).collect();
        captions.sort_by_key(|caption| (caption.is_lasting, Reverse(caption.loudness_pct)));
        let captions = captions.into_iter().map(|caption| {
            let column = column_of(radians(caption.towards - story.view.body.heading), width) as i32;
            let word = caption.word;
            let is_loud = caption.is_loud();
            let colour = match (caption.is_lasting, is_loud) {
                (true, _) => palette::CYAN,
                (false, false) => palette::YELLOW,
                (false, true) => palette::RED,
            };
            (column, if is_loud { format!("(( {word} ))") } else { format!("( {word} )") }, colour)
        });
        let rig = &story.view.rig;
        let weapon = rig.weapon(&story.view.rules).map(|(_, weapon, _)| {
            let (middle, half) = match weapon.mount {
                Mount::Hull { arc_deg } => (width / 2, i32::from(arc_deg.0) * width / 360),
                Mount::Turret { .. } => (column_of(radians(rig.turret), width) as i32, width / 240),
            };
            (middle - half, middle + half)
        });
        let waypoint = way.map(|way| {
            let column = column_of(radians(story.view.body.bearing_of(way.next_corner())), width) as i32;
            (
                column,
                format!(
                    "★ {:.0} m{}",
                    way.length_m(story.view.body.pos),
                    if way.is_a_guess { " or more" } else { "" }
                ),
                palette::VIOLET,
            )
        });
        let purge = story.view.purge_front.filter(|&front| front < story.view.body.pos.x).map(|_| {
            (
                column_of(radians(Angle::HALF - story.view.body.heading), width) as i32,
                "((( PURGE )))".to_owned(),
                palette::RED,
            )
        });
        let pings = Beacon::pings(&story.view).map(|ping| {
            let column = column_of(radians(story.view.body.bearing_of(ping.body.pos)), width) as i32;
            (column, ping.label_with_range(&story.view), ping.colour)
        });
        let attacks = story.view.warnings.iter().filter(|warning| warning.is_attack && warning.is_on_me).map(
            |warning| {
                let source = story
                    .view
                    .contact(warning.source)
                    .map_or(warning.footprint.origin(), |droid| droid.body.pos);
                (
                    column_of(radians(story.view.body.bearing_of(source)), width) as i32,
                    "▲ ATTACK ▲".to_owned(),
                    palette::RED,
                )
            },
        );
        Self { captions: attacks.chain(pings).chain(waypoint).chain(purge).chain(captions).collect(), weapon }
    }

    pub fn draw(&self, painter: &mut Painter<'_>) {
        let layout = painter.layout;
        let area = painter.layout.tape;
        painter.canvas.set_clip(area);
        painter.canvas.fill(area, palette::BACKDROP);
        for graduation in 0..GRADUATIONS {
            let height = layout.px(if graduation % 6 == 0 { 13 } else { 6 });
            painter
                .canvas
                .fill(Rect::new(area.width * graduation / GRADUATIONS, area.y, 1, height), palette::DIM);
        }
        if let Some((left, right)) = self.weapon {
            painter.canvas.fill(Rect::spanning(left, area.y, right, area.y + layout.px(4)), palette::CYAN);
        }
        let quarter = |index: i32, name: &str, colour| (area.width * index / 4, name.to_owned(), colour);
        let dim = palette::DIM;
        let front = palette::CYAN;
        let compass =
            [(0, "REAR", dim), (1, "LEFT", dim), (2, "FRONT", front), (3, "RIGHT", dim), (4, "REAR", dim)];
        let compass = compass.map(|(index, name, colour)| quarter(index, name, colour));

        // Captions are placed first, so a compass word is left out where it would overlap one.
        let mut taken: Vec<Rect> = Vec::new();
        for (index, (column, words, colour)) in self.captions.iter().chain(&compass).enumerate() {
            let style = layout.small(*colour).aligned(Align::Centre);
            let width = style.width(words) + layout.px(16);
            let place =
                Rect::new((column - width / 2).min(area.width - width).max(0), area.y, width, area.height);
            if !taken.iter().any(|other| other.overlaps(place)) {
                let style = if index < self.captions.len() { style } else { style.bold() };
                painter.text(IVec2::new(place.centre().x, area.y + layout.px(29)), words, style);
                taken.push(place);
            }
        }
    }
}
