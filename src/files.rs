//! Writes files so that none is ever left half written.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

/// Replaces a file, or makes it: whole, or not at all. A link is followed, and permissions are
/// kept.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|it| !it.is_file()) {
        // A pipe or a terminal cannot be renamed over.
        return fs::write(path, bytes);
    }
    if existing.as_ref().is_some_and(|it| it.permissions().readonly()) {
        // Renaming over it would succeed, against its owner's wish.
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let create = |temp: &Path| fs::File::create_new(temp);
    let mut temp = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    temp.write_all(bytes)?;
    if let Some(existing) = existing {
        temp.as_file().set_permissions(existing.permissions())?;
    }
    temp.as_file().sync_all()?;
    temp.persist(path)?;
    Ok(())
}

/// The first of `stem.extension`, `stem-2.extension` and so on that `dir` does not have.
pub fn unused(dir: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut path = dir.join(format!("{stem}.{extension}"));
    for number in 2.. {
        if !path.exists() {
            break;
        }
        path = dir.join(format!("{stem}-{number}.{extension}"));
    }
    path
}
