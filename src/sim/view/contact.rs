//! What a player's sensors make of one thing in sight.

use super::{Observer, Sight, Teammate};
use crate::math::{Fx, Vec2};
use crate::rules::{Sense, VariantKind};
use crate::sim::cargo::Contents;
use crate::sim::coherence::Phantom;
use crate::sim::crew::{Loyalty, Mind};
use crate::sim::fixtures::Fixture;
use crate::sim::space::{Figure, Sighting};
use crate::sim::{Activity, Body, Exposure, Giveaway, Id, Item, Kind, Module, Odds, Rig, SeatState, Usable};

#[derive(Clone, Debug)]
pub struct Contact {
    pub id: Id,
    /// Its shape tells this much, with or without optics.
    pub kind: Kind,
    pub body: Body,
    pub radius: Fx,
    /// Whether optics show it.
    pub is_identified: bool,
    /// Its integrity now and when whole. Known only with optics.
    pub integrity: Option<(u16, u16)>,
    /// `None` unless it is a droid.
    pub allegiance: Option<Allegiance>,
    /// `None` unless it is a droid that no player is in.
    pub activity: Option<Activity>,
    pub suspicion: Option<Suspicion>,
    /// What a hack would meet now. `None` unless it is one of the crew.
    pub odds: Option<Odds>,
    /// `None` unless it looks out for intruders, and optics show which way.
    pub sight: Option<Sight>,
    /// Known only with optics.
    pub variant: Option<VariantKind>,
    /// What is left of a droid's clock. `None` in rules with no ladder.
    pub stay_ticks: Option<u32>,
    /// It was a wreck, and cannot be worn.
    pub is_raised: bool,
    /// Its action is one that lasts, and is lasting now.
    pub is_in_stance: bool,
    pub is_denounced: bool,
    /// Whether it refuses a duel for now.
    pub blocks_link: bool,
    /// How much longer it will, after a duel.
    pub relink_ticks: u16,
    /// A droid's modules. Known only with a scanner.
    pub modules: Option<Vec<Module>>,
    /// What is plain to see in a wreck, or in a container that is open and in reach, or else scanned.
    pub contents: Option<Vec<Item>>,
    pub is_locked: bool,
    pub is_spent: bool,
    /// What is left to pick of a jammed lock.
    pub pins: u8,
    /// The deck at the other end of a lift or a duct.
    pub leads_to: Option<u8>,
    /// Whether the station's aim is about it.
    pub is_prize: bool,
    pub is_waypoint: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Allegiance {
    Hostile,
    Neutral,
    Allied,
    /// It is beyond the IFF.
    Unknown,
}

/// A droid's threat score for this player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Suspicion {
    pub points: u16,
    pub cause: Giveaway,
    /// `None` while it does not see the player.
    pub exposure: Option<Exposure>,
}

impl Contact {
    fn shape(figure: &Figure, body: Body, sighting: Sighting) -> Self {
        Self {
            id: figure.id,
            kind: figure.kind,
            body,
            radius: figure.radius,
            is_identified: sighting == Sighting::Whole,
            integrity: None,
            allegiance: None,
            activity: None,
            suspicion: None,
            odds: None,
            sight: None,
            variant: None,
            stay_ticks: None,
            is_raised: false,
            is_in_stance: false,
            is_denounced: false,
            blocks_link: false,
            relink_ticks: 0,
            modules: None,
            contents: None,
            is_locked: false,
            is_spent: false,
            pins: 0,
            leads_to: None,
            is_prize: false,
            is_waypoint: false,
        }
    }

    /// Whether it is one of the crew, who can be hacked.
    pub fn is_crew(&self) -> bool {
        self.odds.is_some()
    }

    /// The firewall that a duel would start with now, and with the droid on its guard.
    pub fn firewall(&self) -> Option<(u8, u8)> {
        self.odds.map(|odds| (odds.firewall, odds.aware_firewall))
    }
}

impl Observer<'_> {
    pub(super) fn senses_at(&self, sense: Sense, pos: Vec2) -> bool {
        let senses = &self.rig.output.senses;
        senses.has(sense) && self.me.pos.is_within(senses[sense].range, pos)
    }

    fn sighting(&self, figure: &Figure) -> Option<Sighting> {
        self.space.sighting(figure, self.me.pos, &self.rig.output.senses, self.rules)
    }

    pub(super) fn contact(&self, figure: &Figure, usables: &[Usable]) -> Option<Contact> {
        let (id, sighting) = (figure.id, self.sighting(figure)?);
        let mut contact = Contact::shape(figure, *self.part(id)?, sighting);
        if let Some(rig) = self.part::<Rig>(id) {
            self.describe_droid(&mut contact, rig, self.part(id));
            return (!self.is_lurking_unseen(&contact, rig)).then_some(contact);
        }
        let fixture = self.part::<Fixture>(id);
        contact.is_spent = self.space.furniture.spent.contains(&id);
        if let Some(fixture) = fixture {
            contact.integrity = (contact.is_identified && figure.kind.can_be_hurt(self.rules))
                .then_some((fixture.integrity, self.rules[fixture.kind].integrity));
            contact.is_locked = fixture.is_locked;
            contact.pins = fixture.pins;
            let sensor = self.rules[fixture.kind]
                .trigger
                .filter(|_| self.is_armed(id) && !self.pilot.firmware.turns_sensors(self.rules));
            contact.sight = sensor.and_then(|sensor| Sight::of_sensor(sensor, self.rules));
        }
        let shows_contents = fixture.is_none() && contact.is_identified
            || usables.contains(&Usable::Store(id))
            || self.senses_at(Sense::Scanner, figure.pos);
        contact.contents =
            self.part::<Contents>(id).filter(|_| shows_contents).map(|contents| contents.0.clone());
        Some(contact)
    }

    /// A droid that lurks shows once it is near enough to hack.
    fn is_lurking_unseen(&self, droid: &Contact, rig: &Rig) -> bool {
        let (pos, rules) = (droid.body.pos, self.rules);
        rig.is_lurking(droid.body.is_moving(), self.space.terrain.square(pos.cell()).is_lit(), rules)
            && droid.is_crew()
            && !self.me.pos.is_within(self.rig.hack_range(rules), pos)
    }

    /// A fallen core looks like a wreck, and keeps its player's id.
    pub(super) fn fallen_contact(&self, mate: &Teammate) -> Option<Contact> {
        let rig: &Rig = self.part(mate.id).filter(|_| mate.state == SeatState::Fallen)?;
        let figure = Figure::fixed(mate.id, Kind::Wreck(Some(mate.kind)), mate.body.pos, rig.output.radius);
        Some(Contact::shape(&figure, mate.body, self.sighting(&figure)?))
    }

    /// A phantom looks exactly like a real droid.
    pub(super) fn phantom_contact(&self, Phantom { id, kind, body }: Phantom) -> Option<Contact> {
        let rig = Rig::new(kind, 0, self.rules);
        let figure = Figure::droid(id, &body, &rig);
        let mut contact = Contact::shape(&figure, body, self.sighting(&figure)?);
        let mind = Mind::new(Loyalty::Hostile, body.pos.cell(), self.pilot.coherence.rng.clone());
        self.describe_droid(&mut contact, &rig, Some(&mind));
        Some(contact)
    }

    fn describe_droid(&self, contact: &mut Contact, rig: &Rig, mind: Option<&Mind>) {
        let (rules, pos) = (self.rules, contact.body.pos);
        contact.integrity =
            contact.is_identified.then_some((rig.chassis, rules.build(rig.kind).chassis.integrity));
        contact.modules = self.senses_at(Sense::Scanner, pos).then(|| rig.modules.clone());
        contact.allegiance = Some(match mind.map(|mind| mind.loyalty) {
            // A player needs no sensor to know their own.
            None | Some(Loyalty::Recruit { .. } | Loyalty::Vacant) => Allegiance::Allied,
            _ if !self.senses_at(Sense::Iff, pos) => Allegiance::Unknown,
            Some(Loyalty::Hostile) => Allegiance::Hostile,
            Some(Loyalty::Neutral) => Allegiance::Neutral,
        });
        contact.variant = rig.variant.filter(|_| contact.is_identified);
        contact.stay_ticks = rig.stay_ticks(rules).filter(|_| rig.kind != rules.player_droid());
        contact.is_raised = rig.is_raised;
        contact.is_in_stance = rig.exertion.stance_ticks > 0;
        contact.is_denounced = matches!(rig.slip, Some((Giveaway::Denounced, _)));
        let Some(mind) = mind else { return };
        let is_stunned = rig.stun_ticks > 0;
        contact.activity =
            Some(if is_stunned && !mind.is_linked { Activity::Stunned } else { mind.activity() });
        contact.suspicion = mind.threat(self.me.id).map(|threat| Suspicion {
            points: threat.points(),
            cause: threat.cause,
            exposure: threat.exposure,
        });
        if mind.loyalty.is_crew() {
            let class = self.pilot.hacking_class(self.rig);
            let odds = Odds::of(self.me.id, class, rig, mind, rules);
            contact.odds = Some(odds.with_firmware(&self.pilot.firmware, class, rig, rules));
            let is_watching = mind.keeps_watch(rig.kind, rules) && !is_stunned && !mind.is_linked;
            contact.sight = (is_watching && contact.is_identified).then(|| Sight::of(rig, rules));
            contact.blocks_link = mind.blocks_link();
            contact.relink_ticks = mind.relink_ticks;
        }
    }
}
