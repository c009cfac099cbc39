//! Staggers, freezes and the player's holds.

use glam::Vec2;

use super::{
    ChargeEnding, EnemyMut, Motion, Obstacle, State, Timer, What, Who,
    interrupt::{interrupt, is_charging},
};
use crate::tuning::{FreezeKind, Rules, Ticks};

/// How far to one side something must be before an enemy turns to it, so that it does not flicker.
const TURN_MARGIN: f32 = 0.15;

/// What has hold of an enemy.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Status {
    /// Runs while a push owns it.
    pub stagger: Timer,
    /// Runs while it is ice or stone.
    pub freeze: Timer,
    /// Which of the two.
    pub freeze_kind: FreezeKind,
    /// Runs after its poise has broken, it has been parried, or it has charged into a wall.
    pub stun: Timer,
    /// The damage of a slam, if the push that it is staggered by can still cause one.
    pub slam: f32,
    /// What owned its velocity on the last tick.
    pub motion: Motion,
    /// What stopped its rush or its steering on the last tick.
    pub blocked: Option<Obstacle>,
    /// Which way its figure looks, which is also its aim at a player who is on the very same spot.
    pub faces_left: bool,
}

impl Status {
    /// Left or right, as a direction.
    pub(super) fn facing(&self) -> Vec2 {
        if self.faces_left { Vec2::NEG_X } else { Vec2::X }
    }

    pub(super) fn looking(toward: Vec2) -> Self {
        Self { faces_left: toward.x < 0.0, ..Self::default() }
    }

    pub(super) fn look(&mut self, toward: Vec2) {
        if toward.x.abs() > TURN_MARGIN {
            self.faces_left = toward.x < 0.0;
        }
    }
}

/// Staggers an enemy. Of an old and a new stagger, the one that ends later stays.
pub fn stagger(enemy: &mut EnemyMut, state: &mut State, rules: &Rules, timer: Timer) {
    if !enemy.status.stagger.covers(state.now) {
        enemy.status.slam = 0.0;
    }
    enemy.status.stagger.extend(timer);
    let armored = rules.kind(enemy.enemy.kind).armored();
    if timer.length() > Ticks::ZERO && !armored && is_charging(enemy, rules) {
        interrupt(enemy, state, rules, ChargeEnding::Stagger);
    }
}

/// Freezes an enemy. Of two freezes, the one that ends later stays.
pub fn freeze(
    enemy: &mut EnemyMut,
    state: &mut State,
    rules: &Rules,
    by: Option<Who>,
    kind: FreezeKind,
    timer: Timer,
) {
    if enemy.status.freeze.extend(timer) {
        enemy.status.freeze_kind = kind;
        let what = What::Freeze { kind, ticks: timer.length() };
        state.announce(by, Some(enemy.who()), enemy.body.at, what);
        if is_charging(enemy, rules) {
            interrupt(enemy, state, rules, ChargeEnding::Freeze);
        }
    }
}

/// Freezes an enemy with one of the player's items or strikes, if its kind can be held.
pub fn hold_enemy(
    enemy: &mut EnemyMut,
    state: &mut State,
    rules: &Rules,
    kind: FreezeKind,
    ticks: Ticks,
) {
    if rules.kind(enemy.enemy.kind).stats.holdable {
        freeze(enemy, state, rules, Some(Who::Player), kind, Timer::after(state.now, ticks));
    } else {
        state.announce(Some(Who::Player), Some(enemy.who()), enemy.body.at, What::FreezeResisted);
    }
}

/// Holds the player. A hold cannot be extended, and none can start for as long again after it, so
/// no group of enemies can take more than half of the player's time.
pub fn hold_player(
    state: &mut State,
    rules: &Rules,
    by: Option<Who>,
    kind: FreezeKind,
    timer: Timer,
) {
    let (now, player, ticks) = (state.now, &mut state.player, timer.length());
    if ticks == Ticks::ZERO || !player.vitals.alive() {
        return;
    }
    let guarded = player.hold_guard.covers(now) && !rules.combat.holds_chain;
    let what = if rules.player.holdable && !guarded {
        (player.hold, player.hold_kind) = (timer, kind);
        player.hold_guard = Timer::after(now + timer.left(now), ticks);
        if kind == FreezeKind::Freeze {
            player.end_move();
        }
        What::Freeze { kind, ticks }
    } else {
        What::FreezeResisted
    };
    state.announce(by, Some(Who::Player), state.player.body.at, what);
}
