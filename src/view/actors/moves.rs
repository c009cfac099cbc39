//! What a move looks like on whoever makes it. It is read from the strikes, so any move has a look.

use glam::Vec2;

use crate::{
    sim::{Beat, Doing, Struck, Tick, Travel, geometry::turned},
    tuning::{Move, Style},
    view::{
        Canvas, Moment,
        art::{Pose, Prop, Stance},
        canvas::{Layer, Pen, tint},
        shown::Look,
        theme::{CHALK, GLAZE, GOLD},
    },
};

/// In ticks: how long a strike is shown at the least, and the return from it.
const STRIKE: f32 = 9.0;
const RECOIL: f32 = 14.0;
/// How high a leap goes for each second that it lasts, and at the most, in metres.
const RISE: f32 = 3.2;
const HIGHEST: f32 = 3.0;

/// The pose of a move under way, or of the follow-through of the last strike.
pub fn pose(
    moment: &Moment,
    making: Option<(&Doing, &Move)>,
    struck: Option<Struck>,
) -> Option<Pose> {
    let beat = making.map(|(doing, made)| doing.beat(made, moment.now()));
    let after = struck
        .map(|it| (it.style, moment.age(it.on), (it.until.since(it.on).0 as f32).max(STRIKE)));
    let striking = after.filter(|&(_, age, shown)| age < shown);
    Some(match (beat, striking) {
        (Some((Beat::Strike, strike, progress)), _) if strike.act.length().0 > 1 => {
            Pose::Strike { progress, style: strike.act.style() }
        }
        (Some((Beat::Windup, strike, progress)), _) if striking.is_none() || progress > 0.5 => {
            Pose::Anticipate { progress, style: strike.act.style() }
        }
        (_, Some((style, age, shown))) => Pose::Strike { progress: age / shown, style },
        // A recovery is the time to punish, so the figure stays open for most of it.
        (Some((_, strike, progress)), _) => {
            Pose::Recoil { progress: progress * progress, style: strike.act.style() }
        }
        (None, None) => {
            let recent = after.map(|(style, age, shown)| (style, (age - shown) / RECOIL));
            let (style, progress) = recent.filter(|it| it.1 < 1.0)?;
            Pose::Recoil { progress, style }
        }
    })
}

/// Lifts a figure that is leaping, and turns one that is spinning.
pub fn carry(
    stance: &mut Stance,
    pose: Pose,
    travel: Option<Travel>,
    moment: &Moment,
    canvas: &Canvas,
) {
    if let Some(Travel::Leap { began, ends, .. }) = travel {
        let length = ends.since(began);
        let through = (moment.age(began) / length.0.max(1) as f32).min(1.0);
        let height = (RISE * length.seconds()).min(HIGHEST) * 4.0 * through * (1.0 - through);
        stance.feet.y -= height * canvas.camera.scale;
    }
    if let Pose::Strike { progress: 0.25..0.75, style: Style::Spin } = pose {
        stance.faces_left = !stance.faces_left;
    }
}

/// Draws the guard of a move, if one is up.
pub fn guard(
    at: Vec2,
    radius: f32,
    (doing, made): (&Doing, &Move),
    now: Tick,
    canvas: &mut Canvas,
) {
    if let Some((guard, _)) = doing.guard(made, now) {
        cover(at, radius, (doing.aim.heading, guard.arc.get()), guard.parry, canvas);
    }
}

/// A guard or a shield: an arc over exactly the degrees that it covers.
pub fn cover(at: Vec2, radius: f32, (facing, arc): (Vec2, f32), bright: bool, canvas: &mut Canvas) {
    let from = turned(facing, -arc / 2.0);
    let pen = Pen::new(Layer::Air, 4.0, if bright { GOLD } else { CHALK }).outlined(GLAZE);
    canvas.line(canvas.arc(at, radius + 0.22, from, arc), pen);
}

/// A round shield, held out the way that it faces, and so narrower when seen from its side.
pub fn shield(at: Vec2, look: Look, facing: Vec2, canvas: &mut Canvas) {
    let middle = at + facing * Vec2::new(1.0, 0.4) * look.radius + Vec2::Y * look.height() * 0.42;
    let size =
        Vec2::new(1.0 - 0.45 * facing.x.abs(), 1.0) * look.height() * 0.5 * canvas.camera.scale;
    for (share, colour) in [(1.0, GLAZE), (0.86, CHALK), (0.7, GLAZE), (0.3, GOLD)] {
        canvas.figures.prop(
            Prop::Disc,
            canvas.camera.spot(middle),
            size * share,
            Vec2::X,
            tint(colour, 1.0),
        );
    }
}
