//! The lessons, played as their words say to.

use agon::{
    app::Input,
    sim::{ActorId, Motion, Tick, What},
    tuning::Ticks,
};
use macroquad::input::KeyCode::{self, *};

use crate::{FRAME, Rig};

/// Plays a lesson with its rule on, and then off. `keys` are those to press before each frame.
fn both_ways(name: &str, ticks: u32, keys: impl Fn(&Rig) -> Vec<KeyCode>) -> [Rig; 2] {
    [&[][..], &[V]].map(|flip| {
        let mut rig = Rig::built_in(name);
        rig.tap(flip);
        while rig.sim().now() < Tick(ticks) && rig.sim().outcome().is_none() {
            let taps = keys(&rig).into_iter().flat_map(|it| [Input::Down(it), Input::Up(it)]);
            rig.app.update(&Vec::from_iter(taps), FRAME);
        }
        rig
    })
}

fn when(condition: bool, key: KeyCode) -> Vec<KeyCode> {
    Vec::from_iter(condition.then_some(key))
}

fn swing_in_reach(rig: &Rig) -> Vec<KeyCode> {
    let sim = rig.sim();
    when(sim.enemy_ids().any(|id| sim.body(id).unwrap().at.distance(sim.player().body.at) < 1.8), J)
}

fn slides(rig: &Rig) -> Vec<&agon::lab::Slide> {
    let now = rig.sim().now();
    let all = rig.session().timeline().journal().slides(Tick::START..=now.back(Ticks(30)));
    Some(Vec::from_iter(all)).filter(|all| !all.is_empty()).expect("something was hit")
}

fn owned(rig: &Rig, owner: Motion) -> u32 {
    slides(rig)[0].owned_by(owner, rig.sim().now()).0
}

#[test]
fn with_stagger_a_shade_never_touches_you() {
    let [on, off] = both_ways("lesson-stagger", 600, swing_in_reach);
    assert_eq!((owned(&on, Motion::Stagger), on.events("touchAttackHit").len()), (15, 0));
    assert_eq!(slides(&off)[0].erased_by(off.sim().now()), Some(Motion::Steer));
    assert!(!off.events("touchAttackHit").is_empty());
}

#[test]
fn a_push_from_the_blade_goes_sideways_or_inward() {
    let [on, off] = both_ways("lesson-source", 480, |rig| when(rig.sim().now() > Tick(240), J));
    let away = |rig: &Rig| {
        let player = rig.sim().player().body.at;
        let along = |it: &&agon::lab::Slide| it.push.direction.dot((it.start - player).normalize());
        slides(rig).iter().map(along).fold(1.0, f32::min)
    };
    assert!(away(&on) > 0.999 && away(&off) < 0.5, "{} {}", away(&on), away(&off));
}

#[test]
fn medusa_slides_first_or_never() {
    let [on, off] = both_ways("lesson-medusa", 240, swing_in_reach);
    assert_eq!([Motion::Stagger, Motion::Freeze].map(|it| owned(&on, it)), [15, 6]);
    assert_eq!([Motion::Stagger, Motion::Freeze].map(|it| owned(&off, it)), [0, 21]);
}

#[test]
fn a_runner_slides_as_from_rest_or_is_only_halted() {
    let [on, off] = both_ways("lesson-momentum", 240, swing_in_reach);
    let slid = |rig: &Rig| slides(rig)[0].distance(rig.sim().now());
    // From rest, 4 m/s for 15 ticks under the shipped damping.
    assert!((slid(&on) - 0.559).abs() < 0.001 && slid(&off) < 0.01, "{} {}", slid(&on), slid(&off));
}

#[test]
fn a_windup_can_be_stepped_out_of_dashed_or_pushed_away() {
    let winding_for = |rig: &Rig| {
        rig.events("meleeAttackWindup").first().map(|it| rig.sim().now().since(it.tick).0)
    };
    for (key, ticks) in [(A, 12..30), (Space, 22..23), (J, 12..13)] {
        let [on, off] = both_ways("lesson-windup", 200, |rig| {
            when(winding_for(rig).is_some_and(|it| ticks.contains(&it)), key)
        });
        let began = |rig: &Rig| rig.events("meleeAttackWindup")[0].tick;
        assert_eq!(on.events("meleeAttackWhiff")[0].tick, began(&on) + Ticks(30), "{key:?}");
        assert_eq!(off.events("meleeAttackHit")[0].tick, began(&off));
    }
}

#[test]
fn one_arrow_ends_a_charge_only_without_armor() {
    let shoots = |rig: &Rig| {
        when(!rig.events("chargeRushStart").is_empty() && rig.events("swing").is_empty(), J)
    };
    let [on, off] = both_ways("lesson-charge", 900, |rig| {
        if rig.events("chargeEnd").is_empty() { shoots(rig) } else { vec![] }
    });
    let ending = |rig: &Rig| agon::lab::prose::details(rig.events("chargeEnd")[0]);
    assert_eq!((ending(&on), on.events("noKnockback").len()), ("it hit".to_owned(), 1));
    assert_eq!(ending(&off), "it was staggered");
    // Standing still is not safe even so, and the words must not say that it is.
    assert!(off.sim().player().vitals.health < 100);
}

#[test]
fn stone_leaves_a_window_or_never_lets_go() {
    let [mut on, mut off] = both_ways("lesson-petrify", 900, |_| vec![]);
    let free_spells = |rig: &mut Rig| {
        let first = rig.events("freeze")[0].clone();
        assert!(matches!(first.what, What::Freeze { ticks: Ticks(120), .. }));
        let held = Vec::from_iter((first.tick.0 + 1..900).map(|tick| {
            rig.app.session_mut().unwrap().seek(Tick(tick));
            rig.sim().player().held(Tick(tick)).is_some()
        }));
        let spells = held.chunk_by(|a, b| a == b).rev().skip(1);
        Vec::from_iter(spells.filter(|it| !it[0]).map(<[bool]>::len))
    };
    let windows = free_spells(&mut on);
    assert!(!windows.is_empty() && windows.iter().all(|&ticks| ticks >= 120), "{windows:?}");
    assert_eq!(free_spells(&mut off), [0; 0]);
    assert!(on.sim().who(ActorId(3)).is_some());
}

#[test]
fn the_third_swing_launches_only_in_a_chain() {
    let [on, off] = both_ways("lesson-chain", 600, swing_in_reach);
    let farthest =
        |rig: &Rig| slides(rig).iter().map(|it| it.distance(rig.sim().now())).fold(0.0, f32::max);
    assert!(farthest(&on) > 2.5 * farthest(&off), "{} {}", farthest(&on), farthest(&off));
}

#[test]
fn a_broken_poise_ends_a_swing_that_would_have_landed() {
    let [on, off] = both_ways("lesson-poise", 260, |rig| {
        when(!rig.events("meleeAttackWindup").is_empty() && rig.events("swing").is_empty(), J)
    });
    let seen =
        |rig: &Rig| ["meleeAttackInterrupted", "meleeAttackHit"].map(|it| rig.events(it).len());
    assert_eq!((seen(&on), seen(&off)), ([1, 0], [0, 1]));
}

#[test]
fn a_wall_hurts_only_with_a_slam() {
    let [on, off] = both_ways("lesson-slam", 120, |rig| {
        let swing = swing_in_reach(rig);
        if !rig.events("swing").is_empty() {
            vec![]
        } else if swing.is_empty() {
            vec![D]
        } else {
            swing
        }
    });
    assert_eq!([&on, &off].map(|it| it.events("damage").len()), [2, 1]);
}

#[test]
fn a_parry_throws_the_attacker_back_and_a_guard_does_not() {
    let [on, off] = both_ways("lesson-parry", 260, |rig| {
        let windup = rig.events("meleeAttackWindup").first().map(|it| it.tick);
        when(windup.is_some_and(|it| rig.sim().now() == it + Ticks(22)), K)
    });
    let seen = |rig: &Rig| ["parried", "guarded"].map(|it| rig.events(it).len());
    assert_eq!((seen(&on), seen(&off)), ([1, 0], [0, 1]));
    assert!(slides(&on)[0].distance(on.sim().now()) > 1.0);
    assert!([on, off].iter().all(|it| it.sim().player().vitals.health == 100));
}

#[test]
fn enter_goes_through_every_lesson_with_the_lab_open_and_the_last_says_so() {
    let mut rig = Rig::title();
    rig.tap(&[Down, Enter, Enter, Tab]);
    let mut seen = Vec::new();
    while rig.app.status().screen == "fight" {
        seen.extend(rig.app.status().scenario);
        rig.wait(3);
        rig.tap(&[Enter]);
        assert!(seen.len() <= 11);
    }
    assert_eq!(seen.len(), 11);
    rig.assert_shows("That was the last lesson");
}

#[test]
fn an_edit_that_overrides_a_lessons_switch_is_named() {
    let mut rig = Rig::built_in("arena");
    rig.set("combat.stagger", "0.4");
    rig.open("lesson-stagger");
    assert!(rig.notices().contains("override") && rig.notices().contains("combat.stagger=0.4"));
}
