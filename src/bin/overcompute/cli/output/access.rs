//! Gives a new file the owner, permissions and extended attributes of the file that it replaces.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Copies as much as the system allows. The `new` file is never open to more users than `old`.
#[cfg(unix)]
pub fn copy(old: &Path, new: &File) -> io::Result<()> {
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
pub fn copy(old: &Path, new: &File) -> io::Result<()> {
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
