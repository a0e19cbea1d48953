//! From the bytes of a source file to text, and back.

/// How a file's text is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    /// Some 8-bit code page. Read as Latin-1, every byte comes back as it was.
    Bytes,
}

impl Encoding {
    /// `None` for binary data. UTF-16, which PowerShell writes, becomes UTF-8 since no assembler takes it.
    pub fn decode(bytes: &[u8]) -> Option<(String, Encoding)> {
        let utf16 = |units: &[u8], unit: fn([u8; 2]) -> u16| {
            let units = units.as_chunks().0.iter().copied().map(unit);
            Some((char::decode_utf16(units).collect::<Result<_, _>>().ok()?, Encoding::Utf8))
        };
        let (text, encoding): (String, _) = match (bytes, std::str::from_utf8(bytes)) {
            (_, Ok(text)) => (text.to_owned(), Encoding::Utf8),
            ([0xff, 0xfe, units @ ..], _) => utf16(units, u16::from_le_bytes)?,
            ([0xfe, 0xff, units @ ..], _) => utf16(units, u16::from_be_bytes)?,
            _ => (
                Encoding::Bytes.decode_lossy(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)),
                Encoding::Bytes,
            ),
        };
        (!text.contains('\0')).then_some((text, encoding))
    }

    pub fn decode_lossy(self, bytes: &[u8]) -> String {
        match self {
            Encoding::Utf8 => String::from_utf8_lossy(bytes).into_owned(),
            Encoding::Bytes => bytes.iter().copied().map(char::from).collect(),
        }
    }

    pub fn encode(self, text: String) -> Vec<u8> {
        match self {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Bytes => text.chars().map(|letter| u8::try_from(letter).unwrap_or(b'?')).collect(),
        }
    }
}
