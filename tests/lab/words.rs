//! The last hit, in plain words.

use agon::{
    lab::{Timeline, prose},
    sim::{ActorId, Tick},
    tuning::Ticks,
};

use crate::stage::{FOE, HIT, duel, open, played, tune};

fn last_hit(timeline: &Timeline, id: ActorId) -> String {
    prose::last_hit(id, timeline.sim(), timeline.journal()).unwrap_or_default()
}

const MEDUSA: &str =
    "Sword pushed Medusa 0.47 m away from the player: slid 15 ticks, then frozen for 6";

#[test]
fn it_tells_as_much_as_has_happened_by_the_current_tick() {
    let mut timeline = duel("medusa", &[]);
    for (tick, words) in [
        (Tick(60), MEDUSA),
        (HIT + Ticks(1), "Sword pushed Medusa 0.05 m away from the player: slid 1 tick so far"),
        (HIT, "Sword hit Medusa on this tick: 3.33 m/s, with 15 ticks of stagger to come"),
        (HIT.back(Ticks(1)), ""),
    ] {
        timeline.seek(tick);
        assert_eq!(last_hit(&timeline, FOE), words);
    }
}

#[test]
fn it_says_why_a_push_came_to_nothing() {
    for (kind, setting, words) in [
        (
            "medusa",
            "combat.freeze_overrides_stagger=true",
            "Sword pushed Medusa, but the freeze had the body, so it never slid",
        ),
        (
            "boar",
            "combat.stagger=0",
            "Sword pushed Boar, but with no stagger, `steer` erased the push a tick later",
        ),
        (
            "boar",
            "player.knockback=0",
            "Sword hit Boar for 10 and did not push: the strike has no knockback",
        ),
        (
            "shade",
            "player.attack=20",
            "Sword hit Shade for 20: a killing blow, with 20 health left to take",
        ),
    ] {
        assert_eq!(last_hit(&duel(kind, &[setting]), FOE), words);
    }
}

#[test]
fn a_later_edit_does_not_change_the_story() {
    let mut timeline = duel("medusa", &[]);
    timeline.record(&[tune(&["combat.push_from=hitbox"])]);
    assert_eq!(last_hit(&timeline, FOE), MEDUSA);
}

#[test]
fn an_arrow_and_a_blow_on_the_player() {
    let text = r#"{"player": {"weapon": "bow"}, "script": [{"tick": 1, "do": "attack"}],
        "spawns": [{"kind": "boar", "at": [3, 0], "ai": false}, {"kind": "skeleton", "at": [-1, 0]}]}"#;
    let timeline = played(open(text, &[]), 90);
    assert_eq!(
        last_hit(&timeline, FOE),
        "Bow pushed Boar 0.40 m away from the arrow: slid 15 ticks"
    );
    assert_eq!(
        last_hit(&timeline, ActorId::PLAYER),
        "Sword hit the player for 10 and added a push of 2.0 m/s to their walk"
    );
}
