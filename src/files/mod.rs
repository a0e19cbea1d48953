//! Whole files of every kind through the pipeline: what the command and the library both do.

mod binary;
mod check;
mod lint;
mod optimize;
mod routines;
mod select;
mod source;
mod words;

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use self::binary::Binary;
pub use self::check::{Comparer, Difference, Side, compare};
pub use self::lint::{Finding, Findings};
pub use self::optimize::{Done, Run};
pub use self::select::Selection;
use self::source::Source;
use crate::asm::{Module, ReadOptions};
use crate::container::Kind;
use crate::container::toolchain::{Codec, Located, Toolchain};
use crate::diagnostic::{Diagnostic, Line};
use crate::isa::Target;

/// Hears of each share of a file, between 0 and 1, that has been dealt with.
pub type Advance<'a> = &'a (dyn Fn(f64) + Sync);

/// What the user says about the input, and what has been learnt of the chips so far.
#[derive(Default)]
pub struct Reader {
    pub options: ReadOptions,
    pub toolchain: Toolchain,
    pub selection: Selection,
    codecs: Mutex<FxHashMap<Target, Option<Arc<Codec>>>>,
}

impl Reader {
    pub fn new(options: ReadOptions, toolchain: Toolchain, selection: Selection) -> Reader {
        Reader { options, toolchain, selection, codecs: Mutex::default() }
    }

    /// `path` may name the chip, and leads to includes.
    pub fn open(&self, bytes: Vec<u8>, path: Option<&Path>) -> Result<File, Located> {
        match Kind::of(&bytes) {
            Some(_) => Ok(File::Binary(Binary::open(bytes, self)?)),
            None => Ok(File::Text(Box::new(Source::read(bytes, path, self)?))),
        }
    }

    /// `None` if the installed LLVM lacks the chip.
    fn codec(&self, target: Target) -> Result<Option<Arc<Codec>>, Diagnostic> {
        let target = target.first_alike();
        let mut codecs = self.codecs.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = codecs.get(&target) {
            return Ok(known.clone());
        }
        let codec = Codec::new(target, &self.toolchain)?.map(Arc::new);
        Ok(codecs.entry(target).or_insert(codec).clone())
    }
}

pub enum File {
    Text(Box<Source>),
    Binary(Binary),
}

/// Code that is read as one: a text file, or one function of a code object.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub module: &'a Module,
    /// Its code object's place in the file, such as `a.o: gfx1100: `.
    pub place: &'a str,
    /// Moves a message about a line of the module to the place in the user's file that the line is from.
    pub locate: &'a (dyn Fn(Diagnostic) -> Located + Sync),
}

impl Unit<'_> {
    /// What a message calls a line of the module, such as `line 3 of a.inc` or `offset 0x10`.
    fn name_of(&self, line: u32) -> String {
        let named = (self.locate)(Diagnostic::on_line(0, Line::Input(line))).diagnostic.message;
        named.strip_prefix(self.place).unwrap_or(&named).to_owned()
    }
}

impl File {
    /// The user's own text; empty for a binary file.
    pub fn text(&self) -> &str {
        match self {
            File::Text(source) => &source.text,
            File::Binary(_) => "",
        }
    }

    /// The other files that it reads.
    pub fn included(&self) -> Vec<&Path> {
        match self {
            File::Text(source) => source.included(),
            File::Binary(_) => Vec::new(),
        }
    }

    /// Whether it holds code objects, rather than being one or being text.
    pub fn is_container(&self) -> bool {
        matches!(self, File::Binary(binary) if !binary.is_bare)
    }

    /// About the device code that is passed over.
    pub fn notes(&self) -> Vec<Located> {
        match self {
            File::Text(_) => Vec::new(),
            File::Binary(binary) => binary.notes.iter().map(|note| note.clone().into()).collect(),
        }
    }

    /// The names of its functions.
    pub fn names(&self) -> Vec<&str> {
        match self {
            File::Text(source) => source.module.functions.iter().map(|function| &*function.name).collect(),
            File::Binary(binary) => binary.names.iter().map(String::as_str).collect(),
        }
    }

    /// Does `work` on each unit, in parallel. Of a binary file, only the `wanted` functions are decoded.
    pub fn each_unit<R: Send>(
        &self,
        reader: &Reader,
        wanted: &(dyn Fn(&str) -> bool + Sync),
        advance: Advance,
        work: impl Fn(Unit) -> R + Sync,
    ) -> Result<Vec<R>, Diagnostic> {
        match self {
            File::Text(source) => {
                let result =
                    work(Unit { module: &source.module, place: "", locate: &|found| source.locate(found) });
                advance(1.0);
                Ok(vec![result])
            }
            File::Binary(binary) => binary.each_unit(reader, wanted, advance, work),
        }
    }
}
