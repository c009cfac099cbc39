//! Joins a posed figure's parts together, stands it on the ground, and breaks it when it dies.

use glam::{Affine2, Vec2};

use super::atlas::MOST_PARTS;
use super::pose::Pose;
use super::rig::{Gait, Key, Rig};
use crate::{
    sim::geometry::degrees_between,
    view::curves::{ease_out, smooth},
};

/// The share of a death spent toppling in one piece.
const TOPPLE: f32 = 0.3;

/// For each part, the transform from where it was drawn to where it is.
pub type Skeleton = [Affine2; MOST_PARTS];

pub fn assemble(rig: &Rig, pose: Pose, aiming: bool) -> Skeleton {
    let mut joints = [Affine2::IDENTITY; MOST_PARTS];
    for (joint, part) in joints.iter_mut().zip(rig.parts) {
        let key = part.aim.filter(|_| aiming).unwrap_or_else(|| pose.key(rig, part));
        *joint = key.about(part.pivot);
    }
    // Parts are in draw order, so a parent may come after its child.
    let mut skeleton = joints;
    for (placed, part) in skeleton.iter_mut().zip(rig.parts) {
        for ancestor in std::iter::successors(part.parent, |&index| rig.parts[index].parent) {
            *placed = joints[ancestor] * *placed;
        }
    }
    let rise = sunk(rig, &skeleton) + pose.leap() * rig.height;
    for placed in &mut skeleton {
        placed.translation.y -= rise;
    }
    if let Pose::Death { progress } = pose {
        shatter(rig, &mut skeleton, progress);
    }
    skeleton
}

/// Straightens the weapon arm toward a point. Gives the turn that lays a prop along the forearm,
/// unless the figure has no such arm.
pub fn stretch(rig: &Rig, skeleton: &mut Skeleton, target: Vec2) -> Option<f32> {
    let (hand, grip) =
        rig.parts.iter().enumerate().find_map(|(at, it)| Some((at, it.grip?.shift)))?;
    let (arm, elbow) = (rig.parts[hand].parent?, rig.parts[hand].pivot);
    let mut joint = skeleton[arm].transform_point2(rig.parts[arm].pivot);
    let way = (target - joint).try_normalize()?;
    for (index, end) in [(arm, elbow), (hand, grip)] {
        let (pivot, bone) = (rig.parts[index].pivot, end - rig.parts[index].pivot);
        let turn = degrees_between(bone, way).to_radians();
        skeleton[index] = Key { turn, shift: joint - pivot }.about(pivot);
        joint += way * bone.length();
    }
    Some(degrees_between(Vec2::X, grip - elbow).to_radians())
}

/// How much of the figure is left to see.
pub fn opacity(pose: Pose) -> f32 {
    match pose {
        Pose::Death { progress } => 1.0 - smooth((progress - 0.6) / 0.4),
        _ => 1.0,
    }
}

/// How far the lowest foot is below the ground. Undoing this gives a walk its bob.
fn sunk(rig: &Rig, skeleton: &Skeleton) -> f32 {
    let depths = rig.parts.iter().zip(skeleton).filter_map(|(part, placed)| {
        part.sole.map(|sole| placed.transform_point2(sole).y - sole.y)
    });
    depths.reduce(f32::max).unwrap_or(0.0)
}

fn shatter(rig: &Rig, skeleton: &mut Skeleton, progress: f32) {
    let lean = if rig.gait == Gait::Quadruped { -0.5 } else { -1.0 };
    let topple =
        Key::turned(lean * smooth(progress / TOPPLE)).about(Vec2::NEG_X * rig.radius / 2.0);
    let flight = ((progress - TOPPLE) / 0.5).clamp(0.0, 1.0);
    for (index, (placed, part)) in skeleton.iter_mut().zip(rig.parts).enumerate() {
        let toppled = topple * *placed;
        let centre = toppled.transform_point2((part.sprite.min + part.sprite.max) / 2.0);
        // Steps of the golden ratio scatter the sherds evenly, and the same way on every frame.
        let luck = (index as f32 * 0.618).fract() * 2.0 - 1.0;
        let spread = (0.3 * centre.x + luck * rig.radius) * ease_out(flight);
        let hop = rig.height * 0.5 * flight * (1.0 - flight);
        let fall = (-centre.y - 0.1 - 0.12 * luck) * flight * flight;
        let sherd = Key { turn: (luck - 0.6) * 1.6 * flight, shift: Vec2::new(spread, fall - hop) };
        *placed = sherd.about(centre) * toppled;
    }
}
