//! Lets only so many enemies attack at once. Whoever has waited longest goes next.

use hecs::World;

use crate::{
    sim::{ActorId, Attacks, Brain, Enemy, EnemyMut, Tick},
    tuning::{Kind, Rules},
};

/// Who may start an attack on this tick.
#[derive(Default)]
pub struct Turns {
    /// How many may, besides those that are `called`. None if there is no limit.
    free: Option<usize>,
    /// Those at the head of the queue, in order of id.
    called: Vec<ActorId>,
}

impl Turns {
    pub fn gather(&mut self, world: &mut World, now: Tick, rules: &Rules) {
        self.free = Some(rules.combat.ai.attackers.get() as usize).filter(|&most| most > 0);
        let Some(free) = &mut self.free else { return };
        let mut queue = Vec::new();
        for (enemy, attacks, brain) in world.query_mut::<(&Enemy, &Attacks, &Brain)>() {
            let kind = rules.kind(enemy.kind);
            let attacking =
                attacks.under_way(kind).is_some_and(|(doing, it)| doing.has_turn(it, now));
            *free = free.saturating_sub(usize::from(attacking && !kind.stats.boss));
            queue.extend(brain.queued.filter(|_| brain.waiting).map(|since| (since, enemy.id)));
        }
        if queue.len() > *free {
            queue.select_nth_unstable(*free);
            queue.truncate(*free);
        }
        self.called = queue.into_iter().map(|(_, id)| id).collect();
        self.called.sort_unstable();
        *free -= self.called.len();
    }

    /// Whether there is a limit at all.
    pub fn are_taken(&self) -> bool {
        self.free.is_some()
    }

    /// Gives a turn to an enemy that is ready to attack, or else has it wait.
    pub fn admit(&mut self, enemy: &mut EnemyMut, now: Tick, kind: &Kind) -> bool {
        let Some(free) = self.free.as_mut().filter(|_| !kind.stats.boss) else { return true };
        let admitted = self.called.binary_search(&enemy.enemy.id).is_ok()
            || free.checked_sub(1).map(|left| *free = left).is_some();
        if !admitted {
            enemy.brain.waiting = true;
            enemy.brain.queued.get_or_insert(now);
        }
        admitted
    }
}
