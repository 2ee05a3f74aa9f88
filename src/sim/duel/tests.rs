use crate::bot::duellist;
use crate::sim::tests::*;

/// A duel with an unaware lancer that holds nothing but `theirs`, with these firewalls.
fn duel(mine: &[&str], theirs: &str, firewalls: (u8, u8)) -> Scenario {
    let mut scenario = Scenario::row("%@l%s%", |rules| {
        dormant_crew(rules);
        rules.droids.iter_mut().for_each(|droid| droid.cards = vec![theirs.into()]);
    });
    scenario.deal(mine).command(Command::Use);
    scenario.change_pilot(|pilot, _| {
        let board = &mut pilot.duel.as_mut().unwrap().board;
        (board.mine, board.theirs) = (Firewall::new(firewalls.0), Firewall::new(firewalls.1));
    });
    scenario
}

impl Scenario {
    /// Plays a card and waits out the exchange; returns both firewalls as it left them.
    fn play(&mut self, slot: u8) -> (u8, u8) {
        let board = self.command(Command::Play(slot)).view().duel.unwrap().board;
        self.run(29, WAIT);
        (board.mine.left, board.theirs.left)
    }

    fn verdicts(&self, wanted: DuelResult) -> usize {
        self.count(PLAYER, |what| matches!(what, Happening::DuelEnded { result, .. } if result == wanted))
    }
}

#[test]
fn a_counter_of_the_same_suit_blocks_its_strength_and_any_other_half() {
    assert_eq!(duel(&["spike"], "maggot", (6, 6)).play(0), (6, 3), "Spike 4 against Worm 2");
    assert_eq!(duel(&["spike"], "nail", (6, 6)).play(0), (6, 4), "Spike 4 against Spike 2");
    assert_eq!(duel(&["spike"], "borer", (6, 6)).play(0), (6, 4), "half of 5 is rounded down");
    assert_eq!(duel(&["nail"], "harpoon", (6, 6)).play(0), (6, 6));
}

#[test]
fn the_sides_swap_each_exchange_takes_a_second_and_after_three_attacks_each_the_link_drops() {
    let mut scenario = duel(&["spike"; 6], "worm", (20, 20));
    let (lancer, start) = (scenario.id("lancer"), scenario.sim.tick());
    assert_eq!(
        [0; 6].map(|slot| scenario.play(slot)),
        [(20, 18), (18, 18), (18, 16), (16, 16), (16, 14), (14, 14)]
    );
    assert_eq!((scenario.sim.tick() - start, scenario.verdicts(DuelResult::Dropped)), (180, 1));
    assert_eq!(scenario.count(lancer, is!(GaveChase { why: Giveaway::Hacked, .. })), 1);
    assert_eq!(
        (scenario.command(Command::Hack(lancer)).refused(Refusal::LinkBlocked), scenario.sim.stats().alarms),
        (1, 0)
    );
}

#[test]
fn a_duel_needs_close_range_and_nothing_between() {
    for (row, opens) in [("%@.l%", true), ("%@..l%", false), ("%@=l%", false), ("%@+l%", false)] {
        let mut scenario = Scenario::row(row, dormant_crew);
        assert_eq!(
            scenario.command(Command::Hack(scenario.id("lancer"))).view().duel.is_some(),
            opens,
            "{row}"
        );
    }
}

#[test]
fn a_firewall_comes_from_the_brain_and_an_unaware_droid_has_half() {
    let firewalls = |prepare: fn(&mut Scenario, Id)| {
        let mut scenario = Scenario::row("%@l%", dormant_crew);
        let lancer = scenario.id("lancer");
        prepare(&mut scenario, lancer);
        let shown = scenario.view().contact(lancer).unwrap().firewall().unwrap().0;
        let board = scenario.command(Command::Use).view().duel.unwrap().board;
        assert_eq!(shown, board.theirs.left);
        (board.mine.left, board.theirs.left)
    };
    let whole = Scenario::row("%@l%", dormant_crew).rig(Id(4)).output.firewall;
    assert_eq!(firewalls(|_, _| {}), (8, whole / 2));
    assert_eq!(firewalls(|scenario, _| scenario.set_integrity(PLAYER, "brain", 20)), (6, whole / 2));

    assert_eq!(
        firewalls(|scenario, id| {
            scenario.change_mind(id, |mind| mind.note(PLAYER, Vec2::ZERO, Giveaway::Hurt).chase_ticks = 90)
        }),
        (8, whole)
    );
}

#[test]
fn the_hand_is_the_top_five_duel_cards_and_they_return_to_the_bottom() {
    let mut scenario = duel(&["key", "nail", "spike", "maggot", "worm", "drip", "flood"], "ping", (20, 20));
    let hand = |scenario: &Scenario| {
        scenario
            .view()
            .cards
            .hand(Hand::Duel, &scenario.sim.rules)
            .map(|card| scenario.sim.rules[card].id.to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(hand(&scenario), ["nail", "spike", "maggot", "worm", "drip"]);
    scenario.play(1);
    assert_eq!(hand(&scenario), ["nail", "maggot", "worm", "drip", "flood"]);
    scenario.play(0);
    assert_eq!(
        scenario.command(Command::Disconnect).cards(),
        ["key", "maggot", "worm", "drip", "flood", "spike", "nail"]
    );
}

#[test]
fn with_no_cards_or_no_choice_the_built_in_exploit_is_played() {
    let mut scenario = duel(&[], "ping", (9, 9));
    assert_eq!(scenario.command(Command::Play(0)).refused(Refusal::EmptySlot), 1);
    scenario.play(5);
    let waiting = scenario.sim.tick();
    assert_eq!(scenario.until(WAIT, PLAYER, is!(CardsMet(_))) - waiting, 300);
}

#[test]
fn the_next_suit_shows_and_with_a_scanner_the_whole_card() {
    let mut scenario = duel(&[], "borer", (9, 9));
    let next = |scenario: &Scenario| {
        scenario.view().duel.map(|duel| (duel.next_suit, duel.their_cards.first().copied())).unwrap()
    };
    assert_eq!(next(&scenario), (crate::rules::Suit::Worm, None));
    assert_eq!(next(scenario.refit(&[], &["scanner"])).1, Some(scenario.sim.rules.card("borer")));
}

#[test]
fn a_duellist_can_do_nothing_else() {
    let mut scenario = duel(&["spike"; 2], "ping", (9, 9));
    let pos = scenario.pos(PLAYER);
    scenario
        .run(20, Input { fire: Some(Bearing::new(0)), ..moving(0, 1) })
        .command(Command::Leave)
        .command(Command::MoveIn);
    scenario.command(Command::Play(0)).command(Command::Play(0));
    assert_eq!((scenario.pos(PLAYER), scenario.sim.stats().shots_fired), (pos, 0));
    assert_eq!([Refusal::InDuel, Refusal::NotYourTurn].map(|why| scenario.refused(why)), [1, 2]);
}

#[test]
fn losing_damages_the_brain_and_sounds_the_alarm() {
    let mut scenario = duel(&[], "harpoon", (2, 9));
    assert_eq!([5, 5].map(|slot| scenario.play(slot)), [(2, 9), (0, 9)]);
    assert_eq!(
        (scenario.verdicts(DuelResult::Lost), scenario.rig(PLAYER).brain_pct(&scenario.sim.rules)),
        (1, 65)
    );
    assert_eq!((scenario.view().alert_level, scenario.view().alert_cause), (1, AlertCause::Alarm));
    assert_eq!(scenario.part::<Mind>(scenario.id("sentry")).target, Some(PLAYER));
}

#[test]
fn each_twist_bends_the_rules() {
    assert_eq!(duel(&["needle"], "harpoon", (9, 9)).play(0), (9, 6), "pierce");
    assert_eq!(duel(&["redline"], "ping", (9, 9)).play(0), (6, 1), "burn");
    assert_eq!(duel(&["redline"], "ping", (2, 9)).play(0), (1, 1), "burn spares the last point");
    let after = |cards: &[&str], theirs, slots: &[u8]| {
        let mut scenario = duel(cards, theirs, (9, 9));
        slots.iter().map(|&slot| scenario.play(slot)).last().unwrap()
    };
    assert_eq!(after(&["mirror"], "spike", &[5, 0]), (8, 6), "reflect");
    assert_eq!(after(&["mimic"], "spike", &[5, 0]), (9, 9), "wild");
    assert_eq!(after(&["stall"], "harpoon", &[0, 5]), (9, 9), "stun");
    assert_eq!(after(&["leech"], "spike", &[5, 5, 0]), (7, 7), "leech");
    assert_eq!(after(&["patch"], "spike", &[5, 5, 0]), (8, 9), "mend");

    let mut drawing =
        duel(&["fetch", "nail", "nail", "nail", "nail", "drip", "harpoon", "maggot"], "ping", (9, 9));
    drawing.play(0);
    assert_eq!(drawing.cards()[0], "harpoon");

    let mut lingering = duel(&["siege"], "ping", (9, 9));
    lingering.play(0);
    assert_eq!(lingering.view().duel.unwrap().board.exchanges_left, 7);

    let mut silent = duel(&["hush"], "harpoon", (1, 9));
    silent.play(0);
    silent.play(5);
    assert_eq!(
        (silent.verdicts(DuelResult::Lost), silent.sim.stats().alarms, silent.threat(silent.id("lancer"))),
        (1, 0, 0)
    );
}

#[test]
fn a_glitch_drone_opens_a_duel_and_attacks_first() {
    let mut scenario = Scenario::row("%@*....g%", |_| {});
    let drone = scenario.id("glitch");
    scenario.until(WAIT, PLAYER, is!(LinkOpened { by_player: false, .. }));
    let board = scenario.view().duel.unwrap().board;
    assert_eq!((board.is_attacking, board.was_unaware), (false, false));
    assert_eq!(scenario.run(290, WAIT).count(drone, is!(LostTrack { .. })), 0);
}

#[test]
fn a_duel_breaks_off_when_either_body_is_destroyed() {
    let mut scenario = duel(&["spike"], "ping", (9, 9));
    scenario.change(PLAYER, |_, rig| (rig.charge, rig.chassis) = (0, 1));
    scenario.until(WAIT, PLAYER, is!(DuelEnded { result: DuelResult::Broken, .. }));
    scenario.sim.check_invariants();

    let mut scenario = Scenario::row("%@mz%", idle_crew);
    let (messenger, post) = (scenario.id("messenger"), scenario.id("shock_post"));
    scenario.change(messenger, |_, rig| rig.chassis = 1);
    scenario.command(Command::Hack(messenger));
    scenario.until(WAIT, PLAYER, is!(DuelEnded { result: DuelResult::Broken, .. }));
    assert_eq!(scenario.count(post, is!(Fired { .. })), 1);
    scenario.sim.check_invariants();
}

/// `cargo test --lib duels_reward_thought -- --nocapture` prints the figures.
#[test]
fn duels_reward_thought() {
    const DEALS: u32 = 100;
    let rules = first_edition().edited(dormant_crew).unwrap();
    let wins = |glyph: char, choose: fn(&DuelView, &View) -> u8| {
        let won = (0..DEALS).filter(|seed| {
            let mut scenario = Scenario::set_up(
                &format!("%%%%\n%@{glyph}%\n%%%%"),
                &Setup::new(seed.to_string()),
                rules.clone(),
            );
            scenario.command(Command::Use);
            while let Some(duel) = scenario.view().duel.filter(|duel| duel.board.phase == Phase::Choosing) {
                scenario.play(choose(&duel, &scenario.view()));
            }
            scenario.sim.stats().duels_won == 1
        });
        won.count() as u32
    };
    let crew = rules.droid_kinds().filter(|&kind| kind != rules.player_droid());
    let rows: Vec<_> = crew
        .map(|kind| {
            (&rules[kind].name, wins(rules[kind].glyph, |_, _| 0), wins(rules[kind].glyph, duellist::choose))
        })
        .collect();
    let (first, chosen) = rows.iter().fold((0, 0), |all, row| (all.0 + row.1, all.1 + row.2));
    let duels = DEALS * rows.len() as u32;
    #[expect(clippy::disallowed_macros, reason = "a test may print")]
    {
        println!("{rows:?}\nof {duels}: the first card wins {first}, and choosing wins {chosen}");
    }
    assert!((chosen - first) * 100 >= 25 * duels, "{rows:?}");
}

#[test]
fn both_cards_are_heard_in_turn_and_the_opponents_from_its_side() {
    let sounds = duel(&["needle"], "maggot", (6, 6)).command(Command::Play(0)).view().sounds;
    let [attack, counter] = ["needle", "maggot"]
        .map(|card| sounds.iter().find(|heard| heard.variant.as_deref() == Some(card)).unwrap());
    assert_eq!((&*attack.voice, &*counter.voice), ("spike", "worm"));
    assert!(attack.bearing.is_none() && counter.bearing.is_some() && attack.delay_ms < counter.delay_ms);
}
