//! The star map. It can be read at any time, and at the pad it sets the course.

use glam::IVec2;

use super::Action;
use super::stop::offer_a_cell;
use super::warp::names;
use crate::render::{ChartRoute, ChartStation, Sheet, Standing, StarChart, palette, shortened};
use crate::rules::StopSort;
use crate::sim::{Command, Itinerary, SeatState, Site, Teammate, View, VoyageStatus};
use crate::story::naming::{counted, station_name};
use crate::story::route_words::{
    bodies_by_class, crew_name, guardian_name, prize_name, prize_words, short_aim, spoils_words, stop_words,
};
use crate::story::voyage_words::{aim_words, station_number};

/// In characters: a station's name and its lines, and from one level to the next.
const LABEL_COLUMNS: usize = 18;
const LEVEL_COLUMNS: i32 = 27;
const COLUMNS: usize = 4 * LEVEL_COLUMNS as usize + LABEL_COLUMNS + 2;
/// In rows: from one lane to the next, and the whole chart.
const LANE_ROWS: i32 = 6;
const CHART_ROWS: i32 = 3 * LANE_ROWS + 1;
/// The sheet keeps its size whichever station it describes, so that nothing moves under the cursor.
const DETAIL_ROWS: usize = 7;
const DETAIL_COLUMN: i32 = 11;

/// A station of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapPlace {
    level: u16,
    lane: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MapChoice {
    /// The place among the warp's offers of the route that is marked.
    pub course: u8,
    /// The station that is described. Without one, it is the end of that route.
    pub pointed_at: Option<MapPlace>,
}

impl MapChoice {
    /// Whether the station that it points at is the end of the route that it marks.
    pub fn is_for_its_course(self, view: &View) -> bool {
        let itinerary = view.voyage.as_ref().and_then(|status| status.itinerary.as_ref());
        itinerary.is_some_and(|itinerary| {
            self.pointed_at.is_some() && self.pointed_at == self.end_of_course(itinerary)
        })
    }

    fn end_of_course(self, itinerary: &Itinerary) -> Option<MapPlace> {
        let route = itinerary.here().routes.get(usize::from(self.course))?;
        Some(MapPlace { level: itinerary.level() + 1, lane: route.to })
    }
}

struct StarMapSheet<'a> {
    choice: MapChoice,
    /// Whether a course can be set from here.
    is_choosing: bool,
    described: MapPlace,
    itinerary: &'a Itinerary,
    status: &'a VoyageStatus,
    view: &'a View,
}

/// `None` in a run that has no star map. It starts on the button of the station that it describes.
pub fn star_map(mut choice: MapChoice, view: &View) -> Option<Sheet<Action>> {
    let status = view.voyage.as_ref()?;
    let itinerary = status.itinerary.as_ref()?;
    choice.course = itinerary.layover.as_ref().map_or(choice.course, |layover| layover.course);
    let is_choosing = view.warp_offers().is_some_and(|offers| !offers.stations.is_empty())
        && itinerary.layover.is_none()
        && view.duel.is_none();
    let level = itinerary.level();
    let here = MapPlace { level, lane: itinerary.lane_at(level)? };
    let described = choice.pointed_at.or(choice.end_of_course(itinerary).filter(|_| status.is_met));
    Some(
        StarMapSheet { choice, is_choosing, described: described.unwrap_or(here), itinerary, status, view }
            .sheet(),
    )
}

impl<'a> StarMapSheet<'a> {
    fn sheet(&self) -> Sheet<Action> {
        let (rules, rig) = (&self.view.rules, &self.view.rig);
        let number = station_number(self.itinerary.level(), self.status, rules).to_uppercase();
        let mut sheet = Sheet::new(format!("STAR MAP: STATION {number}"), palette::CYAN);
        sheet.row().star_chart(self.chart());
        for row in 1..CHART_ROWS {
            sheet.row();
            for (place, site) in self.sites() {
                self.label(&mut sheet, place, site, row - self.spot(place).y);
            }
        }
        sheet.row();
        for (column, _, words) in KEY {
            sheet.text(column + 3, words, palette::DIM);
        }
        sheet.text(45, "★ prize   ▲ danger", palette::DIM);
        let purse = format!("You have {} Charge and {} chassis.", rig.charge_kj(), rig.chassis);
        sheet.text((COLUMNS - purse.len()) as i32, purse, palette::TEXT);
        self.describe(&mut sheet);
        sheet.pad_to(CHART_ROWS as usize + 1 + DETAIL_ROWS);
        self.footer(&mut sheet);
        let is_described = |action: &Action| matches!(action, Action::StarMap(choice) if choice.pointed_at == Some(self.described));
        sheet.content.selected = sheet.actions.iter().position(is_described).unwrap_or(0);
        sheet
    }

    fn sites(&self) -> impl Iterator<Item = (MapPlace, &'a Site)> + use<'a> {
        let map = &self.itinerary.map;
        let levels = (map.first_level..).zip(&map.levels);
        levels.flat_map(|(level, sites)| {
            (0..).zip(sites).map(move |(lane, site)| (MapPlace { level, lane }, site))
        })
    }

    /// Where its picture goes. A level's lanes are spread over the same three rows, so that the arrows go between them.
    fn spot(&self, place: MapPlace) -> IVec2 {
        let (map, lane) = (&self.itinerary.map, i32::from(place.lane));
        let row = match map.sites(place.level).len() {
            1 => 1,
            2 => 2 * lane,
            _ => lane,
        };
        let column = i32::from(place.level - map.first_level) * LEVEL_COLUMNS + LABEL_COLUMNS as i32 / 2 + 1;
        IVec2::new(column, 1 + row * LANE_ROWS)
    }

    /// The place among the warp's offers of the route from here to there.
    fn course_to(&self, place: MapPlace) -> Option<u8> {
        let mut routes =
            (0..).zip(&self.itinerary.here().routes).filter(|_| place.level == self.itinerary.level() + 1);
        routes.find(|(_, route)| route.to == place.lane).map(|(course, _)| course)
    }

    fn standing(&self, place: MapPlace) -> Standing {
        match self.itinerary.lane_at(place.level) {
            Some(lane) if lane != place.lane => Standing::Missed,
            Some(_) if place.level == self.itinerary.level() => Standing::Current,
            Some(_) => Standing::Behind,
            None => {
                let before = self.sites().filter(|(from, _)| from.level + 1 == place.level);
                let mut ways =
                    before.filter(|(_, site)| site.routes.iter().any(|route| route.to == place.lane));
                if ways.any(|(from, _)| self.route_standing(from, place) != Standing::Missed) {
                    Standing::Ahead
                } else {
                    Standing::Missed
                }
            }
        }
    }

    fn route_standing(&self, from: MapPlace, to: MapPlace) -> Standing {
        let is_set = self.itinerary.layover.is_some();
        let is_marked = self.course_to(to) == Some(self.choice.course);
        match self.standing(from) {
            Standing::Behind if self.itinerary.lane_at(to.level) == Some(to.lane) => Standing::Behind,
            Standing::Behind => Standing::Missed,
            Standing::Current if is_marked && (is_set || self.is_choosing) => Standing::Current,
            Standing::Current if is_set => Standing::Missed,
            Standing::Current => Standing::Ahead,
            standing => standing,
        }
    }

    fn chart(&self) -> StarChart {
        let rules = &self.view.rules;
        let mut chart = StarChart {
            extent: IVec2::new(COLUMNS as i32, CHART_ROWS),
            level_run: LABEL_COLUMNS as i32 / 2 - 1,
            seed: self.itinerary.map.levels[0][0].station.callsign,
            keys: KEY.map(|(column, sort, _)| (IVec2::new(column + 1, CHART_ROWS), sort)).into(),
            ..StarChart::default()
        };
        for (place, site) in self.sites() {
            let spec = &rules[site.station.kind];
            chart.stations.push(ChartStation {
                at: self.spot(place),
                shape: spec.generator,
                is_finale: spec.is_finale(),
                standing: self.standing(place),
                is_pointed_at: place == self.described,
            });
            for route in &site.routes {
                let to = MapPlace { level: place.level + 1, lane: route.to };
                let (stop, standing) = (rules[route.stop].sort, self.route_standing(place, to));
                chart.routes.push(ChartRoute { ends: [self.spot(place), self.spot(to)], stop, standing });
            }
        }
        chart
    }

    /// Adds the station's line that is `below` its picture by so many rows, if it has one there.
    fn label(&self, sheet: &mut Sheet<Action>, place: MapPlace, site: &Site, below: i32) {
        let (rules, station) = (&self.view.rules, &site.station);
        let left = self.spot(place).x - LABEL_COLUMNS as i32 / 2;
        let is_missed = self.standing(place) == Standing::Missed;
        let (text, colour) = match (below, &site.prize) {
            (1, _) => {
                let course = self.course_to(place).filter(|_| self.is_choosing).unwrap_or(self.choice.course);
                let action = Action::StarMap(MapChoice { course, pointed_at: Some(place) });
                let name = station_name(station);
                sheet.muted_button(
                    left - 1 + (LABEL_COLUMNS - name.len()).div_ceil(2) as i32,
                    name,
                    action,
                    is_missed,
                );
                return;
            }
            (2, _) if rules[station.kind].is_finale() => (rules[station.kind].id.to_string(), palette::TEXT),
            (2, _) => (format!("{}: {}", rules[station.kind].id, short_aim(station.aim)), palette::TEXT),
            (3, _) => {
                let danger = station.danger(rules);
                let colour = [palette::GREEN, palette::YELLOW, palette::RED]
                    [usize::from(danger - 1).div_ceil(2).min(2)];
                let who = guardian_name(station, rules).filter(|_| !rules[station.kind].is_finale());
                (
                    format!(
                        "{} {}",
                        "▲".repeat(danger.into()),
                        who.map_or(crew_name(station, rules).to_owned(), str::to_uppercase)
                    ),
                    colour,
                )
            }
            (4, Some(prize)) => (
                format!("★ {}", prize_name(prize, rules)),
                if prize.name.is_none() { palette::VIOLET } else { palette::DIM },
            ),
            // Each finale has the same guardian, so its line above is left for the crew, which differs.
            (4, None) if rules[station.kind].is_finale() => {
                (guardian_name(station, rules).unwrap_or_default().to_uppercase(), palette::RED)
            }
            _ => return,
        };
        let text = shortened(&text, LABEL_COLUMNS);
        let indent = (LABEL_COLUMNS - text.chars().count()).div_ceil(2) as i32;
        sheet.text(left + indent, text, if is_missed { palette::FAINT } else { colour });
    }

    fn describe(&self, sheet: &mut Sheet<Action>) {
        let (rules, place) = (&self.view.rules, self.described);
        let site = &self.itinerary.map.sites(place.level)[usize::from(place.lane)];
        let (station, spec) = (&site.station, &rules[site.station.kind]);
        let name = station_name(station);
        let whereabouts = match self.standing(place) {
            Standing::Current => " You are here.",
            Standing::Behind => " You have been here.",
            Standing::Missed => " No route leads there now.",
            Standing::Ahead => "",
        };
        sheet.line(&name, palette::CYAN).text(
            name.len() as i32 + 2,
            format!("{}{whereabouts}", spec.note),
            palette::TEXT,
        );
        let mut row = |heading: &str, text: String, colour| {
            let text = shortened(&text, COLUMNS - DETAIL_COLUMN as usize);
            sheet.line(heading, palette::DIM).text(DETAIL_COLUMN, text, colour);
        };
        let (decks, droids) = (counted(station.decks, "deck"), counted(station.crew_per_deck, "droid"));
        let size = format!(
            "{} of 5: {decks}, {} m across, {droids} on each. Crew: {}.",
            station.danger(rules),
            station.edge,
            crew_name(station, rules)
        );
        let guard = guardian_name(station, rules)
            .map_or_else(String::new, |name| format!(", which the {name} guards"));
        let spoils = spoils_words(station.aim, rules).unwrap_or_default();
        row("Task", format!("{}{guard}. {spoils}", aim_words(station.aim, rules)), palette::TEXT);
        row("Danger", size, palette::TEXT);
        row("Bodies", bodies_by_class(station, rules), palette::TEXT);
        if let Some(prize) = &site.prize {
            row("Prize", prize_words(prize, rules), palette::VIOLET);
        }
        if self.standing(place) != Standing::Ahead {
            return;
        }
        let ways_in = self.sites().filter(|(from, _)| from.level + 1 == place.level);
        let ways_in = ways_in.filter(|&(from, _)| self.route_standing(from, place) != Standing::Missed);
        let mut stops: Vec<_> = ways_in
            .flat_map(|(_, site)| &site.routes)
            .filter(|route| route.to == place.lane)
            .map(|route| route.stop)
            .collect();
        stops.sort();
        stops.dedup();
        let by_way_of = match stops[..] {
            [stop] => stop_words(stop, rules),
            _ => Vec::from_iter(stops.iter().map(|&stop| &*rules[stop].name)).join(", or "),
        };
        row("By way of", by_way_of, palette::TEXT);
    }

    fn footer(&self, sheet: &mut Sheet<Action>) {
        let (view, itinerary) = (self.view, self.itinerary);
        let Some((_, site)) = itinerary.ways_on().nth(self.choice.course.into()).filter(|_| self.is_choosing)
        else {
            let is_at_the_stop = itinerary.layover.is_some() && view.warp_offers().is_some();
            sheet.bar([if is_at_the_stop { ("Back", Action::Stop) } else { ("Close", Action::Close) }]);
            return;
        };
        let vote_of = |seat: &Teammate| seat.vote.or(itinerary.votes[seat.id.0 as usize]);
        let awaited = names(view, |seat| {
            seat.id != view.id && seat.state == SeatState::Standing && vote_of(seat).is_none()
        });
        let verb = if awaited.is_some() { "Vote for" } else { "Set course for" };
        let label = format!("{:33}", format!("{verb} {}", station_name(&site.station)));
        let cost_kj = site.station.cost_kj;
        let (fare, colour) = match u32::from(cost_kj) <= view.rig.charge_kj() {
            true => (format!("Fare: {cost_kj} Charge"), palette::CYAN),
            false => {
                let toll = view.rig.warp_toll(cost_kj, &view.rules);
                (format!("Fare: {cost_kj} Charge. That is all of yours, and {toll} chassis"), palette::RED)
            }
        };
        sheet.bar([
            (label, Action::Order(Command::Route(self.choice.course))),
            ("Not yet".to_owned(), Action::Close),
        ]);
        sheet.text(48, fare, colour);
        offer_a_cell(sheet, COLUMNS as i32, view);
        if view.company.is_empty() {
            return;
        }
        let votes = (0..).zip(itinerary.ways_on()).filter_map(|(course, (_, site))| {
            let voters = names(view, |seat| vote_of(seat) == Some(course))?;
            Some(format!("{}: {voters}. ", station_name(&site.station)))
        });
        sheet.line(
            String::from_iter(votes) + "Most votes win, and a tie goes to the cheaper.",
            palette::YELLOW,
        );
    }
}

/// Each stop's column, in the row below the chart.
const KEY: [(i32, StopSort, &str); 3] =
    [(0, StopSort::Market, "market"), (14, StopSort::Workshop, "workshop"), (30, StopSort::Signal, "signal")];
