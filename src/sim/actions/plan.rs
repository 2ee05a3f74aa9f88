//! What an action would be done to, or why it cannot be done. Making a plan changes nothing.

use super::aim::{footprint, medium};
use crate::deck::Tile;
use crate::math::{Cell, Vec2};
use crate::rules::{Action, Effect, MAX_DROIDS, Rules};
use crate::sim::crew::{Loyalty, Mind};
use crate::sim::reach::Reach;
use crate::sim::rigs::Mark;
use crate::sim::{Blame, Figure, Footprint, Kind, LiveDeck, Refusal, Rig, Side, Usable, cargo, duel};

#[derive(Clone, Copy)]
pub struct Plan<'r> {
    pub me: Figure,
    pub side: Side,
    pub action: &'r Action,
    pub mark: Mark,
    pub footprint: Footprint,
    pub subject: Subject,
}

#[derive(Clone, Copy)]
pub enum Subject {
    /// Whatever is under the footprint, if anything is.
    Floor,
    Thing(Figure),
    Door(Cell),
}

impl<'r> Plan<'r> {
    pub fn new(
        me: Figure,
        action: &'r Action,
        mark: Mark,
        deck: &LiveDeck,
        rules: &Rules,
    ) -> Result<Self, Refusal> {
        let plan = Self::on_the_floor(me, action, mark, deck);
        Ok(Self { subject: plan.find_subject(deck, rules)?, ..plan })
    }

    pub fn on_the_floor(me: Figure, action: &'r Action, mark: Mark, deck: &LiveDeck) -> Self {
        let footprint = footprint(me, action, mark, &deck.space.terrain);
        Self { me, side: deck.things.side_of(me.id), action, mark, footprint, subject: Subject::Floor }
    }

    pub fn blame(&self) -> Blame {
        Blame::on_droid(self.me, self.side)
    }

    /// In `Id` order. As with a shot, one player's action passes another by.
    pub fn droids_under(&self, deck: &LiveDeck) -> Vec<Figure> {
        let mut droids = deck.space.droids_under(self.footprint, &self.me, medium(self.action.effect));
        droids.retain(|droid| !(self.me.id.is_player() && droid.id.is_player()));
        droids
    }

    /// The doors in range that are neither locked nor welded, and have nobody in them.
    pub fn sealable_doors(&self, deck: &LiveDeck) -> Vec<Cell> {
        let (space, range) = (&deck.space, self.action.range_cm.tiles());
        let cells = self.me.pos.cell().around(range.ceil().to_num());
        let doors = cells.filter(|&cell| space.terrain.square(cell).tile == Tile::Door);
        doors
            .filter(|&door| door.centre().is_within(range, self.me.pos) && !space.crowd.occupies(door))
            .collect()
    }

    fn find_subject(&self, deck: &LiveDeck, rules: &Rules) -> Result<Subject, Refusal> {
        let is_crew = |droid: &Figure| deck.things.is_crew(droid.id);
        let thing = match self.action.effect {
            Effect::Swallow { .. } => match self.nearest_wreck(|_| true, deck) {
                Err(_) if self.action.spill.is_some() => return Ok(Subject::Floor),
                wreck => wreck?,
            },
            Effect::Raise { .. } if deck.state.crew_in_all >= MAX_DROIDS => return Err(Refusal::NoRoom),
            Effect::Raise { .. } => {
                self.nearest_wreck(|wreck| !deck.space.furniture.spent.contains(&wreck.id), deck)?
            }
            Effect::Report { .. } => self.nearest_guard(deck).ok_or(Refusal::NoGuard)?,
            Effect::Tend { cuts_class, .. } => return self.what_to_tend(cuts_class, deck, rules),
            Effect::Seal if self.sealable_doors(deck).is_empty() => return Err(Refusal::NothingInReach),
            Effect::Link | Effect::Denounce { .. } if !self.me.id.is_player() => {
                let is_link = matches!(self.action.effect, Effect::Link);
                let intruder =
                    self.pointed_at(|droid| droid.id.is_player() || !is_link && !is_crew(droid), deck);
                return Ok(intruder.map_or(Subject::Floor, Subject::Thing));
            }
            Effect::Swap if self.me.id.is_player() => {
                self.pointed_at(|_| true, deck).ok_or(Refusal::NoTarget)?
            }
            Effect::Swap => {
                let foe = self.pointed_at(|droid| is_crew(droid) != (self.side == Side::Crew), deck);
                return Ok(foe.map_or(Subject::Floor, Subject::Thing));
            }
            Effect::Link => {
                let droid = self.pointed_at(is_crew, deck).ok_or(Refusal::NoTarget)?;
                duel::check_link(droid.id, &deck.things).map(|()| droid)?
            }
            Effect::Denounce { .. } => self.pointed_at(is_crew, deck).ok_or(Refusal::NoTarget)?,
            Effect::Command if self.me.id.is_player() => {
                let droid = self.pointed_at(is_crew, deck).ok_or(Refusal::NoTarget)?;
                if droid.kind.class(rules) >= self.me.kind.class(rules) {
                    return Err(Refusal::Outranked);
                }
                // Another player's duel has the first claim on it.
                if deck.things.get::<Mind>(droid.id).is_linked {
                    Err(Refusal::LinkBlocked)
                } else {
                    Ok(droid)
                }?
            }
            _ => return Ok(Subject::Floor),
        };
        Ok(Subject::Thing(thing))
    }

    fn nearest(&self, things: impl Iterator<Item = Figure>) -> Option<Figure> {
        things.min_by_key(|thing| (thing.pos - self.me.pos).length_squared())
    }

    fn nearest_wreck(&self, suits: impl Fn(&Figure) -> bool, deck: &LiveDeck) -> Result<Figure, Refusal> {
        let wrecks = deck
            .space
            .furniture_under(self.footprint)
            .filter(|thing| matches!(thing.kind, Kind::Wreck(Some(_))));
        self.nearest(wrecks.filter(suits)).ok_or(Refusal::NoWreck)
    }

    /// A report goes by radio, so walls do not matter.
    fn nearest_guard(&self, deck: &LiveDeck) -> Option<Figure> {
        let is_free = |droid: &Figure| {
            droid.id != self.me.id
                && droid.pos.is_within(self.action.range_cm.tiles(), self.me.pos)
                && deck.things.find::<Mind>(droid.id).is_some_and(|mind| {
                    mind.loyalty == Loyalty::Hostile && !mind.is_linked && !mind.is_hunting()
                })
                && deck.things.get::<Rig>(droid.id).output.drive.is_some()
        };
        self.nearest(deck.space.crowd.all().iter().copied().filter(is_free))
    }

    /// Of the droids under the footprint that suit, the one most nearly in line.
    fn pointed_at(&self, suits: impl Fn(&Figure) -> bool, deck: &LiveDeck) -> Option<Figure> {
        let error = |pos: Vec2| ((pos - self.me.pos).angle() - self.mark.direction).signed().abs();
        self.droids_under(deck).into_iter().filter(suits).min_by_key(|droid| error(droid.pos))
    }

    fn what_to_tend(&self, cuts_class: u8, deck: &LiveDeck, rules: &Rules) -> Result<Subject, Refusal> {
        let needs_me = |droid: &Figure| {
            deck.things.is_crew(droid.id) == (self.side == Side::Crew)
                && deck.things.get::<Rig>(droid.id).is_hurt(rules)
        };
        let near = deck.space.droids_under(self.footprint, &self.me, medium(self.action.effect));
        if let Some(ally) = self.nearest(near.into_iter().filter(needs_me)) {
            return Ok(Subject::Thing(ally));
        }
        if !self.me.id.is_player() {
            return Err(Refusal::NothingInReach);
        }
        let barred = Reach::of(self.me, deck, rules).usables().into_iter().find_map(Usable::barred_door);
        match (barred, cargo::door_in_reach(self.me, deck, rules)) {
            (Some(door), _) if deck.space.terrain.square(door).class > cuts_class => Err(Refusal::Outranked),
            (Some(door), _) => Ok(Subject::Door(door)),
            (None, Some(door)) if deck.space.crowd.occupies(door) => Err(Refusal::NoRoom),
            (None, door) => door.map(Subject::Door).ok_or(Refusal::NothingInReach),
        }
    }
}
