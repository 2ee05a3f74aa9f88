//! Hacked machines' menu, and what the screen says of fields, wires and machines.

use super::*;
use crate::math::Cell;
use crate::sim::Command;

/// A terminal beside the player, wired to a sprinkler and a coil that flank a blind Sentry.
pub(super) const TRAP: &str = "put sprinkler 7,3\nput coil 9,3\nput sentry 8,3\nstill\nremove optics\n\
                               put terminal 4,5\nwire 4,5 7,3\nwire 4,5 9,3";

impl Harness {
    fn with_a_hacked_trap() -> Self {
        Self::staged(&format!("{TRAP}\nthe terminal\nhacked\n1 wait"))
    }

    pub(super) fn has_the_machines_menu(&self) -> bool {
        self.words().starts_with("HACKED MACHINES")
    }

    /// Puts the cursor on the floor of a tile.
    pub(super) fn point_at_tile(&mut self, x: i32, y: i32) -> &mut Self {
        let at = self.frames(1, 0).app.parts().2.point_on_tile(Cell::new(x, y));
        self.send(UiEvent::PointerMoved(at)).frames(1, 0)
    }

    fn is_resting(&self, place: usize) -> bool {
        self.view().devices[place].ready_in_ticks > 0
    }
}

#[test]
fn a_hack_opens_the_menu_whose_choices_are_recorded() {
    let mut game = Harness::staged(TRAP);
    assert!(!game.says(&["[F] hack the terminal"]).tap(Key::H).has_the_machines_menu());
    game.tap(Key::F).until(Harness::has_the_machines_menu).says(&[
        "Sprinkler",
        "ready",
        "lets coolant out",
        "In reach: Sentry",
    ]);
    game.tap(Key::Down).says(&["shocks all who stand", "In reach: none"]).tap(Key::Up).tap(Key::Enter);
    let tick = game.frames(10, 100).view().tick;
    assert!(!game.view().fields.is_empty() && !game.has_the_machines_menu(), "the wind-up plays itself out");

    game.tap(Key::H).says(&["rests"]).tap(Key::Enter);
    assert!(game.has_the_machines_menu() && game.view().tick == tick, "a machine at rest costs no tick");
    game.tap(Key::H).send(UiEvent::KeyDown(Key::Space)).frames(8, 100).send(UiEvent::KeyUp(Key::Space));
    game.tap(Key::H)
        .tap(Key::Down)
        .says(&["In reach: Sentry"])
        .tap(Key::Enter)
        .frames(40, 100)
        .says(&["is shocked"]);

    let devices = Vec::from_iter(game.view().devices.iter().map(|remote| Command::Actuate(remote.id)));
    let mut playback = Playback::new(game.replay(), PlayOptions::default()).unwrap();
    let mut commands = Vec::new();
    while playback.step() {
        commands.extend(playback.inputs()[0].command);
    }
    assert_eq!(commands, [&[Command::Use], &devices[..]].concat());
}

#[test]
fn the_mouse_and_the_pad_each_reach_it_alone() {
    let mut game = Harness::with_a_hacked_trap();
    let button = game.app.parts().2.layout().devices_button().centre();
    assert!(game.click(Button::Left, button).choose("Arc coil").is_resting(1) && !game.is_resting(0));
    game.frames(20, 100).point_at("sprinkler").send(UiEvent::ButtonDown(Button::Right)).frames(1, 0);
    assert!(game.choose("Set it off").is_resting(0));

    let mut game = Harness::with_a_hacked_trap();
    game.push(PadButton::RightStick).says(&["2 hacked"]).push(PadButton::Left).push(PadButton::A);
    assert!(game.push(PadButton::Down).push(PadButton::A).is_resting(1) && !game.is_resting(0));
}

#[test]
fn use_at_a_hacked_terminal_opens_the_menu_and_spares_its_wires() {
    let mut game = Harness::with_a_hacked_trap();
    assert!(game.says(&["[F] the terminal's machines"]).tap(Key::F).has_the_machines_menu());
    assert!(!game.tap(Key::F).has_the_machines_menu() && game.view().tick == 1);
}

#[test]
fn the_selected_machine_is_marked_on_the_map_and_in_the_panorama() {
    let mut game = Harness::with_a_hacked_trap();
    let layout = *game.app.parts().2.layout();
    let pictures = |game: &mut Harness| {
        let pixels = game.frames(30, 100).app.parts().2.picture().pixels();
        [layout.map, layout.panorama].map(|area| {
            let row = |y: i32| &pixels[(y * SIZE.width + area.x) as usize..][..area.width as usize];
            Vec::from_iter((area.y..area.bottom()).flat_map(row).copied())
        })
    };
    let (first, second) = (pictures(game.tap(Key::H)), pictures(game.tap(Key::Down)));
    assert!(first[0] != second[0] && first[1] != second[1]);
    assert!(pictures(game.tap(Key::Up)) == first);
}

#[test]
fn a_wire_a_machine_and_a_field_each_say_what_they_do() {
    let mut game = Harness::staged(
        "host lancer\nfield coolant 4,2\nput drum 6,6\nput plate 3,5\nput crusher 7,5\nwire 3,5 7,5\n1 wait",
    );
    game.says(&["[F] cut the wire from the pressure plate to the crusher"]);
    game.point_at_tile(4, 2).says(&["COOLANT", "Carries a shock"]);
    game.point_at_tile(5, 5).says(&["WIRE", "Cut it from beside it"]);
    game.point_at("drum").says(&["Broken, it lets oil out"]);
    game.point_at("crusher").says(&["strikes all within", "Set off by the pressure plate"]);
    game.tap(Key::F).until(|game| game.view().wires[0].is_cut).frames(5, 100);
    game.point_at("crusher").says(&["Its wire is cut"]);
}

#[test]
fn a_field_is_named_on_the_plate_and_as_the_cause_of_death() {
    for (lines, warning, cause) in [
        ("spill fire 4,4 0", "in fire: taking damage", "You were caught in the fire"),
        ("spill vacuum 4,4 2", "in vacuum: dragged to the breach", "The vacuum dragged you to the breach"),
    ] {
        let mut game = Harness::staged(lines);
        game.says(&[warning]).send(UiEvent::KeyDown(Key::Space)).until(|game| game.words().contains(cause));
    }
}

#[test]
fn the_mixer_is_given_nothing_of_the_deck_in_a_vacuum() {
    let sounds = |lines: &str| {
        let mut game =
            Harness::staged(&format!("host bulwark\nput power_core 8,2\nfield fire 9,5\n{lines}\n1 wait"));
        game.click(Button::Left, IVec2::new(10, 100)).frames(10, 100);
        assert_eq!(game.view().stats.shots_fired, 1);
        Vec::from_iter(game.app.take_sounds().sounds.iter().map(|heard| heard.voice.to_string()))
    };
    let in_air = sounds("");
    assert!(
        in_air.len() > 2 && ["hum", "field"].iter().all(|voice| in_air.iter().any(|heard| heard == voice))
    );
    assert_eq!(sounds("field vacuum 4,4"), [""; 0]);
}

#[test]
fn the_maps_key_works_while_the_menu_is_open() {
    let mut game = Harness::staged(TRAP);
    game.tap(Key::F).until(Harness::has_the_machines_menu).tap(Key::M);
    assert!(matches!(game.app.parts().1, Some(Overlay::Map(_))));
}
