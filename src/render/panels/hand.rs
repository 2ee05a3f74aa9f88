//! The cards: the pouch of utility cards, or in a duel the hand, which takes more room.

use glam::IVec2;

use super::card::CardFace;
use crate::devices::{Control, Device, Hints};
use crate::render::paint::{Align, Colour, Rect, palette};
use crate::render::{Layout, Painter};
use crate::rules::{CardKind, Exploit, Rules, Twist};
use crate::sim::{DuelView, Hand, Phase, Position, View, duel_deck};
use crate::story::body_words::time_left;
use crate::story::duel_words::changes_words;
use crate::story::naming::counted;

#[derive(Hash)]
pub enum CardRow {
    Pouch {
        faces: Vec<Option<CardFace>>,
        /// What the heading says of the deck, and whether it is lit.
        deck: (String, bool),
    },
    /// The last is the built-in card.
    Duel(Vec<Option<CardFace>>),
    /// What can be done with a beaten droid.
    Prize(Vec<Choice>),
}

#[derive(Hash)]
pub struct Choice {
    key: String,
    title: &'static str,
    lines: [String; 2],
    warning: String,
    is_lit: bool,
}

/// The slots that a won duel offers: first any cards, and one for none of them; then 0 to move in, and 1 to recruit.
pub fn prize_slots(view: &View) -> Vec<usize> {
    match view.duel.as_ref().map_or(0, |duel| duel.offer.len()) {
        0 if view.can_wear_the_opponent() => vec![0, 1],
        0 => vec![1],
        cards => (0..=cards).collect(),
    }
}

/// The card, or the choice of a won duel, under a point.
pub fn slot_at(point: IVec2, view: &View, layout: &Layout) -> Option<usize> {
    let cards = usize::from(view.rules.tuning.hacking.hand);
    match view.duel.as_ref().map(|duel| duel.board.phase) {
        Some(Phase::Won) => {
            let slots = prize_slots(view);
            (0..slots.len())
                .find(|&place| layout.hand_slot(place, slots.len()).contains(point))
                .map(|place| slots[place])
        }
        Some(_) => (0..=cards).find(|&slot| layout.hand_slot(slot, cards + 1).contains(point)),
        None => (0..=cards).find(|&slot| layout.pouch_slot(slot, cards).contains(point)),
    }
}

impl CardRow {
    /// `lit` is the slot that is armed, or under the cursor.
    pub fn of(view: &View, lit: Option<usize>, hints: &Hints) -> Self {
        // A pad has one button for whichever card is lit.
        let key = |slot: usize| match hints.device {
            Device::Keyboard => {
                Control::CARDS.get(slot).map(|&control| hints.name(control).into_owned()).unwrap_or_default()
            }
            Device::Pad if lit == Some(slot) => hints.name(Control::PlayCard).into_owned(),
            Device::Pad => String::new(),
        };
        let keyed = |faces: Vec<Option<CardFace>>| {
            let keyed = |(face, slot): (Option<CardFace>, usize)| match face? {
                face @ CardFace { is_dim: true, .. } => Some(face),
                face => Some(CardFace { key: key(slot), is_lit: lit == Some(slot), ..face }),
            };
            faces.into_iter().zip(0..).map(keyed).collect()
        };
        let rules = &view.rules;
        let size = usize::from(rules.tuning.hacking.hand);
        let hand = |hand| view.cards.hand(hand, rules);
        match &view.duel {
            Some(duel) if !duel.offer.is_empty() => {
                let cards = counted(
                    duel_deck(&view.cards, &view.fatigue, rules).len() + duel.spent.len(),
                    "duel card",
                );
                let none = CardFace {
                    name: "TAKE NONE".to_owned(),
                    note: format!("Keep your {cards}"),
                    is_wordy: true,
                    ..CardFace::blank("", (8, String::new()), palette::DIM)
                };
                let faces = duel.offer.iter().map(|&card| CardFace::of(card, rules)).chain([none]);
                Self::Duel(keyed(faces.map(Some).collect()))
            }
            Some(duel) if duel.board.phase == Phase::Won => {
                let choice = |slot| Choice {
                    key: key(slot),
                    is_lit: lit == Some(slot),
                    ..Choice::of(slot, duel, view)
                };
                Self::Prize(prize_slots(view).into_iter().map(choice).collect())
            }
            Some(duel) if rules.open_duels().is_some() => Self::Duel(keyed(
                view.position(duel).map(|position| open_hand(&position, rules)).unwrap_or_default(),
            )),
            Some(duel) => {
                let face = |card| CardFace {
                    forecast: forecast(card, duel, view),
                    is_dim: duel.board.phase != Phase::Choosing,
                    ..CardFace::of(card, rules)
                };
                let mut faces: Vec<_> = hand(Hand::Duel).map(face).map(Some).collect();
                faces.resize(size, None);
                faces.push(Some(CardFace {
                    note: "built in".to_owned(),
                    forecast: Default::default(),
                    ..face(rules.card(&rules.tuning.hacking.built_in))
                }));
                Self::Duel(keyed(faces))
            }
            None => {
                // In edition 1, slots that no utility card fills show the cards that the next duel will start with.
                let waiting = |card| CardFace {
                    is_dim: true,
                    forecast: ("for duels".to_owned(), palette::DIM),
                    ..CardFace::of(card, rules)
                };
                let is_open = rules.open_duels().is_some();
                let held = |card| match view.cards.count(card) {
                    copies @ 2.. if is_open => CardFace {
                        forecast: (format!("×{copies}"), palette::TEXT),
                        ..CardFace::of(card, rules)
                    },
                    _ => CardFace::of(card, rules),
                };
                let faces =
                    hand(Hand::Utility).map(held).chain(hand(Hand::Duel).filter(|_| !is_open).map(waiting));
                let mut faces: Vec<_> = faces.map(Some).collect();
                faces.resize(size, None);
                let is_lit = lit == Some(size);
                let control =
                    if is_lit && hints.device == Device::Pad { Control::PlayCard } else { Control::Deck };
                let cards = counted(view.cards.0.len(), "card");
                let (key, firewall) = (hints.name(control), view.firewall());
                let words = match hand(Hand::Utility).count().saturating_sub(size) {
                    _ if !is_open => format!("[{key}] deck: {cards} · firewall {}", firewall.left),
                    0 => format!("[{key}] deck · firewall {}/{}", firewall.left, firewall.full),
                    more => format!("[{key}] {more} more · firewall {}/{}", firewall.left, firewall.full),
                };
                Self::Pouch { faces: keyed(faces), deck: (words, is_lit) }
            }
        }
    }

    pub fn draw(&self, painter: &mut Painter<'_>) {
        let layout = painter.layout;
        // The gaps between the panels are cleared too, since a hand covers some and a whole map another.
        let left = if matches!(self, Self::Pouch { .. }) { layout.map.right() } else { layout.hand.x };
        let cleared = Rect::spanning(left, layout.log.bottom(), layout.hand.right(), layout.hand.bottom());
        painter.canvas.set_clip(cleared);
        painter.canvas.fill(cleared, palette::BACKDROP);
        match self {
            Self::Pouch { faces, deck: (words, is_lit) } => {
                painter.panel(layout.pouch, "POUCH", words);
                if *is_lit {
                    painter.canvas.outline(
                        layout.pouch_slot(faces.len(), faces.len()),
                        layout.px(2),
                        palette::CYAN,
                    );
                }
                draw_faces(painter, faces, Layout::pouch_slot);
            }
            Self::Duel(faces) => draw_faces(painter, faces, Layout::hand_slot),
            Self::Prize(choices) => {
                for (place, choice) in choices.iter().enumerate() {
                    choice.draw(painter, layout.hand_slot(place, choices.len()));
                }
            }
        }
    }
}

fn draw_faces(
    painter: &mut Painter<'_>,
    faces: &[Option<CardFace>],
    place: fn(&Layout, usize, usize) -> Rect,
) {
    for (slot, face) in faces.iter().enumerate() {
        let area = place(painter.layout, slot, faces.len());
        match face {
            Some(face) => face.draw(painter, area),
            None => painter.canvas.outline(area, 1, palette::EDGE),
        }
    }
}

impl Choice {
    fn of(slot: usize, duel: &DuelView, view: &View) -> Self {
        let rules = &view.rules;
        let name = &rules[duel.board.kind].name;
        let (title, lines, warning) = if slot == 0 {
            let left =
                view.is_in_a_host().then(|| format!("Your {} is left standing.", rules[view.rig.kind].name));
            ("MOVE IN", [format!("The {name}'s body becomes yours,"), "as the table shows.".to_owned()], left)
        } else {
            let stay = view.contact(duel.opponent).and_then(|droid| droid.stay_ticks);
            let stay = stay.map(|ticks| format!(", for {}", time_left(ticks))).unwrap_or_default();
            let most = rules.tuning.ladder.as_ref().map_or(usize::MAX, |ladder| ladder.most_recruits.into());
            let dismissal = (view.recruit_clocks.len() >= most)
                .then(|| "Your longest-serving recruit is let go.".to_owned());
            (
                "RECRUIT",
                [format!("The {name} follows you, and"), format!("fights what hunts you{stay}.")],
                dismissal,
            )
        };
        Self { key: String::new(), title, lines, warning: warning.unwrap_or_default(), is_lit: false }
    }

    fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        let layout = painter.layout;
        painter.canvas.fill(area, palette::RAISED);
        painter.canvas.outline(area, layout.px(if self.is_lit { 4 } else { 1 }), palette::GREEN);
        painter.text(layout.at(area, 12, 20), &self.key, layout.normal(palette::TEXT).bold());
        let lines = [
            (self.title, 44, layout.normal(palette::GREEN).bold()),
            (&self.lines[0], 84, layout.small(palette::TEXT)),
            (&self.lines[1], 108, layout.small(palette::TEXT)),
            (&self.warning, 146, layout.small(palette::YELLOW)),
        ];
        for (text, y, style) in lines {
            let at = area.centre().with_y(area.y + layout.px(y));
            painter.text_within(at, area.width - layout.px(12), text, style.aligned(Align::Centre));
        }
    }
}

/// Each slot of an open duel's hand, with exactly what its card would do. The last is the built-in card.
fn open_hand(position: &Position, rules: &Rules) -> Vec<Option<CardFace>> {
    let size = rules.tuning.hacking.hand;
    let face = |slot: u8| {
        let card = if slot == size { position.built_in } else { *position.stack.get(usize::from(slot))? };
        let mut face = CardFace::of(card, rules);
        if slot == size {
            face.corner = "built in".to_owned();
        }
        let exchange = position.clone().play(slot, rules, &mut |_| {});
        let changes = exchange
            .filter(|_| position.board.phase == Phase::Choosing)
            .and_then(|exchange| exchange.changes);
        let Some(changes @ [mine, theirs]) = changes else { return Some(CardFace { is_dim: true, ..face }) };
        let colour = match (mine < 0 || theirs > 0, mine > 0 || theirs < 0) {
            (true, true) => palette::YELLOW,
            (true, false) => palette::RED,
            (false, true) => palette::GREEN,
            (false, false) => palette::DIM,
        };
        Some(CardFace { forecast: (changes_words(changes), colour), ..face })
    };
    (0..=size).map(face).collect()
}

/// What a card would do against the opponent's next in edition 1, as far as the player can know.
fn forecast(card: CardKind, duel: &DuelView, view: &View) -> (String, Colour) {
    let board = &duel.board;
    let exploit = |card: CardKind| view.rules[card].exploit();
    let Some(mine) =
        exploit(card).map(|mine| board.mine.counted(mine)).filter(|_| board.phase == Phase::Choosing)
    else {
        return Default::default();
    };
    let unknown = Exploit { suit: duel.next_suit, strength: u8::MAX, twist: None };
    let theirs = duel
        .their_cards
        .first()
        .and_then(|&card| exploit(card))
        .or(board.theirs.is_stunned.then_some(unknown))
        .map(|theirs| board.theirs.counted(theirs));
    let is_matched = mine.suit == duel.next_suit;
    let graded = |words: String, is_good| (words, if is_good { palette::GREEN } else { palette::YELLOW });
    match (board.is_attacking, theirs) {
        _ if board.mine.is_stunned => ("stunned".to_owned(), palette::RED),
        (true, Some(theirs)) => graded(
            format!("{} through", mine.strength - theirs.blocks(mine)),
            theirs.blocks(mine) * 2 <= mine.strength,
        ),
        (true, None) if mine.twist == Some(Twist::Pierce) => {
            graded(format!("{} through", mine.strength), true)
        }
        (true, None) => {
            graded(if is_matched { "well blocked" } else { "half blocked" }.to_owned(), !is_matched)
        }
        (false, Some(theirs)) => {
            graded(format!("you take {}", theirs.strength - mine.blocks(theirs)), mine.matches(theirs.suit))
        }
        (false, None) => graded(format!("blocks {}", mine.blocks(unknown)), mine.matches(duel.next_suit)),
    }
}
