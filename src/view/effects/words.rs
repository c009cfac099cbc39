//! The numbers and words that float up from a fight. They keep off faces, and off each other.

use egui::{Color32, Rect};
use glam::Vec2;

use super::MOST;
use crate::{
    lab::prose,
    sim::{Action, Event, Miss, NoPush, PressRefusal, Stage, What, Who, Wound},
    view::{
        Canvas, Moment,
        curves::ease_out,
        feel::Effect,
        shown::Look,
        theme::{self, BLOOD, CHALK, CREAM, GOLD, STAGGER},
    },
};

/// How many ticks one lasts.
pub const LIFE: f32 = 50.0;
/// The share of a figure's height, from the top, that no word covers.
const FACE: f32 = 0.3;

/// `events` are newest first, each with its age.
pub fn draw<'a>(
    moment: &Moment,
    events: impl Iterator<Item = (&'a Event, f32)>,
    canvas: &mut Canvas,
) {
    let camera = canvas.camera;
    let words = events.filter_map(|(event, age)| Some((word(moment, event)?, event, age)));
    let faces = moment.figures().map(|it| camera.rect(it).split_top_bottom_at_fraction(FACE).0);
    let mut taken = Vec::from_iter(faces.chain(canvas.covered.iter().copied()));
    for ((who, text, colour, size), event, age) in
        Vec::from_iter(words.take(MOST)).into_iter().rev()
    {
        let (through, font) = ((age / LIFE).min(1.0), theme::heading(size));
        let over = Look::of(who, moment.sim).height() + 0.5 + 0.45 * ease_out(through);
        let extent = canvas.galley(&text, font.clone()).size() * egui::vec2(1.1, 0.85);
        let first = Rect::from_center_size(camera.point(event.at + Vec2::Y * over), extent);
        let steps =
            [-2.0, -1.0, 0.0, 1.0, 2.0].map(|x| [-3.0, -2.0, -1.0, 0.0, 1.0].map(|y| (x, y)));
        let mut shifts =
            Vec::from_iter(steps.concat().into_iter().map(|(x, y)| egui::vec2(x * 34.0, y * 21.0)));
        shifts.sort_by(|a, b| a.length_sq().total_cmp(&b.length_sq()));
        let mut places = shifts.into_iter().map(|it| first.translate(it));
        let free = |it: &Rect| {
            camera.view.contains_rect(*it) && !taken.iter().any(|other| other.intersects(*it))
        };
        let place = places.find(free).unwrap_or(first);
        taken.push(place);
        canvas.words.push(place);
        canvas.shout(camera.ground(place.center()), text, font, colour, 3.5 * (1.0 - through));
    }
}

/// Whom an event's word floats over, the word, its colour and its size.
fn word(moment: &Moment, event: &Event) -> Option<(Who, String, Color32, f32)> {
    let small = |who: Option<Who>, text: &str, colour| Some((who?, text.to_owned(), colour, 13.0));
    let loud = |who: Option<Who>, text: &str, colour| Some((who?, text.to_owned(), colour, 22.0));
    match &event.what {
        What::Damage { amount, wound: Wound { heavy, .. }, .. }
            if moment.effects.contains(&Effect::Numbers) =>
        {
            let colour = if event.target? == Who::Player {
                BLOOD
            } else if *heavy {
                GOLD
            } else {
                CREAM
            };
            Some((event.target?, amount.to_string(), colour, if *heavy { 24.0 } else { 18.0 }))
        }
        What::Attack { stage: Stage::Whiff { reason: Miss::Invulnerable }, .. } => {
            small(event.source, "dodged", CREAM)
        }
        What::Attack { stage: Stage::Whiff { reason: Miss::Guarded }, .. } => None,
        What::Guarded { .. } => small(event.target, "guarded", CHALK),
        What::Parried { .. } => loud(event.target, "PARRY", CHALK),
        What::PoiseBroken => loud(event.target, "BROKEN", STAGGER),
        What::Dazed { .. } => loud(event.target, "DAZED", STAGGER),
        What::Slam { .. } => loud(event.target, "SLAM", GOLD),
        What::PhaseStart { phase } => loud(event.source, &format!("PHASE {phase}"), BLOOD),
        What::Attack { stage: Stage::Whiff { .. }, .. } => small(event.source, "whiff", CREAM),
        What::NoKnockback { reason: NoPush::Armored } => small(event.target, "armored", CHALK),
        What::FreezeResisted => small(event.target, "resisted", CHALK),
        What::Freeze { kind, .. } if event.target == Some(Who::Player) => {
            small(event.target, prose::frozen(*kind), CHALK)
        }
        What::Pickup { loot, upgrade, healed } => {
            small(event.source, &prose::pickup(loot, *upgrade, *healed), GOLD)
        }
        What::PressRefused { press: Action::Heavy, reason: reason @ PressRefusal::NotUpgraded }
        | What::PressRefused { reason: reason @ PressRefusal::NoneLeft, .. } => {
            small(event.source, prose::press_refusal(*reason), CREAM)
        }
        _ => None,
    }
}
