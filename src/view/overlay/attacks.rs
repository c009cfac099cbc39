//! What enemies' attacks and tasks are doing, and why they are not doing more.

use glam::Vec2;

use super::{
    NEAREST, Overlay,
    cards::{Cards, Row},
    timers::both_units,
};
use crate::{
    lab::prose,
    sim::{ActorId, Beat, Doing, EnemyRef, Mind, Projectile, Task, Tick, Travel},
    tuning::{Attack, FlightPath, Form, Kind, Move, Ticks},
    view::{
        Canvas, Moment,
        canvas::Layer,
        shown::InView,
        theme::{CHALK, WINDUP},
    },
};

/// Each range is a large circle, so fewer are drawn.
const RANGES: usize = 4;

fn nearest(
    moment: &Moment,
    shown: &InView,
    most: usize,
    mut visit: impl FnMut(EnemyRef, &Kind, Vec2),
) {
    for seen in shown.near.iter().take(shown.room_for(most)) {
        moment
            .sim
            .enemy(seen.enemy.id, |it| visit(it, moment.sim.rules().kind(it.enemy.kind), seen.at));
    }
}

/// An attack's prefix, less the word that they nearly all end in.
fn short_name(attack: &Attack) -> &str {
    attack.name.strip_suffix("Attack").filter(|it| !it.is_empty()).unwrap_or(&attack.name)
}

/// Solid where the player's disc touches it, and dashed where it does not.
pub(super) fn ranges(moment: &Moment, shown: &InView, cards: &mut Cards, canvas: &mut Canvas) {
    let player = moment.sim.player().body.disc(moment.sim.rules().player.radius.get());
    let mut far_reaching = 0;
    nearest(moment, shown, NEAREST, |it, kind, at| {
        for attack in &kind.attacks {
            far_reaching += usize::from(attack.form != Form::Melee);
            if attack.form == Form::Melee || far_reaching <= shown.room_for(RANGES) {
                let (pen, reaches) = (
                    Overlay::Ranges.pen(Layer::Ground, 1.6, 0.9),
                    player.within(attack.range, it.body.at),
                );
                canvas.ring(at, attack.range, if reaches { pen } else { pen.dashed() });
            }
        }
        let ranges: Vec<String> =
            kind.attacks.iter().map(|it| format!("{} {}", short_name(it), it.range)).collect();
        if !ranges.is_empty() {
            cards.add(it.enemy.id, Row::new(ranges.join(", ") + " m", WINDUP));
        }
    });
}

/// The part of a move that is running, how much of it is left, and how long it is.
pub(in crate::view) fn stage(
    doing: &Doing,
    made: &Move,
    now: Tick,
) -> (&'static str, Ticks, Ticks) {
    match (doing.travel, doing.beat(made, now).0) {
        (Some(Travel::Rush { ends, .. }), _) => ("rush", ends.since(now), made.active()),
        _ if doing.winding => ("windup", doing.starts.since(now), made.windup),
        (_, Beat::Recovery) => ("recovery", doing.end(made).since(now), made.recovery),
        _ => ("strikes", (doing.starts + made.active()).since(now), made.active()),
    }
}

pub(super) fn timers(moment: &Moment, shown: &InView, cards: &mut Cards) {
    let now = moment.now();
    let timer = |name: String, left: Ticks, length: Ticks, opacity| Row {
        fill: Some(left.share_of(length)),
        opacity,
        ..Row::new(format!("{name} {}", both_units(left)), WINDUP)
    };
    let cooldown = moment.sim.player().cooldown;
    if cooldown.left(now) > Ticks::ZERO {
        cards.add(
            ActorId::PLAYER,
            timer("○ cooldown".into(), cooldown.left(now), cooldown.length(), 0.8),
        );
    }
    nearest(moment, shown, NEAREST, |it, kind, _| {
        for attack in &kind.attacks {
            let (name, cooling) = (short_name(attack), it.attacks.cooldown_left(attack.slot, now));
            let row = match it.attacks.under_way(kind) {
                Some((doing, made)) if doing.slot == attack.slot => {
                    let (part, left, length) = stage(doing, made, now);
                    timer(
                        if part == "rush" {
                            "▶ rush".into()
                        } else {
                            format!("▶ {name} {part}")
                        },
                        left,
                        length,
                        1.0,
                    )
                }
                _ if cooling > Ticks::ZERO => {
                    timer(format!("○ {name}"), cooling, attack.cooldown, 0.8)
                }
                _ => continue,
            };
            cards.add(it.enemy.id, row);
        }
        if let Some(touch) = kind.stats.touch.filter(|_| it.attacks.touch.ready > now) {
            cards.add(
                it.enemy.id,
                timer(
                    "○ touch".into(),
                    it.attacks.touch.ready.since(now),
                    touch.interval.ticks(),
                    0.8,
                ),
            );
        }
    });
}

/// An enemy's running task, in words.
pub(in crate::view) fn task_name(enemy: EnemyRef, kind: &Kind) -> String {
    match (enemy.brain.mind, enemy.brain.task) {
        (Mind::Off, _) => "AI off".to_owned(),
        (_, Task::Attack(slot)) => kind.attack(slot).name.to_string(),
        _ if enemy.brain.waiting => "waiting for a turn".to_owned(),
        (_, task) => task.to_string().to_lowercase(),
    }
}

pub(super) fn tasks(moment: &Moment, shown: &InView, cards: &mut Cards, canvas: &mut Canvas) {
    nearest(moment, shown, NEAREST, |it, kind, at| {
        cards.add(it.enemy.id, Row::new(format!("task: {}", task_name(it, kind)), CHALK));
        if let most @ 1.. = moment.sim.rules().combat.ai.attackers.get()
            && !kind.stats.boss
        {
            let pen = Overlay::Ai.pen(Layer::Ground, 2.0, 1.0);
            if it
                .attacks
                .under_way(kind)
                .is_some_and(|(doing, made)| doing.has_turn(made, moment.now()))
            {
                cards.add(it.enemy.id, Row::new(format!("▶ has a turn, of {most}"), WINDUP));
                canvas.ring(at, kind.radius() + 0.35, pen);
            } else if it.brain.waiting {
                canvas.ring(at, kind.radius() + 0.35, pen.dashed());
            }
        }
        for attack in &kind.attacks {
            if let Some(reason) = it.attacks.refusal(attack.slot) {
                let text = format!("✗ {}: {}", short_name(attack), prose::refusal(reason));
                cards.add(it.enemy.id, Row { opacity: 0.8, ..Row::new(text, CHALK) });
            }
        }
        if matches!(
            it.brain.task,
            Task::Wander | Task::Detour | Task::LineUp | Task::Retreat | Task::Escape
        ) {
            let pen = Overlay::Ai.pen(Layer::Ground, 1.2, 0.9);
            canvas.line([at, it.brain.spot], pen.dashed());
            canvas.diamond(it.brain.spot, 4.0, pen);
        }
    });
}

/// Each shot's way through the air, its track on the ground, and where it will stop.
pub(super) fn paths(moment: &Moment, shown: &InView, canvas: &mut Canvas) {
    let view = canvas.camera.visible();
    let mut shots = moment.sim.world().query::<&Projectile>();
    for shot in shots.iter().filter(|it| view.contains(it.at())).take(shown.room_for(NEAREST)) {
        let (flight, now) = (&shot.flight, shot.age.seconds());
        let end = flight
            .wall_between(now, flight.seconds, moment.sim.terrain())
            .unwrap_or(flight.seconds);
        let pen = Overlay::Paths.pen(Layer::Air, 1.2, 1.0);
        let pieces = if flight.path == FlightPath::Arc { 20 } else { 1_u8 };
        let times = (0..=pieces).map(|piece| end * f32::from(piece) / f32::from(pieces));
        canvas.line(times.map(|time| flight.at(time) + Vec2::Y * flight.height(time)), pen);
        canvas.line(
            [flight.at(now), flight.at(end)],
            Overlay::Paths.pen(Layer::Ground, 1.0, 0.8).dashed(),
        );
        canvas.line([flight.at(now), flight.at(now) + Vec2::Y * flight.height(now)], pen.dashed());
        canvas.diamond(flight.at(end), 4.5, pen);
    }
}
