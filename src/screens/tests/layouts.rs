//! Proofreads every screen, at each size of window and of text.

use super::*;
use crate::sim::{Outcome, Phase, Usable};

const SIZES: [(i32, i32); 5] = [(1024, 600), (1280, 720), (1920, 1080), (3440, 1440), (3840, 2160)];
const LEGIBLE_PX: i32 = 9;

fn faults(lines: &[DrawnText]) -> Vec<String> {
    let lines: Vec<_> =
        lines.iter().filter(|line| !line.text.trim().is_empty() && line.text != "★").collect();
    let mut faults = Vec::new();
    for (place, line @ DrawnText { text, area, clip, size_px, .. }) in lines.iter().copied().enumerate() {
        faults.extend((*size_px < LEGIBLE_PX).then(|| format!("`{text}` is {size_px} px high")));
        faults.extend((area.within(*clip) != *area).then(|| format!("`{text}` is clipped")));
        let under = lines[..place].iter().filter(|other| other.area.overlaps(line.area));
        faults.extend(under.map(|other| format!("`{text}` overlaps `{}`", other.text)));
    }
    faults
}

impl Harness {
    /// With `STOWAWAY_SHOTS` set to a folder, each frame is also saved there to be looked at.
    fn proofread(&mut self, name: &str) -> &mut Self {
        self.proofread_pointing(name, |_| {})
    }

    /// `point` places the cursor afresh at each size.
    fn proofread_pointing(&mut self, name: &str, point: impl Fn(&mut Self)) -> &mut Self {
        let mut found = Vec::new();
        for (size, steps) in
            SIZES.into_iter().flat_map(|(width, height)| [-9, 9].map(|steps| (Size { width, height }, steps)))
        {
            let text_pct = self.app.resize_text(steps);
            self.size = size;
            point(self);
            let lines = self.drawn_text();
            found.extend(faults(&lines).into_iter().map(|fault| format!("{size} at {text_pct}%: {fault}")));
            if let Some(folder) = std::env::var_os("STOWAWAY_SHOTS") {
                let file = std::path::Path::new(&folder).join(format!("{name}-{size}-{text_pct}.png"));
                std::fs::write(file, self.app.parts().2.picture().to_png()).unwrap();
            }
        }
        assert!(found.is_empty(), "{name}:\n{}", found.join("\n"));
        self.size = SIZE;
        self.frames(1, 0)
    }
}

#[test]
fn the_title_and_its_sheets() {
    let mut game = Harness::alone();
    game.tap(Key::W).tap(Key::Escape).choose("Suspend the run").frames(40, 100).proofread("title");
    game.choose("New campaign").proofread("outfitting").choose("Back").choose("Replays");
    game.until(|game| game.words().contains("[picture]")).proofread("browser");
}

#[test]
fn the_progress_plate() {
    let mut game = Harness::watching(golden("win"));
    game.tap(Key::Right).are_jobs_paused = true;
    game.tap(Key::T).jobs.advance(120);
    assert!(game.frames(4, 100).proofread("progress").words().starts_with("TAKING OVER"));
}

#[test]
fn coop() {
    let mut game = Harness::at_title(Setup::new("1"));
    game.choose("Co-op").proofread("host").choose("Join").choose("Join the game").proofread("join");
    game.choose("Host").open_lobby();
    game.proofread("lobby");
    let mut game = Harness::watching(golden("coop"));
    game.tap(Key::E).until(|game| !game.app.theatre().playhead.is_seeking()).proofread("theatre-coop");
}

#[test]
fn the_theatres_events() {
    let replay = golden("campaign_sneak");
    let mut game = Harness::watching(replay.clone());
    game.until(|game| game.app.theatre().playhead.survey.results().tick == replay.ticks());
    game.tap(Key::F).proofread("events").tap(Key::Down).tap(Key::Down).tap(Key::Enter).tap(Key::E);
    game.until(|game| !game.app.theatre().playhead.is_seeking()).proofread("theatre-event");
}

#[test]
fn the_options() {
    let mut game = Harness::alone();
    game.tap(Key::Escape).proofread("pause").choose("Options").proofread("options");
    game.choose("Keys").proofread("keys").choose("Pad").proofread("pad");
}

#[test]
fn the_help() {
    let mut game = Harness::alone();
    game.tap(Key::F1);
    for page in 1..=9 {
        game.proofread(&format!("help{page}")).tap(Key::E);
    }
    assert!(game.push(PadButton::Up).proofread("help-pad").words().contains("page 1 of 9"));
}

#[test]
fn the_help_on_bodies() {
    let mut game = Harness::staged("host cleaner");
    game.tap(Key::F1);
    for page in 1..=6 {
        assert!(!game.proofread(&format!("help-bodies{page}")).words().contains('{'));
        game.tap(Key::E);
    }
}

#[test]
fn firmware_on_the_modules_sheet_and_in_the_help() {
    let mut game = Harness::staged(
        "host lancer\ntrait marksman\ntrait machinist\nfirmware borrowed_time rebound backup ink_sac reanimator crowbar\n\
         cargo cell cell scrap lance riveter plating battery radar\n1 act:0",
    );
    game.proofread("borrowed-time")
        .says(&["costs 24 s"])
        .tap(Key::Z)
        .frames(90, 33)
        .says(&["your clock pays"]);
    game.tap(Key::Tab).proofread("firmware").says(&["Marksman", "Rebound", "vacant body within 25 m"]);
    game.tap(Key::Tab).tap(Key::F1).choose("Firmware").says(&["Raider (trait)", "Dead man's switch"]);
    for page in 1..=3 {
        assert!(!game.proofread(&format!("help-firmware{page}")).words().contains('…'));
        game.tap(Key::E);
    }
}

#[test]
fn a_crowded_body_and_its_callouts() {
    let mut game = Harness::staged(
        "host glitch\nvariant encrypted\nclock 15\ndamaged radar:2 iff:0 optics:9 scanner:3\ncargo cell scattergun scrap\n\
         put inspector 2,2\nrecruited\nput shock_post 2,6\nrecruited\nput overseer 9,3\nvariant twinned\nstill\nfacing east\n\
         put mender 5,1\nvacant\nvariant steady\n1 wait",
    );
    game.proofread_pointing("callout", |game| _ = game.point_at("overseer").says(&["Duel: firewall"]));
    game.proofread_pointing("callout-vacant", |game| _ = game.point_at("mender").says(&["↑ Class"]));
    game.tap(Key::M).proofread("bodies-map");
}

#[test]
fn a_wind_up_a_last_chance_and_a_trade() {
    let mut game = Harness::staged(
        "host sentry\nvariant armoured\nchassis 1\nput lancer 8,4\nhunting\nfacing west\nput service 3,3\nstill\nvariant volatile",
    );
    game.send(UiEvent::KeyDown(Key::Space)).until(|game| game.view().incoming().is_some());
    game.send(UiEvent::KeyUp(Key::Space)).frames(2, 100).proofread("wind-up");
    game.send(UiEvent::KeyDown(Key::Space)).until(|game| game.view().last_chance.is_some());
    game.frames(20, 100).proofread("last-chance").tap(Key::F).proofread("trade");
    assert!(game.text().contains("MOVE IN"));
}

#[test]
fn hacked_machines_and_fields() {
    let kinds = ["sprinkler", "coil", "turret", "crusher", "siren", "airlock", "vent", "burner"];
    let machines: String =
        kinds.iter().zip(5..).map(|(kind, x)| format!("put {kind} {x},2\nwire 4,5 {x},2\n")).collect();
    let mut game = Harness::staged(&format!(
        "host lancer\nfield oil 4,4\nfield coolant 2,3\nput terminal 4,5\nhacked\n{machines}put sentry 7,3\nstill\nremove optics\n1 wait"
    ));
    game.proofread_pointing("field", |game| {
        _ = game.point_at_tile(2, 3).says(&["Carries a shock", "in oil"])
    });
    game.proofread_pointing("machine", |game| _ = game.point_at("turret").says(&["shoots the nearest"]));
    game.tap(Key::H)
        .tap(Key::Up)
        .tap(Key::Up)
        .proofread("machines")
        .says(&["opens a breach", "In reach: Sentry"]);
    game.choose("More (1 of 2)").proofread("machines-more").says(&["Burner", "2 of 2"]).tap(Key::Escape);
    game.push(PadButton::RightStick).proofread("radial-machines");
}

#[test]
fn a_fight() {
    let mut game = Harness::in_a_crowd();
    game.frames(40, 100).proofread("fight");
    let droid = game.droid_on_screen().unwrap();
    game.click(Button::Right, droid).proofread("actions").choose("Scan").proofread("scan").tap(Key::Escape);
    game.tap(Key::F8).proofread("note").tap(Key::Escape);
    game.push(PadButton::RightStick).proofread("radial").push(PadButton::B).proofread("fight-pad");
}

#[test]
fn a_duel() {
    let is_in = |phase| {
        move |view: &View| {
            view.duel.as_ref().is_some_and(|duel| duel.board.phase == phase && duel.board.exchanges.len() > 1)
        }
    };
    Harness::inside("campaign_sneak", is_in(Phase::Choosing)).proofread("duel");
    Harness::inside("campaign_sneak", is_in(Phase::Won)).proofread("prize");
}

#[test]
fn late_in_a_campaign() {
    let is_leaving = |view: &View| {
        view.stats.stations == 4
            && view.voyage.as_ref().is_some_and(|status| status.is_met)
            && matches!(view.usables.first(), Some(Usable::Pad(_)))
    };
    let mut game = Harness::inside("campaign_sneak", is_leaving);
    game.proofread("campaign")
        .tap(Key::Tab)
        .proofread("modules")
        .tap(Key::Tab)
        .tap(Key::L)
        .proofread("deck")
        .tap(Key::L);
    game.tap(Key::M).proofread("map").tap(Key::M).tap(Key::F).proofread("warp");
}

#[test]
fn the_star_map_and_its_stops() {
    Harness::at_the_start_of(crate::sim::Mode::Endless).tap(Key::N).proofread("star-map-endless");
    Harness::in_a_hangar("put power_core 5,2\nobjective drain\npad 5\nplayer 0\nat 6,2")
        .tap(Key::F)
        .frames(20, 100)
        .proofread("ending");
    for stop in ["market", "tanker"] {
        let mut game = Harness::in_a_hangar(&format!("pad 2\nstop {stop}\nhost prowler\ncargo scrap"));
        game.tap(Key::F);
        if stop == "market" {
            game.proofread("star-map");
        }
        assert!(game.tap(Key::Enter).tap(Key::Enter).proofread(stop).words().contains("Take none"));
    }
}

#[test]
fn the_tutorial() {
    Harness::inside("tutorial", |_| true).push(PadButton::Up).proofread("lesson-pad");
    let is_duelling = |view: &View| {
        view.duel
            .as_ref()
            .is_some_and(|duel| duel.board.phase == Phase::Choosing && !duel.board.exchanges.is_empty())
    };
    Harness::inside("tutorial", is_duelling).proofread("lesson-duel");
}

#[test]
fn the_theatre_and_the_end_of_a_run() {
    let mut game = Harness::watching(golden("campaign_sneak"));
    game.tap(Key::E).tap(Key::E).until(|game| !game.app.theatre().playhead.is_seeking());
    game.tap(Key::Right).frames(5, 0).proofread("theatre").tap(Key::V).proofread("overview");
    let mut game = Harness::in_a_crowd();
    game.send(UiEvent::KeyDown(Key::Space))
        .until(|game| game.view().outcome == Outcome::Lost)
        .frames(20, 100)
        .proofread("end");
}

#[test]
fn after_a_change_of_size_or_scale_a_click_hits_what_is_drawn_under_it() {
    let mut game = Harness::alone();
    for (size, steps) in [(Size { width: 1500, height: 700 }, 9), (Size { width: 1400, height: 1400 }, -9)] {
        game.app.resize_text(steps);
        game.size = size;
        let drawn = game.drawn_text();
        let at = drawn.iter().find(|line| line.text.starts_with("[K] deck")).unwrap().area.centre();
        assert!(game.click(Button::Left, at).words().starts_with("YOUR DECK"));
        game.tap(Key::K);
    }
}

#[test]
fn the_open_duel() {
    let mut game = Harness::staged(super::duels::MESSENGER);
    game.tap(Key::K).proofread("deck-open").tap(Key::K).tap(Key::F);
    game.proofread_pointing("open-duel", |game| _ = game.point_at_card(2, 6));
    game.tap(Key::Num2).frames(20, 100).proofread("offer");
    let cards = "cards dam undertow forge spore whetstone guillotine_plus\nfit scanner";
    let mut game =
        Harness::staged(&format!("put sentry 5,4\nstill\nfacing east\nplayer 0\nhost prowler\n{cards}"));
    game.tap(Key::F);
    for _ in 0..4 {
        game.tap(Key::Num1).frames(20, 100);
    }
    game.proofread_pointing("open-duel-late", |game| _ = game.point_at_card(1, 6));
}

#[test]
fn the_score_the_codex_and_the_seed() {
    let mut game = Harness::with_a_score(TestHome::default());
    game.proofread("tip").abandon().proofread("end-score");
    game.choose("Title screen").choose("Daily run").proofread("daily").choose("Back");
    game.choose("New campaign").proofread("new-run").choose("1").proofread("seed").tap(Key::Escape);
    game.choose("Start")
        .tap(Key::Escape)
        .proofread("pause-score")
        .choose("Abandon the run")
        .proofread("abandon");
    game.choose("Abandon it").choose("Title screen").choose("Codex and bests").proofread("bests");
    for chapter in ["Bodies", "Cards", "Firmware"] {
        game.choose(chapter).tap(Key::Down).proofread(&format!("codex-{chapter}"));
    }
}
