//! Optimizes a file with the default settings: `cargo run --example optimize corpus/gfx1100/nbody.s`.

use std::error::Error;

use wavesat::Optimizer;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: optimize FILE.s")?;
    let result = Optimizer::default().optimize(&std::fs::read_to_string(&path)?)?;
    for warning in result.warnings() {
        eprintln!("{path}:{warning}");
    }
    eprintln!("score {} -> {}", result.score_before(), result.score_after());
    print!("{}", result.text());
    Ok(())
}
