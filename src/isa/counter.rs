//! The counters of memory instructions in flight, and the waits for them (RDNA3 ISA guide 5.6).

use super::Target;

/// A count of memory instructions in flight, by its gfx12 name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Counter {
    /// `vmcnt` before gfx12.
    Load,
    Sample,
    Bvh,
    /// `vscnt` on gfx10 and gfx11.
    Store,
    /// `lgkmcnt` before gfx12.
    Ds,
    Km,
    Exp,
    /// gfx125x: addresses that are not yet translated.
    X,
}

impl Counter {
    pub const COUNT: usize = Self::ALL.len();
    pub const ALL: [Counter; 8] = [
        Counter::Load,
        Counter::Sample,
        Counter::Bvh,
        Counter::Store,
        Counter::Ds,
        Counter::Km,
        Counter::Exp,
        Counter::X,
    ];

    /// The instruction that leaves `left` in flight on it.
    pub fn wait_text(self, target: Target, left: u8) -> String {
        match (self.name(target), target.generation()) {
            (name, 12..) => format!("s_wait_{name} {left}"),
            (name, _) if self == Counter::Store => format!("s_waitcnt_{name} null, {left:#x}"),
            (name, _) => format!("s_waitcnt {name}({left})"),
        }
    }

    /// The one instruction that waits for just these counters, if the target has one.
    pub fn joint_wait_text(waits: &[(Counter, u8)], target: Target) -> Option<String> {
        let count = |wanted| waits.iter().find(|wait| wait.0 == wanted).map(|wait| u16::from(wait.1));
        match (target.generation(), waits) {
            (_, &[(counter, left)]) => Some(counter.wait_text(target, left)),
            (12.., [_, _]) => {
                let vector = if count(Counter::Load).is_some() { Counter::Load } else { Counter::Store };
                let counts = count(vector)? << 8 | count(Counter::Ds)?;
                Some(format!("s_wait_{}_dscnt {counts:#x}", vector.name(target)))
            }
            (12.., _) | (_, []) => None,
            _ => {
                let field = |counter: Counter| Some(format!("{}({})", counter.name(target), count(counter)?));
                let fields: Vec<String> =
                    [Counter::Load, Counter::Exp, Counter::Ds].into_iter().filter_map(field).collect();
                (fields.len() == waits.len()).then(|| format!("s_waitcnt {}", fields.join(" ")))
            }
        }
    }

    /// What `target` calls it.
    pub fn name(self, target: Target) -> &'static str {
        match (self, target.generation()) {
            (Counter::Load, ..12) => "vmcnt",
            (Counter::Store, ..12) => "vscnt",
            (Counter::Ds, ..12) => "lgkmcnt",
            (Counter::Load, _) => "loadcnt",
            (Counter::Store, _) => "storecnt",
            (Counter::Ds, _) => "dscnt",
            (Counter::Sample, _) => "samplecnt",
            (Counter::Bvh, _) => "bvhcnt",
            (Counter::Km, _) => "kmcnt",
            (Counter::Exp, _) => "expcnt",
            (Counter::X, _) => "xcnt",
        }
    }

    pub fn named(name: &str) -> Option<Counter> {
        Some(match name {
            "vmcnt" | "loadcnt" => Counter::Load,
            "lgkmcnt" | "dscnt" => Counter::Ds,
            "vscnt" | "storecnt" => Counter::Store,
            "samplecnt" => Counter::Sample,
            "bvhcnt" => Counter::Bvh,
            "kmcnt" => Counter::Km,
            "expcnt" => Counter::Exp,
            "xcnt" => Counter::X,
            _ => return None,
        })
    }

    /// The value of its field that waits for nothing.
    pub fn limit(self, target: Target) -> u8 {
        match self {
            Counter::Exp | Counter::Bvh => 7,
            Counter::Ds if target.generation() == 9 => 15,
            Counter::Km => 31,
            _ => 63,
        }
    }
}
