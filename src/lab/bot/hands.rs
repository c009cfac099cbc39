//! Turns what the bot means to do into the commands that a keyboard would send.

use std::mem;

use glam::Vec2;

use crate::{
    sim::{Action, Command, Sim, Tick},
    tuning::{Ticks, WeaponId},
};

/// One press of a button.
#[derive(Clone, Copy)]
pub struct Press {
    pub button: Action,
    /// The direction that is tapped with it.
    pub toward: Option<Vec2>,
    /// The weapon that is taken up first.
    pub weapon: Option<WeaponId>,
    /// How long it stays down.
    pub hold: Ticks,
}

impl Press {
    pub fn plain(button: Action) -> Self {
        Self { button, toward: None, weapon: None, hold: Ticks::ZERO }
    }

    pub fn toward(button: Action, way: Vec2) -> Self {
        Self { toward: Some(way), ..Self::plain(button) }
    }
}

/// The keys that are down.
#[derive(Default)]
pub struct Hands {
    walking: Vec2,
    /// When it lets go of a button that it is holding, and the direction that it taps then.
    releases: Tick,
    aim: Option<Vec2>,
}

impl Hands {
    /// Takes aim afresh, if a held button is about to come up.
    pub fn aim_held(&mut self, aim: impl FnOnce() -> Option<Vec2>, sim: &Sim) {
        self.aim = (sim.now().next() == self.releases).then(aim).flatten();
    }

    pub fn commands(&mut self, heading: Vec2, press: Option<Press>, sim: &Sim) -> Vec<Command> {
        let (now, player, mut commands) = (sim.now().next(), sim.player(), Vec::new());
        let weapon = press.and_then(|it| it.weapon).filter(|&it| it != player.weapon);
        commands.extend(weapon.map(|it| Command::Weapon(sim.rules().weapon_name(it).clone())));
        let steady = player.winding_up() || player.guards(now);
        if player.keep_aim != steady {
            commands.push(Command::KeepAim(steady));
        }
        let heading = press.and_then(|it| it.toward).or(self.aim).unwrap_or(heading);
        if mem::replace(&mut self.walking, heading) != heading
            || (heading == Vec2::ZERO && player.heading != heading)
        {
            commands.push(Command::Move(heading));
        }
        let held = player.holding.first().filter(|_| now >= self.releases);
        commands.extend(held.map(|it| Command::Up(it.action)));
        commands.extend(press.map(|Press { button: action, hold, .. }| match hold {
            Ticks::ZERO => Command::by_key(action, true),
            _ => {
                self.releases = now + hold;
                Command::Down { action, assist: true }
            }
        }));
        commands
    }
}
