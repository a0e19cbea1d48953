//! From the bytes of a file to text, and back.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// A byte that is no part of a character is held as this private-use code point plus its value, so that
/// it comes back as it was: to an assembler, a string is bytes.
const RAW_BYTES: u32 = 0x10_ff00;

/// UTF-16, which PowerShell writes, becomes UTF-8 for good, since no assembler takes it.
pub fn decode(file: &[u8]) -> String {
    let mut bytes = Vec::with_capacity(file.len());
    let mut reader = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(file);
    reader.read_to_end(&mut bytes).expect("memory can be read");
    let held = |&byte: &u8| char::from_u32(RAW_BYTES + u32::from(byte));
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        let mut copied = 0;
        for (at, lookalike) in chunk.valid().match_indices(is_raw_byte) {
            text += &chunk.valid()[copied..at];
            text.extend(lookalike.as_bytes().iter().filter_map(held));
            copied = at + lookalike.len();
        }
        text += &chunk.valid()[copied..];
        text.extend(chunk.invalid().iter().filter_map(held));
    }
    text
}

pub fn encode(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for part in text.split_inclusive(is_raw_byte) {
        bytes.extend(part.trim_end_matches(is_raw_byte).as_bytes());
        bytes.extend(part.chars().next_back().filter(|&last| is_raw_byte(last)).map(|last| last as u8));
    }
    bytes
}

fn is_raw_byte(letter: char) -> bool {
    u32::from(letter) >= RAW_BYTES
}

/// The text with LF for each CR LF and CR, and without a byte order mark. For files that are only read.
pub fn tidied(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// The lines of assembly. In a file that has LFs, a lone CR may be a byte of a string.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let end = if text.contains('\n') { '\n' } else { '\r' };
    text.trim_start_matches('\u{feff}').split_terminator(end).map(|line| line.trim_end_matches('\r'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_comes_back() {
        let lookalike = "\u{10ffe9} größe".as_bytes();
        let all: Vec<u8> = (0..=255).collect();
        for bytes in [&all[..], lookalike, b"\xef\xbb\xbf\"gr\xf6\xdfe\"", b"\xe2\x9c", b""] {
            assert_eq!(encode(&decode(bytes)), bytes);
        }
        assert_eq!(decode("größe ✓".as_bytes()), "größe ✓");
    }

    #[test]
    fn utf16_becomes_utf8() {
        assert_eq!(decode(b"\xff\xfeg\0\xf6\0"), "gö");
        assert_eq!(decode(b"\xfe\xff\0g\0\xf6"), "gö");
    }
}
