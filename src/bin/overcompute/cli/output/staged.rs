//! A file is never changed in place. Its new content goes into a temporary file, which is then
//! renamed over it. Not even a crash can spoil that.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::Content;
use super::target::folder_of;

/// A temporary file with all of `content`, ready to take the place of `path`. Dropping it removes it.
pub fn write_beside(path: &Path, content: &Content) -> io::Result<NamedTempFile> {
    let old = fs::metadata(path).ok();
    let temporary = match &old {
        // Nobody else can open this one until it has the old file's permissions.
        Some(_) => NamedTempFile::new_in(folder_of(path))?,
        // This one has the permissions that any new file would get.
        None => tempfile::Builder::new().make_in(folder_of(path), |it| File::create_new(it))?,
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
    if let Some(old) = &old {
        copy_access(old, file)?;
    }
    file.sync_all()?;
    Ok(temporary)
}

/// Gives a `new` file the permissions of the `old` one, and its group and owner if we may.
fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Any member of a group may give a file to it, but only root may give one to another owner.
        let _ = fchown(new, None, Some(old.gid()));
        let _ = fchown(new, Some(old.uid()), None);
    }
    new.set_permissions(old.permissions())
}
