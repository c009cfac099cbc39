//! Menus, the Trials and the lessons.

use agon::{
    app::Input,
    sim::{Outcome, Tick},
    tuning::Difficulty,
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
    assert_eq!(opened.iter().filter(|name| name.starts_with("duel-")).count(), 13);
}

/// Plays each lesson as its words say to, with its rule on and then off, and measures what the
/// words promise.
#[test]
fn each_lesson_shows_what_it_says() {
    type Promise = fn(&Rig) -> bool;
    fn slides(rig: &Rig) -> Vec<(f32, f32)> {
        let (now, player) = (rig.sim().now(), rig.sim().player().body.at);
        let all = rig
            .session()
            .timeline()
            .journal()
            .slides(Tick::START..=now)
            .filter(|it| it.landed(now));
        all.map(|it| (it.distance(now), it.push.direction.dot((it.start - player).normalize())))
            .collect()
    }
    let lessons: [(&str, Promise); 7] = [
        ("lesson-stagger", |rig| rig.events("touchAttackHit").is_empty()),
        ("lesson-source", |rig| slides(rig).iter().all(|(_, away)| *away > 0.999)),
        ("lesson-medusa", |rig| slides(rig)[0].0 > 0.4),
        ("lesson-momentum", |rig| slides(rig)[0].0 > 0.5),
        ("lesson-windup", |rig| {
            rig.events("meleeAttackWindup")[0].tick
                < rig.events("meleeAttackHit").first().map_or(Tick(9999), |it| it.tick)
        }),
        ("lesson-charge", |rig| {
            !rig.events("chargeRushStart").is_empty() && !rig.events("noKnockback").is_empty()
        }),
        ("lesson-petrify", |rig| !rig.events("freezeResisted").is_empty()),
    ];
    let mut rig = Rig::title();
    rig.tap(&[Down, Enter, Enter]);
    for (name, promise) in lessons {
        assert_eq!(rig.app.status().scenario.as_deref(), Some(name));
        for rule_on in [true, false] {
            while rig.sim().now() < Tick(480) {
                let (sim, now) = (rig.sim(), rig.sim().now());
                let in_reach = sim
                    .enemy_ids()
                    .any(|id| sim.body(id).unwrap().at.distance(sim.player().body.at) < 1.8);
                let swings = match name {
                    "lesson-source" | "lesson-windup" => now > Tick(240),
                    _ => in_reach || name == "lesson-charge",
                };
                rig.app.update(
                    if swings { &[Input::Down(J), Input::Up(J)] } else { &[] },
                    crate::FRAME,
                );
            }
            assert_eq!(promise(&rig), rule_on, "{name}");
            rig.tap(&[V]);
        }
        rig.tap(&[Enter]);
    }
    assert_eq!(rig.app.status().screen, "Title");
}
