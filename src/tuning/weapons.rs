//! `weapons.json`: each weapon as a designer writes it, and in its checked form.

use std::{collections::BTreeMap, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Interval, Move, Name, Seconds, Slot, Strike, Ticks,
    name::check_key,
    strike::{Arrow, StrikeTuning},
    units::{Damage, Multiplier, Share},
};
use crate::json::{Fault, Path, unknown};

/// The most entries in a weapon's `moves`.
pub(super) const MAX_MOVES: usize = 32;
const LIGHT: &str = "light";
const HEAVY: &str = "heavy";

/// A weapon that can be held.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WeaponTuning {
    /// The drawing in assets/art/weapons that it is shown as, if not the one with its own name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<Name>,
    /// The weapon in an enemy's hands. Without it, no enemy can hold the weapon.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub held: Option<Held>,
    /// The light attack.
    pub light: MoveTuning,
    /// The heavy attack, which needs the weapon's upgrade.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heavy: Option<MoveTuning>,
    /// More moves by name, which `next` and `long_press` lead to.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub moves: BTreeMap<Name, MoveTuning>,
}

/// A weapon in an enemy's hands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Held {
    /// What an enemy deals with it, before difficulty.
    pub damage: Damage,
    /// How long an enemy warns before it strikes with it.
    pub windup: Seconds,
}

/// What one press does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveTuning {
    /// Multiplies the player's cooldown.
    #[serde(default = "unchanged")]
    pub cooldown: Multiplier,
    /// How long it runs on after its last strike ends. No other attack can start until then.
    #[serde(default)]
    pub recovery: Seconds,
    /// The share of walking speed kept while it runs.
    #[serde(default = "whole")]
    pub walk: Share,
    /// From this long in, a dash ends it; before that, a dash must wait. Without it, the two do not
    /// affect each other.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cancel: Option<Seconds>,
    /// The move that the same button makes, up to player.chain after this one's cooldown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next: Option<Name>,
    /// The button acts on release, and makes another move if it was down for long enough.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub long_press: Option<LongPress>,
    /// The strikes that the press makes.
    pub strikes: Vec<StrikeTuning>,
}

/// What a button does if it is held.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LongPress {
    /// How long it must be down.
    pub seconds: Interval,
    /// The move that it then makes.
    #[serde(rename = "move")]
    pub name: Name,
}

fn unchanged() -> Multiplier {
    Multiplier(1.0)
}

fn whole() -> Share {
    Share(1.0)
}

impl WeaponTuning {
    /// Writes in the defaults of its arrows, so that the tuning panel can show them.
    pub(super) fn fill_defaults(&mut self) {
        let moves =
            [&mut self.light].into_iter().chain(&mut self.heavy).chain(self.moves.values_mut());
        let arrows = moves.flat_map(|it| &mut it.strikes).filter_map(|it| it.arrow.as_mut());
        arrows.for_each(|arrow| *arrow = arrow.or(Arrow::PLAIN));
    }
}

/// A weapon as the simulation reads it.
#[derive(Clone, Debug, PartialEq)]
pub struct Weapon {
    /// Its key in `weapons.json`.
    pub name: Name,
    /// The drawing that it asks for.
    pub picture: Option<Name>,
    /// Its light attack, its heavy one if it has one, then the others.
    pub moves: Vec<Arc<Move>>,
}

impl Weapon {
    /// The light attack.
    pub fn light(&self) -> &Arc<Move> {
        &self.moves[0]
    }

    /// The heavy attack.
    pub fn heavy(&self) -> Option<&Arc<Move>> {
        self.moves.get(1).filter(|it| &*it.name == HEAVY)
    }

    /// Where one of its moves is in the tuning.
    pub fn path_of(&self, made: &Move) -> Path {
        path_of(&self.name, &made.name)
    }

    pub(super) fn compile(
        name: &Name,
        written: &WeaponTuning,
        cooldown: Interval,
    ) -> Result<Self, Fault> {
        let path = Path::of("weapons").key(name);
        check_key(&path, name)?;
        if written.moves.len() > MAX_MOVES {
            return Err(Fault::new(
                path.key("moves"),
                format!("{} moves: at most {MAX_MOVES}", written.moves.len()),
            ));
        }
        for key in written.moves.keys() {
            check_key(&path.key("moves").key(key), key)?;
            if [LIGHT, HEAVY].contains(&&**key) {
                return Err(Fault::new(
                    path.key("moves").key(key),
                    format!("`{key}` goes beside `moves`, not in it"),
                ));
            }
        }
        let own = [(Name::new(LIGHT), &written.light)]
            .into_iter()
            .chain(written.heavy.iter().map(|it| (Name::new(HEAVY), it)));
        let all: Vec<_> =
            own.chain(written.moves.iter().map(|(key, it)| (key.clone(), it))).collect();
        let slot_of = |wanted: &Name, path: Path| {
            let found = all.iter().position(|(key, _)| key == wanted).map(|it| Slot(it as u8));
            found.ok_or_else(|| {
                Fault::new(path, unknown("move", wanted, all.iter().map(|it| &it.0)))
            })
        };
        let compile = |(key, it): &(Name, &MoveTuning)| {
            let path = path_of(name, key);
            let ticks = cooldown.ticks().scaled(it.cooldown.get());
            if ticks == Ticks::ZERO {
                let cause = format!(
                    "{} × {cooldown} rounds to 0 ticks: expected at least 0.009 s",
                    it.cooldown
                );
                return Err(Fault::new(path.key("cooldown"), cause)
                    .against(Path::of("player").key("cooldown")));
            } else if let Some(index) = it.strikes.iter().position(|it| it.summon.is_some()) {
                return Err(Fault::new(
                    path.key("strikes").index(index).key("summon"),
                    "only an enemy can summon",
                ));
            }
            let long_press = |long: &LongPress| {
                Ok((long.seconds.ticks(), slot_of(&long.name, path.key("long_press").key("move"))?))
            };
            let strikes = Strike::compile_all(&it.strikes, Arrow::default(), &path.key("strikes"))?;
            Ok(Arc::new(Move {
                slot: slot_of(key, path.clone())?,
                recovery: it.recovery.ticks(),
                walk: it.walk.get(),
                cancel: it.cancel.map(Seconds::ticks),
                next: it.next.as_ref().map(|next| slot_of(next, path.key("next"))).transpose()?,
                long_press: it.long_press.as_ref().map(long_press).transpose()?,
                ..Move::new(key, name, strikes, ticks)
            }))
        };
        let moves = all.iter().map(compile).collect::<Result<_, _>>()?;
        Ok(Self { name: name.clone(), picture: written.picture.clone(), moves })
    }
}

fn path_of(weapon: &str, name: &str) -> Path {
    let path = Path::of("weapons").key(weapon);
    if [LIGHT, HEAVY].contains(&name) { path.key(name) } else { path.key("moves").key(name) }
}
