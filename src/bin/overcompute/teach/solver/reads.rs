//! `--reads`: puts each input at the path that a program reads, and keeps the user's file safe.
//!
//! The user's file is only ever renamed, to `NAME.overcompute-original`. A second file,
//! `NAME.overcompute-lock`, keeps other checks away. It also describes the input that is at the
//! path, so that after `kill -9` the next check can tell that input from a new file of the user's.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::cli::{Common, Failure, Result, terminal};

const ORIGINAL: &str = ".overcompute-original";
const LOCK: &str = ".overcompute-lock";

/// A path that holds our inputs. Dropping it puts back what was there.
pub struct FixedPath {
    path: PathBuf,
    lock: File,
    /// This is dropped after `lock`, because Windows may keep a removed file until it is closed.
    _new_folders: NewFolders,
    /// Whether the user's file is out of the way, so that whatever is at the path may be removed.
    is_ours: bool,
}

/// The folders that had to be made for the path, innermost first. They are removed if empty.
struct NewFolders(Vec<PathBuf>);

impl Drop for NewFolders {
    fn drop(&mut self) {
        let _ = self.0.iter().try_for_each(fs::remove_dir);
    }
}

impl FixedPath {
    /// Sets aside the file at `path`, if there is one.
    pub fn take(path: &Path) -> Result<Self> {
        let take = || {
            if (path.exists() && !path.is_file()) || path.parent() == Some(Path::new("/dev")) {
                return Err(io::Error::other("it is not a regular file"));
            }
            let mut taken = Self::lock(path)?;
            if is_there(path) {
                fs::rename(path, beside(path, ORIGINAL))?;
            }
            taken.is_ours = true;
            Ok(taken)
        };
        take().map_err(|error| cannot_use(path, &error))
    }

    /// Puts back the file at `path`, if a check that was killed has left it aside.
    pub fn recover(path: &Path, common: &Common) -> Result {
        let was_aside = is_there(&beside(path, ORIGINAL));
        if was_aside || is_there(&beside(path, LOCK)) {
            Self::lock(path).map_err(|error| cannot_use(path, &error))?;
        }
        if was_aside {
            common.note(&format!("put back {}, which an earlier check set aside", path.display()));
        }
        Ok(())
    }

    /// The content of the user's file.
    pub fn original(&self) -> Option<Vec<u8>> {
        fs::read(beside(&self.path, ORIGINAL)).ok()
    }

    /// Puts `input` at the path, as a new file, so that no link is followed.
    pub fn write(&mut self, input: &[u8]) -> io::Result<()> {
        remove(&self.path)?;
        File::create_new(&self.path)?.write_all(input)?;
        self.lock.set_len(0)?;
        self.lock.rewind()?;
        self.lock.write_all(stamp(&self.path)?.as_bytes())
    }

    /// Locks `path`, and undoes what a killed check has left there.
    fn lock(path: &Path) -> io::Result<Self> {
        let missing = |it: &&Path| !it.as_os_str().is_empty() && !is_there(it);
        let new_folders = path.ancestors().skip(1).take_while(missing).map(PathBuf::from);
        let new_folders = NewFolders(new_folders.collect());
        new_folders.0.first().map(fs::create_dir_all).transpose()?;

        let name = beside(path, LOCK);
        let lock =
            File::options().read(true).write(true).create(true).truncate(false).open(&name)?;
        let is_busy = match lock.try_lock() {
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) => true,
            // A check that has just ended may have removed the file that we opened.
            Ok(()) => Handle::from_path(&name).ok() != Some(Handle::from_file(lock.try_clone()?)?),
        };
        if is_busy {
            return Err(io::Error::other("another check is using it"));
        }
        let locked = Self { path: path.into(), lock, _new_folders: new_folders, is_ours: false };
        let recorded = io::read_to_string(&locked.lock)?;
        if stamp(path).is_ok_and(|stamp| stamp == recorded) {
            remove(path)?;
        }
        locked.put_back().map(|()| locked)
    }

    /// Renames the user's file back to the path, unless that would replace another.
    fn put_back(&self) -> io::Result<()> {
        let original = beside(&self.path, ORIGINAL);
        match (is_there(&original), is_there(&self.path)) {
            (false, _) => Ok(()),
            (true, false) => fs::rename(original, &self.path),
            (true, true) => Err(io::Error::other(format!(
                "a check that was killed left your file as {}, and another file has taken its \
                 place: rename or delete one of the two",
                original.display()
            ))),
        }
    }
}

impl Drop for FixedPath {
    fn drop(&mut self) {
        if self.is_ours
            && let Err(error) = remove(&self.path).and_then(|()| self.put_back())
        {
            let (path, original) = (self.path.display(), beside(&self.path, ORIGINAL));
            let text = format!("cannot restore {path} from {}: {error}", original.display());
            terminal::tell(terminal::ERROR, "error", &text);
        }
        // A lock file that stays behind does no harm.
        let _ = remove(&beside(&self.path, LOCK));
    }
}

/// The time and content of a file. The content alone is not enough, since one of our inputs is a
/// copy of the user's file, and the user may have put the real one back by hand.
fn stamp(path: &Path) -> io::Result<String> {
    Ok(format!("{:?}\n{}", fs::symlink_metadata(path)?.modified()?, fs::read(path)?.escape_ascii()))
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Unlike `exists`, this is true for a broken link.
fn is_there(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok()
}

fn remove(path: &Path) -> io::Result<()> {
    if is_there(path) { fs::remove_file(path) } else { Ok(()) }
}

fn cannot_use(path: &Path, error: &io::Error) -> Failure {
    Failure::new(format!("cannot use {}: {error}", path.display()))
}
