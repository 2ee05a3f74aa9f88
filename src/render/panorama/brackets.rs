//! Brackets and labels over the things that matter. No label overlaps another.

use super::camera::Camera;
use super::figures::DrawnFigure;
use crate::render::Painter;
use crate::render::badges::{Badge, badge};
use crate::render::paint::{Align, Colour, Rect, palette};
use crate::sim::{Allegiance, Id, View};
use crate::story::body_words::time_left;

/// Beyond this many tiles, unless it is in focus, a droid's label is only its symbol and other things have none.
const NAMED_WITHIN: f32 = 6.0;
/// A label moves up by its own height at most this many times. Any higher, it is not clear whose it is.
const MOST_RAISES: i32 = 2;
/// In a crowd, things past this many get brackets but no label.
const MOST_LABELS: usize = 6;

/// `focus` is what the cursor and the attack are on. Each label's area is added to those that are `taken`.
pub fn draw(
    painter: &mut Painter<'_>,
    camera: &Camera,
    view: &View,
    drawn: &[DrawnFigure],
    focus: [Option<Id>; 2],
    taken: &mut Vec<Rect>,
) {
    let mut order: Vec<_> =
        drawn.iter().filter_map(|figure| Some((figure, view.contact(figure.id)?))).collect();
    // Labels are placed in order of importance: the focus, then droids, then the nearest.
    order.reverse();
    order.sort_by_key(|(figure, contact)| (!focus.contains(&Some(figure.id)), contact.allegiance.is_none()));
    let margin = painter.layout.px(5);
    order.retain(|(figure, contact)| {
        let is_near =
            contact.allegiance.is_some() || contact.id.is_player() || figure.distance < NAMED_WITHIN;
        focus.contains(&Some(figure.id)) || is_near && badge(contact, &view.rules).stands_out
    });
    for (figure, contact) in order.iter().rev() {
        let is_attacking =
            view.warnings.iter().any(|warning| warning.source == figure.id && warning.is_attack);
        let thickness =
            if is_attacking || view.lock.is_some_and(|lock| lock.target == figure.id) { 4 } else { 2 };
        for shift in camera.seam_shifts() {
            corners(
                painter,
                figure.area.inset(-margin).shifted(shift, 0),
                thickness,
                badge(contact, &view.rules).colour,
                taken,
            );
        }
    }
    let droids: Vec<&DrawnFigure> =
        order.iter().map(|&(figure, _)| figure).filter(|figure| figure.is_droid).collect();

    let most = taken.len() + MOST_LABELS;
    let mut labelled: Vec<Rect> = Vec::new();
    for (figure, contact) in order {
        if taken.len() == most {
            break;
        }
        let in_focus = focus.contains(&Some(figure.id));
        let frame = figure.area.inset(-margin);
        let Badge { symbol, name, colour, class, .. } = badge(contact, &view.rules);

        // A thing behind another's brackets loses its name, but keeps the symbol that shows its allegiance.
        let is_crowded = labelled.iter().any(|other| other.overlaps(frame));
        let is_named = in_focus || figure.distance < NAMED_WITHIN && !is_crowded;
        let threat = contact.suspicion.map_or(0, |suspicion| suspicion.points);
        let chase_at = view.rules.tuning.threat.chase_at;
        let score = if threat > 0 { format!(" {threat}") } else { String::new() };
        let clock = contact.stay_ticks.filter(|_| contact.allegiance == Some(Allegiance::Allied));
        let clock = clock.map(|ticks| format!(" {}", time_left(ticks))).unwrap_or_default();
        let variant = if contact.variant.is_some() { "✦" } else { "" };
        let text = if is_named {
            format!("{symbol} {name}{score}{clock}")
        } else {
            format!("{symbol}{variant}{score}{clock}")
        };
        let text = text.trim();
        let style = painter.layout.small(colour).bold().aligned(Align::Centre);
        if text.is_empty() {
            continue;
        }
        let meter_height = if threat > 0 { painter.layout.px(10) } else { 0 };
        let chip_width = if class.is_some() { painter.layout.px(20) } else { 0 };
        let width = (chip_width + style.width(text) + painter.layout.px(12)).max(meter_height * 5);
        let height = painter.layout.px(22) + meter_height;
        let left = (frame.centre().x.rem_euclid(camera.area.width) - width / 2)
            .min(camera.area.width - width)
            .max(0);
        let lowest = Rect::new(
            left,
            (frame.y - height - painter.layout.px(4)).max(camera.area.y + margin),
            width,
            height,
        );
        let mut places = (0..=MOST_RAISES).map(|raise| lowest.shifted(0, -raise * (height + 1)));
        let is_free =
            |place: &Rect| place.y >= camera.area.y && !taken.iter().any(|other| other.overlaps(*place));
        let matters_more =
            |droid: &DrawnFigure| !in_focus && (!figure.is_droid || droid.distance < figure.distance);
        let hides_a_droid =
            |place: &Rect| droids.iter().any(|droid| matters_more(droid) && droid.area.overlaps(*place));
        let Some(place) = places.find(|place| is_free(place) && !hides_a_droid(place)) else { continue };
        taken.push(place);
        labelled.push(frame);

        let plate = Rect::spanning(place.x, place.y + meter_height, place.right(), place.bottom());
        painter.canvas.tint(plate, palette::BLACK, 190);
        if let Some(class) = class {
            painter.class_chip(Rect { width: chip_width, ..plate }, class, colour);
        }
        painter.text(plate.shifted(chip_width / 2, 0).centre(), text, style);
        if meter_height > 0 {
            let meter = Rect::new(
                place.centre().x - meter_height * 5 / 2,
                place.y,
                meter_height * 5,
                meter_height * 2 / 3,
            );
            let colour = if threat < chase_at { palette::YELLOW } else { palette::RED };
            painter.canvas.gauge(meter, 7, (threat.into(), chase_at.into()), colour);
        }
    }
}

/// An arm that would cross one of the `plates` is left out.
fn corners(painter: &mut Painter<'_>, frame: Rect, thickness: i32, colour: Colour, plates: &[Rect]) {
    let arm = painter.layout.px(13).min(frame.width / 3).min(frame.height / 3);
    let thickness = painter.layout.px(thickness);
    for (width, height) in [(arm, thickness), (thickness, arm)] {
        for x in [frame.x, frame.right() - width] {
            for y in [frame.y, frame.bottom() - height] {
                let stroke = Rect::new(x, y, width, height);
                if !plates.iter().any(|plate| plate.overlaps(stroke)) {
                    painter.canvas.fill(stroke, colour);
                }
            }
        }
    }
}
