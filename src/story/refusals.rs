//! The line of `assets/text.ron` that says why a command did nothing.

use super::lines::fill;
use crate::sim::Refusal;

pub(super) fn refusal_key(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::EmptySlot => "empty_slot",
        Refusal::OwnBrain => "own_brain",
        Refusal::NoFreeSlot => "no_free_slot",
        Refusal::TooHeavy => "too_heavy",
        Refusal::CargoFull => "cargo_full",
        Refusal::NoWeapon => "no_weapon",
        Refusal::NoTarget => "no_target",
        Refusal::NothingInReach => "nothing_in_reach",
        Refusal::OutOfArc => "out_of_arc",
        Refusal::OutOfReach => "out_of_reach",
        Refusal::ContainerFull => "container_full",
        Refusal::TooManyCards => "deck_full",
        Refusal::ChargeFull => "charge_full",
        Refusal::NeedsCard => "needs_card",
        Refusal::NeedsMapper => "needs_mapper",
        Refusal::NeedsTerminal => "needs_terminal",
        Refusal::NothingToUnlock => "nothing_to_unlock",
        Refusal::NoLink => "no_link",
        Refusal::LinkBlocked => "link_blocked",
        Refusal::InDuel => "in_duel",
        Refusal::NotYourTurn => "not_your_turn",
        Refusal::NoHost => "no_host",
        Refusal::Stunned => "stunned",
        Refusal::TooBig => "too_big",
        Refusal::ObjectiveOpen => "objective_open",
        Refusal::NoDestination => "no_destination",
        Refusal::Guarded => "guarded",
        Refusal::NoTech => "no_tech",
        Refusal::NeedsCharge => "needs_charge",
        Refusal::NoTwin => "no_twin",
        Refusal::NotAModule => "not_a_module",
        Refusal::NoTorch => "no_torch",
        Refusal::NoRoom => "no_room",
        Refusal::TheirCargoFull => "their_cargo_full",
        Refusal::NoInjector => "no_injector",
        Refusal::NobodyFallen => "nobody_fallen",
        Refusal::NoAction => "no_action",
        Refusal::Recharging => "recharging",
        Refusal::NoWreck => "no_wreck",
        Refusal::NoGuard => "no_guard",
        Refusal::Outranked => "outranked",
        Refusal::Jammed => "recall_jammed",
        Refusal::NotWired => "not_wired",
        Refusal::NoUpgrade => "no_upgrade",
        Refusal::TooFewCards => "too_few_cards",
        Refusal::NeedsScrap => "needs_scrap",
        Refusal::Raised => "is_raised",
        Refusal::Locked => "is_locked",
    }
}

pub fn refusal_words(refusal: Refusal) -> String {
    fill(refusal_key(refusal), &[])
}
