//! Every drawing, checked through the quads that it becomes.

use crate::tuning::Style;
use glam::{Vec2, vec2};
use macroquad::color::{Color, WHITE};
use macroquad::texture::Image;

use super::*;

const STANCE: Stance = Stance {
    feet: Vec2::ZERO,
    scale: 1.0,
    faces_left: false,
    squash: 0.0,
    finish: Finish::Glaze,
    opacity: 1.0,
};

fn corners(figure: Figure, pose: Pose, stance: Stance) -> Vec<Vec2> {
    let mut sprites = Sprites::default();
    sprites.figure(figure, pose, stance, Prop::weapon("sword").map(Into::into));
    sprites.vertices.iter().map(|vertex| vertex.position.truncate()).collect()
}

/// The furthest that any corner moves between two poses, in metres.
fn travel(figure: Figure, from: Pose, to: Pose) -> f32 {
    let (from, to) = (corners(figure, from, STANCE), corners(figure, to, STANCE));
    from.iter().zip(to).map(|(from, to)| from.distance(to)).fold(0.0, f32::max)
}

#[test]
fn an_unknown_kind_gets_the_automaton() {
    assert_eq!(Figure::named("chimera").0.name, "generic");
    assert_eq!(Figure::named("hound").0.name, "hound");
}

#[test]
fn the_atlas_is_small_premultiplied_and_fit_for_mipmaps() {
    let image = Image::from_file_with_format(ATLAS_PNG, None).unwrap();
    assert!(ATLAS_PNG.len() < 300_000, "{} bytes", ATLAS_PNG.len());
    assert!(image.width.is_power_of_two() && image.height.is_power_of_two());
    assert!(image.get_image_data().iter().all(|&[r, g, b, a]| r.max(g).max(b) <= a));
}

#[test]
fn every_attack_shows_and_its_phases_join_up() {
    let rest = Pose::Anticipate { progress: 0.0, style: Style::Swing };
    let (drawn, struck) = (
        Pose::Anticipate { progress: 1.0, style: Style::Swing },
        Pose::Strike { progress: 1.0, style: Style::Swing },
    );
    for (name, figure) in Figure::all() {
        assert!(travel(figure, rest, drawn) > 0.2, "{name} gives no warning");
        assert!(travel(figure, drawn, struck) > 0.2, "{name} does not strike");
        assert!(
            travel(figure, drawn, Pose::Strike { progress: 0.0, style: Style::Swing }) < 0.01,
            "{name}"
        );
        assert!(
            travel(figure, struck, Pose::Recoil { progress: 0.0, style: Style::Swing }) < 0.01,
            "{name}"
        );
        assert!(
            travel(figure, Pose::Recoil { progress: 1.0, style: Style::Swing }, rest) < 0.01,
            "{name}"
        );
    }
}

#[test]
fn strides_loop() {
    for (name, figure) in Figure::all() {
        let walk = travel(figure, Pose::Walk { stride: 0.0 }, Pose::Walk { stride: 0.9999 });
        let rush = travel(figure, Pose::Rush { stride: 0.0 }, Pose::Rush { stride: 0.9999 });
        assert!(walk.max(rush) < 0.01, "{name} jumps between cycles");
    }
}

#[test]
fn facing_left_mirrors_about_the_feet() {
    let (player, pose) =
        (Figure::named("player"), Pose::Strike { progress: 0.2, style: Style::Swing });
    let left = corners(player, pose, Stance { faces_left: true, ..STANCE });
    for (left, right) in left.into_iter().zip(corners(player, pose, STANCE)) {
        assert!(left.abs_diff_eq(vec2(-right.x, right.y), 1e-5));
    }
}

#[test]
fn a_death_leaves_nothing() {
    let mut sprites = Sprites::default();
    sprites.figure(Figure::named("boar"), Pose::Death { progress: 1.0 }, STANCE, None);
    assert!(sprites.vertices.iter().all(|vertex| vertex.color == [0; 4]));
}

#[test]
fn a_prop_follows_its_heading_and_premultiplies_its_tint() {
    let mut sprites = Sprites::default();
    let half_clear = Color { a: 0.5, ..WHITE };
    sprites.prop(Prop::Meander, vec2(100.0, 50.0), vec2(20.0, 10.0), Vec2::Y, half_clear);
    assert_eq!(sprites.vertices[0].position.truncate(), vec2(105.0, 40.0));
    assert_eq!(sprites.vertices[2].position.truncate(), vec2(95.0, 60.0));
    assert_eq!(sprites.vertices[0].color, [128; 4]);
}
