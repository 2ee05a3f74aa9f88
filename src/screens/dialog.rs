//! Works a sheet's buttons by mouse and by keys.

use glam::IVec2;

use super::events::{Button, Key, UiEvent};
use crate::render::{Sheet, Size};

pub enum Reply<A> {
    Chosen(A),
    Dismissed,
}

/// `pointer` is where the cursor now is.
pub fn handle<A: Copy>(sheet: &mut Sheet<A>, event: UiEvent, pointer: IVec2, size: Size) -> Option<Reply<A>> {
    let (buttons, face) = (sheet.face.buttons(size), &mut sheet.face);
    let under_pointer = buttons.iter().position(|button| button.contains(pointer));
    let chosen = |index: usize| sheet.actions.get(index).copied().map(Reply::Chosen);
    let direction = match event {
        UiEvent::KeyDown(Key::Up | Key::W) => IVec2::NEG_Y,
        UiEvent::KeyDown(Key::Down | Key::S) => IVec2::Y,
        UiEvent::KeyDown(Key::Left | Key::A) => IVec2::NEG_X,
        UiEvent::KeyDown(Key::Right | Key::D) => IVec2::X,
        UiEvent::KeyDown(Key::Enter | Key::Space) => return chosen(face.selected),
        UiEvent::KeyDown(Key::Escape) | UiEvent::ButtonDown(Button::Right) => return Some(Reply::Dismissed),
        UiEvent::ButtonDown(Button::Left) if !face.area(size).contains(pointer) => {
            return Some(Reply::Dismissed);
        }
        UiEvent::ButtonDown(Button::Left) => return chosen(under_pointer?),
        UiEvent::PointerMoved(_) => {
            face.selected = under_pointer.unwrap_or(face.selected);
            return None;
        }
        _ => return None,
    };
    // The nearest button that way: left and right keep to the row, and up and down go round.
    let from = buttons.get(face.selected)?;
    let distance = |index: &usize| {
        let offset = IVec2::new(buttons[*index].x - from.x, buttons[*index].y - from.y);
        let (along, aside) = (offset.dot(direction), offset.perp_dot(direction).abs());
        (along == 0 || direction.y == 0 && aside > 0, along < 0, along, aside)
    };
    face.selected =
        (0..buttons.len()).filter(|index| !distance(index).0).min_by_key(distance).unwrap_or(face.selected);
    None
}
