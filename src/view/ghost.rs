//! The what-if: blue figures that play the same inputs under the changed tuning.

use super::{
    Canvas, Moment,
    art::{Finish, Pose, Stance},
    shown::{DETAILED, Look},
};
use crate::{sim::Who, tuning::Ticks};

/// A ghost this near to its original would only muddy it.
const APART: f32 = 0.02;

pub(super) fn draw(moment: &Moment, canvas: &mut Canvas) {
    let Some(what_if) = moment.what_if else { return };
    let (now, tracks) = (moment.now(), what_if.changed.tracks.iter());
    let view = canvas.camera.visible().grown(2.0);
    for (&id, track) in
        tracks.filter(|(_, it)| it.at(now).is_some_and(|at| view.contains(at))).take(2 * DETAILED)
    {
        let Some(end) = track.at(now) else { continue };
        if moment.sim.body(id).is_some_and(|body| body.at.distance(end) < APART) {
            continue;
        }
        let start = track.at(now.back(Ticks(1))).unwrap_or(end);
        let (at, look) = (start.lerp(end, moment.alpha), Look::of(track.who, moment.sim));
        let slide = what_if
            .changed
            .slides()
            .rfind(|it| it.who == track.who && it.tick <= now && !it.landed(now));
        let pose = match slide {
            Some(it) => Pose::Stagger { progress: now.since(it.tick).share_of(it.push.stagger) },
            None if start != end => Pose::Walk { stride: moment.seconds() * 1.5 },
            None => Pose::Idle { seconds: 0.0 },
        };
        let faces_left = if track.who == Who::Player {
            moment.player_faces_left()
        } else {
            moment.player_at().x < at.x
        };
        let stance = look.stance(at, faces_left, Finish::Ghost, &canvas.camera);
        canvas.figures.figure(look.figure, pose, Stance { opacity: 0.7, ..stance }, None);
    }
}
