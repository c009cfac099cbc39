//! Stacks the sources of tuning, and traces a wrong value back to the one that set it.

use std::{
    iter,
    sync::{Arc, LazyLock},
};

use serde_json::{Map, Value};
use strum::VariantArray;

use super::{
    CAPS, Rules, Setting, differences,
    rules::{KINDS_CAP, WEAPONS_CAP},
};
use crate::json::{self, Cap, Document, Error, Fault, Path, Segment};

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

    /// Lays a file's values over the tree.
    fn lay(self, tree: &mut Value, file: &Value) {
        let section = &mut tree[self.key()];
        if self.has_entries()
            && let (Some(old), Some(new)) = (section.as_object_mut(), file.as_object())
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

    fn first_mentioned(&self, paths: &[Path]) -> Option<(&Self, Path)> {
        Some((self, paths.iter().find(|path| self.mentions(path))?.clone()))
    }

    fn blame(&self, fault: Fault, at: &Path) -> Error {
        match self {
            Self::Flag(flag, setting) => {
                Error::field(format!("{flag} {}", json::excerpt(&setting.to_string())), fault)
            }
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

    /// The defaults under a merge patch, as a tree with every default filled in. A patch that leans
    /// on a config folder is no whole tuning without it, and gets only what it says.
    pub fn built_in_under(patch: &Value) -> Value {
        let filled = |tree: Value| Rules::compile(&tree).map_or(tree, |rules| rules.tree());
        let mut tree = filled(BUILT_IN.tree.clone());
        json_patch::merge(&mut tree, patch);
        filled(tree)
    }

    /// The defaults under the files of a config folder, each of which is optional.
    pub fn from_dir(dir: &std::path::Path) -> Result<Self, Error> {
        let mut layers = Self::built_in();
        for &section in Section::VARIANTS {
            let path = dir.join(section.file_name());
            let entries = section.cap().map(|cap| Cap { key: Cap::OUTERMOST, ..cap });
            let caps = [entries.as_slice(), &CAPS].concat();
            // Not `exists`, which would pass over a broken link in silence.
            if path.symlink_metadata().is_ok() {
                layers.add_file(section, Document::read(&caps, &path)?);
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
            let applied =
                setting.check_deletion(&self.tree).and_then(|()| setting.apply(&mut self.tree));
            applied.map_err(|fault| source.blame(fault, &setting.path))?;
            self.sources.push(source);
        }
        Ok(())
    }

    /// Checks the stack. An error names the source that brought the wrong value in.
    pub fn compile(&self) -> Result<Rules, Error> {
        Rules::compile(&self.tree).map_err(|fault| match self.culprit(&fault) {
            Some((source, at)) => source.blame(fault, &at),
            None => Error::field("tuning", fault),
        })
    }

    /// The source to blame for a fault, and the field to point at in it.
    fn culprit(&self, fault: &Fault) -> Option<(&Source, Path)> {
        // The built-in files come first, and are sound.
        let sources = &self.sources[Section::VARIANTS.len()..];
        let mut suspects: Vec<Path> =
            iter::once(&fault.path).chain(&fault.against).cloned().collect();
        let last = sources.iter().rev().find_map(|source| source.first_mentioned(&suspects));
        // A value that is missing or a default is mentioned nowhere. Then the fault lies with
        // whoever wrote the object around it, not with those who came later and changed a part.
        last.or_else(|| {
            while !suspects.is_empty() {
                suspects.retain_mut(|path| path.0.pop().is_some());
                let first = sources.iter().find_map(|source| source.first_mentioned(&suspects));
                if first.is_some() {
                    return first;
                }
            }
            None
        })
    }

    /// The new text of each config file that has to change for this stack to give `wanted`. A file
    /// that the folder lacks starts as the built-in one.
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
                self.write_in(section, change, &mut tree).map_err(|fault| file.blame(fault))?;
            }
            if let Value::Object(object) = &tree {
                files.push((section, json::rewrite(file, object)?));
            }
        }
        Ok(files)
    }

    /// Makes one change to the tree of a section's file.
    fn write_in(&self, section: Section, change: Setting, file: &mut Value) -> Result<(), Fault> {
        match change.path.0.as_slice() {
            // This keeps a `null`: a kind that was only left out would come back from beneath.
            [Segment::Key(name)] => {
                file[name] = change.value;
                return Ok(());
            }
            [Segment::Key(name), ..] if section.has_entries() && file.get(name).is_none() => {
                file[name] = self.tree[section.key()][name].clone();
            }
            _ => {}
        }
        change.apply(file)
    }
}
