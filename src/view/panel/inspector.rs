//! One actor: who has been moving it, what its attacks are doing, and what the last hit did.

use egui::{Align2, Color32, Painter, Rect, RichText, Shape, Stroke, Ui, pos2, vec2};
use glam::Vec2;

use super::{Lab, heading, meter, reserve, small};
use crate::{
    lab::{Cell, Sample, Watch, prose},
    scenario::report::ActorState,
    sim::{EnemyRef, Motion, Sim, Who},
    tuning::Ticks,
    view::{
        keys::Control,
        overlay::{stage, task_name},
        theme::{self, CREAM, FADED, GOLD, PUSH, UMBER},
    },
};

/// How many of the latest spells of ownership are spelled out.
const SPELLS: usize = 5;

pub(super) fn show(ui: &mut Ui, lab: &Lab) {
    let sim = lab.timeline.sim();
    let who = lab.actor;
    ui.horizontal_wrapped(|ui| {
        let name = if who == Who::Player { "The player".into() } else { prose::subject(who, sim) };
        ui.label(RichText::new(name).font(theme::heading(18.0)));
        let key = lab.keys.cap(Control::Inspect);
        small(ui, format!("{} · {key} or a click picks another", sim.name(who)), FADED);
    });
    match ActorState::of(sim, who.id()) {
        Some(state) => {
            let (health, Vec2 { x, y }, speed) = (state.health, state.at, state.velocity.length());
            small(ui, format!("Health {health} · at {x:.2}, {y:.2} · {speed:.2} m/s"), CREAM);
        }
        None => match lab.timeline.journal().death_of(who, sim.now()) {
            Some(tick) => small(ui, format!("Slain on tick {tick}"), CREAM),
            None => small(ui, "It is not in the fight on this tick.", FADED),
        },
    }
    last_hit(ui, lab);
    ownership(ui, lab.watch);
    match who {
        Who::Player => player(ui, sim),
        Who::Enemy(enemy) => sim.enemy(enemy.id, |it| attacks(ui, it, sim)).unwrap_or_default(),
    }
}

fn last_hit(ui: &mut Ui, lab: &Lab) {
    heading(ui, "Last hit");
    match prose::last_hit(lab.actor.id(), lab.timeline.sim(), lab.timeline.journal()) {
        Some(words) => {
            drop(ui.label(RichText::new(words + ".").font(theme::strong(13.0)).color(PUSH)))
        }
        None => small(ui, "Nothing has hurt it yet.", FADED),
    }
    let (who, sim, journal) = (lab.actor, lab.timeline.sim(), lab.timeline.journal());
    let reasons =
        [prose::why_interrupted(who, sim, journal), prose::why_guarded(who, sim, journal)];
    reasons.into_iter().flatten().for_each(|words| small(ui, words + ".", CREAM));
    if let Some(words) = prose::lost_press(sim, journal).filter(|_| who == Who::Player) {
        heading(ui, "Last press that came to nothing");
        small(ui, words + ".", CREAM);
    }
}

fn look(owner: Motion) -> (Color32, &'static str) {
    meter::look(match owner {
        Motion::Rush | Motion::Leap | Motion::Lunge => Cell::Rush,
        Motion::Stun => Cell::Stun,
        Motion::Attack => Cell::Active,
        Motion::Stagger => Cell::Stagger,
        Motion::Freeze => Cell::Freeze,
        Motion::Windup => Cell::Windup,
        Motion::Steer => Cell::Free,
    })
}

fn ownership(ui: &mut Ui, watch: &Watch) {
    heading(ui, "Speed, and who owned the velocity");
    let samples = watch.samples();
    let whole = reserve(ui, 96.0);
    let (plot, strip) = whole.split_top_bottom_at_y(whole.max.y - 17.0);
    speeds(ui.painter(), plot.with_max_y(plot.max.y - 2.0), samples);
    meter::strip(ui.painter(), strip, samples, |it| it.claims.first().copied(), look);

    for spell in samples.chunk_by(|a, b| a.claims == b.claims).rev().take(SPELLS) {
        let Some((&owner, overridden)) = spell[0].claims.split_first() else { continue };
        let losers: Vec<String> = overridden.iter().map(Motion::to_string).collect();
        let over = if losers.is_empty() {
            String::new()
        } else {
            format!(", over {}", losers.join(" and "))
        };
        let ticks = format!("{}–{}", spell[0].tick, spell[spell.len() - 1].tick);
        small(
            ui,
            format!("{ticks}:  {owner} for {}{over}", spell.len()),
            if owner == Motion::Steer { FADED } else { look(owner).0 },
        );
    }
}

/// A step for each tick, with the current one at the right.
fn speeds(painter: &Painter, plot: Rect, samples: &[Sample]) {
    let top = samples.iter().map(|it| it.speed).fold(1.0, f32::max).ceil();
    // The line keeps below the label of the top speed.
    let inner = plot.with_min_y(plot.min.y + 17.0).with_max_y(plot.max.y - 3.0);
    let width = plot.width() / Watch::SPAN.0 as f32;
    let steps = samples.iter().rev().zip(0_u8..).flat_map(|(sample, back)| {
        let x = plot.max.x - width * f32::from(back);
        let y = inner.max.y - inner.height() * sample.speed / top;
        [pos2(x, y), pos2(x - width, y)]
    });
    let (points, pen) = (Vec::from_iter(steps), Stroke::new(1.5, PUSH));
    painter.rect_filled(plot, 2.0, UMBER);
    painter.extend(points.array_windows().map(|&ends| Shape::line_segment(ends, pen)));
    painter.hline(plot.x_range(), inner.min.y, Stroke::new(0.5, theme::faded(FADED, 0.5)));
    let corner = plot.min + vec2(4.0, 2.0);
    painter.text(corner, Align2::LEFT_TOP, format!("{top} m/s"), theme::body(10.5), FADED);
}

fn attacks(ui: &mut Ui, it: EnemyRef, sim: &Sim) {
    let (now, kind) = (sim.now(), sim.rules().kind(it.enemy.kind));
    heading(ui, "Task");
    small(ui, task_name(it, kind), CREAM);
    if !kind.stats.phases.is_empty() {
        small(
            ui,
            format!("phase {} of {}", it.condition.phase(), kind.stats.phases.len() + 1),
            CREAM,
        );
    }
    heading(ui, "Attacks");
    for attack in &kind.attacks {
        let cooling = it.attacks.cooldown_left(attack.slot, now);
        let (state, colour) = match it.attacks.under_way(kind) {
            Some((doing, made)) if doing.slot == attack.slot => {
                let (part, left, _) = stage(doing, made, now);
                (format!("{part}, {left} ticks left"), GOLD)
            }
            _ if !attack.allowed_in(it.condition.phase()) => {
                ("not in this phase".to_owned(), FADED)
            }
            _ => (readiness(cooling), CREAM),
        };
        small(ui, format!("{}: {state}", attack.name), colour);
        let refusal =
            it.attacks.refusal(attack.slot).map_or("none since it last started", prose::refusal);
        small(ui, format!("    range {} m · last refusal: {refusal}", attack.range), FADED);
    }
    let touch = it.attacks.touch;
    if kind.stats.touch.is_some() || kind.stats.charge.is_some() {
        let state = if touch.on { readiness(touch.ready.since(now)) } else { "off".to_owned() };
        small(ui, format!("touch: {state}; {} hit(s) since it was switched on", touch.hits), CREAM);
    } else if kind.attacks.is_empty() {
        small(ui, "None.", FADED);
    }
}

fn readiness(left: Ticks) -> String {
    if left == Ticks::ZERO { "ready".to_owned() } else { format!("ready in {left} ticks") }
}

fn player(ui: &mut Ui, sim: &Sim) {
    let (now, player) = (sim.now(), sim.player());
    heading(ui, "Attacks");
    let weapon = sim.rules().weapon_name(player.weapon);
    small(ui, format!("{weapon}: {}", readiness(player.cooldown.left(now))), CREAM);
    small(ui, format!("dash: {}", readiness(player.dash_ready.since(now))), CREAM);
    let (immune, held) = (player.immunity.left(now), player.hold.left(now));
    small(ui, format!("immune for {immune} ticks, held for {held}"), CREAM);
}
