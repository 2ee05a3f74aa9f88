//! A virtual pad, through SDL's own controller events and the game's real loop.

// The `sdl2` crate does not wrap virtual joysticks.
#![allow(unsafe_code)]

use std::sync::Arc;

use glam::IVec2;
use sdl2::controller::{Axis, Button};
use sdl2::event::{Event, WindowEvent};
use sdl2::sys;

use super::*;
use crate::jobs::Threads;
use crate::render::Size;
use crate::replay::{PlayOptions, Replay, Status};
use crate::rules::Rules;
use crate::screens::{Home, Launch, Platform};
use crate::sim::{Setup, View};
use crate::storage::Disk;

/// It is plugged in for as long as it lives.
struct VirtualPad {
    index: i32,
    joystick: *mut sys::SDL_Joystick,
}

impl VirtualPad {
    fn plug_in() -> Self {
        // SAFETY: the window has started SDL's joysticks, and the handle is checked before it is used.
        let pad = unsafe {
            let index = sys::SDL_JoystickAttachVirtual(
                sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                6,
                15,
                0,
            );
            Self { index, joystick: sys::SDL_JoystickOpen(index) }
        };
        assert!(!pad.joystick.is_null(), "{}", sdl2::get_error());
        // A trigger rests at one end of its axis.
        pad.tilt(Axis::TriggerLeft, i16::MIN);
        pad.tilt(Axis::TriggerRight, i16::MIN);
        pad
    }

    fn tilt(&self, axis: Axis, value: i16) {
        // SAFETY: the handle is open until this is dropped.
        assert_eq!(unsafe { sys::SDL_JoystickSetVirtualAxis(self.joystick, axis as i32, value) }, 0);
    }

    fn hold(&self, button: Button, is_down: bool) {
        // SAFETY: as above.
        assert_eq!(
            unsafe { sys::SDL_JoystickSetVirtualButton(self.joystick, button as i32, is_down.into()) },
            0
        );
    }
}

impl Drop for VirtualPad {
    fn drop(&mut self) {
        // SAFETY: the handle is not used again.
        unsafe {
            sys::SDL_JoystickDetachVirtual(self.index);
            sys::SDL_JoystickClose(self.joystick);
        }
    }
}

struct Game(Window, App);

impl Game {
    fn frames(&mut self, count: u32) -> &mut Self {
        for _ in 0..count {
            self.frame(Duration::from_millis(50));
            while self.1.is_waiting() {
                self.frame(Duration::ZERO);
            }
        }
        self
    }

    fn frame(&mut self, elapsed: Duration) {
        run_frame(&mut self.0, &mut self.1, elapsed, &|trouble| panic!("{trouble}")).unwrap();
    }

    fn push(&mut self, pad: &VirtualPad, buttons: &[Button]) -> &mut Self {
        for (&button, is_down) in buttons.iter().flat_map(|button| [(button, true), (button, false)]) {
            pad.hold(button, is_down);
            self.frames(1);
        }
        self
    }

    fn view(&self) -> &View {
        &self.1.parts().0.expect("a run").story.view
    }
}

/// It is the only test here that starts SDL, which allows one thread.
#[test]
fn a_virtual_pad_plays_a_run_and_comes_back_after_it_is_unplugged() {
    sdl2::hint::set_with_priority("SDL_VIDEODRIVER", "dummy", &sdl2::hint::Hint::Override);
    sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
    let home = tempfile::tempdir().unwrap();
    let app = App::new(Launch {
        platform: Platform {
            storage: Arc::new(Disk),
            jobs: Arc::new(Threads),
            now_utc: Default::default,
            uptime: Default::default,
            template: || Ok(crate::share::Template::hollow()),
            venue: crate::screens::Venue::Desktop {
                encode_video: |_| Box::pin(async { Err(std::io::Error::other("no encoder")) }),
            },
        },
        setups: Box::new(|| Setup::new("1")),
        title: String::new(),
        rules: Rules::of_edition(1).unwrap(),
        first_destination: None,
        home: Home(home.path().to_owned()),
        rescue_folder: home.path().to_owned(),
        max_coop_ticks: 0,
    });
    let mut game = Game(Window::open(Some(Size { width: 640, height: 360 })).unwrap(), app);
    let pad = VirtualPad::plug_in();
    let start = game.frames(2).push(&pad, &[Button::DPadDown, Button::A, Button::A]).view().body;

    pad.tilt(Axis::LeftY, i16::MIN);
    assert!(game.frames(10).view().body.pos != start.pos);
    drop(pad);
    let tick = game.frames(2).view().tick;
    assert_eq!(game.frames(10).view().tick, tick, "unplugging lets go of the stick");

    let pad = VirtualPad::plug_in();
    assert!(game.frames(2).push(&pad, &[Button::RightShoulder]).view().body.heading != start.heading);
    pad.tilt(Axis::TriggerRight, i16::MAX);
    assert!(game.frames(5).view().stats.shots_fired > 0);

    // The trigger is still held, so time passes. Only a window that can be seen is drawn.
    let picture = |game: &mut Game, event| {
        let event = Event::Window { timestamp: 0, window_id: 0, win_event: event };
        game.0.sdl().event().unwrap().push_event(event).unwrap();
        game.frames(5).1.parts().2.picture().to_png()
    };
    let (last, tick) = (picture(&mut game, WindowEvent::Minimized), game.view().tick);
    assert!(picture(&mut game, WindowEvent::Hidden) == last && game.view().tick > tick);
    assert!(picture(&mut game, WindowEvent::Restored) != last);

    game.push(&pad, &[Button::Start, Button::DPadUp, Button::A]);
    assert!(!game.1.is_running());
    drop(pad);
    let replay = Replay::read(game.1.finish()[0].path.as_ref().unwrap()).unwrap();
    assert_eq!(replay.verify(PlayOptions::default()).unwrap().status, Status::Ok);
}

#[test]
fn on_a_dense_display_a_point_is_the_middle_of_its_pixels() {
    let pixel = |x, y, width| {
        window::to_pixels(IVec2::new(x, y), (IVec2::new(width, width / 2), IVec2::new(1000, 500)))
    };
    assert_eq!(
        [pixel(999, 0, 1000), pixel(999, 10, 2000), pixel(500, 250, 1500)],
        [(999, 0), (1999, 21), (750, 375)].map(IVec2::from)
    );
}

#[test]
fn the_desktops_chords_do_nothing_and_a_held_modifier_stops_no_other_key() {
    use sdl2::keyboard::Mod;

    use crate::devices::Key;
    let chords = [
        (Key::Tab, Mod::LALTMOD),
        (Key::F4, Mod::RALTMOD),
        (Key::M, Mod::LGUIMOD),
        (Key::Left, Mod::LCTRLMOD | Mod::LALTMOD),
    ];
    assert!(chords.iter().all(|&(key, held)| keys::is_system_chord(key, held)));
    let presses = [(Key::W, Mod::LALTMOD), (Key::Tab, Mod::LSHIFTMOD), (Key::W, Mod::LCTRLMOD | Mod::NUMMOD)];
    assert!(!presses.iter().any(|&(key, held)| keys::is_system_chord(key, held)));
}
