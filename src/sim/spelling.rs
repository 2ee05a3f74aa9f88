//! A command as a number or a name, and its arguments. Both forms of a replay store it so, and events name it so.
//!
//! Never reorder, rename or remove a row: a command's number is its place. Rows may be appended.

use super::{Bearing, Command, Id};

trait Argument: Sized {
    fn to_number(self) -> u32;
    fn from_number(number: u32) -> Option<Self>;
}

impl Argument for u8 {
    fn to_number(self) -> u32 {
        self.into()
    }
    fn from_number(number: u32) -> Option<Self> {
        number.try_into().ok()
    }
}

impl Argument for Id {
    fn to_number(self) -> u32 {
        self.0
    }
    fn from_number(number: u32) -> Option<Self> {
        Some(Self(number))
    }
}

impl Argument for Bearing {
    fn to_number(self) -> u32 {
        self.steps().into()
    }
    fn from_number(number: u32) -> Option<Self> {
        (number < u32::from(Self::STEPS)).then(|| Self::new(number as u16))
    }
}

macro_rules! commands {
    ($($name:literal $variant:ident $(($($field:ident),*))?,)*) => {
        /// Each command's name, and the names of its arguments.
        pub const COMMANDS: &[(&str, &[&str])] = &[$(($name, &[$($(stringify!($field)),*)?])),*];

        /// Its place in [`COMMANDS`], and its arguments.
        pub fn spell(command: Command) -> (usize, Vec<u32>) {
            let (name, arguments) = match command {
                $(Command::$variant $(($($field),*))? => ($name, vec![$($($field.to_number()),*)?])),*
            };
            (COMMANDS.iter().position(|&(known, _)| known == name).expect("it has a row"), arguments)
        }

        /// `None` if the arguments do not suit it.
        pub fn read(place: usize, arguments: &[u32]) -> Option<Command> {
            Some(match (COMMANDS.get(place)?.0, arguments) {
                $(($name, &[$($($field),*)?]) => Command::$variant $(($(Argument::from_number($field)?),*))?,)*
                _ => return None,
            })
        }
    };
}

commands! {
    "attack" Attack(target),
    "cancel-attack" CancelAttack,
    "use" Use,
    "next-weapon" NextWeapon,
    "switch" Switch(slot),
    "unequip" Unequip(slot),
    "equip" Equip(slot),
    "drop" Drop(slot),
    "take" Take(store, slot),
    "put" Put(store, slot),
    "hack" Hack(droid),
    "play" Play(slot),
    "disconnect" Disconnect,
    "move-in" MoveIn,
    "recruit" Recruit,
    "leave" Leave,
    "order" Order(recruit),
    "deploy" Deploy(slot, bearing),
    "operate" Operate(thing),
    "warp" Warp(station, card),
    "tech" Tech,
    "merge" Merge(slot),
    "scrap" Scrap(slot),
    "ping" Ping(bearing),
    "give" Give(player, slot),
    "reboot" Reboot(player),
    "depart" Depart,
    "return" Return,
    "act" Act(bearing),
    "actuate" Actuate(device),
    "pick" Pick(slot),
    "upgrade" Upgrade(place),
    "remove-card" RemoveCard(place),
    "route" Route(station),
    "deal" Deal(slot),
}

/// Every command, with the arguments that take the most room.
#[cfg(test)]
pub fn largest_commands() -> impl Iterator<Item = Command> {
    COMMANDS.iter().enumerate().map(|(place, (_, names))| {
        let mut arguments = vec![0; names.len()];
        for which in 0..names.len() {
            [u32::MAX, u32::from(Bearing::STEPS) - 1, u8::MAX.into()].into_iter().find_map(|number| {
                arguments[which] = number;
                read(place, &arguments)
            });
        }
        read(place, &arguments).expect("every argument takes one of those numbers")
    })
}
