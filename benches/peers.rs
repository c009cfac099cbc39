//! Agon's whole tick against one step of Box2D 3 and of rapier2d, on the same crowd.
//!
//! `cargo bench --features peers --bench peers [-- still 1000]`

mod common;

use agon::{
    app::host::native::stopwatch,
    lab::TickTimes,
    scenario::{Fight, Loader},
    sim::{Action, Body, Command, Enemy, geometry::turned},
    tuning::{Name, TICK_SECONDS},
};
use common::REPEATS;
use glam::Vec2;

const TICKS: usize = 600;
/// Each engine runs this many ticks in turn: all meet the same load, and each has a warm cache.
const TURN: usize = 20;
const RADIUS: f32 = 0.4;
const SPEED: f32 = 2.5;
const TARGET_RADIUS: f32 = 0.35;
const TARGET_SPEED: f32 = 4.5;

#[derive(Clone, Copy)]
enum Target {
    /// A solid disc at the origin.
    Still,
    /// A point that runs round a circle of this radius. Were it solid, the crowd would stop it.
    Circling(f32),
}

impl Target {
    fn at(self, tick: usize) -> Vec2 {
        let Self::Circling(radius) = self else { return Vec2::ZERO };
        let run = TARGET_SPEED * TICK_SECONDS * tick as f32;
        turned(Vec2::X, (run / radius).to_degrees()) * radius
    }
}

/// The steering of Agon's chasers: straight at the target, until they touch it.
fn steer(from: Vec2, target: Vec2) -> Vec2 {
    let gap = from.distance(target) - RADIUS - TARGET_RADIUS - 0.025;
    (target - from).normalize_or_zero() * (gap / TICK_SECONDS).clamp(0.0, SPEED)
}

trait Engine {
    /// Not timed, so the peers get their steering free. Agon's is part of its tick.
    fn aim(&mut self, target: Vec2);
    fn step(&mut self);
    fn positions(&self) -> Vec<Vec2>;
}

struct Agon {
    fight: Fight,
    target: Target,
    inputs: Vec<Command>,
}

impl Agon {
    fn new(count: usize, target: Target) -> Self {
        // A dash that goes nowhere and never ends makes the player a point.
        let dash = ["player.dash.speed=0", "player.dash.seconds=1000"];
        let settings = dash.map(|text| text.parse().unwrap()).into();
        let scenario = Loader { settings, ..Loader::default() }.built_in(&format!("horde-{count}"));
        Self { fight: Fight::new(scenario.unwrap()), target, inputs: Vec::new() }
    }
}

impl Engine for Agon {
    fn aim(&mut self, to: Vec2) {
        if let Target::Circling(_) = self.target {
            self.inputs = vec![Command::Teleport { who: Name::new("player"), to }];
            self.inputs.extend((self.fight.sim.now().0 == 0).then(|| Command::press(Action::Dash)));
        }
    }

    fn step(&mut self) {
        self.fight.step(&self.inputs);
    }

    fn positions(&self) -> Vec<Vec2> {
        self.fight.sim.world().query::<&Body>().with::<&Enemy>().iter().map(|it| it.at).collect()
    }
}

// SAFETY: each id comes from the world that `Box2d` owns, and is used only while that lives.
#[allow(unsafe_code)]
mod box2d {
    use boxdd_sys::ffi::*;

    use super::*;

    const SUBSTEPS: i32 = 4;

    pub struct Box2d {
        world: b2WorldId,
        bodies: Vec<b2BodyId>,
    }

    fn vector(Vec2 { x, y }: Vec2) -> b2Vec2 {
        b2Vec2 { x, y }
    }

    impl Box2d {
        pub fn new(start: &[Vec2], target: Target) -> Self {
            let mut settings = unsafe { b2DefaultWorldDef() };
            (settings.gravity, settings.enableSleep) = (vector(Vec2::ZERO), false);
            let world = unsafe { b2CreateWorld(&settings) };
            let add = |at, radius, kind| unsafe {
                let (mut body, mut shape) = (b2DefaultBodyDef(), b2DefaultShapeDef());
                (body.type_, body.position, body.motionLocks.angularZ) = (kind, vector(at), true);
                shape.material.friction = 0.0;
                let body = b2CreateBody(world, &body);
                b2CreateCircleShape(body, &shape, &b2Circle { center: vector(Vec2::ZERO), radius });
                body
            };
            if let Target::Still = target {
                add(Vec2::ZERO, TARGET_RADIUS, b2BodyType_b2_staticBody);
            }
            let bodies = start.iter().map(|&at| add(at, RADIUS, b2BodyType_b2_dynamicBody));
            Self { world, bodies: bodies.collect() }
        }
    }

    impl Engine for Box2d {
        fn aim(&mut self, target: Vec2) {
            for (&body, at) in self.bodies.iter().zip(self.positions()) {
                unsafe { b2Body_SetLinearVelocity(body, vector(steer(at, target))) };
            }
        }

        fn step(&mut self) {
            unsafe { b2World_Step(self.world, TICK_SECONDS, SUBSTEPS) };
        }

        fn positions(&self) -> Vec<Vec2> {
            let found = self.bodies.iter().map(|&body| unsafe { b2Body_GetPosition(body) });
            found.map(|at| Vec2::new(at.x, at.y)).collect()
        }
    }

    impl Drop for Box2d {
        fn drop(&mut self) {
            unsafe { b2DestroyWorld(self.world) };
        }
    }
}

mod rapier {
    use rapier2d::prelude::{
        ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, Vector,
    };

    use super::*;

    pub struct Rapier {
        world: PhysicsWorld,
        bodies: Vec<RigidBodyHandle>,
    }

    impl Rapier {
        pub fn new(start: &[Vec2], target: Target) -> Self {
            let mut world = PhysicsWorld::new();
            world.gravity = Vector::ZERO;
            let disc = |radius| ColliderBuilder::ball(radius).friction(0.0);
            if let Target::Still = target {
                world.insert(RigidBodyBuilder::fixed(), disc(TARGET_RADIUS));
            }
            let add = |at: &Vec2| {
                let body = RigidBodyBuilder::dynamic().translation(at.to_array().into());
                world.insert(body.lock_rotations().can_sleep(false), disc(RADIUS)).0
            };
            Self { bodies: start.iter().map(add).collect(), world }
        }
    }

    impl Engine for Rapier {
        fn aim(&mut self, target: Vec2) {
            for (&body, at) in self.bodies.iter().zip(self.positions()) {
                self.world.bodies[body].set_linvel(steer(at, target).to_array().into(), true);
            }
        }

        fn step(&mut self) {
            self.world.step();
        }

        fn positions(&self) -> Vec<Vec2> {
            let at =
                |&body: &RigidBodyHandle| self.world.bodies[body].translation().to_array().into();
            self.bodies.iter().map(at).collect()
        }
    }
}

/// Each disc's deepest overlap as a share of its diameter, averaged.
fn overlap(mut discs: Vec<Vec2>) -> f32 {
    discs.sort_by(|a, b| a.x.total_cmp(&b.x));
    let mut deepest = vec![0.0_f32; discs.len()];
    for (a, one) in discs.iter().enumerate() {
        let after = discs.iter().enumerate().skip(a + 1);
        for (b, other) in after.take_while(|(_, other)| other.x - one.x < 2.0 * RADIUS) {
            let share = 1.0 - one.distance(*other) / (2.0 * RADIUS);
            (deepest[a], deepest[b]) = (deepest[a].max(share), deepest[b].max(share));
        }
    }
    deepest.iter().sum::<f32>() / discs.len() as f32
}

/// The median tick and the mean overlap of Agon, Box2D and rapier2d, over the second half.
fn race(count: usize, target: Target) -> [(f64, f32); 3] {
    let mut results: [(TickTimes, Vec<f32>); 3] = Default::default();
    for _ in 0..REPEATS {
        let mut agon = Agon::new(count, target);
        let start = agon.positions();
        let engines: [&mut dyn Engine; 3] = [
            &mut agon,
            &mut box2d::Box2d::new(&start, target),
            &mut rapier::Rapier::new(&start, target),
        ];
        let mut lanes: Vec<_> = engines.into_iter().zip(&mut results).collect();
        for first in (0..TICKS).step_by(TURN) {
            for (engine, (times, overlaps)) in &mut lanes {
                for tick in first..first + TURN {
                    engine.aim(target.at(tick));
                    times.take(tick, stopwatch, || engine.step());
                }
                overlaps.extend((first >= TICKS / 2).then(|| overlap(engine.positions())));
            }
        }
    }
    results.map(|(times, all)| (times.percentile(50), all.iter().sum::<f32>() / all.len() as f32))
}

fn main() {
    println!("| Target | Enemies | Agon, ms (overlap) | Box2D | rapier2d | Ratio |");
    println!("|---|---|---|---|---|---|");
    for name in ["still", "moving"] {
        for count in [100, 1000, 10_000] {
            if !common::wanted(&format!("{name} {count}")) {
                continue;
            }
            let circle = Target::Circling(0.3 * (count as f32).sqrt());
            let results = race(count, if name == "still" { Target::Still } else { circle });
            let ratio = results[1].0.min(results[2].0) / results[0].0;
            let cells = results.map(|(time, overlap)| format!("{time:.4} ({overlap:.3})"));
            println!("| {name} | {count} | {} | {ratio:.1}× |", cells.join(" | "));
        }
    }
}
