//! A file is never changed in place. Its new content goes into a temporary file, which is then
//! renamed over it, so even a crash cannot leave it half written.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile, TempPath};

use super::Content;
use super::target::folder_of;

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
        copy_access(path, file)?;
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

/// Gives the `new` file the owner, permissions and extended attributes of the `old` one, as far as
/// the system allows. It is never open to more users than the old one.
#[cfg(unix)]
pub fn copy_access(old: &Path, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    let metadata = fs::metadata(old)?;
    let mut mode = metadata.mode();
    // Any member of a group may give a file to it, but only root may give one to another owner.
    if fchown(new, None, Some(metadata.gid())).is_err() && new.metadata()?.gid() != metadata.gid() {
        // The file is in another group now, so its group and all others get only what both had.
        let shared = (mode >> 3) & mode & 0o7;
        mode = (mode & 0o700) | (shared << 3) | shared;
    }
    let _ = fchown(new, Some(metadata.uid()), None);
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    copy_attributes(old, new)?;
    new.set_permissions(fs::Permissions::from_mode(mode))
}

#[cfg(not(unix))]
pub fn copy_access(old: &Path, new: &File) -> io::Result<()> {
    new.set_permissions(fs::metadata(old)?.permissions())
}

/// Copies the extended attributes. Linux keeps a file's access control list (ACL) among them, and
/// shows the ACL's mask as the group's permissions, so to lose the ACL would widen the group's access.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn copy_attributes(old: &Path, new: &File) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr, listxattr};
    /// Linux's limit for one value, and for the list of names.
    const MOST_BYTES: usize = 1 << 16;
    // The new file may have inherited an ACL from its folder, which the old one did not have.
    let _ = fremovexattr(new, "system.posix_acl_access");
    let (mut names, mut value) = (vec![0; MOST_BYTES], vec![0; MOST_BYTES]);
    let listed = listxattr(old, &mut names[..]).unwrap_or(0);
    for name in names[..listed].split(|&byte| byte == 0) {
        // Skip capabilities and integrity hashes, which are valid only for the old content.
        if let b"" | b"security.capability" | b"security.ima" | b"security.evm" = name {
            continue;
        }
        let copied = getxattr(old, name, &mut value[..])
            .and_then(|len| fsetxattr(new, name, &value[..len], XattrFlags::empty()));
        if let (Err(error), true) = (copied, name.starts_with(b"system.")) {
            return Err(io::Error::other(format!("its ACL cannot be kept: {error}")));
        }
    }
    Ok(())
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
