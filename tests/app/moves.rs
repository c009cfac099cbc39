//! The Moves panel, and holding a key.

use agon::{
    app::{Input, Request},
    sim::What,
};
use macroquad::input::KeyCode::*;

use crate::Rig;

fn panel() -> Rig {
    let mut rig = Rig::built_in("sandbox");
    rig.wait(10);
    rig.tap(&[Backslash]);
    rig.assert_shows("A move, on a loop");
    rig
}

/// The names of the events of the move's loop.
fn looped(rig: &mut Rig) -> Vec<String> {
    rig.wait(1);
    let timeline = rig.app.shell.panels.rehearsal().unwrap().timeline();
    let events = timeline.journal().events(Default::default()..=timeline.end());
    events.map(|it| it.what.name().into_owned()).collect()
}

#[test]
fn every_shipped_move_plays_and_lands_while_the_fight_stands_still() {
    let mut rig = panel();
    let (tick, rules) = (rig.sim().now(), rig.tuned().clone());
    let mut owners = agon::lab::Owner::all(&rules);
    // It opens on the sword, which is the last weapon.
    owners.rotate_left(rules.weapons.len() - 1);
    for owner in owners {
        rig.tap(&[Down]);
        for (made, _) in owner.moves(&rules) {
            let events = looped(&mut rig);
            let works =
                ["damage", "guard", "arrival"].iter().any(|it| events.contains(&it.to_string()));
            assert!(works, "{owner:?}, {}: {events:?}", made.name);
            rig.tap(&[Right]);
        }
        rig.tap(&[Up, Right]);
    }
    assert_eq!((rig.sim().now(), rig.edits()), (tick, Vec::new()));
}

#[test]
fn keys_and_the_mouse_move_and_stretch_a_strike_and_undo_takes_each_back() {
    let mut rig = panel();
    rig.tap(&[D, D, D, W]);
    rig.assert_shows("16 t from 3");
    let words = rig.find("16 t from 3").unwrap();
    let (body, end) =
        (words.left_center() - egui::vec2(60.0, 0.0), words.left_center() - egui::vec2(7.0, 0.0));
    let mut drag = |from: egui::Pos2| {
        let to = from + egui::vec2(50.0, 0.0);
        for input in [
            Input::Pointer(from),
            Input::Button(from, true),
            Input::Pointer(to),
            Input::Button(to, false),
        ] {
            rig.send(&[input]);
        }
        let strike = rig.tuned().weapon(rig.tuned().weapon_named("sword").unwrap()).light().strikes
            [0]
        .clone();
        rig.tap(&[Backspace]);
        (strike.at.0, strike.act.length().0)
    };
    assert!(matches!(drag(body), (5.., 16)));
    assert!(matches!(drag(end), (3, 18..)));
    rig.tap(&[Backspace; 4]);
    assert_eq!(rig.edits(), [""; 0]);
}

#[test]
fn a_new_chain_reaches_the_fight_a_link_and_the_config() {
    let mut rig = panel();
    rig.click("Add a move to this chain");
    rig.click("Add a strike");
    rig.tap(&[Right, Right, Enter]);
    rig.assert_shows("2 of 2: area");
    assert!(looped(&mut rig).contains(&"area".into()));

    let mut other = Rig::on(agon::app::Source::Link(rig.link()));
    assert_eq!(other.tuned().tree(), rig.tuned().tree());
    other.send(&[Input::Down(J)]);
    other.wait(140);
    let names = other.events("swing").into_iter().map(|it| {
        if let What::Swing { name, .. } = &it.what { name.to_string() } else { String::new() }
    });
    assert_eq!(Vec::from_iter(names.take(4)), ["light", "backhand", "finisher", "move1"]);

    rig.tap(&[PageDown, PageDown, PageDown, PageDown, Enter]);
    let saved =
        |it: &Request| matches!(it, Request::SaveConfig(files) if files[0].1.contains("move1"));
    assert!(rig.app.take_requests().iter().any(saved));
    rig.tap(&[PageUp, PageUp, PageUp, PageUp]);
    rig.click("Remove this move");
    assert_eq!(rig.edits(), [""; 0]);
}

#[test]
fn an_attack_with_no_strikes_gains_them_when_its_own_is_moved() {
    let mut rig = panel();
    while rig.find("Skeleton").is_none() {
        rig.tap(&[Right]);
    }
    rig.tap(&[D]);
    rig.assert_shows("at 31");
    assert!(looped(&mut rig).contains(&"meleeAttackHit".into()));
    rig.click("Remove this strike");
    rig.assert_shows("Refused: attacks.meleeAttack.strikes: 0 strikes");
}

#[test]
fn a_held_key_keeps_swinging_until_it_is_let_go_even_in_a_pause() {
    let mut rig = Rig::scene("{}");
    rig.send(&[Input::Down(J)]);
    rig.wait(70);
    rig.tap(&[P]);
    rig.send(&[Input::Up(J)]);
    rig.tap(&[P]);
    rig.wait(100);
    assert_eq!(rig.events("swing").len(), 3);
}

#[test]
fn the_lab_says_why() {
    let shows = |name: &str, ticks: u32, words: &[&str]| {
        let mut rig =
            Rig::on(agon::app::Source::Path(format!("examples/scenarios/moves/{name}.json")));
        rig.tap(&[P]);
        rig.app.session_mut().unwrap().run_to(agon::sim::Tick(ticks));
        rig.tap(&[P, I]);
        words.iter().for_each(|it| rig.assert_shows(it));
    };
    shows("shield-to-flank", 10, &["a shield that covers 60° to each side"]);
    shows("interrupt-and-slam", 5, &["will slam a wall: 5.7 m/s, 15 damage"]);
    shows(
        "interrupt-and-slam",
        14,
        &["slammed a wall: 5.7 m/s, 15 damage", "interrupted, since its poise broke"],
    );
    shows("three-hit-chain", 40, &["chain 40"]);

    let mut rig = Rig::scene("{}");
    rig.tap(&[J]);
    rig.wait(3);
    rig.tap(&[J]);
    rig.wait(10);
    rig.tap(&[Space]);
    rig.wait(3);
    rig.tap(&[P, I]);
    rig.assert_shows("attack: overtaken by a dash");
}
