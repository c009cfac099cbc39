//! Writes figures and props as quads.

use glam::{Affine2, Vec2, Vec4};
use macroquad::color::Color;
use macroquad::models::Vertex;

use super::rig::{Part, Sprite};
use super::{Figure, Finish, Pose, Prop, Stance, skeleton};

/// The body radius that ice crystals and plinths were drawn for, in metres.
const BASE_RADIUS: f32 = 0.5;
/// A weapon is drawn this much larger as it strikes.
const STRIKING: f32 = 1.35;

/// Quads to draw in order, with premultiplied blending, by a shader that does this:
///
/// ```glsl
/// vec4 c = texture2D(atlas, uv);
/// c.rgb = mix(c.rgb, normal.rgb * c.a, normal.w); // normal.w may exceed 1
/// c *= color;
/// ```
#[derive(Default)]
pub struct Sprites {
    /// Four a quad, to be indexed 0, 1, 2, 0, 2, 3.
    pub vertices: Vec<Vertex>,
}

/// The vertex attributes that colour a quad.
#[derive(Clone, Copy)]
struct Paint {
    color: [u8; 4],
    wash: Vec4,
}

impl Paint {
    fn new(finish: Finish, opacity: f32) -> Paint {
        Paint { color: [byte(opacity); 4], wash: finish.wash() }
    }
}

/// A weapon in a figure's hand.
#[derive(Clone, Copy)]
pub struct Held {
    /// Its drawing.
    pub prop: Prop,
    /// While it strikes, the point of the screen that the arm is stretched toward.
    pub toward: Option<Vec2>,
}

impl From<Prop> for Held {
    fn from(prop: Prop) -> Self {
        Self { prop, toward: None }
    }
}

impl Sprites {
    /// Adds a posed figure. `held` goes in its weapon hand, unless it has a weapon drawn in.
    pub fn figure(&mut self, figure: Figure, pose: Pose, stance: Stance, held: Option<Held>) {
        let rig = figure.0;
        let to_screen = stance.to_screen();
        let opacity = stance.opacity * skeleton::opacity(pose);
        let paint = Paint::new(stance.finish, opacity);
        let aiming = held.is_some_and(|it| it.prop.is_bow());
        let mut joints = skeleton::assemble(rig, pose, aiming);
        let target =
            held.and_then(|it| it.toward).map(|it| to_screen.inverse().transform_point2(it));
        let stretched = target.and_then(|it| skeleton::stretch(rig, &mut joints, it));
        for (part, placed) in rig.parts.iter().zip(joints) {
            let placed = to_screen * placed;
            // The prop goes first, so that the fist closes over its grip.
            if let (Some(Held { prop, .. }), Some(grip)) = (held, part.grip) {
                let at_rest = if aiming { level(rig.parts, part) } else { grip.turn };
                let size = Vec2::splat(if stretched.is_some() && !aiming { STRIKING } else { 1.0 });
                let turn = stretched.unwrap_or(at_rest);
                let in_hand = Affine2::from_scale_angle_translation(size, turn, grip.shift);
                self.quad(&prop.still().sprite, placed * in_hand, paint);
            }
            self.quad(&part.sprite, placed, paint);
        }
        if let Some(base) = stance.finish.base() {
            let fit = Affine2::from_scale(Vec2::splat(rig.radius / BASE_RADIUS));
            self.quad(&base.sprite, to_screen * fit, Paint::new(Finish::Glaze, opacity));
        }
    }

    /// Adds a figure at rest as a single quad, for crowds.
    #[inline]
    pub fn whole_figure(&mut self, figure: Figure, stance: Stance) {
        self.quad(&figure.0.whole, stance.to_screen(), Paint::new(stance.finish, stance.opacity));
    }

    /// Adds a prop with its origin `at` a point of the screen.
    ///
    /// `scale` is points per metre on each of the prop's own axes. `heading` is the unit vector
    /// that its x axis follows. `tint` has straight alpha, and white leaves the prop as drawn.
    pub fn prop(&mut self, prop: Prop, at: Vec2, scale: Vec2, heading: Vec2, tint: Color) {
        let placed = Affine2::from_cols(heading * scale.x, heading.perp() * scale.y, at);
        let alpha = tint.a.clamp(0.0, 1.0);
        let color = [tint.r * alpha, tint.g * alpha, tint.b * alpha, alpha].map(byte);
        self.quad(&prop.still().sprite, placed, Paint { color, wash: Vec4::ZERO });
    }

    #[inline(always)]
    fn quad(&mut self, sprite: &Sprite, placed: Affine2, paint: Paint) {
        let Sprite { min, max, uv_min, uv_max } = *sprite;
        let vertex = |corner, uv| Vertex {
            position: placed.transform_point2(corner).extend(0.0),
            uv,
            color: paint.color,
            normal: paint.wash,
        };
        self.vertices.extend_from_slice(&[
            vertex(min, uv_min),
            vertex(Vec2::new(max.x, min.y), Vec2::new(uv_max.x, uv_min.y)),
            vertex(max, uv_max),
            vertex(Vec2::new(min.x, max.y), Vec2::new(uv_min.x, uv_max.y)),
        ]);
    }
}

/// The turn that undoes the aiming of a hand and the arm above it, so that a bow shoots level.
fn level(parts: &[Part], hand: &Part) -> f32 {
    let arm = std::iter::successors(Some(hand), |part| part.parent.map(|index| &parts[index]));
    -arm.filter_map(|part| part.aim).map(|aim| aim.turn).sum::<f32>()
}

fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}
