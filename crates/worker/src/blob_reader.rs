//! Reads a `Blob` synchronously, as a stream.

use std::{
    cell::Cell,
    io::{self, BufReader, Read},
    rc::Rc,
};

use js_sys::Uint8Array;
use web_sys::{Blob, FileReaderSync};

/// Each read from a `Blob` is a call to the browser's process, so they are made large.
const BUFFER_SIZE: usize = 2 << 20;

pub struct BlobReader {
    blob: Blob,
    offset: Rc<Cell<u64>>,
}

impl BlobReader {
    pub fn new(blob: Blob) -> BlobReader {
        BlobReader { blob, offset: Rc::default() }
    }

    /// Returns the number of bytes read from the blob, which stays current after [`BlobReader::into_stream`].
    pub fn share_offset(&self) -> Rc<Cell<u64>> {
        self.offset.clone()
    }

    /// Returns the buffered content, decompressed if it is zstd.
    pub fn into_stream(self) -> impl Read {
        tabiya_input::decompress(BufReader::with_capacity(BUFFER_SIZE, self))
    }
}

impl Read for BlobReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = self.offset.get() as f64;
        let slice = self.blob.slice_with_f64_and_f64(start, start + buffer.len() as f64);
        let content = slice.and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice));
        let bytes = Uint8Array::new(&content.map_err(|_| io::Error::other("the file could not be read"))?.into());
        let length = bytes.length() as usize;
        bytes.copy_to(&mut buffer[..length]);
        self.offset.update(|offset| offset + length as u64);
        Ok(length)
    }
}
