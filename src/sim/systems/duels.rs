//! Duels open, take their second for each exchange, and close.

use crate::rules::{Skill, Twist};
use crate::sim::parts::{Board, Duel, Firewall, Hand, Loyalty, Mind, Phase, Pilot, Verdict};
use crate::sim::queues::News;
use crate::sim::scene::Scene;
use crate::sim::space::Figure;
use crate::sim::{Giveaway, Happening, Id, Item, Refusal, Rig};

pub fn advance(scene: &mut Scene<'_>) {
    scene.for_each_player(Scene::tend_duel);
    scene.drain(
        |queues| &mut queues.links,
        |scene, droid, player| {
            // Either may have been taken, or have taken up with another, since the droid decided.
            let are_free = scene.things.get::<Pilot>(player).duel.is_none()
                && scene.things.find::<Mind>(droid).is_some_and(|mind| mind.loyalty.is_crew());
            if let Some((player, droid)) = scene.space.crowd.get(player).zip(scene.space.crowd.get(droid))
                && are_free
            {
                scene.open_duel(player, droid, false);
            }
        },
    );
}

impl Scene<'_> {
    pub(super) fn hack(&mut self, me: Figure, id: Id) -> Result<(), Refusal> {
        let droid = self.space.crowd.get(id).ok_or(Refusal::NoTarget)?;
        match *self.reach(me).linkable(&droid).ok_or(Refusal::OutOfReach)? {
            Mind { loyalty: Loyalty::Vacant | Loyalty::Recruit { .. }, .. } => self.take_host(me, droid),
            Mind { is_linked: true, .. } | Mind { relink_ticks: 1.., .. } => {
                return Err(Refusal::LinkBlocked);
            }
            _ => self.open_duel(me, droid, true),
        }
        Ok(())
    }

    fn open_duel(&mut self, me: Figure, droid: Figure, by_player: bool) {
        let (rules, tuning) = (self.rules, &self.rules.tuning.hacking);
        let &Rig { kind, stun_ticks, output, .. } = self.things.get(droid.id);
        let mind: &mut Mind = self.things.get_mut(droid.id);
        let was_unaware = stun_ticks > 0 || !mind.is_aware_of(me.id, rules);
        let mut their_cards: Vec<_> = rules[kind].cards.iter().map(|id| rules.card(id)).collect();
        mind.rng.shuffle(&mut their_cards);
        mind.is_linked = true;

        let (_, rig, pilot) = self.things.player(me.id);
        let board = Board {
            kind,
            was_unaware,
            mine: Firewall::new(rig.output.firewall.saturating_add(
                rules.firmware.firewall.saturating_mul(pilot.firmware.level(Skill::Hacking)),
            )),
            theirs: Firewall::new(output.firewall_when(was_unaware)),
            is_attacking: by_player,
            exchanges_left: tuning.attacks_each.saturating_mul(2),
            exchanges: Vec::new(),
            is_silenced: false,
            phase: Phase::Choosing,
            phase_ticks_left: tuning.choice_ms.ticks(),
        };
        (pilot.duel, pilot.lock) =
            (Some(Duel { opponent: droid.id, board, their_cards, spent: Vec::new() }), None);
        self.tell(me, Happening::LinkOpened { with: kind, by_player });
    }

    pub(super) fn play_card(&mut self, me: Figure, slot: u8) -> Result<(), Refusal> {
        let (rules, tuning) = (self.rules, &self.rules.tuning.hacking);
        let Pilot { duel, cards, .. } = self.things.get_mut(me.id);
        let duel = in_phase(duel.as_mut(), Phase::Choosing)?;
        let card = if slot == tuning.hand {
            rules.card(&tuning.built_in)
        } else {
            let card = cards.take(Hand::Duel, slot, rules).ok_or(Refusal::EmptySlot)?;
            duel.spent.push(card);
            card
        };
        let exchange = duel.board.exchange(card, duel.their_cards[0], rules);
        duel.their_cards.rotate_left(1);
        (duel.board.phase, duel.board.phase_ticks_left) = (Phase::Resolving, tuning.exchange_ms.ticks());
        if exchange.mine().exploit.twist == Some(Twist::Draw) {
            cards.draw_strongest(rules);
        }
        self.tell(me, Happening::CardsMet(exchange));
        self.practise(me, Skill::Hacking);
        Ok(())
    }

    pub(super) fn disconnect(&mut self, me: Figure) -> Result<(), Refusal> {
        in_phase(self.things.get_mut::<Pilot>(me.id).duel.as_mut(), Phase::Choosing)?;
        self.end_duel(me, Verdict::Dropped);
        Ok(())
    }

    pub(super) fn move_in(&mut self, me: Figure) -> Result<(), Refusal> {
        let droid = self.claim(me)?;
        self.take_host(me, droid);
        Ok(())
    }

    pub(super) fn recruit(&mut self, me: Figure) -> Result<(), Refusal> {
        let droid = self.claim(me)?;
        let holds = self.things.get::<Rig>(droid.id).output.drive.is_none().then_some(droid.pos.cell());
        let mind: &mut Mind = self.things.get_mut(droid.id);
        *mind = Mind::new(Loyalty::Recruit { master: me.id, holds }, mind.post, mind.rng.clone());
        self.progress.stats.recruits += 1;
        self.tell(droid, Happening::Recruited);
        Ok(())
    }

    /// Closes a duel that is won: the droid leaves the crew, and gives up the card that it was about to play.
    fn claim(&mut self, me: Figure) -> Result<Figure, Refusal> {
        let duel = in_phase(self.things.get_mut::<Pilot>(me.id).duel.as_mut(), Phase::Won)?;
        let (id, prize) = (duel.opponent, duel.their_cards[0]);
        let droid = self.space.crowd.get(id).ok_or(Refusal::NoTarget)?;
        self.close_link(me.id);
        self.progress.deck.crew_left -= 1;

        // With a full deck, the card is left behind.
        _ = self.receive(me, Item::Card(prize));
        Ok(droid)
    }

    fn tend_duel(&mut self, me: Figure) {
        let tuning = &self.rules.tuning.hacking;
        let Some(duel) = &mut self.things.get_mut::<Pilot>(me.id).duel else { return };
        let board = &mut duel.board;
        if self.space.crowd.get(duel.opponent).is_none() {
            return self.end_duel(me, Verdict::Broken);
        }
        board.phase_ticks_left -= 1;
        if board.phase_ticks_left > 0 {
            return;
        }
        board.phase_ticks_left = tuning.choice_ms.ticks();
        match (board.phase, board.verdict()) {
            (Phase::Choosing, _) => {
                self.play_card(me, tuning.hand).expect("the built-in exploit can always be played")
            }
            (Phase::Won, _) => self.recruit(me).expect("the droid is beaten, and stands"),
            (Phase::Resolving, None) => board.phase = Phase::Choosing,
            (Phase::Resolving, Some(Verdict::Won)) => {
                board.phase = Phase::Won;
                self.progress.stats.duels_won += 1;
                self.events.push(
                    me,
                    Happening::DuelEnded {
                        with: board.kind,
                        verdict: Verdict::Won,
                        is_silenced: board.is_silenced,
                    },
                );
            }
            (Phase::Resolving, Some(verdict)) => self.end_duel(me, verdict),
        }
    }

    /// Ends the player's duel, if there is one, in any way but a win.
    pub(super) fn end_duel(&mut self, me: Figure, verdict: Verdict) {
        let rules = self.rules;
        let Some(Duel { opponent, board: Board { kind, is_silenced, .. }, .. }) = self.close_link(me.id)
        else {
            return;
        };
        self.tell(me, Happening::DuelEnded { with: kind, verdict, is_silenced });
        if verdict == Verdict::Lost {
            self.progress.stats.duels_lost += 1;
            let rig: &mut Rig = self.things.get_mut(me.id);
            let brain = rig.brain_mut(rules);
            let damage = rules.tuning.hacking.lost_brain_pct.of(rules[brain.kind].integrity);
            brain.integrity = u32::from(brain.integrity).saturating_sub(damage) as u16;
            let damaged =
                Happening::ModuleDamaged { module: brain.kind, integrity_pct: brain.integrity_pct(rules) };
            rig.refresh(rules);
            self.tell(me, damaged);
        }
        if let Some(droid) = self.space.crowd.get(opponent).filter(|_| !is_silenced) {
            self.rouse(droid, me.id, Giveaway::Hacked);
            if verdict == Verdict::Lost {
                self.things.get_mut::<Mind>(opponent).bears_alarm = false;
                self.queues.news.push(opponent, News::Alarm { place: me.pos, intruder: me.id });
                self.tell(droid, Happening::RaisedAlarm);
            }
        }
    }

    fn close_link(&mut self, player: Id) -> Option<Duel> {
        let pilot: &mut Pilot = self.things.get_mut(player);
        let duel = pilot.duel.take()?;
        pilot.cards.0.extend(&duel.spent);
        if let Some(mind) = self.things.find_mut::<Mind>(duel.opponent) {
            (mind.is_linked, mind.relink_ticks) = (false, self.rules.tuning.hacking.relink_ms.ticks());
        }
        Some(duel)
    }
}

fn in_phase(duel: Option<&mut Duel>, phase: Phase) -> Result<&mut Duel, Refusal> {
    Some(duel.ok_or(Refusal::NoLink)?).filter(|duel| duel.board.phase == phase).ok_or(Refusal::NotYourTurn)
}
