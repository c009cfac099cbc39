//! Which weapon the bot uses, on whom, and when it spends an item. It judges weapons by their
//! numbers, so it can use any that a designer adds.

use glam::Vec2;

use super::{nearest_way, sight::Sight};
use crate::{
    sim::{
        Action, Carried, Mover, Shape, Sim,
        geometry::{Disc, degrees_between, direction, turned},
    },
    tuning::{Act, Blade, Item, Move, Shot, Ticks, WeaponId},
};

/// It stands at this share of a blade's reach, or of an arrow's.
const BLADE_DISTANCE: f32 = 0.8;
const BOW_DISTANCE: f32 = 0.6;
/// Each metre that it would first have to walk takes this much off a weapon's worth.
const WALKING: f32 = 0.3;
/// A way round a wall or lava is guessed to be this many times the straight one.
const DETOUR: f32 = 3.0;
/// The weapon in hand is worth this much more, so that it does not dither.
const LOYALTY: f32 = 1.15;
/// A body this many degrees outside a sweep still has its edge in it.
const SWEEP_SLACK: f32 = 15.0;
/// It circles a shield this many degrees ahead of itself and this many metres off, and strikes once
/// it is this many degrees past the edge.
const FLANK_STEP: f32 = 60.0;
const FLANK_GAP: f32 = 0.7;
const FLANK_SLACK: f32 = 25.0;
/// It bombs this many enemies, and petrifies one with this much health.
const CROWD: usize = 4;
const TOUGH: u32 = 120;

/// The attack that it means to make next.
pub struct Plan {
    pub weapon: WeaponId,
    pub button: Action,
    /// How long the button has to be held for it.
    pub hold: Ticks,
    pub cooldown: Ticks,
    /// Where the nearest enemy is.
    pub target: Vec2,
    /// How far from there it wants to stand.
    pub distance: f32,
    pub aim: Vec2,
    pub in_reach: bool,
}

impl Plan {
    /// The best attack on the nearest enemy. An artless bot keeps to the weapon in hand.
    pub fn against(sight: &Sight, sim: &Sim, only: Option<&str>, artful: bool) -> Option<Self> {
        let (foe, player, rules) = (sight.foes.first()?, sim.player(), sim.rules());
        let (me, aim) = (player.body.at, nearest_way(foe.at - player.body.at));
        let gap = me.distance(foe.at) - foe.radius;
        let mover = Mover { radius: rules.player.radius.get(), shuns_lava: true };
        let cut_off = !sim.terrain().walkable(me, foe.at, mover);
        let rated = options(sim, only, artful).filter_map(|(weapon, button, hold, made)| {
            let (reach, shoots) = (made.band()?.1, made.shot().is_some());
            let reach = if made.homes() { reach.max(made.leap()) } else { reach };
            let walk = (gap - reach).max(0.0) * if cut_off { DETOUR } else { 1.0 };
            let cooldown = hold + made.busy();
            let rate = damage(made, sight, me, aim.normalize(), sim) / cooldown.seconds();
            let worth = rate / (1.0 + WALKING * walk);
            let plan = Self {
                weapon,
                button,
                hold,
                cooldown,
                target: foe.at,
                distance: foe.radius + reach * if shoots { BOW_DISTANCE } else { BLADE_DISTANCE },
                aim,
                in_reach: gap <= reach && sim.terrain().in_sight(me, foe.at),
            };
            Some((worth * if weapon == player.weapon { LOYALTY } else { 1.0 }, plan))
        });
        let plan = rated.max_by(|a, b| a.0.total_cmp(&b.0))?.1;
        let Some((facing, arc)) = foe.shield.filter(|_| artful) else { return Some(plan) };
        // Round a shield, close in, where it gains most on the shield's turning.
        let off = degrees_between(facing, me - foe.at);
        let ahead = turned(facing, off + FLANK_STEP.copysign(off));
        let target = foe.at + ahead * (foe.radius + FLANK_GAP);
        let round = off.abs() > arc / 2.0 + FLANK_SLACK;
        Some(Self { target, distance: 0.0, in_reach: plan.in_reach && round, ..plan })
    }
}

/// The button that would put up a guard now.
pub fn guard(sim: &Sim) -> Option<Action> {
    let (player, now) = (sim.player(), sim.now().next());
    let ready = player.cooldown.left(now) == Ticks::ZERO && player.under_way().is_none();
    [Action::Heavy, Action::Attack].into_iter().find(|&it| {
        ready && player.move_for(it, now, sim.rules()).is_some_and(|made| made.guards())
    })
}

/// Each move that it may choose: its weapon, its button, and how long that has to be held.
fn options<'a>(
    sim: &'a Sim,
    only: Option<&str>,
    artful: bool,
) -> impl Iterator<Item = (WeaponId, Action, Ticks, &'a Move)> {
    let (player, rules) = (sim.player(), sim.rules());
    let asked = only.and_then(|name| rules.weapon_named(name).ok());
    let pinned = asked.filter(|&id| player.carries(id)).or((!artful).then_some(player.weapon));
    let usable = player.arsenal.iter().filter(move |it| pinned.is_none_or(|id| id == it.weapon));
    usable.flat_map(move |&Carried { weapon: id, upgraded }| {
        let weapon = rules.weapon(id);
        let heavy = weapon.heavy().filter(|_| upgraded && artful).map(|it| (Action::Heavy, it));
        [(Action::Attack, weapon.light())].into_iter().chain(heavy).flat_map(
            move |(button, own)| {
                let chained = player
                    .move_for(button, sim.now().next(), rules)
                    .filter(|_| id == player.weapon);
                let made = &**chained.unwrap_or(own);
                let long = made
                    .long_press
                    .filter(|_| artful)
                    .map(|(hold, slot)| (hold, &*weapon.moves[slot.index()]));
                [(Ticks::ZERO, made)]
                    .into_iter()
                    .chain(long)
                    .map(move |(hold, made)| (id, button, hold, made))
            },
        )
    })
}

/// What a move would deal to the target, and to whoever else is in its way, less any overkill.
fn damage(made: &Move, sight: &Sight, me: Vec2, aim: Vec2, sim: &Sim) -> f32 {
    let tuning = &sim.rules().player;
    let attack = (tuning.attack.get() * tuning.damage_multiplier.get()) as f32;
    // The assist turns a whole volley toward the target.
    let toward = sight.foes.first().and_then(|foe| direction(me, foe.at)).unwrap_or(aim);
    let first_in_line = |shot: Shot, angle: f32| {
        let line = turned(toward, angle);
        sight.foes.iter().position(|foe| {
            let offset = foe.at - me;
            offset.dot(line) > 0.0 && offset.perp_dot(line).abs() <= foe.radius + shot.radius
        })
    };
    let dealt = sight.foes.iter().enumerate().map(|(index, foe)| {
        let (gap, off) = (me.distance(foe.at) - foe.radius, degrees_between(aim, foe.at - me));
        let swept = |blade: Blade| {
            gap <= blade.reach() && off.abs() <= blade.sweep.get().abs() / 2.0 + SWEEP_SLACK
        };
        let hits = |act: &Act| match *act {
            Act::Blade(blade) => usize::from(index == 0 || swept(blade)),
            Act::Area(extent, _) => usize::from(
                index == 0
                    || Shape::new(me, aim, extent).touches(Disc { at: foe.at, radius: foe.radius }),
            ),
            Act::Arrow(shot) => {
                shot.angles().filter(|&it| first_in_line(shot, it) == Some(index)).count()
            }
            _ => 0,
        };
        let total =
            made.strikes.iter().map(|it| hits(&it.act) as f32 * it.damage as f32).sum::<f32>()
                * attack;
        total.min(foe.health as f32)
    });
    dealt.sum()
}

/// The item that the moment calls for.
pub fn item(sight: &Sight, sim: &Sim) -> Option<Action> {
    let (player, tuning, foe) =
        (sim.player(), &sim.rules().player, sight.foes.first().filter(|foe| !foe.frozen)?);
    let (me, hurt) = (player.body.at, 3 * player.vitals.health < tuning.health.get());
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
