//! Comments that speak to wavesat.

use std::ops::Range;

use super::lines::{Kind, Lines};
use crate::diagnostic::Diagnostic;
use crate::isa::{Reg, RegSet, Regs};

const PREFIX: &str = "wavesat:";

#[derive(Default)]
pub struct Markers {
    /// From each `off` to its `on`, both included.
    off: Vec<Range<u32>>,
    live_out: Vec<(u32, RegSet)>,
}

/// What each `wavesat:` comment says, with its line.
pub fn comments(lines: &Lines) -> impl Iterator<Item = (u32, &str)> {
    lines.text().match_indices(PREFIX).filter_map(|(at, _)| {
        let line = lines.at(at);
        let (before, after) = (&lines.text()[lines.start(line)..at], &lines.text()[at + PREFIX.len()..]);
        let opens_comment = before.trim_end().ends_with([';', '/', '#', '*']);
        let is_code = lines.kind(line) != Kind::Instruction && lines.code_range(line).contains(&at);
        let said = after.split(['\n', '\r', ';', '*', '/']).next().unwrap_or_default();
        (opens_comment && !is_code).then_some((line, said.trim()))
    })
}

impl Markers {
    pub fn find(lines: &Lines, warnings: &mut Vec<Diagnostic>) -> Result<Markers, Diagnostic> {
        let mut markers = Markers::default();
        for (line, said) in comments(lines) {
            let column = (lines.offset_of(said) - lines.start(line)) as u32 + 1;
            let (word, rest) = said.split_once(char::is_whitespace).unwrap_or((said, ""));
            let open = markers.off.last_mut().filter(|region| region.end == u32::MAX);
            match (word.trim_end_matches([',', '.', ':']).to_ascii_lowercase().as_str(), open) {
                ("off", None) => markers.off.push(line..u32::MAX),
                ("on", Some(region)) => region.end = line + 1,
                ("off" | "on", _) => {}
                ("live-out", _) => {
                    let registers =
                        registers(rest).map_err(|message| Diagnostic::at(line, column, message))?;
                    markers.live_out.push((line, registers));
                }
                _ => {
                    let message = format!("`{word}` is ignored: wavesat knows `off`, `on` and `live-out`");
                    warnings.push(Diagnostic::at(line, column, message));
                }
            }
        }
        Ok(markers)
    }

    /// The region between `off` and `on` that holds a line.
    pub fn region(&self, line: u32) -> Option<&Range<u32>> {
        let next = self.off.partition_point(|region| region.end <= line);
        self.off.get(next).filter(|region| region.contains(&line))
    }

    /// What the `live-out` comments on these lines name, if there are any.
    pub fn live_out(&self, lines: Range<u32>) -> Option<RegSet> {
        let below = |limit| self.live_out.partition_point(|&(line, _)| line < limit);
        self.live_out[below(lines.start)..below(lines.end)].iter().map(|&(_, set)| set).reduce(
            |mut all, set| {
                all |= &set;
                all
            },
        )
    }
}

fn registers(list: &str) -> Result<RegSet, String> {
    let mut set = RegSet::default();
    let mut rest = list.trim_start();
    while !rest.is_empty() {
        let word = rest.find([',', ' ', '\t']).unwrap_or(rest.len());
        let end = if rest[..word].contains('[') { rest.find(']').map_or(word, |at| at + 1) } else { word };
        let name = &rest[..end];
        set.extend(register_range(name).ok_or_else(|| format!("`{name}` in `live-out` is not a register"))?);
        rest = rest[end..].trim_start_matches([',', ' ', '\t']);
    }
    Ok(set)
}

/// Unlike an operand, it may be of any length and alignment.
fn register_range(name: &str) -> Option<Vec<Reg>> {
    if let Some((_, regs)) = Regs::NAMED.iter().find(|(known, _)| *known == name) {
        return Some(regs.iter().collect());
    }
    let (file, numbers) = name.split_at(name.find(|letter: char| !letter.is_ascii_alphabetic())?);
    let (register, count): (fn(u16) -> Reg, u16) = match file {
        "v" => (Reg::vgpr, 1024),
        "s" => (Reg::sgpr, Reg::SGPRS),
        "a" => (Reg::agpr, 256),
        "ttmp" => (Reg::ttmp, 16),
        _ => return None,
    };
    let numbers = numbers.trim_matches(['[', ']']);
    let (first, last) = numbers.split_once(':').unwrap_or((numbers, numbers));
    let (first, last): (u16, u16) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
    (first <= last && last < count).then(|| (first..=last).map(register).collect())
}
