//! What comes of a blow that reaches a body, for both sides: it is evaded, guarded or parried, or it
//! hits. A hit is damage, then hit recovery, then the push, then any hold.

use glam::Vec2;

use super::{
    Blow, ChargeEnding, Defence, EnemyMut, NoPush, State, Timer, Travel, What, Who, condition,
    damage,
    geometry::{degrees_between, direction},
    interrupt::interrupt,
    knockback, status,
};
use crate::tuning::{Effect, Force, FreezeKind, Rules, Ticks};

/// Whom a blow has reached.
pub enum Victim<'a, 'world> {
    Player,
    /// A living one.
    Enemy(&'a mut EnemyMut<'world>),
}

/// What came of a blow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Landing {
    Hit,
    Evaded,
    Guarded,
    Parried(Parry),
}

/// What a parry does to a melee attacker: its guard's own knockback and force.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parry {
    knockback: f32,
    force: Force,
}

/// A guard or a shield that is up.
struct Cover {
    by: Defence,
    facing: Vec2,
    arc: f32,
    parry: Option<Parry>,
}

fn cover(victim: &Victim, state: &State, rules: &Rules) -> Option<Cover> {
    let (now, mut shield) = (state.now, None);
    let (under_way, knockback) = match victim {
        Victim::Player => (state.player.under_way(), rules.player.knockback.get()),
        Victim::Enemy(enemy) => {
            let kind = rules.kind(enemy.enemy.kind);
            let raised = condition::raised_shield(kind, enemy.status, enemy.attacks, now);
            let facing = enemy.condition.facing;
            shield = raised.map(|it| Cover {
                by: Defence::Shield,
                facing,
                arc: it.arc.get(),
                parry: None,
            });
            let under_way =
                enemy.attacks.under_way(kind).filter(|_| !enemy.status.freeze.covers(now));
            (
                under_way.map(|(doing, it)| (doing, &it.made)),
                under_way.map_or(0.0, |it| it.1.knockback),
            )
        }
    };
    shield.or_else(|| {
        let (doing, made) = under_way?;
        let (guard, strike) = doing.guard(made, now)?;
        let parry = Parry { knockback: knockback * strike.knockback, force: strike.force };
        Some(Cover {
            by: Defence::Guard,
            facing: doing.aim.heading,
            arc: guard.arc.get(),
            parry: guard.parry.then_some(parry),
        })
    })
}

/// Decides what comes of a blow, and does it to the victim.
pub fn land(blow: &Blow, victim: Victim, state: &mut State, rules: &Rules) -> Landing {
    let (who, at) = match &victim {
        Victim::Player if !damage::player_exposed(state) => return Landing::Evaded,
        Victim::Player => (Who::Player, state.player.body.at),
        Victim::Enemy(enemy) => (enemy.who(), enemy.body.at),
    };
    let covered = cover(&victim, state, rules).zip(blow.approach).and_then(|(cover, approach)| {
        let angle = degrees_between(cover.facing, -approach).abs();
        (angle <= cover.arc / 2.0).then_some((cover, angle))
    });
    let Some((Cover { by, arc, parry, .. }, angle)) = covered else {
        match victim {
            Victim::Player => hit_player(state, rules, blow),
            Victim::Enemy(enemy) => hit_enemy(enemy, state, rules, blow),
        }
        return Landing::Hit;
    };
    let weapon = blow.weapon.clone();
    if let Some(parry) = parry {
        state.announce(Some(blow.owner), Some(who), at, What::Parried { weapon });
        return Landing::Parried(parry);
    }
    state.announce(Some(blow.owner), Some(who), at, What::Guarded { weapon, by, angle, arc });
    match victim {
        Victim::Player if blow.knockback > 0.0 => knockback::push_player(state, rules, blow),
        Victim::Player => {}
        Victim::Enemy(enemy) => {
            enemy.brain.alert();
            push(enemy, state, rules, blow);
        }
    }
    Landing::Guarded
}

/// Why nothing can push an enemy just now.
pub fn unpushable(enemy: &EnemyMut, rules: &Rules) -> Option<NoPush> {
    match enemy.attacks.travel()? {
        Travel::Rush { .. } if rules.kind(enemy.enemy.kind).armored() => Some(NoPush::Armored),
        Travel::Leap { .. } => Some(NoPush::Airborne),
        _ => None,
    }
}

/// Pushes an enemy, or says why not.
pub fn push(enemy: &mut EnemyMut, state: &mut State, rules: &Rules, blow: &Blow) {
    match unpushable(enemy, rules).or((blow.knockback <= 0.0).then_some(NoPush::ZeroKnockback)) {
        None => knockback::push_enemy(enemy, state, rules, blow),
        Some(reason) => state.announce(
            Some(blow.owner),
            Some(enemy.who()),
            enemy.body.at,
            What::NoKnockback { reason },
        ),
    }
}

fn hit_enemy(enemy: &mut EnemyMut, state: &mut State, rules: &Rules, blow: &Blow) {
    damage::wound_enemy(enemy, state, rules, blow);
    if !enemy.vitals.alive() {
        return;
    }
    if unpushable(enemy, rules).is_none() {
        let recovery =
            Timer::after(state.now, rules.kind(enemy.enemy.kind).stats.hit_recovery.ticks());
        status::freeze(enemy, state, rules, Some(blow.owner), FreezeKind::Freeze, recovery);
    }
    push(enemy, state, rules, blow);
    if let Some(Effect { kind, seconds }) = blow.force.effect {
        status::hold_enemy(enemy, state, rules, kind, seconds.ticks());
    }
}

fn hit_player(state: &mut State, rules: &Rules, blow: &Blow) {
    damage::wound_player(state, rules, blow);
    if !state.player.vitals.alive() {
        return;
    }
    state.player.immunity = Timer::after(state.now, rules.player.hurt_immunity.ticks());
    if blow.knockback > 0.0 {
        knockback::push_player(state, rules, blow);
    }
    if let Some(Effect { kind, seconds }) = blow.force.effect {
        status::hold_player(
            state,
            rules,
            Some(blow.owner),
            kind,
            Timer::after(state.now, seconds.ticks()),
        );
    }
}

impl Parry {
    fn push(self, parried: &Blow, by: Who, from: Vec2, to: Vec2) -> Blow {
        let away = direction(from, to).unwrap_or(-parried.direction);
        Blow {
            force: self.force,
            ..Blow::plain(by, parried.weapon.clone(), (0.0, self.knockback), from, away)
        }
    }

    /// Interrupts and staggers the enemy whose blow the player has parried, armored or not.
    pub fn repel_enemy(
        self,
        parried: &Blow,
        enemy: &mut EnemyMut,
        state: &mut State,
        rules: &Rules,
    ) {
        if !enemy.attacks.airborne() {
            let kind = rules.kind(enemy.enemy.kind);
            let recovery = enemy.attacks.under_way(kind).map_or(Ticks::ZERO, |(_, it)| it.recovery);
            interrupt(enemy, state, rules, ChargeEnding::Parried);
            // Or a parry would only bring its next attack on sooner.
            enemy.status.stun =
                Timer::after(state.now, recovery + kind.stagger(&rules.combat, 1.0));
            let blow = self.push(parried, Who::Player, state.player.body.at, enemy.body.at);
            knockback::push_enemy(enemy, state, rules, &blow);
        }
    }

    /// Ends the move of the player, whose blow an enemy has parried, and pushes them back.
    pub fn repel_player(self, parried: &Blow, enemy: &EnemyMut, state: &mut State, rules: &Rules) {
        state.cancel_move(super::CancelledBy::Parry);
        if self.knockback > 0.0 {
            let blow = self.push(parried, enemy.who(), enemy.body.at, state.player.body.at);
            knockback::push_player(state, rules, &blow);
        }
    }
}
