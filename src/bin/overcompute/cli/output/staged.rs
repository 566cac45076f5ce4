//! Replacing a file in two steps: first all that can fail for want of room, and then the change.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

use super::Content;
use super::target::folder_of;

/// New content that has its room on the disk. Dropping it leaves the file as it was.
pub enum Staged<'a> {
    /// Whole in a temporary file, which is renamed to `path`. Not even a crash can spoil this.
    Beside { temporary: NamedTempFile, path: &'a Path },
    /// For a file that a new one cannot stand in for.
    InPlace(Overwrite<'a>),
}

impl<'a> Staged<'a> {
    pub fn new(path: &'a Path, content: &'a Content) -> io::Result<Self> {
        let temporary = match fs::metadata(path) {
            Err(_) => temporary_beside(path)?,
            Ok(old) => match stand_in(path, &old) {
                Some(temporary) => temporary,
                None => return Overwrite::new(path, content).map(Self::InPlace),
            },
        };
        content.copy(0..content.length()?, temporary.as_file())?;
        temporary.as_file().sync_all()?;
        Ok(Self::Beside { temporary, path })
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Beside { temporary, path } => Ok(temporary.persist(path).map(drop)?),
            Self::InPlace(overwrite) => overwrite.finish(),
        }
    }
}

/// A new file with the permissions that any other would get.
fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    tempfile::Builder::new().make_in(folder_of(path), create)
}

/// A new file that differs from the `old` one at `path` only in its content. There is none if the
/// old one has other hard links, an owner that we cannot give, or a folder that we may not write.
fn stand_in(path: &Path, old: &Metadata) -> Option<NamedTempFile> {
    let temporary = temporary_beside(path).ok()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let is_mounted_alone = temporary.as_file().metadata().ok()?.dev() != old.dev();
        if old.nlink() > 1 || is_mounted_alone {
            return None;
        }
        fchown(temporary.as_file(), Some(old.uid()), Some(old.gid())).ok()?;
    }
    temporary.as_file().set_permissions(old.permissions()).ok()?;
    Some(temporary)
}

/// A file that has been given the part of its new content that lies beyond its old end. The rest
/// needs no new room.
pub struct Overwrite<'a> {
    file: File,
    content: &'a Content,
    /// What the file is cut to when this is dropped: the old length, until it is finished.
    length: u64,
}

impl<'a> Overwrite<'a> {
    fn new(path: &Path, content: &'a Content) -> io::Result<Self> {
        let file = File::options().write(true).open(path)?;
        let (old_length, new_length) = (file.metadata()?.len(), content.length()?);
        let overwrite = Self { file, content, length: old_length };
        content.copy(old_length.min(new_length)..new_length, &overwrite.file)?;
        overwrite.file.sync_all()?;
        Ok(overwrite)
    }

    fn finish(mut self) -> io::Result<()> {
        let new_length = self.content.length()?;
        self.content.copy(0..self.length.min(new_length), &self.file)?;
        self.length = new_length;
        self.file.set_len(new_length)?;
        self.file.sync_all()
    }
}

impl Drop for Overwrite<'_> {
    fn drop(&mut self) {
        // If this fails, the failure that led here is the one to report.
        let _ = self.file.set_len(self.length);
    }
}
