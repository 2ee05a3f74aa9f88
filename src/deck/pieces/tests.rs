use std::collections::BTreeSet;

use super::PieceOrder;
use crate::deck::fitting_out::tests::{objective_of, sample, steps_from};
use crate::deck::{Deck, Flaw, Generator, Occupant, Tile};
use crate::math::Cell;
use crate::rules::{Aim, Rules};

#[test]
fn every_generator_places_pieces_as_they_are_drawn_in_every_orientation() {
    let (rules, mut orientations) = (Rules::newest(), BTreeSet::new());
    for (order, deck) in sample() {
        let kinds: BTreeSet<_> = deck.pieces.iter().map(|piece| piece.kind).collect();
        assert!((2..=3).contains(&deck.pieces.len()) && kinds.len() == deck.pieces.len(), "{order:?}");
        for piece in &deck.pieces {
            orientations.insert((piece.across, piece.forward));
            let alone = Deck::of_piece(piece.kind, &rules);
            for cell in Cell::new(0, 0).through(piece.size - Cell::new(1, 1)) {
                assert_eq!(deck.glyph(piece.at(cell), &rules), alone.glyph(cell, &rules), "{order:?}");
            }
        }
    }
    assert_eq!(orientations.len(), 8);
    assert!(Generator::ALL.iter().all(|&one| sample().iter().any(|(order, _)| order.deck.generator == one)));
}

#[test]
fn halls_and_all_that_the_run_needs_are_reached_without_entering_a_piece() {
    let rules = Rules::newest();
    for (order, deck) in sample() {
        let walk = steps_from(deck.entry().unwrap(), deck, &rules);
        let halls = deck.pieces.iter().map(|piece| piece.middle_of_hall());
        let mut needed = halls.chain(deck.landings(&rules)).chain(objective_of(order, deck, &rules));
        assert!(needed.all(|cell| walk[cell].is_some()), "{order:?}");
        let has_crew_inside =
            deck.occupied().any(|(cell, one)| matches!(one, Occupant::Droid(_)) && deck.is_in_a_piece(cell));
        assert!(order.dressing.aim != Some(Aim::Clear) || !has_crew_inside, "{order:?}");
    }
}

#[test]
fn a_hall_that_is_walled_up_is_caught() {
    let mut deck = sample()[0].1.clone();
    let hall = deck.pieces[0].middle_of_hall();
    deck.tiles[hall] = Tile::Wall;
    assert_eq!(deck.validate(&Rules::newest()), Err(Flaw::HallCutOff(hall)));
}

#[test]
fn a_run_is_dealt_no_piece_too_early_and_few_twice() {
    let rules = Rules::newest();
    for seed in 0..20 {
        let mut dealt = Vec::new();
        for level in 0..4 {
            for deck in 0..rules.campaign.level(level).most_decks {
                let PieceOrder { count, choices } =
                    PieceOrder::dealt(seed, level, deck as u8, 60, false, &rules);
                assert!(choices.iter().all(|&kind| rules[kind].least_level <= level));
                dealt.extend(choices.into_iter().take(count));
            }
        }
        let repeats = dealt.len() - BTreeSet::from_iter(&dealt).len();
        assert!(dealt.len() >= 16 && repeats <= 2, "{repeats} of {} with seed {seed}", dealt.len());
    }
}
