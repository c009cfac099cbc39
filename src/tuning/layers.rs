//! Stacks the sources of tuning, and traces a wrong value back to the one that set it.

use std::sync::{Arc, LazyLock};

use serde_json::{Map, Value};
use strum::VariantArray;

use super::{Rules, Setting, differences};
use crate::json::{self, Document, Error, Fault, Path};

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

    /// Lays a file's values over the tree. An enemy or weapon replaces the one beneath it whole,
    /// so that what a designer deletes from it stays deleted.
    fn lay(self, tree: &mut Value, file: &Value) {
        let section = &mut tree[self.key()];
        if let (Self::Weapons | Self::Enemies, Some(old), Some(new)) =
            (self, section.as_object_mut(), file.as_object())
        {
            old.retain(|name, _| !new.contains_key(name));
        }
        json_patch::merge(section, file);
    }
}

#[derive(Clone, Debug)]
enum Source {
    File(Section, Arc<Document>),
    /// A field of a scenario's file.
    Inside(Path, Arc<Document>),
    Flag(&'static str, Setting),
}

impl Source {
    /// Where `path` would be in this source's file, and that file.
    fn locate(&self, path: &Path) -> Option<(Path, &Document)> {
        match self {
            Self::File(section, file) => Some((path.below(&Path::of(section.key()))?, file)),
            Self::Inside(field, file) => Some((field.join(path), file)),
            Self::Flag(..) => None,
        }
    }

    fn mentions(&self, path: &Path) -> bool {
        match self {
            Self::Flag(_, set) => set.path.below(path).or(path.below(&set.path)).is_some(),
            _ => self.locate(path).is_some_and(|(inner, file)| inner.get(&file.tree).is_some()),
        }
    }

    fn blame(&self, fault: Fault, at: &Path) -> Error {
        match self {
            Self::Flag(flag, setting) => Error::field(format!("{flag} {setting}"), fault),
            Self::File(_, file) | Self::Inside(_, file) => Error {
                line: self.locate(at).and_then(|(inner, _)| file.line_of(&inner)),
                ..Error::field(&file.origin, fault)
            },
        }
    }
}

/// Tuning as a stack of sources, each laid over the ones before.
#[derive(Clone, Debug)]
pub struct Layers {
    tree: Value,
    sources: Vec<Source>,
}

static BUILT_IN: LazyLock<Layers> = LazyLock::new(|| {
    let mut layers = Layers { tree: Map::new().into(), sources: Vec::new() };
    for &section in Section::VARIANTS {
        let origin = format!("built-in {}", section.file_name());
        let file = Document::parse(origin, section.default_text().as_bytes());
        layers.add_file(section, file.expect("a test parses the built-in config"));
    }
    layers
});

impl Layers {
    /// The defaults that the binary carries.
    pub fn built_in() -> Self {
        BUILT_IN.clone()
    }

    /// The defaults under the files of a config folder, each of which is optional.
    pub fn from_dir(dir: &std::path::Path) -> Result<Self, Error> {
        let mut layers = Self::built_in();
        for &section in Section::VARIANTS {
            let path = dir.join(section.file_name());
            if path.exists() {
                layers.add_file(section, Document::read(&path)?);
            }
        }
        Ok(layers)
    }

    /// Lays one config file on top.
    pub fn add_file(&mut self, section: Section, file: Document) {
        section.lay(&mut self.tree, &file.tree);
        self.sources.push(Source::File(section, Arc::new(file)));
    }

    /// Lays the merge patch in one field of `file` on top.
    pub fn add_patch(&mut self, file: &Arc<Document>, field: Path) {
        if let Some(patch) = field.get(&file.tree) {
            json_patch::merge(&mut self.tree, patch);
            self.sources.push(Source::Inside(field, file.clone()));
        }
    }

    /// A whole tuning that one field of `file` stores. Only values that it lacks, because they
    /// are newer than the file, come from the defaults.
    pub fn stored(file: &Arc<Document>, field: Path) -> Self {
        let mut layers = Self::built_in();
        for section in [Section::Weapons, Section::Enemies] {
            layers.tree[section.key()] = Map::new().into();
        }
        layers.add_patch(file, field);
        layers
    }

    /// Lays settings on top. `flag` says where they were typed.
    pub fn add_settings(&mut self, flag: &'static str, settings: &[Setting]) -> Result<(), Error> {
        for setting in settings {
            let source = Source::Flag(flag, setting.clone());
            setting.apply(&mut self.tree).map_err(|fault| source.blame(fault, &setting.path))?;
            self.sources.push(source);
        }
        Ok(())
    }

    /// Checks the stack. An error names the last source that touched the wrong value.
    pub fn compile(&self) -> Result<Rules, Error> {
        Rules::compile(&self.tree).map_err(|fault| {
            let mut suspects: Vec<Path> = [Some(&fault.path), fault.against.as_ref()]
                .into_iter()
                .flatten()
                .cloned()
                .collect();
            // A value that is a default is mentioned nowhere: then blame the object around it.
            loop {
                for source in self.sources.iter().rev() {
                    if let Some(at) = suspects.iter().find(|path| source.mentions(path)) {
                        return source.blame(fault, at);
                    }
                }
                suspects.retain_mut(|path| path.0.pop().is_some());
                if suspects.is_empty() {
                    return Error::field("tuning", fault);
                }
            }
        })
    }

    /// The new text of each config file that has to change for this stack to give `wanted`.
    pub fn files_for(&self, wanted: &Rules) -> Result<Vec<(Section, String)>, Error> {
        let (have, want) = (self.compile()?.tree(), wanted.tree());
        let mut files = Vec::new();
        for &section in Section::VARIANTS {
            let changes = differences(&have[section.key()], &want[section.key()]);
            let top = self.sources.iter().rev().find_map(|source| match source {
                Source::File(which, file) if *which == section => Some(file),
                _ => None,
            });
            let Some(file) = top.filter(|_| !changes.is_empty()) else { continue };
            let mut tree = file.tree.clone();
            for change in changes {
                let entry = Path(change.path.0[..1].to_vec());
                let refuse = |cause| Error::whole(&file.origin, cause);
                // An entry replaces the built-in one whole, so the file needs all of it.
                if let (None, Some(beneath)) =
                    (entry.get(&tree), entry.get(&self.tree[section.key()]))
                {
                    entry.set(&mut tree, beneath.clone()).map_err(refuse)?;
                }
                change.path.set(&mut tree, change.value).map_err(refuse)?;
            }
            if let Value::Object(object) = &tree {
                files.push((section, json::rewrite(file, object)?));
            }
        }
        Ok(files)
    }
}
