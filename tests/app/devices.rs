//! The mouse, the pad, other layouts and the list of commands.

use agon::{
    app::{Input, PadState, Request, Settings},
    sim::geometry::{degrees_between, turned},
    view::{
        feel::Effect,
        keys::{Button, Control, Device},
        overlay::Overlay,
    },
};
use glam::{Vec2, vec2};
use macroquad::input::KeyCode::*;
use strum::VariantArray;

use crate::{DUMMY, FRAME, Rig};

impl Rig {
    fn pad(&mut self, state: PadState) {
        self.send(&[Input::Pad(Some(state))]);
    }

    fn buttons(&mut self, all: &[Button]) {
        for &button in all {
            self.pad(PadState::holding([button]));
            self.pad(PadState::default());
        }
    }

    /// Brings the pointer from elsewhere to a point of the arena.
    fn point_at(&mut self, ground: Vec2) -> egui::Pos2 {
        self.send(&[]);
        let at = self.app.camera().point(ground);
        self.send(&[Input::Pointer(at + egui::vec2(30.0, 0.0)), Input::Pointer(at)]);
        at
    }

    fn aim(&self) -> f32 {
        degrees_between(Vec2::X, self.sim().player().aim)
    }

    fn rumbles(&mut self) -> usize {
        self.app.take_requests().iter().filter(|it| matches!(it, Request::Rumble(_))).count()
    }

    /// Saves a replay, and checks that it plays as it was recorded.
    fn assert_replays(&mut self) -> String {
        self.tap(&[Y]);
        let text = self.saved();
        let again = Self::replay(&text);
        assert_eq!(again.session().run().departure(), None);
        assert_eq!(again.session().timeline().end(), self.session().timeline().end());
        text
    }
}

fn sticks(left: Vec2, right: Vec2) -> PadState {
    PadState { left, right, buttons: 0 }
}

#[test]
fn the_mouse_aims_between_the_eight_ways_and_its_buttons_attack() {
    let mut rig = Rig::scene(r#"{"player": {"at": [0, 0], "upgraded": true}}"#);
    let at = rig.point_at(turned(Vec2::X, 113.0) * 3.0);
    rig.click_at(at);
    rig.wait(1);
    assert!((rig.aim() - 113.0).abs() < 0.6, "{}", rig.aim());
    rig.wait(60);
    rig.send(&[Input::SecondButton(true), Input::SecondButton(false), Input::Down(D)]);
    rig.wait(30);
    assert_eq!(rig.events("swing").len(), 2);
    assert!(rig.aim() > 120.0, "it stays on the pointer as they walk");
    assert!(!rig.app.shell.panels.open);
    rig.assert_shows("Right click");

    rig.tap(&[J]);
    rig.wait(1);
    assert_eq!((rig.aim(), rig.app.status().device), (0.0, Device::Keys));
    rig.assert_replays();
}

#[test]
fn a_knock_on_the_mouse_does_not_take_the_aim() {
    let mut rig = Rig::scene("{}");
    for x in [300.0, 303.0, 298.0] {
        rig.send(&[Input::Pointer(egui::pos2(x, 300.0))]);
        rig.wait(2);
    }
    assert_eq!((rig.aim(), rig.app.status().device), (0.0, Device::Keys));
}

#[test]
fn a_click_is_the_labs_when_time_is_stopped_or_a_keyboard_player_has_it_open() {
    for (keys, mouse_first, picks) in
        [(&[P][..], true, true), (&[Tab], false, true), (&[Tab], true, false)]
    {
        let mut rig = Rig::scene(DUMMY);
        if mouse_first {
            let away = rig.point_at(vec2(-3.0, 0.0));
            rig.click_at(away);
            rig.wait(40);
        }
        rig.tap(keys);
        let chest = rig.point_at(vec2(1.3, 0.6));
        rig.click_at(chest);
        rig.wait(20);
        assert_eq!(rig.events("damage").len(), usize::from(!picks), "{keys:?} {mouse_first}");
        assert!(rig.app.shell.panels.open);
    }
}

#[test]
fn a_pad_alone_goes_from_the_title_through_a_fight_and_its_menu() {
    let mut rig = Rig::title();
    rig.buttons(&[Button::Down, Button::Up, Button::South]);
    assert_eq!(rig.app.status().scenario.as_deref(), Some("trials"));
    rig.assert_shows("Left stick");
    rig.buttons(&[Button::West]);
    rig.wait(30);
    rig.buttons(&[Button::South]);
    rig.wait(2);
    assert_eq!(["swing", "dash"].map(|it| rig.events(it).len()), [1, 1]);
    for (button, screen) in
        [(Button::Start, "Paused"), (Button::East, "fight"), (Button::Select, "Commands")]
    {
        rig.buttons(&[button]);
        assert_eq!(rig.app.status().screen, screen);
    }
    rig.tap(&[Escape]);
    rig.assert_shows("WASD");
}

#[test]
fn sticks_have_dead_zones_and_walk_and_aim_apart() {
    let mut rig = Rig::scene(r#"{"player": {"at": [0, 0]}}"#);
    rig.buttons(&[Button::LeftTrigger]);
    rig.pad(sticks(vec2(0.12, -0.12), vec2(0.0, 0.3)));
    rig.wait(30);
    assert_eq!((rig.sim().player().body.at, rig.aim()), (Vec2::ZERO, 0.0));

    let mut speed = |throw: f32| {
        rig.pad(sticks(turned(Vec2::X, 30.0) * throw, turned(Vec2::X, -101.0)));
        rig.wait(10);
        rig.sim().player().body.velocity
    };
    let (slow, fast) = (speed(0.45), speed(0.95));
    assert!((fast.length() - rig.sim().rules().player.speed.get()).abs() < 1e-3);
    assert!((slow.length() / fast.length() - 0.4).abs() < 1e-3);
    assert!((degrees_between(Vec2::X, fast) - 30.0).abs() < 0.1 && (rig.aim() + 101.0).abs() < 0.1);
    rig.pad(PadState::default());
    rig.wait(1);
    assert_eq!(rig.sim().player().body.velocity, Vec2::ZERO);
    rig.assert_replays();
}

#[test]
fn sticks_that_never_rest_leave_a_recording_room_for_two_hours() {
    let mut rig = Rig::scene("{}");
    for frame in 0..1200 {
        let way = |speed: f32| turned(Vec2::X, speed * frame as f32);
        rig.app.update(&[Input::Pad(Some(sticks(way(3.3), way(-2.1))))], FRAME);
    }
    let replay: serde_json::Value = serde_json::from_str(&rig.assert_replays()).unwrap();
    let each_second = replay["replay"]["inputs"].as_array().unwrap().len() / 20;
    assert!(each_second > 10 && each_second * 7200 < agon::scenario::MAX_INPUTS, "{each_second}");
}

#[test]
fn unplugging_the_pad_in_use_pauses_and_lets_go() {
    let mut rig = Rig::scene("{}");
    rig.pad(PadState { left: Vec2::X, ..PadState::holding([Button::West]) });
    rig.wait(5);
    rig.send(&[Input::Pad(None)]);
    assert!(rig.app.status().screen == "Paused" && rig.notices().contains("unplugged"));
    let at = rig.sim().player().body.at;
    rig.tap(&[Enter]);
    rig.wait(60);
    assert_eq!((rig.sim().player().body.at, rig.events("swing").len()), (at, 1));

    rig.send(&[Input::Pad(None)]);
    assert_eq!(rig.app.status().screen, "fight", "the keys are in use now");
}

#[test]
fn a_hit_rumbles_only_a_pad_in_use_with_the_switch_on() {
    let mut rig = Rig::after_a_hit();
    assert_eq!(rig.rumbles(), 0);
    for expected in [1, 0] {
        rig.tap(&[R]);
        rig.buttons(&[Button::West]);
        rig.wait(30);
        assert_eq!((rig.events("damage").len(), rig.rumbles()), (1, expected));
        rig.app.shell.settings.effects_off.insert(Effect::Rumble);
    }
}

#[test]
fn a_held_stick_repeats_in_a_menu_and_a_button_is_rebound_by_the_pad_alone() {
    let mut rig = Rig::title();
    rig.click("Settings");
    rig.pad(sticks(Vec2::NEG_X, Vec2::ZERO));
    assert_eq!(rig.app.shell.settings.volume, 5);
    rig.wait(60);
    assert_eq!(rig.app.shell.settings.volume, 0);

    rig.buttons(&[Button::Down; 4]);
    rig.buttons(&[Button::South]);
    rig.buttons(&[Button::Down; 4]);
    rig.buttons(&[Button::South, Button::Start]);
    assert_eq!(rig.app.shell.settings.buttons, Default::default());
    rig.buttons(&[Button::South, Button::South]);
    let stored = Settings::parse("settings", rig.app.shell.settings.text().as_bytes()).unwrap();
    let does = [Button::South, Button::West].map(|it| stored.buttons.control(it));
    assert_eq!(does, [Some(Control::Attack), Some(Control::Dash)]);
}

#[test]
fn mashing_dash_does_not_dismiss_the_result() {
    let mut rig = Rig::on(agon::app::Source::Link("?scenario=trials&set=player.health=1".into()));
    rig.wait_until(|it| it.sim().outcome().is_some());
    for _ in 0..20 {
        rig.buttons(&[Button::South]);
        rig.wait(12);
    }
    assert_eq!(rig.app.status().screen, "Result");
    rig.wait(40);
    rig.buttons(&[Button::South]);
    assert_eq!(rig.app.status().screen, "fight");
}

#[test]
fn hints_are_in_the_players_layout_and_a_keys_own_letter_is_not_typed() {
    let mut rig = Rig::scene("{}");
    rig.send(&[(W, 'z'), (A, 'q'), (Key1, '&')].map(|(key, letter)| Input::Legend(key, letter)));
    rig.assert_shows("ZQSD");
    assert!(rig.find("&").is_none());
    rig.send(&[Input::Down(T), Input::Text('е'), Input::Legend(T, 'е'), Input::Up(T)]);
    rig.assert_shows("Type to search");
    rig.assert_shows("Е");
}

#[test]
fn every_control_that_does_not_play_is_found_by_its_name() {
    let mut rig = Rig::scene("{}");
    let mut search = |words: &str| {
        rig.send(&[Input::Down(Slash), Input::Text('/'), Input::Up(Slash)]);
        rig.write(words);
        let found = rig.words().iter().any(|(it, _)| it == words);
        rig.tap(&[Escape]);
        found
    };
    let all =
        Control::VARIANTS.iter().filter(|&&it| it >= Control::Restart && it != Control::Commands);
    all.for_each(|it| assert!(search(it.label()), "{it:?}"));
    assert!(!search("Dash"));
}

#[test]
fn overlays_are_switched_with_no_f_row() {
    let mut rig = Rig::scene("{}");
    rig.tap(&[Slash]);
    rig.write("LOG ev");
    rig.tap(&[W, Enter]);
    assert_eq!(rig.app.status().screen, "fight");
    rig.tap(&[GraveAccent, Enter, Down, Down, Down, Enter, GraveAccent]);
    let on = [Overlay::Stagger, Overlay::Freeze, Overlay::Bodies, Overlay::Log];
    assert_eq!(
        (&*rig.app.status().screen, &rig.app.shell.settings.overlays),
        ("fight", &on.into())
    );
}

#[test]
fn a_new_player_has_few_hints_and_the_lab_has_its_own() {
    let mut rig = Rig::built_in("trials");
    rig.send(&[]);
    let bottom = rig.app.camera().view.max.y;
    let hints = rig.words().iter().filter(|(_, place)| place.min.y >= bottom).count() / 2;
    assert!((6..=9).contains(&hints), "{hints}");
    ["knockback", "stagger", "freeze"].into_iter().for_each(|it| rig.assert_shows(it));
    assert!(rig.find("save replay").is_none());
    rig.tap(&[Tab]);
    rig.assert_shows("save replay");
}

#[test]
fn at_640_by_400_text_is_legible_and_on_the_screen() {
    let mut rig = Rig::title();
    for keys in [&[][..], &[Enter], &[Escape], &[H], &[H, Escape, Tab], &[T], &[Escape, U]] {
        rig.tap(keys);
        rig.app.draw(&[], egui::vec2(640.0, 400.0));
        rig.app.draw(&[], egui::vec2(640.0, 400.0));
        let frame = rig.app.draw(&[], egui::vec2(640.0, 400.0));
        let (scale, screen) =
            (frame.pixels_per_point, egui::Rect::from_min_size(egui::Pos2::ZERO, frame.size));
        assert!(11.5 * scale >= 9.0);
        for (words, place) in
            rig.app.canvas().transcript.iter().flatten().filter(|it| !it.0.is_empty())
        {
            assert!(
                screen.expand(1.0).contains_rect(*place),
                "after {keys:?}, `{words}` is at {place:?}"
            );
        }
    }
}

#[test]
fn a_held_stick_walks_on_through_a_key_and_a_pad_is_ignored_in_another_window() {
    let mut rig = Rig::scene("{}");
    rig.pad(sticks(Vec2::X, Vec2::ZERO));
    rig.tap(&[R]);
    rig.point_at(vec2(-3.0, 0.0));
    rig.wait(20);
    assert!(rig.sim().player().body.at.x > 1.0);

    rig.send(&[Input::Blur]);
    rig.buttons(&[Button::Start]);
    assert_eq!(rig.app.status().screen, "fight");
    rig.send(&[Input::Focus]);
    rig.buttons(&[Button::Start, Button::South]);
    assert!(!rig.app.status().paused);
}

#[test]
fn clicking_on_does_not_dismiss_the_result() {
    let mut rig = Rig::on(agon::app::Source::Link("?scenario=trials&set=player.health=1".into()));
    let away = rig.point_at(vec2(-7.0, 0.0));
    rig.click_at(away);
    rig.wait_until(|it| it.sim().outcome().is_some());
    while rig.app.status().screen == "fight" {
        rig.click_at(away);
        rig.wait(12);
    }
    rig.click("Retry the wave");
    assert_eq!(rig.app.status().screen, "Result");
    rig.wait(40);
    rig.click("Retry the wave");
    assert_eq!(rig.app.status().screen, "fight");
}
