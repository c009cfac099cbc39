//! What each key is for. Every control has up to two keys, and none needs Ctrl or Alt.

use std::collections::BTreeMap;

use macroquad::input::KeyCode::{self, *};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::overlay::Overlay;
use crate::tuning::Item;

macro_rules! controls {
    ($($group:literal { $($name:ident $label:literal [$($key:ident),*];)* })*) => {
        /// Something that a key does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, VariantArray)]
        #[serde(rename_all = "snake_case")]
        pub enum Control {
            $($(#[doc = $label] $name,)*)*
        }

        impl Control {
            /// The controls, under the headings that the help gives them.
            pub const GROUPS: &[(&str, &[Self])] = &[$(($group, &[$(Self::$name),*])),*];

            /// What the help and the settings call it.
            pub fn label(self) -> &'static str {
                match self { $($(Self::$name => $label,)*)* }
            }

            fn default_keys(self) -> &'static [Key] {
                match self { $($(Self::$name => &[$(Key($key)),*],)*)* }
            }
        }
    };
}

controls! {
    "Fight" {
        WalkUp "Walk up" [W, Up];
        WalkLeft "Walk left" [A, Left];
        WalkDown "Walk down" [S, Down];
        WalkRight "Walk right" [D, Right];
        Attack "Light attack" [J, X];
        Heavy "Heavy attack" [K, C];
        Dash "Dash" [Space, Z];
        KeepAim "Hold to keep the aim" [L, LeftShift];
        Weapon1 "First weapon" [Key1, Kp1];
        Weapon2 "Second weapon" [Key2, Kp2];
        Weapon3 "Third weapon" [Key3, Kp3];
        Weapon4 "Fourth weapon" [Key4, Kp4];
        NextWeapon "Next weapon" [Q];
        Bomb "Freeze bomb" [E];
        Trap "Freeze trap" [F];
        Gorgon "Gorgon's head" [G];
        Restart "Restart, or retry the wave" [R];
        Help "Help" [H];
    }
    "Time" {
        Pause "Pause" [P];
        StepBack "One tick back" [Comma];
        StepForward "One tick on" [Period];
        JumpBack "Ten ticks back" [N, PageUp];
        JumpForward "Ten ticks on" [M, PageDown];
        PreviousHit "Previous hit" [LeftBracket, Home];
        NextHit "Next hit" [RightBracket, End];
        Slow "Slow motion" [B];
        TakeOver "Take over; next lesson" [Enter, KpEnter];
        EarlierAttempt "Earlier attempt" [Semicolon];
        SaveState "Save the state" [Key7];
        LoadState "Load the state" [Key8];
    }
    "Lab" {
        Lab "Show the lab" [Tab];
        Inspect "Inspect the next actor" [I];
        Tune "Tuning" [T];
        Moves "Moves" [Backslash];
        Sandbox "Sandbox" [U];
        Undo "Undo; also Ctrl+Z" [Backspace];
        Redo "Redo; also Ctrl+Y" [Insert];
        SaveReplay "Save a replay" [Y];
        CopyLink "Copy the link" [Key5];
        CopyReplayLink "Copy a link to this tick" [Key6];
        Flip "Flip a lesson's rule" [V];
        ZoomOut "Zoom out" [Minus, KpSubtract];
        ZoomIn "Zoom in" [Equal, KpAdd];
    }
    "Overlays" {
        AllOverlays "All overlays" [O];
        ShowKnockback "Knockback and slams" [F1];
        ShowStagger "Stagger and poise" [F2];
        ShowFreeze "Freeze" [F3];
        ShowBodies "Hitboxes, bodies, shields" [F4];
        ShowVelocity "Velocities" [F5];
        ShowLog "Event log" [F6];
        ShowRanges "Ranges" [F7];
        ShowTimers "Windups and cooldowns" [F8];
        ShowAi "AI tasks, turns, refusals" [F9];
        ShowPaths "Projectile paths" [F10];
        ShowPlayer "Hold and immunity" [Key9];
        ShowStats "Times and counts" [Key0];
    }
}

impl Control {
    /// The controls that pick the first weapons.
    pub const WEAPONS: [Self; 4] = [Self::Weapon1, Self::Weapon2, Self::Weapon3, Self::Weapon4];

    /// The control that uses an item.
    pub fn using(item: Item) -> Self {
        match item {
            Item::Bomb => Self::Bomb,
            Item::Trap => Self::Trap,
            Item::Gorgon => Self::Gorgon,
        }
    }

    /// The control that toggles an overlay.
    pub fn showing(overlay: Overlay) -> Self {
        match overlay {
            Overlay::Knockback => Self::ShowKnockback,
            Overlay::Stagger => Self::ShowStagger,
            Overlay::Freeze => Self::ShowFreeze,
            Overlay::Bodies => Self::ShowBodies,
            Overlay::Velocity => Self::ShowVelocity,
            Overlay::Log => Self::ShowLog,
            Overlay::Ranges => Self::ShowRanges,
            Overlay::Timers => Self::ShowTimers,
            Overlay::Ai => Self::ShowAi,
            Overlay::Paths => Self::ShowPaths,
            Overlay::Player => Self::ShowPlayer,
            Overlay::Stats => Self::ShowStats,
        }
    }

    /// Whether it goes on while its key is held.
    pub fn repeats(self) -> bool {
        use Control::*;
        matches!(
            self,
            StepBack | StepForward | JumpBack | JumpForward | PreviousHit | NextHit | Undo | Redo
        )
    }
}

/// Escape is not among them: it always leads out.
#[rustfmt::skip]
const BINDABLE: &[KeyCode] = &[
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10,
    Up, Down, Left, Right, Insert, Delete, Home, End, PageUp, PageDown,
    Space, Enter, Tab, Backspace, LeftShift, RightShift,
    Comma, Period, Slash, Semicolon, Apostrophe, LeftBracket, RightBracket, Backslash,
    Minus, Equal, GraveAccent,
    Kp0, Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9,
    KpAdd, KpSubtract, KpEnter, KpMultiply, KpDivide,
];

/// A key that can be bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Key(KeyCode);

impl Key {
    /// The key, if it is one that can be bound.
    pub fn new(code: KeyCode) -> Option<Self> {
        BINDABLE.contains(&code).then_some(Self(code))
    }

    /// What is printed on it.
    pub fn cap(self) -> String {
        let symbols = [
            (Up, "↑"),
            (Down, "↓"),
            (Left, "←"),
            (Right, "→"),
            (Comma, ","),
            (Period, "."),
            (Slash, "/"),
            (Semicolon, ";"),
            (LeftBracket, "["),
            (RightBracket, "]"),
            (Minus, "−"),
            (Equal, "="),
            (Backslash, "\\"),
            (Apostrophe, "'"),
            (GraveAccent, "`"),
            (Backspace, "Bksp"),
            (Delete, "Del"),
            (Insert, "Ins"),
            (RightShift, "R Shift"),
            (KpMultiply, "Num ×"),
            (KpDivide, "Num /"),
            (LeftShift, "Shift"),
            (PageUp, "PgUp"),
            (PageDown, "PgDn"),
            (KpAdd, "Num +"),
            (KpSubtract, "Num −"),
        ];
        match symbols.into_iter().find(|(code, _)| *code == self.0) {
            Some((_, symbol)) => symbol.to_owned(),
            None => String::from(self).replace("Key", "").replace("Kp", "Num "),
        }
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        format!("{:?}", key.0)
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let mut keys = BINDABLE.iter().copied().map(Self);
        keys.find(|&key| String::from(key) == name).ok_or(format!("unknown key `{name}`"))
    }
}

/// The keys of each control. Only those that differ from the defaults are stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Control, Vec<Key>>);

impl Bindings {
    /// A control's keys, the main one first. A default that the player has given to another
    /// control, before this one existed, stays theirs.
    pub fn keys(&self, control: Control) -> Vec<Key> {
        let free = |key: &Key| !self.0.values().flatten().any(|it| it == key);
        let defaults = || control.default_keys().iter().copied().filter(free).collect();
        self.0.get(&control).cloned().unwrap_or_else(defaults)
    }

    /// What is printed on a control's main key.
    pub fn cap(&self, control: Control) -> String {
        self.keys(control).first().map_or("–".to_owned(), |key| key.cap())
    }

    /// The four walking keys, such as "WASD".
    pub fn walking_caps(&self) -> String {
        use Control::*;
        [WalkUp, WalkLeft, WalkDown, WalkRight].map(|it| self.cap(it)).concat()
    }

    /// What a key does.
    pub fn control(&self, code: KeyCode) -> Option<Control> {
        Control::VARIANTS.iter().copied().find(|&control| self.keys(control).contains(&Key(code)))
    }

    /// Gives a control a key as its first or second. A control that had the key gets the one that
    /// it replaces. If that would leave it with none, nothing changes, and it is the error.
    pub fn bind(&mut self, control: Control, second: bool, key: Key) -> Result<(), Control> {
        let (loser, mut keys) = (self.control(key.0), self.keys(control));
        let place = usize::from(second).min(keys.len());
        let replaced = keys.get(place).copied();
        keys.splice(place..keys.len().min(place + 1), [key]);
        let swap = |it: Key| if it == key { replaced } else { Some(it) };
        if loser == Some(control) {
            keys = (keys.iter().enumerate())
                .filter_map(|(index, &it)| if index == place { Some(it) } else { swap(it) })
                .collect();
        } else if let Some(loser) = loser {
            let left: Vec<Key> = self.keys(loser).into_iter().filter_map(swap).collect();
            if left.is_empty() {
                return Err(loser);
            }
            self.0.insert(loser, left);
        }
        self.0.insert(control, keys);
        Ok(())
    }
}
