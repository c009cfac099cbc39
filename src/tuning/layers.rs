//! Stacks the sources of tuning, and traces a wrong value back to the one that set it.

use std::{
    iter,
    sync::{Arc, LazyLock},
};

use serde_json::{Map, Value};
use strum::VariantArray;

use super::{Rules, Section, Setting, differences, slips::slips};
use crate::json::{self, Document, Error, Fault, Path, Segment};

/// A file's slips are named up to this many.
const MOST_SLIPS: usize = 20;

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
            Self::Flag(_, set) => set.path.overlaps(path),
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
    slips: Vec<Error>,
}

static BUILT_IN: LazyLock<Layers> = LazyLock::new(|| {
    let mut layers = Layers { tree: Map::new().into(), sources: Vec::new(), slips: Vec::new() };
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

    /// The stack under a merge patch, as a tree with every default filled in. One that leans on
    /// something above it is no whole tuning, and has only what it says.
    pub fn tree_under(&self, patch: &Map<String, Value>) -> Value {
        let tree = json::patched(self.tree.clone(), patch);
        Rules::compile(&tree).map_or(tree, |rules| rules.tree())
    }

    /// The stack as a tree, with every default filled in.
    pub fn tree(&self) -> Value {
        self.tree_under(&Map::new())
    }

    /// What its files say, and cannot have meant.
    pub fn slips(&self) -> &[Error] {
        &self.slips
    }

    /// The defaults under the files of a config folder, each of which is optional.
    pub fn from_dir(dir: &std::path::Path) -> Result<Self, Error> {
        let mut layers = Self::built_in();
        for &section in Section::VARIANTS {
            let path = dir.join(section.file_name());
            // Not `exists`, which would pass over a broken link in silence.
            if path.symlink_metadata().is_ok() {
                layers.add_file(section, Document::read(&section.caps(), &path)?);
            }
        }
        for entry in dir.read_dir().into_iter().flatten().flatten() {
            let found = entry.file_name().to_string_lossy().into_owned();
            let typo = |it: &&Section| strsim::osa_distance(&found, &it.file_name()) <= 2;
            let exact = Section::meant_by(&found);
            let Some(meant) = exact.or(Section::VARIANTS.iter().find(typo).copied()) else {
                continue;
            };
            let (path, name) = (dir.join(&found), meant.file_name());
            let refuse = |cause| Error::whole(path.display(), cause);
            let [own, read] = [&path, &dir.join(&name)].map(|it| it.canonicalize().ok());
            if read.is_none() && found != name {
                return Err(refuse(format!("Agon reads no such file; did you mean {name}?")));
            } else if exact.is_some() && own != read {
                layers.slips.push(refuse(format!("this is not read; rename it to replace {name}")));
            }
        }
        Ok(layers)
    }

    /// Lays one config file on top.
    pub fn add_file(&mut self, section: Section, file: Document) {
        let found = slips(&Path::of(section.key()), &self.tree[section.key()], &file.tree);
        section.lay(&mut self.tree, &file.tree);
        self.add_source(Source::File(section, Arc::new(file)), found);
    }

    /// Lays the merge patch in one field of `file` on top.
    pub fn add_patch(&mut self, file: &Arc<Document>, field: Path) {
        if let Some(patch) = field.get(&file.tree) {
            let found = slips(&Path::default(), &self.tree, patch);
            json_patch::merge(&mut self.tree, patch);
            self.add_source(Source::Inside(field, file.clone()), found);
        }
    }

    fn add_source(&mut self, source: Source, slips: Vec<Fault>) {
        let placed = |fault: Fault| source.blame(fault.clone(), &fault.path);
        self.slips.extend(slips.into_iter().take(MOST_SLIPS).map(placed));
        self.sources.push(source);
    }

    /// A whole tuning that one field of `file` stores. Only values that it lacks, because they
    /// are newer than the file, come from elsewhere, and they are neutral.
    pub fn stored(file: &Arc<Document>, field: Path) -> Self {
        let mut layers = Self::built_in();
        for section in [Section::Weapons, Section::Enemies] {
            layers.tree[section.key()] = Map::new().into();
        }
        let neutral = Document::parse("neutral.json", include_bytes!("neutral.json"));
        json_patch::merge(&mut layers.tree, &neutral.expect("a test opens a replay").tree);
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
