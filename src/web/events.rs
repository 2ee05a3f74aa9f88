//! The page's events, as the game's.

use web_sys::{
    ClipboardEvent, DragEvent, Event, KeyboardEvent, PageTransitionEvent, PointerEvent, WheelEvent,
};

use super::tab::Game;
use super::{GAME, dom, keys, transfers, with_game};
use crate::devices::KeyLabels;
use crate::screens::{Button, UiEvent};

/// Each one's bit in `buttons`.
const BUTTONS: [(u16, Button); 3] = [(1, Button::Left), (2, Button::Right), (4, Button::Middle)];
/// A wheel's notch is about this many pixels, and a touch pad's swipe many small steps.
const NOTCH_PX: f64 = 90.0;

/// While a listing is showing, the keys are the browser's.
fn while_showing(work: impl FnOnce(&mut Game)) {
    with_game(|game| {
        if game.is_showing {
            work(game);
        }
    });
}

pub fn listen() {
    let (window, canvas) = (dom::window(), dom::element::<web_sys::Element>("screen"));
    dom::on(&window, "keydown", |event: KeyboardEvent| while_showing(|game| game.press(&event)));
    dom::on(&window, "keyup", |event: KeyboardEvent| {
        if let Some(key) = keys::key(&event.code()) {
            while_showing(|game| game.app.handle(UiEvent::KeyUp(key)));
        }
    });
    for name in ["pointerdown", "pointermove", "pointerup", "pointercancel"] {
        let target = canvas.clone();
        dom::on(&canvas, name, move |event: PointerEvent| {
            if name == "pointerdown" {
                _ = target.set_pointer_capture(event.pointer_id());
            }
            with_game(|game| game.point(&event));
        });
    }
    dom::on(&canvas, "wheel", |event: WheelEvent| with_game(|game| game.roll(&event)));
    for name in ["contextmenu", "dragover"] {
        dom::on(&canvas, name, |event: Event| event.prevent_default());
    }
    dom::on(&canvas, "drop", |event: DragEvent| {
        event.prevent_default();
        transfers::receive(event.data_transfer());
    });
    dom::on(&window, "paste", |event: ClipboardEvent| transfers::receive(event.clipboard_data()));
    dom::on(&window, "hashchange", |_: Event| with_game(Game::follow_address));
    dom::on(&window, "blur", |_: Event| with_game(|game| game.app.handle(UiEvent::FocusLost)));
    dom::on(&dom::document(), "visibilitychange", |_: Event| with_game(Game::rest));
    dom::on(&window, "pagehide", |_: Event| {
        if let Some(game) = GAME.with(|game| game.try_borrow_mut().ok()?.take()) {
            game.app.finish();
        }
    });
    // The Back button can bring back a page whose game has finished.
    dom::on(&window, "pageshow", |event: PageTransitionEvent| {
        if event.persisted() {
            _ = dom::window().location().reload();
        }
    });
}

impl Game {
    fn press(&mut self, event: &KeyboardEvent) {
        let Some(key) = keys::pressed(event) else { return };
        event.prevent_default();
        self.speaker.wake();
        self.is_touched = false;
        let character = keys::character(event);
        // A page cannot ask for the layout, so it learns each label when the key is pressed.
        if let Some(character) = character.filter(|_| !event.shift_key() && !event.alt_key())
            && self.typed_by_key.insert(key, character) != Some(character)
        {
            self.app.relabel_keys(KeyLabels::new(|key| self.typed_by_key.get(&key).copied()));
        }
        let typed = character.filter(|_| self.app.takes_text());
        if !event.repeat() || key.repeats() {
            self.app.handle(UiEvent::KeyDown(key));
        }
        if let Some(character) = typed {
            self.app.handle(UiEvent::Text(character));
        }
    }

    /// A second button gives no event of its own, so the buttons are compared.
    fn point(&mut self, event: &PointerEvent) {
        if !event.is_primary() {
            return;
        }
        self.app.handle(UiEvent::PointerMoved(self.screen.point_of(event)));
        let (before, now) = (std::mem::replace(&mut self.held_buttons, event.buttons()), event.buttons());
        for (bit, button) in BUTTONS.into_iter().filter(|(bit, _)| before & bit != now & bit) {
            self.speaker.wake();
            self.is_touched = event.pointer_type() == "touch";
            self.app.handle(if now & bit == 0 {
                UiEvent::ButtonUp(button)
            } else {
                UiEvent::ButtonDown(button)
            });
        }
        if self.is_touched && before != 0 && now == 0 {
            self.app.handle(UiEvent::PointerMoved(glam::IVec2::NEG_ONE));
        }
    }

    fn roll(&mut self, event: &WheelEvent) {
        event.prevent_default();
        let is_in_pixels = event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL;
        self.rolled_notches += (event.delta_y() / if is_in_pixels { NOTCH_PX } else { 1.0 }).clamp(-1.0, 1.0);
        if self.rolled_notches.abs() >= 1.0 {
            self.app.handle(UiEvent::Wheel(std::mem::take(&mut self.rolled_notches) as i32));
        }
    }
}
