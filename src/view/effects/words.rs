//! The numbers and words that float up from a fight. They start over heads, and keep off each other.

use egui::{Color32, Rect, vec2};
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
/// The share of a figure's height, from the top, over which a word thins.
const FACE: f32 = 0.3;
/// In points: how far one rises, and the places that it tries from just over a head.
const RISE: f32 = 12.0;
#[rustfmt::skip]
const SHIFTS: [(f32, f32); 12] = [
    (0.0, 0.0), (0.0, -24.0), (38.0, 0.0), (-38.0, 0.0), (0.0, -48.0), (76.0, 0.0), (-76.0, 0.0),
    (76.0, -24.0), (-76.0, -24.0), (0.0, -72.0), (90.0, 24.0), (-90.0, 24.0),
];

/// `events` are newest first, each with its age, and go back two lives. A word keeps the place that
/// was free when it began, so those that have gone since still count.
pub fn draw<'a>(
    moment: &Moment,
    events: impl Iterator<Item = (&'a Event, f32)>,
    canvas: &mut Canvas,
) {
    let camera = canvas.camera;
    let words = events.filter_map(|(event, age)| Some((word(moment, event)?, event, age)));
    let face = |it| camera.rect(it).split_top_bottom_at_fraction(FACE).0.shrink(4.0);
    let (faces, mut taken) =
        (Vec::from_iter(moment.figures().map(face)), Vec::<(Rect, f32)>::new());
    for ((who, text, colour, size), event, age) in
        Vec::from_iter(words.take(MOST)).into_iter().rev()
    {
        let (through, font) = (age / LIFE, theme::heading(size));
        let extent = canvas.galley(&text, font.clone()).size() * vec2(1.15, 0.9);
        let head = camera.point(event.at + Vec2::Y * (Look::of(who, moment.sim).height() + 0.45));
        let room = camera.view.shrink2(extent / 2.0 + vec2(0.0, RISE));
        let head = head.min(room.max).max(room.min);
        let places = SHIFTS.map(|(x, y)| Rect::from_center_size(head + vec2(x, y), extent));
        // Each older one is where it had risen to when this one began, unless it had gone by then.
        let is_free = |place: &Rect| {
            let mut others = taken.iter().map(|(it, older)| (it, (older - age) / LIFE));
            !others.any(|(it, lead)| lead < 1.0 && risen(*it, lead).intersects(*place))
        };
        let place = places
            .into_iter()
            .filter(|it| camera.view.contains_rect(*it))
            .find(is_free)
            .unwrap_or(places[0]);
        taken.push((place, age));
        if through < 1.0 {
            let place = risen(place, through);
            let most = if faces.iter().any(|it| it.intersects(place)) { 0.45 } else { 1.0 };
            canvas.words.push(place);
            canvas.shout(
                camera.ground(place.center()),
                text,
                font,
                colour,
                f32::min(most, 3.5 * (1.0 - through)),
            );
        }
    }
}

fn risen(place: Rect, through: f32) -> Rect {
    place.translate(vec2(0.0, -RISE * ease_out(through)))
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
