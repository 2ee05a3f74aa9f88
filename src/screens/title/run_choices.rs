//! The sheet before a run: its difficulty, its seed, and whichever starting choices have been unlocked.

use crate::render::{Sheet, palette, shortened};
use crate::rules::{Rules, Skill};
use crate::screens::home::bests::kind_of_run;
use crate::screens::home::profile::{Profile, Unlock};
use crate::screens::sheets::{Action, Choice};
use crate::sim::{Conduct, Difficulty, Loadout, Mode, Routine, Setup};
use crate::story::firmware_words::routine_words;
use crate::story::naming::{counted, item_name};
use crate::story::score_words::{conduct_words, grouped};
use crate::story::voyage_words::{skill_name, trait_words};

const BUTTON_COLUMN: i32 = 12;
const REMARK_COLUMN: i32 = 30;

pub struct RunChoices {
    setup: Setup,
    loadout: Loadout,
    /// Everyone's daily run starts alike, so it offers no loadout.
    is_daily: bool,
}

/// The value after `now`, going round.
fn next<T: PartialEq + Clone>(values: &[T], now: &T) -> T {
    values[values.iter().position(|value| value == now).map_or(0, |place| (place + 1) % values.len())].clone()
}

impl RunChoices {
    pub fn new(setup: Setup, is_daily: bool) -> Self {
        Self { loadout: setup.loadouts.first().cloned().unwrap_or_default(), setup, is_daily }
    }

    pub fn setup(&self) -> Setup {
        let loadouts =
            if self.loadout == Loadout::default() { Vec::new() } else { vec![self.loadout.clone()] };
        Setup { loadouts, ..self.setup.clone() }
    }

    pub fn set_seed(&mut self, seed: String) {
        self.setup.seed = seed;
    }

    pub fn choose(&mut self, choice: Choice, rules: &Rules) {
        let (firmware, loadout) = (&rules.firmware, &mut self.loadout);
        match choice {
            Choice::Difficulty => self.setup.difficulty = next(&Difficulty::ALL, &self.setup.difficulty),
            Choice::Trait(place) => {
                let now = (place < loadout.traits.len()).then(|| loadout.traits.remove(place));
                let free = firmware
                    .traits
                    .iter()
                    .map(|spec| spec.id.to_string())
                    .filter(|id| !loadout.traits.contains(id));
                if let Some(id) = next(&free.map(Some).chain([None]).collect::<Vec<_>>(), &now) {
                    loadout.traits.insert(place.min(loadout.traits.len()), id);
                }
            }
            Choice::Skill(skill) => {
                let total = Loadout::levels_to_share(rules);
                let levels =
                    loadout.skills.get_or_insert([0, 1, 2, 3].map(|place| ((total + 3 - place) / 4) as u8));
                let donor = (0..4)
                    .filter(|&other| other != skill as usize)
                    .max_by_key(|&other| levels[other])
                    .expect("three others");
                if levels[donor] > 0 && levels[skill as usize] < firmware.most_chosen_level {
                    levels[donor] -= 1;
                    levels[skill as usize] += 1;
                }
            }
            Choice::ResetSkills => loadout.skills = None,
            Choice::Equipment => {
                let kit: Vec<_> = [None]
                    .into_iter()
                    .chain(firmware.kit.iter().skip(1).map(|id| Some(id.to_string())))
                    .collect();
                loadout.item = next(&kit, &loadout.item);
            }
        }
    }

    pub fn sheet(&self, profile: &Profile, rules: &Rules) -> Sheet<Action> {
        let (title, about) = match self.setup.mode {
            _ if self.is_daily => {
                ("DAILY RUN", format!("The same campaign for everyone today: {}.", self.setup.seed))
            }
            Mode::Campaign => (
                "CAMPAIGN",
                format!(
                    "{}. Drain the last one's command core.",
                    counted(rules.campaign.stations, "station")
                ),
            ),
            Mode::Endless if profile.deepest == 0 => ("ENDLESS", "How deep can you go?".to_owned()),
            Mode::Endless => {
                ("ENDLESS", format!("How deep can you go? Your best is station {}.", profile.deepest))
            }
            Mode::Skirmish => ("SKIRMISH", "One deck. Destroy or turn every droid.".to_owned()),
            Mode::Scenario => unreachable!("a scenario is opened as a replay, and is never offered"),
            Mode::Tutorial => ("TUTORIAL", "One deck that teaches the game.".to_owned()),
        };
        let mut sheet = Sheet::new(title, palette::CYAN);
        sheet.line(about, palette::TEXT).row();
        self.add_conduct_of_the_day(&mut sheet, rules);
        sheet.menu([(format!("{:26}", "Start"), Action::Start)]).row();
        let difficulty = self.setup.difficulty;
        let hits = format!("you take {}% damage", difficulty.handicap(rules).damage_taken_pct.0);
        row(&mut sheet, "Difficulty", difficulty.name(), Choice::Difficulty, &hits);
        if !self.is_daily {
            let seed = format!("{:14}", shortened(&self.setup.seed, 14));
            sheet.line("Seed", palette::DIM).button(BUTTON_COLUMN, seed, Action::TypeSeed);
            sheet.text(REMARK_COLUMN, "the same seed deals the same run", palette::DIM);
        }
        self.add_best(&mut sheet, profile, rules);
        if self.setup.mode != Mode::Skirmish && !self.is_daily {
            self.add_loadout(&mut sheet, profile, rules);
        }
        sheet.row().menu([("Back", Action::Close)]);
        sheet
    }

    fn add_conduct_of_the_day(&self, sheet: &mut Sheet<Action>, rules: &Rules) {
        let Some((date, scoring)) = self.setup().daily_date(rules).zip(rules.tuning.score.as_ref()) else {
            return;
        };
        let conduct = Conduct::of_the_day(date);
        let (name, how) = conduct_words(conduct);
        let [today, usual] = [Some(conduct), None].map(|of_the_day| conduct.bonus_pct(of_the_day, scoring));
        sheet
            .line(format!("Conduct of the day: {name}. It adds {today}%, and not {usual}%."), palette::GREEN);
        sheet.line(format!("To keep it, {how}."), palette::DIM).row();
    }

    fn add_best(&self, sheet: &mut Sheet<Action>, profile: &Profile, rules: &Rules) {
        let (bests, day) = (&profile.bests, self.setup().daily_date(rules));
        let kind = kind_of_run(&self.setup, day.is_some());
        let Some(best) = bests.runs.get(&kind).filter(|_| rules.tuning.score.is_some()) else { return };
        sheet.line("Your best", palette::DIM).text(BUTTON_COLUMN + 1, grouped(best.score), palette::YELLOW);
        let is_today = day.is_some_and(|day| day.to_string() == bests.day);
        if let Some(&score) = bests.day_scores.get(&kind).filter(|_| is_today) {
            sheet.text(REMARK_COLUMN, format!("{} today", grouped(score)), palette::DIM);
        }
    }

    fn add_loadout(&self, sheet: &mut Sheet<Action>, profile: &Profile, rules: &Rules) {
        let traits = if profile.has(Unlock::AllTraits) {
            rules.firmware.traits_each
        } else {
            profile.has(Unlock::FirstTrait).into()
        };
        for place in 0..usize::from(traits) {
            let chosen = rules
                .trait_kinds()
                .find(|&kind| self.loadout.traits.get(place).is_some_and(|id| **id == *rules[kind].id));
            let words = chosen.map(|kind| trait_words(kind, rules)).unwrap_or_default();
            row(
                sheet,
                "Trait",
                chosen.map_or("random", |kind| &rules[kind].name),
                Choice::Trait(place),
                &words,
            );
            // The row is there even for a random trait, so that none moves.
            if rules.firmware.traits.iter().any(|spec| spec.perk.is_some()) {
                let perk = chosen.and_then(|kind| routine_words(Routine::Trait(kind), rules));
                sheet.row().text(BUTTON_COLUMN, perk.unwrap_or_default(), palette::TEXT);
            }
        }
        if profile.has(Unlock::Skills) {
            for skill in Skill::ALL {
                let level = self
                    .loadout
                    .skills
                    .map_or("from traits".to_owned(), |levels| levels[skill as usize].to_string());
                row(
                    sheet,
                    skill_name(skill),
                    &level,
                    Choice::Skill(skill),
                    "press to raise it, at another's cost",
                );
            }
            row(sheet, "", "reset skills", Choice::ResetSkills, "");
        }
        if let Some(item) = self.loadout.equipment(rules).filter(|_| profile.has(Unlock::Equipment)) {
            row(sheet, "Equipment", &item_name(item, rules), Choice::Equipment, "");
        }
        if let Some(unlock) = profile.next_unlock() {
            sheet.row().line(profile.way_to(unlock), palette::DIM);
        }
    }
}

fn row(sheet: &mut Sheet<Action>, name: &str, value: &str, choice: Choice, remark: &str) {
    sheet.line(name, palette::DIM).button(BUTTON_COLUMN, format!("{value:14}"), Action::Choose(choice)).text(
        REMARK_COLUMN,
        remark,
        palette::DIM,
    );
}
