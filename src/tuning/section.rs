//! The five parts of the tuning, each of which is a file.

use serde_json::Value;
use strum::VariantArray;

use super::{
    CAPS,
    rules::{KINDS_CAP, WEAPONS_CAP},
};
use crate::json::Cap;

/// A top-level key of the tuning, which is also a file in `config/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum Section {
    Combat,
    Player,
    Weapons,
    Enemies,
    Difficulty,
}

impl Section {
    /// Its key in the tuning tree.
    pub fn key(self) -> &'static str {
        self.into()
    }

    /// Its file's name.
    pub fn file_name(self) -> String {
        format!("{}.json", self.key())
    }

    /// The text of its built-in file.
    pub fn default_text(self) -> &'static str {
        match self {
            Self::Combat => include_str!("../../config/combat.json"),
            Self::Player => include_str!("../../config/player.json"),
            Self::Weapons => include_str!("../../config/weapons.json"),
            Self::Enemies => include_str!("../../config/enemies.json"),
            Self::Difficulty => include_str!("../../config/difficulty.json"),
        }
    }

    /// Whether its keys are names that designers choose. A file's entry then replaces the one
    /// beneath it whole, so that what a designer deletes from it stays deleted.
    pub fn has_entries(self) -> bool {
        self.cap().is_some()
    }

    /// The most entries that it may have.
    fn cap(self) -> Option<Cap> {
        match self {
            Self::Weapons => Some(WEAPONS_CAP),
            Self::Enemies => Some(KINDS_CAP),
            Self::Combat | Self::Player | Self::Difficulty => None,
        }
    }

    /// The limits that its file is held to before it is parsed.
    pub fn caps(self) -> Vec<Cap> {
        let entries = self.cap().map(|cap| Cap { key: Cap::OUTERMOST, ..cap });
        [entries.as_slice(), &CAPS].concat()
    }

    /// The section that a file's name stands for, as people and browsers spell it: `player.json`,
    /// `Player.jsonc`, `player (1).json` or `player.json.txt`.
    pub fn meant_by(file_name: &str) -> Option<Self> {
        let name = file_name.to_lowercase();
        let stem = [".json", ".jsonc", ".json5", ".json.txt", ".json.json"]
            .into_iter()
            .rev()
            .find_map(|ending| name.strip_suffix(ending))?;
        let numbering = |letter: char| letter.is_ascii_digit() || " ()-".contains(letter);
        Self::VARIANTS.iter().copied().find(|it| it.key() == stem.trim_end_matches(numbering))
    }

    /// Lays a file's values over the tree.
    pub(super) fn lay(self, tree: &mut Value, file: &Value) {
        let section = &mut tree[self.key()];
        if self.has_entries()
            && let (Some(old), Some(new)) = (section.as_object_mut(), file.as_object())
        {
            old.retain(|name, _| !new.contains_key(name));
        }
        json_patch::merge(section, file);
    }
}
