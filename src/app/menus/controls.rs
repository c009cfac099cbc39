//! The menus that list controls: to bind them, to search them, and to switch overlays.

use strum::VariantArray;

use super::{About, Choice, Entry, Menu, Page, Slot, entries::entry};
use crate::{
    app::session::controller::{Controller, heading},
    view::{
        keys::{Caps, Control},
        list::Row,
        overlay::Overlay,
    },
};

impl Menu {
    /// Every control, with its two keys or its two buttons.
    pub(super) fn bindings(&self, caps: &Caps) -> Vec<Entry> {
        let on_pad = self.page == Page::Buttons;
        let row = |(index, &control): (usize, &Control)| {
            let names: Vec<String> = match on_pad {
                true => caps.buttons.keys(control).iter().map(ToString::to_string).collect(),
                false => caps.keys.keys(control).into_iter().map(|it| caps.key(it)).collect(),
            };
            let [first, second] = [0, 1].map(|place| {
                let cap = names.get(place).map_or("–", String::as_str);
                let picked = (index, place) == (self.list.selected, self.column);
                if picked { format!("[ {cap} ]") } else { cap.to_owned() }
            });
            let slot = Slot { control, second: self.column > 0, on_pad };
            Entry::new(
                Row::choice(control.label(), format!("{first}  ·  {second}")),
                Choice::Rebind(slot),
            )
            .noting(if on_pad && heading(control).is_some() {
                "The left stick always walks, and the right aims."
            } else {
                "Left and right pick the first or the second. Choose it to change it."
            })
        };
        let restore = match on_pad {
            true => entry("Restore the default buttons", Choice::DefaultButtons),
            false => entry("Restore the default keys", Choice::DefaultKeys),
        };
        Control::VARIANTS.iter().enumerate().map(row).chain([restore]).collect()
    }
}

pub fn rebind(Slot { control, on_pad, .. }: Slot) -> Vec<Entry> {
    let cancel = entry("Cancel", Choice::Close);
    if on_pad {
        return vec![
            cancel.noting(format!("Press the button for: {}. Start cancels.", control.label())),
        ];
    }
    vec![
        cancel.noting(format!("Press the key for: {}.", control.label())),
        entry("Use the Enter key", Choice::BindEnter)
            .noting("Click here, since Enter itself cancels."),
    ]
}

fn with_its_key(control: Control, caps: &Caps) -> Row {
    Row { value: caps.cap(control), ..Row::new(control.label()) }
}

/// The controls that do not play, and the settings' pages, that have every word of the query in their name or their group's.
pub fn commands(query: &str, caps: &Caps) -> Vec<Entry> {
    let query = query.to_lowercase();
    let matches =
        |name: String| query.split_whitespace().all(|word| name.to_lowercase().contains(word));
    let all =
        Control::GROUPS.iter().flat_map(|(group, all)| all.iter().map(move |&it| (group, it)));
    let controls = all.filter(|&(group, it)| {
        !Controller::plays(it)
            && it != Control::Commands
            && matches(format!("{group} {}", it.label()))
    });
    let pages = [Page::Settings, Page::Keys, Page::Buttons]
        .into_iter()
        .filter(|it| matches(it.to_string()));
    let controls = controls.map(|(_, it)| Entry::new(with_its_key(it, caps), Choice::Command(it)));
    controls.chain(pages.map(|it| entry(&it.to_string(), Choice::Page(it)))).collect()
}

pub fn overlays(About { settings, caps, game }: About) -> Vec<Entry> {
    let on = game.map_or(&settings.overlays, |it| it.overlays(settings));
    let row = |overlay: &Overlay| {
        let control = Control::showing(*overlay);
        let marks =
            Some(overlay.meaning()).filter(|it| !it.is_empty()).map(|it| format!(" Marks: {it}."));
        Entry::new(Row::switch(control.label(), on.contains(overlay)), Choice::Control(control))
            .noting(format!("Its key is {}.{}", caps.cap(control), marks.unwrap_or_default()))
    };
    Overlay::VARIANTS.iter().map(row).collect()
}

/// A screen that has no room for the table of keys has them as rows.
pub fn help(cramped: bool, caps: &Caps) -> Vec<Entry> {
    let rows = Control::VARIANTS.iter().filter(|_| cramped);
    let rows = rows.map(|&it| Entry::new(with_its_key(it, caps), Choice::Close));
    let others =
        "The mouse aims, and its buttons attack. On a pad the left stick walks and the right aims.";
    [entry("Back", Choice::Close).noting(others)].into_iter().chain(rows).collect()
}
