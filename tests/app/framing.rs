//! What the view holds.

use agon::view::feel::Effect;

use crate::Rig;

#[test]
fn every_fighter_stays_in_view_from_head_to_foot_and_the_view_never_jumps() {
    let mut rig = Rig::scene(
        r#"{"bot": {"skill": 0.9}, "player": {"at": [-9, 6]},
            "spawns": [{"kind": "zeus", "at": [9, 6]}, {"kind": "harpy", "at": [0, -6]}]}"#,
    );
    rig.app.shell.settings.effects_off.insert(Effect::Shake);
    let (mut scales, mut last) = (Vec::new(), None);
    while rig.sim().now().0 < 1500 {
        rig.wait(2);
        rig.send(&[]);
        let (camera, sim) = (rig.app.camera(), rig.sim());
        for at in sim.actors().filter_map(|who| sim.body(who.id())).map(|it| it.at) {
            let shown =
                [at, at + glam::Vec2::Y * 1.8].map(|it| camera.view.contains(camera.point(it)));
            assert_eq!(shown, [true; 2], "{at} on tick {}", sim.now());
        }
        let moved = last.replace(camera.centre).map_or(0.0, |it| it.distance(camera.centre));
        assert!(moved < 1.0, "by {moved} m on tick {}", sim.now());
        scales.push(camera.scale);
    }
    assert!(scales.iter().any(|&it| it > 1.3 * scales[0]), "it closes in: {scales:?}");
}

#[test]
fn with_reduced_motion_the_view_stands_still() {
    let mut rig =
        Rig::scene(r#"{"bot": {"skill": 0.9}, "spawns": [{"kind": "boar", "at": [9, 5]}]}"#);
    rig.app.shell.settings.reduced_motion = true;
    rig.words();
    let before = rig.app.camera();
    rig.wait(300);
    rig.words();
    assert_eq!(rig.app.camera(), before);
}

#[test]
fn zooming_goes_on_from_the_close_view() {
    let mut rig = Rig::after_a_hit();
    rig.words();
    let before = rig.app.camera().scale;
    rig.tap(&[macroquad::input::KeyCode::Equal]);
    assert!((rig.app.camera().scale / before - 1.25).abs() < 0.01);
}
