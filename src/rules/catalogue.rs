//! Reads the rule files and resolves the names in them to indices.

use std::ops::{Deref, Index};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::bounds::ranges::LIST;
use super::bounds::rule_types;
use super::campaign::{Campaign, StationSpec};
use super::card::CardSpec;
use super::decks::Decks;
use super::droid::{DroidSpec, Fitting};
use super::duel::OpenDuels;
use super::field::{FieldKind, FieldRules, FieldSpec, Meetings};
use super::firmware::{FirmwareRules, FirmwareSpec, TraitSpec};
use super::fixture::{FixtureRole, FixtureSpec};
use super::guardian::{GuardianRules, GuardianSpec};
use super::hash::hash_values;
use super::ladder::VariantSpec;
use super::machine::DeviceWork;
use super::module::{ChassisSpec, ModuleSpec, Slot};
use super::piece::PieceSpec;
use super::rooms::RoomTemplate;
use super::source::{Mistake, ModFile, RuleFiles, RulesError, overlay, parse};
use super::tuning::Tuning;
use super::tutorial::Tutorial;
use super::validate::{check_bounds, check_consistency};

rule_types! {
    /// What the rule files hold, with a field for each file.
    pub struct RuleValues {
        chassis: Vec<ChassisSpec> [LIST],
        modules: Vec<ModuleSpec> [LIST],
        droids: Vec<DroidSpec> [LIST],
        fixtures: Vec<FixtureSpec> [LIST],
        cards: Vec<CardSpec> [LIST],
        decks: Decks,
        rooms: Vec<RoomTemplate> [LIST],
        tuning: Tuning,
        campaign: Campaign,
        firmware: FirmwareRules,
        tutorial: Tutorial,
        fields: FieldRules,
        guardians: GuardianRules,
        pieces: Vec<PieceSpec> [LIST],
    }
}

/// A droid's chassis and modules, with its tweaks applied.
#[derive(Debug)]
pub struct Build {
    pub chassis: ChassisSpec,
    pub modules: Vec<ModuleKind>,
}

#[derive(Debug)]
struct Resolved {
    edition: u32,
    values: RuleValues,
    hash: u64,
    /// The files that replace the edition's.
    mod_files: Vec<ModFile>,
    /// The standard modules, then each tweaked one.
    module_kinds: Vec<ModuleSpec>,
    /// The cards of `cards.ron`, then each upgraded one.
    card_kinds: Vec<CardSpec>,
    /// The card that each upgraded one was made from.
    upgraded_from: Vec<CardKind>,
    builds: Vec<Build>,
    meetings: Vec<Meetings>,
}

/// A valid set of rules. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Rules(Arc<Resolved>);

/// Declares the index of each table of the rules.
macro_rules! kinds {
    ($($kind:ident => $spec:ty, $($table:ident).+;)*) => {$(
        #[doc = concat!("A row of the rules: `rules[kind]` is its [`", stringify!($spec), "`].")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $kind(u16);

        impl From<$kind> for i64 {
            fn from(kind: $kind) -> i64 {
                kind.0.into()
            }
        }

        impl Index<$kind> for Rules {
            type Output = $spec;

            fn index(&self, kind: $kind) -> &$spec {
                &self.0.$($table).+[usize::from(kind.0)]
            }
        }
    )*};
}

kinds! {
    ModuleKind => ModuleSpec, module_kinds;
    DroidKind => DroidSpec, values.droids;
    FixtureKind => FixtureSpec, values.fixtures;
    CardKind => CardSpec, card_kinds;
    StationKind => StationSpec, values.campaign.kinds;
    TraitKind => TraitSpec, values.firmware.traits;
    FirmwareKind => FirmwareSpec, values.firmware.pieces;
    GuardianKind => GuardianSpec, values.guardians.kinds;
    VariantKind => VariantSpec, values.tuning.variants;
    PieceKind => PieceSpec, values.pieces;
}

impl Index<FieldKind> for Rules {
    type Output = FieldSpec;

    fn index(&self, kind: FieldKind) -> &FieldSpec {
        &self.fields.kinds[kind.row()]
    }
}

impl Rules {
    /// Parses and validates an edition's `files`, after replacing those that the mod has.
    pub(super) fn read(files: RuleFiles<'_>, mod_files: &[ModFile]) -> Result<Self, RulesError> {
        let files = overlay(files, mod_files)?;
        Self::parse_all(files)
            .and_then(|values| Self::resolve(files.edition, mod_files.to_vec(), values))
            .map_err(|mistake| mistake.report(files, mod_files))
    }

    fn parse_all(files: RuleFiles<'_>) -> Result<RuleValues, Mistake> {
        Ok(RuleValues {
            chassis: parse("chassis.ron", files.chassis)?,
            modules: parse("modules.ron", files.modules)?,
            droids: parse("droids.ron", files.droids)?,
            fixtures: parse("fixtures.ron", files.fixtures)?,
            cards: parse("cards.ron", files.cards)?,
            decks: parse("decks.ron", files.decks)?,
            rooms: parse("rooms.ron", files.rooms)?,
            tuning: parse("tuning.ron", files.tuning)?,
            campaign: parse("campaign.ron", files.campaign)?,
            firmware: parse("firmware.ron", files.firmware)?,
            tutorial: parse("tutorial.ron", files.tutorial)?,
            guardians: files
                .guardians
                .map(|text| parse("guardians.ron", text))
                .transpose()?
                .unwrap_or_default(),
            fields: files.fields.map(|text| parse("fields.ron", text)).transpose()?.unwrap_or_default(),
            pieces: files.pieces.map(|text| parse("pieces.ron", text)).transpose()?.unwrap_or_default(),
        })
    }

    fn resolve(edition: u32, mod_files: Vec<ModFile>, values: RuleValues) -> Result<Self, Mistake> {
        check_bounds("", &values)?;
        let mut module_kinds = values.modules.clone();
        let mut builds = Vec::new();
        for (row, droid) in values.droids.iter().enumerate() {
            let chassis = values.chassis.iter().find(|chassis| chassis.id == droid.chassis);
            let chassis = chassis.cloned().ok_or_else(|| {
                Mistake::unknown(
                    format_args!("droids.{row}.chassis"),
                    &droid.chassis,
                    "a chassis",
                    "chassis.ron",
                )
            })?;
            let modules = droid.modules.iter().enumerate().map(|(slot, fitting)| {
                let path = format!("droids.{row}.modules.{slot}.module");
                kind_of_fitting(fitting, &mut module_kinds)
                    .ok_or_else(|| Mistake::unknown(path, &fitting.module, "a module", "modules.ron"))
            });
            builds.push(Build { chassis, modules: modules.collect::<Result<_, _>>()? });
        }
        let upgrades =
            values.cards.iter().zip(0..).filter_map(|(card, row)| Some((card.upgraded()?, CardKind(row))));
        let (upgraded, upgraded_from): (Vec<_>, _) = upgrades.unzip();
        let rules = Self(Arc::new(Resolved {
            card_kinds: [values.cards.clone(), upgraded].concat(),
            upgraded_from,
            edition,
            hash: hash_values(&values),
            meetings: values.fields.meetings(),
            values,
            mod_files,
            module_kinds,
            builds,
        }));
        check_consistency(&rules)?;
        Ok(rules)
    }

    /// These rules with a change, validated again.
    #[cfg(test)]
    pub fn edited(&self, edit: impl FnOnce(&mut RuleValues)) -> Result<Self, RulesError> {
        let mut values = self.0.values.clone();
        edit(&mut values);
        Self::resolve(self.edition(), Vec::new(), values).map_err(|mistake| {
            mistake.report(RuleFiles::of(self.edition()).expect("these rules are of it"), &[])
        })
    }

    /// The edition that these are, or are a mod of.
    pub fn edition(&self) -> u32 {
        self.0.edition
    }

    /// Empty unless these rules are modded.
    pub fn mod_files(&self) -> &[ModFile] {
        &self.0.mod_files
    }

    pub fn is_modded(&self) -> bool {
        !self.0.mod_files.is_empty()
    }

    /// It covers the values alone, so two editions with the same values have the same hash.
    pub fn hash(&self) -> u64 {
        self.0.hash
    }

    pub fn build(&self, kind: DroidKind) -> &Build {
        &self.0.builds[usize::from(kind.0)]
    }

    pub fn droid_kinds(&self) -> impl Iterator<Item = DroidKind> + Clone + use<> {
        (0..self.droids.len() as u16).map(DroidKind)
    }

    pub fn fixture_kinds(&self) -> impl Iterator<Item = FixtureKind> + Clone + use<> {
        (0..self.fixtures.len() as u16).map(FixtureKind)
    }

    /// Without their upgrades.
    pub fn card_kinds(&self) -> impl Iterator<Item = CardKind> + Clone + use<> {
        (0..self.cards.len() as u16).map(CardKind)
    }

    pub fn cards_and_upgrades(&self) -> impl Iterator<Item = CardKind> + Clone + use<> {
        (0..self.0.card_kinds.len() as u16).map(CardKind)
    }

    pub fn upgrade_of(&self, card: CardKind) -> Option<CardKind> {
        let place = self.0.upgraded_from.iter().position(|&from| from == card)?;
        Some(CardKind((self.cards.len() + place) as u16))
    }

    /// The card as it is before any upgrade.
    pub fn plain_card(&self, card: CardKind) -> CardKind {
        usize::from(card.0).checked_sub(self.cards.len()).map_or(card, |place| self.0.upgraded_from[place])
    }

    /// `None` in rules that play edition 1's duel.
    pub fn open_duels(&self) -> Option<&OpenDuels> {
        self.tuning.hacking.open.as_ref()
    }

    pub fn station_kinds(&self) -> impl Iterator<Item = StationKind> + Clone + use<> {
        (0..self.campaign.kinds.len() as u16).map(StationKind)
    }

    pub fn trait_kinds(&self) -> impl Iterator<Item = TraitKind> + Clone + use<> {
        (0..self.firmware.traits.len() as u16).map(TraitKind)
    }

    pub fn firmware_kinds(&self) -> impl Iterator<Item = FirmwareKind> + Clone + use<> {
        (0..self.firmware.pieces.len() as u16).map(FirmwareKind)
    }

    pub fn variant_kinds(&self) -> impl Iterator<Item = VariantKind> + Clone + use<> {
        (0..self.tuning.variants.len() as u16).map(VariantKind)
    }

    pub fn guardian_kinds(&self) -> impl Iterator<Item = GuardianKind> + Clone + use<> {
        (0..self.guardians.kinds.len() as u16).map(GuardianKind)
    }

    pub fn field_kinds(&self) -> impl Iterator<Item = FieldKind> + Clone + use<> {
        (0..self.fields.kinds.len()).map(FieldKind::of_row)
    }

    pub fn field_named(&self, id: &str) -> Option<FieldKind> {
        self.field_kinds().find(|&kind| *self[kind].id == *id)
    }

    /// A field that these rules themselves name.
    pub fn field(&self, id: &str) -> FieldKind {
        self.field_named(id).expect("validation found every field that the rules name")
    }

    pub fn meetings(&self, kind: FieldKind) -> Meetings {
        self.0.meetings[kind.row()]
    }

    pub fn piece_kinds(&self) -> impl Iterator<Item = PieceKind> + Clone + use<> {
        (0..self.pieces.len() as u16).map(PieceKind)
    }

    /// Whether a fixture lets in a field that drags, and so needs space behind its wall.
    pub fn opens_the_hull(&self, kind: FixtureKind) -> bool {
        let poured = self[kind].device.as_ref().and_then(|device| match &device.work {
            DeviceWork::Pour(spill) => Some(spill),
            _ => None,
        });
        self[kind].spills.iter().chain(poured).any(|spill| self[self.field(&spill.field)].drags.is_some())
    }

    /// Whether a droid of this kind is built with a drive.
    pub fn can_move(&self, kind: DroidKind) -> bool {
        self.build(kind).modules.iter().any(|&module| self[module].part.slot() == Slot::Drive)
    }

    /// Without any droid's tweaks.
    pub fn standard_modules(&self) -> impl Iterator<Item = ModuleKind> + Clone + use<> {
        (0..self.modules.len() as u16).map(ModuleKind)
    }

    pub fn card_named(&self, id: &str) -> Option<CardKind> {
        self.cards_and_upgrades().find(|&kind| *self[kind].id == *id)
    }

    /// A card that these rules themselves name.
    pub fn card(&self, id: &str) -> CardKind {
        self.card_named(id).expect("validation found every card that the rules name")
    }

    pub fn droid_named(&self, id: &str) -> Option<DroidKind> {
        self.droid_kinds().find(|&kind| *self[kind].id == *id)
    }

    pub fn fixture_named(&self, id: &str) -> Option<FixtureKind> {
        self.fixture_kinds().find(|&kind| *self[kind].id == *id)
    }

    pub fn module_named(&self, id: &str) -> Option<ModuleKind> {
        self.standard_modules().find(|&kind| *self[kind].id == *id)
    }

    /// The first fixture that has a role.
    pub fn fixture_for(&self, role: FixtureRole) -> FixtureKind {
        self.fixture_kinds()
            .find(|&kind| self[kind].role == role)
            .expect("validation found a fixture for every role")
    }

    pub fn finale_core(&self) -> FixtureKind {
        self.fixture_named(&self.decks.finale.core).expect("validation found the finale's core")
    }

    pub fn finale_guard(&self) -> DroidKind {
        self.droid_named(&self.decks.finale.guard).expect("validation found the finale's guard")
    }

    pub fn player_droid(&self) -> DroidKind {
        self.droid_named(&self.tuning.player.droid).expect("validation found the player's droid")
    }
}

impl Deref for Rules {
    type Target = RuleValues;

    fn deref(&self) -> &RuleValues {
        &self.0.values
    }
}

/// A tweaked module becomes a kind of its own, so it keeps its tweaks as salvage.
fn kind_of_fitting(fitting: &Fitting, kinds: &mut Vec<ModuleSpec>) -> Option<ModuleKind> {
    let standard = kinds.iter().position(|spec| spec.id == fitting.module)?;
    if let Fitting { name: None, integrity: None, strength_pct: None, .. } = fitting {
        return Some(ModuleKind(standard as u16));
    }
    let mut spec = kinds[standard].clone();
    spec.name = fitting.name.clone().unwrap_or(spec.name);
    spec.integrity = fitting.integrity.unwrap_or(spec.integrity);
    if let Some(strength) = fitting.strength_pct {
        spec.part.strengthen(strength);
    }
    kinds.push(spec);
    Some(ModuleKind(kinds.len() as u16 - 1))
}
