//! Random moves on both sides, played with the invariants on.

use std::collections::BTreeSet;

use agon::{
    scenario::Fight,
    sim::{
        Stage, Threat, What,
        geometry::{Disc, turned},
    },
};

use crate::{
    properties::{Dice, TICKS, seeds, survive},
    scene::*,
};

const KINDS: [&str; 3] = ["one", "two", "three"];

impl Dice {
    fn maybe(&mut self, value: Value) -> Value {
        self.pick(&[Value::Null, value])
    }

    /// A strike that hurts.
    fn blow(&mut self) -> Value {
        let shape = match self.below(5) {
            0 | 1 => {
                json!({"blade": {"seconds": self.pick(&[0.02, 0.15, 0.4]), "length": self.between(0.5, 2.0), "sweep": self.pick(&[0, 90, -140, 360])}})
            }
            2 => {
                json!({"area": {"length": self.between(0.5, 6.0), "width": self.between(0.1, 2.0)}})
            }
            3 => {
                json!({"area": {"radius": self.between(1.5, 4.0), "arc": self.pick(&[30, 120, 270, 360]), "inner": self.pick(&[0.0, 1.2]), "on": self.pick(&["self", "target"])}})
            }
            _ => {
                json!({"arrow": {"count": self.pick(&[1, 3, 12]), "spread": self.pick(&[0, 40, 360]), "pierce": self.below(3), "path": self.pick(&["aimed", "aimed", "level", "arc", "vertical"]), "splash": self.pick(&[0, 1])}})
            }
        };
        let force = json!({"knockback": self.pick(&[0, 1, 6]), "stagger": self.pick(&[0, 1, 3]), "slam": self.pick(&[0, 9]), "at": self.pick(&[0.0, 0.1, 0.3, 0.6])});
        patched(shape, force)
    }

    fn travel(&mut self) -> Value {
        let (sort, seconds) = (self.pick(&["lunge", "leap"]), self.pick(&[0.05, 0.2, 0.5]));
        json!({"at": self.pick(&[0.0, 0.1]), sort: {"distance": self.between(-3.0, 5.0), "seconds": seconds}})
    }

    fn strikes(&mut self, summons: bool) -> Vec<Value> {
        let effect = json!({"effect": {"kind": self.pick(&["freeze", "petrify"]), "seconds": 0.3}});
        let (travel, parry) = (self.travel(), self.pick(&[true, false]));
        let others = [
            travel,
            patched(self.blow(), effect),
            json!({"guard": {"seconds": 0.4, "arc": self.pick(&[90, 360]), "parry": parry}}),
            if summons {
                json!({"summon": {"kind": "toucher", "count": 2, "most": 3}})
            } else {
                self.blow()
            },
        ];
        let some = Vec::from_iter(others.into_iter().filter(|_| self.below(3) == 0));
        some.into_iter().chain([self.blow()]).collect()
    }

    fn weapon(&mut self) -> Value {
        let mut one = || {
            let (strikes, cancel) = (self.strikes(false), self.pick(&[0.0, 0.2]));
            json!({"strikes": strikes, "recovery": self.pick(&[0.0, 0.2]), "walk": self.pick(&[0, 1]), "cancel": self.maybe(json!(cancel)), "next": self.maybe(json!("more")), "long_press": self.maybe(json!({"seconds": 0.2, "move": "more"}))})
        };
        json!({"light": one(), "heavy": one(), "moves": {"more": one()}})
    }

    fn kind(&mut self) -> Value {
        let mut attack = |next: Value| json!({"kind": self.pick(&["melee", "ranged"]), "weapon": {"name": "Test", "damage": 5, "windup": self.pick(&[0.0, 0.3])}, "range": self.between(2.0, 9.0), "cooldown": 0.7, "knockback": 4, "strikes": self.strikes(true), "recovery": self.pick(&[0.0, 0.3]), "walk": self.pick(&[0.0, 0.5]), "track": self.pick(&[0.0, 0.5, 1.0]), "next": self.maybe(next)});
        let attacks = json!({"first": attack(json!("second")), "second": attack(Value::Null)});
        json!({"health": 60, "radius": self.between(0.2, 0.9), "mass": self.between(0.3, 2.0), "speed": 2.5, "attacks": attacks, "poise": self.maybe(json!({"amount": 10, "stun": 0.3})), "shield": self.maybe(json!({})), "charge": self.maybe(json!({"windup": 0.3, "recovery": 0.2, "next": "first"})), "phases": [{"below": 0.9, "attack": "second"}]})
    }

    fn fight_of_moves(&mut self) -> Value {
        let mut scene = self.scene(&KINDS.map(String::from));
        for _ in 0..8 {
            let (verb, button) = (self.pick(&["down", "up"]), self.pick(&["attack", "heavy"]));
            let step =
                json!({"tick": 1 + self.below(TICKS as usize), "do": verb, "button": button});
            scene["script"].as_array_mut().unwrap().push(step);
        }
        let tuning = json!({"weapons": {"sword": self.weapon(), "knife": self.weapon()}, "enemies": {"one": self.kind(), "two": self.kind(), "three": self.kind()}, "combat": {"ai": {"attackers": self.pick(&[0, 0, 2])}}});
        patched(scene, json!({"tuning": tuning}))
    }
}

#[test]
fn random_moves_keep_the_invariants() {
    let mut seen = BTreeSet::new();
    for seed in seeds() {
        let scene = Dice::new(seed).fight_of_moves();
        seen.extend(survive(Fight::new(try_load(scene).unwrap()), seed));
    }
    let wanted = "area lunge leap guard guarded parried poiseBroken slam phaseStart moveCancelled arrival firstInterrupted";
    assert_eq!(wanted.split(' ').find(|it| !seen.contains(*it)), None, "it never came up");
}

#[test]
fn the_bot_plays_random_moves() {
    for seed in seeds().take(20) {
        let scene = patched(Dice::new(seed).fight_of_moves(), json!({"script": [], "bot": {}}));
        assert!(play(scene).count("swing") > 0, "seed {seed}");
    }
}

/// The player is put on either side of a warning's edge, once the aim has locked.
#[test]
fn every_warning_on_the_ground_is_true_to_a_centimetre() {
    let mut edges = 0;
    for seed in seeds() {
        let mut dice = Dice::new(seed);
        let blow =
            std::iter::repeat_with(|| dice.blow()).find(|it| it.get("arrow").is_none()).unwrap();
        // A lunge stops at a body, so the warning would follow a player who stood in its way.
        let travel = Some(dice.travel())
            .filter(|it| it.get("leap").is_some() || it["lunge"]["distance"].as_f64() < Some(0.0));
        let strikes = Vec::from_iter(travel.into_iter().chain([blow]));
        let attack = json!({"range": 9, "strikes": strikes});
        let scene = |script: Value| {
            let tuning = json!({"enemies": {"brute": {"attacks": {"meleeAttack": attack}}}});
            try_load(json!({"tuning": tuning, "arena": {"size": [40, 40]}, "spawns": [still("a", "brute", [2.0, 0.7])], "script": script})).unwrap()
        };
        let start = trigger(1, "a", "meleeAttack");
        // What is on the ground with the player at a spot, and whether they are then hit.
        let trial = |spot: Vec2| {
            let mut fight = Fight::new(scene(json!([start, teleport(10, "player", spot)])));
            (0..20).for_each(|_| fight.step(&[]));
            let (sim, id) = (&fight.sim, fight.sim.find("a").unwrap().id());
            let (warnings, at) =
                (sim.enemy(id, |it| sim.warnings(it)).unwrap(), sim.player().body.at);
            let mut hit = false;
            for _ in 0..100 {
                fight.step(&[]);
                hit |= fight
                    .sim
                    .events()
                    .iter()
                    .any(|it| matches!(it.what, What::Attack { stage: Stage::Hit, .. }));
                // One who was jostled is not where the warning was read for.
                if !hit && fight.sim.player().body.at != at {
                    return None;
                }
            }
            Some((warnings, at, hit))
        };
        let touched = |warnings: &[agon::sim::Warning], at: Vec2, radius: f32| {
            warnings.iter().any(|it| matches!(it.threat, Threat::Ground(shape) if shape.touches(Disc { at, radius })))
        };
        let (warnings, ..) = trial(vec2(-15.0, -15.0)).unwrap();
        let inside = (0..2000)
            .map(|_| dice.point(Vec2::splat(8.0)))
            .find(|&it| touched(&warnings, it, 0.35))
            .unwrap();
        let way = turned(Vec2::X, dice.between(0.0, 360.0));
        let edge = (0..)
            .map(|step| inside + way * 0.002 * step as f32)
            .find(|&it| !touched(&warnings, it, 0.35))
            .unwrap();
        for spot in [edge - way * 0.03, edge + way * 0.03] {
            let Some((warnings, at, hit)) = trial(spot) else { continue };
            let [surely, nearly] = [0.34, 0.36].map(|radius| touched(&warnings, at, radius));
            assert!(hit == surely || hit == nearly, "seed {seed}: {attack} at {at}, hit: {hit}");
            edges += u64::from(surely == nearly);
        }
    }
    assert!(edges > seeds().end, "only {edges} edges were tried");
}

#[test]
fn moves_that_are_edited_while_under_way_keep_the_invariants() {
    for seed in seeds() {
        let mut dice = Dice::new(!seed);
        let mut scene = dice.fight_of_moves();
        for _ in 0..4 {
            let attack = format!(
                "enemies.{}.attacks.{}",
                dice.pick(&KINDS),
                dice.pick(&["first", "second"])
            );
            let set = json!({"weapons.sword.light": dice.weapon()["light"], format!("{attack}.strikes"): dice.strikes(true)});
            let step = json!({"tick": 1 + dice.below(TICKS as usize), "do": "tune", "set": set});
            scene["script"].as_array_mut().unwrap().push(step);
        }
        assert!(survive(Fight::new(try_load(scene).unwrap()), seed).contains("retune"));
    }
}
