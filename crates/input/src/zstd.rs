//! Reads zstd streams of any number of frames. Lichess's files, which `pzstd` writes, have a skippable frame before
//! each data frame, and ruzstd's `StreamingDecoder` reads only a single data frame.

use std::io::{self, BufRead, BufReader, Read};

use ruzstd::decoding::{
    BlockDecodingStrategy, FrameDecoder,
    errors::{FrameDecoderError, ReadFrameHeaderError},
};
use thiserror::Error;

const MAGIC_LENGTH: u64 = 4;

/// The source of the [`io::Error`] that a [`Decompressor`] returns for invalid data.
#[derive(Debug, Error)]
pub enum DecompressionError {
    #[error("the zstd data is truncated or corrupt: {0}")]
    InvalidFrame(FrameDecoderError),
    #[error("the zstd data is truncated inside a skippable frame")]
    TruncatedSkippableFrame,
    #[error("the zstd data is corrupt: a frame does not match its checksum")]
    ChecksumMismatch,
}

impl From<DecompressionError> for io::Error {
    fn from(error: DecompressionError) -> io::Error {
        io::Error::new(io::ErrorKind::InvalidData, error)
    }
}

enum DecoderState {
    Undetected,
    Plain,
    BetweenFrames(Box<FrameDecoder>),
    InFrame(Box<FrameDecoder>),
    Finished,
}

/// The reader that [`decompress`] returns.
pub struct Decompressor<R> {
    /// The bytes that format detection consumed, followed by the rest.
    source: io::Chain<io::Cursor<Vec<u8>>, BufReader<R>>,
    state: DecoderState,
}

/// Decompresses `source` if it starts with a zstd magic number, and otherwise passes it through.
pub fn decompress<R: Read>(source: R) -> Decompressor<R> {
    Decompressor { source: io::Cursor::default().chain(BufReader::new(source)), state: DecoderState::Undetected }
}

impl<R: Read> Decompressor<R> {
    fn detect_format(&mut self) -> io::Result<DecoderState> {
        let (prefix, rest) = self.source.get_mut();
        rest.take(MAGIC_LENGTH).read_to_end(prefix.get_mut())?;
        Ok(match prefix.get_ref()[..] {
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => DecoderState::BetweenFrames(Box::default()),
            _ => DecoderState::Plain,
        })
    }

    fn start_frame(&mut self, mut decoder: Box<FrameDecoder>) -> io::Result<DecoderState> {
        if self.source.fill_buf()?.is_empty() {
            return Ok(DecoderState::Finished);
        }
        match decoder.init(&mut self.source) {
            Ok(()) => Ok(DecoderState::InFrame(decoder)),
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame { length, .. })) => {
                let length = u64::from(length);
                if io::copy(&mut self.source.by_ref().take(length), &mut io::sink())? < length {
                    return Err(DecompressionError::TruncatedSkippableFrame.into());
                }
                Ok(DecoderState::BetweenFrames(decoder))
            }
            Err(error) => Err(DecompressionError::InvalidFrame(error).into()),
        }
    }

    /// Decodes one block, or verifies the checksum at the end of the frame.
    fn continue_frame(&mut self, mut decoder: Box<FrameDecoder>) -> Result<DecoderState, DecompressionError> {
        if !decoder.is_finished() {
            decoder
                .decode_blocks(&mut self.source, BlockDecodingStrategy::UptoBlocks(1))
                .map_err(DecompressionError::InvalidFrame)?;
            return Ok(DecoderState::InFrame(decoder));
        }
        match decoder.get_checksum_from_data() {
            Some(expected) if decoder.get_calculated_checksum() != Some(expected) => {
                Err(DecompressionError::ChecksumMismatch)
            }
            _ => Ok(DecoderState::BetweenFrames(decoder)),
        }
    }
}

impl<R: Read> Read for Decompressor<R> {
    /// After an error in zstd data, further reads return 0.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match &mut self.state {
                DecoderState::Plain => return self.source.read(buffer),
                DecoderState::InFrame(decoder) if decoder.can_collect() > 0 => return decoder.read(buffer),
                _ => {}
            }
            self.state = match std::mem::replace(&mut self.state, DecoderState::Finished) {
                DecoderState::Undetected => self.detect_format()?,
                DecoderState::BetweenFrames(decoder) => self.start_frame(decoder)?,
                DecoderState::InFrame(decoder) => self.continue_frame(decoder)?,
                DecoderState::Plain | DecoderState::Finished => return Ok(0),
            };
        }
    }
}
