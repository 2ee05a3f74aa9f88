//! The target panel: a close-up of the target, its state, and what the player can do to it.

use crate::render::badges::badge;
use crate::render::paint::{Align, Colour, Rect, palette};
use crate::render::panorama::Panorama;
use crate::render::{Painter, wrapped};
use crate::sim::{Activity, Contact, Kind, Usable, View};
use crate::story::naming::{activity_words, exposure_words, giveaway_words};
use crate::story::voyage_words::{boon_words, deck_name, up_or_down};

pub fn draw(painter: &mut Painter<'_>, target: Option<&Contact>, view: &View, panorama: &mut Panorama) {
    let layout = painter.layout;
    let area = painter.layout.target;
    let distance =
        target.map_or_else(String::new, |target| format!("{:.1} m", view.distance_to(target.body.pos)));
    painter.panel(area, "TARGET", &distance);
    if view.lock.is_some() {
        let button = layout.cancel_button();
        painter.canvas.outline(button, 1, palette::RED);
        painter.text(button.centre(), "✕", layout.normal(palette::RED).aligned(Align::Centre));
    }
    let Some(target) = target else {
        painter.text(
            area.centre(),
            "no droid in sight",
            layout.normal(palette::FAINT).aligned(Align::Centre),
        );
        return;
    };

    let badge = badge(target, &view.rules);
    painter.text(
        layout.at(area, 134, 46),
        format!("{} {}", badge.symbol, badge.name).trim(),
        layout.normal(badge.colour).bold(),
    );
    let style = layout.tiny(badge.colour);
    for (row, y) in
        wrapped(&state(target, view), style.columns(area.width - layout.px(142))).iter().zip([73, 90])
    {
        painter.text(layout.at(area, 134, y), row, style);
    }

    let life = target.integrity.map(|(left, full)| {
        (
            if target.allegiance.is_some() { "chassis" } else { "integrity" },
            (left.into(), full.into()),
            10,
            badge.colour,
        )
    });
    let duel = view.duel.as_ref().filter(|duel| duel.opponent == target.id);
    let firewall =
        duel.map(|duel| (duel.board.theirs.left, duel.board.theirs.full)).or(target.firewall()).map(
            |(now, whole)| ("firewall", (now.into(), whole.into()), i32::from(whole).min(20), palette::CYAN),
        );
    for ((name, level, segments, colour), y) in life.into_iter().chain(firewall).zip([112, 133]) {
        painter.text(layout.at(area, 134, y), name, layout.small(palette::DIM));
        let (first, last) = (layout.at(area, 226, y - 7), layout.at(area, -14, y + 7));
        painter.canvas.gauge(Rect::spanning(first.x, first.y, last.x, last.y), segments, level, colour);
    }
    let hint = match target.activity {
        _ if view.duel.is_some() => "",
        _ if target.blocks_link => "{fire} fire; it refuses a link for now",
        _ if view.usables.first() == Some(&Usable::Droid(target.id)) => {
            "{fire} fire  {use} hack  {actions} more"
        }
        _ if target.is_crew() => "{fire} fire; get close to hack",
        Some(_) => "{actions} move in, give an order",
        None if target.kind.can_be_hurt(&view.rules) => "{fire} fire  {actions} more",
        None if matches!(target.kind, Kind::Wreck(_)) => "{use} search  {actions} scan",
        None => "{actions} scan",
    };
    let hint = painter.hints.spell(hint);
    painter.text_within(
        layout.at(area, 14, 160),
        area.width - layout.px(24),
        &hint,
        layout.small(palette::TEXT),
    );

    let corner = layout.at(area, 14, 36);
    let portrait = Rect::new(corner.x, corner.y, layout.px(108), layout.px(108));
    painter.canvas.set_clip(portrait);
    for y in portrait.y..portrait.bottom() {
        let depth = ((y - portrait.y) * 256 / portrait.height) as u32;
        painter
            .canvas
            .fill(Rect { y, height: 1, ..portrait }, Colour(0x1a2028).mixed(Colour(0x4a5058), depth));
    }
    panorama.draw_portrait(painter.canvas, portrait, target, view);
}

/// What the target is doing about the player, and why.
fn state(target: &Contact, view: &View) -> String {
    let tuning = &view.rules.tuning.threat;
    match (target.activity, target.suspicion) {
        _ if view.lock.is_some_and(|lock| lock.target == target.id && !lock.has_shot) => {
            "no clear shot: holding fire".to_owned()
        }
        (Some(activity @ (Activity::Hunting | Activity::RaisingAlarm)), Some(suspicion)) => {
            format!("{}: {}", activity_words(activity), giveaway_words(suspicion.cause).1)
        }
        (Some(Activity::Suspicious | Activity::Searching), Some(suspicion)) => match suspicion.exposure {
            Some(exposure) => {
                let per_second = f32::from(tuning.seen_per_s) * f32::from(exposure.total_pct()) / 100.0;
                format!("sees you, +{per_second:.0}/s: {}", exposure_words(exposure))
            }
            None => format!("searching: {}", giveaway_words(suspicion.cause).1),
        },
        (Some(activity), _) => activity_words(activity).to_owned(),
        (None, _) if target.is_locked => "locked".to_owned(),
        (None, _) if target.is_spent => "spent".to_owned(),
        (None, _) => match (target.kind, target.leads_to.zip(view.voyage.as_ref())) {
            (_, Some((deck, status))) => {
                format!("{} to {}", up_or_down(status, deck), deck_name(status, deck, &view.rules))
            }
            (Kind::Fixture(kind), _) => view.rules[kind].boon.map(boon_words).unwrap_or_default(),
            _ => String::new(),
        },
    }
}
