//! The lines about fixtures, and about what lies on the floor.

use super::kinds::Staged;
use super::values::{items, number};
use crate::rules::Rules;
use crate::sim::fixtures::Fixture;
use crate::sim::things::Thing;

pub fn holds(thing: &mut Thing, values: &[&str], rules: &Rules) -> Staged {
    let contents = match thing {
        Thing::Fixture(_, fixture, contents) if rules[fixture.kind].stock.is_some() => contents,
        Thing::Wreck(_, _, contents) => contents,
        _ => return Err("`holds` is for a container, a terminal, debris or loose parts".to_owned()),
    };
    contents.0 = items(values, rules)?;
    Ok(())
}

fn container<'a>(thing: &'a mut Thing, rules: &Rules) -> Result<&'a mut Fixture, String> {
    match thing {
        Thing::Fixture(_, fixture, _) if rules[fixture.kind].role.is_container() => Ok(fixture),
        _ => Err("only a container has a lock; a locked door is drawn as `L`".to_owned()),
    }
}

pub fn locked(thing: &mut Thing, _: &[&str], rules: &Rules) -> Staged {
    container(thing, rules)?.is_locked = true;
    Ok(())
}

pub fn unlocked(thing: &mut Thing, _: &[&str], rules: &Rules) -> Staged {
    let fixture = container(thing, rules)?;
    fixture.is_locked = false;
    fixture.pins = 0;
    Ok(())
}

pub fn integrity(thing: &mut Thing, values: &[&str], rules: &Rules) -> Staged {
    let Thing::Fixture(_, fixture, _) = thing else {
        return Err("`integrity` is for a fixture; a droid takes `chassis` and `damaged`".to_owned());
    };
    fixture.integrity = number(values[0], 1..=rules[fixture.kind].integrity)?;
    Ok(())
}
