//! The player's state. `control` and `moves::player` are the systems that change it.

use std::sync::Arc;

use glam::Vec2;
use strum::VariantArray;

use super::{Action, Bag, Body, Doing, Loadout, Motion, Struck, Tick, Timer, Vitals, Who};
use crate::tuning::{FreezeKind, Item, Move, Rules, Slot, Ticks, WeaponId};

/// How many of each item `upgrade_all` hands out.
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
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Press {
    pub action: Action,
    pub assist: bool,
    pub on: Tick,
    /// The aim and the heading that it was made with.
    pub aim: Vec2,
    pub heading: Vec2,
    /// The move that it has been held down for.
    pub long: Option<Slot>,
}

/// A button that is down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    /// Which.
    pub action: Action,
    /// When it went down.
    pub since: Tick,
    /// If it acts on release: how long it must be down, and for which move.
    pub long: Option<(Ticks, Slot)>,
    pub(super) assist: bool,
}

/// The player's move under way. It keeps the numbers that it was pressed with.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Making {
    pub doing: Doing,
    pub made: Arc<Move>,
    pub heavy: bool,
    pub assist: bool,
}

/// A push on the player that can still slam them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PendingSlam {
    pub by: Who,
    pub damage: f32,
    pub window: Timer,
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
    /// The share of their speed that they walk at.
    pub pace: f32,
    /// While on, walking does not turn the aim.
    pub keep_aim: bool,
    /// The aim that they keep whichever way they walk, of length 1.
    pub free_aim: Option<Vec2>,
    /// What owned their velocity on the last tick.
    pub motion: Motion,
    /// The buttons that are down, in the order that they went down.
    pub holding: Vec<Held>,
    /// A button, the move that it makes in place of its own, and the last tick on which it does.
    pub chain: Option<(Action, Slot, Tick)>,
    /// Their last strike.
    pub struck: Option<Struck>,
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
    /// While on, nothing hurts them.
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
    pub(super) making: Option<Making>,
    /// Blades from before this tick have been cancelled.
    pub(super) cancelled: Tick,
    pub(super) slam: Option<PendingSlam>,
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
            pace: 1.0,
            free_aim: None,
            motion: Motion::Steer,
            holding: Vec::new(),
            chain: None,
            struck: None,
            making: None,
            cancelled: Tick::START,
            slam: None,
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

    /// The move under way.
    pub fn under_way(&self) -> Option<(&Doing, &Move)> {
        self.making.as_ref().map(|it| (&it.doing, &*it.made))
    }

    /// Whether a strike is paid for and still to come.
    pub fn winding_up(&self) -> bool {
        self.under_way().is_some_and(|(doing, made)| doing.coming(made).is_some())
    }

    /// Whether the last move, and its cooldown, leave them free to start another on some tick.
    pub fn can_attack(&self, on: Tick) -> bool {
        let busy = |(doing, made): (&Doing, &Move)| {
            doing.airborne() || (made.recovery > Ticks::ZERO && on < doing.end(made))
        };
        self.cooldown.left(on) == Ticks::ZERO && !self.under_way().is_some_and(busy)
    }

    /// Whether a guard of theirs is up on some tick.
    pub fn guards(&self, on: Tick) -> bool {
        self.under_way().is_some_and(|(doing, made)| doing.guard(made, on).is_some())
    }

    /// Whether they are in the air.
    pub fn airborne(&self) -> bool {
        self.under_way().is_some_and(|(doing, _)| doing.airborne())
    }

    /// Whether a dash on some tick would end the move under way. None if the two do not affect each
    /// other, and false if the dash must wait.
    pub fn can_cancel(&self, on: Tick) -> Option<bool> {
        let (doing, made) = self.under_way()?;
        if doing.airborne() {
            Some(false)
        } else {
            made.cancel.map(|after| on >= doing.starts + after)
        }
    }

    /// The move that a press of a button on some tick means. None if they do not have it.
    pub fn move_for<'a>(
        &self,
        button: Action,
        on: Tick,
        rules: &'a Rules,
    ) -> Option<&'a Arc<Move>> {
        let weapon = rules.weapon(self.weapon);
        let heavy = weapon.heavy().filter(|_| self.upgraded());
        let chained = self.chain.filter(|&(action, _, until)| action == button && on <= until);
        let chained = chained.and_then(|(_, slot, _)| weapon.moves.get(slot.index()));
        let locked = |made: &&Arc<Move>| {
            heavy.is_none() && weapon.heavy().is_some_and(|it| it.slot == made.slot)
        };
        chained.filter(|it| !locked(it)).or(if button == Action::Heavy {
            heavy
        } else {
            Some(weapon.light())
        })
    }

    /// Whether enemies' bodies stop at theirs.
    pub(super) fn solid(&self, now: Tick) -> bool {
        self.vitals.alive() && !self.dash.covers(now) && !self.airborne()
    }

    /// Puts them in another arena, and ends whatever was carrying them through the last.
    pub(super) fn set_down(&mut self, at: Vec2) {
        self.body.place(at);
        (self.dash, self.push, self.slam) = Default::default();
        self.making.take_if(|it| it.doing.travel.is_some());
    }

    /// Drops the move under way, all but a leap, which has to come down.
    pub(super) fn end_move(&mut self) {
        self.making.take_if(|it| !it.doing.airborne());
        self.making.iter_mut().for_each(|it| it.doing.dropped = true);
        self.chain = None;
    }

    pub(super) fn new_press(&self, action: Action, assist: bool, now: Tick) -> Press {
        Press { action, assist, on: now, aim: self.aim, heading: self.heading, long: None }
    }

    /// Light and heavy share a cooldown, so they share a place in the buffer: the later one stays.
    pub(super) fn buffer(&mut self, press: Press) {
        let slot = |action| if action == Action::Heavy { Action::Attack } else { action };
        self.presses.retain(|old| slot(old.action) != slot(press.action));
        self.presses.push(press);
    }

    /// A button goes down. It acts at once, unless its move has a long press.
    pub(super) fn push_down(&mut self, action: Action, assist: bool, now: Tick, rules: &Rules) {
        if self.holding.iter().all(|held| held.action != action) {
            let long =
                action.attacks().then(|| self.move_for(action, now, rules)?.long_press).flatten();
            self.holding.push(Held { action, since: now, long, assist });
            if long.is_none() {
                self.buffer(self.new_press(action, assist, now));
            }
        }
    }

    /// A button comes up.
    pub(super) fn let_go(&mut self, action: Action, now: Tick) {
        let held = self.holding.extract_if(.., |held| held.action == action).next();
        if let Some(Held { since, long: Some((ticks, slot)), assist, .. }) = held {
            let long = (now.since(since) >= ticks).then_some(slot);
            self.buffer(Press { long, ..self.new_press(action, assist, now) });
        }
    }

    pub(super) fn head(&mut self, heading: Vec2, pace: f32, now: Tick) {
        (self.heading, self.pace) = (heading.normalize_or_zero(), pace);
        self.turn(now);
    }

    pub(super) fn turn(&mut self, now: Tick) {
        let walked = (!self.keep_aim && self.heading != Vec2::ZERO).then_some(self.heading);
        let free = self.vitals.alive() && self.held(now) != Some(FreezeKind::Freeze);
        self.aim = self.free_aim.or(walked).filter(|_| free).unwrap_or(self.aim);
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
