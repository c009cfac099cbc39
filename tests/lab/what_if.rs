//! The last seconds again, under another tuning.

use agon::{
    lab::{Answer, Comparison, Effort, Inquiry, Measure, Reel, Subject, Take, Timeline, WhatIf},
    sim::{Action, Command, Target, Tick, Who},
    tuning::{Name, Ticks},
};

use crate::stage::{FOE, HIT, duel, menagerie, open, played, settings, tune, wait};

fn row(comparison: &Comparison, measure: Measure) -> [String; 3] {
    comparison.difference(measure).columns()
}

/// The what-if of an edit, and how many helpings of some ticks it took.
fn in_helpings(timeline: &Timeline, edit: &str, reel: &mut Reel, ticks: u32) -> (WhatIf, u32) {
    let mut inquiry = Inquiry::ghost(timeline, &settings(&[edit]));
    let answer = |count| match inquiry.pursue(timeline, reel, &mut Effort(Ticks(ticks)))? {
        Answer::Ghost(what_if) => Some((*what_if, count)),
        Answer::Value(..) => None,
    };
    (1..10_000).find_map(answer).unwrap()
}

fn ghost(timeline: &Timeline, edit: &str) -> WhatIf {
    in_helpings(timeline, edit, &mut Reel::default(), u32::MAX).0
}

#[test]
fn a_tick_at_a_time_it_comes_out_the_same_and_a_second_nudge_plays_only_the_changed_take() {
    let (timeline, mut reel) = (menagerie(700), Reel::default());
    let whole = ghost(&timeline, "player.knockback=4");
    let (slow, first) = in_helpings(&timeline, "player.knockback=4", &mut reel, 1);
    assert_eq!((slow.differences(), &slow.subject), (whole.differences(), &whole.subject));
    assert_eq!(slow.takes.changed.fight.sim.hash(), whole.takes.changed.fight.sim.hash());
    let (again, second) = in_helpings(&timeline, "player.knockback=5", &mut reel, 1);
    assert!(std::rc::Rc::ptr_eq(&again.takes.base, &slow.takes.base) && 2 * second <= first + 2);
}

#[test]
fn twice_the_knockback_is_twice_the_slide_and_the_fight_itself_is_untouched() {
    let timeline = duel("medusa", &[]);
    let before = timeline.sim().snapshot();
    let comparison = ghost(&timeline, "player.knockback=4").takes;
    assert_eq!(row(&comparison, Measure::FirstSlide), ["0.47", "0.93", "+0.47"]);
    assert_eq!(row(&comparison, Measure::MeanFreeze), ["6.0", "6.0", ""]);
    assert_eq!(row(&comparison, Measure::DamageDealt), ["10", "10", ""]);
    let end = |take: &Take| take.tracks[&FOE].at(Tick(60)).unwrap();
    assert_eq!(end(&comparison.base), timeline.sim().body(FOE).unwrap().at);
    assert!((end(&comparison.changed).x - 1.3 - 0.932).abs() < 0.001);
    assert!(timeline.sim().snapshot() == before);
}

#[test]
fn what_was_is_only_what_was_recorded() {
    let scene = r#"{"spawns": [{"kind": "shade", "at": [1.3, 0]}], "script": [{"tick": 1, "do": "attack"}]}"#;
    let timeline = played(open(scene, &[]), 10);
    let what_if = ghost(&timeline, "player.knockback=4");
    assert_eq!((what_if.takes.base.until(), what_if.is_cut_short()), (Tick(10), true));
    assert_eq!(row(&what_if.takes, Measure::DamageTaken)[0], "0");
    let slid = timeline.sim().body(FOE).unwrap().at.x
        - timeline.journal().last_blow(Tick(10)).unwrap().at.x;
    assert_eq!(row(&what_if.takes, Measure::FirstSlide)[0], format!("{slid:.2}"));
}

#[test]
fn a_far_shot_is_played_from_before_it_was_loosed_and_its_ground_is_framed() {
    let scene = r#"{"arena": {"size": [40, 14]}, "player": {"weapon": "bow", "at": [-5, 0]},
        "spawns": [{"kind": "boar", "at": [2.5, 0], "ai": false}], "script": [{"tick": 200, "do": "attack"}]}"#;
    let timeline = played(open(scene, &["weapons.bow.light.strikes.0.arrow.speed=5"]), 500);
    let what_if = ghost(&timeline, "player.knockback=4");
    let slide = what_if.takes.difference(Measure::FirstSlide);
    assert!((slide.changed.unwrap() / slide.base.unwrap() - 2.0).abs() < 0.01, "{slide:?}");
    assert!(
        what_if.ground.min.x <= -5.0 && what_if.ground.max.x > 2.5 + slide.base.unwrap() as f32
    );
}

#[test]
fn it_finds_the_last_blow_that_the_value_changes_or_says_that_there_is_none() {
    let mut timeline = duel("medusa", &[]);
    wait(&mut timeline, 300);
    let (who, attack) = (Name::new("medusa#1"), Name::new("rangedAttack"));
    timeline.record(&[Command::Trigger { who, attack, target: Target::Player }]);
    wait(&mut timeline, 700);
    let wound = timeline.journal().last_blow(timeline.now()).unwrap();
    assert!(wound.target == Some(Who::Player) && wound.tick > HIT + Ticks(250));
    let subject = |edit| ghost(&timeline, edit).subject;
    assert!(matches!(subject("player.knockback=4"), Subject::Blow(blow) if blow.tick == HIT));
    assert_eq!(subject("difficulty.normal=3"), Subject::Blow(wound.clone()));
    assert_eq!(subject("enemies.zeus.mass=9"), Subject::NoBlow(2));
}

#[test]
fn the_first_row_is_the_slide_of_the_blow_on_screen() {
    let mut timeline = played(agon::scenario::Loader::default().built_in("knockback").unwrap(), 90);
    for (tick, slides) in [(30, ["0.80", "1.60"]), (40, ["0.47", "0.93"])] {
        timeline.seek(Tick(tick));
        let table = ghost(&timeline, "player.knockback=4").differences();
        assert_eq!(table[0].columns()[..2], slides);
    }
}

#[test]
fn it_reaches_back_to_the_last_hit_and_outlasts_a_recorded_edit() {
    let mut timeline = duel("medusa", &[]);
    timeline.seek(Tick(5));
    timeline.record(&[tune(&["player.knockback=1"]), Command::press(Action::Attack)]);
    wait(&mut timeline, 400);
    let comparison = ghost(&timeline, "player.knockback=4").takes;
    assert_eq!(row(&comparison, Measure::FirstSlide), ["0.23", "0.93", "+0.70"]);
}

#[test]
fn no_change_makes_no_difference_in_a_busy_fight() {
    let mut timeline = menagerie(700);
    timeline.seek(Tick(500));
    let comparison = ghost(&timeline, "combat.stagger=0.25").takes;
    timeline.seek(comparison.base.until());
    assert_eq!(comparison.changed.fight.sim.hash(), timeline.sim().hash());
}
