//! The store on disk.

use std::{fs, io, path::PathBuf, time::SystemTime};

use crate::{app::Store, files};

/// A store that has a file for each name.
pub struct Folder(pub PathBuf);

impl Folder {
    /// The user's own, or else one among the temporary files.
    pub(super) fn of_user() -> Self {
        let dirs = directories::ProjectDirs::from("", "", "agon");
        Self(dirs.map_or_else(|| std::env::temp_dir().join("agon"), |it| it.config_dir().into()))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.join(format!("{name}.json"))
    }
}

impl Store for Folder {
    fn names(&self) -> Vec<String> {
        let name =
            |it: fs::DirEntry| Some(it.file_name().to_str()?.strip_suffix(".json")?.to_owned());
        self.0.read_dir().into_iter().flatten().flatten().filter_map(name).collect()
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        match fs::read(self.path(name)) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        files::write_without_waiting(&self.path(name), bytes)
    }

    fn remove(&self, name: &str) {
        // One that stays is only offered again.
        drop(fs::remove_file(self.path(name)));
    }

    fn place(&self, name: &str) -> String {
        self.path(name).display().to_string()
    }

    fn time(&self) -> u64 {
        SystemTime::UNIX_EPOCH.elapsed().map_or(0, |it| it.as_millis() as u64)
    }
}
