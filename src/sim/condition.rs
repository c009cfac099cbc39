//! An enemy's poise, shield and phase.

use glam::Vec2;

use super::{
    ActorId, Attacks, ChargeEnding, EnemyMut, State, Status, Tick, Timer, What, Who,
    geometry::{degrees_between, direction, turned},
    interrupt::interrupt,
};
use crate::tuning::{Kind, Rules, Shield, TICK_SECONDS};

/// What a fight has made of an enemy, besides its health. Most kinds use none of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Condition {
    /// How much of its poise is worn away.
    pub poise_lost: f32,
    /// The tick on which that is whole again, if nothing hits it first.
    pub poise_recovers: Tick,
    /// Where its shield points, of length 1.
    pub facing: Vec2,
    /// Who brought it in.
    pub summoner: Option<ActorId>,
    /// How many of its own summons live, or are on their way.
    pub summons: u16,
    /// How many phases after the first have started, and how many of those have been opened.
    pub(super) phases_started: u8,
    pub(super) phases_opened: u8,
}

impl Condition {
    pub(super) fn facing(toward: Vec2, summoner: Option<ActorId>) -> Self {
        Self { facing: toward.normalize_or(Vec2::X), summoner, ..Self::default() }
    }

    /// The phase that it is in. The first is 1.
    pub fn phase(&self) -> u32 {
        1 + u32::from(self.phases_started)
    }

    /// How much poise it has, if its kind has any.
    pub fn poise_left(&self, kind: &Kind) -> Option<f32> {
        kind.stats.poise.map(|poise| (poise.amount.get() as f32 - self.poise_lost).max(0.0))
    }
}

/// An enemy's shield, if it has one and that is up.
pub fn raised_shield(kind: &Kind, status: &Status, attacks: &Attacks, now: Tick) -> Option<Shield> {
    kind.stats.shield.filter(|_| {
        attacks.doing.is_none() && !status.freeze.covers(now) && !status.stun.covers(now)
    })
}

/// Takes some damage off an enemy's poise. One that is stunned has none to lose.
pub fn wear_poise(enemy: &mut EnemyMut, now: Tick, kind: &Kind, damage: f32) {
    if let Some(poise) = kind.stats.poise.filter(|_| !enemy.status.stun.covers(now)) {
        enemy.condition.poise_lost += damage;
        enemy.condition.poise_recovers = now + poise.recover.ticks();
    }
}

/// Breaks a poise that is worn through. In the air, that waits for the landing.
pub fn break_poise(enemy: &mut EnemyMut, state: &mut State, rules: &Rules) {
    let kind = rules.kind(enemy.enemy.kind);
    let worn = enemy.condition.poise_lost > 0.0 && enemy.condition.poise_left(kind) == Some(0.0);
    let Some(poise) = kind.stats.poise.filter(|_| worn && !enemy.attacks.airborne()) else {
        return;
    };
    state.announce(Some(Who::Player), Some(enemy.who()), enemy.body.at, What::PoiseBroken);
    interrupt(enemy, state, rules, ChargeEnding::Poise);
    enemy.status.stun = Timer::after(state.now, poise.stun.ticks());
    enemy.condition.poise_lost = 0.0;
}

/// One tick of an enemy's poise, shield and phases.
pub fn advance(enemy: &mut EnemyMut, state: &mut State, rules: &Rules, kind: &Kind) {
    break_poise(enemy, state, rules);
    if state.now >= enemy.condition.poise_recovers && enemy.condition.poise_left(kind) != Some(0.0)
    {
        enemy.condition.poise_lost = 0.0;
    }
    let shield = raised_shield(kind, enemy.status, enemy.attacks, state.now);
    if let Some((shield, toward)) = shield.zip(direction(enemy.body.at, state.player.body.at)) {
        let (facing, most) = (enemy.condition.facing, shield.turn.get() * TICK_SECONDS);
        let off = degrees_between(facing, toward);
        enemy.condition.facing =
            if off.abs() <= most { toward } else { turned(facing, most.copysign(off)).normalize() };
    }
    let share = enemy.vitals.share_of(kind.stats.health);
    while kind
        .stats
        .phases
        .get(usize::from(enemy.condition.phases_started))
        .is_some_and(|it| share < it.below.get())
    {
        enemy.condition.phases_started += 1;
        let what = What::PhaseStart { phase: enemy.condition.phase() };
        state.announce(Some(enemy.who()), None, enemy.body.at, what);
    }
}
