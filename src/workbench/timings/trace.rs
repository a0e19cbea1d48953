//! Reads the CSV file of `rocprofv3 --kernel-trace`, also after `rocpd convert` or a spreadsheet has written it.
//!
//! Releases of ROCm differ in which columns there are, and in their order and case, so they are found by name.

use std::io::Read;

use csv::{ByteRecord, ReaderBuilder};
use encoding_rs_io::DecodeReaderBytesBuilder;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::diagnostic::Diagnostic;

const REQUIRED: [&str; 3] = ["Kernel_Name", "Start_Timestamp", "End_Timestamp"];
const SHAPE: [&str; 6] =
    ["Grid_Size_X", "Grid_Size_Y", "Grid_Size_Z", "Workgroup_Size_X", "Workgroup_Size_Y", "Workgroup_Size_Z"];
/// The header must lie within this many bytes of the start.
const HEAD_BYTES: u64 = 64 << 10;
/// A spreadsheet keeps this many digits of a number.
const SPREADSHEET_DIGITS: u32 = 15;
/// Timestamps that were rounded to more nanoseconds than this are refused. GPU clocks tick about as often.
const COARSEST_STEP: u64 = 10;
const ROUNDED: &str = "a spreadsheet has rounded the timestamps, and the durations are lost; \
                       use the file that rocprofv3 wrote, or import its timestamps as text";

/// The grid's size in work-items and then the workgroup's, each by x, y and z. 0 where the trace does not say.
pub type Shape = [u64; 6];

/// When a dispatch started and how long it took, in nanoseconds.
pub type Dispatch = (u64, u64);

/// One run of a program: the dispatches of each kernel name and shape.
#[derive(Default)]
pub struct Run(pub IndexMap<Vec<u8>, IndexMap<Shape, Vec<Dispatch>, FxBuildHasher>, FxBuildHasher>);

/// The runs in one file. There are several where files were joined, each with its header.
pub fn read(file: impl Read) -> Result<Vec<Run>, Diagnostic> {
    let unreadable = |error: &dyn std::fmt::Display| Diagnostic::on_line(0, format!("cannot read: {error}"));
    let mut text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
    let mut head = Vec::new();
    text.by_ref().take(HEAD_BYTES).read_to_end(&mut head).map_err(|error| unreadable(&error))?;
    let has_header = |&delimiter: &u8| {
        rows(&head[..], delimiter).byte_records().flatten().any(|row| Columns::of(&row).is_some())
    };
    let delimiter = b",;\t|".iter().copied().find(has_header).ok_or_else(|| no_trace(&head))?;

    let (mut reader, mut row) = (rows(head.chain(text), delimiter), ByteRecord::new());
    let (mut columns, mut runs) = (None::<Columns>, Vec::<Run>::new());
    while reader.read_byte_record(&mut row).map_err(|error| unreadable(&error))? {
        let at_line = |message| Diagnostic::on_line(row.position().map_or(0, |at| at.line() as u32), message);
        let added = match (&columns, runs.last_mut()) {
            (Some(columns), Some(run)) => columns.add(&row, run),
            _ => Ok(()),
        };
        if added.is_err() || columns.is_none() {
            match Columns::of(&row) {
                Some(_) if place(&row, "Counter_Name").is_some() => {
                    return Err(at_line(
                        "this lists counters, which slow kernels down; use --kernel-trace".into(),
                    ));
                }
                Some(header) => {
                    columns = Some(header);
                    runs.push(Run::default());
                }
                None => added.map_err(at_line)?,
            }
        }
    }
    runs.retain(|run| !run.0.is_empty());
    if runs.is_empty() {
        return Err(Diagnostic::on_line(0, "this trace has no kernel dispatch"));
    }
    if runs.iter().any(Run::is_rounded) { Err(Diagnostic::on_line(0, ROUNDED)) } else { Ok(runs) }
}

fn rows<R: Read>(text: R, delimiter: u8) -> csv::Reader<R> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text)
}

fn no_trace(head: &[u8]) -> Diagnostic {
    let what = match head {
        [] => "this file is empty",
        _ if head.starts_with(b"SQLite") => "this is a rocpd database",
        _ if head.starts_with(b"PK") => "this is a workbook or an archive",
        _ => "no row names the columns Kernel_Name, Start_Timestamp and End_Timestamp",
    };
    let cure = "expected the kernel_trace.csv of `rocprofv3 --kernel-trace --output-format csv`";
    Diagnostic::on_line(0, format!("{what}; {cure}"))
}

/// The column of this name, whatever its case and whatever stands between its words.
fn place(header: &ByteRecord, name: &str) -> Option<usize> {
    fn letters(name: &[u8]) -> impl Iterator<Item = u8> {
        name.iter().filter(|byte| byte.is_ascii_alphanumeric()).map(u8::to_ascii_lowercase)
    }
    header.iter().position(|cell| letters(cell).eq(letters(name.as_bytes())))
}

struct Columns {
    name: usize,
    start: usize,
    end: usize,
    shape: [Option<usize>; 6],
}

impl Columns {
    fn of(header: &ByteRecord) -> Option<Columns> {
        let [name, start, end] = REQUIRED.map(|name| place(header, name));
        Some(Columns { name: name?, start: start?, end: end?, shape: SHAPE.map(|name| place(header, name)) })
    }

    fn add(&self, row: &ByteRecord, run: &mut Run) -> Result<(), String> {
        let cell = |at: usize| row.get(at).unwrap_or_default().trim_ascii();
        let name = cell(self.name);
        // Blank rows, notes and sums name no kernel.
        if name.is_empty() {
            return Ok(());
        }
        let number = |at: usize, column: &str| match cell(at) {
            [] => Err(format!("this row has no {column}; was the trace cut off?")),
            text => whole_number(text).map_err(|why| format!("{column} is `{}`: {why}", text.escape_ascii())),
        };
        let (start, end) = (number(self.start, REQUIRED[1])?, number(self.end, REQUIRED[2])?);
        let mut shape = Shape::default();
        for ((size, at), column) in shape.iter_mut().zip(self.shape).zip(SHAPE) {
            *size = at.map_or(Ok(0), |at| number(at, column))?;
        }
        let duration = end.checked_sub(start).ok_or("this dispatch ends before it starts")?;
        let kernel =
            run.0.get_index_of(name).unwrap_or_else(|| run.0.insert_full(name.into(), <_>::default()).0);
        run.0[kernel].entry(shape).or_default().push((start, duration));
        Ok(())
    }
}

impl Run {
    /// Whether every timestamp has only zeros past the digits that a spreadsheet keeps.
    fn is_rounded(&self) -> bool {
        let is_rounded = |time: u64| {
            let step = 10u64.pow((time.max(1).ilog10() + 1).saturating_sub(SPREADSHEET_DIGITS));
            step > COARSEST_STEP && time.is_multiple_of(step)
        };
        let mut dispatches = self.0.values().flat_map(IndexMap::values).flatten();
        dispatches.all(|&(start, duration)| is_rounded(start) && is_rounded(start + duration))
    }
}

/// Reads `1234567`, and the forms that spreadsheets give it: `1,234,567`, `1.234.567,00` and `1.234567E+06`.
fn whole_number(cell: &[u8]) -> Result<u64, &'static str> {
    const EXPECTED: &str = "expected a whole number";
    let text = str::from_utf8(cell).map_err(|_| EXPECTED)?;
    if let Ok(number) = text.parse() {
        return Ok(number);
    }
    let text = text.trim().trim_start_matches(['\'', '=']).trim_matches('"');
    if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
        let digits: u128 = format!("{whole}{fraction}").parse().map_err(|_| EXPECTED)?;
        let power = |exponent| 10u128.checked_pow(exponent).ok_or(EXPECTED);
        let (up, down) = (power(exponent.parse().map_err(|_| EXPECTED)?)?, power(fraction.len() as u32)?);
        // A spreadsheet drops the zeros at the end of its 15 digits, so a few more may seem to be missing.
        if up / down > COARSEST_STEP.into() && fraction.len() < 9 {
            return Err(ROUNDED);
        }
        return digits.checked_mul(up).and_then(|scaled| (scaled / down).try_into().ok()).ok_or(EXPECTED);
    }
    let mut groups: Vec<&str> = text.split([',', '.', '\'', '’', ' ', '\u{a0}', '\u{202f}']).collect();
    if let [_, .., "0" | "00"] = groups[..] {
        groups.pop();
    }
    let is_grouped = groups[1..].iter().all(|group| group.len() == 3) && (1..=3).contains(&groups[0].len());
    groups.concat().parse().ok().filter(|_| groups.len() == 1 || is_grouped).ok_or(EXPECTED)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_spreadsheets_write_them() {
        for text in
            ["1234560", "1,234,560", "1.234.560,00", "1 234 560", "1234560.0", "1,23456E+006", "'1234560"]
        {
            assert_eq!(whole_number(text.as_bytes()), Ok(1_234_560), "{text}");
        }
        assert_eq!(whole_number(b"1.55187406124469E+015"), Ok(1_551_874_061_244_690));
        assert_eq!(whole_number(b"1.55187E+15"), Err(ROUNDED));
        for text in ["12.5", "1234.567", "-3", "n/a", "1e99", "9.9999999999e30", ".", "e"] {
            assert!(whole_number(text.as_bytes()).is_err(), "{text}");
        }
    }
}
