//! A process keeps to one vector level, so each of the others gets a process of its own.

use std::env;
use std::process::Command;

const VARIABLE: &str = "OVERCOMPUTE_SIMD";

/// The levels that this processor has, as the standard library finds them. AVX-512 is left out, as
/// it is the best wherever it can be used, and the best is what the first process runs.
fn levels() -> Vec<&'static str> {
    let known = [
        ("portable", true),
        #[cfg(target_arch = "x86_64")]
        ("SSE2", is_x86_feature_detected!("sse2")),
        #[cfg(target_arch = "x86_64")]
        ("SSE4.2", is_x86_feature_detected!("sse4.2")),
        #[cfg(target_arch = "x86_64")]
        ("AVX2", is_x86_feature_detected!("avx2")),
    ];
    known.into_iter().filter(|&(_, is_there)| is_there).map(|(name, _)| name).collect()
}

#[test]
#[ignore = "it runs all the other tests here again for each level"]
fn every_test_here_passes_at_every_other_level() {
    for level in levels().into_iter().filter(|&level| level != overcompute::simd_level()) {
        let run = Command::new(env::current_exe().unwrap()).env(VARIABLE, level).output().unwrap();
        assert!(run.status.success(), "at {level}: {}", String::from_utf8_lossy(&run.stdout));
    }
}

/// Without this, the test above could pass by running the best level every time.
#[test]
fn the_level_in_use_is_the_one_asked_for_or_else_the_best() {
    let used = overcompute::simd_level();
    match env::var(VARIABLE) {
        Ok(asked) => assert_eq!(used.to_lowercase(), asked.to_lowercase()),
        Err(_) => assert!(["AVX-512", "NEON", levels().last().unwrap()].contains(&used), "{used}"),
    }
}
