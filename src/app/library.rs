//! Opens fights, and keeps them in step with the tuning files.

use std::sync::Arc;

use super::{
    App, Request, Session,
    game::{Game, Mode},
    lessons::LESSONS,
};
use crate::{
    json::{Error, Fault},
    scenario::{Loader, Scenario, settings_of},
    tuning::{Layers, Setting, differences},
};

/// Where a fight comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A built-in scenario.
    BuiltIn(String),
    /// A file's path, or else a built-in name, as given on the command line.
    Named(String),
    /// A file that has been dropped on the window: its name, and what it holds.
    Bytes(String, Arc<[u8]>),
}

impl Source {
    fn is_built_in(&self) -> bool {
        match self {
            Self::BuiltIn(_) => true,
            Self::Named(name) => !Loader::names_a_file(name),
            Self::Bytes(..) => false,
        }
    }

    fn open(&self, loader: &Loader) -> Result<Arc<Scenario>, Error> {
        match self {
            Self::BuiltIn(name) => loader.built_in(name),
            Self::Named(name) => loader.open(name),
            Self::Bytes(name, bytes) => loader.parse(name, bytes),
        }
    }
}

impl App {
    /// Starts a fight. If it cannot be opened, whatever is on the screen stays.
    pub fn open(&mut self, source: Source) -> Result<(), Error> {
        let scenario = source.open(&self.loader)?;
        let mode = if source.is_built_in() { Mode::of(&scenario.name) } else { Mode::Free };
        let session = Session::new(self.prepare(&scenario, &source, mode));
        self.game = Some(Game::new(source, scenario, mode, session));
        self.menus.clear();
        (self.notice, self.panels.focused) = (None, false);
        Ok(())
    }

    /// Starts a fight, or says on the screen why not.
    pub fn open_or_complain(&mut self, source: Source) {
        self.open(source).unwrap_or_else(|error| self.complain(error));
    }

    /// The scenario as it will be played: with the chosen difficulty, the edits and a lesson's
    /// fault. A replay is played as it was recorded.
    fn prepare(&mut self, scenario: &Arc<Scenario>, source: &Source, mode: Mode) -> Arc<Scenario> {
        if scenario.tape.is_some() {
            return scenario.clone();
        }
        let (mut settings, _) = self.edits.split_for(&scenario.setup.rules);
        if let Mode::Lesson { index, rule_on } = mode {
            let fault = settings_of(LESSONS[index].fault.clone()).unwrap_or_default();
            settings.retain(|edit| fault.iter().all(|it| it.path != edit.path));
            settings.extend(fault.into_iter().filter(|_| !rule_on));
        }
        let chosen = matches!((mode, source), (Mode::Trials { .. }, Source::BuiltIn(_)))
            .then_some(self.settings.difficulty);
        if settings.is_empty() && chosen.is_none() {
            return scenario.clone();
        }
        let prepared = scenario
            .with(&settings)
            .and_then(|it| it.edited(|file| file.difficulty = chosen.unwrap_or(file.difficulty)));
        prepared.map(Arc::new).unwrap_or_else(|fault| {
            self.complain(format!("This fight starts without your edits. {fault}"));
            scenario.clone()
        })
    }

    /// Starts the fight again. The lab's settings and edits stay.
    pub(super) fn restart(&mut self) {
        let Some(game) = &self.game else { return };
        let (scenario, source, mode) = (game.scenario.clone(), game.source.clone(), game.mode);
        let scenario = self.prepare(&scenario, &source, mode);
        if let Some(game) = &mut self.game {
            let old = std::mem::replace(&mut game.session, Session::new(scenario));
            game.session.succeed(old);
            game.layout = None;
            self.menus.clear();
        }
    }

    /// Changes tuning values, in this fight and those after it.
    pub fn edit(&mut self, settings: &[Setting]) -> Result<(), Fault> {
        if let Some(game) = &mut self.game {
            game.session.tuned().with(settings)?;
            game.session.edit(settings);
        }
        self.edits.add(settings);
        Ok(())
    }

    /// The built-in scenario being played and the changes to its tuning: what a link can carry.
    pub fn link(&self) -> Option<(&str, Vec<Setting>)> {
        let game = self.game.as_ref()?;
        let Source::BuiltIn(name) = &game.source else { return None };
        Some((name, self.loader.settings.iter().chain(self.edits.all()).cloned().collect()))
    }

    /// Takes the config folder as it has just been saved. If it is bad, the last good values stay.
    pub fn reload_config(&mut self, config: Result<Layers, Error>) {
        let (loader, scenario) = match config.and_then(|config| self.reopen(config)) {
            Ok(reopened) => reopened,
            Err(error) => {
                self.config_error = Some(format!("{error}\nThe last good values stay in use."));
                return;
            }
        };
        (self.loader, self.config_error) = (loader, None);
        self.notify("Reloaded the tuning.");
        let Some((game, scenario)) = self.game.as_mut().zip(scenario) else { return };
        let old = std::mem::replace(&mut game.scenario, scenario.clone());
        let changes = differences(&old.setup.rules.tree(), &scenario.setup.rules.tree());
        self.edits.give_way_to(&changes);
        if old.file != scenario.file {
            self.restart();
            self.notify("Reloaded the scenario.");
        } else if let Err(fault) = game.session.tuned().with(&changes) {
            self.notify(format!("Restart to use the new tuning. {fault}"));
        } else if !changes.is_empty() {
            game.session.edit(&changes);
        }
    }

    /// Checks another config: against the open fight, or else by itself.
    fn reopen(&self, config: Layers) -> Result<(Loader, Option<Arc<Scenario>>), Error> {
        let loader = Loader { config, ..self.loader.clone() };
        let scenario = match &self.game {
            Some(game) => Some(game.source.open(&loader)?),
            None => loader.rules().map(|_| None)?,
        };
        Ok((loader, scenario))
    }

    /// The file that the fight was opened from, to watch for changes.
    pub fn scenario_path(&self) -> Option<&str> {
        if let Source::Named(path) = &self.game.as_ref()?.source { Some(path) } else { None }
    }

    /// Writes the edits into the config files. The scenario's own tuning stays out of them.
    pub(super) fn save_config(&mut self) {
        if self.config_error.is_some() {
            return self.complain(
                "Not saved: that would replace a config file that you are still editing.",
            );
        }
        let files = self.loader.config.compile().and_then(|rules| {
            let (edits, foreign) = self.edits.split_for(&rules);
            let wanted = rules.with(&edits).map_err(|fault| Error::field("Not saved", fault))?;
            Ok((self.loader.config.files_for(&wanted)?, foreign))
        });
        match files {
            Err(error) => self.complain(error),
            Ok((files, foreign)) => {
                match (foreign.first(), files.is_empty()) {
                    (Some(edit), _) => self.complain(format!(
                        "{} is this scenario's own: save the layout to keep it.",
                        edit.path
                    )),
                    (None, true) => {
                        self.notify("Nothing to save: none of your edits differs from the config.")
                    }
                    (None, false) => {}
                }
                self.requests.extend((!files.is_empty()).then_some(Request::SaveConfig(files)));
            }
        }
    }
}
