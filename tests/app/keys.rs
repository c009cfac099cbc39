//! What the keys do, and rebinding them.

use agon::{
    app::{Input, Settings},
    view::{
        keys::{Bindings, Control, Key},
        overlay::Overlay,
    },
};
use glam::{Vec2, vec2};
use macroquad::input::KeyCode::*;
use strum::VariantArray;

use crate::Rig;

#[test]
fn no_key_does_two_things_and_the_actions_have_a_second() {
    let keys: Bindings = Bindings::default();
    let mut all: Vec<String> =
        Control::VARIANTS.iter().flat_map(|&it| keys.keys(it)).map(String::from).collect();
    let count = all.len();
    all.sort();
    all.dedup();
    assert_eq!(all.len(), count);
    for &control in Control::VARIANTS {
        assert!(keys.keys(control).len() > usize::from(control <= Control::KeepAim), "{control:?}");
    }
}

#[test]
fn the_arrows_and_second_keys_play_without_space() {
    let mut rig = Rig::scene("{}");
    rig.send(&[Input::Down(Up), Input::Down(Left), Input::Down(Z), Input::Down(X)]);
    rig.wait(2);
    assert_eq!((rig.events("dash").len(), rig.events("swing").len()), (1, 1));
    assert!(rig.sim().player().aim.abs_diff_eq(vec2(-1.0, 1.0).normalize(), 1e-6));
}

#[test]
fn the_aim_key_lets_the_player_back_away() {
    let mut rig = Rig::scene("{}");
    rig.send(&[Input::Down(L), Input::Down(A)]);
    rig.wait(20);
    assert!(rig.sim().player().body.at.x < -1.0);
    assert_eq!(rig.sim().player().aim, Vec2::X);
}

#[test]
fn letting_go_of_a_diagonal_unevenly_keeps_its_aim() {
    let mut rig = Rig::scene("{}");
    rig.send(&[Input::Down(W), Input::Down(D)]);
    for key in [W, D] {
        rig.wait(2);
        rig.send(&[Input::Up(key)]);
    }
    rig.wait(10);
    assert!(rig.sim().player().aim.abs_diff_eq(Vec2::ONE.normalize(), 1e-6));
    assert_eq!(rig.sim().player().heading, Vec2::ZERO);
}

#[test]
fn the_bow_reaches_between_two_directions_only_with_aim_assist() {
    for (assist, hits) in [(true, 1), (false, 0)] {
        let mut rig = Rig::scene(r#"{"spawns": [{"kind": "shade", "at": [6, 2.4], "ai": false}]}"#);
        rig.app.shell.settings.aim_assist = assist;
        rig.tap(&[Key3, J]);
        rig.wait(60);
        assert_eq!(rig.events("damage").len(), hits);
    }
}

#[test]
fn each_overlay_has_its_own_key_and_one_key_goes_through_all_and_none() {
    let mut rig = Rig::scene("{}");
    assert_eq!(
        rig.app.shell.settings.overlays,
        [Overlay::Knockback, Overlay::Stagger, Overlay::Freeze].into()
    );
    rig.tap(&[O]);
    for (key, &overlay) in
        [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, Key9, Key0].into_iter().zip(Overlay::VARIANTS)
    {
        assert!(rig.app.shell.settings.overlays.contains(&overlay));
        rig.tap(&[key]);
        assert!(!rig.app.shell.settings.overlays.contains(&overlay));
    }
    assert!(rig.app.shell.settings.overlays.is_empty());
}

#[test]
fn a_key_is_rebound_from_the_menu_and_swaps_with_its_old_owner() {
    let mut rig = Rig::scene("{}");
    // Pause menu, Settings, Keys, "Light attack", then the key.
    rig.tap(&[
        Escape, Down, Down, Down, Enter, Down, Down, Down, Enter, Down, Down, Down, Down, Enter, K,
    ]);
    let stored = Settings::parse("settings", rig.app.shell.settings.text().as_bytes()).unwrap();
    assert_eq!(stored.keys.keys(Control::Attack), [K, X].map(|it| Key::new(it).unwrap()));
    assert_eq!(stored.keys.keys(Control::Heavy), [J, C].map(|it| Key::new(it).unwrap()));
    rig.tap(&[Escape, Escape, Escape, K]);
    rig.wait(2);
    assert_eq!(rig.events("swing").len(), 1);
}

#[test]
fn typing_into_a_panel_neither_moves_nor_attacks() {
    let mut rig = Rig::scene("{}");
    rig.tap(&[T]);
    for (key, letter) in [(D, 'd'), (A, 'a'), (S, 's'), (H, 'h'), (Space, ' '), (J, 'j'), (R, 'r')]
    {
        rig.send(&[Input::Down(key), Input::Text(letter)]);
        rig.wait(5);
    }
    rig.tap(&[Escape, P]);
    rig.wait(35);
    assert!(rig.sim().now().0 >= 35);
    assert_eq!(rig.sim().player().body.at, Vec2::ZERO);
    assert!(rig.events("swing").is_empty() && rig.events("dash").is_empty());
}

/// Opens the dialog for the first or second key of the control in a row of the page of keys.
fn dialog(row: usize, second: bool) -> Rig {
    let mut rig = Rig::title();
    rig.click("Settings");
    rig.click("Keys");
    rig.tap(&vec![Down; row]);
    rig.tap(&[if second { Right } else { Left }, Enter]);
    rig
}

#[test]
fn enter_on_cancel_cancels_and_enter_can_still_be_bound() {
    let mut rig = dialog(6, false);
    rig.tap(&[Enter]);
    assert_eq!(
        (&*rig.app.status().screen, &rig.app.shell.settings.keys),
        ("Keys", &Bindings::default())
    );
    rig.tap(&[Enter]);
    rig.click("Use the Enter key");
    assert_eq!(rig.app.shell.settings.keys.control(Key::new(Enter).unwrap()), Some(Control::Dash));
}

#[test]
fn no_control_is_left_with_no_key() {
    let mut rig = dialog(Control::Bomb as usize, true);
    rig.tap(&[P]);
    assert!(rig.notices().contains("only key for: Pause"));
    assert_eq!(rig.app.shell.settings.keys, Bindings::default());
    rig.tap(&[X]);
    assert!(rig.notices().contains("That is now J"));
}

#[test]
fn a_key_that_the_player_bound_is_not_taken_by_a_newer_controls_default() {
    let keys = Settings::parse("old", br#"{"keys": {"dash": ["Key5"]}}"#).unwrap().keys;
    assert_eq!(
        (keys.control(Key::new(Key5).unwrap()), keys.keys(Control::CopyLink)),
        (Some(Control::Dash), vec![])
    );
}

#[test]
fn long_key_names_print_over_nothing() {
    let mut rig = Rig::title();
    for (key, second) in [(KpEnter, false), (RightShift, true)] {
        rig.app.shell.settings.keys.bind(Control::KeepAim, second, Key::new(key).unwrap()).unwrap();
    }
    rig.tap(&[H]);
    let words = rig.words();
    for (index, (text, place)) in words.iter().enumerate() {
        let over = words[..index].iter().find(|(_, other)| other.intersects(*place));
        assert!(over.is_none(), "{text} over {over:?}");
    }
}
