//! Everything that can be done to a fight from outside. Keys, scripts, bots and the lab all speak
//! in these, so one list of them is a whole recording.

use std::{collections::BTreeSet, sync::Arc};

use glam::Vec2;
use serde::Serialize;

use super::{
    Attacks, ChargeEnding, EnemyMut, MAX_BOXES, MAX_ENEMIES, Mind, Mover, Sim, Spawn, State,
    Target, Terrain, Timer, What, Who, damage, geometry::Rect, interrupt::interrupt, moves, status,
};
use crate::tuning::{FreezeKind, Item, Name, Rules, Seconds, Setting, units::Share};

/// A button that the player can press.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    serde::Deserialize,
    schemars::JsonSchema,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum Action {
    Attack,
    Heavy,
    Dash,
    Bomb,
    Trap,
    Gorgon,
}

impl Action {
    /// Whether it makes a move.
    pub fn attacks(self) -> bool {
        matches!(self, Self::Attack | Self::Heavy)
    }

    /// The item that it uses.
    pub fn item(self) -> Option<Item> {
        match self {
            Self::Bomb => Some(Item::Bomb),
            Self::Trap => Some(Item::Trap),
            Self::Gorgon => Some(Item::Gorgon),
            Self::Attack | Self::Heavy | Self::Dash => None,
        }
    }
}

/// One input, which acts at the start of its tick. One that names a dead actor does nothing.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Command {
    /// One press. With `assist`, its shots turn toward an enemy near the aim.
    Press { action: Action, assist: bool },
    /// Walk this way until the next `Move`; zero stops.
    Move(Vec2),
    /// The same at a share of full speed, as with a stick part of the way over.
    MoveAt(Vec2, Share),
    /// A button goes down, and stays so.
    Down { action: Action, assist: bool },
    /// It comes up.
    Up(Action),
    /// Aim this way whichever way the player walks; zero lets the aim follow the walk again.
    Aim(Vec2),
    /// While on, walking does not turn the aim.
    KeepAim(bool),
    /// Switch to a carried weapon.
    Weapon(Name),
    /// Trigger an enemy's attack, as a task would.
    Trigger { who: Name, attack: Name, target: Target },
    /// Put an actor somewhere else.
    Teleport { who: Name, to: Vec2 },
    /// Freeze an enemy or hold the player, from this tick on.
    Freeze { who: Name, seconds: Seconds },
    /// Stagger an enemy, from this tick on.
    Stagger { who: Name, seconds: Seconds },
    /// Kill an actor.
    Kill { who: Name },
    /// Switch an enemy's touch attack.
    Touch { who: Name, on: bool },
    /// Switch one enemy's AI, or that of all.
    Ai { who: Option<Name>, on: bool },
    /// Add an enemy.
    Spawn { kind: Name, at: Vec2, ai: bool },
    /// Add a wall.
    Wall(Rect),
    /// Add a hazard.
    Lava(Rect),
    /// Remove the walls and hazards at a point.
    Erase(Vec2),
    /// While on, nothing hurts the player.
    Invulnerable(bool),
    /// Give every weapon and upgrade, and nine of each item.
    UpgradeAll,
    /// Change tuning values. An edit that would make the tuning invalid is ignored, and says so.
    Tune(Vec<Setting>),
}

impl Command {
    /// A plain press.
    pub fn press(action: Action) -> Self {
        Self::Press { action, assist: false }
    }

    /// The tuning values that it sets.
    pub fn settings(&self) -> &[Setting] {
        if let Self::Tune(settings) = self { settings } else { &[] }
    }

    /// Whether a limit, or the tuning in force on its tick, may keep it from being carried out.
    pub fn may_be_ignored(&self) -> bool {
        matches!(self, Self::Spawn { .. } | Self::Wall(_) | Self::Lava(_) | Self::Tune(_))
    }

    /// A press from the keys, with aim assist on or off. A dash has no shot to assist.
    pub fn by_key(action: Action, aim_assist: bool) -> Self {
        Self::Press { action, assist: aim_assist && action != Action::Dash }
    }
}

impl Sim {
    pub(super) fn obey(&mut self, command: &Command) {
        let now = self.state.now;
        let player = &mut self.state.player;
        match command {
            &Command::Press { action, assist } => {
                player.buffer(player.new_press(action, assist, now))
            }
            &Command::Down { action, assist } => player.push_down(action, assist, now, &self.rules),
            &Command::Up(action) => player.let_go(action, now),
            &Command::Move(heading) => player.head(heading, 1.0, now),
            &Command::MoveAt(heading, pace) => player.head(heading, pace.get(), now),
            &Command::Aim(aim) => {
                player.free_aim = aim.try_normalize();
                player.turn(now);
            }
            &Command::KeepAim(on) => player.keep_aim = on,
            &Command::Invulnerable(on) => player.immortal = on,
            Command::UpgradeAll => player.upgrade_all(&self.rules),
            Command::Weapon(name) => moves::player::switch(player, &self.rules, name),
            Command::Teleport { who, to } => self.teleport(who, *to),
            Command::Kill { who } => self.kill(who),
            Command::Freeze { who, seconds } => self.freeze(who, Timer::from(now, seconds.ticks())),
            Command::Stagger { who, seconds } => self.with_enemy(who, |enemy, state, rules| {
                status::stagger(enemy, state, rules, Timer::from(now, seconds.ticks()));
            }),
            Command::Trigger { who, attack, target } => {
                self.with_enemy(who, |enemy, state, rules| {
                    if let Some(attack) = rules.kind(enemy.enemy.kind).attack_named(attack) {
                        // A script's refusal is announced even if it is the same as the last.
                        enemy.attacks.refusals[attack.slot.index()] = None;
                        moves::enemy::trigger(enemy, state, rules, attack, *target);
                    }
                })
            }
            Command::Touch { who, on } => self.with_enemy(who, |enemy, _, rules| {
                if rules.kind(enemy.enemy.kind).stats.touch.is_some() {
                    enemy.attacks.touch.switch(*on);
                }
            }),
            Command::Ai { who: Some(who), on } => {
                self.with_enemy(who, |enemy, _, _| enemy.brain.switch(*on));
            }
            Command::Ai { who: None, on } => {
                self.world.query_mut::<EnemyMut>().into_iter().for_each(|e| e.brain.switch(*on));
            }
            Command::Spawn { .. } if self.index.len() >= MAX_ENEMIES => {
                self.ignore(format!("spawn: a fight holds at most {MAX_ENEMIES} enemies"));
            }
            Command::Spawn { kind, at, ai } => match self.rules.kind_named(kind) {
                Ok(kind) => {
                    let mind = if *ai { Mind::Hunting } else { Mind::Off };
                    self.arrive(Spawn { kind, at: *at, mind }, None);
                    // A new enemy makes it a fight again, even after a win.
                    self.state.outcome.take_if(|_| self.state.player.vitals.alive());
                }
                Err(cause) => self.ignore(format!("spawn: {cause}")),
            },
            Command::Wall(wall) => self.reshape(|walls, _| walls.push(*wall)),
            Command::Lava(lava) => self.reshape(|_, hazards| hazards.push(*lava)),
            Command::Erase(point) => self.reshape(|walls, hazards| {
                walls.retain(|wall| !wall.contains(*point));
                hazards.retain(|lava| !lava.contains(*point));
            }),
            Command::Tune(settings) => match self.rules.with(settings) {
                Ok(rules) => self.retune(rules),
                Err(fault) => self.ignore(format!("tune: {fault}")),
            },
        }
    }

    fn ignore(&mut self, cause: String) {
        self.state.announce_to_all(Vec2::ZERO, What::InputIgnored { cause: cause.into() });
    }

    fn with_enemy(&mut self, who: &str, change: impl FnOnce(&mut EnemyMut, &mut State, &Rules)) {
        let entity = self.find(who).and_then(|who| self.index.get(&who.id()));
        if let Some(Ok(mut enemy)) = entity.map(|&it| self.world.query_one_mut::<EnemyMut>(it)) {
            change(&mut enemy, &mut self.state, &self.rules);
        }
    }

    fn teleport(&mut self, name: &str, to: Vec2) {
        let Some(who) = self.find(name) else { return };
        let to = self.state.terrain.nearest_fit(to, Mover::heedless(self.radius(who)), |_| true);
        match who {
            Who::Player => self.state.player.body.place(to),
            Who::Enemy(_) => self.with_enemy(name, |enemy, _, _| enemy.body.place(to)),
        }
    }

    fn freeze(&mut self, who: &str, timer: Timer) {
        let kind = FreezeKind::Freeze;
        if self.find(who) == Some(Who::Player) {
            status::hold_player(&mut self.state, &self.rules, None, kind, timer);
        }
        self.with_enemy(who, |enemy, state, rules| {
            status::freeze(enemy, state, rules, None, kind, timer);
        });
    }

    fn kill(&mut self, who: &str) {
        if self.find(who) == Some(Who::Player) && self.state.player.vitals.alive() {
            damage::kill_player(&mut self.state, None, Vec2::ZERO);
        }
        self.with_enemy(who, |enemy, state, _| damage::kill(enemy, state, None, Vec2::ZERO));
        self.bury();
    }

    fn reshape(&mut self, change: impl FnOnce(&mut Vec<Rect>, &mut Vec<Rect>)) {
        let old = &self.state.terrain;
        let (mut walls, mut hazards) = (old.walls().to_vec(), old.hazards().to_vec());
        change(&mut walls, &mut hazards);
        let too_many = walls.len().max(hazards.len()) > MAX_BOXES;
        let new = Terrain::new(old.bounds().size(), walls, hazards).painted(old.ware);
        // A new terrain makes every enemy work its routes out again.
        if new != **old {
            self.state.terrain = Arc::new(new);
        }
        if too_many {
            self.ignore(format!("an arena holds at most {MAX_BOXES} walls, and as many hazards"));
        }
        self.settle();
    }

    fn retune(&mut self, rules: Rules) {
        // Wounds are kept as a share, so that an enemy at full health stays at full health.
        let rescale = |health: &mut u32, old: u32, new: u32| {
            *health = (u64::from(*health) * u64::from(new)).div_ceil(old.into()) as u32;
        };
        let (state, before) = (&mut self.state, &self.rules);
        let (health, mut reset) = (&mut state.player.vitals.health, BTreeSet::new());
        rescale(health, before.player.health.get(), rules.player.health.get());
        for mut enemy in self.world.query_mut::<EnemyMut>() {
            let (old, new) = (before.kind(enemy.enemy.kind), rules.kind(enemy.enemy.kind));
            rescale(&mut enemy.vitals.health, old.stats.health.get(), new.stats.health.get());
            if !Attacks::same_layout(old, new) {
                interrupt(&mut enemy, state, before, ChargeEnding::Retuned);
                *enemy.attacks = Attacks::new(new);
                enemy.brain.drop_task();
                reset.insert(enemy.enemy.id);
            }
        }
        // With its cooldowns gone, one could start the same attack again under its old blade.
        super::retain_against_enemies(&mut self.world, |blade: &mut moves::Hitbox, _| {
            !reset.contains(&blade.owner().id())
        });
        state.announce_to_all(Vec2::ZERO, What::Retune);
        self.rules = Arc::new(rules);
        self.settle();
    }

    /// Moves every body out of the walls, after the walls or the bodies have changed size.
    pub(super) fn settle(&mut self) {
        let State { terrain, player, .. } = &mut self.state;
        let fit = |at, radius| terrain.nearest_fit(at, Mover::heedless(radius), |_| true);
        player.body.at = fit(player.body.at, self.rules.player.radius.get());
        for enemy in self.world.query_mut::<EnemyMut>() {
            enemy.body.at = fit(enemy.body.at, self.rules.kind(enemy.enemy.kind).radius());
            enemy.vitals.next_burn.take_if(|_| terrain.lava_at(enemy.body.at).is_none());
        }
    }
}
