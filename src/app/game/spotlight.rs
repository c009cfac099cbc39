//! Whom the inspector and the frame meter are about: those of the blow that is on the screen.

use crate::{
    lab::Timeline,
    sim::{Body, Enemy, Who},
    tuning::Ticks,
};

/// The dead are shown for this long, unless another blow lands first or nobody else is left.
const MOURNING: Ticks = Ticks(90);
/// While a fight with more enemies than this runs, the choice stays, since each change of mind
/// would cost two seconds of simulation.
const HORDE: usize = 200;

#[derive(Default)]
pub struct Spotlight {
    /// The actor that the user has picked.
    pub picked: Option<Who>,
    actor: Option<Who>,
    enemy: Option<Who>,
}

impl Spotlight {
    /// The actor in the inspector.
    pub fn actor(&self) -> Who {
        self.actor.unwrap_or(Who::Player)
    }

    /// The enemy in the frame meter.
    pub fn enemy(&self) -> Option<Who> {
        self.enemy
    }

    /// Chooses the one picked, or else the victim and the enemy of the last blow, or else the
    /// nearest enemy.
    pub fn follow(&mut self, timeline: &Timeline, running: bool) {
        let (journal, sim, now) = (timeline.journal(), timeline.sim(), timeline.now());
        let alive = |who: &Who| sim.who(who.id()) == Some(*who);
        let blow = journal.last_blow(now);
        let in_blow = |who: &Who| {
            let recent =
                blow.filter(|it| now.since(it.tick) <= MOURNING || sim.enemy_ids().len() == 0);
            recent.is_some_and(|it| [it.source, it.target].contains(&Some(*who)))
        };
        let present = |who: &Who| alive(who) || in_blow(who);
        let is_enemy = |who: &Who| *who != Who::Player;
        let nearest = || {
            let distance = |body: &Body| body.at.distance_squared(sim.player().body.at);
            let mut enemies = sim.world().query::<(&Enemy, &Body)>();
            let nearest = enemies.iter().min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
            nearest.map(|(enemy, _)| Who::Enemy(*enemy))
        };
        let (picked, last) = (self.picked.filter(present), self.enemy.filter(alive));
        let settled = last.filter(|_| running && sim.enemy_ids().len() > HORDE);
        let parties = blow.into_iter().flat_map(|it| [it.target, it.source]).flatten();
        let struck = parties.filter(is_enemy).find(present);
        self.enemy = picked.filter(is_enemy).or(settled).or(struck).or(last).or_else(nearest);
        let victim = blow.and_then(|it| it.target).filter(present);
        self.actor = picked.or(settled).or(victim).or(self.enemy);
    }
}
