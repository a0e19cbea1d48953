//! Changes of waits, masks and control flow. No equality of terms can state them, so they are written in Rust,
//! and a rule file gives each its name, its targets and its reason.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    StepProducts,
    MergeWaits,
    HoistWaits,
    EarlyLoads,
    DropSkips,
    ThreadBranches,
    BlockLayout,
    CmpxChain,
    LoopMask,
    Waterfall,
    ElseMask,
}

impl Transform {
    const NAMED: [(&str, Transform); 11] = [
        ("step-products", Transform::StepProducts),
        ("merge-waits", Transform::MergeWaits),
        ("hoist-waits", Transform::HoistWaits),
        ("early-loads", Transform::EarlyLoads),
        ("drop-skips", Transform::DropSkips),
        ("thread-branches", Transform::ThreadBranches),
        ("block-layout", Transform::BlockLayout),
        ("cmpx-chain", Transform::CmpxChain),
        ("loop-mask", Transform::LoopMask),
        ("waterfall", Transform::Waterfall),
        ("else-mask", Transform::ElseMask),
    ];

    pub(super) fn named(name: &str) -> Option<Transform> {
        Transform::NAMED.iter().find(|(known, _)| *known == name).map(|&(_, transform)| transform)
    }
}
