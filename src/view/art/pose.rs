//! How each part moves in each pose.

use glam::Vec2;

use super::rig::{Gait, Key, Part, Rig, Role};
use crate::{
    tuning::Style,
    view::curves::{ease_out, smooth, wave},
};

/// What a figure is doing. Every `progress` runs from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub enum Pose {
    /// Breathing, or hovering.
    Idle {
        /// Any running clock.
        seconds: f32,
    },
    /// Walking, or flying.
    Walk {
        /// Cycles so far, of two steps each.
        stride: f32,
    },
    /// Charging, head down.
    Rush {
        /// Cycles so far, of two steps each.
        stride: f32,
    },
    /// Drawing back for an attack.
    Anticipate {
        /// Most of the move comes early, so that the warning is long.
        progress: f32,
        /// Of the strike to come.
        style: Style,
    },
    /// The attack itself.
    Strike {
        /// The blow lands in the first third, and is then held.
        progress: f32,
        /// Of the strike.
        style: Style,
    },
    /// Returning from a strike to rest.
    Recoil {
        /// Of the strike that is over.
        style: Style,
        /// At 1 the figure is as drawn.
        progress: f32,
    },
    /// Thrown back by a hit.
    Stagger {
        /// At 1 the figure is as drawn.
        progress: f32,
    },
    /// Toppling, and breaking like a pot.
    Death {
        /// At 1 nothing is left.
        progress: f32,
    },
}

impl Pose {
    /// How far `part` has moved from where it was drawn, relative to its parent.
    pub(super) fn key(self, rig: &Rig, part: &Part) -> Key {
        match self {
            Pose::Idle { seconds } => idle(rig.gait, part, seconds),
            Pose::Walk { stride } => walk(rig.gait, part, stride, 1.0),
            Pose::Rush { stride } => rush(rig.gait, part, stride),
            Pose::Anticipate { progress, style } => {
                let progress = progress.clamp(0.0, 1.0);
                let tremble = 0.02 * progress * wave(progress * 6.0);
                ends(style, rig.gait, part).0.scaled(ease_out(progress * 1.4) + tremble)
            }
            Pose::Strike { progress, style } => {
                let (swung, (drawn, struck)) =
                    (ease_out(progress * 3.0), ends(style, rig.gait, part));
                drawn.scaled(1.0 - swung).plus(struck.scaled(swung))
            }
            Pose::Recoil { progress, style } => {
                ends(style, rig.gait, part).1.unwound().scaled(1.0 - smooth(progress))
            }
            Pose::Stagger { progress } => {
                reel(rig.gait, part).scaled(1.0 - smooth(progress * progress))
            }
            Pose::Death { .. } => reel(rig.gait, part),
        }
    }

    /// How far the feet are off the ground, as a share of the figure's height.
    pub(super) fn leap(self) -> f32 {
        match self {
            Pose::Rush { stride } => 0.025 * (1.0 - wave(2.0 * stride + 0.25)),
            _ => 0.0,
        }
    }
}

/// Where a part is drawn back to for a strike, and where the strike leaves it. A drawing has these
/// for its own blow, and the other styles are made from those.
fn ends(style: Style, gait: Gait, part: &Part) -> (Key, Key) {
    let (drawn, struck) = (part.windup, part.strike);
    let upright = if gait == Gait::Quadruped { 0.4 } else { 1.0 };
    let lean = |turn: f32, ahead: f32| Key { turn: turn * upright, shift: Vec2::X * ahead };
    let crouch = match part.role {
        Role::Body => lean(0.3, 0.0),
        Role::Leg => Key::turned(-0.75 * upright),
        Role::Shin => Key::turned(1.1 * upright),
        _ => Key::default(),
    };
    match (style, part.role) {
        (Style::Swing | Style::Shoot | Style::Spin, _) => (drawn, struck),
        (Style::Backhand, Role::Arm | Role::OffArm) => (struck, drawn),
        (Style::Backhand, Role::Body) => (lean(0.2, 0.0), lean(-0.12, 0.1)),
        (Style::Thrust, Role::Body) => (lean(-0.18, -0.14), lean(0.34, 0.24)),
        (Style::Thrust, Role::Arm) => (Key::turned(0.55), Key::turned(-0.6)),
        (Style::Thrust, Role::Leg) => {
            (drawn, struck.plus(Key::turned(if part.pivot.x > 0.0 { -0.55 } else { 0.15 })))
        }
        (Style::Smash, _) => (drawn.scaled(1.15), struck.plus(crouch.scaled(0.7))),
        (Style::Call, Role::Body | Role::Head) => (lean(0.15, 0.0), lean(-0.2, 0.0)),
        (Style::Call, Role::Arm | Role::OffArm) => (drawn.scaled(0.9), drawn.scaled(1.15)),
        (Style::Call, Role::Wing | Role::Tail) => (Key::turned(0.3), Key::turned(-0.5)),
        (Style::Spring, _) => (crouch, drawn.plus(crouch.scaled(0.6))),
        (Style::Guard, Role::OffArm) => (Key::turned(-0.2), Key::turned(-0.6)),
        (Style::Guard, _) => (crouch.scaled(0.2), crouch.scaled(0.4).plus(drawn.scaled(0.25))),
        (Style::Backhand | Style::Thrust | Style::Call, _) => {
            (drawn.scaled(0.5), struck.scaled(0.5))
        }
    }
}

fn idle(gait: Gait, part: &Part, seconds: f32) -> Key {
    let breath = wave(seconds * 0.45 + part.phase);
    match part.role {
        Role::Body if gait == Gait::Hover => {
            Key { turn: 0.03 * breath, shift: Vec2::Y * 0.04 * wave(seconds * 0.8) }
        }
        Role::Body => Key { turn: 0.0, shift: Vec2::Y * 0.008 * breath },
        Role::Head => Key::turned(0.035 * breath),
        Role::Arm | Role::OffArm => Key::turned(-0.045 * breath),
        Role::Wing => flap(seconds * 2.0 + part.phase),
        Role::Tail => Key::turned(0.12 * wave(seconds * 0.8 + part.phase)),
        Role::Leg | Role::Shin | Role::Fixed => Key::default(),
    }
}

/// `effort` is 1 for a walk, and more for a run.
fn walk(gait: Gait, part: &Part, stride: f32, effort: f32) -> Key {
    let cycle = stride + part.phase;
    let fold = effort * wave(cycle + 0.33).max(0.0);
    let reach = if gait == Gait::Biped { 0.5 } else { 0.38 };
    match (part.role, gait) {
        (Role::Body, Gait::Hover) => Key { turn: 0.14, shift: Vec2::Y * 0.04 * wave(cycle) },
        (Role::Body, Gait::Biped) => Key::turned(0.07 + 0.02 * wave(2.0 * cycle)),
        (Role::Body, Gait::Quadruped) => Key::turned(0.015 * wave(2.0 * cycle)),
        (Role::Leg | Role::Shin, Gait::Hover) => Key::turned(0.25 + 0.12 * wave(cycle)),
        (Role::Leg, _) => Key::turned(part.plumb - 0.08 - reach * effort * wave(cycle)),
        // A hock bends the other way from a knee.
        (Role::Shin, Gait::Quadruped) if part.pivot.x < 0.0 => Key::turned(-0.6 * fold),
        // The knee folds while the leg swings forward, and is straight while it bears weight.
        (Role::Shin, _) => Key::turned(part.plumb + fold),
        (Role::Head, _) => Key::turned(-0.04 + 0.03 * wave(2.0 * cycle + 0.2)),
        (Role::Arm, _) => Key::turned(0.16 * wave(cycle)),
        (Role::OffArm, _) => Key::turned(-0.12 * wave(cycle)),
        (Role::Wing, _) => flap(2.0 * stride + part.phase),
        (Role::Tail, _) => Key::turned(0.16 * wave(cycle)),
        (Role::Fixed, _) => Key::default(),
    }
}

fn rush(gait: Gait, part: &Part, stride: f32) -> Key {
    let run = match (part.role, gait) {
        // A gallop: each pair of legs moves nearly together, the forelegs against the hind.
        (Role::Leg | Role::Shin, Gait::Quadruped) => {
            let pair = if part.pivot.x > 0.0 { 0.0 } else { 0.5 };
            walk(gait, part, stride + pair - 0.8 * part.phase, 1.6)
        }
        (Role::Body, Gait::Quadruped) => Key::turned(-0.07 * wave(stride + 0.1)),
        // The arm lifts as the body leans, to keep its weapon off the ground.
        (Role::Arm, _) => walk(gait, part, stride, 1.6).plus(Key::turned(-0.2)),
        _ => walk(gait, part, stride, 1.6),
    };
    run.plus(part.rush)
}

fn reel(gait: Gait, part: &Part) -> Key {
    let upright = if gait == Gait::Quadruped { 0.5 } else { 1.0 };
    match part.role {
        Role::Body => Key { turn: -0.38 * upright, shift: Vec2::new(-0.08, 0.0) },
        Role::Head => Key::turned(-0.35),
        Role::Arm => Key::turned(-0.3),
        Role::OffArm => Key::turned(0.65),
        Role::Leg if part.pivot.x > 0.0 => Key::turned(-0.3),
        Role::Leg => Key::turned(0.15),
        Role::Shin => Key::turned(0.35),
        Role::Wing | Role::Tail => Key::turned(0.4),
        Role::Fixed => Key::default(),
    }
}

fn flap(cycle: f32) -> Key {
    Key::turned(0.45 * wave(cycle) - 0.2)
}
