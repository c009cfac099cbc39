//! Each piece of advice, and that the shipped tuning gets none.

use agon::{
    lab::{Concern, advice},
    scenario::Loader,
    tuning::Ticks,
};

fn concerns(settings: &[&str]) -> Vec<(String, Concern)> {
    let settings = settings.iter().map(|it| it.parse().unwrap()).collect();
    let rules = Loader { settings, ..Loader::default() }.rules().unwrap();
    advice(&rules).into_iter().map(|it| (it.path.to_string(), it.concern)).collect()
}

#[test]
fn the_shipped_tuning_gets_none() {
    assert_eq!(concerns(&[]), []);
}

#[test]
fn a_windup_too_short_to_react_to() {
    assert_eq!(concerns(&["enemies.hound.charge.windup=0.3"]), []);
    let expected = ("enemies.hound.charge".into(), Concern::ShortWindup { windup: Ticks(12) });
    assert_eq!(concerns(&["enemies.hound.charge.windup=0.2"]), [expected]);
}

#[test]
fn a_stagger_or_a_hit_recovery_that_outlasts_the_cooldown() {
    let lock = |path: &str, held| {
        (path.to_owned(), Concern::Lock { held: Ticks(held), cooldown: Ticks(30) })
    };
    assert_eq!(
        concerns(&["enemies.boar.stagger_scale=3"]),
        [lock("enemies.boar.stagger_scale", 45)]
    );
    assert_eq!(
        concerns(&["enemies.medusa.hit_recovery=0.6"]),
        [lock("enemies.medusa.hit_recovery", 36)]
    );
}

#[test]
fn an_attack_that_can_never_be_chosen() {
    let expected =
        ("enemies.zeus.attacks.meleeAttack".into(), Concern::NoReach { range: 0.5, radius: 0.7 });
    assert_eq!(concerns(&["enemies.zeus.attacks.meleeAttack.range=0.5"]), [expected]);
    let laser = ["weapon.windup=0", "cooldown=0.017", "range=11"]
        .map(|it| format!("enemies.cyclops.attacks.laserAttack.{it}"));
    assert!(
        concerns(&laser.each_ref().map(String::as_str))
            .contains(&("enemies.cyclops.attacks.rockAttack".into(), Concern::Starved))
    );
}

#[test]
fn a_push_too_weak_for_a_touch_chaser() {
    for fault in ["player.knockback=1", "combat.keep_momentum=true", "combat.stagger=0"] {
        let found = concerns(&[fault]);
        assert!(
            matches!(&found[..], [(path, Concern::WeakPush { .. })] if path == "enemies.shade.touch"),
            "{found:?}"
        );
    }
}

#[test]
fn a_speed_cap_that_makes_light_and_heavy_slide_alike() {
    let found = concerns(&["player.knockback=3.6"]);
    assert!(
        found
            .iter()
            .any(|(path, it)| path == "weapons.axe" && matches!(it, Concern::Capped { .. })),
        "{found:?}"
    );
    assert_eq!(concerns(&["player.knockback=3.6", "combat.max_knockback_speed=50"]), []);
}
