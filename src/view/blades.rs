//! A blade in motion: where its point is, and the trail that it leaves.

use egui::Color32;
use glam::Vec2;

use super::{
    Canvas, Moment,
    canvas::{Layer, Pen},
    feel::Effect,
    theme::{BLOOD, CREAM, GLAZE, GOLD, faded},
};
use crate::sim::{Hitbox, Who, geometry::turned};

/// A blade is drawn this far up from the ground that it sweeps, to be level with the bodies.
const HEIGHT: f32 = 0.65;
/// How many degrees of a sweep its trail covers.
const TRAIL: f32 = 130.0;

/// A blade as it is drawn, between two ticks.
struct Stroke {
    hilt: Vec2,
    along: Vec2,
    progress: f32,
}

impl Stroke {
    fn of(hitbox: &Hitbox, moment: &Moment) -> Option<Self> {
        let hilt = moment.place(&moment.sim.body(hitbox.owner().id())?) + Vec2::Y * HEIGHT;
        let ahead = (1.0 - moment.alpha) / hitbox.blade.seconds.ticks().0 as f32;
        let progress = (hitbox.progress(moment.now()) - ahead).clamp(0.0, 1.0);
        Some(Self { hilt, along: turned(hitbox.aim, hitbox.angle(progress)), progress })
    }
}

/// The point of the player's newest blade, which their arm follows.
pub(super) fn point_of_players(moment: &Moment) -> Option<Vec2> {
    let mut all = moment.sim.world().query::<&Hitbox>();
    let hitbox = all.iter().filter(|it| it.owner() == Who::Player).max_by_key(|it| it.since)?;
    Stroke::of(hitbox, moment).map(|it| it.hilt + it.along * hitbox.blade.reach())
}

/// Draws the trail. The weapon itself is in its owner's hand.
pub(super) fn draw(moment: &Moment, hitbox: &Hitbox, canvas: &mut Canvas) {
    let stroke = Stroke::of(hitbox, moment).filter(|_| moment.effects.contains(&Effect::Trails));
    let Some(Stroke { hilt, along, progress }) = stroke else { return };
    let (reach, heavy) = (hitbox.blade.reach(), hitbox.heavy());
    let colour = match hitbox.owner() {
        Who::Player if heavy => GOLD,
        Who::Player => CREAM,
        Who::Enemy(_) => BLOOD,
    };
    let edge = Pen::new(Layer::Air, if heavy { 3.0 } else { 1.5 }, colour).outlined(GLAZE);
    if hitbox.blade.sweep.get() == 0.0 {
        let side = along.perp() * hitbox.blade.width.get() / 2.0;
        let [base, belly, point] = [0.3, reach * 0.7, reach].map(|it| hilt + along * it);
        let bright = faded(colour, 0.85 * (1.0 - progress));
        let tail = (base, base, Color32::TRANSPARENT);
        canvas.ribbon(
            Layer::Ground,
            [tail, (belly + side, belly - side, bright), (point, point, bright)],
        );
        return canvas.line([belly + side, point, belly - side], edge);
    }
    // A crescent that thins and fades behind the edge, even on the sweep's first tick.
    let swept = (hitbox.angle(progress) - hitbox.angle(-0.25)).clamp(-TRAIL, TRAIL);
    let inner = if heavy { 0.35 } else { 0.55 };
    let rungs = (0..=16_u8).map(|step| {
        let back = f32::from(step) / 16.0;
        let spoke = turned(along, -swept * back) * reach;
        let thinned = inner + (0.95 - inner) * back;
        (hilt + spoke, hilt + spoke * thinned, faded(colour, 0.8 * (1.0 - back)))
    });
    canvas.ribbon(Layer::Ground, rungs);
    canvas.line(canvas.arc(hilt, reach, along, -swept * 0.8), edge);
}
