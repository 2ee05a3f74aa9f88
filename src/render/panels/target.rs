//! The target, zoomed in.

use crate::render::Pen;
use crate::render::naming::{badge, doing};
use crate::render::paint::{Align, Colour, Rect, palette};
use crate::render::panorama::Panorama;
use crate::sim::{Contact, View};

pub fn draw(pen: &mut Pen<'_>, target: Option<&Contact>, view: &View, panorama: &mut Panorama) {
    let (layout, area) = (pen.layout, pen.layout.target);
    let distance =
        target.map_or_else(String::new, |target| format!("{:.1} m", view.distance_to(target.body.pos)));
    pen.panel(area, "TARGET", &distance);
    if view.lock.is_some() {
        let button = layout.cancel_button();
        pen.canvas.outline(button, 1, palette::RED);
        pen.text(button.centre(), "✕", layout.normal(palette::RED).aligned(Align::Centre));
    }
    let Some(target) = target else {
        pen.text(area.centre(), "no droid in sight", layout.normal(palette::FAINT).aligned(Align::Centre));
        return;
    };

    let badge = badge(target, &view.rules);
    pen.text(
        layout.at(area, 158, 50),
        format!("{} {}", badge.symbol, badge.name).trim(),
        layout.normal(badge.colour).bold(),
    );
    let lock = view.lock.filter(|lock| lock.target == target.id);
    let state = match (target.activity, lock) {
        (_, Some(lock)) if !lock.has_shot => "no clear shot: holding fire",
        (Some(activity), _) => doing(activity),
        (None, _) => "",
    };
    pen.text(layout.at(area, 158, 76), state, layout.small(badge.colour));
    if target.kind.can_be_hurt() {
        let name = if target.allegiance.is_some() { "chassis" } else { "sound" };
        pen.text(layout.at(area, 158, 108), name, layout.small(palette::DIM));
        let (first, last) = (layout.at(area, 250, 101), layout.at(area, -14, 115));
        let level = (target.integrity.into(), target.full_integrity.into());
        pen.canvas.gauge(Rect::spanning(first.x, first.y, last.x, last.y), 10, level, badge.colour);
    }
    let hint =
        if target.kind.can_be_hurt() { "[LMB] fire  [RMB] attack, scan" } else { "[F] take   [RMB] scan" };
    pen.text(layout.at(area, 158, 148), hint, layout.small(palette::TEXT));

    let corner = layout.at(area, 14, 36);
    let portrait = Rect::new(corner.x, corner.y, layout.px(128), layout.px(128));
    pen.canvas.set_clip(portrait);
    for y in portrait.y..portrait.bottom() {
        let depth = ((y - portrait.y) * 256 / portrait.height) as u32;
        pen.canvas.fill(Rect { y, height: 1, ..portrait }, Colour(0x1a2028).mixed(Colour(0x4a5058), depth));
    }
    panorama.draw_portrait(pen.canvas, portrait, target, view);
}
