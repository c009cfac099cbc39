//! Counts what both sides did: how each enemy attack turned out, and what the player used.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{
    sim::{ActorId, Event, Miss, Sim, Stage, What, Who},
    tuning::Name,
};

/// How the uses of one attack turned out. Each is in just one of the last three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Uses {
    /// How many windups began.
    pub begun: u32,
    /// It hurt the player.
    pub landed: u32,
    /// It was made, and was dodged, guarded or parried.
    pub avoided: u32,
    /// It was never made: its owner was interrupted or killed first, or the fight ended.
    pub stopped: u32,
}

/// How far the latest use of an attack has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Begun,
    Made,
    Landed,
}

impl Uses {
    fn at(&mut self, step: Step) -> &mut u32 {
        match step {
            Step::Begun => &mut self.stopped,
            Step::Made => &mut self.avoided,
            Step::Landed => &mut self.landed,
        }
    }
}

/// What both sides did.
#[derive(Clone, Debug, Default)]
pub struct Usage {
    /// By kind and attack.
    pub attacks: BTreeMap<(Name, Name), Uses>,
    /// How often the player used each move, the dash and each item.
    pub used: BTreeMap<String, u32>,
    latest: BTreeMap<(ActorId, Name), Step>,
}

impl Usage {
    /// Counts the tick that has just run.
    pub fn write(&mut self, sim: &Sim) {
        for Event { source, target, what, .. } in sim.events() {
            let used = match what {
                What::Swing { weapon, name, .. } => Some(format!("{}: {name}", weapon.title())),
                What::Dash => Some("Dash".to_owned()),
                What::ItemUsed { item } => Some(item.to_string()),
                What::Parried { .. } if *target == Some(Who::Player) => {
                    Some("A parry that met a blow".to_owned())
                }
                _ => None,
            };
            used.into_iter().for_each(|it| *self.used.entry(it).or_default() += 1);
            let Some(Who::Enemy(enemy)) = source else { continue };
            let (kind, charge) = (sim.rules().kind(enemy.kind), || Name::new("charge"));
            let (attack, step) = match what {
                What::Attack { prefix, stage } => match stage {
                    Stage::Windup { .. } => (prefix.clone(), Step::Begun),
                    Stage::Hit => (prefix.clone(), Step::Landed),
                    Stage::Whiff { reason: Miss::TargetDead } | Stage::Cancelled => continue,
                    Stage::Fired | Stage::Whiff { .. } => (prefix.clone(), Step::Made),
                    Stage::Interrupted if Self::parried(*source, sim) => {
                        (prefix.clone(), Step::Made)
                    }
                    Stage::Interrupted => continue,
                },
                What::ChargeStart => (charge(), Step::Begun),
                What::ChargeRushStart => (charge(), Step::Made),
                What::TouchAttackHit => (charge(), Step::Landed),
                _ => continue,
            };
            // A touch has no windup to avoid, and a summon nothing to land.
            if kind.attack_named(&attack).is_some_and(|it| it.band().is_some()) {
                self.advance(enemy.id, &kind.name, attack, step);
            }
        }
    }

    fn parried(attacker: Option<Who>, sim: &Sim) -> bool {
        sim.events()
            .iter()
            .any(|it| it.source == attacker && matches!(it.what, What::Parried { .. }))
    }

    fn advance(&mut self, id: ActorId, kind: &Name, attack: Name, step: Step) {
        let key = (id, attack.clone());
        let before = self.latest.get(&key).copied().filter(|&it| it < step);
        if step == Step::Begun || before.is_some() {
            let uses = self.attacks.entry((kind.clone(), attack)).or_default();
            match before {
                Some(before) => *uses.at(before) -= 1,
                None => uses.begun += 1,
            }
            *uses.at(step) += 1;
            self.latest.insert(key, step);
        }
    }

    /// Adds another fight's counts.
    pub fn merge(&mut self, other: Self) {
        other
            .used
            .into_iter()
            .for_each(|(name, count)| *self.used.entry(name).or_default() += count);
        for (key, more) in other.attacks {
            let uses = self.attacks.entry(key).or_default();
            (uses.begun, uses.landed) = (uses.begun + more.begun, uses.landed + more.landed);
            (uses.avoided, uses.stopped) =
                (uses.avoided + more.avoided, uses.stopped + more.stopped);
        }
    }
}
