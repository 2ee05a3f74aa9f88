//! An open duel over the panorama: both firewalls, the droid and its next cards, and what the lit card would do.

use glam::{IVec2, Vec2};

use super::card::CardFace;
use super::duel::headline_and_advice;
use crate::render::Painter;
use crate::render::paint::{Align, Colour, Rect, Style, palette};
use crate::render::panorama::{Panorama, Reaction};
use crate::rules::{CardKind, DuelRule, Exploit, Rules};
use crate::sim::{Board, DuelResult, DuelView, Exchange, Factor, Firewall, Phase, Position, View};
use crate::story::card_words::{full_description, suit_symbol};
use crate::story::duel_words::{effects_words, factor_words, rule_words, signed};

/// Lengths at the layout's reference size. Each `x` is from the panel's left.
const WIDTH: i32 = 1340;
const HEIGHT: i32 = 300;
const MY_COLUMN: i32 = 115;
const THEIR_COLUMN: i32 = 900;
const COLUMN_WIDTH: i32 = 200;
/// The middle of what is written above and below the cards, and how wide that may be.
const MIDDLE: i32 = 510;
const LINE_WIDTH: i32 = 990;
const CARDS_Y: i32 = 68;
const CARD: IVec2 = IVec2::new(150, 140);
const DROID_X: i32 = 1020;
const TALLEST_DROID: i32 = 400;
const MOST_EFFECTS: usize = 4;

/// The panel for one frame.
pub struct OpenDuel<'a> {
    pub duel: &'a DuelView,
    pub position: Position,
    /// Given once the duel is over.
    pub result: Option<DuelResult>,
    /// The slot of the card that is pointed at.
    pub lit: Option<usize>,
    pub view: &'a View,
    /// How far through the last tick it is.
    pub blend: f32,
}

/// An exchange that would follow from the lit card.
struct Preview {
    exchange: Exchange,
    after: Board,
    factors: Vec<Factor>,
}

impl OpenDuel<'_> {
    /// Draws it above the row `bottom`, and returns its area.
    pub fn draw(&self, painter: &mut Painter<'_>, bottom: i32, panorama: &mut Panorama) -> Rect {
        let (layout, rules, board) = (painter.layout, &self.view.rules, &self.duel.board);
        let size = IVec2::new(layout.px(WIDTH), layout.px(HEIGHT));
        let top = (bottom - size.y - layout.px(4)).max(layout.panorama.y);
        let area = Rect::new(layout.panorama.centre().x - size.x / 2, top, size.x, size.y);
        let (headline, advice, colour) = self.headline(rules);
        painter.canvas.tint(area, palette::PANEL, 232);
        painter.canvas.outline(area, layout.px(2), colour);
        let style = Style::new(layout.px(24), colour).bold().aligned(Align::Centre);
        painter.text(layout.at(area, MIDDLE, 24), &headline, style);
        self.draw_droid(painter, area, panorama);
        if !self.duel.offer.is_empty() {
            self.draw_offer(painter, area);
            return area;
        }

        let preview = self.preview(rules);
        let after = preview.as_ref().map_or(board, |preview| &preview.after);
        let [my_effects, their_effects] = effects_words(board, rules);
        let name = rules[board.kind].name.to_uppercase();
        draw_side(
            painter,
            layout.at(area, MY_COLUMN, 62),
            "YOU",
            [board.mine, after.mine],
            &my_effects,
            true,
        );
        draw_side(
            painter,
            layout.at(area, THEIR_COLUMN, 62),
            &name,
            [board.theirs, after.theirs],
            &their_effects,
            false,
        );

        let last = board.exchanges.last().filter(|_| board.phase != Phase::Choosing || self.result.is_some());
        let shown = preview.as_ref().map(|preview| &preview.exchange).or(last);
        self.draw_cards(painter, area, shown, last.is_none(), colour);
        let lines = match (&preview, shown) {
            _ if self.result.is_some() => [(advice, palette::TEXT), (String::new(), palette::DIM)],
            (Some(preview), _) => {
                [(sum_words(&preview.exchange), palette::TEXT), (preview.factors_words(rules), palette::DIM)]
            }
            (None, Some(exchange)) => [(sum_words(exchange), palette::TEXT), (String::new(), palette::DIM)],
            (None, None) => [
                (
                    "A counter blocks its whole strength in the same suit, and half in another.".to_owned(),
                    palette::DIM,
                ),
                (chain_advice(board).to_owned(), palette::DIM),
            ],
        };
        let rule = board.rule.map(|rule| match board.effects.is_muted {
            true => ("Its rule has ended.".to_owned(), palette::GREEN),
            false => (format!("Its rule: {}", rule_words(rule)), palette::YELLOW),
        });
        for ((text, colour), y) in lines.into_iter().chain(rule).zip([230, 254, 280]) {
            let style = layout.small(colour).aligned(Align::Centre);
            painter.text_within(layout.at(area, MIDDLE, y), layout.px(LINE_WIDTH), &text, style);
        }
        area
    }

    /// It says whose turn it is, and never which card to play. The second text is for a duel that is over.
    fn headline(&self, rules: &Rules) -> (String, String, Colour) {
        let (headline, [advice, _], colour) = headline_and_advice(self.duel, self.result, true, rules);
        let headline =
            if self.duel.offer.is_empty() { headline } else { format!("{headline} · take a card, or none") };
        (headline, advice, colour)
    }

    fn preview(&self, rules: &Rules) -> Option<Preview> {
        let slot = self.lit.filter(|_| self.duel.board.phase == Phase::Choosing && self.result.is_none())?;
        let (mut position, mut factors) = (self.position.clone(), Vec::new());
        let exchange = position.play(slot as u8, rules, &mut |factor| factors.push(factor))?;
        Some(Preview { exchange, after: position.board, factors })
    }

    /// `is_to_come` unless the `exchange` has been played.
    fn draw_cards(
        &self,
        painter: &mut Painter<'_>,
        area: Rect,
        exchange: Option<&Exchange>,
        is_to_come: bool,
        colour: Colour,
    ) {
        let (layout, rules) = (painter.layout, &self.view.rules);
        let face = |card: CardKind, exploit: Exploit, colour| {
            let counted = CardFace::of_exploit(exploit, rules);
            CardFace {
                corner: counted.corner,
                emblem: counted.emblem,
                note: String::new(),
                is_wordy: false,
                colour,
                ..CardFace::of(card, rules)
            }
        };
        let printed = |card: CardKind| rules[card].exploit().expect("a droid has duel cards");
        let is_attack = exchange.map_or(self.duel.board.is_attacking, |exchange| exchange.player_attacked);
        let mine = exchange.map_or_else(
            || CardFace {
                name: "YOUR CARD".to_owned(),
                ..CardFace::blank("", (8, String::new()), palette::FAINT)
            },
            |exchange| face(exchange.mine().card, exchange.mine().exploit, palette::CYAN),
        );
        let theirs = match exchange {
            Some(exchange) => face(exchange.theirs().card, exchange.theirs().exploit, palette::VIOLET),
            None => face(self.duel.their_cards[0], self.position.their_card(rules), palette::VIOLET),
        };
        let mut waiting = self.duel.their_cards.iter().copied().skip(is_to_come.into());
        let next = waiting.next().map(|card| (face(card, printed(card), palette::VIOLET), 630, "THEN"));
        let role = |attacks| if attacks { "ATTACK" } else { "COUNTER" };
        for (face, x, label) in
            [(mine, 240, role(is_attack)), (theirs, 460, role(!is_attack))].into_iter().chain(next)
        {
            let corner = layout.at(area, x, CARDS_Y);
            face.draw(painter, Rect::new(corner.x, corner.y, layout.px(CARD.x), layout.px(CARD.y)));
            let style = layout.small(palette::DIM).bold().aligned(Align::Centre);
            painter.text(layout.at(area, x + CARD.x / 2, CARDS_Y - 13), label, style);
        }
        let rest =
            waiting.take(4).map(printed).map(|card| format!("{}{}", suit_symbol(card.suit), card.strength));
        let style = layout.small(palette::TEXT).aligned(Align::Centre);
        let at = layout.at(area, 630 + CARD.x / 2, CARDS_Y + CARD.y - 20);
        painter.text_within(at, layout.px(CARD.x - 6), &rest.collect::<Vec<_>>().join(" "), style);
        let style = Style::new(layout.px(44), colour).aligned(Align::Centre);
        painter.text(layout.at(area, 425, CARDS_Y + CARD.y / 2), if is_attack { "▶" } else { "◀" }, style);
    }

    fn draw_offer(&self, painter: &mut Painter<'_>, area: Rect) {
        let (layout, rules) = (painter.layout, &self.view.rules);
        for (&card, place) in self.duel.offer.iter().zip(0..) {
            let (y, is_lit) = (78 + 40 * place, self.lit == Some(place as usize));
            let face =
                rules[card].exploit().map(|card| format!("{}{}", suit_symbol(card.suit), card.strength));
            let heading = format!("{} {}", face.unwrap_or_default(), rules[card].name);
            painter.text_within(
                layout.at(area, 30, y),
                layout.px(230),
                &heading,
                layout.normal(palette::CYAN).bold(),
            );
            let style = layout.small(if is_lit { palette::WHITE } else { palette::TEXT });
            painter.text_within(
                layout.at(area, 270, y),
                layout.px(730),
                &full_description(card, rules),
                style,
            );
        }
        let (text, colour) = match self.duel.board.is_flawless() {
            true => ("You took no harm, so the first comes upgraded.", palette::GREEN),
            false => ("Win with no harm taken, and the first comes upgraded.", palette::DIM),
        };
        painter.text(layout.at(area, MIDDLE, 262), text, layout.small(colour).aligned(Align::Centre));
    }

    /// It stands on the panel's foot, and is as tall as the panorama allows.
    fn draw_droid(&self, painter: &mut Painter<'_>, area: Rect, panorama: &mut Panorama) {
        let (layout, board) = (painter.layout, &self.duel.board);
        let top = (area.bottom() - layout.px(TALLEST_DROID)).max(layout.panorama.y);
        let stage = Rect::spanning(area.x + layout.px(DROID_X), top, area.right(), area.bottom())
            .inset(layout.px(14));
        let reaction = match board.exchanges.last().and_then(|last| last.changes) {
            _ if board.phase == Phase::Won => {
                Reaction { shift: Vec2::Y * 0.04, is_dark: true, ..Reaction::CALM }
            }
            Some([mine, theirs]) if board.phase == Phase::Resolving && self.result.is_none() => {
                let ticks = f32::from(self.view.rules.tuning.hacking.exchange_ms.ticks());
                let left = ((f32::from(board.phase_ticks_left) + 1.0 - self.blend) / ticks).min(1.0);
                react(mine, theirs, left)
            }
            _ => Reaction::CALM,
        };
        panorama.draw_duellist(
            &mut painter.canvas,
            stage,
            board.kind,
            self.view.contact(self.duel.opponent),
            reaction,
            &self.view.rules,
        );
    }
}

/// To the changes in the player's firewall and in its own. `left` is the share of the exchange that is still to run.
fn react(mine: i16, theirs: i16, left: f32) -> Reaction {
    let force = |change: i16| (f32::from(-change) / 8.0).clamp(0.35, 1.0) * left * left;
    let swing = (left * std::f32::consts::PI).sin();
    if theirs < 0 {
        let shudder = (left * 40.0).sin() * 0.03;
        let light = Reaction::CALM.light.mixed(Colour(0xff5040), (force(theirs) * 256.0) as u32);
        Reaction { shift: Vec2::new(0.12 + shudder, 0.0) * force(theirs), light, ..Reaction::CALM }
    } else if mine < 0 {
        Reaction { shift: Vec2::new(-0.12, 0.0) * swing, zoom: 1.0 + 0.12 * swing, ..Reaction::CALM }
    } else {
        Reaction { shift: Vec2::new(0.0, -0.02) * swing, ..Reaction::CALM }
    }
}

impl Preview {
    fn factors_words(&self, rules: &Rules) -> String {
        let words = self.factors.iter().map(|&factor| factor_words(factor, self.exchange.mine().card, rules));
        words.collect::<Vec<_>>().join(" · ")
    }
}

fn chain_advice(board: &Board) -> &'static str {
    match board.rule {
        Some(DuelRule::Reverses) => "A card gains 1 for each link of your chain.",
        _ => "A card gains 1 for each of its suit that you played just before it.",
    }
}

fn sum_words(exchange: &Exchange) -> String {
    let Exchange { attack, blocked, through, player_attacked, .. } = *exchange;
    let (attacker, blocker) =
        if player_attacked { ("You attack", "it blocks") } else { ("It attacks", "you block") };
    format!("{attacker} with {}, {blocker} {blocked}, and {through} gets through.", attack.exploit.strength)
}

/// One side's firewall as it is and as it would be, and what is in force on that side.
fn draw_side(
    painter: &mut Painter<'_>,
    top: IVec2,
    name: &str,
    [now, after]: [Firewall; 2],
    effects: &[(String, bool)],
    is_mine: bool,
) {
    let layout = painter.layout;
    let (width, good_or_bad) =
        (layout.px(COLUMN_WIDTH), |is_good| if is_good { palette::GREEN } else { palette::RED });
    let own = if is_mine { palette::CYAN } else { palette::VIOLET };
    let change = i16::from(after.left) - i16::from(now.left);
    let verdict = good_or_bad((change > 0) == is_mine);
    let places = [16, 54, 78, 98, 118, 138].map(|y| top + IVec2::Y * layout.px(y));

    painter.text_within(top, width, name, layout.normal(palette::TEXT).bold().aligned(Align::Centre));
    let bar = Rect::new(top.x - width / 2, places[0].y, width, layout.px(22));
    let (full, segments) = (now.full.into(), i32::from(now.full).min(30));
    painter.canvas.gauge(
        bar,
        segments,
        (now.left.max(after.left).into(), full),
        if change == 0 { own } else { verdict },
    );
    if change != 0 {
        let kept =
            Rect { width: bar.width * i32::from(now.left.min(after.left)) / i32::from(now.full), ..bar };
        let clip = painter.canvas.clip();
        painter.canvas.set_clip(kept.within(clip));
        painter.canvas.gauge(bar, segments, (full, full), own);
        painter.canvas.set_clip(clip);
    }
    let (text, colour) = match change {
        0 => (format!("firewall {}/{}", now.left, now.full), own),
        _ => (format!("{} {} = {}", now.left, signed(change), after.left), verdict),
    };
    painter.text_within(places[1], width, &text, layout.normal(colour).bold().aligned(Align::Centre));
    for (row, effect) in effects.iter().enumerate().take(MOST_EFFECTS) {
        let more = if row + 1 == MOST_EFFECTS && effects.len() > MOST_EFFECTS { " …" } else { "" };
        let style = layout.tiny(good_or_bad(effect.1)).aligned(Align::Centre);
        painter.text_within(places[2 + row], width, &format!("{}{more}", effect.0), style);
    }
}
