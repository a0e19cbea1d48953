//! A cost model in Rust, which only counts instructions: `cargo run --example cost_model`.

use wavesat::{CostModel, Diagnostic, Level, Optimizer, Target, Wave, Work};

struct InstructionCount;

impl CostModel for InstructionCount {
    fn name(&self) -> &str {
        "instruction-count"
    }

    fn price(&self, _: Work, _: Target) -> u32 {
        1
    }

    fn issue_cycles(&self, _: Work, _: Target) -> u32 {
        1
    }

    fn latency(&self, _: Work, _: Target) -> u32 {
        1
    }

    fn cycle_price(&self) -> u32 {
        0
    }

    fn byte_price(&self) -> u32 {
        0
    }

    fn loop_weight(&self, _: u32) -> u64 {
        1
    }

    fn delay_hints(&self) -> bool {
        false
    }
}

fn main() -> Result<(), Diagnostic> {
    let optimizer =
        Optimizer::builder().mcpu("gfx1100")?.wave(Wave::W32).level(Level::O1).cost(InstructionCount).build();
    let result = optimizer.optimize("v_mul_f32 v0, v4, v9\nv_cvt_f32_u32 v2, v3\nv_add_f32 v1, v5, v6\n")?;
    print!("{}", result.text());
    assert_eq!((result.score_before(), result.score_after()), (3, 2));
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
