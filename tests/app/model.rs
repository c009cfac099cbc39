//! Random sequences of everything that a user can do, against a model of what they should have.
//!
//! A long run: `AGON_SEEDS=2000 cargo test --release --test app model -- --nocapture`

use std::collections::BTreeMap;

use agon::{
    app::{Input, Keyholder, Memory, Request, Source},
    json::{Document, Path, counted},
    scenario::{Attempt, Draft, Layer, Loader},
    sim::{Outcome, Tick},
    tuning::{Difficulty, Layers},
    view::panel::Page,
};
use macroquad::input::KeyCode::{self, *};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::Value;
use strum::VariantArray;

use crate::{FRAME, Rig};

const STEPS: usize = 60;
const FIGHTS: [&str; 7] =
    ["trials", "arena", "sandbox", "menagerie", "knockback", "lesson-medusa", "duel-boar"];
/// Each is a scenario's own in some fight, or is of a kind that only one has, or neither.
const VALUES: [(&str, [&str; 3]); 5] = [
    ("player.knockback", ["2", "4", "0.5"]),
    ("player.health", ["100", "3000", "6"]),
    ("combat.stagger", ["0.25", "0.4", "0"]),
    ("enemies.medusa.health", ["400", "280", "11"]),
    ("enemies.light_dummy.mass", ["0.35", "2", "1"]),
];
const FILE: &str = r#"{"tuning": {"player": {"knockback": 4, "health": 6}},
    "spawns": [{"kind": "shade", "at": [1, 0]}], "waves": [{"spawns": [{"kind": "boar", "at": [5, 0]}]}],
    "script": [{"tick": 20, "do": "tune", "set": {"player.speed": 3}}]}"#;
/// Any key at all, for whoever has the keys.
const ANY: [KeyCode; 31] = [
    Up,
    Down,
    Left,
    Right,
    Enter,
    Escape,
    Tab,
    Delete,
    Backspace,
    Backslash,
    Insert,
    P,
    T,
    U,
    I,
    R,
    V,
    J,
    D,
    W,
    N,
    M,
    Comma,
    Period,
    LeftBracket,
    RightBracket,
    Semicolon,
    Key7,
    Key8,
    B,
    H,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
enum Step {
    Fight,
    Die,
    Retry,
    Rewind,
    TakeOver,
    PickAttempt,
    Edit,
    Revert,
    Undo,
    Redo,
    Build,
    SaveState,
    LoadState,
    SaveConfig,
    SaveReplay,
    DropReplay,
    DropFile,
    DropConfig,
    ChangeFight,
    Reload,
    Mash,
}

/// What the user should have.
struct Model {
    rig: Rig,
    store: Memory,
    rng: Pcg32,
    /// The values that they have asked for, and not taken back.
    wanted: BTreeMap<Path, Value>,
    /// The drafts that undo should give, and redo, as far as the model has seen them.
    undo: Vec<Draft>,
    redo: Vec<Draft>,
    /// The hashes of everything that has been recorded in this run.
    recorded: Vec<String>,
    /// The last replay saved, with the edits and the recordings that it should have.
    replay: Option<(String, Vec<String>, Vec<String>)>,
}

fn hashes(attempt: &Attempt) -> String {
    attempt.replay(&[]).replay.unwrap().hashes.concat()
}

impl Model {
    fn new(seed: u64) -> Self {
        let (store, (wanted, undo, redo, recorded, replay)) = Default::default();
        let (rig, rng) = (Rig::over(Memory::clone(&store)), Pcg32::seed_from_u64(seed));
        let mut model = Self { rig, store, rng, wanted, undo, redo, recorded, replay };
        model.take(Step::ChangeFight);
        model
    }

    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.rng.next_u32() as usize % all.len()]
    }

    /// Presses keys at an uneven tempo.
    fn tap(&mut self, keys: &[KeyCode]) {
        for &key in keys {
            self.rig.app.update(&[Input::Down(key), Input::Up(key)], 0.0);
            let frames = self.pick(&[0, 0, 1, 3, 9]);
            self.rig.wait(frames);
        }
    }

    fn leave_menus_and_panels(&mut self) {
        while self.rig.app.status().keys != Keyholder::Fight {
            let key = if self.rig.app.status().screen == "Title" { Enter } else { Escape };
            self.rig.tap(&[key]);
        }
        self.rig.load();
    }

    /// Takes what the game has for what the user wants, after a step that the model cannot follow.
    fn believe_edits(&mut self) {
        let edits = &self.rig.draft().draft().edits;
        self.wanted = edits.iter().map(|it| (it.path.clone(), it.value.clone())).collect();
    }

    fn new_run(&mut self) {
        (self.undo, self.redo, self.recorded) = Default::default();
    }

    fn press_in_tuning(&mut self, button: &str) {
        self.rig.tap(&[T]);
        self.rig.click(button);
    }

    /// Takes a step, and says whether it took effect.
    fn take(&mut self, step: Step) -> bool {
        if step == Step::ChangeFight {
            let sources =
                [Source::BuiltIn(self.pick(&FIGHTS).into()), Source::Trials(Difficulty::Hard)];
            let source = sources[self.pick(&[0, 0, 0, 1])].clone();
            self.rig.app.open(source).unwrap();
            self.new_run();
            return true;
        } else if step != Step::Mash {
            self.leave_menus_and_panels();
        }
        let (before, draft) = (self.rig.app.status(), self.rig.draft().draft().clone());
        let took_effect = self.act(step);
        let (after, changed) = (self.rig.app.status(), *self.rig.draft().draft() != draft);
        match step {
            Step::Edit | Step::Revert | Step::Build | Step::DropConfig if changed => {
                self.undo.push(draft);
                self.redo.clear();
            }
            Step::Undo
            | Step::Redo
            | Step::Mash
            | Step::Reload
            | Step::DropFile
            | Step::DropReplay => {}
            _ => assert!(!changed, "{step:?} changed the draft"),
        }
        took_effect.unwrap_or(match step {
            Step::Fight => after.end > before.end || after.attempt != before.attempt,
            Step::Rewind => after.tick < before.tick,
            Step::Retry | Step::TakeOver | Step::PickAttempt | Step::LoadState => {
                after.attempt != before.attempt
            }
            _ => changed,
        })
    }

    /// Says whether it took effect, if the status and the draft cannot.
    fn act(&mut self, step: Step) -> Option<bool> {
        let (path, values) = self.pick(&VALUES);
        let (field, value): (Path, _) = (path.parse().unwrap(), self.pick(&values));
        let exists = field.get(self.rig.draft().tree(Layer::Lesson)).is_some();
        match step {
            Step::Fight => {
                let paused = self.rig.session().paused();
                self.rig.tap(&[P][..usize::from(paused)]);
                let keys = [(); 5].map(|()| self.pick(&[J, J, K, D, A, W, Space, E]));
                self.tap(&keys);
            }
            Step::Die => {
                let limit = self.rig.sim().now().0 + 600;
                while self.rig.sim().outcome().is_none() && self.rig.sim().now().0 < limit {
                    let next = self.rig.sim().now().next();
                    self.rig.app.session_mut().unwrap().run_to(next);
                }
                let died = self.rig.sim().outcome() == Some(Outcome::Defeat);
                self.rig.wait(130);
                return Some(died);
            }
            Step::Retry => self.tap(&[R]),
            Step::Rewind => {
                let key = self.pick(&[N, Comma, LeftBracket]);
                self.tap(&[key, key]);
            }
            Step::TakeOver => {
                self.rig.tap(&[N]);
                let in_the_past = self.rig.session().in_the_past();
                self.tap(&[Enter][..usize::from(in_the_past)]);
            }
            Step::PickAttempt => self.tap(&[Semicolon]),
            Step::Edit if exists => {
                self.rig.set(path, value);
                let value: Value = value.parse().unwrap();
                match field.get(self.rig.draft().tree(Layer::Lesson)) == Some(&value) {
                    true => self.wanted.remove(&field),
                    false => self.wanted.insert(field, value),
                };
                let frames = self.pick(&[0, 20, 200]);
                self.rig.wait(frames);
            }
            Step::Revert if exists && self.pick(&[true, false]) => {
                self.rig.tap(&[T]);
                self.rig.write(path);
                self.rig.tap(&[Delete]);
                if self.wanted.get(&field) != field.get(self.rig.draft().tree(Layer::Lesson)) {
                    self.wanted.remove(&field);
                }
            }
            Step::Revert => {
                self.press_in_tuning("Revert all");
                self.wanted.clear();
            }
            Step::Undo | Step::Redo => {
                let (from, to, input) = match step {
                    Step::Undo => (&mut self.undo, &mut self.redo, Input::Undo),
                    _ => (&mut self.redo, &mut self.undo, Input::Redo),
                };
                let expected = from.pop()?;
                to.push(self.rig.draft().draft().clone());
                self.rig.send(&[input]);
                assert_eq!(*self.rig.draft().draft(), expected);
                self.believe_edits();
            }
            Step::Build => {
                self.rig.tap(&[U]);
                let (down, aside) = (self.pick(&[0, 1, 1, 2, 3, 5]), self.pick(&[W, A, S, D]));
                self.tap(&[vec![Down; down], vec![aside; 2]].concat());
                let key = self.pick(&[Enter, Enter, Enter, Right]);
                self.tap(&[key]);
            }
            Step::SaveState => {
                self.tap(&[Key7]);
                return Some(self.rig.notices().contains("Saved the state"));
            }
            Step::LoadState => self.tap(&[Key8]),
            Step::SaveConfig => return Some(self.save_config()),
            Step::SaveReplay => {
                self.rig.tap(&[Y]);
                self.replay = Some((self.rig.saved(), self.rig.edits(), self.recordings()));
                return Some(true);
            }
            Step::DropReplay => {
                let (text, edits, recorded) = self.replay.clone()?;
                self.rig.drop_files(&[("replay.json", &text)]);
                assert_eq!(self.rig.edits(), edits);
                self.new_run();
                self.recorded = recorded;
                self.believe_edits();
                return Some(true);
            }
            Step::DropFile => {
                self.rig.drop_files(&[("mine.json", FILE)]);
                self.new_run();
                return Some(self.rig.draft().scenario().name == "mine");
            }
            Step::DropConfig => {
                self.rig.drop_files(&[("combat.json", r#"{"stagger": 0.5}"#)]);
                self.wanted.insert("combat.stagger".parse().unwrap(), 0.5.into());
            }
            Step::Reload => return Some(self.reload()),
            Step::Mash => return Some(self.mash()),
            Step::Edit | Step::ChangeFight => {}
        }
        None
    }

    fn save_config(&mut self) -> bool {
        self.rig.app.take_requests();
        self.press_in_tuning("Save to config");
        let (mut config, mut expected) = (Layers::built_in(), Layers::built_in().tree());
        let mut saved = false;
        for request in self.rig.app.take_requests() {
            let Request::SaveConfig(files) = request else { continue };
            for (section, text) in files {
                config.add_file(section, Document::parse("saved", text.as_bytes()).unwrap());
                saved = true;
            }
        }
        for edit in self.rig.draft().edits() {
            if edit.path.get(&expected).is_some() {
                edit.apply(&mut expected).unwrap();
            }
        }
        assert_eq!(config.tree(), expected);
        saved
    }

    fn reload(&mut self) -> bool {
        let (link, draft) = (self.rig.link(), self.rig.draft().draft().clone());
        let (id, shown) = (self.rig.app.work().unwrap().id(), self.rig.session().shown());
        let (made, state) = (draft.built || !self.rig.edits().is_empty(), self.rig.sim().hash());
        let long = self.rig.session().played().0 >= 60;
        self.rig.app.keep();
        self.rig = Rig::over(self.store.clone());
        self.rig.app.arrive(&link, Some(id));
        let offered = self.rig.app.status().screen == "Title";
        assert!(offered || !(made || long), "the work is not offered back");
        self.leave_menus_and_panels();
        (self.undo, self.redo) = Default::default();
        if !offered {
            self.new_run();
            self.believe_edits();
        } else if shown.tick > Tick::START {
            assert_eq!(
                (self.rig.draft().draft(), self.rig.session().shown().tick),
                (&draft, shown.tick)
            );
            assert!(shown.what_if || self.rig.sim().hash() == state);
        }
        offered
    }

    /// Presses any keys, wherever the last step left them. Only their holder may act on one.
    fn mash(&mut self) -> bool {
        for _ in 0..6 {
            let (key, before) = (self.pick(&ANY), self.rig.app.status());
            let (id, draft) = (self.rig.app.work().unwrap().id(), self.rig.app.draft().cloned());
            let rebinds = before.screen == "Settings" || before.screen == "Keys";
            self.rig.app.update(&[Input::Down(if rebinds { Escape } else { key })], FRAME);
            self.rig.send(&[Input::Up(key)]);
            let after = self.rig.app.status();
            if self.rig.app.work().unwrap().id() != id {
                self.new_run();
            } else if matches!(key, Up | Down | Left | Right | J | D | W)
                && before.keys == after.keys
            {
                let edited = self.rig.app.draft().map(|it| it.draft())
                    != draft.as_ref().map(|it| it.draft());
                assert!(!edited || matches!(before.keys, Keyholder::Tuning | Keyholder::Sandbox));
                assert!(
                    after.end <= before.end || before.loading || before.keys == Keyholder::Fight
                );
            }
        }
        while self.rig.app.status().keys == Keyholder::Menu {
            self.leave_menus_and_panels();
        }
        // The panel starts afresh, so that the next step finds its buttons as it expects.
        let (open, page) = (self.rig.app.shell.panels.open, self.rig.app.shell.panels.page);
        self.rig.app.shell.panels = Default::default();
        (self.rig.app.shell.panels.open, self.rig.app.shell.panels.page) = (open, page);
        (self.undo, self.redo) = Default::default();
        self.believe_edits();
        true
    }

    fn recordings(&self) -> Vec<String> {
        self.rig.session().run().records().attempts().iter().map(|it| hashes(it)).collect()
    }

    fn check(&mut self) {
        self.check_edits();
        self.check_keys();

        let (mine, theirs) = (self.rig.draft(), Rig::on(Source::Link(self.rig.link())));
        let parts = |it: &Draft| (it.origin.clone(), it.file.clone(), it.lesson.clone());
        assert_eq!(
            (parts(theirs.draft().draft()), theirs.edits()),
            (parts(mine.draft()), self.rig.edits())
        );
        assert_eq!((theirs.tuned(), theirs.notices()), (self.rig.tuned(), String::new()));

        let text = self.rig.app.work().unwrap().replay_text();
        let replay = Loader::default().parse("replay", text.as_bytes()).unwrap();
        assert_eq!(Draft::kept_in(&replay).unwrap(), *mine.draft());
        let saved = Vec::from_iter(replay.attempts.iter().map(|it| hashes(it)));
        for (attempt, hashes) in replay.attempts.iter().zip(&saved) {
            assert!(self.recorded.contains(hashes) || attempt.departure().is_none());
        }
        let gone = |old: &String| !saved.iter().any(|new| new.starts_with(old));
        assert!(
            !self.recorded.iter().chain(&self.recordings()).any(gone),
            "a recorded tick is gone"
        );
        self.recorded = saved;
    }

    fn check_edits(&mut self) {
        let draft = self.rig.draft().clone();
        let mut expected = draft.tree(Layer::Lesson).clone();
        for (path, value) in &self.wanted {
            let refused = draft.refused().any(|(edit, _)| edit.path == *path);
            if !refused {
                path.set(&mut expected, value.clone()).unwrap();
            }
        }
        assert_eq!(*draft.tree(Layer::Edit), expected);
        let count = agon::tuning::differences(draft.tree(Layer::Lesson), &expected).len();
        let words = Vec::from_iter(self.rig.words().into_iter().map(|(words, _)| words));
        let header = words.iter().find(|it| it.contains(" edit · ") || it.contains(" edits · "));
        let header = header.and_then(|it| it.split(" · ").next());
        assert_eq!(header, (count > 0).then(|| counted(count, "edit")).as_deref());
        let changed = words.iter().find(|it| it.contains("Changed ("));
        assert!(changed.is_none_or(|it| it.ends_with(&format!("({count})"))), "{changed:?}");

        // A new tick has the draft's values, but for what the script sets.
        let session = self.rig.session();
        let live = !session.paused() && !session.in_the_past() && session.played().0 > 0;
        if live && self.rig.app.status().keys == Keyholder::Fight {
            let now = self.rig.sim().now();
            self.rig.app.session_mut().unwrap().run_to(now.next());
            let fought = self.rig.sim().rules().tree();
            for path in VALUES.map(|(path, _)| path.parse::<Path>().unwrap()) {
                assert!(
                    path.get(&expected).is_none_or(|it| path.get(&fought) == Some(it)),
                    "{path}"
                );
            }
        }
    }

    fn check_keys(&mut self) {
        let status = self.rig.app.status();
        let shown = [
            (Keyholder::Tuning, self.rig.find("nudge it").is_some()),
            (Keyholder::Sandbox, self.rig.find("move the cursor").is_some()),
            (Keyholder::Moves, self.rig.find("move the strike").is_some()),
            (Keyholder::Fight, self.rig.find("commands").is_some()),
        ];
        let typing = self.rig.words().iter().any(|(words, _)| words == "set");
        for (holder, hinted) in shown.into_iter().filter(|_| status.keys != Keyholder::Menu) {
            assert_eq!(hinted, holder == status.keys && !typing, "{holder:?}");
        }
        let focus = self.rig.app.shell.panels.focus();
        assert!(focus.is_none() || (status.paused && focus != Some(Page::Inspector)));
    }
}

#[test]
fn whatever_a_user_does_every_view_agrees_and_nothing_is_lost() {
    let seeds = std::env::var("AGON_SEEDS").map_or(16, |it| it.parse().unwrap());
    let mut effects = BTreeMap::from_iter(Step::VARIANTS.iter().map(|&step| (step, 0)));
    for seed in 0..seeds {
        let (mut model, mut steps) = (Model::new(seed), Vec::new());
        let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            while steps.len() < STEPS {
                // These make what the others work on, so they come more often.
                let often = [
                    Step::Fight,
                    Step::Fight,
                    Step::Edit,
                    Step::Edit,
                    Step::Build,
                    Step::Undo,
                    Step::SaveState,
                ];
                let step = model.pick(&[Step::VARIANTS, &often].concat());
                // Redo has something to do only just after an undo.
                let redo = steps.last() == Some(&Step::Undo) && model.pick(&[true, false]);
                steps.push(if redo { Step::Redo } else { step });
                let step = steps[steps.len() - 1];
                *effects.entry(step).or_default() += u64::from(model.take(step));
                model.check();
            }
        }));
        assert!(played.is_ok(), "seed {seed}, after {steps:?}");
    }
    println!("Steps that took effect, of {}: {effects:?}", seeds as usize * STEPS);
    assert!(effects.values().all(|&count| count >= seeds / 4), "{effects:?}");
}
