//! Adds up a fight's events.

use std::collections::BTreeMap;

use crate::{
    sim::{Event, Impact, Tick, What, Who},
    tuning::Rules,
};

/// Damage and kills. Damage is health lost, so overkill does not count.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    /// Damage to enemies, by weapon; lava is one.
    pub dealt: BTreeMap<String, u64>,
    /// Damage to the player, by kind and weapon.
    pub taken: BTreeMap<String, u64>,
    /// How many of the player's strikes landed.
    pub hits: u32,
    /// How many enemies were slammed.
    pub slams: u32,
    /// The damage that slams dealt to enemies.
    pub by_slams: u64,
    /// The damage that lava dealt to them.
    pub by_lava: u64,
    /// How many enemies died.
    pub kills: u32,
    /// The tick of the last of those deaths.
    pub last_kill: Option<Tick>,
    /// The tick on which the outcome was decided.
    pub decided: Option<Tick>,
}

impl Tally {
    /// Counts some more events.
    pub fn add<'a>(&mut self, events: impl IntoIterator<Item = &'a Event>, rules: &Rules) {
        for event in events {
            match (&event.what, event.target) {
                (What::Damage { wound, weapon, .. }, Some(Who::Player)) => {
                    let source = match event.source {
                        Some(Who::Enemy(enemy)) => {
                            format!("{}: {weapon}", rules.kind(enemy.kind).name.title())
                        }
                        _ => weapon.title(),
                    };
                    *self.taken.entry(source).or_default() += u64::from(wound.lost);
                }
                (What::Damage { wound, weapon, .. }, _) => {
                    *self.dealt.entry(weapon.title()).or_default() += u64::from(wound.lost);
                    match event.source {
                        None => self.by_lava += u64::from(wound.lost),
                        _ if &**weapon == Impact::WEAPON => self.by_slams += u64::from(wound.lost),
                        _ => self.hits += 1,
                    }
                }
                (What::Slam { .. }, Some(Who::Enemy(_))) => self.slams += 1,
                (What::Death { .. }, Some(Who::Enemy(_))) => {
                    self.kills += 1;
                    self.last_kill = Some(event.tick);
                }
                (What::Victory | What::Defeat, _) => self.decided = Some(event.tick),
                _ => {}
            }
        }
    }

    /// All damage to enemies.
    pub fn total_dealt(&self) -> u64 {
        self.dealt.values().sum()
    }

    /// All damage to the player.
    pub fn total_taken(&self) -> u64 {
        self.taken.values().sum()
    }
}
