//! Random arenas, rosters, inputs and tunings, each played with the invariants on.

use std::collections::BTreeSet;

use agon::{
    scenario::{Fight, Loader},
    tuning::{Range, Setting, catalogue},
};

use crate::{invariants::Invariants, scene::*};

pub const TICKS: u32 = 300;

/// The seeds to try. `AGON_SEEDS=5000` searches further.
pub fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("AGON_SEEDS").map_or(60, |count| count.parse().unwrap())
}

pub struct Dice(agon::sim::Dice);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(agon::sim::Dice::new(seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.roll()
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.between(0.0, count as f32) as usize
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// On a grid half of the time, so that things coincide and line up.
    pub fn point(&mut self, half: Vec2) -> Vec2 {
        let point = vec2(self.between(-half.x, half.x), self.between(-half.y, half.y));
        self.pick(&[point, point.trunc()])
    }

    fn boxes(&mut self, half: Vec2) -> Vec<[f32; 4]> {
        let one = |dice: &mut Self| {
            let min = dice.point(half);
            let max = min + vec2(dice.pick(&[0.01, 1.0, 2.5, 6.0]), dice.pick(&[0.01, 1.0, 3.0]));
            [min.x, min.y, max.x, max.y]
        };
        (0..self.below(7)).map(|_| one(self)).collect()
    }

    fn step(&mut self, half: Vec2, enemies: usize) -> Value {
        let (tick, who) =
            (1 + self.below(TICKS as usize) as u32, format!("e{}", self.below(enemies)));
        let anyone = self.pick(&["player", &who]);
        match self.below(14) {
            0..4 => walk(tick, self.point(Vec2::splat(2.0))),
            4..8 => every(
                1 + self.below(90) as u32,
                press(tick, self.pick(&["attack", "heavy", "dash"])),
            ),
            8 => press(tick, self.pick(&["bomb", "trap", "gorgon"])),
            9 => {
                json!({"tick": tick, "do": "weapon",
                    "name": self.pick(&["sword", "knife", "bow", "axe"])})
            }
            10 => teleport(tick, anyone, self.point(half * 1.2)),
            11 => freeze(tick, anyone, self.between(0.02, 1.0).into()),
            12 => stagger(tick, &who, self.between(0.02, 1.0).into()),
            _ => kill(tick, &who),
        }
    }

    pub fn scene(&mut self, kinds: &[String]) -> Value {
        let half = vec2(self.between(6.0, 15.0), self.between(6.0, 10.0));
        let walls = self.boxes(half);
        let mut spot = || loop {
            let at = self.point(half);
            if !walls
                .iter()
                .any(|it| (it[0]..=it[2]).contains(&at.x) && (it[1]..=it[3]).contains(&at.y))
            {
                break at;
            }
        };
        let spots: Vec<Vec2> = (0..25).map(|_| spot()).collect();
        let count = 1 + self.below(24);
        let spawns: Vec<Value> =
            (0..count).map(|n| hunter(&format!("e{n}"), &self.pick(kinds), spots[n])).collect();
        let script: Vec<Value> = (0..30).map(|_| self.step(half, count)).collect();
        json!({"ticks": TICKS, "seed": self.below(1000), "tuning": {"player": {"health": 500}},
            "arena": {"size": half * 2.0, "walls": walls, "hazards": self.boxes(half)},
            "player": {"at": spots[24], "upgraded": true,
                "weapons": ["sword", "knife", "bow", "axe"]},
            "spawns": spawns, "script": script})
    }

    /// A value at or near one end of what a field allows.
    fn extreme(&mut self, path: &str, range: &Range) -> Option<Value> {
        match *range {
            // A body larger than the arena's gaps has nowhere to be but in a wall.
            Range::Number { least, .. } if path.ends_with("radius") => {
                Some(json!(self.pick(&[least, 1.2])))
            }
            Range::Number { least, most, .. } => {
                Some(json!(self.pick(&[least, least, least + 1e-30, least + 0.02, most])))
            }
            Range::Choice(ref choices) => Some(self.pick(choices)),
            Range::Text => None,
        }
    }
}

/// Plays a fight with the invariants on, then again from a snapshot, which must end the same.
/// Gives the name of each sort of event that came up.
pub fn survive(mut fight: Fight, seed: u64) -> BTreeSet<String> {
    let mut seen = BTreeSet::new();
    let (mut invariants, mut saved) = (Invariants::default(), None);
    for tick in 1..=TICKS {
        fight.step(&[]);
        invariants.check(&fight.sim).unwrap_or_else(|fault| panic!("seed {seed}, {fault}"));
        seen.extend(fight.sim.events().iter().map(|it| it.what.name().into_owned()));
        if tick == TICKS / 2 {
            saved = Some(fight.sim.snapshot());
        }
    }
    let mut again = Fight::resume(fight.scenario.clone(), &saved.unwrap());
    (TICKS / 2..TICKS).for_each(|_| again.step(&[]));
    assert!(again.sim.snapshot() == fight.sim.snapshot(), "seed {seed} differs after a rewind");
    seen
}

#[test]
fn random_fights_keep_the_invariants() {
    let kinds = roster();
    for seed in seeds() {
        survive(Fight::new(try_load(Dice::new(seed).scene(&kinds)).unwrap()), seed);
    }
}

#[test]
fn extreme_tunings_keep_the_invariants() {
    let (kinds, fields) = (roster(), catalogue(&Loader::default().rules().unwrap().tree()));
    let mut accepted = 0;
    for seed in seeds() {
        let mut dice = Dice::new(!seed);
        let kinds = [dice.pick(&kinds), dice.pick(&kinds), dice.pick(&kinds)];
        let mut scenario = try_load(dice.scene(&kinds)).unwrap();
        let in_play = |path: &str| {
            path.strip_prefix("enemies.")
                .is_none_or(|rest| kinds.iter().any(|kind| rest.starts_with(kind)))
        };
        let fields: Vec<_> =
            fields.iter().filter(|field| in_play(&field.path.to_string())).collect();
        for _ in 0..8 {
            let setting = |dice: &mut Dice| {
                let field = dice.pick(&fields);
                let value = dice.extreme(&field.path.to_string(), &field.range)?;
                Some(Setting { path: field.path.clone(), value })
            };
            let settings: Vec<Setting> = (0..6).filter_map(|_| setting(&mut dice)).collect();
            scenario =
                scenario.with(&settings).inspect(|_| accepted += 1).map_or(scenario, Into::into);
        }
        survive(Fight::new(scenario), seed);
    }
    assert!(accepted > 2 * seeds().end, "only {accepted} sets of edits were allowed");
}
