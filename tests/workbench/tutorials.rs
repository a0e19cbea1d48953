//! Runs the tutorials. Each `sh` block is run, and a `text` block after it is part of what it prints.
//! A `console` block needs a GPU.
#![cfg(unix)]

use crate::Desk;
use crate::common::repo;

/// Whether `line` has the words of `pattern`, where `...` stands for any number of words.
fn matches(pattern: &[&str], line: &[&str]) -> bool {
    match pattern {
        [] => line.is_empty(),
        ["...", rest @ ..] => (0..=line.len()).any(|skip| matches(rest, &line[skip..])),
        [word, rest @ ..] => line.first() == Some(word) && matches(rest, &line[1..]),
    }
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn follow(page: &str) {
    let desk = Desk::new();
    for folder in ["corpus", "docs"] {
        std::os::unix::fs::symlink(repo(folder), desk.path(folder)).unwrap();
    }
    let text = std::fs::read_to_string(repo(page)).unwrap();
    let (mut printed, mut compared) = (String::new(), 0);
    for (language, block) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        if language == "console" {
            continue;
        }
        if language == "sh" {
            printed = desk.shell(&format!("exec 2>&1\n{block}")).success();
            continue;
        }
        let mut lines = printed.lines();
        for expected in block.lines().filter(|line| !matches!(line.trim(), "" | "...")) {
            let found = lines.any(|line| matches(&words(expected), &words(line)));
            assert!(found, "{page} shows `{expected}`, but the command printed:\n{printed}");
            compared += 1;
        }
    }
    assert!(compared > 0, "{page} shows no output");
}

#[test]
fn writing_a_rule() {
    follow("docs/tutorial-rule.md");
}

#[test]
fn a_cost_experiment() {
    follow("docs/tutorial-cost.md");
}

#[test]
fn mining_a_rule() {
    follow("docs/tutorial-mine.md");
}

#[test]
fn keeping_the_winners() {
    follow("docs/tutorial-timings.md");
}
