//! The numbers that a programmer takes to another game: each move's frames, and what each of the
//! player's does to each kind. The second are found by playing the move against a dummy.

use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    json::{Fault, Path},
    lab::{Advantage, Sample, Slide},
    scenario::{Fight, Scenario},
    sim::{Action, ActorId, Command, Ids, Mind, Spawn, Tick, What},
    tuning::{Kind, KindId, Move, Name, Rules, Setting, Ticks, Weapon},
};

/// The two stand this share of a move's reach apart, and at most this many metres.
const SPACING: f32 = 0.75;
const FARTHEST: f32 = 3.0;
/// A kill that takes more presses than this is not waited for, nor a single press for longer than
/// the other.
const MOST_PRESSES: u32 = 1000;
const LONGEST: Ticks = Ticks(1200);
const DUMMY: ActorId = ActorId(1);
const DUMMY_NAME: &str = "dummy";

/// Whose move it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum Side {
    Weapon,
    Enemy,
}

/// The frame data of one move. Times are in ticks.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Frames {
    /// Whether a weapon or a kind has it.
    pub side: Side,
    /// Which.
    pub owner: Name,
    /// Its name.
    #[serde(rename = "move")]
    pub name: Name,
    /// Before the first tick on which it can hit, or do anything if it does no damage.
    pub startup: Ticks,
    /// From there to the last.
    pub active: Ticks,
    /// From there until its owner can start another.
    pub recovery: Ticks,
    /// For the player, from the press; for an enemy, from the move's end.
    pub cooldown: Ticks,
    /// When a dash can end it.
    pub cancel: Option<Ticks>,
    /// The move that follows it.
    pub next: Option<Name>,
    /// Of all its strikes, with one shot of each volley, before rounding and difficulty.
    pub damage: f64,
    /// How far it can hit, in metres.
    pub reach: Option<f32>,
}

impl Frames {
    fn of(
        side: Side,
        owner: &Name,
        made: &Move,
        next: Option<&Move>,
        power: f64,
        reach: Option<f32>,
    ) -> Self {
        let hurts = made.band().is_some();
        let strikes = made.strikes.iter().filter(|it| it.act.hurts() || !hurts);
        let first = strikes.clone().map(|it| it.at).min().unwrap_or_default();
        let last = strikes.map(|it| it.end().max(it.at + Ticks(1))).max().unwrap_or_default();
        let free = if side == Side::Weapon { made.busy() } else { made.length() + Ticks(1) };
        Self {
            side,
            owner: owner.clone(),
            name: made.name.clone(),
            startup: made.windup + first,
            active: Ticks(last.0 - first.0),
            recovery: Ticks(free.0.saturating_sub(last.0)),
            cooldown: made.cooldown,
            cancel: made.cancel,
            next: next.map(|it| it.name.clone()),
            // The sum of no strikes is -0.
            damage: (made.damage() * power * 1e6).round() / 1e6 + 0.0,
            reach: reach.map(|it| (it * 1e3).round() / 1e3),
        }
    }
}

/// The frame data of every move: the weapons', then the enemies'.
pub fn frames(rules: &Rules) -> Vec<Frames> {
    let players = rules.weapon_ids().map(|id| rules.weapon(id)).flat_map(|weapon| {
        weapon.moves.iter().map(|made| {
            let (next, reach) =
                (made.next.map(|it| &*weapon.moves[it.index()]), made.band().map(|it| it.1));
            Frames::of(Side::Weapon, &weapon.name, made, next, rules.player.power(), reach)
        })
    });
    let enemies = rules.kinds().flat_map(|(_, kind)| {
        kind.attacks.iter().map(|attack| {
            let (next, reach) =
                (attack.next.map(|it| &kind.attack(it).made), attack.band().map(|_| attack.band.1));
            Frames::of(Side::Enemy, &kind.name, attack, next, attack.damage, reach)
        })
    });
    players.chain(enemies).collect()
}

/// What one of the player's moves does to a kind that stands still in the open.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Matchup {
    /// The weapon.
    pub weapon: Name,
    /// Its move.
    #[serde(rename = "move")]
    pub name: Name,
    /// The kind.
    pub kind: Name,
    /// Of one press.
    pub damage: u64,
    /// How far its last push slides the body, in metres.
    pub slide: f32,
    /// How many ticks sooner the player is free after its last hit; negative if later.
    pub advantage: Option<i32>,
    /// The hits that kill from full health, as the button is pressed on and on, through any chain.
    pub hits_to_kill: Option<u32>,
    /// The presses that those take.
    pub presses_to_kill: Option<u32>,
    /// And the ticks, from the first press to the last hit.
    pub ticks_to_kill: Option<Ticks>,
}

/// A tuning in which a move is a weapon's light attack, and nothing can die or hide behind a shield.
fn rig(base: &Scenario, weapon: &Weapon, made: &Move, tree: &Value) -> Result<Scenario, Fault> {
    let rules = &base.setup.rules;
    let mut own = weapon.path_of(made).get(tree).cloned().unwrap_or_default();
    own.as_object_mut().into_iter().for_each(|it| it.retain(|key, _| key != "long_press"));
    let light = Path::of("weapons").key(&weapon.name).key("light");
    let mut settings = vec![Setting { path: light, value: own }];
    for (name, kind) in &rules.enemies {
        let set = |key, value| Setting { path: Path::of("enemies").key(name).key(key), value };
        settings.push(set("health", json!(1e9)));
        settings.extend(kind.shield.map(|_| set("shield", Value::Null)));
    }
    base.with(&settings)?.edited(|file| {
        (file.arena.size, file.player.upgraded, file.player.invulnerable) =
            ([1000.0; 2], true, true);
        file.player.weapon = Some(weapon.name.clone());
    })
}

/// A move against one dummy.
struct Drill {
    scenario: Arc<Scenario>,
    spot: Vec2,
}

impl Drill {
    fn new(rig: &Scenario, made: &Move, id: KindId, kind: &Kind) -> Self {
        let (near, far) =
            made.band().map_or((0.0, 0.0), |(near, far)| (near, far.min(1e3) + made.leap()));
        let gap = if made.leap() > 0.0 {
            made.leap()
        } else {
            (near + (far - near) * SPACING).min(FARTHEST.max(near))
        };
        let spot = Vec2::X * (kind.radius() + gap.max(rig.setup.rules.player.radius.get() + 0.1));
        let (mut scenario, mut ids) = (rig.clone(), Ids::default());
        ids.add(DUMMY, &Name::new(DUMMY_NAME));
        (scenario.setup.spawns, scenario.setup.ids) =
            (vec![Spawn { kind: id, at: spot, mind: Mind::Off }], Arc::new(ids));
        Self { scenario: Arc::new(scenario), spot }
    }

    /// The health that each hit of the last tick took.
    fn wounds(fight: &Fight) -> impl Iterator<Item = u64> {
        let events = fight.sim.events().iter();
        events.filter_map(|it| {
            if let What::Damage { amount, .. } = it.what { Some(amount.into()) } else { None }
        })
    }

    /// Whether the move is over, with all of its blades and shots.
    fn is_over(fight: &Fight) -> bool {
        fight.sim.player().under_way().is_none() && fight.sim.world().len() <= 1
    }

    /// The damage, the slide and the advantage of one press.
    fn once(&self) -> (u64, f32, Option<i32>) {
        let (mut fight, mut samples) = (Fight::new(self.scenario.clone()), Vec::new());
        let (mut damage, mut slide, mut inputs) =
            (0, None::<Slide>, vec![Command::press(Action::Attack)]);
        let advantage = |samples: &[Sample]| match Advantage::of(
            &samples[samples.iter().rposition(|it| it.exchange)?..],
        ) {
            Advantage::Measured(ticks) => Some(ticks),
            Advantage::Pending | Advantage::Fatal => None,
        };
        while fight.sim.now() < Tick::START + LONGEST {
            fight.step(&std::mem::take(&mut inputs));
            damage += Self::wounds(&fight).sum::<u64>();
            slide.iter_mut().for_each(|it| it.follow(&fight.sim));
            slide = fight
                .sim
                .events()
                .iter()
                .rev()
                .find_map(|it| Slide::start(it, &fight.sim))
                .or(slide);
            samples.push(Sample::of(&fight, DUMMY, DUMMY));
            if Self::is_over(&fight) && (damage == 0 || advantage(&samples).is_some()) {
                break;
            }
        }
        (damage, slide.map_or(0.0, |it| it.distance(fight.sim.now())), advantage(&samples))
    }

    /// The hits, presses and ticks that take some health. Both are put back before each press.
    fn until(&self, health: u32, hold: Ticks) -> Option<(u32, u32, Ticks)> {
        let (mut fight, mut left) = (Fight::new(self.scenario.clone()), u64::from(health));
        let back = |who, to| Command::Teleport { who: Name::new(who), to };
        let press = [
            back(Ids::PLAYER, Vec2::ZERO),
            back(DUMMY_NAME, self.spot),
            Command::press(Action::Attack),
        ];
        let (mut hits, mut presses, mut pressed) = (0, 0, Tick::START);
        while presses <= MOST_PRESSES && fight.sim.now().since(pressed) < LONGEST + LONGEST {
            let (player, now) = (fight.sim.player(), fight.sim.now().next());
            let ready = player.can_attack(now)
                && !player.winding_up()
                && (presses == 0 || now >= pressed + hold);
            (presses, pressed) = if ready { (presses + 1, now) } else { (presses, pressed) };
            fight.step(if ready { &press } else { &[] });
            for wound in Self::wounds(&fight) {
                (hits, left) = (hits + 1, left.saturating_sub(wound));
                if left == 0 {
                    return Some((hits, presses, fight.sim.now().since(Tick::START) + hold));
                }
            }
        }
        None
    }
}

/// Each move of the player's that does damage, against each kind. `base` gives the tuning.
pub fn matchups(base: &Scenario) -> Result<Vec<Matchup>, Fault> {
    let (rules, tree) = (&base.setup.rules, base.setup.rules.tree());
    let weapons = rules.weapon_ids().map(|id| rules.weapon(id));
    let moves = weapons.flat_map(|weapon| weapon.moves.iter().map(move |made| (weapon, made)));
    let (moves, kinds) =
        (Vec::from_iter(moves.filter(|it| it.1.band().is_some())), Vec::from_iter(rules.kinds()));
    let rows = moves.into_par_iter().map(|(weapon, made)| {
        let rig = rig(base, weapon, made, &tree)?;
        let long = weapon.moves.iter().filter_map(|it| it.long_press).find(|it| it.1 == made.slot);
        let own = [Some(weapon.light()), weapon.heavy()].contains(&Some(made));
        // One that only comes in a chain cannot be pressed on and on.
        let hold = own.then_some(Ticks::ZERO).or(long.map(|(hold, _)| hold));
        let row = |&(id, kind): &(KindId, &Kind)| {
            let drill = Drill::new(&rig, made, id, kind);
            let (damage, slide, advantage) = drill.once();
            let kill = hold
                .filter(|_| damage > 0)
                .and_then(|hold| drill.until(kind.stats.health.get(), hold));
            Matchup {
                weapon: weapon.name.clone(),
                name: made.name.clone(),
                kind: kind.name.clone(),
                damage,
                slide: (slide * 1e4).round() / 1e4,
                advantage,
                hits_to_kill: kill.map(|it| it.0),
                presses_to_kill: kill.map(|it| it.1),
                ticks_to_kill: kill.map(|it| it.2),
            }
        };
        Ok(kinds.par_iter().map(row).collect())
    });
    Ok(rows.collect::<Result<Vec<Vec<_>>, Fault>>()?.concat())
}
