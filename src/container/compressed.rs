//! Compressed bundles (clang's "Clang Offload Bundler", section "Compression and Decompression").

use std::io::{self, Read, Write};

use md5::{Digest, Md5};
use object::Bytes;

use super::{bundle, damaged};
use crate::container::toolchain::failure;
use crate::diagnostic::Diagnostic;

pub const MAGIC: &[u8] = b"CCOB";
const LARGEST_BUNDLE: u64 = 2 << 30;
/// On real libraries, higher levels save under 5% and take ten times as long.
const ZSTD_LEVEL: i32 = 12;
/// As clang sets it: chips share code, and their entries lie far apart.
const ZSTD_WINDOW_LOG: u32 = 27;

#[derive(Clone, Copy)]
enum Method {
    Zlib = 0,
    Zstd = 1,
}

/// What a bundle is written back with, since the runtime that will load it may know no other.
#[derive(Clone, Copy)]
pub struct Compression {
    version: u16,
    method: Method,
}

struct Header<'a> {
    compression: Compression,
    /// With the header. Version 1 does not state it.
    size: Option<usize>,
    plain_size: u64,
    hash: u64,
    /// In version 1, with whatever follows the bundle.
    data: &'a [u8],
}

fn faulty(cause: impl std::fmt::Display) -> Diagnostic {
    damaged("the compressed bundle", cause)
}

impl Header<'_> {
    fn read(bytes: &[u8]) -> Result<Header<'_>, Diagnostic> {
        let mut rest = Bytes(&bytes[MAGIC.len()..]);
        let mut number = |width: usize| {
            let field = rest.read_bytes(width).map_err(|()| faulty("its header is incomplete"))?;
            Ok::<_, Diagnostic>(field.0.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)))
        };
        let (version, method) = (number(2)? as u16, number(2)?);
        if !(1..=3).contains(&version) {
            return Err(failure(format!("a compressed bundle of version {version}; wavesat reads 1 to 3")));
        }
        let method = match method {
            0 => Method::Zlib,
            1 => Method::Zstd,
            _ => return Err(faulty(format!("its method {method} is neither zlib nor zstd"))),
        };
        let width = size_width(version);
        let size = if version == 1 { None } else { Some(number(width)?) };
        let (plain_size, hash) = (number(width)?, number(8)?);
        if plain_size > LARGEST_BUNDLE {
            return Err(failure(format!(
                "a compressed bundle claims {plain_size} bytes, over the limit of {} GiB",
                LARGEST_BUNDLE >> 30
            )));
        }
        let start = bytes.len() - rest.len();
        let end = size.map_or(bytes.len(), |size| size.try_into().unwrap_or(usize::MAX));
        let data = bytes.get(start..end);
        let data = data.ok_or_else(|| faulty(format!("it claims {end} bytes, of {} in all", bytes.len())))?;
        let compression = Compression { version, method };
        Ok(Header { compression, size: size.map(|_| end), plain_size, hash, data })
    }
}

fn size_width(version: u16) -> usize {
    if version < 3 { 4 } else { 8 }
}

fn hash(plain: &[u8]) -> u64 {
    u64::from_le_bytes(*Md5::digest(plain).first_chunk().expect("MD5 has 16 bytes"))
}

/// The size of the compressed bundle that `bytes` start with.
pub fn size(bytes: &[u8]) -> Result<usize, Diagnostic> {
    let header = Header::read(bytes)?;
    match header.size {
        Some(size) => Ok(size),
        None => Ok(bytes.len() - inflate(&header)?.1),
    }
}

pub fn unpack(bytes: &[u8]) -> Result<(Vec<u8>, Compression), Diagnostic> {
    let header = Header::read(bytes)?;
    let (plain, _) = inflate(&header)?;
    // No loader looks at the hash, so a tool may leave it out.
    if header.hash != 0 && header.hash != hash(&plain) {
        return Err(faulty("its contents do not match its hash"));
    }
    Ok((plain, header.compression))
}

/// The plain bundle, and how many bytes follow the compressed data.
fn inflate(header: &Header) -> Result<(Vec<u8>, usize), Diagnostic> {
    let mut rest = header.data;
    let plain = match header.compression.method {
        Method::Zlib => read_exactly(flate2::bufread::ZlibDecoder::new(&mut rest), header.plain_size)?,
        Method::Zstd => {
            let mut decoder = zstd::Decoder::with_buffer(&mut rest).map_err(faulty)?.single_frame();
            decoder.window_log_max(LARGEST_BUNDLE.ilog2()).map_err(faulty)?;
            read_exactly(decoder, header.plain_size)?
        }
    };
    Ok((plain, rest.len()))
}

fn read_exactly(mut decoder: impl Read, claimed: u64) -> Result<Vec<u8>, Diagnostic> {
    let mut plain = vec![0; bundle::MAGIC.len()];
    decoder.read_exact(&mut plain).map_err(faulty)?;
    if plain != bundle::MAGIC {
        return Err(faulty("it holds no bundle"));
    }
    // Only the pages that the data fills cost memory.
    plain
        .try_reserve_exact(claimed as usize)
        .map_err(|_| failure(format!("no memory for {claimed} bytes")))?;
    let remaining = (claimed + 1).saturating_sub(plain.len() as u64);
    decoder.take(remaining).read_to_end(&mut plain).map_err(faulty)?;
    match plain.len() as u64 {
        found if found < claimed => {
            Err(faulty(format!("it claims to hold {claimed} bytes, but holds {found}")))
        }
        found if found > claimed => Err(faulty(format!("it claims to hold {claimed} bytes, but holds more"))),
        _ => Ok(plain),
    }
}

pub fn pack(plain: &[u8], Compression { version, method }: Compression) -> Result<Vec<u8>, Diagnostic> {
    let data =
        deflate(plain, method).map_err(|error| failure(format!("cannot compress a bundle: {error}")))?;
    let width = size_width(version);
    let mut bytes = [MAGIC, &version.to_le_bytes(), &(method as u16).to_le_bytes()].concat();
    if version > 1 {
        let size = bytes.len() + 2 * width + 8 + data.len();
        bytes.extend(&(size as u64).to_le_bytes()[..width]);
    }
    bytes.extend(&(plain.len() as u64).to_le_bytes()[..width]);
    bytes.extend(hash(plain).to_le_bytes());
    bytes.extend(data);
    Ok(bytes)
}

fn deflate(plain: &[u8], method: Method) -> io::Result<Vec<u8>> {
    match method {
        Method::Zlib => {
            let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
            encoder.write_all(plain)?;
            encoder.finish()
        }
        Method::Zstd => {
            let mut compressor = zstd::bulk::Compressor::new(ZSTD_LEVEL)?;
            compressor.long_distance_matching(true)?;
            compressor.window_log(ZSTD_WINDOW_LOG)?;
            compressor.compress(plain)
        }
    }
}
