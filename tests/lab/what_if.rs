//! The last seconds again, under another tuning.

use agon::{
    lab::{Comparison, Take},
    sim::{Action, Command, Tick},
};

use crate::stage::{FOE, HIT, duel, menagerie, settings, tune, wait};

fn row(comparison: &Comparison, name: &str) -> [String; 3] {
    comparison.measures().iter().find(|it| it.name == name).unwrap().columns()
}

#[test]
fn twice_the_knockback_is_twice_the_slide_and_the_fight_itself_is_untouched() {
    let timeline = duel("medusa", &[]);
    let before = timeline.sim().snapshot();
    let comparison = Comparison::what_if(&timeline, &settings(&["player.knockback=4"]));
    assert_eq!(row(&comparison, "First slide"), ["0.47", "0.93", "+0.47"]);
    assert_eq!(row(&comparison, "Mean freeze after"), ["6.0", "6.0", ""]);
    assert_eq!(row(&comparison, "Damage dealt"), ["10", "10", ""]);
    assert_eq!(comparison.departs(), Some(HIT.next()));
    let end = |take: &Take| take.tracks[&FOE].at(Tick(60)).unwrap();
    assert_eq!(end(&comparison.base), timeline.sim().body(FOE).unwrap().at);
    assert!((end(&comparison.changed).x - 1.3 - 0.932).abs() < 0.001);
    assert!(timeline.sim().snapshot() == before);
}

#[test]
fn a_pause_on_the_last_tick_recorded_still_shows_the_whole_slide() {
    let mut timeline = duel("medusa", &[]);
    timeline.seek(HIT);
    timeline.cut();
    let comparison = Comparison::what_if(&timeline, &settings(&["combat.stagger=0.1"]));
    assert_eq!(row(&comparison, "Mean stagger"), ["15.0", "6.0", "-9.0"]);
}

#[test]
fn it_reaches_back_to_the_last_hit_and_outlasts_a_recorded_edit() {
    let mut timeline = duel("medusa", &[]);
    timeline.seek(Tick(5));
    timeline.record(&[tune(&["player.knockback=1"]), Command::press(Action::Attack)]);
    wait(&mut timeline, 400);
    let comparison = Comparison::what_if(&timeline, &settings(&["player.knockback=4"]));
    assert_eq!(row(&comparison, "First slide"), ["0.23", "0.93", "+0.70"]);
}

#[test]
fn no_change_makes_no_difference_in_a_busy_fight() {
    let mut timeline = menagerie(700);
    timeline.seek(Tick(500));
    let comparison = Comparison::what_if(&timeline, &settings(&["combat.stagger=0.25"]));
    timeline.seek(comparison.base.until());
    assert_eq!(comparison.departs(), None);
    assert_eq!(comparison.changed.fight.sim.hash(), timeline.sim().hash());
}
