//! What the fighter and the sneak do about the tutorial's exercises. They get there as anywhere else, by following the ★.

use super::dodge::dodge;
use super::explorer::utility_slot;
use crate::math::{Fx, ratio};
use crate::rules::{Exercise, Utility};
use crate::sim::{Bearing, Command, Gait, Input, Usable, View};

/// It stands this near the ★ to let a guard look at it.
const POSING_DISTANCE: Fx = ratio(1, 1);

/// `input`, changed as the exercise at hand asks. Outside the tutorial there is none.
pub fn follow_exercise(input: Input, view: &View) -> Input {
    let (Some(exercise), Some(star)) = (view.exercise(), view.waypoint) else { return input };
    let subject = view.contacts.iter().find(|contact| contact.is_waypoint).map(|contact| contact.id);
    let in_reach = subject.filter(|&id| view.usables.iter().any(|usable| usable.thing() == Some(id)));
    let command = match exercise {
        Exercise::Wait => return Input::default(),
        Exercise::Shoot if subject.is_some() && view.rig.output.weapon.is_some() => {
            return Input { fire: Some(Bearing::nearest(view.body.bearing_of(star))), ..Input::default() };
        }
        Exercise::Show if view.distance_to(star) < POSING_DISTANCE && view.lock.is_none() => {
            return Input::default();
        }
        Exercise::Skirt | Exercise::Creep => return Input { gait: Gait::Creep, ..input },
        Exercise::Shock if subject.is_some() && view.lock.is_none_or(|lock| Some(lock.target) != subject) => {
            subject.map(Command::Attack)
        }
        Exercise::Shock if view.lock.is_some_and(|lock| lock.has_shot) => {
            return dodge(Input::default(), view);
        }
        Exercise::Shock => return Input { command: None, ..input },
        Exercise::Hack | Exercise::Climb => {
            let is_a_recruit = subject.and_then(|id| view.contact(id)).is_some_and(|droid| !droid.is_crew());
            let is_near = view.distance_to(star) < view.rig.hack_range(&view.rules);
            subject.filter(|_| is_a_recruit && is_near).map(Command::Hack)
        }
        Exercise::Act => Some(Command::Act(Bearing::nearest(view.body.bearing_of(star)))),
        Exercise::Dodge => return dodge(Input::default(), view),
        Exercise::Fetch | Exercise::Loot | Exercise::Warp => in_reach.map(Command::Operate),
        Exercise::Unlock if view.usables.first() == Some(&Usable::LockedDoor(star.cell())) => {
            let key = utility_slot(view, |utility| matches!(utility, Utility::Key));
            Some(key.map_or(Command::Use, |slot| Command::Deploy(slot, Bearing::default())))
        }
        _ => None,
    };
    Input { command: command.or(input.command), ..input }
}
