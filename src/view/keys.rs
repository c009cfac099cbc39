//! What each key is for. Every control has up to two keys, and none needs Ctrl or Alt.

use std::collections::BTreeMap;

use macroquad::input::KeyCode::{self, *};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::overlay::Overlay;

macro_rules! controls {
    ($($name:ident $label:literal [$($key:ident),*];)*) => {
        /// Something that a key does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
        #[serde(rename_all = "snake_case")]
        pub enum Control {
            $(#[doc = $label] $name,)*
        }

        impl Control {
            /// What the help and the settings call it.
            pub fn label(self) -> &'static str {
                match self { $(Self::$name => $label,)* }
            }

            fn default_keys(self) -> Vec<Key> {
                match self { $(Self::$name => vec![$(Key($key)),*],)* }
            }
        }
    };
}

controls! {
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

    Pause "Pause" [P];
    Lab "Show the lab" [Tab];
    StepBack "One tick back" [Comma];
    StepForward "One tick on" [Period];
    JumpBack "Ten ticks back" [N, PageUp];
    JumpForward "Ten ticks on" [M, PageDown];
    PreviousHit "Previous hit" [LeftBracket, Home];
    NextHit "Next hit" [RightBracket, End];
    Slow "Slow motion" [B];
    TakeOver "Take over; next lesson" [Enter, KpEnter];
    SaveState "Save the state" [Key7];
    LoadState "Load the state" [Key8];
    Inspect "Inspect the next actor" [I];
    Tune "Tuning" [T];
    Sandbox "Sandbox" [U];
    SaveReplay "Save a replay" [Y];
    Flip "Flip a lesson's rule" [V];
    ZoomOut "Zoom out" [Minus, KpSubtract];
    ZoomIn "Zoom in" [Equal, KpAdd];

    AllOverlays "All overlays" [O];
    ShowKnockback "Knockback" [F1];
    ShowStagger "Stagger" [F2];
    ShowFreeze "Freeze" [F3];
    ShowBodies "Hitboxes and bodies" [F4];
    ShowVelocity "Velocities" [F5];
    ShowLog "Event log" [F6];
    ShowRanges "Ranges" [F7];
    ShowTimers "Windups and cooldowns" [F8];
    ShowAi "AI tasks and refusals" [F9];
    ShowPaths "Projectile paths" [F10];
    ShowPlayer "Hold and immunity" [Key9];
    ShowStats "Times and counts" [Key0];
}

impl Control {
    /// The controls in the three groups that the help shows.
    pub fn groups() -> [(&'static str, &'static [Self]); 3] {
        let (fight, rest) = Self::VARIANTS.split_at(Self::Pause as usize);
        let (lab, overlays) = rest.split_at(Self::AllOverlays as usize - fight.len());
        [("Fight", fight), ("Lab", lab), ("Overlays", overlays)]
    }

    /// The control that toggles an overlay.
    pub fn showing(overlay: Overlay) -> Self {
        Self::VARIANTS[Self::ShowKnockback as usize + overlay as usize]
    }
}

/// Escape is not among them: it always leads out.
const BINDABLE: [KeyCode; 88] = [
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    H,
    I,
    J,
    K,
    L,
    M,
    N,
    O,
    P,
    Q,
    R,
    S,
    T,
    U,
    V,
    W,
    X,
    Y,
    Z,
    Key0,
    Key1,
    Key2,
    Key3,
    Key4,
    Key5,
    Key6,
    Key7,
    Key8,
    Key9,
    F1,
    F2,
    F3,
    F4,
    F5,
    F6,
    F7,
    F8,
    F9,
    F10,
    Up,
    Down,
    Left,
    Right,
    Space,
    Enter,
    Tab,
    Backspace,
    Insert,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    LeftShift,
    RightShift,
    Comma,
    Period,
    Slash,
    Semicolon,
    Apostrophe,
    LeftBracket,
    RightBracket,
    Backslash,
    Minus,
    Equal,
    GraveAccent,
    Kp0,
    Kp1,
    Kp2,
    Kp3,
    Kp4,
    Kp5,
    Kp6,
    Kp7,
    Kp8,
    Kp9,
    KpAdd,
    KpSubtract,
    KpEnter,
    KpMultiply,
    KpDivide,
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
        let mut keys = BINDABLE.into_iter().map(Self);
        keys.find(|&key| String::from(key) == name).ok_or(format!("unknown key `{name}`"))
    }
}

/// The keys of each control. Only those that differ from the defaults are stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Control, Vec<Key>>);

impl Bindings {
    /// A control's keys, the main one first.
    pub fn keys(&self, control: Control) -> Vec<Key> {
        self.0.get(&control).cloned().unwrap_or_else(|| control.default_keys())
    }

    /// What is printed on a control's main key.
    pub fn cap(&self, control: Control) -> String {
        self.keys(control).first().map_or("–".to_owned(), |key| key.cap())
    }

    /// What a key does.
    pub fn control(&self, code: KeyCode) -> Option<Control> {
        Control::VARIANTS.iter().copied().find(|&control| self.keys(control).contains(&Key(code)))
    }

    /// Gives a control a key as its first or second. A control that had the key gets the one that
    /// it replaces, so that nothing is left without.
    pub fn bind(&mut self, control: Control, second: bool, key: Key) {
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
            self.0.insert(loser, self.keys(loser).into_iter().filter_map(swap).collect());
        }
        self.0.insert(control, keys);
    }
}
