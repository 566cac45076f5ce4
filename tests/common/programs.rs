//! Finds or builds the programs that the tests start.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The program `name`, if it was built beforehand. Tests in an emulator cannot run the compiler, or
/// start a program without the emulator, so `.ci/systems` gives them a folder of programs that work.
pub fn prebuilt(name: &str) -> Option<PathBuf> {
    let folder = env::var_os("OVERCOMPUTE_TEST_PROGRAMS")?;
    Some(Path::new(&folder).join(format!("{name}{EXE_SUFFIX}")))
}

/// The program that is compiled from `tests/programs/NAME.rs`.
pub fn compiled(name: &str) -> PathBuf {
    prebuilt(name).unwrap_or_else(|| {
        let source = format!("{}/tests/programs/{name}.rs", env!("CARGO_MANIFEST_DIR"));
        // Tests in several processes may each compile it, so it is put in place whole.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let file = format!("{name}{EXE_SUFFIX}");
        let (built, program) = (folder.path().join(&file), folder.path().with_file_name(&file));
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2024", "-O", &source, "-o"]).arg(&built);
        assert!(rustc.status().unwrap().success());
        // Windows cannot replace a program that another test is running, and that one will do.
        assert!(fs::rename(built, &program).is_ok() || program.exists());
        program
    })
}
