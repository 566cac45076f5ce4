//! Files that are writable and yet cannot be replaced, and the access that a replaced file keeps.
//!
//! These need the owners, attributes and mounts of Linux. Only root can make another user's file or a protected one. Each test of those says so and ends
//! early for anyone else.

use std::fs;
use std::os::unix::fs::MetadataExt;

use rustix::fs::{XattrFlags, getxattr, setxattr};

use super::{BLINKER, NEVER_RUNS, Shell};
use crate::common::command::program;

const ACL: &str = "system.posix_acl_access";
const SAVED: &str = "dims=2 rule=B3/S23 cycle=6 x=0 y=0\n\n###\n";
const AS_NOBODY: &str = "setpriv --reuid 65534 --regid 65534 --clear-groups ./overcompute";

/// A folder with an input and two old outputs, after `script` has run there, if we may run it.
fn prepared_by(script: &str) -> Option<Shell> {
    let shell = Shell::with(&[("in.rle", BLINKER), ("a.csv", "old"), ("b.txt", "old")]);
    let prepared = shell.run(script);
    if prepared.status != 0 {
        eprintln!("skipped, since this user may not run `{script}`: {}", prepared.stderr);
    }
    (prepared.status == 0).then_some(shell)
}

/// The same, with a copy of the command that the user `nobody` can reach.
fn for_nobody(script: &str) -> Option<Shell> {
    let ours = program().display().to_string();
    let copy = format!("cp '{ours}' overcompute && chmod 755 overcompute && chmod 644 in.rle");
    prepared_by(&format!("{script} && {copy} && {AS_NOBODY} --version"))
}

/// An ACL in the kernel's layout: the owner and user 1234 may read and write, and nobody else may.
fn acl() -> Vec<u8> {
    let [owner, user, group, mask, others] = [1u16, 2, 4, 16, 32];
    let entries = [(owner, 6, !0), (user, 6, 1234), (group, 0, !0), (mask, 6, !0), (others, 0, !0)];
    let bytes = |(tag, access, id): (u16, u16, u32)| {
        [&tag.to_le_bytes()[..], &access.to_le_bytes(), &id.to_le_bytes()].concat()
    };
    2u32.to_le_bytes().into_iter().chain(entries.into_iter().flat_map(bytes)).collect()
}

fn attribute(shell: &Shell, file: &str, name: &str) -> Option<Vec<u8>> {
    let mut value = [0; 256];
    let len = getxattr(shell.path(file), name, &mut value[..]).ok()?;
    Some(value[..len].into())
}

fn mode(shell: &Shell, file: &str) -> u32 {
    fs::metadata(shell.path(file)).unwrap().mode() & 0o7777
}

#[test]
fn another_users_file_in_a_sticky_folder_is_refused_before_the_run() {
    let Some(shell) = for_nobody("chmod 1777 . && chmod 666 b.txt && chown 65534 a.csv") else {
        return;
    };
    let refused = shell.run(&format!("{AS_NOBODY} {NEVER_RUNS} --export a.csv --save b.txt"));
    refused.fails(1, &["cannot write b.txt", "sticky folder"]);
    assert_eq!([shell.read("a.csv"), shell.read("b.txt")], ["old", "old"]);
    // A user's own file in that folder can be replaced.
    shell.run(&format!("{AS_NOBODY} cubes in.rle --export a.csv")).ok();
    assert!(shell.read("a.csv").starts_with("cycle,"));
}

#[test]
fn a_mount_point_is_refused_before_the_run() {
    // The mount is in a namespace of its own, and ends with the shell that made it.
    let mounted = |then: &str| format!("unshare -rm sh -c 'mount --bind b.txt b.txt && {then}'");
    let Some(shell) = prepared_by(&mounted("true")) else { return };
    let refused = shell.run(&mounted(&format!("overcompute {NEVER_RUNS} --save b.txt")));
    refused.fails(1, &["cannot write b.txt", "mount point"]);
}

#[test]
fn an_immutable_or_append_only_file_or_folder_is_refused_before_the_run() {
    for (flag, protected, output) in
        [("i", "b.txt", "b.txt"), ("a", "b.txt", "b.txt"), ("a", ".", "b.txt"), ("a", ".", "c.txt")]
    {
        let Some(shell) = prepared_by(&format!("chattr +{flag} {protected}")) else { return };
        let refused = shell.run(&format!("overcompute {NEVER_RUNS} --save {output}"));
        shell.run(&format!("chattr -{flag} {protected}")).ok();
        refused.fails(1, &[&format!("cannot write {output}")]);
        assert_eq!(shell.names(), ["a.csv", "b.txt", "in.rle"]);
    }
}

#[test]
fn a_save_keeps_the_acl_and_other_attributes() {
    let shell = Shell::with(&[("in.rle", BLINKER), ("b.txt", "old")]);
    setxattr(shell.path("b.txt"), ACL, &acl(), XattrFlags::empty()).unwrap();
    // A temporary folder on tmpfs takes these only since Linux 6.6.
    let _ = setxattr(shell.path("b.txt"), "user.origin", b"a soup", XattrFlags::empty());
    let origin = attribute(&shell, "b.txt", "user.origin");
    shell.run("overcompute cubes in.rle --save b.txt").ok();
    assert_eq!((shell.read("b.txt"), mode(&shell, "b.txt")), (SAVED.into(), 0o660));
    assert_eq!(attribute(&shell, "b.txt", ACL), Some(acl()));
    assert_eq!(attribute(&shell, "b.txt", "user.origin"), origin);
}

#[test]
fn the_default_acl_of_a_folder_reaches_only_new_files() {
    let shell = Shell::with(&[("in.rle", BLINKER), ("b.txt", "old")]);
    setxattr(shell.path("."), "system.posix_acl_default", &acl(), XattrFlags::empty()).unwrap();
    shell.run("chmod 640 b.txt; overcompute cubes in.rle --save b.txt --export new.csv").ok();
    assert_eq!((attribute(&shell, "b.txt", ACL), mode(&shell, "b.txt")), (None, 0o640));
    assert_eq!(attribute(&shell, "new.csv", ACL), Some(acl()));
}

#[test]
fn a_group_that_cannot_be_kept_passes_its_access_to_no_other() {
    let Some(shell) = for_nobody("chmod 777 . && chown 65534:4321 b.txt && chmod 664 b.txt") else {
        return;
    };
    shell.run(&format!("{AS_NOBODY} cubes in.rle --save b.txt")).ok();
    assert_eq!((shell.read("b.txt"), mode(&shell, "b.txt")), (SAVED.into(), 0o644));
}
