//! The lab's time controls, panels and sandbox.

use agon::{
    app::{Input, Source},
    sim::{ActorId, Tick},
    tuning::Ticks,
    view::feel::Effect,
};
use macroquad::input::KeyCode::*;
use strum::VariantArray;

use crate::{FRAME, Rig, WINDOW};

#[test]
fn a_designer_hits_rewinds_retunes_sees_the_ghost_and_keeps_a_replay() {
    let mut rig = Rig::after_a_hit();
    let hit = rig.events("damage")[0].tick;
    rig.tap(&[LeftBracket]);
    assert_eq!(rig.sim().now(), hit);
    rig.set("player.knockback", "4");
    let slide = &rig.session().what_if().unwrap().differences()[0];
    assert!(
        (slide.base.unwrap() - 0.7989).abs() < 0.001
            && (slide.changed.unwrap() - 1.5978).abs() < 0.001,
        "{slide:?}"
    );

    // The ghost plays over and over, and nothing is lost meanwhile.
    let end = rig.session().timeline().end();
    rig.wait(300);
    assert_eq!(rig.session().timeline().end(), end);
    rig.tap(&[Escape, P]);
    rig.wait(40);
    assert_eq!(rig.events("retune")[0].tick, hit.next());
    assert_eq!(rig.sim().rules().player.knockback.get(), 4.0);

    rig.tap(&[Y]);
    let mut again = Rig::on(Source::Bytes("replay.json".into(), rig.saved().as_bytes().into()));
    again.wait_until(|it| it.session().loading().is_none());
    assert!(again.app.status().notice.unwrap().contains("match"));
    again.wait_until(|it| it.session().paused());
    assert_eq!(again.sim().hash(), rig.sim().hash());
}

#[test]
fn the_sandbox_and_a_saved_state_start_from_the_pause_not_from_where_the_ghost_has_got_to() {
    for keys in [&[U, Escape, P][..], &[Key7, Key8]] {
        let mut rig = Rig::after_a_hit();
        let paused = rig.sim().now();
        rig.set("player.knockback", "4");
        rig.wait(20);
        assert!(rig.sim().now() < paused);
        rig.tap(&[Escape]);
        rig.tap(keys);
        assert_eq!(rig.session().timeline().end(), paused);
    }
}

#[test]
fn an_invalid_value_is_refused_and_changes_nothing() {
    let mut rig = Rig::after_a_hit();
    let before = rig.tuned().clone();
    rig.set("combat.stagger", "-1");
    assert!(*rig.tuned() == before && rig.session().what_if().is_none());
    rig.tap(&[Backspace, Backspace]);
    rig.write("0.5");
    rig.tap(&[Enter]);
    assert_eq!(rig.tuned().combat.stagger.ticks(), Ticks(30));
}

#[test]
fn values_are_nudged_and_reverted_one_or_all() {
    let mut rig = Rig::after_a_hit();
    let defaults = rig.tuned().clone();
    rig.tap(&[T, Right, Right, Down, Left]);
    let combat = &rig.tuned().combat;
    assert_eq!((combat.stagger.written(), combat.damping.get()), (0.35, 4.75));
    rig.tap(&[Delete]);
    assert_eq!(rig.tuned().combat.damping.get(), 5.0);
    rig.tap(&[Tab, Tab, Enter]);
    assert!(*rig.tuned() == defaults);
}

#[test]
fn steps_and_jumps_move_through_the_recording_without_changing_it() {
    let mut rig = Rig::after_a_hit();
    let (end, hash) = (rig.sim().now(), rig.sim().hash());
    rig.tap(&[N, N, Comma, Period, Period]);
    assert_eq!(rig.sim().now(), end.back(Ticks(19)));
    rig.tap(&[LeftBracket, LeftBracket]);
    assert_eq!(rig.sim().now(), rig.events("damage")[0].tick, "there is no earlier hit");
    rig.tap(&[RightBracket, RightBracket]);
    assert_eq!((rig.sim().now(), rig.sim().hash()), (end, hash));
    rig.tap(&[M]);
    assert_eq!(rig.session().timeline().end(), end + Ticks(10));
}

#[test]
fn a_key_takes_over_a_playback_and_a_held_one_is_not_inherited() {
    let mut rig = Rig::scene("{}");
    rig.send(&[Input::Down(D)]);
    rig.wait(60);
    rig.send(&[Input::Up(D)]);
    rig.tap(&[N, N, N, P]);
    rig.wait(5);
    let at = rig.sim().player().body.at;
    rig.tap(&[J]);
    rig.wait(5);
    assert_eq!(rig.session().timeline().end(), rig.sim().now());
    assert!(rig.sim().now() < Tick(50));
    assert_eq!(rig.sim().player().body.at, at);
}

#[test]
fn a_state_saved_in_the_middle_of_a_slide_comes_back_even_after_a_restart() {
    let mut rig = Rig::after_a_hit();
    rig.tap(&[LeftBracket, Period, Period, Key7]);
    let saved = rig.sim().snapshot();
    assert_eq!(
        rig.sim().enemy(ActorId(1), |it| it.status.stagger.left(saved.tick())),
        Some(Ticks(13))
    );
    rig.tap(&[R]);
    rig.wait(30);
    rig.tap(&[P, Key8]);
    assert!(rig.sim().snapshot() == saved);
}

#[test]
fn a_restart_while_held_is_a_fresh_start_and_keeps_the_labs_settings() {
    let mut rig = Rig::built_in("lesson-petrify");
    rig.wait_until(|it| {
        it.sim().player().hold.covers(it.sim().now()) && it.events("rangedAttackFired").len() == 2
    });
    rig.tap(&[Tab, B, R]);
    assert!(rig.sim().snapshot() == Rig::built_in("lesson-petrify").sim().snapshot());
    assert!(rig.app.shell.panels.open && rig.session().speed() == 0.5);
}

#[test]
fn an_edit_outlives_a_restart() {
    let mut rig = Rig::after_a_hit();
    rig.set("player.speed", "6");
    rig.tap(&[Escape, R]);
    assert_eq!((rig.sim().now(), rig.sim().rules().player.speed.get()), (Tick::START, 6.0));
}

#[test]
fn no_effect_overlay_or_panel_changes_a_fight() {
    let mut plain = Rig::built_in("menagerie");
    plain.app.session_mut().unwrap().run_to(Tick(300));
    let mut drawn = Rig::built_in("menagerie");
    for frame in 0.. {
        if frame % 20 == 0 {
            drawn.app.shell.settings.effects_off =
                Effect::VARIANTS.iter().copied().skip(frame / 20 % 10).collect();
            drawn.tap(&[O, if frame % 60 == 0 { Tab } else { I }]);
        }
        drawn.app.update(&[], FRAME);
        drawn.app.draw(&[], WINDOW);
        if drawn.sim().now() >= Tick(300) {
            break;
        }
    }
    drawn.app.session_mut().unwrap().seek(Tick(300));
    assert_eq!(drawn.sim().hash(), plain.sim().hash());
}

#[test]
fn a_click_picks_an_actor_for_the_inspector() {
    let mut rig = Rig::built_in("sandbox");
    rig.tap(&[P]);
    let chest = rig.app.camera().point(glam::vec2(2.0, -2.2));
    rig.send(&[Input::Pointer(chest), Input::Button(chest, true)]);
    rig.assert_shows("heavy · I or a click");
    assert!(rig.app.shell.panels.open);
}

fn knockback(rig: &Rig) -> f32 {
    rig.tuned().player.knockback.get()
}

#[test]
fn a_result_is_typed_and_the_picked_value_follows() {
    let mut rig = Rig::built_in("knockback");
    rig.wait(90);
    rig.tap(&[T]);
    rig.write("player knockback");
    let ghost = |rig: &Rig| rig.session().what_if().unwrap().differences()[0].changed.unwrap();
    // With no what-if yet, and then in its table.
    for metres in [0.7, 0.25] {
        rig.write(&format!("={metres}"));
        rig.tap(&[Enter]);
        rig.wait(2);
        assert!((ghost(&rig) - metres).abs() < 0.001, "{}", rig.notices());
    }
    rig.click("0.25");
    rig.write("30");
    rig.tap(&[Enter]);
    rig.wait(2);
    assert!(
        rig.notices()
            .contains("No value of player.knockback gives 30.00 m. The nearest is 1.68 m."),
        "{}",
        rig.notices()
    );
}

#[test]
fn the_end_of_a_slide_is_pulled_and_one_undo_takes_the_whole_pull_back() {
    let mut rig = Rig::scene(
        r#"{"spawns": [{"kind": "boar", "at": [1.5, 0], "ai": false}], "script": [{"tick": 1, "do": "attack"}]}"#,
    );
    rig.wait(90);
    rig.tap(&[T]);
    rig.write("player knockback");
    rig.words();
    let camera = rig.app.camera();
    let end = rig.sim().body(agon::sim::ActorId(1)).unwrap().at;
    let spots = [0.0, 0.0, 0.3, 0.5].map(|more| camera.point(end + glam::Vec2::X * more));
    rig.drag(&spots);
    let slide = rig.session().what_if().unwrap().differences().remove(0);
    assert!((slide.change().unwrap() - 0.5).abs() < 0.011 && knockback(&rig) > 4.0, "{slide:?}");
    rig.click("Undo");
    assert_eq!(knockback(&rig), 2.0);
}

#[test]
fn in_a_horde_a_what_if_takes_some_frames_and_can_be_left_before_it_is_ready() {
    let mut rig = Rig::built_in("horde-1000");
    rig.wait(200);
    rig.tap(&[P]);
    let paused = rig.sim().now();
    rig.app.edit(&["combat.damping=9".parse().unwrap()]).unwrap();
    assert!(rig.app.status().working && !rig.app.status().what_if);
    rig.wait_until(|rig| rig.app.status().what_if);
    rig.app.edit(&["combat.damping=8".parse().unwrap()]).unwrap();
    rig.tap(&[P]);
    rig.wait(20);
    assert!(
        !rig.app.status().what_if
            && rig.sim().now() > paused
            && rig.sim().rules().combat.damping.get() == 8.0
    );
}

#[test]
fn a_replay_opens_in_the_lab_on_the_tick_that_is_asked_for() {
    let mut played = Rig::built_in("knockback");
    played.wait(90);
    played.tap(&[Y]);
    let mut rig = Rig::replay(&played.saved());
    rig.app.study(None, Tick(33)).unwrap();
    rig.load();
    assert!(rig.sim().now() == Tick(33) && rig.session().paused() && rig.app.shell.panels.open);
    assert!(rig.app.study(None, Tick(9000)).unwrap_err().to_string().contains("ends on tick"));
}
