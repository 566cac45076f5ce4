//! Which vector instructions the tuned paths use.

use std::sync::OnceLock;

use fearless_simd::Level;

/// The level that [`simd_level`] names.
pub(crate) fn level() -> Level {
    chosen().1
}

/// Runs a loop that the compiler vectorises by itself, on the widest vectors of the chosen [`level`].
///
/// It is `fearless_simd::dispatch!` without the copy of the loop for SSE4.2, which would add to the
/// build time of every rule for processors that have become rare.
macro_rules! vectorised {
    ($body:expr) => {{
        #[allow(unused_imports, reason = "only x86 has levels above its baseline")]
        use fearless_simd::{Level, Simd};
        match $crate::simd::level() {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(simd) => simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(simd) => simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            _ => $body,
        }
    }};
}
pub(crate) use vectorised;

/// The name of the vector instruction set that the engines use on this processor.
///
/// It is the best of `AVX-512`, `AVX2`, `SSE4.2`, `SSE2`, `NEON` and `portable` that the processor
/// has, unless the environment variable `OVERCOMPUTE_SIMD` names another of those that it has.
/// `portable` is what every processor of its kind has.
pub fn simd_level() -> &'static str {
    chosen().0
}

fn chosen() -> (&'static str, Level) {
    static CHOSEN: OnceLock<(&str, Level)> = OnceLock::new();
    *CHOSEN.get_or_init(|| {
        let levels = supported();
        let asked = std::env::var("OVERCOMPUTE_SIMD").unwrap_or_default();
        *levels.iter().find(|(name, _)| name.eq_ignore_ascii_case(&asked)).unwrap_or(&levels[0])
    })
}

/// Each level that this processor has, the best first.
fn supported() -> Vec<(&'static str, Level)> {
    let known = [
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("AVX-512", Level::new().as_avx512().map(Level::Avx512)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("AVX2", Level::new().as_avx2().map(Level::Avx2)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("SSE4.2", Level::new().as_sse4_2().map(Level::Sse4_2)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("SSE2", Level::new().as_sse2().map(Level::Sse2)),
        #[cfg(target_arch = "aarch64")]
        ("NEON", Level::new().as_neon().map(Level::Neon)),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        ("SIMD128", Level::new().as_wasm_simd128().map(Level::WasmSimd128)),
        ("portable", Some(Level::baseline())),
    ];
    known.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}
