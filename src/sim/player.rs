//! The player's state. `control` and `weapons` are the systems that change it.

use glam::Vec2;
use strum::VariantArray;

use super::{Action, Bag, Body, Loadout, Tick, Timer, Vitals, weapons::Planned};
use crate::tuning::{FreezeKind, Item, Rules, WeaponId};

/// How many of each item the sandbox hands out.
const PLENTY: u32 = 9;

/// A weapon that the player has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Carried {
    /// Which.
    pub weapon: WeaponId,
    /// Whether its heavy attack is unlocked.
    pub upgraded: bool,
}

/// A press that has not acted yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Press {
    pub action: Action,
    pub assist: bool,
    pub on: Tick,
}

/// The player.
#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    /// Where they are. The velocity is their walk or dash, plus `push`.
    pub body: Body,
    /// Their health.
    pub vitals: Vitals,
    /// The direction of attacks, of length 1: the last direction walked.
    pub aim: Vec2,
    /// The direction being walked, of length 1, or zero.
    pub heading: Vec2,
    /// While on, walking does not turn the aim.
    pub keep_aim: bool,
    /// What is left of the pushes taken. It adds to walking, so control is never lost.
    pub push: Vec2,
    /// Runs during a dash.
    pub dash: Timer,
    /// The direction of the last dash.
    pub dash_heading: Vec2,
    /// The first tick on which they can dash again.
    pub dash_ready: Tick,
    /// Runs after being hurt.
    pub immunity: Timer,
    /// The sandbox's switch: nothing hurts them.
    pub immortal: bool,
    /// Runs while they are frozen or petrified.
    pub hold: Timer,
    /// Which of the two.
    pub hold_kind: FreezeKind,
    /// Runs through a hold and for as long again: no other hold can start.
    pub hold_guard: Timer,
    /// The weapon in hand.
    pub weapon: WeaponId,
    /// Their weapons, in the order of the number keys.
    pub arsenal: Vec<Carried>,
    /// Ends on the first tick on which they can attack again.
    pub cooldown: Timer,
    /// Their items.
    pub items: Bag,
    /// Inside an enemy, with no gap near enough to be moved to.
    pub(super) wedged: bool,

    pub(super) presses: Vec<Press>,
    /// Strikes that a press has paid for, and whose time has not come.
    pub(super) planned: Vec<Planned>,
    /// Items that take effect with this tick's hits.
    pub(super) using: Vec<(Item, Vec2)>,
}

impl Player {
    pub(super) fn new(start: &Loadout) -> Self {
        Self {
            body: Body::resting(start.at),
            vitals: Vitals::new(start.health),
            aim: start.facing,
            heading: Vec2::ZERO,
            keep_aim: false,
            push: Vec2::ZERO,
            dash: Timer::default(),
            dash_heading: start.facing,
            dash_ready: Tick::START,
            immunity: Timer::default(),
            immortal: start.immortal,
            hold: Timer::default(),
            hold_kind: FreezeKind::Freeze,
            hold_guard: Timer::default(),
            weapon: start.weapon,
            arsenal: start.arsenal.clone(),
            cooldown: Timer::default(),
            wedged: false,
            items: start.items,
            presses: Vec::new(),
            planned: Vec::new(),
            using: Vec::new(),
        }
    }

    /// Whether melee whiffs, shots pass through and contact does nothing.
    pub fn invulnerable(&self, now: Tick) -> bool {
        self.immortal || self.dash.covers(now) || self.immunity.covers(now)
    }

    /// The hold that they are in.
    pub fn held(&self, now: Tick) -> Option<FreezeKind> {
        self.hold.covers(now).then_some(self.hold_kind)
    }

    /// Whether they have a weapon, in hand or not.
    pub fn carries(&self, weapon: WeaponId) -> bool {
        self.arsenal.iter().any(|carried| carried.weapon == weapon)
    }

    /// Whether the weapon in hand has its heavy attack unlocked.
    pub fn upgraded(&self) -> bool {
        self.arsenal.contains(&Carried { weapon: self.weapon, upgraded: true })
    }

    /// Whether a strike is paid for and still to come.
    pub fn winding_up(&self) -> bool {
        !self.planned.is_empty()
    }

    /// Whether enemies' bodies stop at theirs.
    pub(super) fn solid(&self, now: Tick) -> bool {
        self.vitals.alive() && !self.dash.covers(now)
    }

    /// Light and heavy share a cooldown, so they share a place in the buffer: the later one stays.
    pub(super) fn press(&mut self, action: Action, assist: bool, now: Tick) {
        let slot = |action| if action == Action::Heavy { Action::Attack } else { action };
        self.presses.retain(|press| slot(press.action) != slot(action));
        self.presses.push(Press { action, assist, on: now });
    }

    pub(super) fn head(&mut self, heading: Vec2, now: Tick) {
        self.heading = heading.normalize_or_zero();
        self.turn(now);
    }

    pub(super) fn turn(&mut self, now: Tick) {
        let free = self.vitals.alive() && self.held(now) != Some(FreezeKind::Freeze);
        if free && !self.keep_aim && self.heading != Vec2::ZERO {
            self.aim = self.heading;
        }
    }

    /// Gives back up to `amount` of health, and says how much that was.
    pub(super) fn heal(&mut self, amount: u32, rules: &Rules) -> u32 {
        let healed = amount.min(rules.player.health.get().saturating_sub(self.vitals.health));
        self.vitals.health += healed;
        healed
    }

    pub(super) fn upgrade_all(&mut self, rules: &Rules) {
        for weapon in rules.weapon_ids() {
            match self.arsenal.iter_mut().find(|carried| carried.weapon == weapon) {
                Some(carried) => carried.upgraded = true,
                None => self.arsenal.push(Carried { weapon, upgraded: true }),
            }
        }
        for &item in Item::VARIANTS {
            self.items[item] = self.items[item].max(PLENTY);
        }
    }
}
