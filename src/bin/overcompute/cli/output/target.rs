//! The destination of an output, and the checks that it can be written.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{Content, Ready, staged};
use crate::cli::{Failure, Result, files};

/// The longest file name in bytes, on nearly every system.
const LONGEST_NAME: usize = 255;

/// A destination that was checked to be writable before any long work began.
#[derive(Clone)]
pub struct Target {
    /// The path as the user gave it.
    pub(super) name: PathBuf,
    pub(super) destination: Destination,
}

#[derive(Clone, PartialEq)]
pub(super) enum Destination {
    /// `-`, or any name for what stdout already writes to.
    Stdout,
    /// A pipe, a device, or a file that the shell has opened for us. It is only appended to.
    #[cfg_attr(not(unix), allow(dead_code))]
    Device,
    /// A regular file at this path, or none yet. There is no symbolic link in the path.
    File(PathBuf),
}

impl Target {
    pub(super) fn new(name: &Path) -> Result<Self> {
        let destination = examine(name).map_err(|error| cannot_write(name, &error))?;
        Ok(Self { name: name.into(), destination })
    }

    pub fn is_stdout(&self) -> bool {
        self.destination == Destination::Stdout
    }

    /// Whether one output would overwrite the other. Several outputs may share a device. The case of
    /// a name is ignored, as it is on Windows, on macOS, and on some disks under Linux.
    pub(super) fn clashes_with(&self, other: &Destination) -> bool {
        let lower = |path: &Path| path.to_string_lossy().to_lowercase();
        match (&self.destination, other) {
            (Destination::File(ours), Destination::File(theirs)) => lower(ours) == lower(theirs),
            _ => self.is_stdout() && *other == Destination::Stdout,
        }
    }

    /// Pairs the target with its complete content.
    pub fn holding(self, bytes: impl Into<Vec<u8>>) -> Ready {
        Ready { target: self, content: Content::Bytes(bytes.into()) }
    }

    /// If this is a file, picks an unused name in its folder, with `tag` before the extension.
    pub(super) fn beside(self, tag: &str) -> Self {
        if !matches!(self.destination, Destination::File(_)) {
            return self;
        }
        let mut stem = self.name.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let extension = self.name.extension().unwrap_or_default().to_string_lossy();
        let mut ending = format!(".{tag}.{extension}");
        let mut attempt = 1;
        loop {
            while stem.len() + ending.len() > LONGEST_NAME && stem.pop().is_some() {}
            let name = self.name.with_file_name(format!("{stem}{ending}"));
            if fs::symlink_metadata(&name).is_err() {
                return Self { destination: Destination::File(name.clone()), name };
            }
            attempt += 1;
            ending = format!(".{tag}.{attempt}.{extension}");
        }
    }

    pub(super) fn blame(&self, error: &io::Error) -> Failure {
        cannot_write(&self.name, error)
    }
}

fn cannot_write(name: &Path, error: &io::Error) -> Failure {
    Failure::new(format!("cannot write {}: {error}", name.display()))
}

/// Finds out what `name` leads to, and that it can be written, without changing anything.
fn examine(name: &Path) -> io::Result<Destination> {
    let is_stdout = regular_file(name).is_some_and(|file| Some(file) == Handle::stdout().ok());
    if files::is_dash(name) || is_stdout {
        return Ok(Destination::Stdout);
    }
    // This also fails for a name that is too long, and for links that go round in a circle.
    let existing = match fs::metadata(name) {
        Ok(metadata) => Some(metadata),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let path = follow_links(name)?;
    let refused = |cause| Err(io::Error::other(cause));
    match existing {
        Some(_) if is_descriptor(&path) && path.ends_with("1") => Ok(Destination::Stdout),
        Some(old) if old.is_dir() => refused("it is a directory"),
        #[cfg(unix)]
        Some(old) if is_stream(&old) || is_descriptor(&path) => Ok(Destination::Device),
        Some(old) if !old.is_file() => refused("it is not a regular file"),
        Some(old) if old.permissions().readonly() => refused("it is read-only"),
        Some(_) => check_writable(&path).and_then(|()| file_in_folder(&path)),
        None if !ends_in_file_name(&path) => refused("no file can have that name"),
        None => file_in_folder(&path),
    }
}

/// Tries opening the old file for writing, because a rename would bypass its permissions.
fn check_writable(path: &Path) -> io::Result<()> {
    let mut options = File::options();
    // Windows cannot replace a file that any program has open, so ask to be the only one.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 0);
    options.write(true).open(path).map(drop)
}

/// The destination for `path`, if a temporary file can be made beside it and renamed over it.
fn file_in_folder(path: &Path) -> io::Result<Destination> {
    let path = fs::canonicalize(folder_of(path))?.join(path.file_name().unwrap_or_default());
    check_renamable(&path)?;
    let trial = tempfile::tempfile_in(folder_of(&path)).map_err(|error| {
        io::Error::other(format!("no new file can be made in its folder: {}", error.kind()))
    })?;
    if path.exists() {
        staged::copy_access(&path, &trial)?;
    }
    Ok(Destination::File(path))
}

/// Refuses a `path` that no file can be renamed to, even though the file and its folder are writable.
#[cfg(target_os = "linux")]
pub(super) fn check_renamable(path: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, StatxAttributes, StatxFlags, statx};
    let has = |path, attribute| {
        let status = statx(CWD, path, AtFlags::empty(), StatxFlags::empty());
        status.is_ok_and(|status| status.stx_attributes.contains(attribute))
    };
    // `rmdir` never removes a regular file, but Linux first checks whether it would be allowed to.
    let is_protected = || rustix::fs::rmdir(path) == Err(rustix::io::Errno::PERM);
    Err(io::Error::other(if has(folder_of(path), StatxAttributes::APPEND) {
        "its folder is append-only"
    } else if has(path, StatxAttributes::MOUNT_ROOT) {
        "it is a mount point, which cannot be replaced; mount its folder instead"
    } else if path.is_file() && is_protected() {
        "it may not be replaced: it is another user's file in a sticky folder, or it is immutable"
    } else {
        return Ok(());
    }))
}

#[cfg(not(target_os = "linux"))]
pub(super) fn check_renamable(_: &Path) -> io::Result<()> {
    Ok(())
}

/// The identity of the regular file at `path`. Nothing else is opened, because opening a pipe would
/// wait for its other end.
pub(super) fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// A pipe, a terminal or `/dev/null`, but not a disk.
#[cfg(unix)]
fn is_stream(file: &fs::Metadata) -> bool {
    use std::os::unix::fs::FileTypeExt;
    file.file_type().is_fifo() || file.file_type().is_char_device()
}

/// The end of a chain of symbolic links, whether or not a file is there yet.
fn follow_links(name: &Path) -> io::Result<PathBuf> {
    let mut path = name.to_owned();
    while path.is_symlink() && !is_descriptor(&path) {
        path = folder_of(&path).join(fs::read_link(&path)?);
    }
    Ok(path)
}

/// Whether `path` stands for a file that is already open, as `/dev/fd/3` does after `3>> log`.
fn is_descriptor(path: &Path) -> bool {
    let descriptors = fs::canonicalize("/dev/fd").ok();
    descriptors.is_some() && fs::canonicalize(folder_of(path)).ok() == descriptors
}

/// False for `x.rle/` and `x.rle/.`, which `Path` would take for `x.rle`. Windows also reads `a:b` as a
/// stream within the file `a`, and drops a last dot or space.
fn ends_in_file_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_misread = cfg!(windows) && (name.contains(':') || name.ends_with(['.', ' ']));
    let fits = (1..=LONGEST_NAME).contains(&name.chars().count());
    fits && !is_misread && path.to_string_lossy().ends_with(&*name)
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
