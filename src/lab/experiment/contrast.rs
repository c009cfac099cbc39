//! One whole fight under two tunings, side by side.

use std::{rc::Rc, sync::Arc};

use glam::Vec2;

use crate::{
    lab::{Comparison, Pilot, Take, compare::pinned},
    scenario::{Fight, Scenario},
    sim::{Body, Enemy, Event, Sim, Tick, What, Who},
    tuning::Setting,
};

/// Keys that were pressed for one fight do not fit another in which a body is this many metres off.
const ASTRAY: f32 = 0.5;

/// Where recorded inputs stopped fitting the changed fight.
#[derive(Clone, Debug, PartialEq)]
pub struct Misfit {
    /// The last tick that is measured.
    pub tick: Tick,
    /// What was no longer as the player saw it.
    pub cause: String,
}

/// Two takes of a scenario.
pub struct Contrast {
    /// The takes. With a misfit, the changed one ends there, and so do the measures of both.
    pub takes: Comparison,
    /// The first tick on which any actor is somewhere else, or hurt otherwise.
    pub first_difference: Option<Tick>,
    /// Where a replay's inputs stopped fitting.
    pub misfit: Option<Misfit>,
}

/// The player and the living enemies, oldest first.
fn places(sim: &Sim) -> Vec<(Who, Vec2)> {
    let mut enemies = sim.world().query::<(&Enemy, &Body)>();
    let mut all = vec![(Who::Player, sim.player().body.at)];
    all.extend(enemies.iter().map(|(enemy, body)| (Who::Enemy(*enemy), body.at)));
    all.sort_by_key(|(who, _)| who.id());
    all
}

/// Who hurt whom on the last tick, and by how much.
fn blows(sim: &Sim) -> impl Iterator<Item = (Option<u32>, Option<u32>, u32)> {
    sim.events().iter().filter_map(|Event { source, target, what, .. }| {
        let What::Damage { amount, .. } = *what else { return None };
        Some((source.map(|it| it.id().0), target.map(|it| it.id().0), amount))
    })
}

/// The first actor that is in only one of two fights, or more than some metres from itself.
fn astray(base: &Sim, changed: &Sim, metres: f32) -> Option<String> {
    let (old, new) = (places(base), places(changed));
    let missing = |own: &[(Who, Vec2)], other: &[(Who, Vec2)]| {
        own.iter()
            .find(|(who, _)| other.binary_search_by_key(&who.id(), |it| it.0.id()).is_err())
            .map(|it| it.0)
    };
    if !old.iter().map(|it| it.0.id()).eq(new.iter().map(|it| it.0.id())) {
        let gone = missing(&old, &new)
            .map(|who| format!("{} is gone, where the recording has it alive", base.name(who)));
        return gone.or_else(|| {
            Some(format!(
                "{} is alive, where the recording has no such enemy",
                changed.name(missing(&new, &old)?)
            ))
        });
    } else if base.player().vitals.alive() != changed.player().vitals.alive() {
        return Some("the player is dead in only one of the two".to_owned());
    }
    let (who, _) = old.iter().zip(&new).find(|(a, b)| a.1.distance(b.1) > metres)?.0;
    Some(format!("{} is over {metres} m from where the recording has it", base.name(*who)))
}

impl Contrast {
    /// Plays both. A bot plays each for itself, to the outcome; a script or a replay gives both the
    /// same inputs.
    pub fn of(base: &Arc<Scenario>, changed: &Arc<Scenario>, settings: &[Setting]) -> Self {
        let by_bot = base.tape.is_none() && base.file.bot.is_some();
        let last = Tick::START + if by_bot { base.patience() } else { base.ticks() };
        let pins = if base.tape.is_some() { settings } else { &[] };
        let mut pilots = [base, changed].map(|it| Pilot::of(it));
        let mut takes = [base, changed].map(|it| Take::new(Fight::new(it.clone()), &[]));
        let going =
            |take: &Take| take.until() < last && !(by_bot && take.fight.sim.outcome().is_some());
        let mut inputs = |side: usize, sim: &Sim| {
            pinned(pilots[side].inputs(sim), if side == 0 { &[] } else { pins }, false)
        };
        let (mut first_difference, mut misfit) = (None, None);
        loop {
            let [old, new] = [&takes[0].fight.sim, &takes[1].fight.sim];
            if first_difference.is_none()
                && (astray(old, new, 0.0).is_some() || !blows(old).eq(blows(new)))
            {
                first_difference = Some(old.now());
            }
            let cause = (base.tape.is_some() && first_difference.is_some())
                .then(|| astray(old, new, ASTRAY));
            misfit = misfit.or(cause.flatten().map(|cause| Misfit { tick: old.now(), cause }));
            if misfit.is_some() || !takes.iter().any(going) {
                break;
            }
            for (side, take) in takes.iter_mut().enumerate().filter(|(_, it)| going(it)) {
                take.step(&inputs(side, &take.fight.sim));
            }
        }
        // The slides under way are no matter of keys, so they are followed to their ends.
        for (side, Take { fight, score, .. }) in
            takes.iter_mut().enumerate().filter(|_| misfit.is_some())
        {
            let mut on = fight.duplicate();
            while on.sim.now() < last && (side == 0 || score.is_sliding()) {
                on.step(&inputs(side, &on.sim));
                score.follow(&on.sim);
            }
            if side == 0 {
                *fight = on;
            }
        }
        let [base, changed] = takes;
        let takes = Comparison { settings: settings.to_vec(), base: Rc::new(base), changed };
        Self { takes, first_difference, misfit }
    }
}
