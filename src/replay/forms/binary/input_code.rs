//! The byte code of a ticks chunk. It lists changes from idle inputs, so it needs no earlier chunk.
//!
//! Most changes are of keys, or are small moves of the aim, so those share a byte with the ticks that follow.

use crate::replay::track::{SeatInputs, Stretch};
use crate::sim::spelling::{self, COMMANDS};
use crate::sim::{Axis, Bearing, Gait, Input};

/// The ticks that one byte can hold, with keys or a nudge.
const SHORT_RUN: u32 = 8;
/// Below this: the first player's three axes, each centred or at full tilt, and a short run.
const RUN: u8 = 27 * SHORT_RUN as u8;
/// From `RUN` up to this: a run of 1 to 24 ticks.
const LONG_RUN: u8 = 240;
const PLAYER: u8 = 241;
const MOVE: u8 = 242;
const TURN: u8 = 243;
const FIRE: u8 = 244;
const CEASE_FIRE: u8 = 245;
const COMMAND: u8 = 246;
const GAIT: u8 = 247;
/// From here up: a short run, after a nudge to the first player's aim by the next byte.
const NUDGE: u8 = 248;

const GAITS: [Gait; 3] = [Gait::Walk, Gait::Creep, Gait::Sprint];
const AXIS_POSITIONS: u8 = 2 * Axis::STEPS as u8 + 1;

fn digit(axis: Axis) -> u8 {
    (axis.steps() + Axis::STEPS) as u8
}

fn axis(digit: u8) -> Option<Axis> {
    (digit < AXIS_POSITIONS).then(|| Axis::new(i32::from(digit) - i32::from(Axis::STEPS)))
}

/// The three axes as a number in base 3, if keys could have given them.
fn keys(input: &Input) -> Option<u8> {
    let full = Axis::STEPS as u8;
    [input.forward, input.strafe, input.turn]
        .map(digit)
        .into_iter()
        .try_fold(0, |keys, digit| digit.is_multiple_of(full).then_some(keys * 3 + digit / full))
}

pub(in crate::replay) fn encode(stretches: &[Stretch]) -> Vec<u8> {
    let (mut code, mut held) = (Vec::new(), SeatInputs::default());
    for stretch @ &Stretch { inputs, ticks } in stretches {
        let (first, before) = (inputs[0], held[0]);
        let short_run = (ticks.min(SHORT_RUN) - 1) as u8;
        let new_keys = keys(&first).filter(|&new| Some(new) != keys(&before));
        let nudge = first
            .fire
            .zip(before.fire)
            .and_then(|(new, old)| i8::try_from(i32::from(new.steps()) - i32::from(old.steps())).ok());
        let nudge = nudge.filter(|&nudge| nudge != 0 && new_keys.is_none());
        // The stretch's last byte carries the keys or the nudge, so they are not also encoded as changes.
        match (new_keys, nudge) {
            (Some(_), _) => held[0] = Input { fire: before.fire, gait: before.gait, command: None, ..first },
            (_, Some(_)) => held[0].fire = first.fire,
            _ => {}
        }
        for ((input, held), player) in
            inputs.iter().zip(&held).zip(0..).filter(|((input, held), _)| input != held)
        {
            if player > 0 {
                code.extend([PLAYER, player]);
            }
            encode_changes(input, held, &mut code);
        }
        let mut left = ticks;
        if new_keys.is_some() || nudge.is_some() {
            code.push(new_keys.map_or(NUDGE, |keys| keys * SHORT_RUN as u8) + short_run);
            if let Some(nudge) = nudge {
                code.push(nudge.cast_unsigned());
            }
            left = ticks.saturating_sub(SHORT_RUN);
        }
        match left {
            0 => {}
            _ if left <= u32::from(LONG_RUN - RUN) => code.push(RUN + left as u8 - 1),
            _ => put(LONG_RUN, &[left], &mut code),
        }
        held = stretch.held();
    }
    code
}

/// The code of one player's one tick, for the network.
pub fn pack_input(input: Input) -> Vec<u8> {
    let mut inputs = SeatInputs::default();
    inputs[0] = input;
    encode(&[Stretch { inputs, ticks: 1 }])
}

/// `None` if the code is empty, or is one that no game writes.
pub fn unpack_input(code: &[u8]) -> Option<Input> {
    let mut input = None;
    decode(code, 1, |stretch| input.replace(stretch.inputs[0]).is_none().then_some(()))?;
    input
}

fn encode_changes(input: &Input, held: &Input, code: &mut Vec<u8>) {
    if (input.forward, input.strafe) != (held.forward, held.strafe) {
        code.extend([MOVE, digit(input.forward) * AXIS_POSITIONS + digit(input.strafe)]);
    }
    if input.turn != held.turn {
        code.extend([TURN, digit(input.turn)]);
    }
    if input.gait != held.gait {
        code.extend([
            GAIT,
            GAITS.iter().position(|&gait| gait == input.gait).expect("every gait is listed") as u8,
        ]);
    }
    match input.fire {
        fire if fire == held.fire => {}
        Some(aim) => put(FIRE, &[aim.steps().into()], code),
        None => code.push(CEASE_FIRE),
    }
    if let Some((place, arguments)) = input.command.map(spelling::spell) {
        code.push(COMMAND);
        put(place as u8, &arguments, code);
    }
}

fn put(byte: u8, numbers: &[u32], code: &mut Vec<u8>) {
    code.push(byte);
    for number in numbers {
        code.extend(postcard::to_stdvec(number).expect("a number is plain data"));
    }
}

/// Gives each stretch to `take`. `None` if the code is one that no game writes, or if `take` refuses.
pub(in crate::replay) fn decode(
    mut code: &[u8],
    players: u8,
    mut take: impl FnMut(Stretch) -> Option<()>,
) -> Option<()> {
    let (mut inputs, mut player, mut is_pending) = (SeatInputs::default(), 0, false);
    let byte = |code: &mut &[u8]| code.split_off_first().copied();
    let number = |code: &mut &[u8]| {
        let (number, rest) = postcard::take_from_bytes::<u32>(code).ok()?;
        *code = rest;
        Some(number)
    };
    while let Some(step) = byte(&mut code) {
        let ticks = match step {
            ..RUN => {
                let tilt = |place: u8| axis(step / SHORT_RUN as u8 / place % 3 * Axis::STEPS as u8);
                (inputs[0].forward, inputs[0].strafe, inputs[0].turn) = (tilt(9)?, tilt(3)?, tilt(1)?);
                u32::from(step) % SHORT_RUN + 1
            }
            RUN..LONG_RUN => u32::from(step - RUN) + 1,
            LONG_RUN => number(&mut code).filter(|&ticks| ticks > 0)?,
            NUDGE.. => {
                let aim =
                    inputs[0].fire?.steps().checked_add_signed(byte(&mut code)?.cast_signed().into())?;
                inputs[0].fire = Some((aim < Bearing::STEPS).then(|| Bearing::new(aim))?);
                u32::from(step - NUDGE) + 1
            }
            _ => {
                let input = &mut inputs[usize::from(player)];
                match step {
                    PLAYER => player = byte(&mut code).filter(|&next| next < players)?,
                    MOVE => {
                        let digits = byte(&mut code)?;
                        (input.forward, input.strafe) =
                            (axis(digits / AXIS_POSITIONS)?, axis(digits % AXIS_POSITIONS)?);
                    }
                    TURN => input.turn = axis(byte(&mut code)?)?,
                    FIRE => {
                        input.fire = Some(Bearing::new(
                            number(&mut code).filter(|&aim| aim < u32::from(Bearing::STEPS))? as u16,
                        ))
                    }
                    CEASE_FIRE => input.fire = None,
                    COMMAND => {
                        let place = usize::from(byte(&mut code)?);
                        let arguments: Option<Vec<_>> =
                            COMMANDS.get(place)?.1.iter().map(|_| number(&mut code)).collect();
                        input.command = Some(spelling::read(place, &arguments?)?);
                    }
                    _ => input.gait = *GAITS.get(usize::from(byte(&mut code)?))?,
                }
                is_pending = true;
                continue;
            }
        };
        let stretch = Stretch { inputs, ticks };
        inputs = stretch.held();
        player = 0;
        is_pending = false;
        take(stretch)?;
    }
    (!is_pending).then_some(())
}
