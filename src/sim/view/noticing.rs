//! Which of a tick's events a player sees, feels or is told of.

use super::Observer;
use crate::sim::{Event, Happening, Kind, Side};

impl Observer<'_> {
    pub(super) fn perceives(&self, event: &Event, is_subject_seen: bool) -> bool {
        match event.what {
            // The station announces these.
            Happening::Ended(..)
            | Happening::Boarded { .. }
            | Happening::TookCommand
            | Happening::LastFewRevealed
            | Happening::RaisedAlarm
            | Happening::AlertChanged { .. }
            | Happening::Reinforced
            | Happening::Followed
            | Happening::ReliefCame
            | Happening::PursuerCame
            | Happening::ConductBroken(_)
            | Happening::ObjectiveMet { .. }
            | Happening::ObjectiveRuined
            | Happening::Countdown { .. }
            | Happening::EscapeBegan { .. }
            | Happening::Sealed
            | Happening::BlewOut
            | Happening::DroppedIn
            | Happening::PhaseBegan { .. }
            | Happening::GuardianBeaten(_)
            | Happening::PurgeBegan
            | Happening::NanitesGone => true,
            // Players tell each other these.
            Happening::Pinged { .. }
            | Happening::Rebooted { .. }
            | Happening::Voted { .. }
            | Happening::Departed
            | Happening::Returned => true,
            Happening::Gave { to, .. } if to == self.me.id => true,
            // The crew's count drops wherever a droid dies, so this tells nothing new.
            Happening::Destroyed { .. } if matches!(event.kind, Kind::Droid(_)) => true,
            // A player knows when a recruit is lost to them.
            Happening::BurntOut | Happening::Dismissed => true,
            Happening::Acted { footprint, .. } if footprint.covers(self.me.pos, self.me.radius) => true,
            // A terminal reports on what it commands.
            Happening::Actuated { side: Side::Player, .. } => true,
            Happening::Tripped { by } if by == self.me.id => true,
            Happening::Actuated { footprint, .. } if footprint.covers(self.me.pos, self.me.radius) => true,
            Happening::Impact { .. } => self.sees_flash_at(event.at),
            _ if is_subject_seen || event.subject == self.me.id => true,
            Happening::Fired { .. }
            | Happening::Exploded { .. }
            | Happening::Destroyed { .. }
            | Happening::Spread { .. }
            | Happening::Acted { .. }
            | Happening::DashEnded(_)
            | Happening::Unlocked(_)
            | Happening::Cleared
            | Happening::Welded
            | Happening::Spilled { .. }
            | Happening::Caught { .. }
            | Happening::Quenched { .. }
            | Happening::Conducted
            | Happening::Shuttered
            | Happening::Actuated { .. }
            | Happening::WireCut
            | Happening::Rumbled { .. }
            | Happening::Bombarded(_)
            | Happening::GaveChase { .. } => self.sees_flash_at(event.at),
            _ => false,
        }
    }
}
