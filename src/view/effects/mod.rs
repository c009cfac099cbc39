//! Sparks, dust, shock rings and floating words. Each is a function of an event and its age, so
//! they pause, step and rewind with the fight.

mod flourish;
mod words;

use egui::Color32;
use glam::Vec2;

use super::{
    Canvas, Moment,
    art::Prop,
    canvas::{Layer, Pen},
    curves::{ease_out, scatter},
    feel::Effect,
    shown::Look,
    theme::{CHALK, CREAM, FREEZE, GLAZE, GOLD, faded},
};
use crate::{
    sim::{ChargeEnding, Event, Shape, Stage, Terrain, What, Who, Wound, geometry::turned},
    tuning::{FlightPath, FreezeKind, Item, Ticks},
};

/// In ticks: the lives of a burst, a shock ring and a puff of dust.
const BURST: f32 = 11.0;
const SHOCK: f32 = 20.0;
const PUFF: f32 = 24.0;
/// A horde announces thousands of events; only the newest are shown.
const MOST: usize = 40;

pub(super) fn draw(moment: &Moment, canvas: &mut Canvas) {
    let view = canvas.camera.visible();
    let shown = |(event, _): &(&Event, f32)| {
        view.contains(event.at) && !matches!(event.what, What::AttackRefused { .. })
    };
    let events = moment.recent(Ticks(2 * words::LIFE as u32)).filter(shown);
    if moment.effects.contains(&Effect::Dust) {
        dust(moment, canvas);
    }
    events.clone().take(3 * MOST).for_each(|(event, age)| burst(moment, event, age, canvas));
    words::draw(moment, events, canvas);
}

fn burst(moment: &Moment, event: &Event, age: f32, canvas: &mut Canvas) {
    let (rules, seed) =
        (moment.sim.rules(), event.tick.0 ^ event.target.map_or(0, |who| who.id().0 << 20));
    let sparks = |at, heading, colour, canvas: &mut Canvas| {
        if moment.effects.contains(&Effect::Sparks) {
            spray(at, heading, colour, seed, age / BURST, canvas);
        }
    };
    let chest =
        |who: Option<Who>| Vec2::Y * who.map_or(0.5, |it| Look::of(it, moment.sim).height() * 0.5);
    match &event.what {
        What::Damage { wound: Wound { heading, heavy, .. }, .. } => {
            let colour = if *heavy || event.source.is_none() { GOLD } else { CREAM };
            sparks(event.at + chest(event.target), heading.normalize_or(Vec2::Y), colour, canvas);
        }
        What::ChargeEnd { reason: ChargeEnding::Blocked } => {
            sparks(event.at + Vec2::Y, Vec2::Y, CREAM, canvas)
        }
        What::ProjectileEnd { splash, path } => impact(event.at, *splash, *path, age, canvas),
        What::ItemUsed { item: Item::Bomb } => {
            shock(event.at, rules.player.bomb.range.get(), FREEZE, age, canvas)
        }
        What::Freeze { kind: FreezeKind::Petrify, .. } => shock(event.at, 1.0, CHALK, age, canvas),
        What::Pickup { .. } => shock(event.at, 1.0, GOLD, age, canvas),
        What::Spawn => shock(event.at, 1.2, GLAZE, age, canvas),
        What::Attack { prefix, stage: Stage::Hit | Stage::Whiff { .. } } => {
            let Some(Who::Enemy(enemy)) = event.source else { return };
            let attack = rules.kind(enemy.kind).attack_named(prefix);
            match attack.map(|it| (it, it.shot())) {
                Some((it, _)) if it.is_circle() => {
                    shock(event.at, it.range, CREAM, age * 1.6, canvas)
                }
                Some((_, Some(shot))) => impact(event.at, shot.splash, shot.path, age, canvas),
                _ => {}
            }
        }
        What::Area { shape } => flash(shape, moment.sim.terrain(), age * 1.3, canvas),
        What::Guarded { .. } => sparks(event.at + Vec2::Y * 0.7, Vec2::Y, CHALK, canvas),
        What::Slam { toward, .. } => {
            let edge = event.at + *toward * event.target.map_or(0.0, |who| moment.sim.radius(who));
            flourish::slam(edge, *toward, seed, age, canvas);
        }
        What::Parried { .. } => flourish::parry(event.at + chest(event.target), age, canvas),
        What::PoiseBroken | What::Dazed { .. } => {
            flourish::shatter(event.at + chest(event.target), age, canvas)
        }
        What::PhaseStart { .. } => flourish::phase(event.at, age, canvas),
        _ => {}
    }
}

/// An area that has been struck.
fn flash(shape: &Shape, terrain: &Terrain, age: f32, canvas: &mut Canvas) {
    if let left @ 0.0.. = 1.0 - age / SHOCK {
        canvas.ground(shape, terrain, 1.0, faded(CREAM, 0.55 * left * left));
        canvas.border(
            shape,
            terrain,
            Pen::new(Layer::Ground, 3.0 * left + 0.5, faded(CREAM, left)),
        );
    }
}

/// Where a shot ends. What falls from the sky stands there for a moment.
fn impact(at: Vec2, splash: f32, path: FlightPath, age: f32, canvas: &mut Canvas) {
    shock(at, splash.max(0.25), CREAM, age, canvas);
    if path == FlightPath::Vertical && age < SHOCK {
        canvas.stain(Prop::Glow, at, Vec2::splat(5.0), CHALK, 1.0 - age / SHOCK);
        canvas.prop(Prop::Bolt, at, Vec2::X, 1.5, 2.0 * (1.0 - age / SHOCK));
    }
}

fn spray(at: Vec2, heading: Vec2, colour: Color32, seed: u32, through: f32, canvas: &mut Canvas) {
    if through >= 1.0 {
        return;
    }
    for spark in 0..7 {
        let way =
            turned(heading, (spark as f32 - 3.0) * 17.0 + 14.0 * (scatter(seed, spark) - 0.5));
        let far = (0.7 + 0.7 * scatter(spark, seed)) * (0.55 + 0.45 * ease_out(through));
        let pen =
            Pen::new(Layer::Air, 3.0 * (1.0 - through) + 0.5, colour).outlined(faded(GLAZE, 0.4));
        canvas.line([at + way * far * (0.35 + 0.65 * through), at + way * far], pen);
    }
}

/// A ring that ends at exactly the radius that was hit.
fn shock(at: Vec2, radius: f32, colour: Color32, age: f32, canvas: &mut Canvas) {
    let through = age / SHOCK;
    if through < 1.0 {
        let radius = radius * (0.75 + 0.25 * ease_out(2.0 * through));
        canvas.disc(
            Layer::Ground,
            at,
            radius,
            faded(colour, 0.35 * (1.0 - through) * (1.0 - through)),
        );
        canvas.ring(
            at,
            radius,
            Pen::new(Layer::Ground, 4.0 * (1.0 - through) + 0.5, faded(colour, 1.0 - through)),
        );
    }
}

fn dust(moment: &Moment, canvas: &mut Canvas) {
    let now = moment.now();
    for slide in moment.journal.slides(now.back(Ticks(2 * PUFF as u32))..=now).rev().take(MOST) {
        let radius = moment.sim.radius(slide.who);
        for (step, at) in (0..).zip(slide.path(now)).step_by(2).take(6) {
            let through = moment.age(slide.tick + Ticks(step)) / PUFF;
            let drift = turned(Vec2::X, 360.0 * scatter(slide.tick.0, step))
                * radius
                * (0.4 + 0.6 * through);
            let size = Vec2::splat(radius * (0.5 + 0.8 * ease_out(through)));
            canvas.stain(
                Prop::Disc,
                at + drift * Vec2::new(1.0, 0.5),
                size,
                CREAM,
                0.5 * (1.0 - through),
            );
        }
    }
}
