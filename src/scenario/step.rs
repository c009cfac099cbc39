//! One step of a script, to and from the [`Command`] that it stands for.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{
    is_default,
    places::{Corners, Point, corners, point, rect},
};
use crate::{
    json::{Fault, Path},
    sim::{Action, Command, Target, Tick},
    tuning::{Name, Seconds, Setting, Ticks, units::Share},
};

/// What a step does.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs)]
pub enum Verb {
    #[default]
    Attack,
    Heavy,
    Dash,
    Bomb,
    Trap,
    Gorgon,
    Down,
    Up,
    Move,
    Aim,
    KeepAim,
    Weapon,
    Trigger,
    Teleport,
    Freeze,
    Stagger,
    Kill,
    Touch,
    Ai,
    Spawn,
    Wall,
    Lava,
    Erase,
    Invulnerable,
    UpgradeAll,
    Tune,
}

const PRESSES: [(Verb, Action); 6] = [
    (Verb::Attack, Action::Attack),
    (Verb::Heavy, Action::Heavy),
    (Verb::Dash, Action::Dash),
    (Verb::Bomb, Action::Bomb),
    (Verb::Trap, Action::Trap),
    (Verb::Gorgon, Action::Gorgon),
];

/// One step. It acts at the start of its tick.
// Flat rather than a tagged enum, through which serde could not say which field is wrong.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// When. Ticks count from 1.
    pub tick: Tick,
    /// What.
    #[serde(rename = "do")]
    pub verb: Verb,
    /// Repeats the step after this many ticks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub every: Option<Ticks>,
    /// The last tick on which it may repeat.
    #[serde(default, skip_serializing_if = "is_default")]
    pub until: Option<Tick>,
    /// For a press: its shots turn toward an enemy near the aim.
    #[serde(default, skip_serializing_if = "is_default")]
    assist: Option<bool>,
    /// For down and up: which button.
    #[serde(default, skip_serializing_if = "is_default")]
    button: Option<Action>,
    /// For move: the share of full speed.
    #[serde(default, skip_serializing_if = "is_default")]
    pace: Option<Share>,
    /// For move and aim: held until the next; 0, 0 stops.
    #[serde(default, skip_serializing_if = "is_default")]
    dir: Option<Point>,
    /// For weapon: which.
    #[serde(default, skip_serializing_if = "is_default")]
    name: Option<Name>,
    /// An enemy's id, or player.
    #[serde(default, skip_serializing_if = "is_default")]
    who: Option<Name>,
    /// For trigger: an attack's prefix, or charge.
    #[serde(default, skip_serializing_if = "is_default")]
    attack: Option<Name>,
    /// For trigger: what it is aimed at, if not the player.
    #[serde(default, skip_serializing_if = "is_default")]
    target: Option<Target>,
    /// For teleport: where.
    #[serde(default, skip_serializing_if = "is_default")]
    to: Option<Point>,
    /// For freeze and stagger: how long, from this tick on.
    #[serde(default, skip_serializing_if = "is_default")]
    seconds: Option<Seconds>,
    /// For keep_aim, touch, ai and invulnerable: on or off.
    #[serde(default, skip_serializing_if = "is_default")]
    on: Option<bool>,
    /// For spawn: which kind.
    #[serde(default, skip_serializing_if = "is_default")]
    kind: Option<Name>,
    /// For spawn and erase: where.
    #[serde(default, skip_serializing_if = "is_default")]
    at: Option<Point>,
    /// For spawn: whether it runs tasks.
    #[serde(default, skip_serializing_if = "is_default")]
    ai: Option<bool>,
    /// For wall and lava: min x, min y, max x, max y.
    #[serde(default, rename = "box", skip_serializing_if = "is_default")]
    corners: Option<Corners>,
    /// For tune: new values by path, such as "combat.stagger": 0.4.
    #[serde(default, skip_serializing_if = "is_default")]
    set: Option<Map<String, Value>>,
}

/// Reads an object of new values by dotted path.
pub fn settings_of(values: Map<String, Value>) -> Result<Vec<Setting>, String> {
    values.into_iter().map(|(path, value)| Ok(Setting { path: path.parse()?, value })).collect()
}

/// Writes settings as [`settings_of`] reads them.
pub(super) fn by_path(settings: &[Setting]) -> Map<String, Value> {
    let mut values = Map::new();
    for Setting { path, value } in settings {
        // A path that is set twice takes the later place, as well as the later value.
        values.shift_remove(&path.to_string());
        values.insert(path.to_string(), value.clone());
    }
    values
}

impl Step {
    /// The command that it stands for. `path` is where the step is in its file.
    pub(super) fn command(&self, path: &Path) -> Result<Command, Fault> {
        let mut rest = self.clone();
        let needs = |key: &str| Fault::new(path.clone(), format!("`{}` needs `{key}`", self.verb));
        macro_rules! take {
            ($field:ident) => {
                rest.$field.take().ok_or_else(|| needs(stringify!($field)))?
            };
        }
        let mut area = || rect(rest.corners.take().ok_or_else(|| needs("box"))?, path.key("box"));
        let command = match self.verb {
            Verb::Wall => Command::Wall(area()?),
            Verb::Lava => Command::Lava(area()?),
            Verb::Move => match (point(take!(dir), path.key("dir"))?, rest.pace.take()) {
                (dir, Some(pace)) => Command::MoveAt(dir, pace),
                (dir, None) => Command::Move(dir),
            },
            Verb::Aim => Command::Aim(point(take!(dir), path.key("dir"))?),
            Verb::Down => {
                Command::Down { action: take!(button), assist: rest.assist.take().unwrap_or(false) }
            }
            Verb::Up => Command::Up(take!(button)),
            Verb::KeepAim => Command::KeepAim(take!(on)),
            Verb::Weapon => Command::Weapon(take!(name)),
            Verb::Trigger => {
                let target = rest.target.take().unwrap_or_default();
                Command::Trigger { who: take!(who), attack: take!(attack), target }
            }
            Verb::Teleport => {
                Command::Teleport { who: take!(who), to: point(take!(to), path.key("to"))? }
            }
            Verb::Freeze => Command::Freeze { who: take!(who), seconds: take!(seconds) },
            Verb::Stagger => Command::Stagger { who: take!(who), seconds: take!(seconds) },
            Verb::Kill => Command::Kill { who: take!(who) },
            Verb::Touch => Command::Touch { who: take!(who), on: take!(on) },
            Verb::Ai => Command::Ai { who: rest.who.take(), on: take!(on) },
            Verb::Spawn => {
                let ai = rest.ai.take().unwrap_or(true);
                Command::Spawn { kind: take!(kind), at: point(take!(at), path.key("at"))?, ai }
            }
            Verb::Erase => Command::Erase(point(take!(at), path.key("at"))?),
            Verb::Invulnerable => Command::Invulnerable(take!(on)),
            Verb::UpgradeAll => Command::UpgradeAll,
            Verb::Tune => Command::Tune(
                settings_of(take!(set)).map_err(|why| Fault::new(path.key("set"), why))?,
            ),
            press => {
                let action = PRESSES
                    .iter()
                    .find(|(verb, _)| *verb == press)
                    .map_or(Action::Attack, |it| it.1);
                Command::Press { action, assist: rest.assist.take().unwrap_or(false) }
            }
        };
        let rest = Self { every: None, until: None, ..rest };
        if rest == (Self { tick: self.tick, verb: self.verb, ..Self::default() }) {
            return Ok(command);
        }
        let fields = serde_json::to_value(rest).unwrap_or_default();
        let stray =
            fields.as_object().and_then(|all| all.keys().next_back()).map_or("", String::as_str);
        Err(Fault::new(path.key(stray), format!("`{}` does not take this", self.verb)))
    }

    /// The step that stands for a command.
    pub(super) fn of(tick: Tick, command: &Command) -> Self {
        let step = |verb| Self { tick, verb, ..Self::default() };
        let xy = |point: Vec2| Some(point.to_array());
        match command.clone() {
            Command::Press { action, assist } => {
                let verb = PRESSES.iter().find(|it| it.1 == action).map_or(Verb::Attack, |it| it.0);
                Self { assist: assist.then_some(true), ..step(verb) }
            }
            Command::Move(dir) => Self { dir: xy(dir), ..step(Verb::Move) },
            Command::MoveAt(dir, pace) => {
                Self { dir: xy(dir), pace: Some(pace), ..step(Verb::Move) }
            }
            Command::Aim(dir) => Self { dir: xy(dir), ..step(Verb::Aim) },
            Command::Down { action, assist } => {
                Self { button: Some(action), assist: assist.then_some(true), ..step(Verb::Down) }
            }
            Command::Up(action) => Self { button: Some(action), ..step(Verb::Up) },
            Command::KeepAim(on) => Self { on: Some(on), ..step(Verb::KeepAim) },
            Command::Weapon(name) => Self { name: Some(name), ..step(Verb::Weapon) },
            Command::Trigger { who, attack, target } => Self {
                who: Some(who),
                attack: Some(attack),
                target: Some(target),
                ..step(Verb::Trigger)
            },
            Command::Teleport { who, to } => {
                Self { who: Some(who), to: xy(to), ..step(Verb::Teleport) }
            }
            Command::Freeze { who, seconds } => {
                Self { who: Some(who), seconds: Some(seconds), ..step(Verb::Freeze) }
            }
            Command::Stagger { who, seconds } => {
                Self { who: Some(who), seconds: Some(seconds), ..step(Verb::Stagger) }
            }
            Command::Kill { who } => Self { who: Some(who), ..step(Verb::Kill) },
            Command::Touch { who, on } => {
                Self { who: Some(who), on: Some(on), ..step(Verb::Touch) }
            }
            Command::Ai { who, on } => Self { who, on: Some(on), ..step(Verb::Ai) },
            Command::Spawn { kind, at, ai } => {
                Self { kind: Some(kind), at: xy(at), ai: Some(ai), ..step(Verb::Spawn) }
            }
            Command::Wall(wall) => Self { corners: Some(corners(wall)), ..step(Verb::Wall) },
            Command::Lava(lava) => Self { corners: Some(corners(lava)), ..step(Verb::Lava) },
            Command::Erase(at) => Self { at: xy(at), ..step(Verb::Erase) },
            Command::Invulnerable(on) => Self { on: Some(on), ..step(Verb::Invulnerable) },
            Command::UpgradeAll => step(Verb::UpgradeAll),
            Command::Tune(settings) => Self { set: Some(by_path(&settings)), ..step(Verb::Tune) },
        }
    }
}
