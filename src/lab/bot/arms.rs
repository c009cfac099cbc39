//! What each move is worth to the bot, and when it spends an item. It judges weapons by their
//! numbers, so it can use any that a designer adds.

use std::{iter, sync::Arc};

use glam::Vec2;

use super::{
    nearest_way,
    push::Shove,
    sight::{Foe, Sight},
};
use crate::{
    scenario::{BotSpec, Tactic},
    sim::{
        Action, Carried, Shape, Sim, Tick,
        geometry::{degrees_between, direction, turned},
    },
    tuning::{Act, Item, Move, Ticks, WeaponId},
};

/// Each metre that it would first have to walk takes this much off a move's worth.
const WALKING: f32 = 0.3;
/// A way round a wall or lava is guessed to be this many times the straight one.
const DETOUR: f32 = 3.0;
/// The weapon in hand is worth this much more, so that it does not dither.
const LOYALTY: f32 = 1.15;
/// It looks this many moves down a chain.
const FORESIGHT: usize = 3;
/// It spends items once it is down to a third of its health, or of this if that is more. By the share
/// alone, a frail player would spend them later for having been given a little more.
const USUAL_HEALTH: u32 = 100;
/// It bombs this many enemies, and petrifies one with this much health.
const CROWD: usize = 4;
const TOUGH: u32 = 120;

/// A move that it could make next.
#[derive(Clone)]
pub struct Choice {
    pub weapon: WeaponId,
    pub button: Action,
    /// How long the button has to be held for it.
    pub hold: Ticks,
    pub made: Arc<Move>,
    /// How far it can hit.
    pub reach: f32,
}

/// The moves that it may make on an enemy, best first.
pub fn choices(foe: &Foe, sight: &Sight, sim: &Sim, spec: &BotSpec, cut_off: bool) -> Vec<Choice> {
    let (player, rules, now) = (sim.player(), sim.rules(), sim.now().next());
    let (fair, skill) = (spec.tactic == Tactic::Fair, spec.skill.get());
    let (artful, picks) =
        (fair && skill > 0.0, (fair && skill > 0.0) || spec.tactic == Tactic::Kite);
    let asked = spec.weapon.as_ref().and_then(|name| rules.weapon_named(name).ok());
    let pinned = asked.or((!picks).then_some(player.weapon));
    let gap = foe.disc().reach_from(player.body.at);
    let mut rated = Vec::with_capacity(2 * player.arsenal.len());
    let mut offer = |weapon, button, hold, made: &Arc<Move>| {
        let Some((_, reach)) = made.band() else { return };
        let reach = if made.homes() { reach.max(made.leap()) } else { reach };
        let choice = Choice { weapon, button, hold, made: made.clone(), reach };
        let walk = (gap - reach).max(0.0) * if cut_off { DETOUR } else { 1.0 };
        let loyalty = if weapon == player.weapon { LOYALTY } else { 1.0 };
        let worth = match spec.tactic {
            Tactic::Fair => choice.rate(foe, sight, sim, skill) * loyalty / (1.0 + WALKING * walk),
            Tactic::Kite => reach,
            _ => choice.damage(foe, sight, sim),
        };
        rated.push((worth, choice));
    };
    for &Carried { weapon: id, upgraded } in &player.arsenal {
        let weapon = rules.weapon(id);
        let heavy = weapon.heavy().filter(|_| upgraded && (artful || !fair));
        let own = [(Action::Attack, Some(weapon.light())), (Action::Heavy, heavy)];
        for (button, own) in own.into_iter().filter(|_| pinned.is_none_or(|it| it == id)) {
            let chained = own
                .filter(|_| id == player.weapon)
                .and_then(|_| player.move_for(button, now, rules));
            let Some(made) = chained.or(own) else { continue };
            offer(id, button, Ticks::ZERO, made);
            if let Some((hold, slot)) = made.long_press.filter(|_| artful) {
                offer(id, button, hold, &weapon.moves[slot.index()]);
            }
        }
    }
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));
    rated.into_iter().map(|(_, choice)| choice).collect()
}

impl Choice {
    /// Its damage a second. A skilled bot counts where its push leads, and the rest of its chain.
    fn rate(&self, foe: &Foe, sight: &Sight, sim: &Sim, skill: f32) -> f32 {
        let (moves, away) = (&sim.rules().weapon(self.weapon).moves, foe.at - sim.player().body.at);
        let shove = Shove::of(&self.made, foe, sim);
        let gain = shove.map_or(0.0, |it| it.gain(away.normalize_or(Vec2::X), sight, sim));
        let mut dealt = self.damage(foe, sight, sim) + skill * gain;
        let mut busy = self.hold + self.made.busy();
        let mut best = dealt / busy.seconds();
        let chain = iter::successors(self.made.next, |slot| moves[slot.index()].next);
        for made in chain.take(FORESIGHT).map(|slot| &moves[slot.index()]) {
            dealt += made.damage() as f32 * power(sim);
            busy = busy + made.busy();
            best = best.max(dealt.min(foe.health as f32) / busy.seconds());
        }
        best
    }

    /// What it would deal to its target, and to whoever else is in its way, less any overkill.
    fn damage(&self, target: &Foe, sight: &Sight, sim: &Sim) -> f32 {
        let me = sim.player().body.at;
        // The assist turns a whole volley toward the target.
        let (toward, aim) =
            (direction(me, target.at).unwrap_or(Vec2::X), nearest_way(target.at - me).normalize());
        let near =
            sight.foes.iter().filter(|it| it.id == target.id || it.disc().within(self.reach, me));
        let dealt = near.map(|foe| {
            let (is_target, offset) = (foe.id == target.id, foe.at - me);
            let hits = |act: &Act| match *act {
                Act::Arrow(shot) => {
                    let in_line = |&degrees: &f32| {
                        let line = if degrees == 0.0 { toward } else { turned(toward, degrees) };
                        offset.dot(line) > 0.0
                            && offset.perp_dot(line).abs() <= foe.radius + shot.radius
                            && (is_target || degrees != 0.0 || shot.pierce > 0)
                    };
                    shot.angles().filter(in_line).count()
                }
                _ if is_target => usize::from(act.hurts()),
                _ => usize::from(Shape::of(act, me, aim).is_some_and(|it| it.touches(foe.disc()))),
            };
            let strikes =
                self.made.strikes.iter().map(|it| hits(&it.act) as f32 * it.damage as f32);
            (strikes.sum::<f32>() * power(sim)).min(foe.health as f32)
        });
        dealt.sum()
    }
}

fn power(sim: &Sim) -> f32 {
    sim.rules().player.power() as f32
}

/// The button that would put up a guard on some tick, and whether that parries.
pub fn guard(sim: &Sim, on: Tick) -> Option<(Action, bool)> {
    let player = Some(sim.player()).filter(|it| it.can_attack(on))?;
    [Action::Heavy, Action::Attack]
        .into_iter()
        .find_map(|button| Some((button, player.move_for(button, on, sim.rules())?.guard()?.parry)))
}

/// The item that the moment calls for.
pub fn item(sight: &Sight, sim: &Sim) -> Option<Action> {
    let (player, tuning, foe) =
        (sim.player(), &sim.rules().player, sight.foes.first().filter(|foe| !foe.frozen)?);
    let (me, hurt) =
        (player.body.at, 3 * player.vitals.health < tuning.health.get().max(USUAL_HEALTH));
    let near = sight
        .foes
        .iter()
        .filter(|it| !it.frozen && it.at.distance(me) < tuning.bomb.range.get())
        .count();
    let faces_it =
        degrees_between(player.aim, foe.at - me).abs() < 20.0 && sim.terrain().in_sight(me, foe.at);
    let wanted = [
        (Item::Bomb, Action::Bomb, near >= CROWD || (hurt && near > 0)),
        (Item::Gorgon, Action::Gorgon, foe.health >= TOUGH && near > 0 && faces_it),
        (Item::Trap, Action::Trap, foe.health >= TOUGH && foe.at.distance(me) < foe.radius + 1.0),
    ];

    wanted
        .into_iter()
        .find(|&(item, _, now)| now && player.items[item] > 0)
        .map(|(_, action, _)| action)
}
