//! Telling whether two names, or a name and an open stream, lead to the same file.

use std::fs;
use std::path::{Path, PathBuf};

#[derive(PartialEq)]
pub enum Identity {
    /// A device, and the file's number on it. Every kind of link to a file shares them.
    #[cfg(unix)]
    Inode(u64, u64),
    /// A path without links in it.
    Path(PathBuf),
    /// Whatever stdout leads to.
    Stdout,
}

#[cfg(unix)]
impl Identity {
    pub fn of_path(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().map(Self::of_metadata)
    }

    pub fn of_stream(stream: impl std::os::fd::AsFd) -> Option<Self> {
        let file = fs::File::from(stream.as_fd().try_clone_to_owned().ok()?);
        file.metadata().ok().map(Self::of_metadata)
    }

    fn of_metadata(metadata: fs::Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self::Inode(metadata.dev(), metadata.ino())
    }
}

#[cfg(not(unix))]
impl Identity {
    pub fn of_path(path: &Path) -> Option<Self> {
        fs::canonicalize(path).ok().map(Self::Path)
    }

    pub fn of_stream<S>(_: S) -> Option<Self> {
        None
    }
}
