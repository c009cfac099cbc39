//! Frames, ticks, hit-stop and pauses.

use agon::{app::Input, sim::Tick, tuning::Ticks};
use macroquad::input::KeyCode::*;

use crate::{DUMMY, FRAME, Rig};

#[test]
fn a_fight_is_the_same_at_any_refresh_rate() {
    let hashes = [30.0, 60.0, 144.0, 240.0].map(|hertz| {
        let mut rig = Rig::built_in("menagerie");
        while rig.sim().now() < Tick(400) {
            rig.app.update(&[], 1.0 / hertz);
        }
        rig.app.session_mut().unwrap().seek(Tick(400));
        rig.sim().hash()
    });
    assert_eq!(hashes, [hashes[0]; 4]);
}

#[test]
fn ten_seconds_are_six_hundred_ticks_at_any_refresh_rate() {
    for hertz in [30, 60, 144, 240] {
        let mut rig = Rig::scene("{}");
        (0..10 * hertz).for_each(|_| rig.app.update(&[], 1.0 / hertz as f32));
        assert!(rig.sim().now().0.abs_diff(600) <= 1, "{} at {hertz} Hz", rig.sim().now());
    }
}

#[test]
fn a_minute_long_frame_runs_a_few_ticks_and_drops_the_rest() {
    let mut rig = Rig::scene("{}");
    rig.app.update(&[], 60.0);
    rig.wait(10);
    assert!((15..=17).contains(&rig.sim().now().0), "{}", rig.sim().now());
}

#[test]
fn a_press_and_release_on_a_frame_with_no_tick_acts_once() {
    let mut rig = Rig::scene("{}");
    rig.app.update(&[], FRAME / 4.0);
    let before = rig.sim().now();
    rig.app.update(&[Input::Down(J), Input::Up(J), Input::Down(W), Input::Up(W)], FRAME / 4.0);
    assert_eq!(rig.sim().now(), before);
    rig.wait(120);
    assert_eq!(rig.events("swing").len(), 1);
    assert_eq!(rig.sim().player().body.at, glam::vec2(0.0, 4.5 / 60.0), "one tick's walk");
}

#[test]
fn hit_stop_holds_the_fight_and_keeps_a_tap() {
    let mut rig = Rig::scene(DUMMY);
    rig.tap(&[J]);
    rig.wait_until(|rig| !rig.events("damage").is_empty());
    let hit = rig.sim().now();
    rig.wait(1);
    rig.tap(&[Space]);
    rig.wait(1);
    assert_eq!(rig.sim().now(), hit);
    rig.wait(60);
    assert_eq!(rig.events("dash").iter().map(|it| it.tick).collect::<Vec<_>>(), [hit.next()]);
}

#[test]
fn a_pause_in_a_windup_moves_no_timer() {
    let mut rig = Rig::built_in("duel-skeleton");
    rig.wait_until(|rig| !rig.events("meleeAttackWindup").is_empty());
    rig.wait(10);
    rig.tap(&[P]);
    let before = rig.sim().snapshot();
    rig.wait(600);
    assert!(rig.sim().snapshot() == before);
    rig.tap(&[P]);
    rig.wait(40);
    assert_eq!(
        rig.events("meleeAttackHit")[0].tick.since(rig.events("meleeAttackWindup")[0].tick),
        Ticks(30)
    );
}

#[test]
fn losing_focus_pauses_and_lets_go_of_the_keys() {
    let mut rig = Rig::scene("{}");
    rig.send(&[Input::Down(D), Input::Down(W)]);
    rig.wait(10);
    rig.send(&[Input::Blur]);
    let (tick, at) = (rig.sim().now(), rig.sim().player().body.at);
    rig.wait(30);
    assert_eq!(rig.sim().now(), tick);
    rig.tap(&[P]);
    rig.wait(30);
    assert!(at.x > 0.0 && rig.sim().now() > tick);
    assert_eq!(rig.sim().player().body.at, at);
}

#[test]
fn slow_motion_runs_fewer_ticks() {
    let mut rig = Rig::scene("{}");
    rig.tap(&[B, B]);
    rig.wait(240);
    assert!(rig.sim().now().0.abs_diff(60) <= 1);
}
