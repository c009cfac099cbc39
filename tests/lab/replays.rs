//! Whatever the lab can record opens again, and plays the same.

use agon::{
    json::{MAX_BYTES, MAX_VALUES},
    lab::Timeline,
    scenario::{MAX_INPUTS, Tape},
    sim::{Action, Command, MAX_TICKS, Target, Tick, geometry::Rect},
    tuning::Name,
};
use glam::{Vec2, vec2};
use strum::VariantArray;

use crate::stage::{assert_replays, duel, menagerie, open, replay_text, tune, wait};

fn name(text: &str) -> Name {
    Name::new(text)
}

fn area(min: [f32; 2], max: [f32; 2]) -> Rect {
    Rect { min: min.into(), max: max.into() }
}

fn record_each(timeline: &mut Timeline, commands: impl IntoIterator<Item = Command>) {
    for command in commands {
        timeline.record(&[command]);
        wait(timeline, timeline.now().0 + 10);
    }
}

#[test]
fn every_command() {
    let seconds = serde_json::from_str("0.3").unwrap();
    let mut commands = vec![
        Command::UpgradeAll,
        Command::Move(vec2(-1.0, -0.0)),
        Command::Press { action: Action::Attack, assist: true },
        Command::Move(vec2(0.1, 1.0 / 3.0)),
        Command::KeepAim(true),
        Command::Weapon(name("axe")),
        Command::Trigger {
            who: name("zeus#13"),
            attack: name("rangedAttack"),
            target: Target::Nobody,
        },
        Command::Teleport { who: name("player"), to: vec2(1.0 / 7.0, 2.0) },
        Command::Freeze { who: name("boar#7"), seconds },
        Command::Stagger { who: name("hound#6"), seconds },
        Command::Touch { who: name("shade#1"), on: false },
        Command::Kill { who: name("skeleton#2") },
        Command::Ai { who: None, on: false },
        Command::Ai { who: Some(name("medusa#11")), on: true },
        tune(&[r#"enemies.géant={"health": 9, "radius": 1, "mass": 1, "speed": 1}"#]),
        Command::Spawn { kind: name("géant"), at: vec2(2.0, -2.0), ai: true },
        Command::Kill { who: name("géant#14") },
        Command::Wall(area([1.0, 1.0], [2.1, 2.3])),
        Command::Lava(area([-3.0, -3.0], [0.0, 0.0])),
        Command::Erase(vec2(1.5, 1.5)),
        Command::Invulnerable(true),
        tune(&["player.dash.speed=1", r#"player.dash={"speed": 2, "seconds": 1, "cooldown": 1}"#]),
        tune(&["enemies.shade.touch=null", "weapons.axe.light.strikes.0.damage=0.3"]),
    ];
    commands.extend(Action::VARIANTS.iter().map(|&action| Command::press(action)));
    assert_eq!(Tape::recordable(&commands), commands);
    let mut timeline = menagerie(30);
    record_each(&mut timeline, commands);
    assert_replays(&mut timeline);
}

#[test]
fn commands_that_come_to_nothing() {
    let mut timeline = duel("medusa", &[]);
    let rules = timeline.sim().rules().clone();
    let idle = [
        tune(&["player.mass=-1"]),
        tune(&["enemies.zeus=null"]),
        Command::Weapon(name("spear")),
        Command::Kill { who: name("nobody") },
        Command::Kill { who: name("") },
        Command::Touch { who: name("medusa#1"), on: true },
        Command::Spawn { kind: name("hydra"), at: Vec2::ZERO, ai: true },
        Command::Wall(area([3.0, 3.0], [3.0, 5.0])),
        Command::Teleport { who: name("player"), to: Vec2::NAN },
    ];
    record_each(&mut timeline, idle);
    assert_eq!((timeline.sim().rules(), timeline.sim().terrain().walls()), (&rules, &[][..]));
    assert_replays(&mut timeline);
}

#[test]
fn a_value_set_twice_in_one_edit() {
    let mut timeline = duel("shade", &[]);
    let touch = "enemies.shade.touch";
    timeline.record(&[tune(&[
        &format!("{touch}.interval=2"),
        &format!("{touch}={{}}"),
        &format!("{touch}.interval=3"),
    ])]);
    assert_eq!(timeline.sim().rules().enemies["shade"].touch.unwrap().interval.written(), 3.0);
    assert_replays(&mut timeline);
}

#[test]
fn more_edits_than_a_script_may_have() {
    let mut timeline = duel("medusa", &[]);
    for step in 0..1500 {
        timeline.record(&[tune(&[&format!("player.knockback={}", f64::from(step) / 7.0)])]);
    }
    assert_replays(&mut timeline);
}

#[test]
fn a_long_fight_with_every_kind() {
    assert_replays(&mut menagerie(10_000));
}

#[test]
fn nothing_at_all() {
    assert_replays(&mut menagerie(0));
}

#[test]
fn recording_stops_while_a_replay_can_still_hold_it() {
    let mut timeline = Timeline::new(open("{}", &[]));
    let flood = vec![Command::KeepAim(true); MAX_INPUTS / 10];
    (0..12).for_each(|_| timeline.record(&flood));
    assert_eq!((timeline.end(), timeline.full()), (Tick(10), true));
    timeline.seek(Tick(5));
    wait(&mut timeline, 20);
    assert_eq!((timeline.end(), timeline.full()), (Tick(20), false));
}

/// Opening the real thing takes seconds, so this scales up a thousandth of it.
#[test]
fn the_largest_replay_is_within_the_limits_on_a_file() {
    let mut timeline = Timeline::new(open("{}", &[]));
    let size = |timeline: &Timeline| {
        let text = replay_text(timeline);
        (text.len(), text.matches([',', '[', '{']).count())
    };
    let (bare_bytes, bare_values) = size(&timeline);
    let longest = [Command::Lava(area([-1.234_567_8; 2], [-0.123_456_79; 2]))];
    (0..MAX_INPUTS / 1000).for_each(|_| timeline.record(&longest));
    wait(&mut timeline, MAX_TICKS.0 / 1000);
    let (bytes, values) = size(&timeline);
    assert!((bytes - bare_bytes) * 1000 < MAX_BYTES * 9 / 10);
    assert!((values - bare_values) * 1000 < MAX_VALUES * 9 / 10);
}
