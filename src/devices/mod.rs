//! Keys and pad buttons, what they are bound to, and what hints call them.

mod bindings;
mod hints;
mod keys;
mod pad;

pub use self::bindings::{Bindings, Control};
pub use self::hints::{Device, Hints};
pub use self::keys::{Key, KeyLabels};
pub use self::pad::PadButton;
