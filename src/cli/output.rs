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

/// Whether a file starts with the `signature` of something that a command can make again.
pub fn signed(signature: &str) -> impl Fn(fs::File) -> bool {
    move |file| {
        let mut head = Vec::new();
        file.take(HEAD).read_to_end(&mut head).is_ok()
            && String::from_utf8_lossy(&head).contains(signature)
    }
}

impl Output {
    /// Claims a path. A file that is already there is replaced only with `force`, or if it is
    /// empty, or if it is `ours`: one that this command wrote, and can make again.
    pub fn claim(path: &Path, force: bool, ours: impl Fn(fs::File) -> bool) -> Result<Self, Error> {
        let refuse = |cause: &str| Err(Error::whole(path.display(), cause));
        if path.is_dir() {
            return refuse("this is a folder; name a file");
        }
        if path.parent().is_some_and(|dir| dir != Path::new("") && !dir.is_dir()) {
            return refuse("its folder does not exist");
        }
        let has_contents = path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        if has_contents && !force && !fs::File::open(path).is_ok_and(ours) {
            return refuse("already exists; name another file, or add --force to replace it");
        }
        match files::check_writable(path) {
            Ok(()) => Ok(Self(path.to_owned())),
            Err(cause) => refuse(&format!("cannot write it: {cause}")),
        }
    }

    /// Whether two claims are on one file, however each is spelt.
    pub fn is(&self, other: &Self) -> bool {
        let place = |Self(path): &Self| {
            let whole = std::path::absolute(path).ok()?;
            let unborn = || Some(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?));
            whole.canonicalize().ok().or_else(unborn)
        };
        place(self) == place(other)
    }

    /// Writes the file: whole, or not at all.
    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        files::write(&self.0, bytes.as_ref())
            .map_err(|cause| Error::whole(self.0.display(), format!("cannot write it: {cause}")))
    }
}

impl AsRef<Path> for Output {
    fn as_ref(&self) -> &Path {
        &self.0
    }
}
