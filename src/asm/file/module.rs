//! A whole file.

use super::body::{Body, BodyReader};
use super::descriptor::{Descriptor, Descriptors};
use super::extents::{self, Extent};
use super::lines::Lines;
use super::markers::Markers;
use super::outline::{Outline, Role, Stated};
use super::render::Printer;
use super::{budget, code_size, counts, distances, limits, listing, position, target};
use crate::asm::{Budget, Function, FunctionKind, Prefetch, Stage};
use crate::diagnostic::{Diagnostic, Line, Message, message};
use crate::isa::{Flags, Kind, RegSet, Target, Wave, vopd};

/// What the user says about a file.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// `--mcpu`; a file that contradicts it is refused.
    pub mcpu: Option<String>,
    pub wave: Option<Wave>,
    pub stage: Option<Stage>,
    /// The target and wave size that the file's path suggests, for a file that states none.
    pub default_mcpu: Option<String>,
    pub default_wave: Option<Wave>,
    /// `--defsym`.
    pub symbols: Vec<(String, i64)>,
    /// The text is one function of a code object. Its comments give each instruction's offset, as those of a
    /// listing do, and the function will stay where it is.
    pub is_in_place: bool,
}

pub struct Module {
    pub functions: Vec<Function>,
    pub warnings: Vec<Diagnostic>,
    /// Some code uses the program counter in a way that may lead anywhere.
    pub has_unclear_address: bool,
    /// The input, where `lines` holds it in another form.
    original: Option<String>,
    lines: Lines,
    outline: Outline,
    markers: Markers,
    /// One for each function.
    surroundings: Vec<Surroundings>,
}

/// What printing a function needs besides its blocks.
struct Surroundings {
    descriptor: Option<Descriptor>,
    anchors: Vec<u32>,
    sizes: Vec<Stated>,
}

impl Module {
    pub fn read(text: &str, options: &ReadOptions) -> Result<Module, Diagnostic> {
        limits::check_file_size(text.len() as u64)?;
        let is_listing = listing::is_listing(text);
        let read = |text: String| {
            let lines = Lines::scan(text)?;
            Ok((Outline::new(&lines, &options.symbols)?, lines))
        };
        let (mut outline, mut lines) =
            read(if is_listing { listing::to_assembly(text) } else { text.to_owned() })?;
        let chip = target::chip(&lines, &outline, options)?;
        let waves = [Wave::W32, Wave::W64].into_iter();
        let targets: Vec<_> =
            waves.filter_map(|wave| Target::parse(chip.as_ref()?, Some(wave)).ok()).collect();
        let labelled = distances::label(&lines, &outline, &targets, is_listing, options.is_in_place);
        let original = (is_listing || labelled.is_some()).then(|| text.to_owned());
        if let Some(text) = labelled {
            (outline, lines) = read(text)?;
        }
        let mut warnings = Vec::new();
        let markers = Markers::find(&lines, &mut warnings)?;
        let mut module = Module {
            functions: Vec::new(),
            warnings,
            has_unclear_address: false,
            original,
            lines,
            outline,
            markers,
            surroundings: Vec::new(),
        };
        if let Some(chip) = chip {
            module.read_functions(&chip, options)?;
        }
        module.warnings.sort_by_key(|warning| warning.line);
        Ok(module)
    }

    /// The text that the functions were read from, which has the input's line numbers.
    pub fn text(&self) -> &str {
        self.lines.text()
    }

    /// Each label's line and name.
    pub fn labels(&self) -> impl Iterator<Item = (u32, &str)> {
        self.lines.labels()
    }

    /// Where a line's statement is in [`Module::text`].
    pub fn statement_span(&self, line: u32) -> std::ops::Range<usize> {
        self.lines.code_range(line)
    }

    /// All that the file says besides its instructions.
    pub fn statements(&self) -> Vec<super::statements::Statement> {
        let descriptors = self.surroundings.iter().filter_map(|around| around.descriptor.as_ref());
        let prefetches = descriptors.clone().filter_map(|descriptor| descriptor.prefetch.as_ref());
        let sizes = self.surroundings.iter().flat_map(|around| &around.sizes).chain(prefetches);
        super::statements::list(&self.lines, &self.outline, &self.functions, descriptors, sizes)
    }

    /// The file with `functions` in place of its own, one for one, and counts and sizes to match.
    pub fn print<'a>(&self, functions: impl IntoIterator<Item = &'a Function>) -> String {
        let (lines, outline) = (&self.lines, &self.outline);
        let all: Vec<_> = self.functions.iter().zip(functions).zip(&self.surroundings).collect();
        let is_changed = |old: &Function, new: &Function| old.blocks != new.blocks;
        let Some(last_changed) = all.iter().rposition(|((old, new), _)| is_changed(old, new)) else {
            return self.original.as_deref().unwrap_or(lines.text()).to_owned();
        };
        let mut edits = Vec::new();
        let mut changed = Vec::new();
        for &((old, new), around) in &all[..=last_changed] {
            // Even a kernel that stays as it is may have prefetched a later function that now shrinks.
            let prefetch = around.descriptor.as_ref().and_then(|descriptor| descriptor.prefetch.as_ref());
            edits
                .extend(prefetch.and_then(|field| code_size::shortened_prefetch(field, new, lines, outline)));
            if is_changed(old, new) {
                if let Some(descriptor) = &around.descriptor {
                    edits.extend(counts::edits(descriptor, old, new, lines.text()));
                }
                edits.extend(code_size::resized(&around.sizes, old, new, lines, outline));
                changed.push((old, new, &around.anchors));
            }
        }
        let mut printer = Printer::new(lines, outline, &self.markers, edits);
        for (old, new, anchors) in changed {
            printer.function(old, new, anchors);
        }
        let text = printer.finish();
        if self.original.is_some() { distances::spread(&text) } else { text }
    }

    fn read_functions(&mut self, chip: &str, options: &ReadOptions) -> Result<(), Diagnostic> {
        let (lines, outline) = (&self.lines, &self.outline);
        let finder = Descriptors::new(lines, outline);
        let target_with = |wave| Target::parse(chip, wave).map_err(|message| Diagnostic::on_line(0, message));
        let default = target_with(None)?;
        let extents = extents::find(lines, outline, default);
        for extent in &extents {
            let instructions = extent.code.clone().filter(|&line| outline.role(line) == Role::Instruction);
            limits::check_function(extent.code.start, instructions.count())?;
        }
        let ends = std::iter::once(0).chain(extents.iter().map(|extent| extent.code.end));
        let descriptors: Vec<_> =
            extents.iter().zip(ends).map(|(extent, after)| finder.of(extent, after)).collect();
        let waves = extents.iter().zip(&descriptors).map(|(extent, descriptor)| {
            target::wave(lines, outline, extent.code.clone(), default, descriptor.as_ref(), options)
        });
        let waves = waves.collect::<Result<Vec<_>, _>>()?;
        // A function runs in the wave size of its callers.
        let callers =
            waves.iter().flatten().next().filter(|&first| waves.iter().flatten().all(|wave| wave == first));

        let mut reader = BodyReader {
            lines,
            outline,
            markers: &self.markers,
            warnings: &mut self.warnings,
            reported: Default::default(),
        };
        let spare_labels = outline.labels.spare_prefix();
        let (mut bodies, mut stages) = (Vec::new(), Vec::new());
        for ((extent, descriptor), &wave) in extents.iter().zip(descriptors).zip(&waves) {
            let wave =
                wave.or_else(|| callers.copied().filter(|_| descriptor.is_none() && returns(lines, extent)));
            let target = target_with(wave)?;
            let mut body = reader.read(extent, target, descriptor.as_ref())?;
            let is_first = self.functions.is_empty();
            let named = self.markers.live_out(if is_first { 0 } else { extent.code.start }..extent.limit);
            let mut function = Function {
                name: extent.name.clone(),
                line: extent.code.start,
                target,
                wave_is_known: wave.is_some(),
                kind: FunctionKind::Fragment,
                stage: None,
                blocks: std::mem::take(&mut body.blocks).into(),
                live_out: named.unwrap_or(RegSet::ALL),
                budget: Budget::default(),
                untouchable: body.untouchable.take(),
                spare_labels: spare_labels.clone(),
            };
            function.live_out.insert(target.exec());
            function.kind = kind_of(&function, descriptor.as_ref());
            let descriptor = descriptor.filter(|_| function.kind == FunctionKind::Entry);
            function.budget = budget::of(&function, descriptor.as_ref(), named.is_some());
            refuse_if_cut_short(lines, extent, &function)?;
            stages.push(target::shown_stage(&function, descriptor.as_ref()));
            self.functions.push(function);
            let (anchors, sizes) =
                (std::mem::take(&mut body.anchors), code_size::stated_sizes(lines, outline, extent));
            self.surroundings.push(Surroundings { descriptor, anchors, sizes });
            bodies.push(body);
        }
        let could_pair = |function: &&Function| !function.wave_is_known && vopd::has_pairs(function.target);
        if let Some(function) = self.functions.iter().find(could_pair) {
            let message = format!(
                "nothing shows the wave size of `{}`, so no pair is formed: give --wave 32 or --wave 64",
                function.name
            );
            self.warnings.push(Diagnostic::on_line(function.line, message));
        }
        self.has_unclear_address = bodies.iter().any(|body| body.has_unclear_address);
        self.leave_entangled_alone(&extents, &bodies);
        self.note_prefetches();
        for function in &self.functions {
            if let Some(reason) = &function.untouchable
                && let Some(pseudo) = function.pseudo_op()
            {
                let message =
                    message![format!("`{}` cannot be lowered, because ", pseudo.form.mnemonic), reason];
                return Err(self.lines.diagnostic(pseudo.origin.line, message));
            }
        }
        target::settle_stages(&mut self.functions, &stages, options.stage)
    }

    fn note_prefetches(&mut self) {
        let fields = || self.surroundings.iter().map(|around| around.descriptor.as_ref()?.prefetch.as_ref());
        if fields().all(|field| field.is_none()) {
            return;
        }
        let present = code_size::bytes_from_starts(&self.functions, &self.lines, &self.outline);
        for ((function, field), bytes_present) in self.functions.iter_mut().zip(fields()).zip(present) {
            function.budget.prefetch = field.and_then(|field| {
                Some(Prefetch { cache_lines: field.value?.try_into().ok()?, bytes_present, line: field.line })
            });
        }
    }

    /// Code that runs on into other code with no call between cannot be rewritten apart from it.
    fn leave_entangled_alone(&mut self, extents: &[Extent], bodies: &[Body]) {
        let mut leave = |at: usize, reason: Message| _ = self.functions[at].untouchable.get_or_insert(reason);
        let pin = bodies.iter().find_map(|body| body.pins_file);
        for (at, (extent, body)) in extents.iter().zip(bodies).enumerate() {
            if let Some(line) = pin {
                leave(at, message![Line::Input(line), " counts on a distance that wavesat cannot follow"]);
            }
            for label in body.foreign_jumps.iter().map(|&id| &self.outline.labels.all[id]) {
                let reason =
                    message![format!("a branch to `{}` crosses from one function to another", label.name)];
                leave(at, reason.clone());
                leave(
                    extents.partition_point(|other| other.code.start <= label.line).saturating_sub(1),
                    reason,
                );
            }
            if extent.is_resumed
                && let Some(earlier) = extents[..at].iter().rposition(|other| other.section == extent.section)
                && !extents[earlier].is_closed
            {
                [earlier, at]
                    .into_iter()
                    .for_each(|at| leave(at, "other code lies between its parts".into()));
            }
        }
    }
}

fn returns(lines: &Lines, extent: &Extent) -> bool {
    extent.code.clone().any(|line| Kind::SetPc.starts(lines.written(line)))
}

fn kind_of(function: &Function, descriptor: Option<&Descriptor>) -> FunctionKind {
    let returns = function
        .blocks
        .iter()
        .any(|block| block.jump.is_none() && block.insts.last().is_some_and(position::is_setpc));
    match descriptor {
        Some(descriptor) if descriptor.is_kernel || !returns => FunctionKind::Entry,
        _ if returns => FunctionKind::Callable,
        _ => FunctionKind::Fragment,
    }
}

/// LLVM marks the beginning and the end of each function.
fn refuse_if_cut_short(lines: &Lines, extent: &Extent, function: &Function) -> Result<(), Diagnostic> {
    let is_last = extent.limit == lines.numbers().end;
    let stops = function.insts().last().is_some_and(|inst| inst.is(Flags::NO_FALL_THROUGH));
    let heading = lines.slice(extent.code.start.saturating_sub(6).max(1)..extent.code.start);
    if is_last
        && !extent.is_closed
        && !stops
        && heading.contains("; -- Begin function")
        && !lines.slice(extent.code.end..extent.limit).contains("; -- End function")
    {
        return Err(lines.diagnostic(
            extent.code.end - 1,
            format!("the file ends in the middle of `{}`: is it cut short?", extent.name),
        ));
    }
    Ok(())
}
