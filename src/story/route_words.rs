//! The words for the star map, and for what a deal takes and gives. They are made from the rules.

use super::action_words::variant_words;
use super::card_words::{full_description, suit_name, suit_symbol};
use super::firmware_words::firmware_words;
use super::item_words::item_figures;
use super::naming::{counted, item_name, with_article};
use super::voyage_words::skill_name;
use crate::rules::{Aim, Cost, Deal, Gain, Name, Omen, Rules, Slot, StopKind, StopSort};
use crate::sim::{Item, Payment, Prize, Station, View};

/// For the map, where there is room for a word or two.
pub fn short_aim(aim: Aim) -> &'static str {
    match aim {
        Aim::Drain => "drain",
        Aim::Steal => "steal",
        Aim::Destroy => "stop",
        Aim::Clear => "clear",
        Aim::Command => "deliver",
    }
}

/// What meeting the objective gives, besides the station's prize.
pub fn spoils_words(aim: Aim, rules: &Rules) -> Option<String> {
    match aim {
        Aim::Drain => Some(format!("It gives {} Charge, and kills the lamps.", rules.tuning.charge.core_kj)),
        Aim::Steal if !rules.route.archive_omens.is_empty() => {
            let omens =
                rules.route.archive_omens.iter().map(|omen| omen_words(omen, rules).replace(" there", ""));
            Some(format!("Next station: {}.", Vec::from_iter(omens).join("; ")))
        }
        Aim::Destroy => Some("Turn it, and its body is yours.".to_owned()),
        Aim::Steal | Aim::Clear | Aim::Command => None,
    }
}

pub fn crew_name<'r>(station: &Station, rules: &'r Rules) -> &'r str {
    station.crew.map_or("Day shift", |row| &rules.route.crews[usize::from(row)].name)
}

pub fn guardian_name<'r>(station: &Station, rules: &'r Rules) -> Option<&'r str> {
    Some(&rules[rules.guardian_droid(station.guardian(rules)?)].name)
}

/// Such as "[1] Cleaner, Service  [2] Hauler".
pub fn bodies_by_class(station: &Station, rules: &Rules) -> String {
    let bodies = station.bodies(rules);
    let classes = bodies.chunk_by(|&one, &other| rules[one].class == rules[other].class).map(|kinds| {
        let names: Vec<&str> = kinds.iter().map(|&kind| &*rules[kind].name).collect();
        format!("[{}] {}", rules[kinds[0]].class, names.join(", "))
    });
    classes.collect::<Vec<_>>().join("  ")
}

pub fn prize_name(prize: &Prize, rules: &Rules) -> String {
    match (&prize.name, &prize.gains[..]) {
        (Some(name), _) => name.to_string(),
        (None, [Gain::Firmware(id)]) => firmware_name(id, rules).to_owned(),
        (None, gains) => gains_words(gains, rules),
    }
}

pub fn prize_words(prize: &Prize, rules: &Rules) -> String {
    match gains_detail(&prize.gains, rules).filter(|_| prize.name.is_none()) {
        Some(detail) => format!("{}. {detail}", gains_words(&prize.gains, rules)),
        None => gains_words(&prize.gains, rules),
    }
}

/// What the map tells of a stop. A signal gives away only its name, and the bodies that it has a use for.
pub fn stop_words(stop: StopKind, rules: &Rules) -> String {
    let spec = &rules[stop];
    match spec.sort {
        StopSort::Market => {
            format!("{}: cards, modules, cells and firmware, for Charge and scrap", spec.name)
        }
        StopSort::Workshop => format!("{}: {}, free", spec.name, gains_words(&spec.gifts, rules)),
        StopSort::Signal => {
            match spec.deals.iter().find(|deal| !deal.bodies.is_empty() || deal.least_class > 0) {
                Some(deal) => format!("Signal: {}. One choice needs {}", spec.name, need_words(deal, rules)),
                None => format!("Signal: {}", spec.name),
            }
        }
    }
}

/// The bodies that can make a deal. It is empty if any can.
pub fn need_words(deal: &Deal, rules: &Rules) -> String {
    let name = |id: &Name| match rules.droid_named(id) {
        Some(kind) if kind != rules.player_droid() => with_article(&rules[kind].name),
        _ => "a bare core".to_owned(),
    };
    let names: Vec<_> = deal.bodies.iter().map(name).collect();
    let bodies = match &names[..] {
        [others @ .., last] if !others.is_empty() => Some(format!("{} or {last}", others.join(", "))),
        _ => names.first().cloned(),
    };
    let class = (deal.least_class > 0).then(|| format!("class {} or higher", deal.least_class));
    Vec::from_iter(bodies.into_iter().chain(class)).join(", ")
}

pub fn deal_label(deal: &Deal, rules: &Rules) -> String {
    deal.label.as_ref().map_or_else(|| gains_words(&deal.gains, rules), ToString::to_string)
}

/// All that this player would give up, at once or at the next station. It is empty if that is nothing.
pub fn deal_costs(deal: &Deal, view: &View) -> String {
    let rules = &view.rules;
    let Payment { scrap, kj } = Payment::of(deal.price_kj, &view.rig, &view.cargo, rules);
    let price = [(scrap, "scrap"), (kj, "Charge")].into_iter().filter(|&(amount, _)| amount > 0);
    let price = price.map(|(amount, what)| format!("{amount} {what}"));
    let costs = deal.costs.iter().map(|&cost| cost_words(cost, view));
    let omens = deal.omens.iter().filter(|omen| omen.is_ill()).map(|omen| omen_words(omen, rules));
    Vec::from_iter(price.chain(costs).chain(omens)).join(", ")
}

/// All that the deal gives, at once or at the next station.
pub fn deal_gains(deal: &Deal, rules: &Rules) -> String {
    let gains = (!deal.gains.is_empty()).then(|| gains_words(&deal.gains, rules));
    let omens = deal.omens.iter().filter(|omen| !omen.is_ill()).map(|omen| omen_words(omen, rules));
    Vec::from_iter(gains.into_iter().chain(omens)).join(", ")
}

fn cost_words(cost: Cost, view: &View) -> String {
    let rules = &view.rules;
    match cost {
        Cost::Charge(kj) => format!("{kj} Charge"),
        Cost::Scrap(count) => format!("{count} scrap"),
        Cost::Cell => "a cell".to_owned(),
        Cost::Chassis(points) => format!("{points} chassis"),
        Cost::Brain(points) => {
            let brain = view.rig.modules.iter().find(|module| module.slot(rules) == Slot::Brain);
            let whole = brain.map_or(1, |brain| rules[brain.kind].integrity);
            format!("{}% of your brain", 100 * u32::from(points) / u32::from(whole))
        }
        Cost::Clock(time) => format!("{} s of your host's clock", time.0),
        Cost::Host => "your host".to_owned(),
        Cost::Weapon => {
            format!("your {}", view.rig.weapon(rules).map_or("weapon", |(kind, ..)| &rules[kind].name))
        }
        Cost::StrongestCard => match view.cards.strongest(rules) {
            Some(place) => format!("your {} card", rules[view.cards.0[place]].name),
            None => "your strongest card".to_owned(),
        },
    }
}

/// Gains that are alike are counted.
pub fn gains_words(gains: &[Gain], rules: &Rules) -> String {
    let words: Vec<_> = gains.iter().map(|gain| gain_words(gain, rules)).collect();
    let count = |alike: &[String]| match alike.len() {
        1 => alike[0].clone(),
        count => format!("{} ×{count}", alike[0]),
    };
    words.chunk_by(PartialEq::eq).map(count).collect::<Vec<_>>().join(", ")
}

fn gain_words(gain: &Gain, rules: &Rules) -> String {
    match gain {
        Gain::Charge(kj) => format!("{kj} Charge"),
        Gain::Scrap(count) => format!("{count} scrap"),
        Gain::Item(id) => Item::named(id, rules).map_or_else(String::new, |item| item_name(item, rules)),
        Gain::Firmware(id) => format!("{} firmware", firmware_name(id, rules)),
        Gain::AnyDuelCard => "a duel card".to_owned(),
        Gain::AnyUtilityCard => "a utility card".to_owned(),
        Gain::AnyModule => "a module".to_owned(),
        Gain::AnyFirmware => "firmware".to_owned(),
        Gain::Repair => "a full repair".to_owned(),
        &Gain::Jobs(count) => format!("{} to upgrade or remove a card", counted(count, "job")),
        &Gain::Skill(skill) => format!("{} +1", skill_name(skill)),
        Gain::Variant(id) => {
            format!("your host is {}", rules.variant_named(id).map_or("", |kind| &rules[kind].name))
        }
        Gain::Body(id) => format!("a new {} to wear", droid_name(id, rules)),
    }
}

/// What the first card, module, piece of firmware or variant among them does.
pub fn gains_detail(gains: &[Gain], rules: &Rules) -> Option<String> {
    gains.iter().find_map(|gain| match gain {
        Gain::Firmware(id) => Some(firmware_words(rules.firmware_named(id)?, rules)),
        Gain::Variant(id) => Some(variant_words(rules.variant_named(id)?, rules)),
        Gain::Item(id) => Some(match Item::named(id, rules)? {
            Item::Card(card) => match rules[card].exploit() {
                Some(exploit) => {
                    let face = format!(
                        "{} {} {}",
                        suit_symbol(exploit.suit),
                        suit_name(exploit.suit),
                        exploit.strength
                    );
                    format!("{face}. {}", full_description(card, rules)).trim_end().to_owned()
                }
                None => full_description(card, rules),
            },
            item => item_figures(item, rules),
        }),
        _ => None,
    })
}

/// Of the next station, or of this one once the players are there.
pub fn omen_words(omen: &Omen, rules: &Rules) -> String {
    let pursuer =
        || rules.tuning.alert.pursuer.as_ref().map_or("pursuer", |pursuer| droid_name(&pursuer.droid, rules));
    match omen {
        Omen::Alert(level) => format!("the alert there stays at {level} or more"),
        Omen::Expected(time) => format!("the {} there boards {} s sooner", pursuer(), time.0),
        Omen::NoPursuer => format!("no {} comes for dawdling there", pursuer()),
        Omen::CrewPct(share) if share.0 > 100 => format!("{}% more crew there", share.0 - 100),
        Omen::CrewPct(share) => format!("{}% less crew there", 100 - share.0),
        Omen::Dark => "no lamps there".to_owned(),
        Omen::OpenDoors => "no class doors there".to_owned(),
        Omen::Charted => "every deck there is mapped".to_owned(),
        Omen::Escort(id) => format!("{} joins you there", with_article(droid_name(id, rules))),
    }
}

fn droid_name<'r>(id: &str, rules: &'r Rules) -> &'r str {
    rules.droid_named(id).map_or("", |kind| &rules[kind].name)
}

fn firmware_name<'r>(id: &str, rules: &'r Rules) -> &'r str {
    rules.firmware_named(id).map_or("", |kind| &rules[kind].name)
}
