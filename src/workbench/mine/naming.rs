//! A name and a reason for a mined rule, from its instructions.

use crate::isa::spelling;
use crate::rules::RuleSet;

/// The whole text of a rule, under a name that none of `rules` has.
pub fn rule(body: &str, [left, right]: [Vec<&str>; 2], rules: &RuleSet) -> String {
    let short = |names: &[&str]| names.iter().map(|name| stem(name)).collect::<Vec<_>>().join("-");
    let unit = if left.last().is_some_and(|root| spelling::is_scalar(root)) { "scalar-" } else { "" };
    let (name, reason) = match right[..] {
        [] => (format!("needless-{unit}{}", short(&left)), "needs no instruction".to_owned()),
        _ => {
            (format!("{unit}{}-as-{}", short(&left), short(&right)), format!("is {}", right.join(", then ")))
        }
    };
    let numbered = (1..).map(|n| if n == 1 { name.clone() } else { format!("{name}-{n}") });
    let name = numbered.into_iter().find(|name| rules.all_rules().all(|(_, rule)| rule.name() != name));
    format!("(rule {}\n  {body}\n  (why \"{} {reason}\"))", name.unwrap_or_default(), left.join(", then "))
}

/// `lshl` for `v_lshlrev_b32`.
fn stem(instruction: &str) -> String {
    let is_type = |word: &str| word.starts_with(['b', 'u', 'i']) && word[1..].parse::<u8>().is_ok();
    let words =
        instruction.split(['_', '.']).filter(|word| !is_type(word) && !["v", "s", "nc"].contains(word));
    words.map(|word| word.trim_end_matches("rev")).collect::<Vec<_>>().join("_")
}
