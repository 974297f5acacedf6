use std::io::{self, Read};

use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use tabiya_input::{decompress, read_text};

fn create_frame(text: &str) -> Vec<u8> {
    compress_to_vec(text.as_bytes(), CompressionLevel::Fastest)
}

fn create_skippable_frame(payload: &[u8]) -> Vec<u8> {
    [&[0x5a, 0x2a, 0x4d, 0x18], &(payload.len() as u32).to_le_bytes(), payload].concat()
}

fn decompress_to_string(source: impl Read) -> io::Result<String> {
    io::read_to_string(decompress(source))
}

/// Returns one byte per read, as a slow pipe may.
struct SingleByteReader<'a>(&'a [u8]);

impl Read for SingleByteReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

#[test]
fn decompress_reads_every_frame_and_skips_skippable_frames() {
    let long_text = "1. e4 e5 *\n".repeat(30_000);
    let file = [
        create_skippable_frame(b"size"),
        create_frame(&long_text),
        create_frame(""),
        create_skippable_frame(b""),
        create_frame("1. d4 *\n"),
        create_skippable_frame(b"seek table"),
    ]
    .concat();
    let expected = long_text + "1. d4 *\n";
    assert_eq!(decompress_to_string(&file[..]).unwrap(), expected);
    assert_eq!(decompress_to_string(SingleByteReader(&file)).unwrap(), expected);
}

#[test]
fn decompress_passes_plain_data_through() {
    for text in ["", "e4", "P*M ", "[Event \"Café\"]\n1. e4 *"] {
        assert_eq!(decompress_to_string(SingleByteReader(text.as_bytes())).unwrap(), text);
    }
}

#[test]
fn decompress_rejects_truncation_inside_any_frame() {
    let frames = [create_skippable_frame(b"size"), create_frame("1. e4 *\n"), create_frame("1. d4 *\n")];
    let boundaries = [frames[0].len(), frames[0].len() + frames[1].len()];
    let file = frames.concat();
    for length in (4..file.len()).filter(|length| !boundaries.contains(length)) {
        let error = decompress_to_string(&file[..length]).unwrap_err();
        assert!(error.to_string().contains("truncated"), "{length} bytes: {error}");
    }
}

#[test]
fn decompress_rejects_wrong_checksum_and_trailing_data() {
    let mut file = create_frame("1. e4 *\n");
    assert!(decompress_to_string(file.chain(&b"1. d4 *\n"[..])).is_err());
    *file.last_mut().unwrap() ^= 1;
    assert!(decompress_to_string(&file[..]).unwrap_err().to_string().contains("checksum"));
}

#[test]
fn read_text_decodes_utf16_and_exceeds_the_limit_for_a_large_file() {
    assert_eq!(read_text(&b"\xff\xfee\x004\x00"[..], 2).unwrap(), "e4");
    let length = read_text(&create_frame(&"a".repeat(100_000))[..], 100).unwrap().len();
    assert!((101..1_000).contains(&length));
}
