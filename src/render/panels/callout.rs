//! The callout on what is pointed at: what it knows of the player, what its body would give, and what the duel would be.

use std::cmp::Ordering;

use glam::{IVec2, Vec2};

use super::trade::change_look;
use crate::devices::{Control, Hints};
use crate::math::{Cell, Fx};
use crate::render::badges::{Badge, badge};
use crate::render::paint::{Align, Colour, Rect, palette};
use crate::render::panorama::Panorama;
use crate::render::{Layout, Painter, wrapped_hint};
use crate::rules::{DroidKind, Effect};
use crate::sim::{Contact, Kind, Odds, Rig, Usable, View, Wire};
use crate::story::action_words::{action_words, variant_words};
use crate::story::body_words::{cover_of, cover_words, time_left};
use crate::story::duel_words::rule_words;
use crate::story::station_words::{
    description, field_name, field_words, fields_on, pool_on, spares_the_player, wire_name, wiring_words,
};
use crate::story::target_words::{duel_words, knowledge_words, readiness_words, state_words};
use crate::story::trade::Trade;

const COLUMNS: usize = 52;
/// Lengths at the layout's reference size.
const MARGIN: i32 = 12;
const HEADING_HEIGHT: i32 = 42;
const PITCH: i32 = 21;
const PORTRAIT: i32 = 92;

const RAISED_WORDS: &str = "Body: a raised wreck cannot be worn";

type Lines = Vec<(String, Colour)>;

pub struct Callout<'a> {
    /// `None` for a wire or a field.
    subject: Option<&'a Contact>,
    view: &'a View,
    badge: Badge,
    /// At the right of the heading.
    state: (String, Colour),
    lines: Lines,
    has_portrait: bool,
}

impl<'a> Callout<'a> {
    /// One that `is_brief` has only its heading, so that it hides little from a player on the move.
    /// `keys` says what can be done to it.
    pub fn of(subject: &'a Contact, view: &'a View, is_brief: bool, keys: Option<String>) -> Self {
        let distance = format!("{:.1} m", view.distance_to(subject.body.pos));
        let state = match (subject.odds, state_words(subject, view)) {
            (Some(odds), _) => (
                format!("{} · {distance}", readiness_words(odds)),
                if odds.is_unaware { palette::GREEN } else { palette::RED },
            ),
            (None, Some(state)) => (format!("{state} · {distance}"), palette::DIM),
            (None, None) => (distance, palette::DIM),
        };
        let mut lines = match (subject.kind, subject.odds) {
            _ if is_brief || subject.id.is_player() => Vec::new(),
            (Kind::Droid(kind), Some(odds)) => of_crew(subject, kind, odds, view),
            (Kind::Droid(kind), None) => of_ally(subject, kind, view),
            _ => {
                let wiring = wiring_words(subject, view).map(|words| (words, palette::YELLOW));
                description(subject, view)
                    .map(|words| (words, palette::TEXT))
                    .into_iter()
                    .chain(wiring)
                    .collect()
            }
        };
        if !is_brief {
            lines.extend(keys.map(|keys| (keys, palette::CYAN)));
        }
        let has_portrait = !is_brief && subject.activity.is_some();
        let badge = badge(subject, &view.rules);
        Self { subject: Some(subject), view, badge, state, lines: rows_of(&lines), has_portrait }
    }

    /// For the wire on a tile, or else for its field. `None` if the player sees neither there.
    pub fn of_tile(tile: Cell, view: &'a View) -> Option<Self> {
        let wires = view.wires.iter().filter(|wire| wire.path.contains(&tile));
        let (name, lines) = match wires.min_by_key(|wire| wire.is_cut) {
            Some(wire) => ("WIRE".to_owned(), of_wire(wire, tile, view)),
            None => {
                let kind = fields_on(tile, view).next()?;
                let mut lines = vec![(field_words(kind, &view.rules), palette::TEXT)];
                if spares_the_player(kind, view) {
                    lines.push(("This body is safe from it.".to_owned(), palette::GREEN));
                }
                (view.rules[kind].name.to_uppercase(), lines)
            }
        };
        let badge = Badge { symbol: "", name, colour: palette::YELLOW, class: None, stands_out: false };
        let state = (format!("{:.1} m", view.distance_to(tile.centre())), palette::DIM);
        Some(Self { subject: None, view, badge, state, lines: rows_of(&lines), has_portrait: false })
    }

    fn title(&self) -> String {
        format!("{} {}", self.badge.symbol, self.badge.name).trim().to_owned()
    }

    fn size(&self, layout: &Layout) -> IVec2 {
        let small = layout.small(palette::TEXT);
        let chip = if self.badge.class.is_some() { layout.px(30) } else { 0 };
        let heading = chip
            + layout.normal(palette::TEXT).width(&self.title())
            + layout.px(20)
            + small.width(&self.state.0);
        let portrait = if self.has_portrait { layout.px(PORTRAIT + MARGIN) } else { 0 };
        let widest = self.lines.iter().map(|(text, _)| portrait + small.width(text)).fold(heading, i32::max);
        let text_height =
            layout.px(PITCH * self.lines.len() as i32 + if self.lines.is_empty() { 0 } else { 8 });
        IVec2::new(widest + 2 * layout.px(MARGIN), layout.px(HEADING_HEIGHT) + text_height.max(portrait))
    }

    /// The nearest place beside `figure` that is not `taken`. It hides as few `droids` as it can, and keeps high,
    /// since the floor has the marks.
    fn place(&self, figure: Rect, taken: &[Rect], droids: &[Rect], layout: &Layout) -> Option<Rect> {
        let (size, whole) = (self.size(layout), layout.panorama.inset(layout.px(8)));
        let rows = (whole.y..=whole.bottom() - size.y).step_by(layout.px(12) as usize);
        let columns = (whole.x..=whole.right() - size.x).step_by(layout.px(16) as usize);
        let places = rows.flat_map(|y| columns.clone().map(move |x| Rect::new(x, y, size.x, size.y)));
        let kept_clear = Rect { y: whole.y, height: whole.height, ..figure.inset(-layout.px(40)) };
        places
            .filter(|&place| !taken.iter().any(|other| other.inset(-layout.px(4)).overlaps(place)))
            .min_by_key(|&place| {
                let gap = (place.centre().x - figure.centre().x).abs();
                let hidden = droids.iter().filter(|droid| droid.overlaps(place)).count();
                (place.overlaps(figure), hidden, place.overlaps(kept_clear), gap + 3 * place.y)
            })
    }

    /// As [`Self::place`], but it sheds its last lines until there is room.
    pub fn fit(&mut self, figure: Rect, taken: &[Rect], droids: &[Rect], layout: &Layout) -> Option<Rect> {
        loop {
            if let Some(area) = self.place(figure, taken, droids, layout) {
                return Some(area);
            }
            self.lines.pop()?;
            self.has_portrait &= !self.lines.is_empty();
        }
    }

    /// Draws a line from its `area` to `figure`, which passes behind the `plates`.
    pub fn draw_leader(&self, painter: &mut Painter<'_>, area: Rect, figure: Rect, plates: &[Rect]) {
        let (layout, colour) = (painter.layout, self.badge.colour);
        let nearest = |area: Rect, to: IVec2| {
            to.clamp(IVec2::new(area.x, area.y), IVec2::new(area.right(), area.bottom()))
        };
        let start = nearest(area, figure.centre());
        let end = nearest(figure, start);
        let ink = painter.canvas.colour_scheme.of(colour);
        for [from, to] in uncovered_stretches(start, end, plates) {
            painter.canvas.streak(from, to, layout.px(2) as f32 / 2.0, ink);
        }
        if !plates.iter().any(|plate| plate.contains(end)) {
            painter.canvas.disc(end.as_vec2(), layout.px(3) as f32, colour);
        }
    }

    pub fn draw(&self, painter: &mut Painter<'_>, area: Rect, panorama: &mut Panorama) {
        let (layout, colour) = (painter.layout, self.badge.colour);
        painter.canvas.tint(area, palette::BACKDROP, 228);
        painter.canvas.outline(area, 1, colour);

        let mut title_at = layout.at(area, MARGIN, 18);
        if let Some(class) = self.badge.class {
            let chip = Rect::new(title_at.x, title_at.y - layout.px(11), layout.px(22), layout.px(22));
            painter.class_chip(chip, class, colour);
            title_at.x += layout.px(30);
        }
        painter.text(title_at, &self.title(), layout.normal(colour).bold());
        painter.text(
            layout.at(area, -MARGIN, 18),
            &self.state.0,
            layout.small(self.state.1).aligned(Align::Right),
        );
        if let Some((left, full)) = self.subject.and_then(|subject| subject.integrity) {
            let (first, last) = (layout.at(area, MARGIN, 33), layout.at(area, -MARGIN, 37));
            painter.canvas.gauge(
                Rect::spanning(first.x, first.y, last.x, last.y),
                20,
                (left.into(), full.into()),
                colour,
            );
        }
        let indent = MARGIN + if self.has_portrait { PORTRAIT + MARGIN } else { 0 };
        for ((text, colour), row) in self.lines.iter().zip(0..) {
            painter.text(
                layout.at(area, indent, HEADING_HEIGHT + PITCH / 2 + PITCH * row),
                text,
                layout.small(*colour),
            );
        }
        if let Some(subject) = self.subject.filter(|_| self.has_portrait) {
            let corner = layout.at(area, MARGIN, HEADING_HEIGHT + 2);
            self.draw_portrait(
                painter,
                Rect::new(corner.x, corner.y, layout.px(PORTRAIT), layout.px(PORTRAIT)),
                subject,
                panorama,
            );
        }
    }

    fn draw_portrait(
        &self,
        painter: &mut Painter<'_>,
        area: Rect,
        subject: &Contact,
        panorama: &mut Panorama,
    ) {
        let clip = painter.canvas.clip();
        painter.canvas.set_clip(area);
        for y in area.y..area.bottom() {
            let depth = ((y - area.y) * 256 / area.height) as u32;
            painter
                .canvas
                .fill(Rect { y, height: 1, ..area }, Colour(0x1a2028).mixed(Colour(0x4a5058), depth));
        }
        panorama.draw_portrait(&mut painter.canvas, area, subject, self.view);
        painter.canvas.set_clip(clip);
    }
}

/// The ends of each part of a line that lies outside all the `covers`.
fn uncovered_stretches(start: IVec2, end: IVec2, covers: &[Rect]) -> Vec<[Vec2; 2]> {
    let steps = (end - start).abs().max_element().max(1);
    let points = (0..=steps).map(|step| start.as_vec2().lerp(end.as_vec2(), step as f32 / steps as f32));
    let is_covered = |point: &Vec2| covers.iter().any(|cover| cover.contains(point.round().as_ivec2()));
    let points = Vec::from_iter(points);
    points.split(is_covered).filter_map(|stretch| Some([*stretch.first()?, *stretch.last()?])).collect()
}

fn rows_of(lines: &Lines) -> Lines {
    let rows = |(text, colour): &(String, Colour)| {
        let colour = *colour;
        wrapped_hint(text, COLUMNS).into_iter().map(move |row| (row, colour))
    };
    lines.iter().flat_map(rows).collect()
}

fn of_wire(wire: &Wire, tile: Cell, view: &View) -> Lines {
    let name = (format!("This is {}.", wire_name(wire, view)), palette::TEXT);
    if wire.is_cut {
        return vec![name, ("It is dead, and carries nothing.".to_owned(), palette::DIM)];
    }
    let effect = match view.remote(wire.device) {
        Some(_) => "Its machine is on your menu.",
        None => "Cut it from beside it, and it sets nothing off.",
    };
    let shock = pool_on(tile, view).map(|pool| {
        (format!("Cut here, it shocks all in the {}.", field_name(pool, &view.rules)), palette::YELLOW)
    });
    [name, (effect.to_owned(), palette::DIM)].into_iter().chain(shock).collect()
}

fn of_crew(droid: &Contact, kind: DroidKind, odds: Odds, view: &View) -> Lines {
    let rules = &view.rules;
    let is_wary = !odds.is_unaware || droid.suspicion.is_some_and(|suspicion| suspicion.points > 0);
    let mut lines =
        vec![(knowledge_words(droid, odds, view), if is_wary { palette::YELLOW } else { palette::TEXT })];
    match (&rules[kind].action, droid.stay_ticks) {
        _ if !droid.is_identified => {}
        _ if droid.is_raised => lines.push((RAISED_WORDS.to_owned(), palette::DIM)),
        (Some(action), Some(ticks)) => {
            let gives = format!(
                "Body: {}; class {} doors; lasts {}",
                action.name,
                rules[kind].class,
                time_left(ticks)
            );
            lines.extend([(gives, palette::WHITE), (action_words(action, rules), palette::DIM)]);
        }
        _ => {
            let rig = Rig::new(kind, 1, rules);
            lines.push((
                format!("Body: chassis {}; may go {}", rig.chassis, cover_words(cover_of(&rig, rules))),
                palette::WHITE,
            ));
        }
    }
    lines.extend(droid.variant.map(|variant| {
        (format!("{}: {}", rules[variant].name, variant_words(variant, rules)), palette::DIM)
    }));
    let colour = match odds {
        Odds { falls: true, .. } => palette::GREEN,
        Odds { penalty: 1.., .. } => palette::YELLOW,
        _ => palette::WHITE,
    };
    lines.push((format!("Duel: {}", duel_words(droid, odds, view)), colour));
    if let Kind::Droid(kind) = droid.kind
        && !odds.falls
        && !(odds.is_unaware && view.firmware.mutes_the_unaware(rules))
    {
        let of_its_phase = view.fight.and_then(|fight| fight.duel_rule_of(droid.id, rules));
        lines.extend(of_its_phase.or(rules[kind].duel_rule).map(|rule| (rule_words(rule), palette::YELLOW)));
    }
    lines
}

/// A recruit or a vacant host needs no duel, so this is the last word on what moving in would change.
fn of_ally(droid: &Contact, kind: DroidKind, view: &View) -> Lines {
    if droid.is_raised {
        return vec![(RAISED_WORDS.to_owned(), palette::DIM)];
    }
    let Trade { terms, notes } = Trade::for_body(kind, Some(droid), view);
    let changes = terms.iter().filter(|term| term.change != Some(Ordering::Equal)).map(|term| {
        let (symbol, colour) = change_look(term);
        (format!("{symbol} {:<8}{}", term.topic, term.next), colour)
    });
    changes.chain(notes.into_iter().map(|note| (note, palette::DIM))).collect()
}

/// What can be done to it. The Use key is named only if this is what it would act on.
pub fn keys(subject: &Contact, usable: Option<Usable>, view: &View, hints: &Hints) -> String {
    let usable = usable.filter(|usable| usable.thing() == Some(subject.id));
    let used = match usable {
        _ if subject.blocks_link => None,
        Some(Usable::Droid(_)) if subject.odds.is_some_and(|odds| odds.falls) => Some("take it"),
        Some(Usable::Droid(_)) => Some("hack"),
        Some(Usable::Vacant(_)) => Some("move in"),
        Some(Usable::Store(_)) => Some("search"),
        Some(Usable::Terminal(id)) if view.is_wired(id) => Some("hack"),
        _ => None,
    };
    let is_in_range = |range: Fx| view.distance_to(subject.body.pos) <= range;
    let action = view.rig.ready_action(&view.rules).filter(|action| {
        let suits = match action.effect {
            Effect::Link => !subject.blocks_link,
            Effect::Command => {
                subject.kind.class(&view.rules) < view.rules[view.rig.acts_as(&view.rules)].class
            }
            effect => effect.is_attack(),
        };
        suits && subject.is_crew() && is_in_range(action.range_cm.tiles())
    });
    let keys = [
        used.map(|verb| (Control::Use, verb.to_owned())),
        action.map(|action| (Control::Act, action.name.to_lowercase())),
        view.remote(subject.id).map(|_| (Control::Devices, "machines".to_owned())),
        Some((Control::Actions, "more".to_owned())),
    ];
    let mut words: Vec<_> = keys
        .into_iter()
        .flatten()
        .map(|(control, verb)| format!("[{}] {verb}", hints.name(control)))
        .collect();
    if subject.is_crew() && !view.is_in_hack_range(subject) && action.is_none() {
        words.insert(0, "Get close to hack.".to_owned());
    }
    words.join("  ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_leader_breaks_where_a_plate_covers_it() {
        let columns = |plate| {
            let stretches = uncovered_stretches(IVec2::new(0, 5), IVec2::new(32, 5), &[plate]);
            Vec::from_iter(stretches.iter().map(|ends| ends.map(|end| end.x as i32)))
        };
        assert_eq!(columns(Rect::new(10, 0, 10, 10)), [[0, 9], [20, 32]]);
        assert_eq!(columns(Rect::new(10, 6, 10, 10)), [[0, 32]]);
    }
}
