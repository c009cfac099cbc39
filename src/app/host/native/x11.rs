//! Finds the places of keys under X11. miniquad reports a key there by its symbol, and reports any
//! symbol that a US keyboard lacks, such as é or ц, as `Unknown`.

use macroquad::miniquad::KeyCode;
use x11rb::{
    connection::Connection, protocol::xproto::ConnectionExt, rust_connection::RustConnection,
};
use xkeysym::Keysym;

use crate::{
    app::{Input, host::Keyboard},
    view::keys::Key,
};

/// The rows that layouts rearrange: the X11 code of each one's first key, and its US letters.
const ROWS: [(u8, &str); 5] = [
    (10, "1234567890-="),
    (24, "qwertyuiop[]"),
    (38, "asdfghjkl;'`"),
    (51, "\\"),
    (52, "zxcvbnm,./"),
];
/// The most symbols of a key that are looked at: plain and shifted, in two layouts.
const LEVELS: usize = 4;

/// One of those keys.
struct Place {
    code: u8,
    key: Key,
    /// What it types, the plain letter first.
    letters: Vec<Option<char>>,
    /// What miniquad calls it.
    reported: KeyCode,
    /// Whether it has been said to be down, if it is one of the `Unknown`.
    down: bool,
}

/// The keyboard's layout, kept up to date.
pub struct Layout {
    server: RustConnection,
    places: Vec<Place>,
    /// What the game has yet to hear.
    news: Vec<Input>,
}

fn typing(letter: char) -> Option<Key> {
    Key::all().find(|it| it.letter() == Some(letter))
}

impl Layout {
    pub fn open() -> Option<Self> {
        let mut layout =
            Self { server: x11rb::connect(None).ok()?.0, places: Vec::new(), news: Vec::new() };
        layout.read()?;
        Some(layout)
    }

    fn read(&mut self) -> Option<()> {
        const FIRST: u8 = ROWS[0].0;
        let map = self.server.get_keyboard_mapping(FIRST, 52).ok()?.reply().ok()?;
        let symbols = Vec::from_iter(map.keysyms.chunks(map.keysyms_per_keycode.max(1).into()));
        let place = |(code, usual): (u8, char)| {
            let own = symbols.get(usize::from(code - FIRST))?.iter().take(LEVELS);
            let letters = Vec::from_iter(own.map(|&it| Keysym::new(it).key_char()));
            let reported = letters[0].and_then(typing).map_or(KeyCode::Unknown, Key::code);
            Some(Place { code, key: typing(usual)?, letters, reported, down: false })
        };
        let places = ROWS.into_iter().flat_map(|(first, row)| (first..).zip(row.chars()));
        let old = std::mem::replace(&mut self.places, places.filter_map(place).collect());
        self.news.extend(old.iter().filter(|it| it.down).map(|it| Input::Up(it.key.code())));
        let legend = |it: &Place| Some(Input::Legend(it.key.code(), it.letters[0]?));
        self.news.extend(self.places.iter().filter_map(legend));
        Some(())
    }

    /// Reads the layout again if it has changed, which the server tells every client of.
    fn refresh(&mut self) {
        if std::iter::from_fn(|| self.server.poll_for_event().ok()?).count() > 0 {
            self.read();
        }
    }

    /// Tells which keys are down just now.
    fn keys_down(&self) -> impl Fn(u8) -> bool + use<> {
        let reply = self.server.query_keymap().ok().and_then(|it| it.reply().ok());
        let bits = reply.map(|it| it.keys).unwrap_or_default();
        move |code| bits[usize::from(code / 8)] >> (code % 8) & 1 == 1
    }

    fn place_of(&self, reported: KeyCode) -> KeyCode {
        self.places.iter().find(|it| it.reported == reported).map_or(reported, |it| it.key.code())
    }
}

impl Keyboard for Layout {
    fn pressed(&mut self, key: KeyCode, letter: Option<char>) -> KeyCode {
        self.refresh();
        if key != KeyCode::Unknown {
            return self.place_of(key);
        }
        // A dead key types nothing, and is found by being down.
        let is_down = self.keys_down();
        let found =
            self.places.iter_mut().filter(|it| it.reported == key).find(|it| match letter {
                Some(_) => it.letters.contains(&letter),
                None => is_down(it.code) && !it.down,
            });
        found.map_or(key, |place| {
            place.down = true;
            place.key.code()
        })
    }

    fn released(&mut self, key: KeyCode) -> Option<KeyCode> {
        (key != KeyCode::Unknown).then(|| self.place_of(key))
    }

    fn news(&mut self) -> Vec<Input> {
        self.refresh();
        if self.places.iter().any(|it| it.down) {
            let is_down = self.keys_down();
            for place in self.places.iter_mut().filter(|it| it.down && !is_down(it.code)) {
                place.down = false;
                self.news.push(Input::Up(place.key.code()));
            }
        }
        std::mem::take(&mut self.news)
    }
}
