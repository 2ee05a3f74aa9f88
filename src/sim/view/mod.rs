//! What one player perceives. A view is built on demand, so verifying pays nothing for it.

mod climax;
mod company;
mod contact;
mod cue;
mod hearing;
mod host;
mod overview;
mod scenery;
mod station;
mod warnings;

use std::sync::Arc;

use legion::IntoQuery;
use legion::storage::Component;

pub use self::climax::EscapeView;
pub use self::company::Teammate;
pub use self::contact::{Allegiance, Contact};
pub use self::hearing::Heard;
pub use self::host::{RecruitClock, Stay, Trail};
pub use self::overview::Spot;
pub use self::scenery::Scenery;
pub use self::station::Remote;
pub use self::warnings::{Sight, Warning};
use super::combat::Shot;
use super::crew::Mind;
use super::reach::Reach;
use super::{
    Activity, AlertCause, Board, Body, Cards, Chart, Chore, Event, Fatigue, Figure, Firmware, Footprint,
    Giveaway, HANGAR, Happening, Id, Item, Kind, LastChance, LiveDeck, Outcome, Passage, Patch, Pilot, Ping,
    Progress, Rig, Sim, Space, Stats, Strain, Usable, VoyageStatus, Wire, encounters, tutorial,
};
use crate::math::{Cell, Fx, Vec2};
use crate::rules::{Aim, Area, CardKind, Encounter, Exercise, ModuleKind, PieceKind, Rules, Sense, Suit};
use crate::work::{self, Task};

/// All that a player knows of the world, and so all that a bot may.
#[derive(Clone, Debug)]
pub struct View {
    pub rules: Rules,
    pub tick: u32,
    pub outcome: Outcome,
    /// The tick in which the outcome was decided.
    pub ended_tick: Option<u32>,
    pub stats: Stats,
    /// `None` under rules with no score.
    pub score: Option<super::Score>,
    /// What wins a run that is no voyage, if anything does.
    pub deck_aim: Option<Aim>,
    pub crew_in_all: u16,
    pub crew_left: u16,
    /// From zero.
    pub alert_level: u8,
    pub alert_cause: AlertCause,
    pub id: Id,
    pub body: Body,
    pub rig: Rig,
    /// The chassis of the core, while it is inside a host.
    pub core_chassis: Option<u16>,
    pub coherence: u16,
    pub strain: Option<Strain>,
    /// `None` for a bare core, and in rules with no ladder.
    pub stay: Option<Stay>,
    /// In `Id` order. Empty in rules with no ladder.
    pub recruit_clocks: Vec<RecruitClock>,
    pub last_chance: Option<LastChance>,
    /// Whether nothing can see this player: in the static of a last chance, or while lurking.
    pub is_hidden: bool,
    pub area: Area,
    pub is_lit: bool,
    /// `None` while the cover holds.
    pub giveaway: Option<Giveaway>,
    /// Whether one of the crew is chasing this player, whatever their cover.
    pub is_hunted: bool,
    /// A droid this near sees through the cover.
    pub checked_within: Fx,
    pub is_in_the_cordon: bool,
    /// Whether a lockdown keeps the doors shut to this player.
    pub is_shut_out: bool,
    pub cargo: Vec<Item>,
    pub cards: Cards,
    pub duel: Option<DuelView>,
    pub fatigue: Fatigue,
    /// How many cards they have upgraded or removed on this station.
    pub jobs_done: u8,
    /// Those that a stop or a prize has given. While there are any, `jobs_done` is zero.
    pub free_jobs: u8,
    pub lock: Option<LockState>,
    /// The first is what Use would act on.
    pub usables: Vec<Usable>,
    /// In `Id` order.
    pub contacts: Vec<Contact>,
    /// Droids that are out of sight, and on the radar.
    pub blips: Vec<Vec2>,
    pub trails: Vec<Trail>,
    pub warnings: Vec<Warning>,
    /// The patches in sight.
    pub fields: Vec<(Cell, Patch)>,
    /// Whether the player stands in a field that blinds this body.
    pub is_fogged: bool,
    /// Those that the player knows of. One that has lost an end counts as cut.
    pub wires: Vec<Wire>,
    /// Each armed beam in sight, with its emitter.
    pub beams: Vec<(Id, Footprint)>,
    /// What the hacked terminals of this deck can set off.
    pub devices: Vec<Remote>,
    /// The set piece that the player is in, or is near and can see into.
    pub piece: Option<PieceKind>,
    /// In the order they were fired.
    pub tracers: Vec<Tracer>,
    pub sounds: Vec<Heard>,
    /// What the player saw or felt happen in the last tick.
    pub events: Vec<Event>,
    pub chart: Arc<Chart>,
    /// Where the last few of the crew are.
    pub revealed: Vec<Vec2>,
    pub chore: Option<Chore>,
    pub firmware: Firmware,
    /// `None` in a skirmish.
    pub voyage: Option<VoyageStatus>,
    /// What the map and the tape point to: the objective, the lift towards it, the warp pad or the tutorial's stop.
    pub waypoint: Option<Vec2>,
    /// `None` unless this deck has a guardian that is not yet beaten.
    pub fight: Option<super::Fight>,
    pub escape: Option<EscapeView>,
    pub encounter: Option<Encounter>,
    /// How far east the purge has swept, while it does.
    pub purge_front: Option<Fx>,
    /// Every other seat, in order. Players know this much of each other through any wall.
    pub company: Vec<Teammate>,
    /// The place among the offers of the station that this player has voted for.
    pub vote: Option<u8>,
    /// Why each deal of the stop would be refused, if it would. It is empty until a course is set.
    pub deal_refusals: Vec<Option<super::Refusal>>,
    /// Those that still show, with whose each is.
    pub pings: Vec<(Id, Ping)>,
}

#[derive(Clone, Debug, Hash)]
pub struct DuelView {
    pub opponent: Id,
    pub board: Board,
    pub next_suit: Suit,
    /// The droid's next cards, as far as they show. A scanner shows more, and in edition 1 none shows without it.
    pub their_cards: Vec<CardKind>,
    pub offer: Vec<CardKind>,
    /// The player's cards that are out of the stack until the link closes.
    pub spent: Vec<CardKind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LockState {
    pub target: Id,
    /// False while it holds fire.
    pub has_shot: bool,
}

/// A shot in flight.
#[derive(Clone, Copy, Debug)]
pub struct Tracer {
    pub weapon: ModuleKind,
    pub origin: Vec2,
    pub pos: Vec2,
}

impl View {
    pub fn contact(&self, id: Id) -> Option<&Contact> {
        self.contacts.iter().find(|contact| contact.id == id)
    }

    pub fn distance_to(&self, point: Vec2) -> Fx {
        (point - self.body.pos).length()
    }

    pub fn has(&self, sense: Sense) -> bool {
        self.rig.output.senses.has(sense)
    }

    /// It changes when the player comes to another deck.
    pub fn place(&self) -> Option<(u16, u8)> {
        self.voyage.as_ref().map(|status| (status.station.level, status.deck))
    }

    /// Whether this deck's crew is what is left to deal with.
    pub fn is_clearing(&self) -> bool {
        self.voyage.as_ref().map_or(self.deck_aim == Some(Aim::Clear), VoyageStatus::is_clearing)
    }

    /// What the tutorial asks for now.
    pub fn exercise(&self) -> Option<Exercise> {
        Some(self.voyage.as_ref()?.stop(&self.rules)?.exercise)
    }

    /// What the warp screen would offer, if the player can open it from here.
    pub fn warp_offers(&self) -> Option<&super::Offers> {
        let is_at_the_pad = self.usables.iter().any(|usable| matches!(usable, Usable::Pad(_)));
        Some(&self.voyage.as_ref().filter(|status| is_at_the_pad && status.offers_a_warp())?.offers)
    }

    pub fn has_a_star_map(&self) -> bool {
        self.voyage.as_ref().is_some_and(|status| status.itinerary.is_some())
    }

    pub fn total_score(&self) -> Option<u64> {
        Some(self.score?.total(self.rules.tuning.score.as_ref()?))
    }

    pub fn is_in_a_host(&self) -> bool {
        self.core_chassis.is_some()
    }
}

/// One player, looking at the world.
struct Observer<'a> {
    me: Figure,
    body: &'a Body,
    rig: &'a Rig,
    pilot: &'a Pilot,
    deck: &'a LiveDeck,
    space: &'a Space,
    rules: &'a Rules,
}

impl Sim {
    pub(crate) fn view(&self, player: u8) -> View {
        let (id, deck) = (Id(player.into()), &self.deck);
        let Some(pilot) = deck.things.find(id) else { panic!("there is no player {player}") };
        let (body, rig, space) = (deck.things.get(id), deck.things.get(id), &deck.space);
        let observer =
            Observer { me: Figure::droid(id, body, rig), body, rig, pilot, deck, space, rules: &self.rules };
        observer.view(&self.progress, self.outbox.events.on_this_deck())
    }
}

impl Observer<'_> {
    fn part<T: Component>(&self, id: Id) -> Option<&T> {
        self.deck.things.find(id)
    }

    fn view(&self, progress: &Progress, events: &[Event]) -> View {
        let Self { me, body, rig, pilot, deck, space, rules } = *self;
        let (reach, square) = (Reach::of(me, deck, rules), space.terrain.square(me.pos.cell()));
        let usables = if rig.stands() { reach.usables() } else { Vec::new() };
        let company = self.company();
        let others =
            space.crowd.all().iter().chain(space.furniture.all()).filter(|figure| figure.id != me.id);
        let mut contacts: Vec<_> = others.filter_map(|figure| self.contact(figure, &usables)).collect();
        contacts.extend(pilot.coherence.phantom.and_then(|phantom| self.phantom_contact(phantom)));
        contacts.extend(company.iter().filter_map(|mate| self.fallen_contact(mate)));
        contacts.sort_unstable_by_key(|contact| contact.id);
        work::count(Task::Description, 1);
        work::count(Task::Contact, contacts.len() + events.len());
        let waypoint = self.waypoint(progress);
        let is_in_the_cordon = deck.cordon(rules).is_some_and(|ground| ground.covers(self.me.pos, Fx::ZERO));
        for contact in &mut contacts {
            contact.leads_to = deck.state.ways.iter().find(|way| way.id == contact.id).map(|way| way.deck);
            contact.is_prize =
                deck.state.prize == Some(contact.id) && progress.status().is_none_or(|status| !status.is_met);
            contact.is_waypoint = waypoint == Some(contact.body.pos);
        }

        let is_contact = |id| contacts.binary_search_by_key(&id, |contact| contact.id).is_ok();
        let on_radar = space.crowd.all().iter().filter(|droid| {
            droid.id != me.id && self.senses_at(Sense::Radar, droid.pos) && !is_contact(droid.id)
        });
        let revealed = space
            .crowd
            .all()
            .iter()
            .filter(|droid| deck.state.last_few_revealed && deck.things.is_crew(droid.id));
        View {
            rules: rules.clone(),
            tick: progress.tick,
            outcome: progress.outcome,
            ended_tick: progress.ending.map(|ending| ending.tick),
            stats: progress.stats,
            score: progress.score.as_ref().map(|keeper| keeper.score),
            deck_aim: progress.deck_aim,
            crew_in_all: deck.state.crew_in_all,
            crew_left: deck.state.crew_left,
            alert_level: progress.alert.level,
            alert_cause: progress.alert.cause,
            id: me.id,
            body: *body,
            rig: rig.clone(),
            core_chassis: pilot.core.as_ref().map(|core| core.chassis),
            coherence: pilot.coherence.points(),
            strain: pilot.coherence.strain,
            stay: self.stay(),
            recruit_clocks: self.recruit_clocks(),
            last_chance: pilot.last_chance,
            is_hidden: pilot.is_hidden(body, rig, square.is_lit(), rules),
            area: square.area,
            is_lit: square.is_lit(),
            giveaway: pilot.giveaway(rig, square.area, rules),
            is_hunted: self.is_hunted(),
            checked_within: progress.alert.checked_within(rig, is_in_the_cordon, rules),
            is_in_the_cordon,
            is_shut_out: reach.is_shut_out(),
            cargo: pilot.cargo.clone(),
            cards: pilot.cards.clone(),
            duel: self.duel(),
            fatigue: pilot.fatigue.clone(),
            jobs_done: pilot.jobs_counted(),
            free_jobs: pilot.free_jobs,
            lock: pilot.lock.map(|lock| LockState {
                target: lock.target,
                has_shot: self.has_shot(lock.target) == Some(true),
            }),
            usables,
            blips: on_radar.map(|droid| droid.pos).collect(),
            trails: self.trails(),
            warnings: self.warnings(is_contact),
            fields: self.fields(),
            is_fogged: square.fields.blinds() && !rig.output.senses.pierce_smoke,
            wires: self.wires(),
            beams: self.beams(is_contact),
            devices: self.devices(),
            piece: self.piece(),
            tracers: self.tracers(),
            sounds: self.hear(events),
            events: events
                .iter()
                .filter(|event| self.perceives(event, is_contact(event.subject)))
                .copied()
                .collect(),
            contacts,
            chart: Arc::clone(&pilot.chart),
            revealed: revealed.map(|droid| droid.pos).collect(),
            chore: pilot.chore,
            firmware: pilot.firmware.clone(),
            voyage: progress.status().cloned(),
            waypoint,
            fight: deck.state.fight,
            escape: self.escape(),
            encounter: deck.state.encounter,
            purge_front: encounters::purge_front(0, deck, rules),
            company,
            vote: pilot.vote.map(|vote| vote.station),
            deal_refusals: self.deal_refusals(progress),
            pings: self.pings(progress.tick),
        }
    }

    fn deal_refusals(&self, progress: &Progress) -> Vec<Option<super::Refusal>> {
        let Some(layover) = progress.status().and_then(VoyageStatus::layover) else { return Vec::new() };
        let refusal = |slot| super::voyage::route::quote(self.me, slot, layover, self.deck, self.rules).err();
        (0..layover.deals.len() as u8).map(refusal).collect()
    }

    fn is_hunted(&self) -> bool {
        <&Mind>::query()
            .iter(self.deck.things.world())
            .any(|mind| mind.target == Some(self.me.id) && mind.activity() == Activity::Hunting)
    }

    fn waypoint(&self, progress: &Progress) -> Option<Vec2> {
        let deck = &self.deck.state;
        let prize = || Some(self.space.figure(deck.prize?)?.pos);
        let Some(status) = progress.status() else { return prize() };
        if let Some(stop) = status.stop(self.rules) {
            let host = tutorial::next_host(stop, self.deck, self.rules);
            Some(host.map_or(stop.at.cell().centre(), |host| host.pos))
        } else if status.is_tutorial() {
            None
        } else if status.deck != status.goal_deck() {
            let next = if status.deck == HANGAR { status.goal_deck() } else { HANGAR };
            deck.ways
                .iter()
                .find(|way| (way.deck, way.passage) == (next, Passage::Lift))
                .map(|way| way.cell.centre())
        } else if status.is_met {
            Some(deck.entry.centre())
        } else {
            prize()
        }
    }

    fn duel(&self) -> Option<DuelView> {
        let duel = self.pilot.duel.as_ref()?;
        let has_scanner = self.rig.output.senses.has(Sense::Scanner);
        let shown = match self.rules.open_duels() {
            Some(_) if has_scanner || duel.board.effects.is_revealed => usize::MAX,
            Some(open) => open.shown_cards.into(),
            None => has_scanner.into(),
        };
        Some(DuelView {
            opponent: duel.opponent,
            board: duel.board.clone(),
            next_suit: self.rules[duel.their_cards[0]].exploit()?.suit,
            their_cards: duel.their_cards.iter().copied().take(shown).collect(),
            offer: duel.offer.clone(),
            spent: duel.spent.clone(),
        })
    }

    /// Whether waiting would get a shot off: the target is exposed, and the weapon can be brought to bear.
    fn has_shot(&self, target: Id) -> Option<bool> {
        let direction =
            self.space.smart_aim(&self.me, self.rig.weapon(self.rules)?.1, &self.space.figure(target)?)?;
        Some(
            !(self.rig.output.handling.turns_only_on_the_move
                && self.rig.must_turn_for(direction - self.body.heading, self.rules)),
        )
    }

    /// For what gives its own light: shots, sparks and blasts.
    fn sees_flash_at(&self, point: Vec2) -> bool {
        self.me.pos.is_within(self.rig.output.senses.sight(self.rules), point)
            && self.space.terrain.has_sight(self.me.pos, point)
    }

    fn tracers(&self) -> Vec<Tracer> {
        let mut shots: Vec<_> = <(&Id, &Shot)>::query()
            .iter(self.deck.things.world())
            .filter(|(_, shot)| self.sees_flash_at(shot.pos()))
            .collect();
        shots.sort_unstable_by_key(|&(id, _)| *id);
        shots
            .into_iter()
            .map(|(_, shot)| Tracer { weapon: shot.weapon, origin: shot.origin, pos: shot.pos() })
            .collect()
    }

    fn perceives(&self, event: &Event, is_subject_seen: bool) -> bool {
        match event.what {
            // The station announces these.
            Happening::Ended(..)
            | Happening::Boarded { .. }
            | Happening::TookCommand
            | Happening::LastFewRevealed
            | Happening::RaisedAlarm
            | Happening::AlertChanged { .. }
            | Happening::Reinforced
            | Happening::Followed
            | Happening::ReliefCame
            | Happening::PursuerCame
            | Happening::ConductBroken(_)
            | Happening::ObjectiveMet { .. }
            | Happening::ObjectiveRuined
            | Happening::Countdown { .. }
            | Happening::EscapeBegan { .. }
            | Happening::Sealed
            | Happening::BlewOut
            | Happening::DroppedIn
            | Happening::PhaseBegan { .. }
            | Happening::GuardianBeaten(_)
            | Happening::PurgeBegan
            | Happening::NanitesGone => true,
            // Players tell each other these.
            Happening::Pinged { .. }
            | Happening::Rebooted { .. }
            | Happening::Voted { .. }
            | Happening::Departed
            | Happening::Returned => true,
            Happening::Gave { to, .. } if to == self.me.id => true,
            // The crew's count drops wherever a droid dies, so this tells nothing new.
            Happening::Destroyed { .. } if matches!(event.kind, Kind::Droid(_)) => true,
            // A player knows when a recruit is lost to them.
            Happening::BurntOut | Happening::Dismissed => true,
            Happening::Acted { footprint, .. } if footprint.covers(self.me.pos, self.me.radius) => true,
            // A terminal reports on what it commands.
            Happening::Actuated { side: super::Side::Player, .. } => true,
            Happening::Tripped { by } if by == self.me.id => true,
            Happening::Actuated { footprint, .. } if footprint.covers(self.me.pos, self.me.radius) => true,
            Happening::Impact { .. } => self.sees_flash_at(event.at),
            _ if is_subject_seen || event.subject == self.me.id => true,
            Happening::Fired { .. }
            | Happening::Exploded { .. }
            | Happening::Destroyed { .. }
            | Happening::Spread { .. }
            | Happening::Acted { .. }
            | Happening::DashEnded(_)
            | Happening::Unlocked(_)
            | Happening::Cleared
            | Happening::Welded
            | Happening::Spilled { .. }
            | Happening::Caught { .. }
            | Happening::Quenched { .. }
            | Happening::Conducted
            | Happening::Shuttered
            | Happening::Actuated { .. }
            | Happening::WireCut
            | Happening::Rumbled { .. }
            | Happening::Bombarded(_)
            | Happening::GaveChase { .. } => self.sees_flash_at(event.at),
            _ => false,
        }
    }
}
