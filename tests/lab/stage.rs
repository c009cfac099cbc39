//! Small fights on a timeline.

use std::sync::Arc;

use agon::{
    lab::{Pilot, Timeline},
    scenario::{Loader, Scenario},
    sim::{Action, ActorId, Command, Tick},
    tuning::Setting,
};

/// The first enemy of a scenario.
pub const FOE: ActorId = ActorId(1);
/// When the swing of [`duel`] lands.
pub const HIT: Tick = Tick(13);

pub fn settings(texts: &[&str]) -> Vec<Setting> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

pub fn tune(texts: &[&str]) -> Command {
    Command::Tune(settings(texts))
}

#[track_caller]
pub fn open(text: &str, sets: &[&str]) -> Arc<Scenario> {
    let loader = Loader { settings: settings(sets), ..Loader::default() };
    loader.parse("fight.json", text.as_bytes()).unwrap()
}

/// Records ticks with no input, up to `end`.
pub fn wait(timeline: &mut Timeline, end: u32) {
    (timeline.now().0..end).for_each(|_| timeline.record(&[]));
}

/// A scenario played by its own bot or recording.
pub fn played(scenario: Arc<Scenario>, ticks: u32) -> Timeline {
    let (mut pilot, mut timeline) = (Pilot::of(&scenario), Timeline::new(scenario));
    (0..ticks).for_each(|_| timeline.record(&pilot.inputs(timeline.sim())));
    timeline
}

/// Every kind at once, played by a bot.
pub fn menagerie(ticks: u32) -> Timeline {
    played(Loader::default().built_in("menagerie").unwrap(), ticks)
}

/// A second of fight against one still enemy, with a sword swing pressed on tick 11.
pub fn duel(kind: &str, sets: &[&str]) -> Timeline {
    let text = format!(r#"{{"spawns": [{{"kind": "{kind}", "at": [1.3, 0], "ai": false}}]}}"#);
    let mut timeline = Timeline::new(open(&text, sets));
    wait(&mut timeline, 10);
    timeline.record(&[Command::press(Action::Attack)]);
    wait(&mut timeline, 60);
    timeline
}

pub fn replay_text(timeline: &Timeline) -> String {
    agon::json::pretty(&timeline.recording().attempt(Default::default()).replay(&[]))
}

/// Saves a timeline as a replay, and asserts that it opens and plays the same on every tick.
#[track_caller]
pub fn assert_replays(timeline: &mut Timeline) {
    let replay = open(&replay_text(timeline), &[]);
    let tape = replay.tape.clone().unwrap();
    assert_eq!((replay.ticks().0, tape.end()), (timeline.end().0, timeline.end()));
    let mut playback = Timeline::new(replay);
    while playback.now() < tape.end() {
        playback.record(&tape.inputs(playback.now().next()));
        assert!(!tape.departs_from(playback.sim()), "on tick {}", playback.now());
    }
    timeline.seek(tape.end());
    assert!(playback.sim().snapshot() == timeline.sim().snapshot());
}
