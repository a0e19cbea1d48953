//! The table and the rule file of `wavesat rules mine`.

use std::fmt::{self, Write};

use super::table::{Table, change, counted, grouped, printable, shortened};
use crate::workbench::mine::{Counts, Mined, MinedRule};

/// How many rules without a gain the file shows in its comments.
const MOST_WITHOUT_GAIN: usize = 25;
const LONGEST_NAME: usize = 80;

pub fn mined_rule_file(mined: &Mined) -> String {
    let mut text = format!(
        "; Mined from {} for {}, under the cost model `{}`. Z3 proved each rule.\n\
         ; A gain is how far the corpus's score rises without that rule.\n(version 1)\n",
        counted(mined.functions as u64, "function"),
        mined.targets.join(", "),
        printable(&mined.cost),
    );
    for rule in &mined.rules {
        let MinedRule { gain, valu, uses, function, .. } = rule;
        let function = if function.is_empty() {
            String::new()
        } else {
            format!(", in {}", shortened(function, LONGEST_NAME))
        };
        let (share, uses, place) =
            (share(mined, rule), counted(*uses, "use"), printable(&(place(rule) + &function)));
        let _ = writeln!(text, "\n; gain {} ({share}), valu {}, {uses}", grouped(*gain), grouped(*valu));
        let _ = writeln!(text, "; fires at {place}\n{}", rule.text);
    }
    if !mined.without_gain.is_empty() {
        text += "\n; These are proved too and look cheaper, but showed no gain beside the rules above.\n";
    }
    for rule in mined.without_gain.iter().take(MOST_WITHOUT_GAIN) {
        let _ = writeln!(text, ";\n; {}", rule.replace('\n', "\n; "));
    }
    text
}

fn share(mined: &Mined, rule: &MinedRule) -> String {
    format!("{:.3}%", 100.0 * rule.gain as f64 / mined.before.score.max(1) as f64)
}

fn place(rule: &MinedRule) -> String {
    format!("{}:{}", rule.file, rule.line)
}

impl fmt::Display for Mined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = Table::new(["rule", ">uses", ">gain", ">of score", ">valu", "fires at"]);
        for rule in &self.rules {
            let figures = [grouped(rule.uses), grouped(rule.gain), share(self, rule), grouped(rule.valu)];
            table.row([rule.name.clone()].into_iter().chain(figures).chain([place(rule)]));
        }
        if !self.rules.is_empty() {
            writeln!(f, "{table}")?;
        }
        let Counts { fragments, searched, with_cheaper_term, reached_by_rules, rules_proved, budget_ran_out } =
            self.counts;
        let [searched, cheaper, reached] = [searched, with_cheaper_term, reached_by_rules].map(grouped);
        let (functions, fragments) =
            (counted(self.functions as u64, "function"), counted(fragments, "fragment"));
        writeln!(
            f,
            "{fragments} in {functions}: {searched} searched, {cheaper} with a cheaper term, {reached} of those within reach of a rule."
        )?;
        let (before, after) = (self.before, self.after);
        writeln!(
            f,
            "{} proved, {} with a gain. Together: score {}, VALU slots {}.",
            counted(rules_proved, "rule"),
            self.rules.len(),
            change(before.score, after.score),
            change(before.valu, after.valu)
        )?;
        if budget_ran_out {
            writeln!(f, "The budget ran out; a larger --budget may find more.")
        } else {
            Ok(())
        }
    }
}
