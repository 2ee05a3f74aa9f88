//! Which sound each thing and each event makes.

use crate::math::Fx;
use crate::rules::{
    CardEffect, CardKind, DroidKind, Effect, FieldKind, FixtureKind, ModuleKind, Part, Rules, Sound, Suit,
    Utility,
};
use crate::sim::{ChoreKind, DuelResult, Event, Happening, HostExit, Kind, Passage};

/// A sound of the rules. The variant picks a voice for it without touching their hash.
#[derive(Clone, Copy)]
pub(super) struct Cue<'r> {
    pub sound: &'r Sound,
    pub variant: Option<&'r str>,
    /// The id of the droid or the field that makes it, if each has a voice of its own for it.
    pub speaker: Option<&'r str>,
}

impl<'r> Cue<'r> {
    pub fn plain(sound: &'r Sound) -> Self {
        Self { sound, variant: None, speaker: None }
    }

    pub fn varied(sound: &'r Sound, variant: &'r str) -> Self {
        Self { variant: Some(variant), ..Self::plain(sound) }
    }

    pub fn range(self) -> Fx {
        self.sound.range_cm.tiles()
    }

    pub fn of_module(kind: ModuleKind, rules: &'r Rules) -> Option<Self> {
        match &rules[kind].part {
            Part::Weapon(weapon) => Some(Self::plain(&weapon.sound)),
            Part::Drive(drive) => Some(Self::plain(&drive.sound)),
            Part::Tech { .. } => Some(Self::varied(&rules.tuning.sounds.card, &rules[kind].id)),
            _ => None,
        }
    }

    pub fn of_card(kind: CardKind, rules: &'r Rules) -> Self {
        let sounds = &rules.tuning.sounds;
        let sound = match rules[kind].exploit().map(|exploit| exploit.suit) {
            Some(Suit::Spike) => &sounds.spike,
            Some(Suit::Worm) => &sounds.worm,
            Some(Suit::Flood) => &sounds.flood,
            None => &sounds.card,
        };
        Self::varied(sound, &rules[rules.plain_card(kind)].id)
    }

    pub fn of_machine(kind: FixtureKind, rules: &'r Rules) -> Option<Self> {
        Some(Self::varied(rules[kind].sound.as_ref()?, &rules[kind].id))
    }

    pub fn of_device(kind: FixtureKind, rules: &'r Rules) -> Option<Self> {
        Some(Self::varied(&rules[kind].device.as_ref()?.sound, &rules[kind].id))
    }

    /// What it sounds like for as long as it lasts.
    pub fn of_field(kind: FieldKind, rules: &'r Rules) -> Self {
        Self::varied(&rules[kind].sound, &rules[kind].id)
    }

    pub fn of_spill(kind: FieldKind, rules: &'r Rules) -> Self {
        Self { speaker: Some(&rules[kind].id), ..Self::varied(&rules[kind].sound, "spill") }
    }

    pub fn of_pickup(kind: FixtureKind, rules: &'r Rules) -> Self {
        Self::varied(&rules.tuning.sounds.pickup, &rules[kind].id)
    }

    /// What a droid cries as it gives chase.
    pub fn of_chase(kind: DroidKind, rules: &'r Rules) -> Self {
        Self { speaker: Some(&rules[kind].id), ..Self::plain(&rules.tuning.sounds.spotted) }
    }

    pub fn of_doubt(kind: DroidKind, rules: &'r Rules) -> Self {
        Self { variant: Some("doubt"), ..Self::of_chase(kind, rules) }
    }

    pub fn of_event(event: &Event, rules: &'r Rules) -> Option<Self> {
        let (sounds, plain, varied) = (&rules.tuning.sounds, Self::plain, Self::varied);
        let droid = if let Kind::Droid(kind) = event.kind { Some(kind) } else { None };
        let fixture = if let Kind::Fixture(kind) = event.kind { Some(kind) } else { None };
        let effect = event.kind.action(rules).map(|action| action.effect);
        Some(match event.what {
            Happening::Fired { weapon: module, .. } | Happening::TechFired { module } => {
                Self::of_module(module, rules)?
            }
            Happening::Acted { .. } => plain(&event.kind.action(rules)?.sound),
            Happening::WoundUp { weapon: Some(_), .. } => varied(&sounds.spotted, "wind_up/weapon"),
            Happening::WoundUp { .. } if fixture.is_some() => {
                varied(&rules[fixture?].device.as_ref()?.sound, "wind_up")
            }
            Happening::WoundUp { .. } if effect?.is_attack() => varied(&sounds.spotted, "wind_up/action"),
            Happening::WoundUp { .. } => varied(&sounds.work, "wind_up"),
            Happening::DashEnded(_) if matches!(effect?, Effect::Leap { .. }) => {
                varied(&sounds.breakage, "landing")
            }
            Happening::DashEnded(_) => varied(&sounds.breakage, "ram"),
            Happening::KnockedBack => varied(&sounds.hit, "knocked"),
            Happening::Reflected => varied(&sounds.ricochet, "reflected"),
            Happening::BurntOut | Happening::LeftHost { how: HostExit::BurntOut, .. } => {
                varied(&sounds.breakage, "burn_out")
            }
            Happening::Impact { .. } => plain(&sounds.ricochet),
            Happening::Hit { .. } if event.kind.can_be_hurt(rules) => plain(&sounds.hit),
            Happening::Stunned => varied(&sounds.takeover, "stun"),
            Happening::Destroyed { .. } => plain(&sounds.breakage),
            Happening::Exploded { .. } => plain(&sounds.explosion),

            Happening::Spilled { field } => Self::of_spill(field, rules),
            Happening::Caught { field } => varied(&rules[field].sound, "catch"),
            Happening::Quenched { field } if rules[field].attack > 0 => varied(&rules[field].sound, "quench"),
            Happening::Conducted => varied(&sounds.pulse, "pool"),
            Happening::Slipped { .. } => varied(&sounds.hit, "slipped"),
            Happening::Shuttered => varied(&sounds.force, "shutter"),
            Happening::Mopped { .. } => varied(&sounds.work, "mop"),
            Happening::Tripped { .. } => varied(&sounds.spotted, "tripped"),
            Happening::Actuated { .. } => Self::of_device(fixture?, rules)?,
            Happening::WireCut => varied(&sounds.weld, "wire"),
            Happening::TerminalHacked => varied(&sounds.duel_won, "terminal"),
            Happening::AtChore { kind: ChoreKind::Snip, .. } => varied(&sounds.rummage, "pick"),
            Happening::AtChore { kind: ChoreKind::Hack, .. } => plain(&sounds.download),

            Happening::GaveChase { .. } => Self::of_chase(droid?, rules),
            Happening::Doubted { .. } => Self::of_doubt(droid?, rules),
            Happening::RaisedAlarm => plain(&sounds.alarm),
            Happening::AlertChanged { rose: true, .. } => plain(&sounds.alert),
            Happening::AlertChanged { rose: false, .. } => varied(&sounds.alert, "fall"),
            Happening::ObjectiveMet { .. } | Happening::NanitesGone => plain(&sounds.objective),
            Happening::ObjectiveRuined => varied(&sounds.siren, "ruin"),
            Happening::Countdown { .. } => plain(&sounds.siren),
            Happening::PurgeBegan => varied(&sounds.siren, "purge"),
            Happening::EscapeBegan { .. } => varied(&sounds.siren, "collapse"),
            Happening::Sealed => varied(&sounds.alarm, "seal"),
            Happening::BlewOut => plain(&sounds.explosion),
            Happening::DroppedIn => varied(&sounds.lift, "drop"),
            Happening::Rumbled { .. } => varied(&sounds.purge, "rumble"),
            Happening::Bombarded(_) => varied(&sounds.breakage, "barrage"),
            Happening::PhaseBegan { .. } => varied(&sounds.siren, "phase"),
            Happening::Shielded => varied(&sounds.ricochet, "reflected"),
            Happening::GuardianBeaten(_) => varied(&sounds.objective, "guardian"),
            Happening::Spared => plain(&sounds.purge),

            Happening::DoorMoved { opening: true } => plain(&sounds.door),
            Happening::DoorMoved { opening: false } => varied(&sounds.door, "shut"),
            Happening::LampWoke => plain(&sounds.lamp),
            Happening::Worked => plain(&sounds.work),
            Happening::Drained => varied(&sounds.charge, "drain"),
            Happening::Arrived { by: Passage::Warp | Passage::Recall, .. } => plain(&sounds.warp),
            Happening::Arrived { by: Passage::Duct, .. } => varied(&sounds.rummage, "duct"),
            Happening::Reinforced | Happening::Followed | Happening::Arrived { .. } => plain(&sounds.lift),

            Happening::ReliefCame => varied(&sounds.lift, "relief"),
            Happening::PursuerCame => varied(&sounds.lift, "pursuer"),
            Happening::AtChore { kind: ChoreKind::Cut, .. } => varied(&sounds.weld, "cut"),
            Happening::AtChore { kind: ChoreKind::Force, .. } => plain(&sounds.force),
            Happening::AtChore { kind: ChoreKind::Download, .. } => plain(&sounds.download),
            Happening::AtChore { kind: ChoreKind::Ride, .. } => varied(&sounds.door, "ride"),
            Happening::AtChore { kind: ChoreKind::Pick, .. } => varied(&sounds.rummage, "pick"),
            Happening::AtChore { kind: ChoreKind::Clear, .. } | Happening::Cleared => plain(&sounds.rummage),
            Happening::PinSlipped => varied(&sounds.force, "slip"),
            Happening::PinSet { .. } => varied(&sounds.unlock, "pin"),
            Happening::Unlocked(_) => plain(&sounds.unlock),
            Happening::Scrapped { .. } => varied(&sounds.weld, "scrap"),
            Happening::Merged { .. } | Happening::Welded => plain(&sounds.weld),

            Happening::LinkOpened { .. } => plain(&sounds.link),
            Happening::DuelEnded { result: DuelResult::Won, .. } => plain(&sounds.duel_won),
            Happening::DuelEnded { result: DuelResult::Lost, .. } => plain(&sounds.duel_lost),
            Happening::DuelEnded { .. } => varied(&sounds.duel_lost, "drop"),
            Happening::CardUpgraded { .. } => varied(&sounds.card, "upgrade"),
            Happening::CardRemoved { .. } => varied(&sounds.card, "remove"),
            Happening::Overpowered { .. } => varied(&sounds.duel_won, "overpowered"),
            Happening::TookHost { .. } => plain(&sounds.takeover),
            Happening::LeftHost { .. } => varied(&sounds.takeover, "leave"),
            Happening::Recruited => varied(&sounds.takeover, "recruit"),
            Happening::Dismissed => varied(&sounds.takeover, "dismiss"),
            Happening::Deployed { card } => Self::of_card(card, rules),
            Happening::Spread { .. } => match event.kind {
                Kind::Card(card) => match rules[card].face {
                    CardEffect::Utility(Utility::Decoy { .. }) => plain(&sounds.decoy),
                    CardEffect::Utility(Utility::Pulse { .. }) => plain(&sounds.pulse),
                    // A bomb's blast is an event of its own, and lamps die quietly.
                    _ => return None,
                },
                _ => plain(&sounds.pulse),
            },

            Happening::Pinged { .. } => varied(&sounds.switch, "ping"),
            Happening::Voted { .. } => varied(&sounds.switch, "vote"),
            Happening::Rebooted { .. } => varied(&sounds.takeover, "reboot"),
            Happening::Departed => varied(&sounds.link, "depart"),
            Happening::Returned => varied(&sounds.link, "return"),

            Happening::PickedUp(kind) => Self::of_pickup(kind, rules),
            Happening::SkillRose { .. } => plain(&sounds.skill),
            Happening::Charged { .. } => plain(&sounds.charge),
            Happening::ChargeSpent => varied(&sounds.switch, "flat"),
            Happening::Refused(..) => varied(&sounds.switch, "refusal"),
            Happening::Locked { .. } => varied(&sounds.switch, "lock"),
            Happening::Equipped { .. } | Happening::Unequipped { .. } | Happening::Armed { .. } => {
                varied(&sounds.switch, "refit")
            }
            Happening::Dropped(_) | Happening::Stored(_) | Happening::Took(_) | Happening::Gave { .. } => {
                varied(&sounds.switch, "cargo")
            }
            Happening::Switched { .. } | Happening::Ordered { .. } => plain(&sounds.switch),
            _ => return None,
        })
    }
}
