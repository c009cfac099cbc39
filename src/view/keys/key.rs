//! The keys of a keyboard. Each is a place, named after what a US keyboard has there.

use macroquad::input::KeyCode::{self, *};
use serde::{Deserialize, Serialize};

use super::{Bindable, Control};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Key(pub(super) KeyCode);

impl Key {
    /// The key, if it is one that can be bound.
    pub fn new(code: KeyCode) -> Option<Self> {
        BINDABLE.contains(&code).then_some(Self(code))
    }

    /// Every key that can be bound.
    pub fn all() -> impl Iterator<Item = Self> {
        BINDABLE.iter().copied().map(Self)
    }

    /// The window library's name for it.
    pub fn code(self) -> KeyCode {
        self.0
    }

    /// The letter that it types on a US keyboard, if it is one of the keys that layouts rearrange.
    pub fn letter(self) -> Option<char> {
        // miniquad numbers keys by their X11 symbols, which for these are ASCII.
        let letter = u8::try_from(self.0 as u16).ok()?;
        letter.is_ascii_graphic().then(|| char::from(letter.to_ascii_lowercase()))
    }

    /// What is printed on it, on a US keyboard.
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
        Self::all().find(|&key| String::from(key) == name).ok_or(format!("unknown key `{name}`"))
    }
}

impl Bindable for Key {
    const SPARE: bool = false;

    fn defaults(control: Control) -> &'static [Self] {
        control.default_keys()
    }
}
