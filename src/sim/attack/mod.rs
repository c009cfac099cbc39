//! How enemies attack. Melee, shots and charges share one life cycle: trigger, checks, windup,
//! resolve. When to attack is for `ai` to say; all that it can do is send a trigger.

pub(super) mod charge;
mod resolve;
mod touch;
mod warning;

use glam::Vec2;
use hecs::World;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use charge::ChargeEnding;
pub use resolve::Miss;
pub use touch::TouchState;
pub use warning::Warning;

use super::{Cue, EnemyMut, Scene, Stage, Status, Tick, What, damage::Blow, geometry::direction};
use crate::tuning::{Attack, Form, Kind, MAX_ATTACKS, Rules, Slot, Ticks};

/// An attacker faces its aim however steep that is, as it would something this many metres off.
const FAR_AWAY: f32 = 100.0;

/// Why a trigger was refused. The checks run in this order, and a refusal costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Refusal {
    /// The attacker is frozen.
    Frozen,
    /// The attacker is busy with an attack.
    WindingUp,
    /// This attack is not ready.
    Cooldown,
    /// The trigger named no target.
    NoTarget,
    /// The target is something with no health.
    NoStats,
    /// The target is dead.
    TargetDead,
    /// The target is too far.
    OutOfRange,
    /// Melee only: a wall is between them.
    Blocked,
    /// Charges only: the attacker is staggered.
    Staggered,
}

/// What a trigger is aimed at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    /// The player.
    #[default]
    Player,
    /// Something with no health, which every attack refuses.
    Ground,
    /// Nothing, which every attack refuses.
    Nobody,
}

/// What an enemy's attacks are doing. It is busy with at most one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub enum Phase {
    /// Free to start one.
    #[default]
    Idle,
    /// Warning until the tick that it `resolves`. A charge will rush along `heading`.
    Windup { slot: Slot, resolves: Tick, heading: Vec2 },
    /// Charging until the end of the tick that it `ends`.
    Rush { slot: Slot, ends: Tick, heading: Vec2 },
}

/// The timers of an enemy's attacks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attacks {
    /// What they are doing.
    pub phase: Phase,
    /// The touch attack, which a charge also drives.
    pub touch: TouchState,
    ready: [Tick; MAX_ATTACKS],
    refusals: [Option<Refusal>; MAX_ATTACKS],
}

impl Attacks {
    pub(super) fn new(kind: &Kind) -> Self {
        Self {
            phase: Phase::Idle,
            touch: TouchState::new(kind.stats.touch.is_some()),
            ready: Default::default(),
            refusals: Default::default(),
        }
    }

    /// Whether the timers kept for one tuning of a kind mean the same under another.
    pub(super) fn same_layout(old: &Kind, new: &Kind) -> bool {
        let outline =
            |attack: &Attack| (attack.prefix.clone(), std::mem::discriminant(&attack.form));
        old.attacks.iter().map(outline).eq(new.attacks.iter().map(outline))
            && old.stats.touch.is_some() == new.stats.touch.is_some()
    }

    /// How long until an attack is ready.
    pub fn cooldown_left(&self, slot: Slot, now: Tick) -> Ticks {
        self.ready[slot.index()].since(now)
    }

    /// Why an attack was last refused, unless it has been accepted since.
    pub fn refusal(&self, slot: Slot) -> Option<Refusal> {
        self.refusals[slot.index()]
    }

    /// Whether an idle attack would only be refused for its cooldown again, unannounced.
    /// That spares the AI its look along the line of fire.
    pub(super) fn refused_alike(&self, slot: Slot, status: &Status, now: Tick) -> bool {
        self.refusal(slot) == Some(Refusal::Cooldown)
            && self.cooldown_left(slot, now) > Ticks::ZERO
            && !status.freeze.covers(now)
    }

    /// A refusal is announced only when its reason changes; after this, the next one is.
    pub(super) fn forget_refusal(&mut self, slot: Slot) {
        self.refusals[slot.index()] = None;
    }

    /// Whether other bodies stop at this one. A rush that has spent its hit runs on through.
    #[inline]
    pub fn solid(&self) -> bool {
        !matches!(self.phase, Phase::Rush { .. }) || self.touch.hits == 0
    }

    /// However an attack ends, its cooldown starts.
    fn finish(&mut self, attack: &Attack, now: Tick) {
        self.phase = Phase::Idle;
        self.ready[attack.slot.index()] = now + attack.cooldown;
    }
}

/// Asks one attack of one enemy to start. Says whether it was accepted.
pub(super) fn trigger(
    enemy: &mut EnemyMut,
    scene: &mut Scene,
    rules: &Rules,
    attack: &Attack,
    target: Target,
) -> bool {
    let refusal = check(enemy, scene, rules, attack, target);
    let before = std::mem::replace(&mut enemy.attacks.refusals[attack.slot.index()], refusal);
    if let Some(reason) = refusal {
        if before != refusal {
            scene.enemy_did(enemy, What::AttackRefused { attack: attack.prefix.clone(), reason });
        }
        return false;
    }
    let heading = toward_player(enemy, scene);
    enemy.status.look(heading * FAR_AWAY);
    enemy.attacks.phase =
        Phase::Windup { slot: attack.slot, resolves: scene.now + attack.windup, heading };
    let cue = match attack.form {
        Form::Charge(_) => {
            scene.enemy_did(enemy, What::ChargeStart);
            scene.enemy_did(enemy, What::ChargeWindupStart);
            return true;
        }
        Form::Melee => Cue::Blow,
        Form::Ranged(shot) if !shot.path.is_lobbed() => Cue::Shot,
        Form::Ranged(_) => Cue::Sky,
    };
    announce(enemy, scene, attack, Stage::Windup { cue });
    true
}

fn check(
    enemy: &EnemyMut,
    scene: &Scene,
    rules: &Rules,
    attack: &Attack,
    target: Target,
) -> Option<Refusal> {
    let now = scene.now;
    Some(if enemy.status.freeze.covers(now) {
        Refusal::Frozen
    } else if enemy.attacks.phase != Phase::Idle {
        Refusal::WindingUp
    } else if enemy.attacks.cooldown_left(attack.slot, now) > Ticks::ZERO {
        Refusal::Cooldown
    } else if target == Target::Nobody {
        Refusal::NoTarget
    } else if target == Target::Ground {
        Refusal::NoStats
    } else if !scene.player.vitals.alive() {
        Refusal::TargetDead
    } else if !in_range(enemy, scene, rules, attack) {
        Refusal::OutOfRange
    } else if attack.form == Form::Melee && !in_sight(enemy, scene) {
        Refusal::Blocked
    } else if matches!(attack.form, Form::Charge(_)) && enemy.status.stagger.covers(now) {
        Refusal::Staggered
    } else {
        return None;
    })
}

/// Pauses a frozen enemy's windup for this tick. Its warning stays as it is.
pub(super) fn pause_windup(attacks: &mut Attacks) {
    if let Phase::Windup { resolves, .. } = &mut attacks.phase {
        *resolves = resolves.next();
    }
}

/// Resolves the windups that are due, runs the rushes, and lets bodies touch.
pub(super) fn advance(world: &mut World, scene: &mut Scene, rules: &Rules) {
    let mut shots = Vec::new();
    for mut enemy in world.query_mut::<EnemyMut>() {
        let kind = rules.kind(enemy.enemy.kind);
        if let Phase::Windup { slot, resolves, heading } = enemy.attacks.phase
            && scene.now >= resolves
            && !enemy.status.freeze.covers(scene.now)
        {
            let attack = kind.attack(slot);
            enemy.attacks.finish(attack, scene.now);
            match &attack.form {
                Form::Melee => resolve::melee(&enemy, scene, rules, attack),
                Form::Ranged(shot) => {
                    shots.extend(resolve::ranged(&enemy, scene, rules, attack, shot))
                }
                Form::Charge(tuning) => {
                    charge::start_rush(&mut enemy, scene, slot, heading, tuning)
                }
            }
        }
        match enemy.attacks.phase {
            Phase::Rush { slot, ends, .. } => {
                charge::rush(&mut enemy, scene, rules, kind.attack(slot), ends)
            }
            _ => touch::brush(&mut enemy, scene, rules, kind),
        }
    }
    for shot in shots {
        world.spawn((shot,));
    }
}

/// Ends whatever attack is under way, because a tuning edit has taken it away.
pub(super) fn abandon(enemy: &mut EnemyMut, scene: &mut Scene, rules: &Rules) {
    charge::end(enemy, scene, rules, ChargeEnding::Retuned);
    if let Phase::Windup { slot, .. } = enemy.attacks.phase {
        announce(enemy, scene, rules.kind(enemy.enemy.kind).attack(slot), Stage::Cancelled);
    }
}

fn announce(enemy: &EnemyMut, scene: &mut Scene, attack: &Attack, stage: Stage) {
    scene.enemy_did(enemy, What::Attack { prefix: attack.prefix.clone(), stage });
}

fn in_range(enemy: &EnemyMut, scene: &Scene, rules: &Rules, attack: &Attack) -> bool {
    scene.player.body.disc(rules.player.radius.get()).within(attack.range, enemy.body.at)
}

fn in_sight(enemy: &EnemyMut, scene: &Scene) -> bool {
    scene.terrain.in_sight(enemy.body.at, scene.player.body.at)
}

/// On one spot, the way that the enemy faces stands in.
fn toward_player(enemy: &EnemyMut, scene: &Scene) -> Vec2 {
    let facing = if enemy.status.faces_left { Vec2::NEG_X } else { Vec2::X };
    direction(enemy.body.at, scene.player.body.at).unwrap_or(facing)
}

fn blow(enemy: &EnemyMut, scene: &Scene, attack: &Attack) -> Blow {
    Blow {
        owner: enemy.who(),
        weapon: attack.weapon.clone(),
        damage: attack.damage,
        knockback: attack.knockback,
        heavy: matches!(attack.form, Form::Charge(_)),
        from: enemy.body.at,
        direction: toward_player(enemy, scene),
    }
}
