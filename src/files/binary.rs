//! The code objects of a binary file that wavesat can work on, one at a time.

use indexmap::{IndexMap, IndexSet};

use super::routines::each_lifted;
use super::{Advance, Reader, Unit};
use crate::container::object::{self, CodeObject};
use crate::container::toolchain::failure;
use crate::container::{self, Bundle, Entry, Kind, Part, placed};
use crate::diagnostic::Diagnostic;
use crate::isa::{Target, Wave};

pub struct Binary {
    pub bytes: Vec<u8>,
    /// Each part, with the code objects in it that are worked on.
    pub parts: Vec<(Part, Vec<Member>)>,
    /// The file is one code object.
    pub is_bare: bool,
    pub notes: Vec<Diagnostic>,
    pub names: IndexSet<String>,
}

pub struct Member {
    /// Its place among the bundle's entries.
    pub entry: usize,
    /// How messages name it, such as `a.o: bundle 2: gfx1100: `.
    pub place: String,
    /// Its share of the code in the file.
    pub share: f64,
}

impl Member {
    pub fn bytes<'a>(&self, bundle: &'a Bundle) -> &'a [u8] {
        &bundle.bytes[bundle.entries[self.entry].range.clone()]
    }

    pub fn read<'a>(&self, bundle: &'a Bundle, reader: &Reader) -> Result<CodeObject<'a>, Diagnostic> {
        CodeObject::read(self.bytes(bundle), reader.options.wave).map_err(|error| placed(&self.place, error))
    }
}

impl Binary {
    /// Looks through the whole file first, so that damage near its end is refused at once.
    pub fn open(bytes: Vec<u8>, reader: &Reader) -> Result<Binary, Diagnostic> {
        let contents = container::contents(&bytes)?;
        if contents.parts.is_empty() && contents.notes.is_empty() {
            return Err(failure(match Kind::of(&bytes) {
                Some(Kind::Archive) => "no member of this archive has code for an AMD GPU",
                _ => "this ELF file is not for an AMD GPU, and has no device code in a `.hip_fatbin` section",
            }));
        }
        let is_bare = Kind::of(&bytes) == Some(Kind::CodeObject);
        let mut survey = Survey {
            reader,
            is_bare,
            passed: IndexMap::new(),
            targets: IndexSet::new(),
            names: IndexSet::new(),
        };
        let mut parts = Vec::new();
        for part in contents.parts {
            let members = survey.members(&bytes[part.range.clone()], &part.place)?;
            parts.push((part, members));
        }
        let total: f64 = parts.iter().flat_map(|(_, members)| members).map(|member| member.share).sum();
        parts.iter_mut().flat_map(|(_, members)| members).for_each(|member| member.share /= total);
        let Survey { passed, targets, names, .. } = survey;
        if let Some(wanted) = &reader.options.mcpu
            && !targets.is_empty()
            && !targets.iter().any(|target| is_picked(target, wanted))
        {
            let all = Vec::from_iter(targets).join(", ");
            return Err(failure(format!("the file has no code for {wanted}, only for {all}")));
        }
        let passed = passed.into_iter().map(|((target, why), count)| match count {
            1 => format!("the entry for {target} stays as it is: {why}"),
            _ => format!("the {count} entries for {target} stay as they are: {why}"),
        });
        let notes = contents.notes.into_iter().chain(passed).map(failure).collect();
        Ok(Binary { bytes, parts, is_bare, notes, names })
    }

    pub fn bundle(&self, part: &Part) -> Result<Bundle<'_>, Diagnostic> {
        Bundle::open(&self.bytes[part.range.clone()]).map_err(|error| placed(&part.place, error))
    }

    pub fn each_unit<R: Send>(
        &self,
        reader: &Reader,
        wanted: &(dyn Fn(&str) -> bool + Sync),
        advance: Advance,
        work: impl Fn(Unit) -> R + Sync,
    ) -> Result<Vec<R>, Diagnostic> {
        let mut results = Vec::new();
        for (part, members) in self.parts.iter().filter(|(_, members)| !members.is_empty()) {
            let bundle = self.bundle(part)?;
            for member in members {
                let (object, place) = (member.read(&bundle, reader)?, &*member.place);
                let symbols = object.functions.iter().filter(|symbol| wanted(&symbol.name));
                let routines: Vec<_> =
                    symbols.map(|symbol| (&*symbol.name, reader.routine(&object, symbol))).collect();
                let done = each_lifted(&routines, reader, |name, lifted| {
                    let locate = |found| placed(place, lifted.locate(name, found)).into();
                    work(Unit { module: &lifted.module, place, locate: &locate })
                });
                results.extend(done.map_err(|error| placed(place, error))?);
                advance(member.share);
            }
        }
        Ok(results)
    }
}

/// Whether `--mcpu` picks an entry. An entry that leaves a feature open runs either way.
fn is_picked(target: &str, wanted: &str) -> bool {
    let (mut own, mut asked) = (target.split(':'), wanted.split(':'));
    let is_opposite =
        |a: &str, b: &str| a != b && a.trim_end_matches(['+', '-']) == b.trim_end_matches(['+', '-']);
    own.next() == asked.next() && !own.any(|feature| asked.clone().any(|other| is_opposite(feature, other)))
}

struct Survey<'a> {
    reader: &'a Reader,
    is_bare: bool,
    /// How many entries are passed over, by target and reason.
    passed: IndexMap<(String, &'static str), usize>,
    targets: IndexSet<String>,
    names: IndexSet<String>,
}

impl Survey<'_> {
    fn members(&mut self, part: &[u8], place: &str) -> Result<Vec<Member>, Diagnostic> {
        let bundle = Bundle::open(part).map_err(|error| placed(place, error))?;
        let mut members = Vec::new();
        for (at, entry) in bundle.entries.iter().enumerate() {
            if entry.range.is_empty() || entry.id.starts_with("host-") {
                continue;
            }
            let place =
                if entry.id.is_empty() { place.to_owned() } else { format!("{place}{}: ", entry.target()) };
            let bytes = &bundle.bytes[entry.range.clone()];
            if self.takes(entry, bytes).map_err(|error| placed(&place, error))? {
                members.push(Member { entry: at, place, share: bytes.len() as f64 });
            }
        }
        Ok(members)
    }

    fn takes(&mut self, entry: &Entry, bytes: &[u8]) -> Result<bool, Diagnostic> {
        let chip = (Kind::of(bytes) == Some(Kind::CodeObject)).then(|| object::chip(bytes)).transpose()?;
        let target = match &chip {
            _ if !entry.id.is_empty() => entry.target(),
            Some(Ok(chip)) => chip,
            _ => "another chip",
        };
        let target = target.to_owned();
        self.targets.insert(target.clone());
        if self.reader.options.mcpu.as_ref().is_some_and(|wanted| !is_picked(&target, wanted)) {
            return match chip {
                Some(Err(why)) if self.is_bare => Err(failure(why)),
                _ => Ok(false),
            };
        }
        let why = match chip {
            None if bytes.starts_with(b"BC\xc0\xde") => "bitcode is not compiled yet",
            None => "that is no code object",
            Some(Err(why)) if self.is_bare => return Err(failure(why)),
            Some(Err(_)) => "wavesat does not know this chip",
            Some(Ok(_)) => match self.read(&target, bytes)? {
                true => return Ok(true),
                false if self.is_bare => {
                    return Err(failure(format!("cannot read code for {target}: {OLD_LLVM}")));
                }
                false => OLD_LLVM,
            },
        };
        *self.passed.entry((target, why)).or_default() += 1;
        Ok(false)
    }

    /// False if LLVM cannot decode it.
    fn read(&mut self, target: &str, bytes: &[u8]) -> Result<bool, Diagnostic> {
        let wave = self.reader.options.wave;
        let object = CodeObject::read(bytes, wave)?;
        if Target::parse(target, None).is_ok_and(|stated| stated.name != object.target.name) {
            return Err(failure(format!(
                "the bundle is inconsistent: this entry holds code for {}",
                object.target.name
            )));
        }
        let contradicts = |own: Wave| wave.is_some_and(|given| given != own);
        if let Some(other) =
            object.functions.iter().find(|symbol| self.is_bare && contradicts(symbol.target.wave))
        {
            let lanes = other.target.wave.lanes();
            return Err(failure(format!(
                "--wave contradicts the file: `{}` runs in wave{lanes}",
                other.name
            )));
        }
        if self.reader.codec(object.target)?.is_none() {
            return Ok(false);
        }
        if object.functions.is_empty() && object.has_code {
            *self.passed.entry((target.to_owned(), "no symbol marks its functions")).or_default() += 1;
        }
        self.names.extend(object.functions.into_iter().map(|symbol| symbol.name));
        Ok(true)
    }
}

const OLD_LLVM: &str = "the installed LLVM is older than this chip; name a newer one with --llvm-mc";
