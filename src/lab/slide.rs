//! One push on an enemy, followed until its own AI has the body back.

use glam::Vec2;

use crate::{
    sim::{Event, Motion, Push, Sim, Tick, What, Who, predict_slide},
    tuning::{PushFrom, Ticks},
};

/// A push, and what came of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Slide {
    /// The tick of the hit.
    pub tick: Tick,
    /// Who was pushed.
    pub who: Who,
    /// The push.
    pub push: Push,
    /// Where a blade pushed from, under the tuning of that tick.
    pub push_from: PushFrom,
    /// Where the body was hit.
    pub start: Vec2,
    /// Where the stagger would leave it, with only walls in the way.
    pub predicted: Vec2,
    /// Where it was after each tick since, and what owned it.
    steps: Vec<(Vec2, Motion)>,
    /// The tick on which it got its body back, was hit again or was gone.
    closed: Option<Tick>,
}

impl Slide {
    /// No slide is followed for longer.
    pub const LONGEST: Ticks = Ticks(600);

    pub(super) fn start(event: &Event, sim: &Sim) -> Option<Self> {
        let (&What::Knockback(push), Some(who @ Who::Enemy(_))) = (&event.what, event.target)
        else {
            return None;
        };
        let (from, ticks) = ((event.at, push.velocity), push.stagger.min(Self::LONGEST));
        let predicted =
            predict_slide(sim.terrain(), &sim.rules().combat, sim.radius(who), from, ticks);
        Some(Self {
            tick: event.tick,
            who,
            push,
            push_from: sim.rules().combat.push_from,
            start: event.at,
            predicted,
            steps: Vec::new(),
            closed: None,
        })
    }

    pub(super) fn follow(&mut self, sim: &Sim) {
        if self.closed.is_some() {
            return;
        }
        let step = sim.enemy(self.who.id(), |enemy| (enemy.body.at, enemy.status.motion));
        self.steps.extend(step);
        let held = matches!(step, Some((_, Motion::Stagger | Motion::Freeze)));
        let pushed_again =
            |it: &Event| it.target == Some(self.who) && matches!(it.what, What::Knockback(_));
        if !held || sim.events().iter().any(pushed_again) {
            self.closed = Some(sim.now());
        }
    }

    /// Whether there is no more of it to follow.
    pub(super) fn is_over(&self, now: Tick) -> bool {
        self.closed.is_some() || now.since(self.tick) > Self::LONGEST
    }

    pub(super) fn cut(&mut self, after: Tick) {
        self.steps.truncate(after.since(self.tick).0 as usize);
        self.closed.take_if(|closed| *closed > after);
    }

    fn steps(&self, now: Tick) -> &[(Vec2, Motion)] {
        &self.steps[..self.steps.len().min(now.since(self.tick).0 as usize)]
    }

    /// Where the body has been while the stagger owned it, from the hit up to `now`.
    pub fn path(&self, now: Tick) -> impl Iterator<Item = Vec2> + Clone {
        let sliding = self.steps(now).iter().take_while(|(_, motion)| *motion == Motion::Stagger);
        [self.start].into_iter().chain(sliding.map(|(at, _)| *at))
    }

    /// Where it has slid to by `now`.
    pub fn end(&self, now: Tick) -> Vec2 {
        self.path(now).last().unwrap_or(self.start)
    }

    /// How far it has slid by `now`, in a straight line.
    pub fn distance(&self, now: Tick) -> f32 {
        self.start.distance(self.end(now))
    }

    /// For how many ticks up to `now` one claim has owned the body.
    pub fn owned_by(&self, owner: Motion, now: Tick) -> Ticks {
        Ticks(self.steps(now).iter().filter(|(_, motion)| *motion == owner).count() as u32)
    }

    /// What took the body on the very next tick, if the stagger did not.
    pub fn erased_by(&self, now: Tick) -> Option<Motion> {
        self.steps(now).first().map(|(_, motion)| *motion).filter(|&it| it != Motion::Stagger)
    }

    /// Whether the sliding has stopped by `now`.
    pub fn landed(&self, now: Tick) -> bool {
        self.closed.is_some_and(|closed| closed <= now)
            || self.erased_by(now).is_some()
            || now >= self.tick + self.push.stagger.max(Ticks(1))
    }
}
