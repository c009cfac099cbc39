//! Where settings and work are kept between runs.

use std::{cell::RefCell, collections::BTreeMap, io, rc::Rc};

/// Texts by name. Another window or tab may change them at any time.
pub trait Store {
    /// Every name.
    fn names(&self) -> Vec<String>;
    /// What is kept under a name, if anything.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// Replaces it: whole, or not at all.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
    /// Forgets it.
    fn remove(&self, name: &str);
    /// Where a user would find it.
    fn place(&self, name: &str) -> String;
    /// The time in milliseconds, by a clock that every user of the store shares.
    fn time(&self) -> u64;
}

/// A store that lasts as long as any copy of it does.
#[derive(Clone, Default)]
pub struct Memory(Rc<RefCell<(Entries, u64)>>);

type Entries = BTreeMap<String, Vec<u8>>;

impl Store for Memory {
    fn names(&self) -> Vec<String> {
        self.0.borrow().0.keys().cloned().collect()
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.0.borrow().0.get(name).cloned())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().0.insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn remove(&self, name: &str) {
        self.0.borrow_mut().0.remove(name);
    }

    fn place(&self, name: &str) -> String {
        name.to_owned()
    }

    /// It moves on whenever it is read.
    fn time(&self) -> u64 {
        let time = &mut self.0.borrow_mut().1;
        *time += 1;
        *time
    }
}
