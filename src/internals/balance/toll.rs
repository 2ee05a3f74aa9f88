//! Who destroyed the crew: the player's side, or the station and the crew themselves.

use std::collections::BTreeMap;

use crate::rules::{FieldKind, Name, Rules, Spill};
use crate::sim::{Blame, Event, Happening, Id, Kind, Side};

/// A flame is taken to be a weapon's for this many of its lifetimes, since it may run on over oil.
const LIFETIMES: u32 = 3;

#[derive(Default)]
pub struct Toll {
    pub destroyed: u32,
    /// Those destroyed by the station or by their own crew, under the name of what did it.
    pub by_the_station: BTreeMap<Name, u32>,
    /// The tick until which a droid's harm by a field is put down to its own weapon. A patch does not say what spilt it.
    own_flames: BTreeMap<(Id, FieldKind), u32>,
}

impl Toll {
    pub fn observe(&mut self, event: &Event, tick: u32, rules: &Rules) {
        match (event.what, event.kind) {
            (Happening::Acted { side: Side::Player | Side::Recruit, .. }, Kind::Droid(kind)) => {
                let spill = rules[kind].action.as_ref().and_then(|action| action.spill.as_ref());
                self.kindle(event.subject, spill, tick, rules);
            }
            // A bomb, or a volatile droid.
            (Happening::Exploded { blame, .. }, _) if matches!(blame.by(), Side::Player | Side::Recruit) => {
                self.kindle(blame.instigator, rules.fields.blast.as_ref(), tick, rules)
            }
            (Happening::Destroyed { blame: Some(blame), was_crew: true }, _) => {
                self.destroyed += 1;
                if let Some(cause) = self.cause_aboard(blame, tick, rules) {
                    *self.by_the_station.entry(cause).or_default() += 1;
                }
            }
            _ => {}
        }
    }

    pub fn station_total(&self) -> u32 {
        self.by_the_station.values().sum()
    }

    fn kindle(&mut self, by: Id, spill: Option<&Spill>, tick: u32, rules: &Rules) {
        if let Some(field) =
            spill.map(|spill| rules.field(&spill.field)).filter(|&field| rules[field].attack > 0)
        {
            self.own_flames.insert((by, field), tick + LIFETIMES * rules[field].lasts_s.ticks());
        }
    }

    /// `None` if it was the work of a weapon on the player's side.
    fn cause_aboard(&self, blame: Blame, tick: u32, rules: &Rules) -> Option<Name> {
        match (blame.by(), blame.cause) {
            (Side::Player | Side::Recruit, _) => None,
            (Side::Crew, _) => Some("crew".into()),
            (_, Kind::Field(field)) => {
                let is_own =
                    self.own_flames.get(&(blame.instigator, field)).is_some_and(|&until| tick < until);
                (!is_own).then(|| rules[field].id.clone())
            }
            (_, Kind::Fixture(kind)) => Some(rules[kind].id.clone()),
            _ => Some("other".into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replay::Replay;
    use crate::sim::{Bearing, Command, Input, Sim};

    /// The player's first command is given east along the row, at a Shock post that outlasts a Smelter's blow and not its fire.
    fn toll_of(row: &str, host: &str, first: Input) -> Toll {
        let hull = "%".repeat(row.len());
        let text = format!(
            "stowaway replay 1\nedition 2\nseed 1\nmode scenario\nrow \"{hull}\"\nrow \"{row}\"\nrow \"{hull}\"\n\
             host {host}\nthe shock_post\nchassis 20\nend\n"
        );
        let mut sim = Sim::new(Replay::from_bytes(text.as_bytes()).unwrap().setup()).unwrap();
        let mut toll = Toll::default();
        for tick in 0..150 {
            sim.step(&[if tick == 0 { first } else { Input::default() }]);
            sim.events().iter().for_each(|event| toll.observe(event, tick, sim.rules()));
        }
        toll
    }

    #[test]
    fn a_smelters_flames_are_not_the_stations_but_a_bottle_is() {
        let throw = Input { command: Some(Command::Act(Bearing::AHEAD)), ..Input::default() };
        let burnt = toll_of("%@*....z%", "smelter", throw);
        assert_eq!((burnt.destroyed, burnt.station_total()), (1, 0));
        let blown_up =
            toll_of("%@*....Gz%", "fogger", Input { fire: Some(Bearing::AHEAD), ..Input::default() });
        assert_eq!((blown_up.destroyed, blown_up.station_total()), (1, 1));
    }
}
