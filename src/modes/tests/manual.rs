//! Runs the examples of docs/modes.md and docs/control.md.

use crate::{Level, Optimizer, Stage, Wave};

const PAGES: [&str; 2] = [include_str!("../../../docs/modes.md"), include_str!("../../../docs/control.md")];

fn code(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';')).collect()
}

/// An example is a block that starts with the command as a comment, and a block with the output.
#[test]
fn each_example_gives_the_output_shown() {
    let blocks: Vec<_> = PAGES
        .iter()
        .flat_map(|page| page.split("```asm\n").skip(1))
        .filter_map(|rest| rest.split("```").next())
        .collect();
    assert!(blocks.len() >= 10 && blocks.len() % 2 == 0);
    for example in blocks.chunks(2) {
        let command = example[0].lines().next().and_then(|line| line.strip_prefix("; wavesat opt "));
        let words: Vec<_> = command.expect("an example starts with its command").split(' ').collect();
        let value = |flag| words.windows(2).find(|pair| pair[0] == flag).map(|pair| pair[1]);
        let mut builder = Optimizer::builder().mcpu(value("--mcpu").unwrap()).unwrap();
        builder = builder.wave(if value("--wave") == Some("32") { Wave::W32 } else { Wave::W64 });
        if value("--stage") == Some("pixel") {
            builder = builder.stage(Stage::Pixel);
        }
        if words.contains(&"-O0") {
            builder = builder.level(Level::O0);
        }
        let result = builder.build().optimize(example[0]).unwrap();
        assert_eq!(code(result.text()), code(example[1]), "{}", example[0]);
    }
}
