//! The duel panel over the panorama: both firewalls, and the two cards that meet, or else what the beaten droid offers.

use glam::IVec2;

use super::card::CardFace;
use super::trade;
use crate::render::Painter;
use crate::render::paint::{Align, Colour, Rect, Style, palette};
use crate::rules::Rules;
use crate::sim::{DuelResult, DuelView, Firewall, Phase, Played, View};
use crate::story::card_words::{suit_name, suit_symbol};
use crate::story::naming::counted;
use crate::story::trade::Trade;

const HEIGHT_WITH_ADVICE: i32 = 302;
const HEIGHT_WITHOUT_ADVICE: i32 = 244;

/// Draws it above the row `bottom`, and returns its area. `verdict` is given once the duel is over.
pub fn draw(
    painter: &mut Painter<'_>,
    bottom: i32,
    duel: &DuelView,
    result: Option<DuelResult>,
    view: &View,
) -> Rect {
    let (layout, rules) = (painter.layout, &view.rules);
    let board = &duel.board;
    let room = bottom - layout.panorama.y;
    let offers_a_body = result.is_none() && board.phase == Phase::Won && view.can_wear_the_opponent();
    let has_advice = offers_a_body || room >= layout.px(HEIGHT_WITH_ADVICE);
    let width = layout.px(900);
    let height = layout.px(if has_advice { HEIGHT_WITH_ADVICE } else { HEIGHT_WITHOUT_ADVICE });
    let area = Rect::new(
        layout.panorama.centre().x - width / 2,
        layout.panorama.y + (room - height) / 2,
        width,
        height,
    );
    let at = |x: i32, y: i32| IVec2::new(area.centre().x + layout.px(x), area.y + layout.px(y));
    let (headline, advice, colour) = headline_and_advice(duel, result, offers_a_body, rules);
    painter.canvas.tint(area, palette::PANEL, 232);
    painter.canvas.outline(area, layout.px(2), colour);
    painter.text(at(0, 26), &headline, Style::new(layout.px(24), colour).bold().aligned(Align::Centre));

    if offers_a_body {
        let trade = Trade::for_body(board.kind, view.contact(duel.opponent), view);
        trade::draw(painter, area, &trade, [&rules[view.rig.kind].name, &rules[board.kind].name]);
        return area;
    }
    let name = rules[board.kind].name.to_uppercase();
    firewall(painter, at(-335, 110), "YOU", board.mine, "");
    firewall(
        painter,
        at(335, 110),
        &name,
        board.theirs,
        if board.was_unaware { "unaware" } else { "on its guard" },
    );

    let played = |Played { card, exploit }| CardFace {
        emblem: CardFace::of_exploit(exploit, rules).emblem,
        is_lit: true,
        ..CardFace::of(card, rules)
    };
    let (mine, theirs, is_attacking) = match board.exchanges.last().filter(|_| board.phase != Phase::Choosing)
    {
        Some(last) => (played(last.mine()), played(last.theirs()), last.player_attacked),
        None => {
            let mine = CardFace {
                name: "YOUR CARD".to_owned(),
                ..CardFace::blank("", (8, String::new()), palette::FAINT)
            };
            let hidden = || CardFace {
                name: "ITS NEXT".to_owned(),
                note: "strength unknown".to_owned(),
                ..CardFace::of_suit(duel.next_suit, rules)
            };
            (
                mine,
                duel.their_cards.first().map_or_else(hidden, |&card| CardFace::of(card, rules)),
                board.is_attacking,
            )
        }
    };
    for (face, left, attacks) in [(mine, -208, is_attacking), (theirs, 44, !is_attacking)] {
        let corner = at(left, 76);
        face.draw(painter, Rect::new(corner.x, corner.y, layout.px(164), layout.px(160)));
        painter.text(
            at(left + 82, 62),
            if attacks { "ATTACK" } else { "COUNTER" },
            layout.small(palette::DIM).bold().aligned(Align::Centre),
        );
    }
    painter.text(
        at(0, 150),
        if is_attacking { "▶" } else { "◀" },
        Style::new(layout.px(48), colour).aligned(Align::Centre),
    );
    if has_advice {
        let rows = [(258, layout.normal(palette::TEXT)), (283, layout.small(palette::DIM))];
        for (text, (y, style)) in advice.iter().zip(rows) {
            painter.text_within(at(0, y), width - layout.px(20), text, style.aligned(Align::Centre));
        }
    }
    area
}

fn firewall(painter: &mut Painter<'_>, top: IVec2, name: &str, firewall: Firewall, remark: &str) {
    let layout = painter.layout;
    let below = |y: i32| top + IVec2::Y * layout.px(y);
    let colour = palette::for_integrity(u32::from(firewall.left) * 100 / u32::from(firewall.full));
    painter.text(top, name, layout.normal(palette::TEXT).bold().aligned(Align::Centre));
    let bar = Rect::new(top.x - layout.px(92), below(20).y, layout.px(184), layout.px(24));
    painter.canvas.gauge(
        bar,
        i32::from(firewall.full).min(24),
        (firewall.left.into(), firewall.full.into()),
        colour,
    );
    painter.text(
        below(64),
        &format!("firewall {}/{}", firewall.left, firewall.full),
        layout.normal(colour).aligned(Align::Centre),
    );
    painter.text(
        below(90),
        if firewall.is_stunned { "next card stunned" } else { remark },
        layout.small(palette::DIM).aligned(Align::Centre),
    );
}

/// The headline, and two lines on what to do or what has happened.
pub(super) fn headline_and_advice(
    duel: &DuelView,
    result: Option<DuelResult>,
    offers_a_body: bool,
    rules: &Rules,
) -> (String, [String; 2], Colour) {
    let board = &duel.board;
    let lines = |first: &str, second: &str| [first.to_owned(), second.to_owned()];
    let suit = format!("{} {}", suit_symbol(duel.next_suit), suit_name(duel.next_suit));
    let rule = "A counter blocks as much as its own strength if the suits match, and half that if not.";
    let roused = if board.is_silenced { "You silenced it, so nobody knows." } else { "It is roused." };
    let left = match board.exchanges_left.div_ceil(2) {
        1 => "last round".to_owned(),
        rounds => format!("{rounds} rounds left"),
    };
    match (result, board.phase) {
        (Some(DuelResult::Lost), _) => {
            let cost = if board.is_silenced {
                "Your brain is damaged."
            } else {
                "Your brain is damaged, and the alarm sounds."
            };
            ("DUEL LOST".to_owned(), lines(&format!("Your firewall fell first. {cost}"), rule), palette::RED)
        }
        (Some(DuelResult::Broken), _) => {
            ("LINK BROKEN".to_owned(), lines("One of the two bodies was destroyed.", ""), palette::YELLOW)
        }
        (Some(_), _) => {
            let why = format!("Its firewall still had {}. {roused}", board.theirs.left);
            let rule = format!(
                "A link lasts {} each. An unaware droid has {} firewall.",
                counted(rules.tuning.hacking.attacks_each, "attack"),
                if rules.open_duels().is_some() { "less" } else { "half its" }
            );
            ("LINK DROPPED".to_owned(), [why, rule], palette::YELLOW)
        }
        (None, Phase::Won) => {
            let headline = if board.exchanges.is_empty() { "TAKEN WITH NO DUEL" } else { "DUEL WON" };
            let advice =
                if offers_a_body { "" } else { "It is a raised wreck, and cannot be worn. Recruit it." };
            (headline.to_owned(), lines(advice, ""), palette::GREEN)
        }
        (None, Phase::Resolving) => (
            "EXCHANGE".to_owned(),
            lines("", "Each exchange takes a second, and the crew can see it."),
            palette::VIOLET,
        ),
        (None, Phase::Choosing) if board.is_attacking => (
            format!("YOUR ATTACK · {left}"),
            lines(&format!("It will counter with a {suit}. Attack with another suit."), rule),
            palette::CYAN,
        ),
        (None, Phase::Choosing) => (
            format!("YOUR COUNTER · {left}"),
            lines(&format!("It will attack with a {suit}. Counter with the same suit."), rule),
            palette::YELLOW,
        ),
    }
}
