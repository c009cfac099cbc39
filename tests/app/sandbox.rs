//! The sandbox edits the draft, and playing never does.

use agon::{
    app::Request,
    scenario::{Part, ScenarioFile},
    sim::{ActorId, Outcome, Tick},
};
use glam::{Vec2, vec2};
use macroquad::input::KeyCode::*;

use crate::Rig;

impl Rig {
    fn file(&self) -> ScenarioFile {
        ScenarioFile::clone(&self.draft().draft().file)
    }

    /// Clicks one of the sandbox's tools, and presses some keys on it.
    fn tool(&mut self, name: &str, keys: &[macroquad::input::KeyCode]) {
        // A second click on a row with a choice would change it.
        self.click("Difficulty");
        if name != "Difficulty" {
            self.click(name);
        }
        self.tap(keys);
    }

    fn click_ground(&mut self, spot: Vec2) {
        self.send(&[]);
        self.click_at(self.app.camera().point(spot));
    }
}

#[test]
fn a_layout_is_never_a_fights_leftovers() {
    let mut rig = Rig::built_in("duel-zeus");
    rig.wait_until(|it| it.sim().outcome() == Some(Outcome::Defeat));
    rig.tap(&[U, Down, Enter, Escape, R]);
    let start = Rig::built_in("duel-zeus");
    assert_eq!(
        (rig.sim().player(), rig.sim().body(ActorId(1))),
        (start.sim().player(), start.sim().body(ActorId(1)))
    );
    assert_eq!(rig.sim().terrain().walls().len(), 3);
}

#[test]
fn what_is_placed_stays_as_placed_through_other_changes_and_through_play() {
    let mut rig = Rig::scene(r#"{"tuning": {"player": {"attack": 99}}}"#);
    rig.tap(&[U, Enter, P]);
    while rig.sim().outcome().is_none() {
        rig.tap(&[J]);
        rig.wait(10);
    }
    rig.tap(&[U, Down, W, W, W, W, W, W]);
    // The same wall twice is refused.
    (0..18).for_each(|_| rig.tap(&[Enter, Enter, W, Enter, S, A]));
    rig.wait(100);
    rig.tool("Save the layout", &[]);
    let saved = rig.saved_scenario();
    assert_eq!((saved.setup.spawns[0].at, saved.setup.terrain.walls().len()), (vec2(4.0, 0.0), 36));
    assert_eq!((rig.sim().now(), rig.attempts().len()), (Tick::START, 2));
}

#[test]
fn a_change_to_the_trials_keeps_the_waves_and_outlives_a_retry() {
    let mut rig = Rig::built_in("trials");
    let waves = rig.file().waves;
    rig.wait(100);
    rig.tap(&[Key7, U, Down, Down, Enter, Escape, P]);
    rig.wait(100);
    for keys in [&[R][..], &[Key8, R]] {
        rig.tap(keys);
        assert_eq!(rig.sim().terrain().walls().len(), 5);
    }
    rig.tap(&[U]);
    rig.tool("Save the layout", &[]);
    let saved = rig.saved_scenario();
    assert_eq!((&saved.file.waves, saved.setup.rules.tree()), (&waves, rig.tuned().tree()));
}

#[test]
fn an_encounter_is_made_with_no_text_editor() {
    let mut rig = Rig::scene("{}");
    rig.tap(&[U]);
    rig.tool("Add a wave", &[]);
    rig.tool("Banner", &[]);
    rig.write("Wasd & co");
    rig.tap(&[Enter]);
    rig.tool("Place an enemy", &[Right]);
    rig.tool("Add a wave", &[]);
    rig.tool("An arena of its own", &[]);
    rig.tool("Arena width", &[Left, Left]);
    rig.tool("Heals", &[Right, Right]);
    rig.tool("Gives", &[Right]);
    rig.tool("arriving after", &[Right; 3]);
    rig.tool("Place an enemy", &[]);
    rig.click_ground(vec2(-3.1, 2.1));
    rig.tool("Place lava", &[S, S, Enter]);
    rig.tool("Move this wave", &[Left]);
    rig.tool("Name", &[]);
    rig.write("My pit/2");
    rig.tap(&[Enter]);
    rig.tool("Save the layout", &[]);

    let Some(Request::Save { stem, text }) = rig.app.take_requests().pop() else { panic!() };
    let pit =
        serde_json::json!({"size": [20, 14], "walls": [], "hazards": [[-3.5, 0.5, -2.5, 1.5]]});
    let expected = serde_json::json!([
        {"arena": pit, "heal": 10, "gifts": ["bomb"], "spawns": [
            {"kind": "skeleton", "at": [4, 0]}, {"kind": "skeleton", "at": [-3, 2], "after": 3}]},
        {"title": "Wasd & co", "arena": {"size": [24, 14], "walls": [], "hazards": []},
            "spawns": [{"kind": "shade", "at": [4, 0]}]},
    ]);
    assert_eq!(
        (&*stem, &text.parse::<serde_json::Value>().unwrap()["waves"]),
        ("my-pit-2", &expected)
    );

    rig.tool("Building", &[Right, P]);
    rig.wait(100);
    rig.assert_shows("wave 2 of 2");
    assert_eq!(rig.sim().name(rig.sim().actors().last().unwrap()).to_string(), "shade#1");
}

#[test]
fn every_wave_keeps_its_arena_when_one_is_moved_or_removed() {
    let trials = Rig::built_in("trials").file();
    for order in [Vec::from_iter((0..11).rev()), vec![0, 1, 2, 4, 5, 7, 10], Vec::from_iter(0..11)]
    {
        let mut file = trials.clone();
        file.reorder_waves(order.clone());
        for (new, &old) in order.iter().enumerate() {
            assert_eq!(file.ground(Part::Wave(new)), trials.ground(Part::Wave(old)));
        }
        assert_eq!(file == trials, order.len() == 11 && order[0] == 0);
    }
}

#[test]
fn enemy_ai_reads_what_is_so() {
    let mut rig = Rig::built_in("sandbox");
    rig.tap(&[U]);
    assert!(rig.find("● on").is_none());
    rig.tap(&[Enter]);
    rig.assert_shows("on for 1 of 4");
    rig.tool("Switch one enemy", &[]);
    rig.click_ground(vec2(2.0, 0.9));
    rig.assert_shows("on for 2 of 4");
    rig.tool("Enemy AI", &[]);
    assert!(rig.file().spawns.iter().all(|it| it.ai.is_none()));
}

#[test]
fn remove_goes_by_the_figure_and_leaves_the_rest_of_a_block_where_it_was() {
    let mut rig =
        Rig::scene(r#"{"spawns": [{"kind": "minotaur", "at": [6, 0], "count": 4, "spacing": 4}]}"#);
    let places =
        |rig: &Rig| Vec::from_iter(rig.draft().scenario().setup.spawns.iter().map(|it| it.at));
    let mut before = places(&rig);
    rig.tap(&[U]);
    rig.tool("Remove what is", &[]);
    rig.click_ground(before.remove(2) + vec2(0.0, 1.5));
    rig.tap(&[P]);
    rig.wait(5);
    assert_eq!((places(&rig), rig.app.status().kills), (before, 0));
}

#[test]
fn a_change_that_would_break_the_fight_is_refused_with_the_cause() {
    let mut rig = Rig::scene("{}");
    rig.tap(&[U]);
    rig.tool("Add a wave", &[]);
    let before = rig.file();
    for (tool, cause) in
        [("Place a wall", "inside a wall"), ("Remove what is", "at least one enemy")]
    {
        rig.tool(tool, &[Enter]);
        rig.assert_shows(cause);
        assert_eq!(rig.file(), before);
    }
}

#[test]
fn a_try_from_a_later_wave_keeps_its_number_through_undo_and_a_replay() {
    let mut rig = Rig::built_in("trials");
    rig.tap(&[U]);
    rig.click("3 ");
    rig.click("Place an enemy");
    assert!(!rig.draft().draft().built, "a click only picks a tool");
    rig.tap(&[Enter, P]);
    rig.wait(240);
    rig.assert_shows("wave 3 of 11");
    rig.tap(&[Y]);
    let mut replay = Rig::replay(&rig.saved());
    replay.wait(240);
    replay.assert_shows("wave 3 of 11");
    rig.tap(&[Backspace]);
    rig.wait(240);
    rig.assert_shows("wave 3 of 11");
}
