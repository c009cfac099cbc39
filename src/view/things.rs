//! What is neither floor nor figure: drops, traps and shots.

use egui::Color32;
use glam::Vec2;

use super::{
    Canvas, Moment,
    art::Prop,
    blades,
    canvas::{Layer, Pen, emblem},
    curves::wave,
    feel::Effect,
    theme::{BLOOD, CREAM, FREEZE, GLAZE, GOLD, faded},
};
use crate::{
    sim::{Hitbox, Loot, Pickup, Projectile, Trap, Who, geometry::turned},
    tuning::{FlightPath, Item, Rules, TICK_SECONDS, WeaponId},
};

/// A weapon with no drawing of its own is drawn as a bow if it shoots, and otherwise as a sword.
pub(super) fn weapon_prop(rules: &Rules, weapon: WeaponId) -> Prop {
    let weapon = rules.weapon(weapon);
    let usual = if weapon.light().shot().is_some() { "bow" } else { "sword" };
    Prop::weapon(weapon.picture.as_ref().unwrap_or(&weapon.name))
        .or(Prop::weapon(usual))
        .unwrap_or(Prop::Arrow)
}

fn named_prop(rules: &Rules, weapon: &str) -> Option<Prop> {
    rules.weapon_named(weapon).ok().map(|id| weapon_prop(rules, id))
}

pub(super) fn item_prop(item: Item) -> Prop {
    match item {
        Item::Bomb => Prop::Bomb,
        Item::Trap => Prop::Trap,
        Item::Gorgon => Prop::GorgonHead,
    }
}

pub(super) fn draw_lying(moment: &Moment, canvas: &mut Canvas) {
    let (world, rules) = (moment.sim.world(), moment.sim.rules());
    for trap in &mut world.query::<&Trap>() {
        let range = rules.player.trap.range.get();
        canvas.stain(Prop::Glow, trap.at, Vec2::splat(range * 4.0), FREEZE, 0.6);
        canvas.stain(
            Prop::Trap,
            trap.at,
            Vec2::splat(range * 1.7) / Prop::Trap.size(),
            Color32::WHITE,
            1.0,
        );
    }
    for pickup in &mut world.query::<&Pickup>() {
        let beat = wave(moment.seconds() * 0.8 + pickup.from.0 as f32 * 0.3);
        let at = pickup.at + Vec2::Y * (0.3 + 0.06 * beat);
        canvas.stain(Prop::Glow, at, Vec2::splat(2.1 + 0.2 * beat), GOLD, 0.85);
        canvas.prop(Prop::Laurel, at, Vec2::X, 1.05 / Prop::Laurel.size().x, 1.0);
        let prop = match &pickup.loot {
            Loot::Weapon(name) => named_prop(rules, name).unwrap_or(Prop::Amphora),
            Loot::Item(item) => item_prop(*item),
        };
        emblem(&mut canvas.figures, prop, canvas.camera.spot(at), 0.85 * canvas.camera.scale, 1.0);
    }
}

pub(super) fn draw_flying(moment: &Moment, canvas: &mut Canvas) {
    let (world, view) = (moment.sim.world(), canvas.camera.visible().grown(4.0));
    world.query::<&Hitbox>().iter().for_each(|hitbox| blades::draw(moment, hitbox, canvas));
    let mut shots = world.query::<&Projectile>();
    shots.iter().filter(|it| view.contains(it.at())).for_each(|it| shot(moment, it, canvas));
}

fn shot(moment: &Moment, shot: &Projectile, canvas: &mut Canvas) {
    let flight = &shot.flight;
    let time = (shot.age.seconds() - (1.0 - moment.alpha) * TICK_SECONDS).max(0.0);
    let aloft = |time: f32| flight.at(time) + Vec2::Y * flight.height(time);
    let (at, heading) = (aloft(time), flight.heading);
    canvas.stain(
        Prop::Disc,
        flight.at(time),
        Vec2::new(2.4, 1.5) * flight.radius.max(0.12),
        GLAZE,
        0.28,
    );
    let streak = |canvas: &mut Canvas, length: f32, pen: Pen| {
        canvas.line([aloft((time - length / flight.speed).max(0.0)), at], pen)
    };
    match (flight.path, shot.effect(), shot.owner()) {
        (FlightPath::Vertical, ..) => canvas.prop(Prop::Bolt, at, Vec2::X, 1.0, 1.0),
        (FlightPath::Arc, ..) => {
            let size = 2.3 * flight.radius.max(0.15) / Prop::Rock.size().x;
            canvas.prop(Prop::Rock, at, turned(Vec2::X, 60.0 * wave(time * 0.7)), size, 1.0);
        }
        (_, Some(_), Who::Player) if !shot.hurts() => {
            canvas.prop(Prop::GorgonHead, at, Vec2::X, 1.2, 1.0)
        }
        (_, Some(_), _) => canvas.prop(
            Prop::Gaze,
            at,
            heading,
            2.2 * flight.radius.max(0.2) / Prop::Gaze.size().y,
            1.0,
        ),
        (.., owner) if shot.from_held => {
            if moment.effects.contains(&Effect::Trails) {
                let colour = if owner == Who::Player { CREAM } else { BLOOD };
                streak(canvas, 1.5, Pen::new(Layer::Ground, 3.0, faded(colour, 0.55)));
            }
            // What a bow does not shoot is thrown.
            let held = shot.weapon().and_then(|it| named_prop(moment.sim.rules(), it));
            match held.filter(|it| !it.is_bow()) {
                Some(thrown) => {
                    canvas.prop(thrown, at - heading * thrown.size().x * 0.6, heading, 1.0, 1.0)
                }
                None => canvas.prop(Prop::Arrow, at + heading * flight.radius, heading, 1.25, 1.0),
            }
        }
        _ => {
            // A ball of exactly its size, with a tail of flame.
            let (radius, tail) =
                (flight.radius.max(0.09), aloft((time - 1.6 / flight.speed).max(0.0)));
            for (share, colour) in [(1.15, GLAZE), (1.0, BLOOD), (0.55, CREAM)] {
                let side = heading.perp() * radius * share;
                canvas.fill(
                    Layer::Air,
                    [at - side, at + side, at.lerp(tail, share * 0.85)],
                    colour,
                );
                canvas.disc(Layer::Air, at, radius * share, colour);
            }
        }
    }
}
