//! Every link that Agon writes opens the same fight.

use agon::{
    app::{Memory, Request, Source},
    json::Document,
    scenario::{Layer, Loader},
    sim::Tick,
    tuning::{Difficulty, Section},
};
use base64::Engine;
use macroquad::input::KeyCode::*;

use crate::Rig;

fn copied(rig: &mut Rig) -> Option<String> {
    let link = |it| if let Request::CopyLink(link) = it { Some(link) } else { None };
    rig.app.take_requests().into_iter().find_map(link)
}

fn follow(link: &str) -> Rig {
    let mut rig = Rig::title();
    rig.app.arrive(link, None);
    rig
}

/// Follows the link that a key copies, and gives it.
#[track_caller]
fn assert_same_fight(rig: &mut Rig) -> String {
    rig.tap(&[Key5]);
    let link = copied(rig).unwrap();
    let theirs = follow(&format!("https://example.org/agon/{link}"));
    assert_eq!(theirs.notices(), "");
    assert_eq!(theirs.draft().tree(Layer::Edit), rig.draft().tree(Layer::Edit));
    let [mine, theirs] = [rig.draft(), theirs.draft()].map(|it| it.draft());
    assert_eq!(
        (&theirs.origin, &theirs.file, &theirs.lesson),
        (&mine.origin, &mine.file, &mine.lesson)
    );
    link
}

#[test]
fn a_plain_link_stays_plain() {
    let mut rig = Rig::built_in("sandbox");
    rig.set("light_dummy.mass", "2");
    rig.set("player.knockback", "4");
    rig.open("arena");
    assert_eq!(assert_same_fight(&mut rig), "?scenario=arena&set=player.knockback=4");
}

#[test]
fn difficulty_a_lessons_rule_a_layout_and_a_file_are_in_the_link() {
    assert!(assert_same_fight(&mut Rig::on(Source::Trials(Difficulty::Hard))).len() < 80);
    for (name, keys) in
        [("lesson-medusa", &[V][..]), ("sandbox", &[U, Enter]), ("duel-zeus", &[U, Down, Enter])]
    {
        let mut rig = Rig::built_in(name);
        rig.tap(keys);
        assert!(assert_same_fight(&mut rig).starts_with(&format!("?scenario={name}#draft=")));
    }
    assert_same_fight(&mut Rig::scene(include_str!("../samples/v1/scenario.json")));
}

#[test]
fn awkward_values_and_many_edits_read_back() {
    let mut rig = Rig::built_in("arena");
    let name = "enemies.medusa.attacks.meleeAttack.weapon.name";
    for value in [r#""3""#, r#""null""#, r#""a&b=#c +%é""#, r#"" padded ""#] {
        rig.app.edit(&[format!("{name}={value}").parse().unwrap()]).unwrap();
        assert_same_fight(&mut rig);
    }
    let kind = |n| format!(r#"enemies.k{n}={{"health": 9, "radius": 1, "mass": 1, "speed": 1}}"#);
    rig.app.edit(&Vec::from_iter((0..40).map(|n| kind(n).parse().unwrap()))).unwrap();
    assert!(assert_same_fight(&mut rig).starts_with("?scenario=arena#draft="));
}

#[test]
fn a_link_does_not_lean_on_the_senders_config() {
    let mut loader = Loader::default();
    let golem = br#"{"golem": {"health": 9, "radius": 1, "mass": 1, "speed": 1}, "zeus": null}"#;
    loader.config.add_file(Section::Enemies, Document::parse("enemies.json", golem).unwrap());
    loader
        .config
        .add_file(Section::Combat, Document::parse("combat.json", br#"{"stagger": 0.5}"#).unwrap());
    let mut rig = Rig::with(loader, Memory::default());
    rig.open("duel-golem");
    assert_same_fight(&mut rig);
    rig.app
        .edit(&["combat.stagger=0.25", "enemies.golem.mass=2"].map(|it| it.parse().unwrap()))
        .unwrap();
    assert_same_fight(&mut rig);
}

#[test]
fn what_cannot_apply_is_named_and_the_rest_applies() {
    let rig = follow(
        "?scenario=horde&set=enemies.shade.radius=1.1&set=player.speed=6&set=oops&set=enemies.zues=null",
    );
    assert_eq!(rig.edits(), ["player.speed=6"]);
    for words in [
        "enemies.shade.radius=1.1 (",
        "pile them up",
        "`oops` is not PATH=VALUE",
        "did you mean `zeus`",
    ] {
        assert!(rig.notices().contains(words), "{}", rig.notices());
    }
}

#[test]
fn a_short_replay_opens_at_the_tick_on_screen_and_a_long_one_is_refused() {
    let mut rig = Rig::after_a_hit();
    rig.tap(&[LeftBracket, Period, Key6]);
    let mut theirs = follow(&copied(&mut rig).unwrap());
    theirs.load();
    assert!(theirs.session().paused() && theirs.sim().snapshot() == rig.sim().snapshot());
    assert_eq!(theirs.attempts(), rig.attempts());

    let mut rig = Rig::built_in("menagerie");
    rig.app.session_mut().unwrap().run_to(Tick(120_000));
    rig.tap(&[Key6]);
    assert!(copied(&mut rig).is_none() && rig.notices().contains("too long for a link"));
}

#[test]
fn a_link_that_is_cut_short_or_swells_is_refused() {
    let mut rig = Rig::built_in("sandbox");
    rig.tap(&[U, Enter]);
    let link = rig.link();
    for length in link.find("draft=").unwrap() + 6..link.len() - 2 {
        let theirs = follow(&link[..length]);
        assert!(theirs.app.draft().is_none() && theirs.notices().contains("cut short"));
    }
    let swollen = miniz_oxide::deflate::compress_to_vec(&vec![b' '; 3 << 20], 6);
    let packed = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(swollen);
    for key in ["draft", "replay"] {
        assert!(follow(&format!("#{key}={packed}")).notices().contains("over 2 MiB"));
    }
    assert!(follow(&format!("?{}", "&set=a=1".repeat(2001))).notices().contains("at most 2000"));
}
