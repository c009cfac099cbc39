//! Drafts, runs and settings outlive a reload, a quit and a crash.

use std::{cell::Cell, io, rc::Rc};

use agon::{
    app::{Memory, Store, WorkId, host::native::Folder},
    tuning::Difficulty,
    view::keys::{Control, Key},
};
use macroquad::input::KeyCode::*;

use crate::Rig;

fn continued(store: impl Store + 'static, keys: &[macroquad::input::KeyCode]) -> Rig {
    let mut rig = Rig::over(store);
    rig.tap(keys);
    rig.tap(&[Enter]);
    rig.load();
    rig
}

#[test]
fn the_trials_go_on_from_where_they_were_left() {
    let dir = tempfile::tempdir().unwrap();
    let mut rig = Rig::over(Folder(dir.path().into()));
    rig.tap(&[Right, Enter]);
    rig.wait_until(|it| it.app.status().screen == "Result");
    rig.tap(&[R, J]);
    rig.wait(100);
    rig.set("player.speed", "6");
    rig.tap(&[Escape, P]);
    rig.wait(10);
    assert!(rig.app.keep());

    Rig::over(Folder(dir.path().into())).assert_shows("The Trials: 1 edit · 2 attempts · hard");
    let mut again = continued(Folder(dir.path().into()), &[]);
    assert!(again.session().paused() && again.sim().snapshot() == rig.sim().snapshot());
    assert_eq!((again.attempts(), again.draft().draft()), (rig.attempts(), rig.draft().draft()));
    again.tap(&[P]);
    again.wait_until(|it| it.app.status().screen == "Result");
    assert_eq!(again.attempts().len(), 2);
    assert_eq!(Folder(dir.path().into()).names().len(), 2, "the settings, and the work once");
}

#[test]
fn with_no_warning_at_all_only_the_last_second_is_lost() {
    let store = Memory::default();
    let mut rig = Rig::over(store.clone());
    rig.open("arena");
    rig.wait(400);
    let lost = rig.sim().now().since(continued(store, &[]).sim().now());
    assert!(lost.0 < 80, "{lost}");
}

#[test]
fn a_layout_is_still_offered_after_any_number_of_other_fights() {
    let store = Memory::default();
    let mut rig = Rig::over(store.clone());
    rig.open("sandbox");
    rig.tap(&[U, Enter]);
    let built = rig.draft().draft().clone();
    for _ in 0..9 {
        rig.open("arena");
        rig.wait(70);
    }
    assert_eq!(store.names().len(), 6);
    assert_eq!(*continued(store, &[Right; 9]).draft().draft(), built);
}

#[test]
fn a_reload_offers_the_work_instead_of_following_its_link() {
    let store = Memory::default();
    let mut rig = Rig::over(store.clone());
    rig.open("trials");
    rig.wait(130);
    for (showing, screen) in
        [(Some(WorkId(1)), "Title"), (Some(WorkId(99)), "fight"), (None, "fight")]
    {
        let mut again = Rig::over(store.clone());
        again.app.arrive(&rig.link(), showing);
        assert_eq!(again.app.status().screen, screen);
    }
}

#[test]
fn the_title_screen_gives_back_the_fight_that_was_left_for_it() {
    let mut rig = Rig::built_in("arena");
    rig.wait(20);
    let before = rig.sim().snapshot();
    rig.tap(&[Escape, Up, Enter]);
    rig.wait(20);
    rig.tap(&[Enter]);
    assert!(rig.app.status().screen == "fight" && rig.sim().snapshot() == before);
}

#[test]
fn two_tabs_keep_each_others_settings() {
    let store = Memory::default();
    let [mut one, mut other] = [(); 2].map(|()| Rig::over(store.clone()));
    one.app.shell.settings.keys.bind(Control::Dash, false, Key::new(RightShift).unwrap()).unwrap();
    one.send(&[]);
    other.tap(&[Right]);
    one.wait(70);
    for rig in [one, other, Rig::over(store)] {
        let settings = &rig.app.shell.settings;
        assert_eq!(
            (settings.difficulty, settings.keys.control(Key::new(RightShift).unwrap())),
            (Difficulty::Hard, Some(Control::Dash))
        );
    }
}

/// A store with only so much room, as a browser's is.
#[derive(Clone)]
struct Small(Memory, Rc<Cell<usize>>);

impl Store for Small {
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let others = self.names().into_iter().filter(|it| it != name);
        let used: usize = others.map(|it| self.read(&it).unwrap().unwrap().len()).sum();
        match used + bytes.len() <= self.1.get() {
            true => self.0.write(name, bytes),
            false => Err(io::ErrorKind::QuotaExceeded.into()),
        }
    }

    fn names(&self) -> Vec<String> {
        self.0.names()
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.0.read(name)
    }

    fn remove(&self, name: &str) {
        self.0.remove(name);
    }

    fn place(&self, name: &str) -> String {
        self.0.place(name)
    }

    fn time(&self) -> u64 {
        self.0.time()
    }
}

#[test]
fn a_full_store_gives_up_old_runs_and_then_this_one_but_never_a_layout() {
    let store = Small(Memory::default(), Rc::new(Cell::new(40_000)));
    let mut rig = Rig::over(store.clone());
    rig.open("arena");
    rig.wait(130);
    rig.open("sandbox");
    rig.tap(&[U, Enter, P]);
    rig.wait_until(|it| it.notices().contains("cannot be kept"));
    assert_eq!(store.names().len(), 1);
    assert_eq!(continued(store, &[]).draft().draft(), rig.draft().draft());
}

#[test]
fn damaged_work_says_what_is_wrong_and_stays() {
    let store = Memory::default();
    store.write("work-5-layout", b"{ half").unwrap();
    assert!(continued(store.clone(), &[]).notices().starts_with("work-5-layout:1"));
    assert_eq!(store.names(), ["work-5-layout"]);
}
