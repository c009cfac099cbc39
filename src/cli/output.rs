//! The files that commands write.

use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use crate::{files, json::Error};

/// How much of an existing file is searched for Agon's signature.
const HEAD: u64 = 512;

/// A file that a command may write. It is claimed before the work starts, so that a long run is
/// not lost to a bad path at its end.
pub struct Output(PathBuf);

impl Output {
    /// Claims a path. A file that is already there is replaced only with `force`, or if it is
    /// empty, or if it starts with the `signature` of something that this command can make again.
    pub fn claim(path: &Path, force: bool, signature: Option<&str>) -> Result<Self, Error> {
        let refuse = |cause: &str| Err(Error::whole(path.display(), cause));
        if path.is_dir() {
            return refuse("this is a folder; name a file");
        }
        if path.parent().is_some_and(|dir| dir != Path::new("") && !dir.is_dir()) {
            return refuse("its folder does not exist");
        }
        if path.is_file() && !force {
            let mut head = Vec::new();
            let read = fs::File::open(path).and_then(|file| file.take(HEAD).read_to_end(&mut head));
            let ours = signature.is_some_and(|it| String::from_utf8_lossy(&head).contains(it));
            if read.is_err() || !(ours || head.is_empty()) {
                return refuse("already exists; name another file, or add --force to replace it");
            }
        }
        Ok(Self(path.to_owned()))
    }

    /// Writes the file: whole, or not at all.
    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        files::write(&self.0, bytes.as_ref())
            .map_err(|cause| Error::whole(self.0.display(), format!("cannot write it: {cause}")))
    }
}
