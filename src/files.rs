//! Writes files so that none is ever left half written.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, Once, PoisonError},
};

use tempfile::NamedTempFile;

/// How a shell reports a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// Keeps Ctrl-C from ending the process, and so from leaving a temporary file, until it is dropped.
fn undisturbed() -> MutexGuard<'static, ()> {
    static WRITING: Mutex<()> = Mutex::new(());
    static HANDLER: Once = Once::new();
    let wait = || WRITING.lock().unwrap_or_else(PoisonError::into_inner);
    HANDLER.call_once(|| {
        // If another handler has the signal, that one decides.
        let _ = ctrlc::set_handler(move || {
            let _written = wait();
            std::process::exit(INTERRUPTED)
        });
    });
    wait()
}

/// A pipe or a terminal, which cannot be renamed over.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// An empty file that can take the place of another, and that place. A link is followed, and
/// permissions are kept.
fn stand_in(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(fs::Metadata::is_dir) {
        return Err(io::ErrorKind::IsADirectory.into());
    } else if existing.as_ref().is_some_and(|it| it.permissions().readonly()) {
        // Renaming over it would succeed, against its owner's wish.
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let create = |temp: &Path| fs::File::create_new(temp);
    let temp = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    if let Some(existing) = existing {
        temp.as_file().set_permissions(existing.permissions())?;
    }
    Ok((temp, path))
}

/// Finds out whether a file could be written, without writing it.
pub fn check_writable(path: &Path) -> io::Result<()> {
    let _undisturbed = undisturbed();
    if is_stream(path) { Ok(()) } else { stand_in(path).map(drop) }
}

/// Replaces a file, or makes it: whole, or not at all.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match is_stream(path) {
        true => fs::write(path, bytes),
        false => write_together(&[(path, bytes)]),
    }
}

/// Replaces a file, without waiting for the disk. It outlives a crash of Agon's, but perhaps not
/// a power cut.
pub fn write_without_waiting(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let _undisturbed = undisturbed();
    let (mut temp, path) = stand_in(path)?;
    temp.write_all(bytes)?;
    Ok(temp.persist(path).map(drop)?)
}

/// Replaces some files. None is touched until all of their new contents are on the disk.
pub fn write_together(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> io::Result<()> {
    let _undisturbed = undisturbed();
    let mut ready = Vec::new();
    for (path, bytes) in files {
        let (mut temp, path) = stand_in(path.as_ref())?;
        temp.write_all(bytes.as_ref())?;
        temp.as_file().sync_all()?;
        ready.push((temp, path));
    }
    ready.into_iter().try_for_each(|(temp, path)| Ok(temp.persist(path).map(drop)?))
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
