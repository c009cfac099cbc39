//! Which key, or which button, works each control.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Control, Key};

/// A key or a button.
pub trait Bindable: Copy + PartialEq + 'static {
    /// Whether a control can do without one of these.
    const SPARE: bool;

    /// Those that a control has until the player changes them.
    fn defaults(control: Control) -> &'static [Self];
}

/// The keys of each control, or its buttons. Only those that differ from the defaults are stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bindings<K = Key>(BTreeMap<Control, Vec<K>>);

impl<K> Default for Bindings<K> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Bindable> Bindings<K> {
    /// A control's keys, the main one first. A default that the player has given to another
    /// control, before this one existed, stays theirs.
    pub fn keys(&self, control: Control) -> Vec<K> {
        let free = |key: &K| !self.0.values().flatten().any(|it| it == key);
        let defaults = || K::defaults(control).iter().copied().filter(free).collect();
        self.0.get(&control).cloned().unwrap_or_else(defaults)
    }

    /// What a key does.
    pub fn control(&self, key: K) -> Option<Control> {
        Control::VARIANTS.iter().copied().find(|&control| self.keys(control).contains(&key))
    }

    /// Gives a control a key as its first or second. A control that had the key gets the one that
    /// it replaces. If that would leave it out of reach, nothing changes, and it is the error.
    pub fn bind(&mut self, control: Control, second: bool, key: K) -> Result<(), Control> {
        let (loser, mut keys) = (self.control(key), self.keys(control));
        let place = usize::from(second).min(keys.len());
        let replaced = keys.get(place).copied();
        keys.splice(place..keys.len().min(place + 1), [key]);
        let swap = |it: K| if it == key { replaced } else { Some(it) };
        if loser == Some(control) {
            keys = (keys.iter().enumerate())
                .filter_map(|(index, &it)| if index == place { Some(it) } else { swap(it) })
                .collect();
        } else if let Some(loser) = loser {
            let left: Vec<K> = self.keys(loser).into_iter().filter_map(swap).collect();
            if left.is_empty() && !K::SPARE {
                return Err(loser);
            }
            self.0.insert(loser, left);
        }
        self.0.insert(control, keys);
        Ok(())
    }
}
