//! Moving through a recorded fight.

use std::ops::Range;

use agon::{
    lab::{Mark, Pilot, Timeline},
    scenario::{Fight, Loader},
    sim::{Action, Command, Tick, What},
    tuning::Ticks,
};
use glam::Vec2;

use crate::stage::{FOE, HIT, assert_replays, duel, menagerie, open, played, tune, wait};

const TEN_MINUTES: u32 = 36_000;

#[test]
fn a_busy_fight_rewound_and_run_again_on_every_tick_comes_out_the_same() {
    let scenario = Loader::default().built_in("menagerie").unwrap();
    let (mut pilot, mut unbroken) = (Pilot::of(&scenario), Fight::new(scenario.clone()));
    let mut timeline = Timeline::new(scenario);
    for _ in 0..1500 {
        let inputs = pilot.inputs(&unbroken.sim);
        unbroken.step(&inputs);
        timeline.record(&inputs);
        let now = timeline.now();
        timeline.seek(now.back(Ticks(3)));
        timeline.seek(now);
        assert_eq!(timeline.sim().hash(), unbroken.sim.hash(), "on tick {now}");
        assert!(timeline.sim().snapshot() == unbroken.sim.snapshot(), "on tick {now}");
        assert_eq!(timeline.fight().commands(), unbroken.commands(), "on tick {now}");
    }
    assert!(timeline.journal().marks().iter().any(|(_, mark)| *mark == Mark::Kill));
}

#[test]
fn a_copy_taken_on_any_tick_runs_on_like_the_original() {
    let timeline = menagerie(900);
    let mut fight = timeline.fork(Tick::START);
    while fight.sim.now() < timeline.end() {
        fight = fight.duplicate();
        fight.step(&timeline.recording().inputs(fight.sim.now().next()));
    }
    assert!(fight.sim.snapshot() == timeline.sim().snapshot());
}

#[test]
fn rewinding_past_deaths_and_running_on_through_new_spawns_matches_an_unbroken_run() {
    let wave = r#"{"spawns": [{"kind": "shade", "at": [4, 0], "count": 3}]}"#;
    let text = format!(
        r#"{{"waves": [{wave}, {wave}, {wave}], "player": {{"upgraded": true, "invulnerable": true}},
            "script": [{{"tick": 1, "do": "heavy", "every": 60}}]}}"#
    );
    let (unbroken, mut rewound) = (played(open(&text, &[]), 900), played(open(&text, &[]), 400));
    let first_death = rewound.journal().marks().iter().find(|it| it.1 == Mark::Kill).unwrap().0;
    rewound.seek(first_death.back(Ticks(5)));
    wait(&mut rewound, 900);
    assert_eq!(rewound.sim().waves().started, 3);
    assert!(rewound.sim().snapshot() == unbroken.sim().snapshot());
    let whole = Tick::START..=Tick(900);
    assert!(rewound.journal().events(whole.clone()).eq(unbroken.journal().events(whole)));
}

#[test]
fn going_back_to_the_start_while_held_and_under_fire_is_a_fresh_start() {
    let text = r#"{"spawns": [{"kind": "ranged_harpy", "at": [7, 0]}],
                   "script": [{"tick": 50, "do": "freeze", "who": "player", "seconds": 2}]}"#;
    let (fresh, mut timeline) = (played(open(text, &[]), 200), played(open(text, &[]), 60));
    assert!(timeline.sim().player().held(timeline.now()).is_some());
    timeline.seek(Tick::START);
    wait(&mut timeline, 200);
    assert!(timeline.sim().snapshot() == fresh.sim().snapshot());
}

#[test]
fn taking_over_in_the_past_forgets_the_future() {
    let mut timeline = duel("medusa", &[]);
    let history = timeline.history();
    timeline.seek(Tick(5));
    assert_eq!((timeline.end(), timeline.journal().next_hit(Tick(5))), (Tick(60), Some(HIT)));
    timeline.record(&[Command::Move(Vec2::NEG_X)]);
    assert_eq!(timeline.end(), Tick(6));
    assert_ne!(timeline.history(), history);
    wait(&mut timeline, 60);
    timeline.seek(Tick(45));
    assert_eq!(timeline.sim().enemy(FOE, |it| it.vitals.health), Some(150));
    assert!((timeline.sim().player().body.at.x + 3.0).abs() < 1e-4);
    assert_eq!(timeline.journal().next_hit(Tick::START), None);
    assert_replays(&mut timeline);
}

#[test]
fn a_state_saved_in_the_middle_of_a_hit_finishes_it_each_time_that_it_is_loaded() {
    let mut timeline = duel("medusa", &[]);
    let slides = |it: &Timeline| Vec::from_iter(it.journal().slides(HIT..=HIT).cloned());
    let (end, slide) = (timeline.sim().snapshot(), slides(&timeline));
    timeline.seek(HIT + Ticks(7));
    let saved = timeline.branch();
    timeline.record(&[tune(&["combat.damping=50"])]);
    for _ in 0..2 {
        let mut loaded = saved.branch();
        assert_eq!((loaded.now(), loaded.end()), (HIT + Ticks(7), HIT + Ticks(7)));
        wait(&mut loaded, 60);
        assert!(loaded.sim().snapshot() == end);
        assert_eq!(slides(&loaded), slide);
        assert_replays(&mut loaded);
    }
}

#[test]
fn a_hit_on_the_tick_of_an_edit_can_still_be_jumped_to() {
    let mut timeline = duel("medusa", &[]);
    timeline.seek(HIT.back(Ticks(1)));
    timeline.record(&[tune(&["combat.stagger=0.3"])]);
    wait(&mut timeline, 40);
    let journal = timeline.journal();
    assert_eq!(journal.marks(), [(HIT, Mark::Edit)]);
    assert_eq!((journal.previous_hit(Tick(40)), journal.previous_hit(HIT)), (Some(HIT), None));
    assert_eq!((journal.next_hit(Tick(1)), journal.next_hit(HIT)), (Some(HIT), None));
    assert_eq!(journal.events(Tick(30)..=Tick(2)).count(), 0);
}

/// The most ticks that any of some seeks, spread over `ticks`, has to simulate.
fn worst_seek(timeline: &mut Timeline, ticks: Range<u32>) -> u64 {
    let targets = ticks.clone().step_by(ticks.len() / 200 + 1).rev();
    let costs = targets.map(|tick| {
        let before = timeline.work();
        timeline.seek(Tick(tick));
        assert_eq!(timeline.now(), Tick(tick));
        timeline.work() - before
    });
    costs.max().unwrap()
}

#[test]
fn seeks_stay_cheap_and_memory_stays_bounded_in_long_play() {
    let text = r#"{"tuning": {"enemies": {"shade": {"health": 1000000000}}},
                   "spawns": [{"kind": "shade", "at": [3, 0]}]}"#;
    let mut timeline = Timeline::new(open(text, &[]));
    let mut play_until = |end: u32| {
        timeline.seek(timeline.end());
        while timeline.now().0 < end {
            let swing = timeline.now().0.is_multiple_of(30).then(|| Command::press(Action::Attack));
            timeline.record(swing.as_slice());
        }
        (timeline.snapshot_bytes(), worst_seek(&mut timeline, end - TEN_MINUTES..end))
    };
    assert_eq!(play_until(TEN_MINUTES).1, 19);
    let (after_20_minutes, _) = play_until(2 * TEN_MINUTES);
    let (after_an_hour, recent_seek) = play_until(6 * TEN_MINUTES);
    assert!(after_an_hour <= after_20_minutes + after_20_minutes / 20);
    assert!(recent_seek <= 120, "{recent_seek}");
    assert!(worst_seek(&mut timeline, 0..TEN_MINUTES) <= 600);
    let last_second = timeline.journal().recent(timeline.end(), Ticks(59));
    assert_eq!(last_second.filter(|it| matches!(it.what, What::Swing { .. })).count(), 2);
}

#[test]
fn stepping_back_through_a_horde_simulates_a_few_ticks_a_step_and_stays_true() {
    let scenario = Loader::default().built_in("horde").unwrap();
    let mut timeline = Timeline::new(scenario);
    let mut hashes = vec![timeline.sim().hash()];
    for _ in 0..49 {
        timeline.record(&[]);
        hashes.push(timeline.sim().hash());
    }
    timeline.seek(Tick(48));
    let before = timeline.work();
    for tick in (0..48).rev() {
        timeline.seek(Tick(tick));
        assert_eq!(timeline.sim().hash(), hashes[tick as usize]);
    }
    assert!(timeline.work() - before <= 6 * 48, "{}", timeline.work() - before);
}
