//! Properties over damaged files and extreme tuning: what is accepted runs, and stays finite.

use std::{
    fs,
    sync::{Arc, LazyLock},
};

use agon::{
    json::{Document, Path},
    lab::{Pilot, Timeline},
    scenario::{Loader, Scenario, report::StateLine},
    tuning::{Range, Setting, catalogue, units::plain},
};
use proptest::{collection::vec, prelude::*, sample::Index, test_runner::RngSeed};
use serde_json::{Value, json};

use crate::desk::{assert_says, project};

static SAMPLES: LazyLock<[Document; 2]> = LazyLock::new(|| {
    ["scenario.json", "replay.json"].map(|name| {
        Document::parse(name, &fs::read(project("tests/samples/v1").join(name)).unwrap()).unwrap()
    })
});

fn play(scenario: Arc<Scenario>, ticks: u32) {
    let (mut pilot, mut timeline) = (Pilot::of(&scenario), Timeline::new(scenario));
    for _ in 0..ticks {
        timeline.record(&pilot.inputs(timeline.sim()));
        // JSON has no NaN or infinity: they come out as null.
        let state = serde_json::to_string(&StateLine::new(timeline.sim())).unwrap();
        assert!(!state.contains("null"), "{state}");
    }
}

fn open_and_play(bytes: &[u8]) {
    match Loader::default().parse("damaged.json", bytes) {
        Ok(scenario) => play(scenario, 40),
        Err(error) => assert_says(&error.to_string(), &["damaged.json"]),
    }
}

fn every_path(path: Path, value: &Value) -> Vec<Path> {
    let members = value.as_object().into_iter().flatten().map(|(key, it)| (path.key(key), it));
    let items =
        value.as_array().into_iter().flatten().enumerate().map(|(n, it)| (path.index(n), it));
    let inner = members.chain(items).flat_map(|(path, it)| every_path(path, it));
    inner.chain([path.clone()]).collect()
}

fn odd_value() -> impl Strategy<Value = Value> {
    let values = json!([
        null,
        true,
        0,
        1,
        2,
        -1,
        0.05,
        0.009,
        1e-30,
        120,
        999,
        -1e6,
        4_294_967_295_u32,
        1e30,
        "",
        "player",
        "shade#0",
        "zeus",
        [],
        [0, 0],
        [1e6, -1e6],
        [-1e6, -1e6, 1e6, 1e6],
        {}
    ]);
    prop::sample::select(values.as_array().unwrap().clone())
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn files_with_odd_values(sample in 0..2_usize, edits in vec((any::<Index>(), odd_value()), 1..3)) {
        let mut tree = SAMPLES[sample].tree.clone();
        let paths = every_path(Path::default(), &tree);
        for (place, value) in edits {
            // The first edit may have removed the place of the second.
            place.get(&paths).set(&mut tree, value).ok();
        }
        open_and_play(tree.to_string().as_bytes());
    }

    #[test]
    fn files_with_lost_and_stray_bytes(sample in 0..2_usize, at: Index, lost in 0..40_usize, stray in vec(any::<u8>(), 0..2)) {
        let mut bytes = SAMPLES[sample].text.clone().into_bytes();
        let start = at.index(bytes.len() - lost);
        bytes.splice(start..start + lost, stray);
        open_and_play(&bytes);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn tuning_at_its_limits(picks in vec((any::<Index>(), any::<bool>()), 30)) {
        let mut scenario = Scenario::clone(&Loader::default().built_in("menagerie").unwrap());
        let fields = catalogue(&scenario.setup.rules.tree());
        let mut accepted = 0;
        for (place, high) in picks {
            let field = place.get(&fields);
            let value = match &field.range {
                Range::Number { least, most, .. } => plain(if high { *most } else { *least }),
                Range::Choice(choices) => place.get(choices).clone(),
                Range::Text => continue,
            };
            // Some limits conflict with other values, and are refused.
            scenario = scenario.with(&[Setting { path: field.path.clone(), value }]).inspect(|_| accepted += 1).unwrap_or(scenario);
        }
        prop_assert!(accepted >= 10, "only {accepted} of 30 were allowed");
        play(Arc::new(scenario), 180);
    }
}
