//! Opens a scenario by name, path or bytes, under the right stack of tuning.

use std::{path::PathBuf, sync::Arc};

use serde_json::Value;

use super::{
    BUILT_IN, BotSpec, MAX_ATTEMPTS, Remark, Scenario, ScenarioFile, builtin, compile,
    file::VERSION, remarks, replay::REPLAY_VERSION, script::MAX_EDIT_WORK,
};
use crate::{
    json::{self, Cap, Document, Error, Fault, Path},
    sim::{MAX_BOXES, MAX_ENEMIES},
    tuning::{self, Layers, Name, Rules, Setting},
};

/// The most waves in a scenario.
pub const MAX_WAVES: usize = 1000;

/// The limits that a file is held to before it is parsed.
pub(super) fn caps() -> Vec<Cap> {
    let steps = |having, members, most| Cap { key: "script", having: Some(having), members, most };
    let own = [
        Cap::on("walls", MAX_BOXES),
        Cap::on("hazards", MAX_BOXES),
        Cap::on("spawns", MAX_ENEMIES),
        Cap::on("waves", MAX_WAVES),
        Cap { members: "earlier attempts", ..Cap::on("earlier", MAX_ATTEMPTS - 1) },
        // Each of these two is looked at on every tick.
        Cap { members: "expectations", ..Cap::on("expect", 1000) },
        steps("every", "repeating steps", 1000),
        steps("set", "`tune` steps for any tuning", MAX_EDIT_WORK),
    ];
    [&own[..], &tuning::CAPS].concat()
}

/// The tuning that goes under a scenario's own, and the settings that go over it.
#[derive(Clone, Debug)]
pub struct Loader {
    /// The defaults and the config folder.
    pub config: Layers,
    /// What `--set` gave.
    pub settings: Vec<Setting>,
}

impl Default for Loader {
    fn default() -> Self {
        Self { config: Layers::built_in(), settings: Vec::new() }
    }
}

impl Loader {
    /// The tuning with no scenario.
    pub fn rules(&self) -> Result<Rules, Error> {
        self.finish(self.config.clone())
    }

    fn finish(&self, mut layers: Layers) -> Result<Rules, Error> {
        layers.add_settings("--set", &self.settings)?;
        layers.compile()
    }

    /// The name and text of each built-in scenario, with a duel for each kind in the tuning.
    fn texts(&self) -> Result<Vec<(String, String)>, Error> {
        let fixed = BUILT_IN.iter().map(|&(name, text)| (name.to_owned(), text.to_owned()));
        let duel = |kind: &Name| (builtin::duel_name(kind), builtin::duel(kind));
        // Without the settings, which may be meant for a kind that only the scenario has.
        let rules = self.rules().or_else(|_| self.config.compile())?;
        Ok(fixed.chain(rules.enemies.keys().map(duel)).collect())
    }

    /// The name of each built-in scenario, and what it is about.
    pub fn catalogue(&self) -> Result<Vec<(String, String)>, Error> {
        let about = |(name, text): (String, String)| {
            let about = Document::parse(&name, text.as_bytes())?.tree["about"].take();
            Ok((name, about.as_str().unwrap_or_default().to_owned()))
        };
        self.texts()?.into_iter().map(about).collect()
    }

    /// Whether [`Self::open`] takes a name for a file's, rather than a built-in scenario's.
    pub fn names_a_file(name: &str) -> bool {
        let path = PathBuf::from(name);
        // Not `is_file`, which would leave out a pipe.
        path.exists() && !path.is_dir()
    }

    /// Opens a file, or else a built-in scenario.
    pub fn open(&self, name: &str) -> Result<Arc<Scenario>, Error> {
        let path = PathBuf::from(name);
        if Self::names_a_file(name) {
            return self.read(&path);
        }
        let with_ending = format!("{name}.json");
        self.built_in_or(name, |unknown| match PathBuf::from(&with_ending).is_file() {
            _ if path.is_dir() => "this is a folder; name a scenario's file".to_owned(),
            true => format!("no such file; did you mean `{with_ending}`?"),
            false => format!("no such file, and {unknown}"),
        })
    }

    /// Opens a file.
    pub fn read(&self, path: &std::path::Path) -> Result<Arc<Scenario>, Error> {
        self.load(Document::read(&caps(), path)?)
    }

    /// Opens a built-in scenario.
    pub fn built_in(&self, name: &str) -> Result<Arc<Scenario>, Error> {
        self.built_in_or(name, |unknown| unknown)
    }

    fn built_in_or(
        &self,
        name: &str,
        explain: impl FnOnce(String) -> String,
    ) -> Result<Arc<Scenario>, Error> {
        let texts = self.texts()?;
        let Some((_, text)) = texts.iter().find(|(known, _)| known == name) else {
            let known = texts.iter().map(|(known, _)| known);
            let cause = explain(json::unknown("built-in scenario", name, known));
            return Err(Error::whole(name, cause));
        };
        self.load_as(name, Document::parse(format!("built-in {name}"), text.as_bytes())?)
    }

    /// Reads a scenario from a file's bytes. `origin` names it in messages.
    pub fn parse(&self, origin: &str, bytes: &[u8]) -> Result<Arc<Scenario>, Error> {
        self.load(Document::parse_within(&caps(), origin, bytes)?)
    }

    fn load(&self, document: Document) -> Result<Arc<Scenario>, Error> {
        let origin = PathBuf::from(&document.origin);
        self.load_as(&origin.file_stem().unwrap_or_default().to_string_lossy(), document)
    }

    fn load_as(&self, name: &str, document: Document) -> Result<Arc<Scenario>, Error> {
        // First, since a newer file's unknown keys would hide the real cause.
        let known = |version: &Value| (VERSION..=REPLAY_VERSION).any(|it| *version == it);
        if let Some(version) = document.tree.get("version").filter(|it| !known(it)) {
            let version = json::excerpt(&version.to_string());
            let expected = format!("expected {VERSION} to {REPLAY_VERSION}");
            let cause = format!("{version} is not a version that this Agon reads: {expected}");
            return Err(document.blame(Fault::new(Path::of("version"), cause)));
        }
        let file: ScenarioFile =
            json::typed(&document.tree).map_err(|fault| document.blame(fault))?;
        let document = Arc::new(document);
        let mut layers = match file.replay {
            Some(_) => Layers::stored(&document, Path::of("replay").key("tuning")),
            None => self.config.clone(),
        };
        let told = layers.slips().len();
        layers.add_patch(&document, Path::of("tuning"));
        let slips = Vec::from_iter(layers.slips()[told..].iter().cloned().map(Remark::Slip));
        let (rules, config) = (Arc::new(self.finish(layers)?), Arc::new(self.config.clone()));
        let mut scenario = compile::scenario(name, Arc::new(file), rules, config)
            .map_err(|fault| document.blame(fault))?;
        scenario.attempts = scenario.read_attempts().map_err(|fault| document.blame(fault))?;
        scenario.remarks = [slips, remarks::cramped(&scenario, &document)].concat();
        let too_slow = scenario.file.bot.as_ref().and_then(BotSpec::too_slow);
        scenario.remarks.extend(too_slow.map(|fault| Remark::Slip(document.blame(fault))));
        scenario.remarks.extend(remarks::overridden(&scenario, &document));
        Ok(Arc::new(scenario))
    }
}
