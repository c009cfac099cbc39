//! Turns sticks and the pointer into commands. They are never quite still, so their values are
//! rounded and small changes are held back: a recording then has room for hours of them.

use glam::Vec2;

use crate::{
    sim::{
        Command, Player, Sim,
        geometry::{degrees_between, turned},
    },
    tuning::{Ticks, units::Share},
};

/// A change of less than this many degrees waits until the last is this old.
const SLIGHT: f32 = 25.0;
const PATIENCE: Ticks = Ticks(5);
/// A walk has this many speeds, and its heading is rounded to this many degrees.
const PACES: f32 = 5.0;
const WALK_STEP: f32 = 3.0;
/// A pointer nearer to the player than this, in metres, points nowhere.
const NEAREST: f32 = 0.1;

/// Where the player aims.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Aim {
    /// The way that they walk.
    #[default]
    Walk,
    /// The way that a stick leans.
    Along(Vec2),
    /// At a point of the arena.
    At(Vec2),
}

/// What the sticks and the pointer ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Analog {
    /// Its length is the share of full speed.
    pub walk: Vec2,
    /// The aim.
    pub aim: Aim,
}

/// One direction, as the fight was last told it.
#[derive(Clone, Copy, Debug, Default)]
struct Told {
    way: Vec2,
    age: Ticks,
}

impl Told {
    /// Takes a new value if it is worth telling, and says whether it did.
    fn update(&mut self, way: Vec2, at_once: bool) -> bool {
        let slight = self.way.dot(way) > 0.0 && degrees_between(self.way, way).abs() < SLIGHT;
        self.age = (self.age + Ticks(1)).min(PATIENCE);
        let tells = way != self.way && (at_once || !slight || self.age == PATIENCE);
        if tells {
            *self = Self { way, age: Ticks::ZERO };
        }
        tells
    }
}

/// The walk and the aim, as the fight was last told them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Steering {
    walk: Told,
    aim: Told,
    /// Whether that walk came from a stick.
    by_stick: bool,
}

/// The unit vector at the nearest multiple of `step` degrees, in few enough digits to read.
fn rounded(way: Vec2, step: f32) -> Vec2 {
    let degrees = (degrees_between(Vec2::X, way) / step).round() * step;
    (turned(Vec2::X, degrees) * 1000.0).round() / 1000.0 + 0.0
}

impl Steering {
    /// Whatever this player was last told, by whomever.
    pub fn of(player: &Player) -> Self {
        let told = |way| Told { way, age: PATIENCE };
        let (walk, aim) = (player.heading * player.pace, player.free_aim.unwrap_or_default());
        Self { walk: told(walk), aim: told(aim), by_stick: false }
    }

    /// The way that the walking keys last asked for.
    pub fn by_keys(&self) -> Vec2 {
        if self.by_stick { Vec2::ZERO } else { self.walk.way }
    }

    /// The commands for what has changed. `keys` is the walking keys' way, which outranks the
    /// stick's. With `exact`, no change waits.
    pub fn commands(&mut self, keys: Vec2, analog: Analog, exact: bool, sim: &Sim) -> Vec<Command> {
        let mut commands = Vec::new();
        self.by_stick = keys == Vec2::ZERO && analog.walk != Vec2::ZERO;
        if self.by_stick {
            let steps = (analog.walk.length().min(1.0) * PACES).ceil();
            let way = rounded(analog.walk, WALK_STEP);
            if self.walk.update(way * steps / PACES, exact) {
                commands.push(Command::MoveAt(way, Share(f64::from(steps) / f64::from(PACES))));
            }
        } else if self.walk.update(keys, true) {
            commands.push(Command::Move(keys));
        }
        let aim = match analog.aim {
            Aim::Walk => Vec2::ZERO,
            Aim::Along(way) => rounded(way, 1.0),
            Aim::At(point) => match point - sim.player().body.at {
                way if way.length() < NEAREST => self.aim.way,
                way => rounded(way, 1.0),
            },
        };
        commands.extend(self.aim.update(aim, exact).then_some(Command::Aim(aim)));
        commands
    }
}
