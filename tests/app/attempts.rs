//! Nothing that was played is thrown away.

use agon::{
    app::Input,
    scenario::{AttemptNumber, Fate, MAX_ATTEMPTS},
    sim::{Outcome, Tick},
};
use macroquad::input::KeyCode::*;
use serde_json::{Value, json};

use crate::Rig;

fn fallen_in_the_trials() -> Rig {
    let mut rig = Rig::built_in("trials");
    rig.wait_until(|it| it.app.status().screen == "Result");
    rig
}

#[test]
fn a_death_outlives_the_retry_in_the_run_and_in_its_replay() {
    let mut rig = fallen_in_the_trials();
    let (death, end) = (rig.events("death")[0].clone(), rig.sim().now());
    rig.tap(&[Y]);
    assert_eq!(rig.saved_scenario().attempts.len(), 1, "Y works on the result screen");
    rig.tap(&[R]);
    rig.wait(30);
    rig.tap(&[Y]);
    let text = rig.saved();

    let written: Value = serde_json::from_str(&text).unwrap();
    let incidents = written["replay"]["earlier"][0]["incidents"].as_array().unwrap();
    let at = ((death.at * 100.0).round() / 100.0)
        .to_array()
        .map(|it| it.to_string().parse::<Value>().unwrap());
    let expected = json!({"tick": death.tick.0, "event": "death", "wave": 1, "at": at, "by": "shade", "attack": "touch"});
    assert_eq!(
        (&written["replay"]["attempt"], &incidents[incidents.len() - 2]),
        (&json!(2), &expected)
    );
    assert_eq!(incidents.iter().filter_map(|it| it["damage"].as_u64()).sum::<u64>(), 100);

    for mut rig in [rig, Rig::replay(&text)] {
        rig.tap(&[Tab]);
        rig.click("1 ✗");
        rig.load();
        assert_eq!((rig.sim().now(), rig.session().timeline().end()), (death.tick, end));
        assert_eq!(rig.sim().outcome(), Some(Outcome::Defeat));
        rig.tap(&[Semicolon]);
        rig.load();
        assert_eq!(rig.app.status().attempt, AttemptNumber(2));
    }
}

#[test]
fn restart_take_over_and_load_each_keep_what_they_leave() {
    for keys in [&[R][..], &[N, Enter], &[Key8], &[N, P, J], &[U, Enter, P]] {
        let mut rig = Rig::scene("{}");
        rig.wait(20);
        rig.tap(&[Key7]);
        rig.wait(20);
        let end = rig.sim().now().0;
        rig.tap(keys);
        rig.wait(5);
        assert_eq!(rig.attempts(), [end, rig.sim().now().0], "{keys:?}");
    }
}

#[test]
fn going_back_in_a_what_if_and_playing_cuts_nothing() {
    let mut rig = Rig::after_a_hit();
    let end = rig.sim().now().0;
    rig.set("player.knockback", "4");
    rig.wait(30);
    rig.tap(&[Escape, LeftBracket, P]);
    rig.wait_until(|it| it.session().paused());
    assert_eq!((rig.attempts(), rig.sim().now().0), (vec![end], end));
}

#[test]
fn a_replay_saved_during_a_what_if_opens_on_that_what_if() {
    let mut rig = Rig::after_a_hit();
    rig.tap(&[LeftBracket]);
    rig.set("player.knockback", "4");
    rig.wait(30);
    rig.tap(&[Escape, Y]);
    let theirs = Rig::replay(&rig.saved());
    assert_eq!((theirs.edits(), theirs.session().shown()), (rig.edits(), rig.session().shown()));
    let table = |rig: &Rig| rig.session().what_if().unwrap().differences();
    assert_eq!(table(&theirs), table(&rig));
}

#[test]
fn a_retry_between_waves_does_not_undo_the_one_that_was_won() {
    let mut rig = Rig::built_in("trials");
    let edits = ["player.attack=99", "weapons.sword.light.strikes.0.blade.sweep=360"];
    rig.app.edit(&edits.map(|it| it.parse().unwrap())).unwrap();
    while rig.events("waveCleared").is_empty() {
        rig.app.update(&[Input::Down(J), Input::Up(J)], crate::FRAME);
    }
    let now = rig.sim().now();
    rig.tap(&[R]);
    assert_eq!((rig.sim().now(), rig.attempts().len()), (now, 1));
    rig.assert_shows("That wave is won");
}

#[test]
fn a_saved_state_in_a_bots_fight_plays_on_as_it_did() {
    let mut rig = Rig::built_in("menagerie");
    let hash_at = |rig: &mut Rig, tick| {
        rig.app.session_mut().unwrap().run_to(Tick(tick));
        rig.sim().hash()
    };
    hash_at(&mut rig, 250);
    rig.tap(&[Key7]);
    let first = hash_at(&mut rig, 700);
    rig.tap(&[J]);
    rig.wait(5);
    rig.tap(&[Key8]);
    assert_eq!((rig.sim().now(), hash_at(&mut rig, 700)), (Tick(250), first));
}

#[test]
fn a_full_run_drops_an_attempt_with_no_outcome_and_says_so() {
    let mut rig = fallen_in_the_trials();
    for _ in 0..MAX_ATTEMPTS {
        rig.app.update(&[Input::Down(R), Input::Up(R)], 0.0);
        rig.wait(3);
    }
    assert!(rig.notices().contains("attempt 2 is gone"), "{}", rig.notices());
    rig.tap(&[Y]);
    let attempts = &rig.saved_scenario().attempts;
    assert_eq!(
        (attempts.len(), attempts[0].tape.outcome().unwrap().event),
        (MAX_ATTEMPTS, Fate::Defeat)
    );
}

#[test]
fn what_a_replay_says_happened_stays_under_other_rules() {
    let mut rig = fallen_in_the_trials();
    rig.tap(&[Y]);
    let mut written: Value = serde_json::from_str(&rig.saved()).unwrap();
    written["replay"]["tuning"]["enemies"]["shade"]["speed"] = json!(0);
    let mut theirs = Rig::replay(&written.to_string());
    assert!(theirs.notices().contains("departs from its recording"));
    theirs.tap(&[RightBracket, RightBracket, Enter]);
    theirs.wait(5);
    theirs.tap(&[Y]);
    let again: Value = serde_json::from_str(&theirs.saved()).unwrap();
    assert_eq!(again["replay"]["earlier"][0]["incidents"], written["replay"]["incidents"]);
}

#[test]
fn a_replay_of_format_1_opens_plays_on_and_gains_its_incidents() {
    let mut rig = Rig::replay(include_str!("../samples/menagerie-0.1.0.json"));
    assert!(rig.notices().contains("all 1800 ticks match"));
    rig.app.session_mut().unwrap().run_to(Tick(1810));
    rig.tap(&[Y]);
    let [attempt] = &rig.saved_scenario().attempts[..] else { panic!("it is one attempt") };
    let lost: u32 = attempt.tape.incidents().iter().filter_map(|it| it.damage).sum();
    assert_eq!((attempt.departure(), lost), (None, 3000 - rig.sim().player().vitals.health));
    assert!(attempt.tape.incidents().iter().all(|it| it.attack.is_some() || it.damage.is_none()));
}
