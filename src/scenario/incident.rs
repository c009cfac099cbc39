//! The player's wounds and death, and the outcome, as a replay stores them. They are written down
//! as they happen, so they stay true under rules that would play the inputs out otherwise.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{is_default, places::Point};
use crate::{
    sim::{Event, Sim, Stage, Tick, What, Who},
    tuning::Name,
};

/// What befell the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Fate {
    Wound,
    Death,
    Victory,
    Defeat,
}

/// One wound, death or outcome.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Incident {
    /// When.
    pub tick: Tick,
    /// What.
    pub event: Fate,
    /// In which wave; 0 is before the first.
    pub wave: u32,
    /// Where the player was.
    pub at: Point,
    /// The attacker's kind.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Option<Name>,
    /// The attack's prefix, or charge, touch or lava.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attack: Option<Name>,
    /// The health that a wound took.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: Option<u32>,
}

impl Incident {
    /// Those of the tick that has just run.
    pub fn all(sim: &Sim) -> impl Iterator<Item = Self> {
        let events = sim.events();
        events.iter().enumerate().filter_map(move |(index, event)| {
            let (fate, damage) = match (&event.what, event.target) {
                (What::Damage { wound, .. }, Some(Who::Player)) => (Fate::Wound, Some(wound.lost)),
                (What::Death { .. }, Some(Who::Player)) => (Fate::Death, None),
                (What::Victory, _) => (Fate::Victory, None),
                (What::Defeat, _) => (Fate::Defeat, None),
                _ => return None,
            };
            // A death that a blow caused comes straight after its wound.
            let blow = index.saturating_sub(usize::from(fate == Fate::Death));
            let (by, attack) = cause(&events[blow..], sim);
            let at = ((event.at * 100.0).round() / 100.0 + 0.0).to_array();
            let wave = sim.waves().started as u32;
            Some(Self { tick: event.tick, event: fate, wave, at, by, attack, damage })
        })
    }
}

/// The kind and the attack behind the wound that `events` start with. An attack announces its hit
/// after the damage.
fn cause(events: &[Event], sim: &Sim) -> (Option<Name>, Option<Name>) {
    let wound @ Event { what: What::Damage { weapon, .. }, target: Some(Who::Player), .. } =
        &events[0]
    else {
        return (None, None);
    };
    let Some(Who::Enemy(enemy)) = wound.source else { return (None, Some(weapon.clone())) };
    let kind = sim.rules().kind(enemy.kind);
    let attack =
        events.iter().filter(|it| it.source == wound.source).find_map(|it| match &it.what {
            What::Attack { prefix, stage: Stage::Hit } => Some(prefix.clone()),
            What::TouchAttackHit if kind.stats.charge.is_some() => Some(Name::new("charge")),
            What::TouchAttackHit => Some(Name::new("touch")),
            _ => None,
        });
    // A slam or a parry has no attack behind it.
    (Some(kind.name.clone()), attack.or_else(|| Some(weapon.clone())))
}
