//! The frame meter and the inspector's samples.

use agon::{
    lab::{Advantage, Cell, Effort, Exchange, Sample, Timeline, Watch},
    sim::{Action, ActorId, Command, Motion, Target, Tick},
    tuning::{Name, Ticks},
};

use crate::stage::{FOE, HIT, duel, menagerie, wait};

fn watch(timeline: &Timeline, enemy: ActorId) -> Watch {
    let mut watch = Watch::default();
    watch.show(timeline, enemy, enemy, &mut endless());
    watch
}

/// Each run of equal cells, with its length.
fn runs(watch: &Watch, cell: fn(&Sample) -> Cell) -> Vec<(Cell, usize)> {
    let cells: Vec<Cell> = watch.samples().iter().map(cell).collect();
    cells.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
}

fn endless() -> Effort {
    Effort::ENDLESS
}

#[test]
fn a_swing_on_medusa_cell_by_cell() {
    let watch = watch(&duel("medusa", &[]), FOE);
    assert_eq!(
        runs(&watch, |it| it.player),
        [(Cell::Free, 10), (Cell::Active, 15), (Cell::Recovery, 15), (Cell::Free, 20)]
    );
    assert_eq!(
        runs(&watch, |it| it.enemy.unwrap()),
        [(Cell::Free, 13), (Cell::Stagger, 15), (Cell::Freeze, 6), (Cell::Free, 26)]
    );
    let on = |tick: Tick| watch.samples().iter().find(|it| it.tick == tick).unwrap();
    assert_eq!(on(Tick(11)).presses, [Action::Attack]);
    assert_eq!(on(HIT.next()).claims, [Motion::Stagger, Motion::Freeze, Motion::Steer]);
    assert!((on(HIT.next()).speed - 2.0 / 0.6 / (1.0 + 5.0 / 60.0)).abs() < 0.001);
}

#[test]
fn an_enemys_swing_cell_by_cell() {
    let mut timeline = duel("skeleton", &["player.knockback=0"]);
    let (who, attack) = (Name::new("skeleton#1"), Name::new("meleeAttack"));
    timeline.record(&[Command::Trigger { who, attack, target: Target::Player }]);
    wait(&mut timeline, 100);
    assert_eq!(
        runs(&watch(&timeline, FOE), |it| it.enemy.unwrap()),
        [(Cell::Free, 60), (Cell::Windup, 30), (Cell::Active, 1), (Cell::Recovery, 9)]
    );
}

#[test]
fn advantage_is_how_much_sooner_the_player_can_act() {
    // The player is ready on tick 41. Medusa is free on 35, or on 50 after 36 ticks of stagger.
    for (stagger, advantage) in [("combat.stagger=0.25", -6), ("combat.stagger=0.6", 9)] {
        let exchanges = watch(&duel("medusa", &[stagger]), FOE).exchanges();
        assert_eq!(exchanges, [Exchange { tick: HIT, advantage: Advantage::Measured(advantage) }]);
    }
}

#[test]
fn samples_are_the_same_live_in_playback_and_after_a_seek() {
    let (mut recorded, medusa) = (menagerie(400), ActorId(11));
    let mut live = Timeline::new(recorded.recording().scenario().clone());
    let (mut following, mut playing_back) = (Watch::default(), Watch::default());
    for tick in (1..=400).map(Tick) {
        live.record(&recorded.recording().inputs(tick));
        recorded.seek(tick);
        for (watch, timeline) in [(&mut following, &live), (&mut playing_back, &recorded)] {
            watch.keep_up(timeline);
            watch.show(timeline, medusa, medusa, &mut endless());
        }
        if tick.0.is_multiple_of(50) {
            let sought = watch(&recorded, medusa);
            assert_eq!(sought.samples().len() as u32, tick.0.min(Watch::SPAN.0));
            assert_eq!(following.samples(), sought.samples());
            assert_eq!(playing_back.samples(), sought.samples());
        }
    }
    live.seek(live.now().back(Ticks(1)));
    following.show(&live, medusa, medusa, &mut endless());
    assert_eq!(following.samples(), watch(&live, medusa).samples());
}

#[test]
fn samples_are_the_same_after_any_run_of_steps_and_jumps() {
    let (mut timeline, medusa) = (menagerie(1200), ActorId(11));
    let mut kept = Watch::default();
    let steps =
        [-1, -1, -19, -119, -120, -121, 1, 60, 300, -100, -100, -100, -100, -100, -100, 119];
    for by in steps.into_iter().chain([120, 121, 122, -2000, 1, 30, 2000]) {
        timeline.seek(Tick(timeline.now().0.saturating_add_signed(by)));
        kept.show(&timeline, medusa, medusa, &mut endless());
        let now = timeline.now().0;
        let ticks: Vec<u32> = kept.samples().iter().map(|sample| sample.tick.0).collect();
        assert_eq!(ticks, Vec::from_iter(now.saturating_sub(Watch::SPAN.0) + 1..=now));
        assert_eq!(kept.samples(), watch(&timeline, medusa).samples());
    }
}

#[test]
fn another_fight_on_the_same_tick_is_sampled_afresh() {
    let mut shown = watch(&duel("medusa", &[]), FOE);
    let other = duel("boar", &[]);
    shown.show(&other, FOE, FOE, &mut endless());
    assert_eq!(shown.samples(), watch(&other, FOE).samples());
}

#[test]
fn stepping_on_from_a_blow_never_shows_an_earlier_ones_advantage() {
    let mut timeline = duel("medusa", &["player.knockback=0.2"]);
    timeline.record(&[Command::press(Action::Attack)]);
    wait(&mut timeline, 120);
    let second = timeline.journal().previous_hit(timeline.now()).unwrap();
    let mut seen = Vec::from_iter((0..40).map(|ticks| {
        timeline.seek(second + Ticks(ticks));
        watch(&timeline, FOE).exchanges().pop().unwrap()
    }));
    seen.dedup();
    let told = [Advantage::Pending, Advantage::Measured(-6)];
    assert_eq!(seen, told.map(|advantage| Exchange { tick: second, advantage }));
}

#[test]
fn a_killing_blow_has_no_advantage_to_wait_for() {
    let exchanges = watch(&duel("shade", &["player.attack=50"]), FOE).exchanges();
    assert_eq!(exchanges, [Exchange { tick: HIT.next(), advantage: Advantage::Fatal }]);
}
