//! Lays out a frame: the fight between its bars and panels, and any menu over it.

use egui::{Area, Color32, Context, Id, LayerId, Order, Rect, Sense, vec2};

use super::{
    App,
    game::{Game, Mode},
    lessons::LESSONS,
    menus::Page,
};
use crate::{
    lab::Tally,
    sim::{Outcome, Sim, Tick, Who},
    view::{
        Camera, Moment,
        banner::Banner,
        hud,
        keys::{Bindings, Control},
        list::{Nav, Style},
        menu,
        panel::{self, Intent},
        theme::{BLOOD, CREAM, GHOST, GOLD, STAGGER},
    },
};

/// The room for a menu's note, under its rows.
const NOTE: f32 = 48.0;
/// In points a metre: a what-if is shown at least this close, since slides differ by centimetres.
const CLOSE_UP: f32 = 56.0;

impl App {
    pub(super) fn show(&mut self, context: &Context) {
        let mut intents = Vec::new();
        if self.game.is_some() {
            intents = self.show_fight(context);
        }
        if !self.menus.is_empty() {
            // The HUD's icons are drawn last of all, so the menu's shade does not reach them.
            self.canvas
                .icons
                .vertices
                .iter_mut()
                .for_each(|it| it.color = it.color.map(|byte| byte / 3));
            if let Some(nav) = self.show_open_menu(context) {
                self.menu_key(nav);
            }
        }
        self.show_notices(context);
        intents.into_iter().for_each(|intent| self.intend(intent));
    }

    fn show_fight(&mut self, context: &Context) -> Vec<Intent> {
        let Self { game: Some(game), settings, panels, canvas, .. } = self else {
            return Vec::new();
        };
        let keys = &settings.keys;
        let panels_shown = panels.open && game.session.loading().is_none();
        if panels_shown {
            game.observe();
        }
        let (session, sim) = (&game.session, game.session.timeline().sim());
        let overlays = game.overlays.as_ref().unwrap_or(&settings.overlays);
        let title = session.timeline().fight().scenario.title();
        let heading = hud::Heading {
            name: Banner::new(title, detail(game, self.edits.len()), CREAM),
            state: state(game, keys),
        };
        hud::top_bar(context, sim, keys, &heading, canvas);
        let clicked = hud::key_bar(context, keys, overlays);
        let mut intents: Vec<Intent> =
            clicked.map(|it| Intent::Control(Control::showing(it))).into_iter().collect();
        if panels_shown {
            intents.extend(panels.show(context, &game.bench(keys)));
        }
        if let Mode::Lesson { index, rule_on } = game.mode {
            let lesson = &LESSONS[index];
            let (state, text, colour) =
                if rule_on { ("on", &lesson.on, STAGGER) } else { ("off", &lesson.off, BLOOD) };
            let task = game.scenario.file.about.as_deref().unwrap_or_default();
            let words =
                Banner::new(format!("{}: {state}", lesson.rule), format!("{task} {text}"), colour);
            hud::caption(context, &words, keys);
        }

        let effects = settings.effects();
        let moment = Moment {
            sim,
            journal: session.timeline().journal(),
            alpha: session.alpha(),
            effects: &effects,
            overlays,
            selected: (panels_shown && panels.page == panel::Page::Inspector)
                .then(|| game.inspected()),
            what_if: session.what_if(),
            stats: self.stats,
        };
        let view = context.available_rect();
        let frame = |zoom| Camera::frame(view, sim.terrain().bounds(), moment.player_at(), zoom);
        let closer =
            if moment.what_if.is_some() { (CLOSE_UP / frame(1.0).scale).max(1.0) } else { 1.0 };
        canvas.camera = frame(game.zoom * closer);
        canvas.camera.centre -= game.jolt;
        let painter = context.layer_painter(LayerId::background()).with_clip_rect(view);
        hud::announcements(
            &painter,
            &moment,
            outcome_banner(game, keys).filter(|_| self.menus.is_empty()),
            canvas,
        );
        moment.draw(canvas);
        let building = panels_shown && panels.page == panel::Page::Sandbox;
        if building {
            panels.sandbox.draw_cursor(sim, canvas);
        }

        let pointer = context
            .input(|it| (it.pointer.hover_pos(), it.pointer.primary_pressed(), it.pointer.delta()));
        if let (Some(at), pressed, moved) = pointer
            && view.contains(at)
            && self.menus.is_empty()
        {
            let spot = canvas.camera.ground(at);
            if building && panels.sandbox.places() && (pressed || moved != egui::Vec2::ZERO) {
                panels.sandbox.point_at(spot, sim);
                intents
                    .extend(pressed.then(|| panels.key(Nav::Accept, &game.bench(keys))).flatten());
            } else if pressed {
                panels.focused = false;
                if let Some(who) = actor_at(spot, sim) {
                    game.session.selected = Some(who.id());
                    panels.turn_to(panel::Page::Inspector);
                }
            }
        }
        intents
    }

    /// Draws the innermost menu, and says what the mouse asked of it.
    fn show_open_menu(&mut self, context: &Context) -> Option<Nav> {
        let entries = self.entries(self.menus.last()?);
        let (page, screen) = (self.menus.last()?.page, context.screen_rect());
        let result = self.game.as_ref().filter(|_| page == Page::Result).map(summary);
        let shown = Area::new(Id::new("menu"))
            .order(Order::Foreground)
            .fixed_pos(screen.min)
            .fade_in(false)
            .show(context, |ui| {
                ui.allocate_rect(screen, Sense::click());
                let row = if entries.len() > 8 { 29.0 } else { 33.0 };
                let rows = row * entries.len().min(16) as f32;
                let (width, above) = match page {
                    Page::Help => (1020.0, 440.0),
                    Page::Result => {
                        (720.0, 34.0 + result.as_ref().map_or(0.0, |it| menu::tally_height(&it.2)))
                    }
                    _ => (470.0, 0.0),
                };
                let heading =
                    result.as_ref().map_or(page.to_string(), |(heading, ..)| heading.clone());
                let area = match page {
                    Page::Title => menu::title(ui, self.age, &mut self.canvas),
                    _ => menu::tablet(
                        ui,
                        &heading,
                        vec2(width, above + rows + NOTE),
                        &mut self.canvas,
                    ),
                };
                let (top, rest) = area.split_top_bottom_at_y(area.min.y + above);
                let (list, note) = rest.split_top_bottom_at_y(rest.max.y - NOTE + 5.0);
                if let Some((_, line, tally)) = &result {
                    menu::note(ui, top.translate(vec2(0.0, -20.0)), line);
                    menu::tally(ui, top.with_min_y(top.min.y + 24.0), tally);
                } else if page == Page::Help {
                    menu::help(ui, top, &self.settings.keys);
                }
                let menu = self.menus.last_mut()?;
                let list = Rect::from_center_size(
                    list.center(),
                    vec2(list.width().min(470.0), list.height()),
                );
                let clicked = menu.list.show(
                    ui,
                    list,
                    Style { row, menu: true, focused: true },
                    entries.len(),
                    |index| entries[index].row.clone(),
                );
                let room = if page == Page::Title { note.expand2(vec2(200.0, 0.0)) } else { note };
                menu::note(
                    ui,
                    room,
                    entries.get(menu.list.selected).map_or("", |entry| &entry.note),
                );
                clicked
            });
        shown.inner
    }
}

/// The actor whose figure is under a point. Figures stand up from their discs.
fn actor_at(spot: glam::Vec2, sim: &Sim) -> Option<Who> {
    let gap = |&who: &Who| {
        let (radius, feet) = (sim.radius(who), sim.body(who.id())?.at);
        let spine = feet.with_y(spot.y.clamp(feet.y, feet.y + 3.0 * radius));
        Some((who, spine.distance(spot) - radius)).filter(|(_, gap)| *gap < 0.3)
    };
    sim.actors().filter_map(|who| gap(&who)).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(who, _)| who)
}

fn clock(tick: Tick) -> String {
    let seconds = tick.seconds() as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// The line under the fight's title.
fn detail(game: &Game, edits: usize) -> String {
    let (session, sim) = (&game.session, game.session.timeline().sim());
    let waves = sim.waves();
    let parts = [
        (edits > 0 && game.scenario.tape.is_none())
            .then(|| format!("{edits} tuning edit{}", if edits == 1 { "" } else { "s" })),
        (session.speed() < 1.0).then(|| format!("1/{:.0} speed", 1.0 / session.speed())),
        (waves.started > 0).then(|| format!("wave {} of {}", waves.started, waves.plan.len())),
        Some(sim.difficulty().to_string().to_lowercase()),
        Some(clock(sim.now())),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// Why time is not simply running, and what to do about it.
fn state(game: &Game, keys: &Bindings) -> Option<Banner> {
    let (session, timeline) = (&game.session, game.session.timeline());
    let [pause, take_over] = [Control::Pause, Control::TakeOver].map(|it| keys.cap(it));
    let past = timeline.now() < timeline.end();
    Some(if let Some(share) = session.loading() {
        Banner::new("Loading the replay", format!("{:.0}%", share * 100.0), GOLD)
    } else if let Some(what_if) = session.what_if() {
        let last = what_if.settings.last().map(ToString::to_string).unwrap_or_default();
        let more = if what_if.settings.len() > 1 { ", and more" } else { "" };
        Banner::new("What if: the ghost has your edit", format!("{last}{more}"), GHOST)
    } else if session.paused() {
        let how = if past {
            format!("{pause} plays the recording, {take_over} takes over")
        } else {
            format!("{pause} resumes")
        };
        Banner::new(format!("Paused on tick {}", timeline.now()), how, GOLD)
    } else if past || session.bot_plays() {
        let who = if past { "The recording plays" } else { "A bot plays" };
        Banner::new(who, "any fighting key takes over", GOLD)
    } else {
        return None;
    })
}

fn outcome_banner(game: &Game, keys: &Bindings) -> Option<Banner> {
    let (headline, colour) = verdict(game.session.timeline().sim().outcome()?);
    let [restart, rewind] = [Control::Restart, Control::PreviousHit].map(|it| keys.cap(it));
    let next = (game.mode == Mode::Free)
        .then(|| format!("{restart} fights again. {rewind} rewinds to the last hit."));
    (!game.session.paused()).then(|| Banner::new(headline, next.unwrap_or_default(), colour))
}

fn verdict(outcome: Outcome) -> (&'static str, Color32) {
    if outcome == Outcome::Victory { ("Victory", GOLD) } else { ("Fallen", BLOOD) }
}

/// The result screen's heading, its line of facts, and the damage.
fn summary(game: &Game) -> (String, String, Tally) {
    let (timeline, sim) = (game.session.timeline(), game.session.timeline().sim());
    let mut tally = Tally::default();
    tally.add(timeline.journal().events(Tick::START..=sim.now()), sim.rules());
    let retries = if let Mode::Trials { retries } = game.mode { retries } else { 0 };
    let line = format!(
        "Wave {} of {} · {} · {} · {} slain · {retries} {}",
        sim.waves().started,
        sim.waves().plan.len(),
        sim.difficulty(),
        clock(tally.decided.unwrap_or(sim.now())),
        tally.kills,
        if retries == 1 { "retry" } else { "retries" },
    );
    (sim.outcome().map_or("Result", |it| verdict(it).0).to_owned(), line, tally)
}
