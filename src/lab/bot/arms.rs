//! Which weapon the bot uses, on whom, and when it spends an item. It judges weapons by their
//! numbers, so it can use any that a designer adds.

use glam::Vec2;

use super::{nearest_way, sight::Sight};
use crate::{
    sim::{
        Action, Mover, Sim,
        geometry::{degrees_between, direction, turned},
    },
    tuning::{Combo, Item, Ticks, WeaponId},
};

/// It stands at this share of a blade's reach, or of an arrow's.
const BLADE_DISTANCE: f32 = 0.8;
const BOW_DISTANCE: f32 = 0.6;
/// Each metre that it would first have to walk takes this much off a weapon's worth.
const WALKING: f32 = 0.3;
/// It bombs this many enemies, and petrifies one with this much health.
const CROWD: usize = 4;
const TOUGH: u32 = 120;

/// The attack that it means to make next.
pub struct Plan {
    pub weapon: WeaponId,
    pub heavy: bool,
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
        let pinned = only
            .and_then(|name| rules.weapon_named(name).ok())
            .filter(|&id| player.arsenal.iter().any(|it| it.weapon == id));
        let pinned = pinned.or((!artful).then_some(player.weapon));
        let usable =
            player.arsenal.iter().filter(|it| pinned.is_none_or(|weapon| weapon == it.weapon));
        let combos = usable.flat_map(|carried| {
            let weapon = rules.weapon(carried.weapon);
            let heavy = weapon
                .heavy
                .as_ref()
                .filter(|_| carried.upgraded && artful)
                .map(|combo| (carried.weapon, true, combo));
            [(carried.weapon, false, &weapon.light)].into_iter().chain(heavy)
        });
        let rated = combos.map(|(weapon, heavy, combo)| {
            let shoots = combo.strikes.iter().any(|strike| strike.arrow.is_some());
            let reach = combo
                .strikes
                .iter()
                .map(|it| {
                    it.blade.map_or(0.0, |b| b.reach()).max(it.arrow.map_or(0.0, |a| a.range.get()))
                })
                .fold(0.0, f32::max);
            let walk = (gap - reach).max(0.0) * if cut_off { 3.0 } else { 1.0 };
            let worth = damage(combo, sight, me, aim.normalize(), sim)
                / combo.cooldown.get() as f32
                / (1.0 + WALKING * walk);
            let plan = Self {
                weapon,
                heavy,
                cooldown: rules.player.cooldown.ticks().scaled(combo.cooldown.get()),
                target: foe.at,
                distance: foe.radius + reach * if shoots { BOW_DISTANCE } else { BLADE_DISTANCE },
                aim,
                in_reach: gap <= reach && sim.terrain().in_sight(me, foe.at),
            };
            // A little in favour of what is in hand, so that it does not dither.
            (worth * if weapon == player.weapon { 1.15 } else { 1.0 }, plan)
        });
        rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, plan)| plan)
    }
}

/// What a combo would deal to the target, and to whoever else is in its way, less any overkill.
fn damage(combo: &Combo, sight: &Sight, me: Vec2, aim: Vec2, sim: &Sim) -> f32 {
    let attack =
        (sim.rules().player.attack.get() * sim.rules().player.damage_multiplier.get()) as f32;
    let toward = sight.foes.first().and_then(|foe| direction(me, foe.at)).unwrap_or(aim);
    let dealt = sight.foes.iter().enumerate().map(|(index, foe)| {
        let (gap, off) =
            (me.distance(foe.at) - foe.radius, degrees_between(aim, foe.at - me).abs());
        let lands = combo.strikes.iter().filter(|strike| match (strike.blade, strike.arrow) {
            (Some(blade), _) => {
                index == 0 || (gap <= blade.reach() && off <= blade.sweep.get().abs() / 2.0 + 15.0)
            }
            (_, Some(arrow)) => {
                {
                    // The assist turns the whole volley toward the target.
                    let line = turned(toward, arrow.angle.get());
                    let first_in_line = sight.foes.iter().position(|it| {
                        (it.at - me).dot(line) > 0.0
                            && (it.at - me).perp_dot(line).abs() <= it.radius + arrow.radius.get()
                    });
                    first_in_line == Some(index)
                }
            }
            _ => false,
        });
        (lands.map(|strike| strike.damage.get() as f32).sum::<f32>() * attack)
            .min(foe.health as f32)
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
