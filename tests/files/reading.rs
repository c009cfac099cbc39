//! Files as people save them read the same as clean ones.

use crate::desk::{assert_says, refusal, scenario};

const CLEAN: &str = r#"{
  "ticks": 40,
  "spawns": [{"id": "Érèbe", "kind": "shade", "at": [2, 0.5]}]
}"#;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_way_of_saving_a_file_reads_the_same() {
    let loose = r#"// A note.
        {"spawns": [{"at": [2.0, .5,], /* here */ "kind": "shade", "id": "\u00c9rèbe",},],
         "$schema": "scenario.schema.json", "ticks": 4e1, "version": 1.0,}"#;
    let variants = [
        format!("\u{feff}{CLEAN}").into_bytes(),
        CLEAN.replace('\n', "\r\n").into_bytes(),
        utf16(CLEAN, u16::to_le_bytes),
        utf16(CLEAN, u16::to_be_bytes),
        loose.into(),
    ];
    let clean = scenario(CLEAN);
    assert_eq!((clean.ticks().0, clean.file.spawns[0].at), (40, [2.0, 0.5]));
    for bytes in variants {
        assert_eq!(scenario(bytes).file, clean.file);
    }
}

#[test]
fn text_in_an_unmarked_encoding_is_refused_rather_than_guessed() {
    assert_says(&refusal(b"{\"title\": \"\xc9r\xe8be\"}"), &["fight.json", "save it as UTF-8"]);
}

#[test]
fn broken_syntax_is_placed_and_explained() {
    for (text, words) in [
        ("", &["fight.json: the file is empty"][..]),
        ("[]", &["one object"]),
        ("{\n\"seed\": 1\n\"ticks\": 2}", &["fight.json:2:", "comma"]),
        ("{\n\"seed\": 0,25}", &["fight.json:2:", "decimal point"]),
        ("{“seed”: 1}", &["straight quotes"]),
        ("{\"seed\": 1,\n\"seed\": 2}", &["fight.json:2: seed: duplicate key"]),
        ("{\"ticks\": 1e999}", &["ticks: 1e999 is too large"]),
    ] {
        assert_says(&refusal(text), words);
    }
}

#[test]
fn an_error_has_the_line_of_its_own_field() {
    let text = r#"{
        "about": "kind", // "spawns": [
        "waves": [{"spawns": [{"kind": "shade", "at": [1, 1]}]}],
        "spawns": [
            {"kind": "shade", "at": [1, 1]},
            {"at": [1, 1],
             "kind": "shad"}
        ]}"#;
    assert_says(&refusal(text), &["fight.json:7: spawns[1].kind:", "did you mean `shade`?"]);
}

#[test]
fn a_message_quotes_little_of_a_long_or_unprintable_key() {
    let message = refusal(format!("{{\"\\u001b[2J{}\": 1}}", "x".repeat(10_000)));
    assert!(message.len() < 600 && !message.contains('\u{1b}'), "{message}");
}
