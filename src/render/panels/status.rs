//! The plates over the panorama that say how the player looks to the crew, and what state they are in.

use glam::IVec2;

use crate::devices::Control;
use crate::render::paint::{Align, Rect, Style, palette};
use crate::render::panorama::camera::{column_of, radians};
use crate::render::{Layout, Painter, shortened, wrapped};
use crate::rules::{Sense, TICKS_PER_SECOND};
use crate::sim::{Giveaway, Strain, View};
use crate::story::Way;
use crate::story::body_words::cover_words;
use crate::story::naming::{area_names, counted, giveaway_words, strain_words, with_article};
use crate::story::station_words::underfoot_words;

/// The most characters of a set piece's name that the plate has room for.
const PIECE_COLUMNS: usize = 40;

/// Draws the ★ in the direction of the way, above the row `bottom`, and the two plates. Returns the plates' areas.
pub fn draw(painter: &mut Painter<'_>, view: &View, way: Option<&Way>, bottom: i32) -> Vec<Rect> {
    if let Some(pos) = way.map(Way::next_corner) {
        let layout = painter.layout;
        let width = painter.layout.panorama.width;
        let at =
            IVec2::new(column_of(radians(view.body.bearing_of(pos)), width) as i32, bottom - layout.px(62));
        let style = Style::new(layout.px(52), palette::VIOLET).aligned(Align::Centre);
        // Behind the player, it shows at both edges.
        for at in [-width, 0, width].map(|shift| at + IVec2::X * shift) {
            painter.text(at + layout.px(2), "★", style.coloured(palette::BLACK));
            painter.text(at, "★", style);
        }
    }
    vec![cover(painter, view), surroundings(painter, view)]
}

fn cover(painter: &mut Painter<'_>, view: &View) -> Rect {
    let layout = painter.layout;
    let spec = &view.rules[view.rig.kind];
    let mut suspicions = view.contacts.iter().filter_map(|droid| droid.suspicion);
    let is_seen_through = suspicions.any(|it| it.cause == Giveaway::Checked && it.exposure.is_some());
    let (headline, colour) = match view.giveaway {
        _ if view.last_chance.is_some() => ("IN STATIC · nothing sees you".to_owned(), palette::VIOLET),
        _ if view.is_hidden => ("UNSEEN · still, and in the dark".to_owned(), palette::GREEN),
        None if view.is_hunted => ("HUNTED · your cover fools only the others".to_owned(), palette::RED),
        None if is_seen_through => ("COVER FAILS · a droid is checking you".to_owned(), palette::YELLOW),
        None => (format!("COVER HOLDS · you pass as {}", with_article(&spec.name)), palette::GREEN),
        Some(lack @ (Giveaway::Bare | Giveaway::NoSpoofer)) if !view.is_hunted => {
            (format!("NOT DISGUISED · {}", giveaway_words(lack).0), palette::YELLOW)
        }
        Some(slip) if view.is_hunted => (format!("HUNTED · {}", giveaway_words(slip).0), palette::RED),
        Some(slip) => (format!("EXPOSED IF SEEN · {}", giveaway_words(slip).0), palette::RED),
    };
    let mut lines = vec![(headline, layout.small(colour).bold())];
    if view.is_in_a_host() && view.rig.output.spoofer.is_some() {
        lines.push((format!("may go: {}", cover_words(&spec.cover)), layout.tiny(palette::TEXT)));
        lines.push(("must not: attack, sprint, be seen hacking".to_owned(), layout.tiny(palette::TEXT)));
        if view.checked_within > 0 {
            lines.push((
                format!(
                    "{}it fools none who see it within {:.1} m",
                    if view.is_in_the_cordon { "near the ★, " } else { "" },
                    view.checked_within
                ),
                layout.tiny(palette::YELLOW),
            ));
        }
    }
    painter.plate(layout.at(layout.panorama, 12, 10), &lines)
}

fn surroundings(painter: &mut Painter<'_>, view: &View) -> Rect {
    let layout = painter.layout;
    let senses = &view.rig.output.senses;
    let place =
        format!("{} · {}", area_names(view.area).0, if view.is_lit { "in the light" } else { "in the dark" });
    let sight = match (view.has(Sense::Optics), view.has(Sense::Lidar)) {
        _ if view.is_fogged => None,
        (true, _) => (senses[Sense::Optics].integrity_pct < 100).then_some("optics damaged"),
        (false, true) => Some("no optics: LIDAR only"),
        (false, false) => Some("no sensors: touch only"),
    };
    // With a ladder, the body panel gives the pace of the clock instead.
    let has_lost_coherence =
        view.rules.tuning.ladder.is_none() && view.coherence < view.rules.tuning.coherence.full / 10 * 9;
    let warnings = [
        sight.map(str::to_owned),
        (!view.has(Sense::Iff)).then(|| "no IFF: allegiance unknown".to_owned()),
        view.strain
            .filter(|&strain| !(strain == Strain::Darkness && view.is_lit) && has_lost_coherence)
            .map(|strain| format!("coherence falling: {}", strain_words(strain))),
        view.is_shut_out.then(|| "lockdown: doors are shut to you".to_owned()),
        (view.rig.output.draw_kw > view.rig.output.supply_kw)
            .then(|| "short of power: Charge drains faster".to_owned()),
        (view.rig.charge == 0).then(|| "no Charge: the chassis is wasting".to_owned()),
        view.purge_front
            .filter(|&front| front < view.body.pos.x)
            .map(|front| format!("purge {:.0} m off: get into a doorway", view.body.pos.x - front)),
        (view.rig.stun_ticks > 0).then(|| painter.hints.spell("stunned: {wait} to wait it out")),
    ];
    let warnings = warnings.into_iter().flatten().map(|text| (text, layout.tiny(palette::YELLOW)));
    let boons = view.rig.boons;
    let seconds = |ticks: u32| ticks.div_ceil(TICKS_PER_SECOND);
    let benefits = [
        (boons.plating.left > 0).then(|| format!("plating: {}", counted(boons.plating.left, "hit"))),
        (boons.rapid.left > 0).then(|| format!("faster shots: {} s", seconds(boons.rapid.left))),
        (boons.haste.left > 0).then(|| format!("more speed: {} s", seconds(boons.haste.left))),
        view.rig.tech(&view.rules).map(|(module, _, cost_kj)| {
            format!("[{}] {}: {cost_kj} Charge", painter.hints.name(Control::Tech), view.rules[module].name)
        }),
    ];
    let benefits = benefits.into_iter().flatten().map(|text| (text, layout.tiny(palette::GREEN)));
    let piece =
        view.piece.map(|kind| (shortened(&view.rules[kind].name, PIECE_COLUMNS), layout.tiny(palette::CYAN)));
    let underfoot = underfoot_words(view).into_iter().map(|(text, is_harming)| {
        (text, if is_harming { layout.tiny(palette::RED).bold() } else { layout.tiny(palette::YELLOW) })
    });
    let lines = [(place, layout.small(palette::TEXT))]
        .into_iter()
        .chain(piece)
        .chain(underfoot)
        .chain(warnings)
        .chain(benefits);
    let lines: Vec<_> = lines.map(|(text, style)| (text, style.aligned(Align::Right))).collect();
    painter.plate(layout.at(layout.panorama, -12, 10), &lines)
}

/// A message from the program rather than from the run, such as that a file has been saved.
pub fn notice(painter: &mut Painter<'_>, text: &str) {
    let (anchor, lines) = notice_plate(painter.layout, text);
    painter.plate(anchor, &lines);
}

pub fn notice_area(painter: &Painter<'_>, text: &str) -> Rect {
    let (anchor, lines) = notice_plate(painter.layout, text);
    painter.plate_area(anchor, &lines)
}

fn notice_plate(layout: &Layout, text: &str) -> (IVec2, Vec<(String, Style)>) {
    const COLUMNS: usize = 66;
    let style = layout.small(palette::YELLOW).aligned(Align::Centre);
    let columns = COLUMNS.min(style.columns(layout.panorama.width - layout.px(20)));
    let lines = wrapped(text, columns).into_iter().map(|row| (row, style)).collect();
    (layout.panorama.centre().with_y(layout.panorama.y + layout.px(10)), lines)
}

/// The ring that shows where a pad is aiming.
pub fn reticle(painter: &mut Painter<'_>, at: IVec2) {
    let at = at.as_vec2();
    let radius = painter.layout.px(13) as f32;
    painter.canvas.ring(at, radius, radius / 6.0, palette::BLACK);
    painter.canvas.ring(at, radius, radius / 14.0, palette::WHITE);
    painter.canvas.disc(at, radius / 6.0, palette::WHITE);
}
