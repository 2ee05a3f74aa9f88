//! One player's input as words, such as `forward turn-left:2 fire:128 attack:17`.

use crate::sim::spelling::{self, COMMANDS};
use crate::sim::{Axis, Bearing, Gait, Input};

/// The words for each axis, the positive way first.
const AXES: [[&str; 2]; 3] = [["forward", "back"], ["right", "left"], ["turn-right", "turn-left"]];
const GAITS: [(&str, Gait); 2] = [("creep", Gait::Creep), ("sprint", Gait::Sprint)];

fn word(name: &str, arguments: &[u32]) -> String {
    let arguments: Vec<_> = arguments.iter().map(u32::to_string).collect();
    if arguments.is_empty() { name.to_owned() } else { format!("{name}:{}", arguments.join(",")) }
}

pub fn describe(input: &Input) -> String {
    let tilts = [input.forward, input.strafe, input.turn]
        .map(Axis::steps)
        .into_iter()
        .zip(AXES)
        .filter(|&(steps, _)| steps != 0);
    let tilts = tilts.map(|(steps, names)| {
        let part = (steps.abs() < Axis::STEPS).then_some(steps.unsigned_abs().into());
        word(names[usize::from(steps < 0)], part.as_slice())
    });
    let others = [
        GAITS.iter().find(|&&(_, gait)| gait == input.gait).map(|(name, _)| word(name, &[])),
        input.fire.map(|aim| word("fire", &[aim.steps().into()])),
        input.command.map(spelling::spell).map(|(place, arguments)| word(COMMANDS[place].0, &arguments)),
    ];
    let words: Vec<_> = tilts.chain(others.into_iter().flatten()).collect();
    if words.is_empty() { "wait".to_owned() } else { words.join(" ") }
}

pub fn input_of(words: &[&str]) -> Result<Input, String> {
    let mut input = Input::default();
    for word in words {
        add(&mut input, word)?;
    }
    Ok(input)
}

/// Adds one word to an input. Two words for one thing are a slip, and are refused.
pub(super) fn add(input: &mut Input, written: &str) -> Result<(), String> {
    let (name, arguments) = written.split_once(':').unwrap_or((written, ""));
    let arguments: Option<Vec<u32>> =
        arguments.split_terminator(',').map(|digits| digits.parse().ok()).collect();
    let wrong = |shape: &str| format!("`{written}` should be written {shape}");
    let is_repeat = if let Some(index) = AXES.iter().position(|names| names.contains(&name)) {
        let steps = match arguments.as_deref() {
            Some([]) => Axis::STEPS.into(),
            Some(&[steps @ 1..=4]) => steps as i32,
            _ => return Err(wrong(&format!("`{name}`, or `{name}:1` to `{name}:4`"))),
        };
        let tilt = Axis::new(if name == AXES[index][0] { steps } else { -steps });
        let axis = [&mut input.forward, &mut input.strafe, &mut input.turn]
            .into_iter()
            .nth(index)
            .expect("there are three axes");
        std::mem::replace(axis, tilt) != Axis::default()
    } else if let Some(&(_, gait)) = GAITS.iter().find(|&&(known, _)| known == written) {
        std::mem::replace(&mut input.gait, gait) != Gait::Walk
    } else if name == "fire" {
        let Some(&[aim @ ..512]) = arguments.as_deref() else {
            return Err(wrong("`fire:0` to `fire:511`, clockwise from the front"));
        };
        input.fire.replace(Bearing::new(aim as u16)).is_some()
    } else if let Some(place) = COMMANDS.iter().position(|&(known, _)| known == name) {
        let shape = format!(
            "`{}`",
            [name, &COMMANDS[place].1.join(",").to_uppercase()].join(":").trim_end_matches(':')
        );
        let command =
            arguments.and_then(|arguments| spelling::read(place, &arguments)).ok_or_else(|| wrong(&shape))?;
        input.command.replace(command).is_some()
    } else if written == "wait" {
        false
    } else {
        let commands: Vec<_> = COMMANDS.iter().map(|&(name, _)| name).collect();
        return Err(format!(
            "`{written}` is not an input; they are wait, {}, creep, sprint, fire, {}",
            AXES.as_flattened().join(", "),
            commands.join(", ")
        ));
    };
    if is_repeat { Err(format!("`{written}` contradicts an earlier word in its line")) } else { Ok(()) }
}
