//! Summons: marking their places, their landing, and their going with the one who called them.

use glam::Vec2;

use crate::{
    sim::{
        ActorId, Arrival, Condition, EnemyMut, Mind, Mover, Sim, Spawn, State, What, damage,
        geometry::{direction, turned},
    },
    tuning::{Rules, Summon},
};

/// The gap between a summoner and the ring that its summons land on, in metres.
const GAP: f32 = 0.6;

/// How many a summon would bring in now.
pub fn room(summon: &Summon, condition: &Condition) -> u32 {
    summon.count.get().min(summon.most.get().saturating_sub(condition.summons.into()))
}

/// Marks their landing places, round the summoner and in its sight.
pub fn mark(enemy: &mut EnemyMut, state: &mut State, rules: &Rules, summon: &Summon) {
    let Ok(kind) = rules.kind_named(&summon.kind) else { return };
    let (mover, centre, count) =
        (Mover::of(rules.kind(kind)), enemy.body.at, room(summon, enemy.condition));
    let behind = direction(state.player.body.at, centre).unwrap_or(Vec2::X);
    let radius = rules.kind(enemy.enemy.kind).radius() + mover.radius + GAP;
    let player = state.player.body.disc(rules.player.radius.get() + mover.radius);
    for place in 0..count {
        let wanted = centre + turned(behind, 360.0 * place as f32 / count as f32) * radius;
        let at = state.terrain.nearest_fit(wanted, mover, |it| {
            !player.within(GAP, it) && state.terrain.in_sight(centre, it)
        });
        let lands = state.now + rules.combat.waves.warning.ticks();
        state.summoned.push((
            enemy.enemy.id,
            Arrival { spawn: Spawn { kind, at, mind: Mind::Hunting }, lands },
        ));
        state.announce(Some(enemy.who()), None, at, What::Arrival { kind: summon.kind.clone() });
        enemy.condition.summons += 1;
    }
}

impl Sim {
    /// Brings in the summons whose time has come.
    pub(in crate::sim) fn land_summons(&mut self) {
        let now = self.state.now;
        let due = Vec::from_iter(self.state.summoned.extract_if(.., |(_, it)| it.lands <= now));
        due.into_iter().for_each(|(summoner, it)| self.arrive(it.spawn, Some(summoner)));
    }

    /// Takes a dead enemy off its summoner's count, and its own summons with it.
    pub(in crate::sim) fn part_with(&mut self, dead: ActorId, condition: Condition) {
        let summoner = condition.summoner.and_then(|id| self.index.get(&id));
        if let Some(Ok(theirs)) = summoner.map(|&it| self.world.query_one_mut::<&mut Condition>(it))
        {
            theirs.summons -= 1;
        }
        if condition.summons > 0 {
            self.state.summoned.retain(|(summoner, _)| *summoner != dead);
            for mut enemy in self.world.query_mut::<EnemyMut>() {
                if enemy.condition.summoner == Some(dead) && enemy.vitals.alive() {
                    damage::kill(&mut enemy, &mut self.state, None, Vec2::ZERO);
                }
            }
        }
    }
}
