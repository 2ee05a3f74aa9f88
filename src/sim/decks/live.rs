//! The deck that the players are on. It is the only place where entities enter and leave the world.

use super::{DeckState, StoredDeck, Streams};
use crate::math::{Fx, ratio};
use crate::rules::Rules;
use crate::sim::space::Routes;
use crate::sim::things::{Stride, Thing};
use crate::sim::{Figure, Footprint, Id, Kind, Space, Things};
use crate::work::{self, Task};

const HEAP_RADIUS: Fx = ratio(1, 5);

pub struct LiveDeck {
    pub state: DeckState,
    pub streams: Streams,
    pub things: Things,
    pub space: Space,
    pub routes: Routes,
    next_id: u32,
}

impl LiveDeck {
    pub fn load(stored: StoredDeck, rules: &Rules) -> Self {
        let mut deck = Self {
            state: stored.state,
            streams: stored.streams,
            things: Things::default(),
            space: Space::new(stored.terrain),
            routes: Routes::default(),
            next_id: stored.next_id,
        };
        for (id, thing) in stored.things {
            deck.insert(id, thing, rules);
        }
        deck.index_droids();
        deck
    }

    /// A copy, with the players in it.
    pub fn store(&self) -> StoredDeck {
        work::count(Task::VisitedTile, self.space.terrain.squares().area());
        StoredDeck {
            state: self.state.clone(),
            streams: self.streams.clone(),
            terrain: self.space.terrain.clone(),
            next_id: self.next_id,
            things: self.things.copy_all(),
            charts: Vec::new(),
        }
    }

    pub fn spawn(&mut self, thing: Thing, rules: &Rules) -> Id {
        let id = Id(self.next_id);
        self.next_id += 1;
        if let Thing::Crew(body, rig, _) = &thing {
            self.space.crowd.put(Figure::droid(id, body, rig));
        }
        self.insert(id, thing, rules);
        id
    }

    /// Droids are left out of the crowd here, because loading indexes them all at once.
    fn insert(&mut self, id: Id, thing: Thing, rules: &Rules) {
        let furniture = &mut self.space.furniture;
        match &thing {
            Thing::Fixture(body, fixture, _) => {
                let spec = &rules[fixture.kind];
                furniture.insert(Figure::fixed(
                    id,
                    Kind::Fixture(fixture.kind),
                    body.pos,
                    spec.radius_cm.tiles(),
                ));
                if fixture.integrity < spec.integrity {
                    furniture.damaged.insert(id);
                }
                if fixture.is_spent {
                    furniture.spent.insert(id);
                }
            }
            Thing::Wreck(body, wreck, _) => {
                let radius =
                    wreck.kind.map_or(HEAP_RADIUS, |kind| rules.build(kind).chassis.radius_cm.tiles());
                furniture.insert(Figure::fixed(id, Kind::Wreck(wreck.kind), body.pos, radius));
                if wreck.is_unfound {
                    furniture.unfound.insert(id);
                }
                if wreck.is_spent {
                    furniture.spent.insert(id);
                }
            }
            Thing::Player(..) | Thing::Crew(..) | Thing::Shot(_) => {}
        }
        self.things.insert(id, thing);
    }

    pub fn remove(&mut self, id: Id) {
        self.things.remove(id);
        self.space.furniture.remove(id);
        self.space.crowd.remove(id);
    }

    /// The players who stand, in `Id` order. They are copies, so a step may change the deck as it goes through them.
    #[inline]
    pub fn standing_players(&self) -> impl Iterator<Item = Figure> + use<> {
        self.space.crowd.seated()
    }

    /// The ground round the objective on which no cover is taken on trust.
    pub fn cordon(&self, rules: &Rules) -> Option<Footprint> {
        let radius = rules.tuning.cover.cordon.as_ref()?.radius_cm.tiles();
        let prize = self.state.prize.filter(|_| self.state.fight.is_none())?;
        let is_spent = self.space.furniture.spent.contains(&prize);
        Some(Footprint::Disc { centre: self.space.figure(prize).filter(|_| !is_spent)?.pos, radius })
    }

    /// Tells the crowd of a change to one droid's place, size or mass, and returns the droid as it now is.
    pub fn index_droid(&mut self, id: Id) -> Figure {
        let figure = self.things.droid_figure(id);
        self.space.crowd.put(figure);
        figure
    }

    /// Tells the crowd where all the droids now are.
    pub fn index_droids(&mut self) {
        self.space.crowd.edit(|figures| {
            // Query order is mostly `Id` order, so the next figure is tried before any search.
            let mut next = 0;
            self.things.for_each_droid(|id, body, rig, intent| {
                let found = match figures.get(next) {
                    Some(figure) if figure.id == id => Ok(next),
                    _ => figures.binary_search_by_key(&id, |figure| figure.id),
                };
                if let (Ok(place), Stride::Rest) = (found, intent.stride) {
                    next = place + 1;
                    return;
                }
                match (found, rig.stands()) {
                    (Ok(place), true) => {
                        figures[place] = Figure::droid(id, body, rig);
                        next = place + 1;
                    }
                    (Ok(place), false) => _ = figures.remove(place),
                    (Err(place), true) => {
                        work::count(Task::Scan, figures.len() - place);
                        figures.insert(place, Figure::droid(id, body, rig));
                    }
                    (Err(_), false) => {}
                }
            });
        });
    }
}
