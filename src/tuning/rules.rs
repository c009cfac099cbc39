//! The whole tuning tree, and its checked form.

use std::{collections::BTreeMap, ops::Deref};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Combat, DifficultyScale, Kind, MAX_ATTACKS, Name, PlayerTuning, Setting, Weapon,
    enemies::{AttackTuning, EnemyTuning},
    kind::check_summons,
    strike::MAX_STRIKES,
    weapons::{MAX_MOVES, WeaponTuning},
};
use crate::json::{Cap, Fault, Path, Segment, nearest, typed, unknown};

pub(super) const KINDS_CAP: Cap = Cap { members: "kinds", ..Cap::on("enemies", 1000) };
pub(super) const WEAPONS_CAP: Cap = Cap::on("weapons", 100);
/// Only members with a `kind` count: under a `tune` step's dotted path, `attacks` may be the name
/// of a kind or of one attack.
const ATTACKS_CAP: Cap = Cap {
    key: "attacks",
    having: Some("kind"),
    members: "attacks, with the charge",
    most: MAX_ATTACKS,
};
const MOVES_CAP: Cap = Cap { having: Some("strikes"), ..Cap::on("moves", MAX_MOVES) };
/// The limits that a file with tuning in it is held to before it is parsed. They are checked again
/// once the layers are stacked.
pub const CAPS: [Cap; 5] =
    [KINDS_CAP, WEAPONS_CAP, ATTACKS_CAP, MOVES_CAP, Cap::on("strikes", MAX_STRIKES)];

/// Every tuning value. Each key is a file in `config/`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    /// Rules that every body shares.
    pub combat: Combat,
    /// The player's body, dash and items.
    pub player: PlayerTuning,
    /// The weapons, by name.
    pub weapons: BTreeMap<Name, WeaponTuning>,
    /// The enemy kinds, by name.
    pub enemies: BTreeMap<Name, EnemyTuning>,
    /// How hard enemies hit on each difficulty.
    pub difficulty: DifficultyScale,
}

/// Which kind. It stays the same through every edit of a fight's tuning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KindId(u16);

impl KindId {
    /// The place in any list that has an entry for each kind.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Which weapon. It stays the same through every edit of a fight's tuning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WeaponId(u16);

/// A tuning that has passed every check, in the form that the simulation reads.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    tuning: Tuning,
    kinds: Vec<Kind>,
    kind_ids: BTreeMap<Name, KindId>,
    weapons: Vec<Weapon>,
}

/// `rules.combat` and `rules.player` read straight through to the tuning.
impl Deref for Rules {
    type Target = Tuning;

    fn deref(&self) -> &Tuning {
        &self.tuning
    }
}

impl Rules {
    /// Checks a whole tuning tree.
    pub fn compile(tree: &Value) -> Result<Self, Fault> {
        Self::compile_in_order(tree, None)
    }

    /// These rules with some values changed. Kinds and weapons keep their ids.
    pub fn with(&self, settings: &[Setting]) -> Result<Self, Fault> {
        let mut tree = self.tree();
        settings.iter().try_for_each(|setting| setting.apply(&mut tree))?;
        Self::compile_in_order(&tree, Some(self))
    }

    fn compile_in_order(tree: &Value, before: Option<&Self>) -> Result<Self, Fault> {
        let mut tuning: Tuning = typed(tree).map_err(|fault| suspect_misspelling(fault, tree))?;
        let attacks = tuning.enemies.values_mut().flat_map(|kind| kind.attacks.values_mut());
        attacks.for_each(AttackTuning::fill_defaults);
        tuning.weapons.values_mut().for_each(WeaponTuning::fill_defaults);
        let old_weapons = before.iter().flat_map(|old| &old.weapons).map(|weapon| &weapon.name);
        let weapons = in_order(WEAPONS_CAP, &tuning.weapons, old_weapons)?
            .into_iter()
            .map(|(name, weapon)| Weapon::compile(name, weapon, tuning.player.cooldown))
            .collect::<Result<_, _>>()?;
        let old_kinds = before.iter().flat_map(|old| &old.kinds).map(|kind| &kind.name);
        let kinds: Vec<Kind> = in_order(KINDS_CAP, &tuning.enemies, old_kinds)?
            .into_iter()
            .map(|(name, stats)| Kind::compile(name, stats, &tuning.weapons))
            .collect::<Result<_, _>>()?;
        check_summons(&tuning.enemies)?;
        let kind_ids = kinds.iter().map(|kind| kind.name.clone()).zip((0..).map(KindId)).collect();
        Ok(Self { tuning, kinds, kind_ids, weapons })
    }

    /// How many kinds, attacks and strikes there are, which is what an edit takes time for.
    pub fn size(&self) -> usize {
        let players = self.weapons.iter().flat_map(|it| &it.moves).map(|it| it.strikes.len());
        let enemies = self.kinds.iter().flat_map(|it| &it.attacks).map(|it| it.strikes.len());
        players.chain(enemies).sum::<usize>() + self.kinds.len()
    }

    /// The tuning as JSON, with every default filled in.
    pub fn tree(&self) -> Value {
        serde_json::to_value(&self.tuning).expect("the tuning's keys are strings")
    }

    /// One kind.
    pub fn kind(&self, id: KindId) -> &Kind {
        &self.kinds[id.index()]
    }

    /// Every kind.
    pub fn kinds(&self) -> impl Iterator<Item = (KindId, &Kind)> {
        (0..).map(KindId).zip(&self.kinds)
    }

    /// The kind with a name, or a message that suggests the nearest.
    pub fn kind_named(&self, name: &str) -> Result<KindId, String> {
        self.kind_ids.get(name).copied().ok_or_else(|| unknown("kind", name, self.enemies.keys()))
    }

    /// One weapon.
    pub fn weapon(&self, id: WeaponId) -> &Weapon {
        &self.weapons[usize::from(id.0)]
    }

    /// One weapon's name.
    pub fn weapon_name(&self, id: WeaponId) -> &Name {
        &self.weapon(id).name
    }

    /// Every weapon.
    pub fn weapon_ids(&self) -> impl Iterator<Item = WeaponId> + use<> {
        (0..).map(WeaponId).take(self.weapons.len())
    }

    /// The weapon with a name, or a message that suggests the nearest.
    pub fn weapon_named(&self, name: &str) -> Result<WeaponId, String> {
        let found = self.weapon_ids().find(|&id| &**self.weapon_name(id) == name);
        found.ok_or_else(|| unknown("weapon", name, self.tuning.weapons.keys()))
    }
}

/// A slip in the name of a kind, weapon or attack makes a new one, which then lacks its fields.
fn suspect_misspelling(mut fault: Fault, tree: &Value) -> Fault {
    if let [around @ .., Segment::Key(list), Segment::Key(name), _] = fault.path.0.as_slice()
        && fault.is_missing()
        && let Some(what) = [("enemies", "kind"), ("weapons", "weapon"), ("attacks", "attack")]
            .into_iter()
            .find_map(|(key, what)| (key == list).then_some(what))
        && let Some(Value::Object(entries)) = Path(around.to_vec()).key(list).get(tree)
        && let Some(meant) = nearest(name, entries.keys().map(|it| &**it).filter(|it| it != name))
    {
        fault.cause += &format!(". If `{name}` is no new {what}, did you mean `{meant}`?");
    }
    fault
}

/// The entries that a fight already knows, in their old order, then the new ones by name.
fn in_order<'a, 'b, T>(
    Cap { key: section, most, .. }: Cap,
    entries: &'a BTreeMap<Name, T>,
    known: impl Iterator<Item = &'b Name>,
) -> Result<Vec<(&'a Name, &'a T)>, Fault> {
    let path = Path::of(section);
    if entries.len() > most {
        return Err(Fault::new(path, format!("{} entries: at most {most}", entries.len())));
    }
    let mut rest: BTreeMap<&Name, &T> = entries.iter().collect();
    let mut ordered = Vec::new();
    for name in known {
        let gone = || Fault::new(path.key(name), "cannot be removed during a fight");
        ordered.push(rest.remove_entry(name).ok_or_else(gone)?);
    }
    ordered.extend(rest);
    Ok(ordered)
}
