//! The order of a tick. A step's arguments are all that it can read and change.

use super::{
    Input, LiveDeck, Outbox, Progress, actions, alert, charge, chores, coherence, combat, commands, crew,
    duel, encounters, eruptions, escape, fields, firmware, guardians, ladder, movement, perks, pickups,
    score, senses, tutorial, voyage, wiring,
};
use crate::rules::Rules;
use crate::work::{self, Task};

pub fn run(
    inputs: &[Input],
    deck: &mut LiveDeck,
    progress: &mut Progress,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    work::count(Task::Tick, 1);
    work::count(Task::Droid, deck.space.crowd.all().len());
    progress.tick += 1;
    deck.state.ticks_aboard += 1;
    outbox.events.clear();
    let tick = progress.tick;
    score::list_own_crew(deck, progress);

    // Decide: inputs and minds become intents.
    commands::obey(inputs, deck, progress, outbox, rules);
    voyage::route::count_route_votes(deck, progress, &mut outbox.events, rules);
    voyage::count_votes(deck, &mut progress.voyage, &mut outbox.events, rules);
    chores::work(inputs, deck, progress, outbox, rules);
    movement::steer_players(inputs, deck, &mut outbox.events, rules);
    crew::list_sides(deck, &progress.alert, rules);
    crew::think(tick, deck, &progress.alert, &mut progress.stats, outbox, rules);

    // Act.
    movement::run_bodies(tick, deck, outbox, rules);
    deck.index_droids();
    movement::slide_doors(&mut deck.space, outbox, rules);
    combat::fly_shots(deck, outbox, rules);
    combat::fire_weapons(tick, deck, &mut progress.stats, outbox, rules);
    // The steps above gave their events in query order. Those below give them in the order of cause.
    outbox.events.sort_by_subject();

    // Resolve.
    combat::update_shots(deck, &mut outbox.queues, rules);
    actions::advance(deck, &mut progress.stats, outbox, rules);
    ladder::run_clocks(tick, deck, outbox, rules);
    voyage::count_down(tick, deck, &mut progress.voyage, outbox, rules);
    encounters::advance(deck, outbox, rules);
    wiring::advance(deck, outbox, rules);
    eruptions::advance(deck, outbox, rules);
    fields::advance(deck, outbox, rules);
    combat::land_strikes(deck, progress, outbox, rules);
    fields::settle(deck, outbox, rules);
    wiring::burn_wires(deck, outbox, rules);
    duel::advance(deck, progress, outbox, rules);
    guardians::advance(deck, &mut progress.stats, outbox, rules);
    pickups::collect(deck, &mut progress.stats, &mut outbox.events, rules);
    firmware::practise_stealth(tick, deck, &mut outbox.events, rules);
    voyage::admit_followers(tick, deck, &mut progress.voyage, &mut outbox.events, rules);
    crew::mend_machines(deck, &mut outbox.queues, rules);
    tutorial::top_up_charge(deck, progress, rules);
    charge::waste_or_heal(tick, deck, &mut progress.stats, outbox, rules);
    senses::wake_lamps(tick, deck, &mut outbox.events, rules);
    coherence::update(tick, deck, &mut outbox.events, rules);
    crew::spread_news(deck, &mut progress.alert, &mut progress.stats, outbox, rules);
    alert::update(deck, progress, &mut outbox.events, rules);
    ladder::send_relief(deck, progress, &mut outbox.events, rules);
    perks::run(deck, progress, outbox, rules);
    voyage::judge_run(deck, progress, &mut outbox.events, rules);
    voyage::route::award_prize(deck, progress, &mut outbox.events, rules);
    escape::advance(deck, progress, &mut outbox.events, rules);
    tutorial::follow_course(inputs, deck, &mut progress.voyage, &mut outbox.events, rules);
    // Votes are counted again, because the last player who had not voted may have fallen.
    voyage::route::count_route_votes(deck, progress, &mut outbox.events, rules);
    voyage::count_votes(deck, &mut progress.voyage, &mut outbox.events, rules);
    voyage::prepare_departure(deck, progress, outbox, rules);
    score::count(deck, progress, &mut outbox.events, rules);
    senses::update_charts(deck, rules);

    assert!(outbox.queues.are_empty(), "an effect was queued after the step that applies it");
}
