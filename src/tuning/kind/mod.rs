//! An enemy kind as the simulation reads it: checked, with its weapons looked up.

mod attack;
mod summons;

use std::{cmp::Reverse, collections::BTreeMap};

pub use attack::{Attack, Form};
pub(super) use summons::check_summons;

use super::{
    Combat, Name, Slot, Ticks, enemies::EnemyTuning, name::check_key, weapons::WeaponTuning,
};
use crate::json::{Fault, Path, unknown};

/// The most attacks that one kind may have, its charge included.
pub const MAX_ATTACKS: usize = 8;
/// The most phases after the first.
const MAX_PHASES: usize = 8;

/// One kind of enemy.
#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    /// Its key in `enemies.json`.
    pub name: Name,
    /// Its numbers, as written.
    pub stats: EnemyTuning,
    /// Its charge, melee and ranged attacks, highest priority first.
    pub attacks: Vec<Attack>,
    /// For each phase after the first, the attack that opens it.
    pub openers: Vec<Option<Slot>>,
    /// Whether it has poise, a shield or phases, which have to be looked after on every tick.
    pub has_condition: bool,
    /// Whether its attacks are all of the short forms, and always allowed. Then priority alone
    /// chooses among them.
    pub plain: bool,
}

impl Kind {
    /// The radius of its body.
    pub fn radius(&self) -> f32 {
        self.stats.radius.get()
    }

    /// The attack in a slot.
    pub fn attack(&self, slot: Slot) -> &Attack {
        &self.attacks[slot.index()]
    }

    /// The attack with an event prefix.
    pub fn attack_named(&self, prefix: &str) -> Option<&Attack> {
        self.attacks.iter().find(|attack| &*attack.name == prefix)
    }

    /// Where one of its attacks is in the tuning.
    pub fn path_of(&self, attack: &Attack) -> Path {
        let path = Path::of("enemies").key(&self.name);
        if attack.form == Form::Charge {
            path.key("charge")
        } else {
            path.key("attacks").key(&attack.name)
        }
    }

    /// Whether it has a charge that is armored.
    #[inline]
    pub fn armored(&self) -> bool {
        self.stats.charge.as_ref().is_some_and(|charge| charge.armored)
    }

    /// How long a push staggers it, given a strike's own factor.
    pub fn stagger(&self, combat: &Combat, factor: f32) -> Ticks {
        combat.stagger.ticks().scaled((self.stats.stagger_scale.get() * factor).into())
    }

    pub(super) fn compile(
        name: &Name,
        stats: &EnemyTuning,
        weapons: &BTreeMap<Name, WeaponTuning>,
    ) -> Result<Self, Fault> {
        let path = Path::of("enemies").key(name);
        check_key(&path, name)?;
        let mut attacks = Vec::new();
        if let Some(charge) = &stats.charge {
            attacks.push(Attack::of_charge(&path, stats, charge)?);
        }
        for (prefix, attack) in &stats.attacks {
            attacks.push(Attack::compile(
                &path.key("attacks").key(prefix),
                prefix,
                attack,
                weapons,
            )?);
        }
        if attacks.len() > MAX_ATTACKS {
            let cause =
                format!("{} attacks: at most {MAX_ATTACKS}, with the charge", attacks.len());
            return Err(Fault::new(path.key("attacks"), cause));
        }
        attacks.sort_by_key(|attack| Reverse(attack.priority));
        for (index, attack) in (0..).zip(&mut attacks) {
            attack.made.slot = Slot(index);
        }
        let mut kind = Self {
            name: name.clone(),
            stats: stats.clone(),
            openers: Vec::new(),
            has_condition: stats.poise.is_some()
                || stats.shield.is_some()
                || !stats.phases.is_empty(),
            plain: attacks.iter().all(|it| it.ai && it.phases.is_none())
                && stats.attacks.values().all(|it| it.strikes.is_none()),
            attacks,
        };
        kind.link_chains()?;
        kind.openers = kind.check_phases(&path.key("phases"))?;
        Ok(kind)
    }

    fn slot_of(&self, name: &Name, path: Path) -> Result<Slot, Fault> {
        let known = || self.attacks.iter().map(|it| &it.name);
        let found = self.attack_named(name).map(|it| it.slot);
        found.ok_or_else(|| Fault::new(path, unknown("attack", name, known())))
    }

    fn link_chains(&mut self) -> Result<(), Fault> {
        for index in 0..self.attacks.len() {
            let attack = &self.attacks[index];
            let written = match self.stats.attacks.get(&attack.name) {
                Some(written) => written.next.as_ref(),
                None => self.stats.charge.as_ref().and_then(|it| it.next.as_ref()),
            };
            let next = written.map(|name| self.slot_of(name, self.path_of(attack).key("next")));
            self.attacks[index].made.next = next.transpose()?;
        }
        for attack in &self.attacks {
            let chain = std::iter::successors(attack.next, |&slot| self.attack(slot).next);
            let chain = Vec::from_iter(chain.take(MAX_ATTACKS));
            if let Some(length) = chain.iter().position(|&slot| slot == attack.slot) {
                let names = chain[..=length].iter().map(|&slot| &*self.attack(slot).name);
                let round = Vec::from_iter([&*attack.name].into_iter().chain(names)).join(" → ");
                return Err(Fault::new(
                    self.path_of(attack).key("next"),
                    format!("this chain never ends: {round}"),
                ));
            }
        }
        Ok(())
    }

    fn check_phases(&self, path: &Path) -> Result<Vec<Option<Slot>>, Fault> {
        let phases = &self.stats.phases;
        if phases.len() > MAX_PHASES {
            return Err(Fault::new(
                path.clone(),
                format!("{} phases: at most {MAX_PHASES}", phases.len()),
            ));
        } else if let Some(index) =
            phases.windows(2).position(|pair| pair[1].below >= pair[0].below)
        {
            let cause =
                format!("it must be less than the {} of the phase before", phases[index].below);
            return Err(
                Fault::new(path.index(index + 1).key("below"), cause).against(path.index(index))
            );
        }
        let last = phases.len() as u32 + 1;
        for attack in &self.attacks {
            if let Some(number) = attack.phases.iter().flatten().find(|it| !(1..=last).contains(it))
            {
                let cause = format!("there is no phase {number}: this kind's run from 1 to {last}");
                return Err(
                    Fault::new(self.path_of(attack).key("phases"), cause).against(path.clone())
                );
            }
        }
        let opener = |(index, name): (usize, &Option<Name>)| {
            name.as_ref().map(|it| self.slot_of(it, path.index(index).key("attack"))).transpose()
        };
        phases.iter().map(|phase| &phase.attack).enumerate().map(opener).collect()
    }
}
