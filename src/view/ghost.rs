//! The what-if: blue figures that play the same inputs under the changed tuning.

use glam::Vec2;

use super::{
    Canvas, Moment,
    actors::{DETAILED, Look},
    art::{Finish, Pose, Stance},
    canvas::{Layer, Pen},
    theme::{self, CHALK, GHOST, INK},
};
use crate::tuning::Ticks;

/// A ghost this near to its original would only muddy it.
const APART: f32 = 0.02;
/// How many slides of each take are drawn, and how many of those are measured.
const SLIDES: (usize, usize) = (8, 2);

pub(super) fn draw_figures(moment: &Moment, canvas: &mut Canvas) {
    let Some(what_if) = moment.what_if else { return };
    let now = moment.now();
    for (&id, track) in what_if.changed.tracks.iter().take(2 * DETAILED) {
        let Some(end) = track.at(now) else { continue };
        if moment.sim.body(id).is_some_and(|body| body.at.distance(end) < APART) {
            continue;
        }
        let start = track.at(now.back(Ticks(1))).unwrap_or(end);
        let (at, look) = (start.lerp(end, moment.alpha), Look::of(track.who, moment));
        let slide = what_if
            .changed
            .slides()
            .rfind(|it| it.who == track.who && it.tick <= now && !it.landed(now));
        let pose = match slide {
            Some(it) => Pose::Stagger {
                progress: now.since(it.tick).0 as f32 / it.push.stagger.0.max(1) as f32,
            },
            None if start != end => Pose::Walk { stride: moment.seconds() * 1.5 },
            None => Pose::Idle { seconds: 0.0 },
        };
        let faces_left =
            if id.0 == 0 { moment.sim.player().aim.x < -0.1 } else { moment.player_at().x < at.x };
        let stance = look.stance(at, faces_left, Finish::Ghost, &canvas.camera);
        canvas.figures.figure(look.figure, pose, Stance { opacity: 0.7, ..stance }, None);
    }
}

/// Both takes' slides, side by side: solid for what happened, dashed for what would have.
pub(super) fn draw_paths(moment: &Moment, canvas: &mut Canvas) {
    let Some(what_if) = moment.what_if else { return };
    for (take, colour, side) in [(&what_if.base, CHALK, 1.0), (&what_if.changed, GHOST, -1.0)] {
        let (until, solid) = (take.until(), Pen::new(Layer::Air, 2.5, colour).outlined(INK));
        for (index, slide) in take.slides().rev().take(SLIDES.0).enumerate() {
            let across = slide.push.direction.perp()
                * if slide.push.direction.x < 0.0 { -side } else { side };
            let (offset, end) = (across * 4.0 / canvas.camera.scale, slide.end(until));
            let pen = if side < 0.0 { solid.dashed() } else { solid };
            canvas.line(slide.path(until).map(|at| at + offset), pen);
            canvas.line([end, end + offset * 3.5], solid);
            if index < SLIDES.1 {
                let beside = across * Vec2::new(42.0, 24.0) / canvas.camera.scale;
                let label = format!(
                    "{} {:.2} m",
                    if side < 0.0 { "if" } else { "was" },
                    slide.distance(until)
                );
                canvas.shout(end + beside, label, theme::strong(12.0), colour, 1.0);
            }
        }
    }
}
