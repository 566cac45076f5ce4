//! Unpacks gzip, within the limit for an input's size and within a bounded time.
//!
//! A file is one or more members, each a header, blocks of packed data, and a checksum. Setting up
//! for a block takes microseconds even if it is empty, and an empty one is two bytes. So blocks are
//! counted, which takes the decoder underneath flate2.

use flate2::Crc;
use flate2::bufread::GzDecoder;
use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::{
    TINFL_FLAG_STOP_ON_BLOCK_BOUNDARY, TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF,
};
use miniz_oxide::inflate::core::{DecompressorOxide, decompress};

use crate::limits::{self, MAX_INPUT_BYTES};
use crate::{Error, Remedy, Result};

pub(super) const MAGIC: [u8; 2] = [0x1F, 0x8B];

/// gzip itself needs under 20,000 for the largest input.
const MOST_BLOCKS: usize = 200_000;

/// The contents of every member. Zeros may follow them, as tapes and `tar` leave.
pub(super) fn unpack(mut packed: &[u8]) -> Result<Vec<u8>> {
    let mut output = Output::default();
    while packed.starts_with(&MAGIC) {
        packed = output.add_member(packed)?;
    }
    if packed.iter().any(|&byte| byte != 0) {
        return Err(damaged("other bytes follow its end"));
    }
    output.bytes.truncate(output.filled);
    Ok(output.bytes)
}

#[derive(Default)]
struct Output {
    /// What has been unpacked, and then room for more.
    bytes: Vec<u8>,
    filled: usize,
    blocks: usize,
}

impl Output {
    /// Unpacks the member at the start of `packed`, and returns what follows it.
    fn add_member<'a>(&mut self, packed: &'a [u8]) -> Result<&'a [u8]> {
        let past_header = GzDecoder::new(packed);
        if past_header.header().is_none() {
            return Err(damaged("its header is not valid"));
        }
        let start = self.filled;
        let trailer = self.add_blocks(past_header.into_inner())?;

        let mut sum = Crc::new();
        sum.update(&self.bytes[start..self.filled]);
        let expected = [sum.sum().to_le_bytes(), sum.amount().to_le_bytes()];
        trailer
            .strip_prefix(expected.as_flattened())
            .ok_or_else(|| damaged("its checksum is wrong"))
    }

    /// Unpacks blocks up to one that is marked as the last, and returns what follows that.
    fn add_blocks<'a>(&mut self, mut packed: &'a [u8]) -> Result<&'a [u8]> {
        let flags = TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF | TINFL_FLAG_STOP_ON_BLOCK_BOUNDARY;
        let mut decoder = DecompressorOxide::new();
        loop {
            let (status, taken, made) =
                decompress(&mut decoder, packed, &mut self.bytes, self.filled, flags);
            packed = &packed[taken..];
            self.filled += made;
            if self.filled as u64 > MAX_INPUT_BYTES {
                let limit = limits::format_bytes(MAX_INPUT_BYTES as f64);
                return Err(Error::limit(format!(
                    "the input unpacks to more than the limit of {limit}"
                )));
            }
            match status {
                TINFLStatus::HasMoreOutput => self.grow(),
                TINFLStatus::BlockBoundary => self.count_block()?,
                TINFLStatus::Done => return self.count_block().map(|()| packed),
                _ => return Err(damaged("its data cannot be unpacked")),
            }
        }
    }

    /// Makes more room, up to one byte past the limit.
    fn grow(&mut self) {
        let length = self.bytes.len();
        let more = (length / 2).max(1 << 14).min(MAX_INPUT_BYTES as usize + 1 - length);
        self.bytes.reserve_exact(more);
        self.bytes.resize(length + more, 0);
    }

    fn count_block(&mut self) -> Result<()> {
        self.blocks += 1;
        if self.blocks > MOST_BLOCKS {
            return Err(Error::limit(format!("the gzip file has more than {MOST_BLOCKS} blocks"))
                .with_remedies([Remedy::Unpack("gzip -dc")]));
        }
        Ok(())
    }
}

fn damaged(sign: &str) -> Error {
    Error::input(format!("the gzip file is damaged or cut short: {sign}"))
}
