//! Finding and reading files.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::destination::is_same_file;
use super::problem::Problem;
use crate::container::Kind;
use crate::pipeline::largest_first;
use crate::text;

/// The most that is read from one file, so that an endless stream is refused.
const LARGEST_TEXT: u64 = 1 << 30;
const LARGEST_BINARY: u64 = 16 << 30;
/// Files this large are worked on one at a time.
const LARGE_FILE: usize = 64 << 20;

/// The bytes of a file, or of stdin for `-`.
pub fn read_input(path: &Path) -> Result<Vec<u8>, Problem> {
    let unreadable = |error| Problem::of_file(path, format!("cannot read: {error}"));
    let (mut source, size): (Box<dyn Read>, u64) = if path == Path::new("-") {
        (Box::new(std::io::stdin()), 0)
    } else {
        (Box::new(File::open(path).map_err(unreadable)?), size_of(path))
    };
    let mut bytes = Vec::new();
    source.by_ref().take(Kind::HEAD as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    let (most, kind) =
        if Kind::of(&bytes).is_some() { (LARGEST_BINARY, "binary") } else { (LARGEST_TEXT, "text") };
    let too_large =
        || Problem::of_file(path, format!("it is over the limit of {} MiB for a {kind} file", most >> 20));
    if size > most {
        return Err(too_large());
    }
    bytes.try_reserve_exact(size as usize).map_err(|error| unreadable(error.into()))?;
    source.take(most).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > most { Err(too_large()) } else { Ok(bytes) }
}

/// The text of a rule file, cost file or report.
pub fn read_text(path: &Path) -> Result<String, Problem> {
    Ok(text::tidied(&text::decode(&read_input(path)?)))
}

/// Whether the name ends in one of `extensions`, in upper or lower case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

fn size_of(path: &Path) -> u64 {
    path.metadata().map_or(0, |metadata| metadata.len())
}

/// A file that [`find`] found.
pub struct Found {
    pub path: PathBuf,
    /// Its path below the folder that was searched.
    pub relative: PathBuf,
    pub bytes: usize,
}

impl Found {
    /// How reports name it: the same on every system.
    pub fn name(&self) -> String {
        self.relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}

/// Maps in parallel, keeping the order, but holds only one large file in memory at a time.
pub fn each_file<R: Send>(files: &[Found], work: impl Fn(&Found) -> R + Sync) -> Vec<R> {
    let small = largest_first(files, |file| file.bytes, |file| (file.bytes < LARGE_FILE).then(|| work(file)));
    files.iter().zip(small).map(|(file, done)| done.unwrap_or_else(|| work(file))).collect()
}

/// What [`find`] found, in order of name, and the folders that it could not read.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<Found>,
    pub problems: Vec<Problem>,
}

/// The `wanted` files below the folder `root`, except those in `excluded`; or `root`, if it is a file.
pub fn find(root: &Path, wanted: fn(&Path) -> bool, excluded: Option<&Path>) -> Result<Listing, Problem> {
    let mut listing = Listing::default();
    let found = |path: &Path, relative: &Path| Found {
        path: path.to_owned(),
        relative: relative.to_owned(),
        bytes: size_of(path) as usize,
    };
    if !root.is_dir() {
        listing.files.push(found(root, root.file_name().map_or(root, Path::new)));
        return Ok(listing);
    }
    let is_excluded = |folder: &Path| excluded.is_some_and(|excluded| is_same_file(folder, excluded));
    let walk = WalkDir::new(root).follow_links(true).min_depth(1).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| !(entry.file_type().is_dir() && is_excluded(entry.path()))) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && wanted(entry.path()) => {
                listing
                    .files
                    .push(found(entry.path(), entry.path().strip_prefix(root).unwrap_or(entry.path())));
            }
            Ok(entry) if !entry.file_type().is_dir() && wanted(entry.path()) => {
                listing.problems.push(Problem::of_file(entry.path(), "not a regular file"));
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(root);
                // A loop of links, or a broken link that is no input, hides nothing.
                if let Some(cause) = error.io_error().filter(|_| wanted(path) || path.is_dir()) {
                    listing.problems.push(Problem::of_file(path, format!("cannot read: {cause}")));
                }
            }
        }
    }
    if listing.files.is_empty() && listing.problems.is_empty() {
        return Err(Problem::of_file(root, "no input files in this folder"));
    }
    Ok(listing)
}
