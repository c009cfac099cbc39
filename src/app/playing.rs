//! A frame's time passing in a fight, and what the player hears of it.

use super::{App, Request, game::Mode, menus::Page, session::News};
use crate::view::{
    feel::{self, Effect},
    keys::Control,
};

impl App {
    /// Lets a frame's time pass in the fight.
    pub(super) fn play(&mut self, seconds: f32) {
        let Some(game) = &mut self.game else { return };
        let effects = self.settings.effects();
        game.session.pad.assist = self.settings.aim_assist;

        let (start, work) = ((self.stopwatch)(), game.session.timeline().work());
        let news = game.session.advance(seconds, effects.contains(&Effect::HitStop));
        if let ticks @ 1.. = game.session.timeline().work() - work {
            self.stats.tick_ms.note(((self.stopwatch)() - start) / ticks as f64);
        }
        news.into_iter().for_each(|item| self.hear(item, effects.contains(&Effect::Sound)));

        let Some(game) = &mut self.game else { return };
        game.jolt = game.shake.advance(seconds) * f32::from(effects.contains(&Effect::Shake));
        match (game.has_just_ended(), game.mode) {
            (true, Mode::Trials { .. }) => self.show_menu(Page::Result),
            (true, Mode::Lesson { .. }) => self.restart(),
            _ => {}
        }
    }

    fn hear(&mut self, news: News, aloud: bool) {
        let Some(game) = &mut self.game else { return };
        let timeline = game.session.timeline();
        match news {
            News::Heard(event) => {
                game.hear(&event);
                let sound = feel::sound(&event).filter(|_| aloud).map(Request::Sound);
                self.requests.extend(sound.filter(|it| !self.requests.contains(it)));
            }
            News::Loaded(None) => {
                let end = timeline.end();
                self.notify(format!("Replay loaded: all {end} ticks match its hashes."));
            }
            News::Loaded(Some(tick)) => self.complain(format!(
                "This replay departs from its recording at tick {tick}: it was made under other \
                 rules."
            )),
            News::Ended if timeline.full() => {
                self.complain("The recording is full. Save the replay, and restart.");
            }
            News::Ended => {
                let key = self.settings.keys.cap(Control::Pause);
                self.notify(format!("The recording ends here. {key} plays on."));
            }
        }
    }
}
