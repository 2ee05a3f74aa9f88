//! How small and how large each number, list and text of the rules may be.
//!
//! A type is either [`Bounded`] in itself, or [`NeedsRange`], which [`rule_types`] takes beside the field. A field
//! with neither does not compile. `validate/bounds.rs` holds the rules' values to the result.

mod declare;
pub(super) mod ranges;

use std::ops::RangeInclusive;

pub(super) use declare::{bound_of, rule_type, rule_types};

use super::units::{Name, Sound, Span, Weighted};

/// The longest id, name, note or row of a room.
pub(super) const MAX_TEXT_CHARS: usize = 100;

pub type Range = RangeInclusive<u16>;

/// What a value of the rules may be.
#[derive(Clone, Copy)]
pub enum Bound {
    /// True or false.
    Flag,
    /// From 1 to [`MAX_TEXT_CHARS`] printable characters.
    Text,
    /// A value that needs a range, and that range.
    Ranged { what: Ranged, least: u16, most: u16 },
    /// An array, whose type fixes its length, and the bound of its entries.
    Array(&'static Bound),
    /// A [`Weighted`] choice. Its weight may be any number.
    Weighted(&'static Bound),
    /// A pair, and the bound of each half. Any numbers in the second have the range of those in the first.
    Pair(&'static Bound, &'static Bound),
    /// A struct, and the bound of each field.
    Table(&'static [(&'static str, Bound)]),
    /// An enum, and the bound of each variant that holds anything.
    Choice(&'static [(&'static str, Bound)]),
}

/// What a field's range applies to.
#[derive(Clone, Copy)]
pub enum Ranged {
    /// A number, or each of an array of them, in a type that holds no more than `capacity`.
    Number { capacity: u16 },
    /// Both ends of a [`Span`], which must also be in order.
    Span,
    /// The length of a list, whose entries have this bound.
    List(&'static Bound),
    /// The `range_cm` of a [`Sound`].
    Sound,
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` has no bound of its own",
    note = "give a number or a list its range, as in `hand: u8 [1..=8]`, and declare a new type in `rule_types!`"
)]
pub trait Bounded {
    const BOUND: Bound;
}

#[diagnostic::on_unimplemented(message = "`{Self}` takes no range")]
pub trait NeedsRange {
    const RANGED: Ranged;
}

impl Bounded for bool {
    const BOUND: Bound = Bound::Flag;
}

impl Bounded for char {
    const BOUND: Bound = Bound::Text;
}

impl Bounded for String {
    const BOUND: Bound = Bound::Text;
}

impl Bounded for Name {
    const BOUND: Bound = Bound::Text;
}

impl<T: Bounded> Bounded for Option<T> {
    const BOUND: Bound = T::BOUND;
}

impl<T: Bounded, const N: usize> Bounded for [T; N] {
    const BOUND: Bound = Bound::Array(&T::BOUND);
}

impl<T: Bounded> Bounded for Weighted<T> {
    const BOUND: Bound = Bound::Weighted(&T::BOUND);
}

impl NeedsRange for u8 {
    const RANGED: Ranged = Ranged::Number { capacity: u8::MAX as u16 };
}

impl NeedsRange for u16 {
    const RANGED: Ranged = Ranged::Number { capacity: u16::MAX };
}

impl<T: NeedsRange> NeedsRange for Option<T> {
    const RANGED: Ranged = T::RANGED;
}

impl<const N: usize> NeedsRange for [u8; N] {
    const RANGED: Ranged = u8::RANGED;
}

impl<const N: usize> NeedsRange for [u16; N] {
    const RANGED: Ranged = u16::RANGED;
}

impl<T: NeedsRange> NeedsRange for Span<T> {
    const RANGED: Ranged = Ranged::Span;
}

impl<T: Bounded> NeedsRange for Vec<T> {
    const RANGED: Ranged = Ranged::List(&T::BOUND);
}

impl NeedsRange for Sound {
    const RANGED: Ranged = Ranged::Sound;
}

impl Bound {
    /// It is called in constants, so a range that is empty or too wide for its type does not compile.
    pub const fn ranged(what: Ranged, range: Range) -> Self {
        let (least, most) = (*range.start(), *range.end());
        assert!(least <= most, "the range is empty");
        if let Ranged::Number { capacity } = what {
            assert!(most <= capacity, "the field's type cannot hold all of its range");
        }
        Self::Ranged { what, least, most }
    }

    const fn number(range: Range) -> Self {
        Self::ranged(u16::RANGED, range)
    }

    /// The bound of the field or variant of this name.
    pub fn member(self, name: &str) -> Option<Self> {
        match self {
            Self::Table(members) | Self::Choice(members) => {
                members.iter().find(|(known, _)| *known == name).map(|&(_, bound)| bound)
            }
            Self::Ranged { what: Ranged::Sound, least, most } => match name {
                "voice" => Some(Self::Text),
                "range_cm" => Some(Self::number(least..=most)),
                _ => None,
            },
            _ => None,
        }
    }

    /// The bound of the entry at this place of a list, an array or a pair.
    pub fn entry(self, place: usize) -> Option<Self> {
        match self {
            Self::Pair(first, second) => Some(if place == 0 { *first } else { *second }),
            Self::Weighted(_) if place == 1 => Some(Self::number(ranges::ANY)),
            Self::Weighted(entry) | Self::Array(entry) | Self::Ranged { what: Ranged::List(entry), .. } => {
                Some(*entry)
            }
            Self::Ranged { what: Ranged::Number { .. } | Ranged::Span, least, most } => {
                Some(Self::number(least..=most))
            }
            _ => None,
        }
    }

    /// The range of the number at a path below this, if a number belongs there.
    ///
    /// The path is as `Outline::path_with_variants` gives it: it has no step for a place in a pair or an array.
    pub fn range_at(self, path: &str) -> Option<Range> {
        let mut bound = self;
        for step in path.split('.') {
            bound = match step.parse() {
                Ok(place) => bound.entry(place)?,
                // `Some` and a struct's name may stand before a bracket, just as a variant does.
                Err(_) if step.starts_with(char::is_uppercase) => bound.member(step).unwrap_or(bound),
                Err(_) => bound.member(step)?,
            };
        }
        if let Self::Pair(first, _) = bound {
            bound = *first;
        }
        match bound {
            Self::Ranged { what: Ranged::Number { .. } | Ranged::Span, least, most } => Some(least..=most),
            Self::Weighted(_) => Some(ranges::ANY),
            _ => None,
        }
    }
}

/// What a modder is told of a number that is not in its range.
pub(super) fn expected_number(range: &Range) -> String {
    format!("expected a whole number from {} to {}", range.start(), range.end())
}
