//! What the lab says is so.

use agon::{
    app::{Input, Keyholder},
    sim::{ActorId, Tick},
    view::overlay::Overlay,
};
use macroquad::input::KeyCode::*;
use strum::VariantArray;

use crate::Rig;

#[test]
fn on_a_killing_blow_the_inspector_has_the_victim_and_afterward_the_meter_moves_on() {
    let mut rig = Rig::scene(
        r#"{"tuning": {"player": {"attack": 35}}, "spawns": [
            {"kind": "shade", "at": [1.3, 0], "ai": false}, {"kind": "boar", "at": [-4, 0], "ai": false}]}"#,
    );
    rig.tap(&[J]);
    rig.wait(300);
    rig.tap(&[LeftBracket, I]);
    for words in
        ["Slain on tick 4", "Sword hit Shade for 35: a killing blow", "it ended in a death"]
    {
        rig.assert_shows(words);
    }
    assert!(rig.find("Boar").is_none());
    rig.tap(&[RightBracket]);
    assert!(rig.find("Boar").is_some() && rig.find("Shade").is_none());
}

#[test]
fn on_a_wound_the_inspector_has_the_player() {
    let mut rig = Rig::built_in("duel-skeleton");
    rig.wait_until(|it| !it.events("damage").is_empty());
    rig.wait(20);
    rig.tap(&[LeftBracket, I]);
    rig.assert_shows("Sword hit the player for");
}

#[test]
fn the_fight_never_runs_while_a_panel_has_the_keys() {
    let state = |rig: &Rig| (rig.app.status().keys, rig.session().paused());
    let mut rig = Rig::scene("{}");
    rig.tap(&[T]);
    rig.assert_shows("Tuning has the keys");
    rig.click("Pplay");
    assert_eq!(state(&rig), (Keyholder::Fight, false));
    for (place, holder) in [
        ("Tuning", Keyholder::Tuning),
        ("Type to search", Keyholder::Tuning),
        ("Sandbox", Keyholder::Sandbox),
    ] {
        rig.click(place);
        assert_eq!(state(&rig), (holder, true));
        rig.tap(&[Escape, P]);
        rig.wait(3);
    }
}

#[test]
fn a_what_if_has_its_victim_in_view() {
    let mut rig = Rig::scene(
        r#"{"arena": {"size": [60, 40]}, "player": {"weapon": "bow", "facing": [0, 1]},
            "spawns": [{"kind": "boar", "at": [0, 7.5], "ai": false}]}"#,
    );
    rig.tap(&[J]);
    rig.wait(200);
    rig.set("player.knockback", "8");
    rig.assert_shows("Bow on Boar");
    let ghost = &rig.session().what_if().unwrap().takes.changed.tracks[&ActorId(1)];
    let view = rig.app.camera().visible();
    assert!(
        view.contains(*ghost.points.last().unwrap()) && view.contains(rig.sim().player().body.at)
    );
    rig.send(&[Input::Undo]);
    rig.set("zeus.mass", "3");
    rig.assert_shows("No recent blow is changed");
}

#[test]
fn the_picked_actor_has_a_card_and_no_card_covers_a_fighter() {
    let mut rig = Rig::built_in("menagerie");
    rig.tap(&[O, I]);
    while rig.find("zeus#13 ·").is_none() {
        rig.tap(&[I]);
    }
    for tick in [30, 90, 200, 400] {
        rig.app.session_mut().unwrap().run_to(Tick(tick));
        let words = rig.words();
        assert!(words.iter().any(|(it, _)| it == "zeus#13"), "on tick {tick}");
        let names = Vec::from_iter(rig.sim().actors().map(|who| rig.sim().name(who).to_string()));
        for (name, place) in words.iter().filter(|(it, _)| names.contains(it) && it != "zeus#13") {
            for who in rig.sim().actors() {
                let chest = rig.sim().body(who.id()).unwrap().at + glam::Vec2::Y * 0.6;
                assert!(!place.contains(rig.app.camera().point(chest)), "{name} on tick {tick}");
            }
        }
    }
}

#[test]
fn typing_replaces_a_search_that_has_served() {
    let mut rig = Rig::scene("{}");
    rig.set("player.knockback", "4");
    rig.set("combat.damping", "3");
    assert_eq!(rig.edits(), ["combat.damping=3", "player.knockback=4"]);
}

#[test]
fn the_legend_stays_put_when_it_is_clicked() {
    let mut rig = Rig::scene("{}");
    rig.tap(&[Tab]);
    let places = |rig: &mut Rig| {
        let words = rig.words();
        let place = |it: &Overlay| {
            words.iter().find(|(name, _)| *name == it.to_string()).unwrap().1.left_top()
        };
        Vec::from_iter(Overlay::VARIANTS.iter().map(place).map(|it| it.x.round()))
    };
    let before = places(&mut rig);
    for overlay in Overlay::VARIANTS {
        let was_on = rig.app.shell.settings.overlays.contains(overlay);
        rig.click(&overlay.to_string());
        assert_ne!(rig.app.shell.settings.overlays.contains(overlay), was_on);
        let moved =
            places(&mut rig).into_iter().zip(&before).any(|(now, was)| (now - was).abs() > 2.0);
        assert!(!moved, "{overlay}");
    }
}

#[test]
fn all_advice_can_be_read_in_the_panel() {
    let mut rig = Rig::scene("{}");
    rig.set("combat.stagger", "0.9");
    let all = agon::lab::advice(rig.tuned());
    assert!(all.len() > 2);
    for advice in all {
        rig.assert_shows(&advice.to_string());
        rig.click("Next advice");
    }
}
