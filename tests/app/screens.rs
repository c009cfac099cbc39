//! Menus, the Trials and the lessons.

use agon::{
    app::Input,
    sim::{Outcome, Tick},
    tuning::Difficulty,
    view::feel::Effect,
};
use macroquad::input::KeyCode::*;

use crate::Rig;

#[test]
fn the_title_leads_to_the_trials_on_the_chosen_difficulty() {
    let mut rig = Rig::title();
    rig.tap(&[Right, Enter]);
    assert_eq!(rig.app.status().scenario.as_deref(), Some("trials"));
    assert_eq!(rig.sim().difficulty(), Difficulty::Hard);
}

#[test]
fn the_mouse_works_the_menus() {
    let mut rig = Rig::title();
    let sandbox = egui::pos2(640.0, 515.0);
    for input in [
        Input::Pointer(sandbox),
        Input::Pointer(sandbox),
        Input::Button(sandbox, true),
        Input::Button(sandbox, false),
    ] {
        rig.send(&[input]);
    }
    assert_eq!(rig.app.status().scenario.as_deref(), Some("sandbox"));
}

#[test]
fn a_defeat_shows_the_result_and_the_wave_can_be_retried() {
    let mut rig = Rig::title();
    rig.tap(&[Enter]);
    rig.wait_until(|it| it.app.status().screen == "Result");
    assert_eq!(rig.sim().outcome(), Some(Outcome::Defeat));
    rig.tap(&[J, Space]);
    assert_eq!(rig.app.status().screen, "Result", "mashing must not dismiss it");
    rig.tap(&[R]);
    rig.wait(10);
    assert_eq!(
        (rig.sim().outcome(), rig.sim().player().vitals.health, rig.sim().waves().started),
        (None, 100, 1)
    );
    assert!(rig.sim().now() > Tick(5));
}

#[test]
fn every_scenario_in_the_menu_opens_and_draws() {
    let mut opened = Vec::new();
    loop {
        let mut rig = Rig::title();
        rig.tap(&[Down, Down, Down, Enter]);
        opened.iter().for_each(|_| rig.app.update(&[Input::Down(Down)], 0.0));
        rig.tap(&[Enter, O]);
        let name = rig.app.status().scenario.unwrap();
        if opened.contains(&name) {
            break;
        }
        opened.push(name);
    }
    assert_eq!(opened.iter().filter(|name| name.starts_with("duel-")).count(), 14);
}

#[test]
fn esc_puts_the_result_aside_and_brings_it_back() {
    let mut rig = Rig::built_in("trials");
    rig.wait_until(|it| it.app.status().screen == "Result");
    rig.tap(&[Escape]);
    rig.assert_shows("Esc shows the result");
    rig.tap(&[Escape]);
    assert_eq!(rig.app.status().screen, "Result");
}

#[test]
fn an_outcome_on_a_stepped_tick_shows_its_result() {
    let mut rig = Rig::built_in("trials");
    rig.tap(&[P]);
    while rig.sim().outcome().is_none() {
        rig.app.update(&[Input::Down(M)], 0.0);
    }
    rig.assert_shows("Fallen");
    rig.tap(&[P]);
    rig.wait(110);
    assert_eq!(rig.app.status().screen, "Result");
}

#[test]
fn resume_resumes_after_the_window_has_lost_the_keys() {
    let mut rig = Rig::scene("{}");
    rig.send(&[Input::Blur]);
    rig.tap(&[Escape, Enter]);
    assert!(!rig.session().paused());
}

#[test]
fn with_sound_off_menus_are_silent() {
    let sounds = |off: &[Effect]| {
        let mut rig = Rig::title();
        rig.app.shell.settings.effects_off.extend(off);
        rig.tap(&[Down]);
        rig.app.take_requests().len()
    };
    assert_eq!((sounds(&[]), sounds(&[Effect::Sound])), (1, 0));
}

#[test]
fn a_page_is_headed_as_its_row_is() {
    for row in ["Lessons", "Arenas and duels", "Settings", "Help"] {
        let mut rig = Rig::title();
        rig.click(row);
        assert_eq!(rig.app.status().screen, row);
    }
}
