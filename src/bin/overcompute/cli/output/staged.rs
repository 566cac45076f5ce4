//! A file is never changed in place. Its new content goes into a temporary file, which is then
//! renamed over it, so even a crash cannot leave it half written.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile, TempPath};

use super::target::folder_of;
use super::{Content, access};

/// A temporary file with all of `content`, ready to take the place of `path`. Dropping it removes it.
pub fn write_beside(path: &Path, content: &Content) -> io::Result<TempPath> {
    let is_there = path.exists();
    let temporary = match is_there {
        // Nobody else can open this one until it has the old file's permissions.
        true => NamedTempFile::new_in(folder_of(path))?,
        // This one has the permissions that any new file would get.
        false => Builder::new().make_in(folder_of(path), |it| File::create_new(it))?,
    };
    let mut file = temporary.as_file();
    match content {
        Content::Bytes(bytes) => file.write_all(bytes)?,
        Content::Spooled(spool) => {
            let mut spool: &File = spool;
            spool.rewind()?;
            io::copy(&mut spool, &mut file)?;
        }
    }
    if is_there {
        access::copy(path, file)?;
    }
    file.sync_all()?;
    Ok(temporary.into_temp_path())
}

/// Renames each temporary file to its path. If one fails, those before it are undone, and the error
/// comes with its index.
pub fn rename_all(files: Vec<(TempPath, &Path)>) -> Result<(), (usize, io::Error)> {
    // Nothing can fail after the last rename, so that file needs no backup.
    let mut backups = Vec::new();
    for (index, &(_, path)) in files.iter().enumerate().take(files.len().saturating_sub(1)) {
        let backup = path.exists().then(|| back_up(path)).transpose();
        backups.push((backup.map_err(|error| (index, error))?, path));
    }
    for (index, (temporary, path)) in files.into_iter().enumerate() {
        let Err(failed) = temporary.persist(path) else { continue };
        for (backup, path) in backups.drain(..index) {
            match backup.map(|backup| backup.persist(path)) {
                None => drop(fs::remove_file(path)),
                // The backup is now the only copy of the old content, so it stays.
                Some(Err(stuck)) => drop(stuck.path.keep()),
                Some(Ok(())) => {}
            }
        }
        return Err((index, failed.error));
    }
    Ok(())
}

/// A second name for the file at `path`, or a copy of it where there are no hard links.
fn back_up(path: &Path) -> io::Result<TempPath> {
    let link = Builder::new().make_in(folder_of(path), |name| fs::hard_link(path, name));
    link.map(NamedTempFile::into_temp_path)
        .or_else(|_| write_beside(path, &Content::Spooled(File::open(path)?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_that_fails_undoes_those_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["old", "new", "blocked"].map(|name| folder.path().join(name));
        fs::write(&paths[0], "before").unwrap();
        let stage = |path| (write_beside(path, &Content::Bytes("after".into())).unwrap(), path);
        let files = paths.iter().map(|path| stage(path.as_path())).collect();
        fs::create_dir(&paths[2]).unwrap();

        assert_eq!(rename_all(files).unwrap_err().0, 2);
        assert_eq!(fs::read_to_string(&paths[0]).unwrap(), "before");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "only `old` and `blocked` are left");
    }
}
