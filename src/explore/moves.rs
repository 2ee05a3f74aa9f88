//! What a seat does in a sortie: one short move after another, each chosen at random.

use std::collections::BTreeMap;

use crate::bot::{Driver, Goal, Navigator, Style, duellist, steer};
use crate::drive::legal;
use crate::math::{Angle, Rng};
use crate::sim::{Axis, Bearing, Command, Gait, Id, Input, Sim, Usable, View, spelling};

enum Move {
    Hold(Input),
    /// Walks in this direction, and faces it.
    Head(Angle),
    /// Follows the map, and then uses whatever is there.
    Visit(Goal, Box<Navigator>),
    /// Stands still for as long as a chore lasts.
    Finish,
    /// Plays a duel's cards well, as far as its result.
    Duel,
    Bot(Driver),
}

#[derive(Clone, Copy)]
enum Choice {
    Fumble,
    Head,
    VisitThing,
    VisitUnknown,
    VisitAnywhere,
    Use,
    Command,
    Shoot,
    Wait,
    Duel,
    Bot,
}

const AT_LARGE: [(Choice, u32); 9] = [
    (Choice::Fumble, 8),
    (Choice::Head, 8),
    (Choice::VisitThing, 16),
    (Choice::VisitUnknown, 2),
    (Choice::VisitAnywhere, 3),
    (Choice::Command, 50),
    (Choice::Shoot, 5),
    (Choice::Wait, 3),
    (Choice::Bot, 4),
];
const ROAMING: [(Choice, u32); 3] =
    [(Choice::VisitUnknown, 75), (Choice::VisitThing, 15), (Choice::Head, 10)];
const IN_A_DUEL: [(Choice, u32); 2] = [(Choice::Duel, 60), (Choice::Command, 40)];
const TICKS_BETWEEN_LOOKS: u32 = 2;
/// Longer than any.
const CHORE_TICKS: u32 = 600;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// Short moves of every sort.
    Tinkering,
    /// Walks to what the map lacks, and uses what it comes to.
    Roaming,
    /// One bot plays throughout.
    Bot(Style),
}

pub struct Mover {
    manner: Manner,
    seat: u8,
    rng: Rng,
    current: Move,
    ticks_left: u32,
    /// The last input, and for how many more ticks it stands with no new look, since a view costs several ticks.
    held: (Input, u32),
}

impl Mover {
    pub fn new(manner: Manner, seat: u8, mut rng: Rng) -> Self {
        let mut bot = |style: Style| (Move::Bot(style.driver(rng.below(u32::MAX).into(), None)), u32::MAX);
        let (current, ticks_left) = match manner {
            Manner::Bot(style) => bot(style),
            // It mostly finishes a chore that is under way.
            Manner::Tinkering | Manner::Roaming => {
                (Move::Finish, if rng.chance(80_u32) { CHORE_TICKS } else { 0 })
            }
        };
        Self { manner, seat, rng, current, ticks_left, held: Default::default() }
    }

    pub fn input(&mut self, sim: &Sim) -> Input {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if let (input, ticks @ 1..) = self.held {
            self.held.1 = ticks - 1;
            return input;
        }
        if self.ticks_left > 0
            && let Some(input) = self.go_on(sim)
        {
            let is_steady = input.turn.steps() == 0 && input.command.is_none();
            if is_steady && !matches!(self.current, Move::Bot(_)) {
                self.held = (input, TICKS_BETWEEN_LOOKS);
            }
            return input;
        }
        let view = sim.view(self.seat);
        let has_arrived = matches!(self.current, Move::Visit(..)) && self.ticks_left > 0;
        let choices: &[_] = match self.manner {
            _ if view.duel.is_some() => &IN_A_DUEL,
            Manner::Roaming if has_arrived && !view.usables.is_empty() => &[(Choice::Use, 1)],
            Manner::Roaming => &ROAMING,
            _ if has_arrived => &[(Choice::Command, 1)],
            _ => &AT_LARGE,
        };
        let choice = self.rng.pick_weighted(choices.iter().copied()).expect("each list has weight");
        let command;
        (self.current, self.ticks_left, command) = self.begin(choice, sim, &view);
        command.map_or_else(|| self.go_on(sim).unwrap_or_default(), giving)
    }

    /// `None` once the move is over.
    fn go_on(&mut self, sim: &Sim) -> Option<Input> {
        let look = || sim.view(self.seat);
        match &mut self.current {
            Move::Hold(input) => Some(*input),
            Move::Head(direction) => Some(steer(&look(), Some(*direction), None)),
            Move::Visit(goal, navigator) => {
                let view = Some(look()).filter(|view| view.duel.is_none())?;
                // A door that will not open may be the very thing to try a command on.
                let is_barred = view
                    .usables
                    .iter()
                    .copied()
                    .filter_map(Usable::barred_door)
                    .any(|door| navigator.leads_through(door));
                Some(steer(&view, Some(navigator.direction_to(*goal, &view).filter(|_| !is_barred)?), None))
            }
            Move::Finish => look().chore.map(|_| Input::default()),
            Move::Duel => {
                let view = look();
                let duel = view.duel.as_ref()?;
                let play = Command::Play(duellist::choose(duel, &view));
                let is_won = sim.would_obey(view.id, Command::Recruit) || !duel.offer.is_empty();
                (!is_won).then(|| if sim.would_obey(view.id, play) { giving(play) } else { Input::default() })
            }
            Move::Bot(driver) => Some(driver.input(look)),
        }
    }

    /// A move, its most ticks, and any command that it opens with.
    fn begin(&mut self, choice: Choice, sim: &Sim, view: &View) -> (Move, u32, Option<Command>) {
        let rng = &mut self.rng;
        let contact = rng.pick(view.contacts.iter()).map(|contact| contact.body.pos);
        let (begun, ticks) = match choice {
            Choice::Command => return (Move::Finish, CHORE_TICKS, any_legal(rng, sim, view)),
            Choice::Use => return (Move::Finish, CHORE_TICKS, Some(Command::Use)),
            Choice::Fumble => {
                let [forward, strafe, turn] = [(); 3].map(|()| Axis::new(rng.range(-6..=6)));
                let gait = rng.pick([Gait::Walk, Gait::Creep, Gait::Sprint].into_iter()).unwrap_or_default();
                let fire = rng.chance(15_u32).then(|| any_bearing(rng));
                (Move::Hold(Input { forward, strafe, turn, gait, fire, command: None }), 3..=30)
            }
            Choice::Head => (Move::Head(Angle::from_degrees(45 * rng.range(0..=7))), 10..=45),
            Choice::VisitThing | Choice::VisitUnknown | Choice::VisitAnywhere => {
                let mut navigator = Box::new(Navigator::new(rng.fork()));
                let goal = match (choice, contact) {
                    (Choice::VisitThing, Some(pos)) => Goal::ByForce(pos.cell()),
                    (Choice::VisitUnknown, _) => Goal::Unexplored,
                    _ => Goal::ByForce(navigator.anywhere(&view.chart)),
                };
                (Move::Visit(goal, navigator), 30..=150)
            }
            Choice::Shoot => {
                let aimed = contact
                    .filter(|_| rng.chance(70_u32))
                    .map(|pos| Bearing::nearest(view.body.bearing_of(pos)));
                let fire = Some(aimed.unwrap_or_else(|| any_bearing(rng)));
                (Move::Hold(Input { fire, ..Input::default() }), 1..=60)
            }
            Choice::Wait => (Move::Hold(Input::default()), 5..=90),
            Choice::Duel => (Move::Duel, 30..=400),
            Choice::Bot => {
                let style = rng.pick(Style::ALL.into_iter()).unwrap_or(Style::Monkey);
                (Move::Bot(style.driver(rng.below(u32::MAX).into(), None)), 60..=240)
            }
        };
        (begun, rng.range(ticks) as u32, None)
    }
}

fn giving(command: Command) -> Input {
    Input { command: Some(command), ..Input::default() }
}

fn any_bearing(rng: &mut Rng) -> Bearing {
    Bearing::new(rng.below(Bearing::STEPS.into()) as u16)
}

/// Its sort is chosen first, or twenty things to attack would drown one to hack.
fn any_legal(rng: &mut Rng, sim: &Sim, view: &View) -> Option<Command> {
    let mut commands = legal(sim, view, &view.contacts.iter().collect::<Vec<_>>());
    if !view.company.is_empty() {
        let seat = Id(rng.below(sim.players().into()));
        commands.extend([Command::Give(seat, 0), Command::Reboot(seat), Command::Depart, Command::Return]);
    }
    let mut by_sort = BTreeMap::<usize, Vec<Command>>::new();
    for command in commands {
        by_sort.entry(spelling::spell(command).0).or_default().push(command);
    }
    let sort = rng.pick_weighted(by_sort.values().map(|sort| (sort, weight(sort[0]))))?;
    Some(match rng.pick(sort.iter().copied())? {
        Command::Deploy(slot, _) => Command::Deploy(slot, any_bearing(rng)),
        Command::Act(_) if rng.chance(30_u32) => Command::Act(any_bearing(rng)),
        command => command,
    })
}

/// A command that is legal only at a rare moment must not be passed over in it.
fn weight(command: Command) -> u32 {
    use Command::*;
    match command {
        Ping(_) | Switch(_) | NextWeapon | CancelAttack | Depart => 1,
        Unequip(_) | Drop(_) | Scrap(_) | Attack(_) | Deploy(..) | Leave | Disconnect | Give(..)
        | Reboot(_) => 3,
        Equip(_) | Act(_) | Order(_) | Tech | Put(..) | Return => 6,
        _ => 16,
    }
}
