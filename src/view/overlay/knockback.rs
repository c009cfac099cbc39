//! Each push: an arrow from its true source, a dot for each tick of the slide, a dashed ring where
//! it should end and a solid one where it did.

use std::collections::BTreeSet;

use super::{
    Overlay,
    cards::{Cards, Row},
};
use crate::{
    lab::{Slide, prose},
    sim::{ActorId, Push, What, Who, geometry::direction},
    tuning::Ticks,
    view::{
        Canvas, Moment,
        canvas::Layer,
        shown::InView,
        theme::{INK, PUSH, faded},
    },
};

/// How long a push stays up, and over how much of that it fades, in ticks.
const LINGER: u32 = 100;
const FADE: f32 = 25.0;
const MOST: usize = 10;
/// An arrow's push starts at the body's very edge, so its shaft is run back this far to be seen.
const SHORTEST: f32 = 0.8;

fn opacity(age: f32) -> f32 {
    ((LINGER as f32 - age) / FADE).clamp(0.0, 1.0)
}

pub(super) fn draw(moment: &Moment, shown: &InView, cards: &mut Cards, canvas: &mut Canvas) {
    let now = moment.now();
    let mut told = BTreeSet::<ActorId>::new();
    for slide in
        moment.journal.slides(now.back(Ticks(LINGER))..=now).rev().take(shown.room_for(MOST))
    {
        // The push before the last one stays as a faint trace, to compare with.
        let latest = told.insert(slide.who.id());
        let opacity = opacity(moment.age(slide.tick)) * if latest { 1.0 } else { 0.3 };
        arrow(&slide.push, slide.start, opacity, canvas);
        track(moment, slide, opacity, canvas);
        if latest {
            cards.avoid(slide.predicted, moment.sim.radius(slide.who), &canvas.camera);
            for text in [strength(&slide.push), outcome(moment, slide)] {
                cards.add(slide.who.id(), Row { opacity, ..Row::new(text, PUSH) });
            }
        }
    }
    shown.each_near(moment, |it, _| {
        let Some(impact) = moment.sim.slam_ahead(it) else { return };
        let edge = impact.at + impact.toward * moment.sim.radius(it.who());
        canvas.diamond(edge, 8.0, Overlay::Knockback.pen(Layer::Air, 2.5, 1.0));
        let text = format!(
            "will slam a {}: {:.1} m/s, {} damage",
            impact.against, impact.speed, it.status.slam
        );
        cards.add(it.enemy.id, Row::new(text, PUSH));
    });
    for (event, age) in moment.recent(Ticks(LINGER / 2)) {
        let (opacity, Some(who)) = (opacity(2.0 * age), event.target) else { continue };
        let text = match &event.what {
            What::Knockback(push) if who == Who::Player && told.insert(who.id()) => {
                arrow(push, event.at, opacity, canvas);
                strength(push)
            }
            What::Slam { against, speed, .. } => {
                let slammed = moment.journal.blows(event.tick).find_map(|it| match &it.what {
                    What::Damage { amount, weapon, .. }
                        if it.target == Some(who) && &**weapon == "slam" =>
                    {
                        Some(*amount)
                    }
                    _ => None,
                });
                format!("slammed a {against}: {speed:.1} m/s, {} damage", slammed.unwrap_or(0))
            }
            What::NoKnockback { reason } if told.insert(who.id()) => {
                format!("no push: {}", prose::no_push(*reason))
            }
            _ => continue,
        };
        cards.add(who.id(), Row { opacity, ..Row::new(text, PUSH) });
    }
}

fn strength(push: &Push) -> String {
    format!(
        "knockback {}: {:.1} m/s",
        (push.strength * 100.0).round() / 100.0,
        push.velocity.length()
    )
}

fn outcome(moment: &Moment, slide: &Slide) -> String {
    let (now, predicted) = (moment.now(), slide.start.distance(slide.predicted));
    match slide.erased_by(now) {
        Some(owner) => format!("no slide: {owner} took the body"),
        None if (slide.predicted - slide.start).dot(slide.push.direction) < 0.0 => {
            format!("only halted: {:.2} m closer", slide.distance(now))
        }
        None => format!("slid {:.2} of {predicted:.2} m", slide.distance(now)),
    }
}

/// Its tail is on the source, its tip on the body's centre, and its width tells the speed.
fn arrow(push: &Push, hit: glam::Vec2, opacity: f32, canvas: &mut Canvas) {
    let width = (1.5 + 0.4 * push.velocity.length()).min(6.5);
    let pen = Overlay::Knockback.pen(Layer::Air, width, opacity);
    let tail = hit
        - direction(push.from, hit).unwrap_or(push.direction)
            * push.from.distance(hit).max(SHORTEST);
    if push.from.distance(hit) < SHORTEST {
        canvas.line([tail, push.from], Overlay::Knockback.pen(Layer::Air, 1.0, opacity).dashed());
    }
    canvas.arrow(push.from, hit, pen);
    canvas.diamond(push.from, 5.5, pen);
}

fn track(moment: &Moment, slide: &Slide, opacity: f32, canvas: &mut Canvas) {
    let (now, radius) = (moment.now(), moment.sim.radius(slide.who));
    let pen = |width| Overlay::Knockback.pen(Layer::Air, width, opacity);
    let floor = |width| Overlay::Knockback.pen(Layer::Ground, width, opacity);
    canvas.ring(slide.predicted, radius + 2.0 / canvas.camera.scale, floor(1.6).dashed());
    canvas.line(slide.path(now), pen(1.0));
    let dot = 1.6 / canvas.camera.scale;
    for at in slide.path(now).skip(1).take(30) {
        canvas.disc(Layer::Air, at, dot, faded(PUSH, opacity));
    }
    if slide.landed(now) {
        let end = slide.end(now);
        canvas.ring(end, radius - 2.0 / canvas.camera.scale, floor(1.8));
        canvas.disc(Layer::Air, end, 2.6 * dot, faded(INK, opacity));
        canvas.disc(Layer::Air, end, 1.8 * dot, faded(PUSH, opacity));
    }
}
