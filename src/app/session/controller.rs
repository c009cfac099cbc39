//! Turns keys, buttons and sticks into commands. A press is kept until a tick takes it, however many frames run none.

use glam::Vec2;
use macroquad::input::KeyCode;

use super::analog::{Aim, Analog, Steering};
use crate::{
    sim::{Action, Command, Player, Sim},
    view::keys::{Button, Control},
};

/// Two keys are never let go on the same tick. For this many, a diagonal outlives the first
/// release, so that stopping does not swing the aim to the key that was let go last.
const DIAGONAL_GRACE: u8 = 3;

/// The way that a control walks.
pub fn heading(control: Control) -> Option<Vec2> {
    match control {
        Control::WalkUp => Some(Vec2::Y),
        Control::WalkDown => Some(Vec2::NEG_Y),
        Control::WalkLeft => Some(Vec2::NEG_X),
        Control::WalkRight => Some(Vec2::X),
        _ => None,
    }
}

fn action(control: Control) -> Option<Action> {
    match control {
        Control::Attack => Some(Action::Attack),
        Control::Heavy => Some(Action::Heavy),
        Control::Dash => Some(Action::Dash),
        Control::Bomb => Some(Action::Bomb),
        Control::Trap => Some(Action::Trap),
        Control::Gorgon => Some(Action::Gorgon),
        _ => None,
    }
}

/// Something that is held down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Switch {
    /// A key.
    Key(KeyCode),
    /// The mouse's button for a control.
    Mouse(Control),
    /// A pad's button.
    Pad(Button),
}

/// The keys, buttons and sticks that play.
#[derive(Debug, Default)]
pub struct Controller {
    /// Whether shots turn toward an enemy near the aim.
    pub assist: bool,
    /// In the order that they went down.
    down: Vec<(Switch, Control)>,
    /// Pressed since the last tick, whether or not they are still down.
    pressed: Vec<Control>,
    /// The sticks and the pointer, as they are now.
    analog: Analog,
    /// Whether the walking stick has left its rest since the last tick.
    nudged: bool,
    steering: Steering,
    /// The aim key, as the fight was last told it.
    keeping_aim: bool,
    /// The attack buttons that the fight has been told are down.
    holding: Vec<Action>,
    grace: u8,
}

impl Controller {
    /// Whether a control is one that plays.
    pub fn plays(control: Control) -> bool {
        heading(control).is_some()
            || action(control).is_some()
            || Control::WEAPONS.contains(&control)
            || matches!(control, Control::KeepAim | Control::NextWeapon)
    }

    /// A key went down.
    pub fn press(&mut self, key: Switch, control: Control) {
        self.release(key);
        self.down.push((key, control));
        self.pressed.retain(|&it| it != control || control == Control::NextWeapon);
        self.pressed.push(control);
    }

    /// Whether a key that only matters while it is held is not known to be down.
    pub fn lacks(&self, key: Switch, control: Control) -> bool {
        (heading(control).is_some() || control == Control::KeepAim)
            && !self.down.contains(&(key, control))
    }

    /// Takes the sticks and the pointer as they are now.
    pub fn steer(&mut self, analog: Analog) {
        self.nudged |= self.analog.walk == Vec2::ZERO && analog.walk != Vec2::ZERO;
        self.analog = analog;
    }

    /// A key came up.
    pub fn release(&mut self, key: Switch) {
        self.down.retain(|(it, _)| *it != key);
    }

    /// Lets go of everything, as when the window loses the keys.
    pub fn release_all(&mut self) {
        self.down.clear();
        self.forget_presses();
        self.grace = DIAGONAL_GRACE;
    }

    /// Drops the presses that no tick has taken.
    pub fn forget_presses(&mut self) {
        self.pressed.clear();
        self.nudged = false;
    }

    /// Whether a key has gone down, or the stick been pushed, since the last tick.
    pub fn touched(&self) -> bool {
        self.nudged || !self.pressed.is_empty()
    }

    /// Starts afresh from whatever this player was last told, by whomever.
    pub fn adopt(&mut self, player: &Player) {
        (self.steering, self.keeping_aim) = (Steering::of(player), player.keep_aim);
        self.holding = player.holding.iter().map(|held| held.action).collect();
        self.grace = DIAGONAL_GRACE;
    }

    fn is_down(&self, button: Action) -> bool {
        self.down.iter().any(|(_, it)| action(*it) == Some(button))
    }

    /// The commands for the next tick. Held keys are only mentioned when they change.
    pub fn commands(&mut self, sim: &Sim) -> Vec<Command> {
        let pressed = std::mem::take(&mut self.pressed);
        self.nudged = false;
        let held = || self.down.iter().map(|(_, control)| *control).chain(pressed.iter().copied());
        // Of two opposite keys, the later wins.
        let walk = held()
            .filter_map(heading)
            .fold(Vec2::ZERO, |sum, way| Vec2::select(way.cmpeq(Vec2::ZERO), sum, way));
        let keep_aim = held().any(|control| control == Control::KeepAim);
        let mut commands = Vec::new();
        if std::mem::replace(&mut self.keeping_aim, keep_aim) != keep_aim {
            commands.push(Command::KeepAim(keep_aim));
        }
        let walking = self.steering.by_keys();
        let leaving_diagonal = walking.element_product() != 0.0
            && walk.element_product() == 0.0
            && walk.dot(walking) > 0.0;
        let lingers = leaving_diagonal && self.grace < DIAGONAL_GRACE;
        self.grace = if lingers { self.grace + 1 } else { 0 };
        // Whatever a press or a release sets off must go exactly where the player points.
        let exact = !pressed.is_empty() || self.holding.iter().any(|&it| !self.is_down(it));
        let walk = if lingers { walking } else { walk };
        commands.extend(self.steering.commands(walk, self.analog, exact, sim));
        let assist = self.assist && !matches!(self.analog.aim, Aim::At(_));

        let (let_go, held): (Vec<_>, _) = (self.holding.iter()).partition(|&&it| {
            !self.is_down(it) || pressed.iter().any(|&press| action(press) == Some(it))
        });
        commands.extend(let_go.into_iter().map(Command::Up));
        self.holding = held;

        let arsenal = &sim.player().arsenal;
        let mut slot = arsenal.iter().position(|it| it.weapon == sim.player().weapon).unwrap_or(0);
        for control in pressed {
            let next = (control == Control::NextWeapon).then_some((slot + 1) % arsenal.len());
            if let Some(index) = next
                .or(Control::WEAPONS.iter().position(|&it| it == control))
                .filter(|&it| it < arsenal.len())
            {
                slot = index;
                commands
                    .push(Command::Weapon(sim.rules().weapon_name(arsenal[slot].weapon).clone()));
            }
            match action(control) {
                Some(action) if action.attacks() && self.is_down(action) => {
                    self.holding.push(action);
                    commands.push(Command::Down { action, assist });
                }
                tap => commands.extend(tap.map(|action| Command::by_key(action, assist))),
            }
        }
        commands
    }
}
