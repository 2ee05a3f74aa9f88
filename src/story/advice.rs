//! What to do otherwise next time, for a player whose run has ended early.

use super::lines::fill;
use super::{Harm, Story, Tip};
use crate::sim::{Hazard, Kind, Outcome};

/// `None` unless the run was lost on its first station. Whoever gets further knows all this.
pub fn advice_after_a_loss(story: &Story) -> Option<String> {
    let view = &story.view;
    let is_early = view.voyage.as_ref().is_some_and(|status| status.station.level == 0);
    if !is_early || view.outcome != Outcome::Lost || !Tip::are_true_of(&view.rules) {
        return None;
    }
    Some(fill(advice_key(story.last_harm?, view.stats.hosts_taken > 0), &[]))
}

fn advice_key(harm: Harm, has_taken_a_host: bool) -> &'static str {
    match harm {
        Harm::Wasting => "advice_charge",
        Harm::Blow(Kind::Hazard(Hazard::Meltdown)) => "advice_escape",
        Harm::Shock(_) | Harm::Breach(_) | Harm::Blow(Kind::Field(_) | Kind::Fixture(_)) => "advice_station",
        _ if has_taken_a_host => "advice_dodge",
        _ => "advice_body",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;
    use crate::sim::{Mode, Setup, Sim};
    use crate::story::naming::TEXT;

    #[test]
    fn only_a_run_that_is_lost_on_its_first_station_gets_advice() {
        let setup = Setup { mode: Mode::Campaign, ..Setup::new("1") };
        let mut story = Story::new(&setup, Sim::new(&setup).unwrap().view(0));
        story.last_harm = Some(Harm::Wasting);
        assert_eq!(advice_after_a_loss(&story), None);
        story.view.outcome = Outcome::Lost;
        assert_eq!(advice_after_a_loss(&story).as_ref(), Some(&TEXT.lines["advice_charge"]));
        story.view.voyage.as_mut().unwrap().station.level = 1;
        assert_eq!(advice_after_a_loss(&story), None);
    }

    #[test]
    fn the_advice_suits_the_harm_and_whether_a_body_was_taken() {
        let rules = Rules::newest();
        let pounce = Harm::Action(rules.droid_named("prowler").unwrap());
        let fixture = Harm::Blow(Kind::Fixture(rules.finale_core()));
        let meltdown = Harm::Blow(Kind::Hazard(Hazard::Meltdown));
        let keys = [(pounce, false), (pounce, true), (fixture, false), (meltdown, true)]
            .map(|(harm, has_taken_a_host)| advice_key(harm, has_taken_a_host));
        assert_eq!(keys, ["advice_body", "advice_dodge", "advice_station", "advice_escape"]);
        assert!(keys.iter().all(|&key| TEXT.lines.contains_key(key)));
    }
}
