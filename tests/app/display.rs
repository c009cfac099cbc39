//! What is drawn, at any size of window and for any length of time.

use agon::{
    sim::ActorId,
    view::{gpu::Pass, overlay::Overlay},
};
use egui::{Pos2, epaint::Primitive, pos2, vec2};
use macroquad::input::KeyCode::*;

use crate::{DUMMY, FRAME, Rig, WINDOW};

#[test]
fn overlays_stay_on_their_bodies_through_shake_resize_and_high_dpi() {
    let mut rig = Rig::scene(DUMMY);
    rig.app.shell.settings.overlays = [Overlay::Bodies].into();
    rig.tap(&[J]);
    rig.wait_until(|rig| !rig.events("damage").is_empty());
    for size in [WINDOW, vec2(900.0, 1100.0), WINDOW * 2.0] {
        let frame = rig.app.draw(&[], size);
        let [_, Pass::Sprites(decor, _), _, _, Pass::Shapes(air), ..] = &frame.passes[..] else {
            panic!()
        };
        let middle =
            |quad: &[macroquad::models::Vertex]| (quad[0].position + quad[2].position) / 2.0;
        let shadows: Vec<Pos2> =
            decor.vertices.chunks(4).map(middle).map(|it| pos2(it.x, it.y)).collect();
        let meshes = air.iter().filter_map(|it| {
            if let Primitive::Mesh(mesh) = &it.primitive { Some(mesh) } else { None }
        });
        let strokes: Vec<Pos2> =
            meshes.flat_map(|mesh| mesh.vertices.iter().map(|it| it.pos)).collect();
        assert!((frame.size * frame.pixels_per_point - size).length() < 0.1);

        let camera = rig.app.camera();
        assert_ne!(camera.centre, glam::Vec2::ZERO, "the view is shaking");
        let feet = camera.point(rig.sim().body(ActorId(1)).unwrap().at);
        assert!(shadows.iter().any(|shadow| shadow.distance(feet) < 0.5));
        for way in [vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(0.0, -1.0)] {
            let edge = feet + way * 0.35 * camera.scale;
            assert!(
                strokes.iter().any(|point| point.distance(edge) < 4.0),
                "no ring at {edge} in {size}"
            );
        }
    }
}

#[test]
fn the_camera_follows_the_player_across_an_arena_larger_than_the_screen() {
    let mut rig = Rig::scene(r#"{"arena": {"size": [200, 200]}, "player": {"at": [60, -40]}}"#);
    rig.send(&[]);
    let camera = rig.app.camera();
    assert_eq!(camera.centre, glam::vec2(60.0, -40.0));
    assert!(camera.visible().size().x < 50.0);
}

/// Text turns to boxes when the glyph atlas overflows, or when an update misses it.
#[test]
fn five_minutes_of_numbers_and_resizes_fit_the_glyph_atlas() {
    let mut rig = Rig::scene(DUMMY);
    rig.app.edit(&["player.knockback=0".parse().unwrap()]).unwrap();
    rig.tap(&[O]);
    let mut atlas = [0, 0];
    for second in 0..300_u16 {
        rig.app.edit(&[format!("player.attack={}", second + 1).parse().unwrap()]).unwrap();
        rig.app.update(&[agon::app::Input::Down(J), agon::app::Input::Up(J)], FRAME);
        rig.wait(59);
        let stretch = f32::from(second / 5 * 37 % 100) / 50.0;
        for (_, change) in rig.app.draw(&[], WINDOW * (0.6 + stretch)).glyphs.set {
            let ([x, y], [width, height]) = (change.pos.unwrap_or_default(), change.image.size());
            atlas = if change.is_whole() { [width, height] } else { atlas };
            assert!(
                x + width <= atlas[0] && y + height <= atlas[1] && atlas[1] <= 1024,
                "{atlas:?}"
            );
        }
    }
    assert!(rig.events("damage").len() > 200);
}

#[test]
fn any_window_size_and_zoom_draws() {
    let mut rig = Rig::built_in("menagerie");
    rig.wait(200);
    for keys in [
        &[O][..],
        &[Tab],
        &[T],
        &[Escape, U],
        &[Escape, H],
        &[Escape, Escape],
        &[Escape, Tab],
        &[Minus; 12],
        &[Equal; 24],
    ] {
        rig.tap(keys);
        for size in
            [vec2(0.0, 0.0), vec2(200.0, 3000.0), vec2(3000.0, 90.0), vec2(640.0, 360.0), WINDOW]
        {
            let frame = rig.app.draw(&[], size);
            let sprites = frame
                .passes
                .iter()
                .filter_map(|it| if let Pass::Sprites(all, _) = it { Some(all) } else { None });
            assert!(
                sprites.flat_map(|all| &all.vertices).all(|it| it.position.is_finite()),
                "{keys:?} at {size}"
            );
        }
    }
}
