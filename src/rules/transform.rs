//! Changes of waits, masks and control flow. No equality of terms can state them, so they are written in Rust,
//! and a rule file gives each its name, its targets and its reason.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    StepProducts,
    MergeWaits,
    HoistWaits,
    EarlyLoads,
}

impl Transform {
    const NAMED: [(&str, Transform); 4] = [
        ("step-products", Transform::StepProducts),
        ("merge-waits", Transform::MergeWaits),
        ("hoist-waits", Transform::HoistWaits),
        ("early-loads", Transform::EarlyLoads),
    ];

    pub(super) fn named(name: &str) -> Option<Transform> {
        Transform::NAMED.iter().find(|(known, _)| *known == name).map(|&(_, transform)| transform)
    }
}
