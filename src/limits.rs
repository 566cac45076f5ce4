//! How large a job may be. Passing a limit is an error of kind [`Limit`](crate::ErrorKind::Limit).

use std::sync::OnceLock;

use crate::{Error, Remedy, Result, Setting, memory};

/// The largest input, in bytes after unpacking: 256 MiB.
pub const MAX_INPUT_BYTES: u64 = 256 << 20;

/// The furthest from 0 that a coordinate in an input may lie, and the longest run in an RLE file.
pub const MAX_COORDINATE: i64 = 1_000_000_000_000_000_000;

/// The most dimensions.
pub const MAX_DIMS: usize = 100_000;

/// The most cycles in a run.
pub const MAX_CYCLES: u64 = 1_000_000_000;

/// The furthest that a cell's neighbours may lie from it along an axis.
pub const MAX_RANGE: usize = 500;

/// The most states in a rule, with the dead one.
pub const MAX_STATES: usize = 256;

/// The most cells along an axis of a world with edges.
pub const MAX_WORLD_SIDE: u64 = 2_000_000_000;

/// The default memory limit in bytes: half of the memory that is available at the first call.
///
/// On Linux, the available memory is the least that the machine, `ulimit -v`, `ulimit -d` and the control
/// groups (`memory.max` and `memory.high`) leave. If the system gives no figure, the limit is 2 GiB.
pub fn default_max_memory() -> u64 {
    static HALF: OnceLock<u64> = OnceLock::new();
    *HALF.get_or_init(|| memory::available().map_or(2 << 30, |bytes| bytes / 2))
}

/// Formats a number of bytes for a person to read. It takes a float, because estimates can pass 2^64.
///
/// ```
/// use overcompute::limits::format_bytes;
/// assert_eq!(format_bytes(1536.0), "1.5 KiB");
/// assert_eq!(format_bytes(3e30), "3.0e30 bytes");
/// ```
pub fn format_bytes(bytes: f64) -> String {
    let mut size = bytes;
    for unit in ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"] {
        if size < 1024.0 {
            let decimals = usize::from(size < 100.0 && size.fract() != 0.0);
            return format!("{size:.decimals$} {unit}");
        }
        size /= 1024.0;
    }
    if bytes.is_finite() { format!("{bytes:.1e} bytes") } else { "over 10^308 bytes".into() }
}

/// Whether `bytes` can be allocated under `limit`. No allocation can pass `isize::MAX`.
pub(crate) fn fits(bytes: f64, limit: u64) -> bool {
    bytes <= limit.min(isize::MAX as u64 / 2) as f64
}

/// The error for a job, described by `what`, that needs more `bytes` than the `limit`. Unless `is_all`,
/// they are only a lower bound.
pub(crate) fn refusal(what: &str, bytes: f64, is_all: bool, limit: u64) -> Error {
    let how_near = if is_all { "about" } else { "at least" };
    let (need, limit) = (format_bytes(bytes), format_bytes(limit as f64));
    let is_alike = need.replace(".0 ", " ") == limit.replace(".0 ", " ");
    let need = match is_alike {
        true => format!("more than {limit}"),
        false if bytes.is_finite() => format!("{how_near} {need}"),
        false => need,
    };
    Error::limit(format!("{what} needs {need} of memory, and the limit is {limit}"))
        .with_remedies([Remedy::Raise(Setting::MaxMemory)])
}

/// Refuses a job, described by `what`, whose `bytes` do not fit under `limit`.
pub(crate) fn check_memory(what: &str, bytes: f64, limit: u64) -> Result<()> {
    if fits(bytes, limit) { Ok(()) } else { Err(refusal(what, bytes, true, limit)) }
}

/// Refuses an input of more than [`MAX_INPUT_BYTES`].
pub(crate) fn check_input(bytes: usize) -> Result<()> {
    if bytes as u64 > MAX_INPUT_BYTES {
        let limit = format_bytes(MAX_INPUT_BYTES as f64);
        let cause = format!("the unpacked input is larger than the limit of {limit}");
        return Err(Error::limit(cause));
    }
    Ok(())
}
