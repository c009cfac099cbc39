//! What to call each control on the screen: by the device last used, in the player's own layout.

use std::collections::HashMap;

use super::{Bindings, Button, Control, Key};

/// What the player plays with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Device {
    /// The keyboard alone.
    #[default]
    Keys,
    /// The keyboard, and the mouse to aim and attack.
    Mouse,
    /// A gamepad.
    Pad,
}

/// The names of the controls.
#[derive(Clone, Debug, Default)]
pub struct Caps {
    /// The device last used.
    pub device: Device,
    /// The keys, as the settings have them.
    pub keys: Bindings,
    /// The pad's buttons, likewise.
    pub buttons: Bindings<Button>,
    /// What keys type, where that is not what they do on a US keyboard.
    layout: HashMap<Key, char>,
}

impl Caps {
    /// Learns what a key types. The top row keeps its digits, which every layout prints on it.
    pub fn learn(&mut self, key: Key, typed: char) {
        let typed = typed.to_lowercase().next().unwrap_or(typed);
        // The fonts have nothing past Cyrillic.
        let legible = ('!'..='\u{45f}').contains(&typed);
        match key.letter() {
            Some(usual) if usual != typed && legible && !usual.is_ascii_digit() => {
                self.layout.insert(key, typed)
            }
            _ => self.layout.remove(&key),
        };
    }

    /// What is printed on a key.
    pub fn key(&self, key: Key) -> String {
        self.layout.get(&key).map_or_else(|| key.cap(), |it| it.to_uppercase().to_string())
    }

    /// A control's main button, if a pad is in use and it has one.
    pub fn button(&self, control: Control) -> Option<Button> {
        self.buttons.keys(control).first().copied().filter(|_| self.device == Device::Pad)
    }

    /// What to press for a control.
    pub fn cap(&self, control: Control) -> String {
        match (self.button(control), self.device, control) {
            (Some(button), ..) => button.to_string(),
            // The first row of the menu resumes.
            (_, Device::Pad, Control::Pause) => "Start, A".to_owned(),
            (_, Device::Mouse, Control::Attack) => "Click".to_owned(),
            (_, Device::Mouse, Control::Heavy) => "Right click".to_owned(),
            _ => self.keys.keys(control).first().map_or("–".to_owned(), |&key| self.key(key)),
        }
    }

    /// What walks, such as "WASD".
    pub fn walking(&self) -> String {
        use Control::*;
        match self.device {
            Device::Pad => "Left stick".to_owned(),
            _ => [WalkUp, WalkLeft, WalkDown, WalkRight].map(|it| self.cap(it)).concat(),
        }
    }

    /// What opens the menu.
    pub fn menu(&self) -> &'static str {
        if self.device == Device::Pad { "Start" } else { "Esc" }
    }
}
