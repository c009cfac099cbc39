//! Opens fights and dropped files, and keeps the draft in step with the files beneath it.

use std::sync::Arc;

use super::{
    App, Session, Source,
    game::Game,
    session::Landing,
    shelf::{self, WorkId},
};
use crate::{
    json::{Document, Error, Fault, Path, counted, few, unknown},
    scenario::{AttemptNumber, CheckedDraft, Draft, Layer, Loader, ScenarioFile, Shown, link},
    sim::Tick,
    tuning::{Layers, Section, Setting, differences},
    view::{keys::Control, panel::Page},
};

/// Something that has been dropped on the window.
#[derive(Clone, Debug)]
pub enum Dropped {
    /// A file: its name, and what it holds.
    File(String, Arc<[u8]>),
    /// A file on this computer.
    Path(String),
    /// A folder, by name.
    Folder(String),
}

/// The scenario's file, which is read again when it is saved.
pub(super) struct Watched {
    pub path: String,
    as_read: Arc<ScenarioFile>,
}

impl App {
    /// Starts a fight. If it cannot be opened, whatever is on the screen stays.
    pub fn open(&mut self, source: Source) -> Result<(), Error> {
        let mine =
            self.game.as_ref().map_or(&self.first_edits, |it| &it.draft().draft().edits).clone();
        let mut contents = source.read(&self.loader, &mine, &*self.store)?;
        let as_read = contents.draft.file.clone();
        if !contents.has_edits || (self.game.is_none() && !matches!(source, Source::Kept(_))) {
            contents.draft.edits.extend(mine);
        }
        let (name, config) =
            (contents.draft.origin.name().to_owned(), Arc::new(self.loader.config.clone()));
        let check = |draft: Draft| draft.check(&config).map_err(|fault| Error::field(&name, fault));
        let mut draft = check(contents.draft)?;

        self.keep();
        contents.remarks.iter().for_each(|remark| self.shell.notices.warn(remark));
        self.warn_of_refused(&draft);
        if let Source::Link(_) = source {
            draft = check(Draft { edits: draft.edits().to_vec(), ..draft.draft().clone() })?;
        }
        let watches = source.path().filter(|_| !contents.has_edits);
        self.watched = watches.map(|path| Watched { path: path.to_owned(), as_read });
        let mut session = Session::new(&draft, contents.attempts);
        match contents.landing {
            Some((number, landing)) => session.show(number, landing),
            None if matches!(source, Source::Kept(_)) => session.pause(),
            None => {}
        }
        let id = self.store.time().max(self.game.as_ref().map_or(0, |it| it.id.0 + 1));
        let mut game = Game::new(WorkId(id), draft, session);
        let resumed = matches!(source, Source::Kept(_));
        game.precious |= resumed;
        game.unverified = contents.landing.is_some() && !resumed;
        match self.game.as_ref().map(|left| left.draft()) {
            _ if !contents.has_edits => game.warn_of_overrides(&mut self.shell.notices),
            Some(left) if !left.edits().is_empty() && left.edits() != game.draft().edits() => {
                let (edits, title) = (counted(left.edits().len(), "edit"), left.scenario().title());
                self.shell.notices.warn(format!(
                    "This comes with its own tuning. {title}, with your {edits}, is under Continue on the title screen."
                ));
            }
            _ => {}
        }
        self.game = Some(game);
        self.shell.return_to_the_fight();
        // It moves to its new place, so that two windows never write to one.
        if let (Source::Kept(old), true) =
            (&source, matches!(source, Source::Kept(_)) && self.keep())
        {
            shelf::remove(&*self.store, *old);
        }
        Ok(())
    }

    /// Opens the lab, paused on a tick: of an attempt of the replay that is open, by default its last.
    /// Any other fight is played up to that tick.
    pub fn study(&mut self, attempt: Option<AttemptNumber>, tick: Tick) -> Result<(), Error> {
        let Some(Game { session, .. }) = &mut self.game else { return Ok(()) };
        let mut recorded = session.run().outlines();
        recorded.retain(|it| it.end > Tick::START);
        match (
            recorded.iter().rfind(|it| attempt.is_none_or(|wanted| wanted == it.number)),
            attempt,
        ) {
            (None, None) => {
                session.run_to(tick);
                session.pause();
            }
            (None, Some(wanted)) => {
                let known = recorded.iter().map(|it| it.number.to_string());
                return Err(Error::whole(
                    "--attempt",
                    unknown("attempt", &wanted.to_string(), known),
                ));
            }
            (Some(it), _) if tick > it.end => {
                return Err(Error::whole(
                    "--tick",
                    format!("attempt {} ends on tick {}", it.number, it.end),
                ));
            }
            (Some(it), _) => session
                .show(it.number, Landing::At(Shown { attempt: it.number, tick, what_if: false })),
        }
        self.shell.panels.turn_to(Page::Inspector);
        Ok(())
    }

    /// Starts a fight, or says on the screen why not.
    pub fn open_or_warn(&mut self, source: Source) {
        self.open(source).unwrap_or_else(|error| self.shell.notices.warn(error));
    }

    /// Starts on a page's address. After a reload, the title screen offers what the page was
    /// `showing` instead, since following the link would start it over.
    pub fn arrive(&mut self, address: &str, showing: Option<WorkId>) {
        if shelf::list(&*self.store).iter().any(|(id, _)| Some(*id) == showing) {
            self.show_title(showing);
        } else if link::is_link(address) {
            self.open_or_warn(Source::Link(address.to_owned()));
        }
    }

    /// The same, for a game that had to start again in its page: it goes straight back to its
    /// work, and waits there.
    pub fn come_back(&mut self, address: &str, showing: Option<WorkId>) {
        match shelf::list(&*self.store).into_iter().find(|(id, _)| Some(*id) == showing) {
            Some((id, _)) => self.open_or_warn(Source::Kept(id)),
            None => self.arrive(address, None),
        }
        self.session_mut().into_iter().for_each(Session::pause);
    }

    /// Names each edit that a new draft does not allow, unless the open one did not either.
    fn warn_of_refused(&mut self, new: &CheckedDraft) {
        let old = self.game.iter().flat_map(|game| game.draft().refused());
        let known: Vec<&Setting> = old.map(|(edit, _)| edit).collect();
        let refused = new.refused().filter(|(edit, _)| !known.contains(edit));
        let refused = Vec::from_iter(refused.map(|(edit, why)| format!("{edit} ({why})")));
        if !refused.is_empty() {
            self.shell.notices.warn(format!("Not applied here: {}.", few(refused)));
        }
    }

    /// Changes tuning values, in this fight and those after it.
    pub fn edit(&mut self, settings: &[Setting]) -> Result<(), Fault> {
        match &mut self.game {
            Some(game) => game.revise(game.draft().edited(settings)?),
            None => self.first_edits.extend_from_slice(settings),
        }
        Ok(())
    }

    /// Opens the first scenario among some files, and lays each config file over it as edits.
    pub fn drop_files(&mut self, dropped: Vec<Dropped>) {
        let (mut fights, mut configs) = (Vec::new(), Vec::new());
        for item in dropped {
            let (Dropped::File(name, _) | Dropped::Path(name) | Dropped::Folder(name)) =
                item.clone();
            let file_name = std::path::Path::new(&name).file_name().unwrap_or_default();
            match (item, Section::meant_by(&file_name.to_string_lossy())) {
                (Dropped::Folder(_), _) => {
                    self.shell
                        .notices
                        .warn(format!("{name} is a folder. Drop the files that are in it."));
                }
                (Dropped::File(_, bytes), Some(it)) => {
                    configs.push((it, Document::parse_within(&it.caps(), name, &bytes)))
                }
                (Dropped::Path(_), Some(it)) => {
                    configs.push((it, Document::read(&it.caps(), name.as_ref())))
                }
                (Dropped::File(_, bytes), None) => {
                    fights.push((name.clone(), Source::Bytes(name, bytes)))
                }
                (Dropped::Path(_), None) => fights.push((name.clone(), Source::Path(name))),
            }
        }
        let mut fights = fights.into_iter();
        fights.find(|(_, it)| {
            self.open(it.clone()).map_err(|it| self.shell.notices.warn(it)).is_ok()
        });
        if fights.len() > 0 {
            let names = few(fights.map(|(name, _)| name));
            self.shell.notices.warn(format!("One fight opens at a time, so not: {names}."));
        }
        let read = configs.into_iter().map(|(section, file)| Ok((section, file?))).collect();
        if let Err(error) = Result::and_then(read, |files| self.apply_config(files)) {
            self.shell.notices.warn(error);
        }
    }

    fn apply_config(&mut self, files: Vec<(Section, Document)>) -> Result<(), Error> {
        let names = few(files.iter().map(|(_, file)| &file.origin));
        let Some(_) = files.first() else { return Ok(()) };
        let (config, mut laid) = (&self.loader.config, self.loader.config.clone());
        let written = files.iter().map(|(section, file)| (section.key(), file.tree.clone()));
        let written = serde_json::Value::from_iter(written);
        files.into_iter().for_each(|(section, file)| laid.add_file(section, file));
        let changes = differences(&config.tree(), &laid.compile()?.tree());
        let count = counted(changes.len(), "value");

        let mut draft = self.game.as_ref().map(|game| game.draft().draft().clone());
        let edits = draft.as_mut().map_or(&mut self.first_edits, |it| &mut it.edits);
        // Where the files speak, they have the last word, even if that is the config's own value.
        edits.retain(|edit| edit.path.get(&written).is_none());
        edits.extend(changes);
        let notices = &mut self.shell.notices;
        if let Some((game, draft)) = self.game.as_mut().zip(draft) {
            game.revise(game.draft().revised(draft).map_err(|fault| Error::field(&names, fault))?);
            game.warn_of_overrides(notices);
        }
        laid.slips()[config.slips().len()..].iter().for_each(|slip| notices.warn(slip));
        notices.tell(format!("Applied {names} as edits: {count} unlike the config."));
        Ok(())
    }

    /// Takes the config folder and the scenario's file as they have just been saved. If either is
    /// bad, the last good values stay.
    pub fn reload_config(&mut self, config: Result<Layers, Error>) {
        let reloaded =
            config.and_then(|config| self.reload(Loader { config, settings: Vec::new() }));
        self.shell.notices.config_error =
            reloaded.err().map(|error| format!("{error}\nThe last good values stay in use."));
    }

    fn reload(&mut self, loader: Loader) -> Result<(), Error> {
        let mut said = Vec::from_iter(loader.config.slips().iter().map(ToString::to_string));
        let mut what = "tuning";
        if let Some(old) = self.game.as_ref().map(|game| game.draft().clone()) {
            let (mut draft, undo) = (old.draft().clone(), self.shell.caps.cap(Control::Undo));
            let watched = self.watched.as_ref().map(|it| Source::Path(it.path.clone()));
            let saved =
                watched.map(|it| it.read(&loader, &draft.edits, &*self.store)).transpose()?;
            let saved = saved
                .filter(|it| self.watched.as_ref().is_some_and(|old| old.as_read != it.draft.file));
            if let Some(saved) = &saved {
                said.extend(draft.built.then(|| {
                    format!("The file replaces what you had built. {undo} brings that back.")
                }));
                said.extend(saved.remarks.iter().cloned());
                (draft.file, draft.built, what) = (saved.draft.file.clone(), false, "scenario");
            }
            // A value that has just been saved in a file is newer than any edit to it.
            let mut changes = differences(old.tree(Layer::Config), &loader.config.tree());
            let in_config = changes.len();
            changes.extend(differences(
                old.tree(Layer::Scenario),
                &loader.config.tree_under(&draft.file.tuning),
            ));
            let changed = |path: &Path| changes.iter().any(|it| it.path.overlaps(path));
            let own = old.scenarios_own();
            // The scenario's value would take the place of an edit that has been saved to config.
            let shields = |edit: &Setting| {
                changes[..in_config].contains(edit)
                    && own.iter().any(|it| it.path.overlaps(&edit.path))
            };
            draft.edits.retain(|edit| !changed(&edit.path) || shields(edit));
            let name = draft.origin.name().to_owned();
            let new = draft
                .check(&Arc::new(loader.config.clone()))
                .map_err(|it| Error::field(name, it))?;

            let holds = |layer, it: &&Setting| {
                it.path.get(new.tree(layer)).unwrap_or(&serde_json::Value::Null) == &it.value
            };
            let replaced = Vec::from_iter(
                old.edits().iter().filter(|it| changed(&it.path) && !holds(Layer::Edit, it)),
            );
            said.extend((!replaced.is_empty()).then(|| {
                format!(
                    "The saved file replaces your edit: {}. {undo} brings it back.",
                    few(replaced)
                )
            }));
            let hidden = Vec::from_iter(
                changes[..in_config].iter().filter(|it| !holds(Layer::Edit, it)).map(|it| &it.path),
            );
            said.extend((!hidden.is_empty()).then(|| {
                format!("{} overrides your config's {}.", new.scenario().title(), few(hidden))
            }));
            self.warn_of_refused(&new);
            self.watched
                .iter_mut()
                .zip(saved)
                .for_each(|(it, saved)| it.as_read = saved.draft.file);
            self.game.iter_mut().zip([new]).for_each(|(game, new)| game.reload(new));
        } else {
            loader.rules()?;
        }
        self.loader = loader;
        self.shell.notices.tell(format!("Reloaded the {what}."));
        said.iter().for_each(|it| self.shell.notices.warn(it));
        Ok(())
    }
}
