//! Keep swinging and a shade never touches you, at a hand's tempo too.

use agon::{
    scenario::{Fight, Loader},
    sim::{Action, Command, What, Who},
};

use crate::{properties::Dice, scene::*};

/// The wounds taken, and the hits landed, in 30 s or until the first wave is over.
fn stand(name: &str, mut inputs: impl FnMut(u32) -> Vec<Command>) -> (usize, usize) {
    let (mut fight, mut wounds, mut hits) =
        (Fight::new(Loader::default().open(name).unwrap()), 0, 0);
    for tick in 1..=1800 {
        fight.step(&inputs(tick));
        for event in fight.sim.events() {
            match event.what {
                What::Damage { .. } if event.target == Some(Who::Player) => wounds += 1,
                What::Damage { .. } => hits += 1,
                What::WaveCleared { .. } => return (wounds, hits),
                _ => {}
            }
        }
    }
    (wounds, hits)
}

#[test]
fn at_any_uneven_rate_or_with_the_key_held() {
    for name in ["lesson-stagger", "trials"] {
        for (tenths, seed) in [20, 20, 21, 22, 25, 30, 40, 60, 100]
            .into_iter()
            .cycle()
            .zip(crate::properties::seeds())
        {
            let mut dice = Dice::new(seed);
            let mut due = dice.between(1.0, 30.0);
            let (wounds, hits) = stand(name, |tick| {
                let pressed = tick as f32 >= due;
                due += if pressed { 600.0 / tenths as f32 * dice.between(0.85, 1.15) } else { 0.0 };
                Vec::from_iter(pressed.then(|| Command::by_key(Action::Attack, true)))
            });
            assert!(
                wounds == 0 && hits > 1,
                "{name}, {tenths} in 10 s, seed {seed}: {wounds} wounds, {hits} hits"
            );
        }
        let hold = |tick| {
            Vec::from_iter(
                (tick == 1).then_some(Command::Down { action: Action::Attack, assist: true }),
            )
        };
        assert!(matches!(stand(name, hold), (0, 2..)), "{name}, held");
    }
}

#[test]
fn a_press_that_has_waited_gives_way_to_a_dash_or_a_step_away() {
    let after =
        |step: Value| play(json!({"script": [press(1, "attack"), press(12, "attack"), step]}));
    for step in [press(25, "dash"), walk(25, [-1.0, 0.0]), walk(25, [0.0, 1.0])] {
        let run = after(step);
        assert_eq!(
            (run.ticks("swing"), run.fields("pressRefused", "reason")),
            (vec![1], vec![json!("stale")])
        );
    }
    assert_eq!(after(press(25, "dash")).ticks("dash"), [25]);
    assert_eq!(after(walk(25, [1.0, 0.0])).ticks("swing"), [1, 31], "a step forward is not away");
}
