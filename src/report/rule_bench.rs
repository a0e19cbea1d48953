//! The tables of `rules bench`.

use std::fmt;

use super::table::{Table, change, counted, grouped};
use crate::workbench::rule_bench::{RuleBench, Saturation, Worth};

impl RuleBench {
    fn table(&self, title: &str, worths: &[Worth]) -> Table {
        let figures = [
            ">matches",
            ">uses",
            ">nodes",
            ">search ms",
            ">apply ms",
            ">gain",
            ">of score",
            ">valu",
            ">exec",
        ];
        let mut table = Table::new([title].into_iter().chain(figures).chain(["flags"]));
        for worth in worths {
            let share = 100.0 * worth.gain.score as f64 / self.input.score.max(1) as f64;
            table.row([
                worth.name.clone(),
                grouped(worth.matches),
                grouped(worth.uses),
                grouped(worth.nodes_added),
                format!("{:.1}", worth.search_ms),
                format!("{:.1}", worth.apply_ms),
                grouped(worth.gain.score),
                format!("{share:.3}%"),
                grouped(worth.gain.valu),
                grouped(worth.gain.exec_writes),
                worth.flags.join(", "),
            ]);
        }
        table
    }
}

impl fmt::Display for RuleBench {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.table("rule", &self.rules))?;
        if !self.files.is_empty() {
            writeln!(f, "{}", self.table("rule file", &self.files))?;
        }
        let title = format!("{}, cost {}", counted(self.functions as u64, "function"), self.cost);
        let mut table = Table::new([&*title, ">score", ">change", ">valu", ">change", ">exec"]);
        for (name, metrics) in
            [("input", self.input), ("greedy rules", self.greedy), ("saturation", self.output)]
        {
            let (score, valu) =
                (change(self.input.score, metrics.score), change(self.input.valu, metrics.valu));
            table.row([
                name,
                &grouped(metrics.score),
                &score,
                &grouped(metrics.valu),
                &valu,
                &grouped(metrics.exec_writes),
            ]);
        }
        writeln!(f, "{table}")?;
        let Saturation { saturated, hit_iteration_limit, hit_node_limit, nodes_lifted, nodes_saturated } =
            self.saturation;
        let [saturated, iterations, nodes] = [saturated, hit_iteration_limit, hit_node_limit].map(grouped);
        writeln!(
            f,
            "E-graphs: {saturated} saturated, {iterations} hit the iteration limit, {nodes} hit the node limit."
        )?;
        writeln!(f, "They grew from {} to {} nodes.", grouped(nodes_lifted), grouped(nodes_saturated))?;
        writeln!(f, "gain, valu and exec: how far score, VALU slots and EXEC writes rise with --disable.")
    }
}
