//! A designer's folder, and the binary run in it.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
};

use agon::{
    scenario::{Loader, Scenario},
    tuning::Setting,
};
use serde_json::Value;
use tempfile::TempDir;

/// An empty folder, with a space and an accent in its name.
pub struct Desk(TempDir);

/// What a command did.
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::with_prefix("mon bureau é ").unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_agon"));
        command.current_dir(self.0.path()).args(args);
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        let output = self.command(args).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.code, 0, "{}", self.err);
        self
    }

    /// Asserts that the input was refused, with a message that has all of `words`.
    #[track_caller]
    pub fn refused(&self, words: &[&str]) {
        assert_eq!((self.code, &*self.out), (2, ""), "{}", self.err);
        assert_says(&self.err, words);
    }

    pub fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[track_caller]
pub fn assert_says(message: &str, words: &[&str]) {
    for word in words {
        assert!(message.contains(word), "no `{word}` in: {message}");
    }
    for jargon in ["u32", "u64", "f32", "f64", "struct", "sequence", "variant", "invalid type"] {
        assert!(!message.contains(jargon), "`{jargon}` in: {message}");
    }
}

#[track_caller]
pub fn scenario(text: impl AsRef<[u8]>) -> Arc<Scenario> {
    Loader::default().parse("fight.json", text.as_ref()).unwrap()
}

/// The message that a scenario is refused with.
#[track_caller]
pub fn refusal(text: impl AsRef<[u8]>) -> String {
    Loader::default().parse("fight.json", text.as_ref()).map(drop).unwrap_err().to_string()
}

pub fn settings(texts: &[&str]) -> Vec<Setting> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

/// A path from the project's root.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
