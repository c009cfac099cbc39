//! Makes one list of [`Input`]s of a frame's events, the same on every platform.

use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use crate::app::{Input, PadState};

/// What miniquad reports for one notch of a wheel.
const NOTCH: f32 = if cfg!(target_os = "linux") {
    1.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    100.0
};
/// X11 reports a letter before its key, and the others after.
const LETTER_FIRST: bool = cfg!(target_os = "linux");

/// These report only a key's place, so a shortcut is known by the letter that follows.
const SHORTCUT_BY_LETTER: bool = cfg!(any(windows, target_os = "macos"));

/// Tells where keys are, on a platform that reports them by their symbols.
pub trait Keyboard {
    /// The place of a key that has gone down, and has typed `letter`.
    fn pressed(&mut self, key: KeyCode, letter: Option<char>) -> KeyCode;
    /// The place of a key that has come up, unless that is left to [`Self::news`].
    fn released(&mut self, key: KeyCode) -> Option<KeyCode>;
    /// Whatever else there is to tell of the keyboard in this frame.
    fn news(&mut self) -> Vec<Input>;
}

/// A frame's events, in order. Polling would lose a press and release within one frame.
pub struct Events<'a> {
    keyboard: Option<&'a mut dyn Keyboard>,
    inputs: Vec<Input>,
    /// A letter that has come before its key.
    early: Option<char>,
}

impl<'a> Events<'a> {
    pub fn new(keyboard: Option<&'a mut dyn Keyboard>) -> Self {
        Self { keyboard, inputs: Vec::new(), early: None }
    }

    pub fn finish(mut self) -> Vec<Input> {
        self.inputs.extend(self.keyboard.into_iter().flat_map(|it| it.news()));
        self.inputs
    }

    /// Adds what the page has found out about the layout.
    #[cfg(target_arch = "wasm32")]
    pub fn legend(&mut self, key: KeyCode, letter: char) {
        self.inputs.push(Input::Legend(key, letter));
    }

    fn letter(&mut self, letter: char, mods: KeyMods) {
        // Ctrl with Alt is AltGr, which types letters.
        let shortcut = (mods.ctrl && !mods.alt) || mods.logo;
        if shortcut && SHORTCUT_BY_LETTER {
            // With Ctrl, Z and Y come as control characters.
            self.inputs.extend(match letter {
                'z' | '\u{1a}' if !mods.shift => Some(Input::Undo),
                'z' | 'Z' | '\u{1a}' | 'y' | '\u{19}' => Some(Input::Redo),
                _ => None,
            });
        }
        // macOS reports its arrow and function keys as letters of the private use area.
        if shortcut || ('\u{e000}'..='\u{f8ff}').contains(&letter) {
            return;
        }
        let key = self.inputs.last().copied();
        self.inputs.push(Input::Text(letter));
        // X11 can be asked for its layout. The others only show it as it is typed.
        if let Some(Input::Down(key)) = key.filter(|_| !mods.shift && !mods.alt && !LETTER_FIRST) {
            self.inputs.push(Input::Legend(key, letter));
        }
    }

    fn button(&mut self, button: MouseButton, x: f32, y: f32, down: bool) {
        match button {
            MouseButton::Left => self.inputs.push(Input::Button(egui::pos2(x, y), down)),
            MouseButton::Right => self.inputs.push(Input::SecondButton(down)),
            _ => {}
        }
    }
}

impl EventHandler for Events<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, mods: KeyMods, repeat: bool) {
        let letter = self.early.take();
        let place = self.keyboard.as_mut().map_or(key, |it| it.pressed(key, letter));
        // A shortcut goes by its letter, wherever the layout has put that.
        let shortcut = if key == KeyCode::Unknown { place } else { key };
        self.inputs.extend(match (shortcut, mods.ctrl || mods.logo) {
            _ if mods.alt => None,
            (_, true) if SHORTCUT_BY_LETTER => None,
            (KeyCode::Z, true) if !mods.shift => Some(Input::Undo),
            (KeyCode::Z | KeyCode::Y, true) => Some(Input::Redo),
            // Ctrl+R and the like are the browser's, or the system's.
            (_, true) => None,
            _ if repeat => Some(Input::Repeat(place)),
            _ => Some(Input::Down(place)),
        });
        letter.into_iter().for_each(|it| self.letter(it, mods));
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        let place = self.keyboard.as_mut().map_or(Some(key), |it| it.released(key));
        self.inputs.extend(place.map(Input::Up));
    }

    fn char_event(&mut self, letter: char, mods: KeyMods, _: bool) {
        if LETTER_FIRST { self.early = Some(letter) } else { self.letter(letter, mods) }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.inputs.push(Input::Pointer(egui::pos2(x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, false);
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.inputs.push(Input::Wheel((y / NOTCH).clamp(-1.0, 1.0)));
    }

    fn window_minimized_event(&mut self) {
        self.inputs.push(Input::Blur);
    }

    fn window_restored_event(&mut self) {
        self.inputs.push(Input::Focus);
    }
}

/// The platform's number for a pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadId(pub usize);

/// The pad that plays: of all that are plugged in, the one that was last picked up.
#[derive(Default)]
pub struct ActivePad {
    active: Option<(PadId, PadState)>,
    /// Those that were at rest in the last frame. Pedals, whose axes rest far over, never are.
    resting: Vec<PadId>,
}

impl ActivePad {
    pub fn id(&self) -> Option<PadId> {
        self.active.map(|it| it.0)
    }

    /// What has changed of it.
    pub fn follow(&mut self, all: &[(PadId, PadState)]) -> Option<Input> {
        // A browser first shows a pad when a button goes down.
        let is_picked_up = |&&(id, state): &&(PadId, PadState)| {
            state.is_in_use()
                && (self.resting.contains(&id) || (self.active.is_none() && state.buttons != 0))
        };
        let now = all
            .iter()
            .find(is_picked_up)
            .or(all.iter().find(|it| Some(it.0) == self.id()))
            .copied();
        self.resting = all.iter().filter(|it| !it.1.is_in_use()).map(|it| it.0).collect();
        (std::mem::replace(&mut self.active, now) != now).then_some(Input::Pad(now.map(|it| it.1)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::keys::Button;

    #[test]
    fn only_the_pad_in_the_hand_plays_or_is_missed() {
        let (idle, held) = (PadState::default(), PadState::holding([Button::South]));
        let (mut pad, [a, b]) = (ActivePad::default(), [0, 1].map(PadId));
        assert_eq!(pad.follow(&[(a, idle), (b, idle)]), None);
        assert_eq!(pad.follow(&[(a, idle), (b, held)]), Some(Input::Pad(Some(held))));
        assert_eq!(pad.follow(&[(a, idle), (b, idle)]), Some(Input::Pad(Some(idle))));
        assert_eq!(pad.follow(&[(b, idle)]), None);
        assert_eq!(pad.follow(&[(a, idle)]), Some(Input::Pad(None)));

        let pedals = PadState { left: glam::Vec2::NEG_Y, ..idle };
        assert_eq!(pad.follow(&[(b, pedals), (a, idle)]), None);
        assert_eq!(pad.follow(&[(b, pedals), (a, held)]), Some(Input::Pad(Some(held))));
    }
}
