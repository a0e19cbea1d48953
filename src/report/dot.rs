//! Drawings for Graphviz. Labels are quoted and escaped, so names from the input stay text.

use std::collections::BTreeSet;

use super::table::printable;
use crate::asm::Function;
use crate::cfg::Cfg;
use crate::egraph::BlockTerms;

/// The blocks of a function with their instructions. Edges that close a loop are dashed.
pub fn cfg_dot(function: &Function) -> String {
    let cfg = Cfg::new(function);
    let mut dot = open(&function.name, "shape=box");
    for (id, block) in function.blocks.iter_enumerated() {
        let title = format!("block {id}, loop depth {}", cfg.depth[id]);
        let labels = block.labels.iter().map(|label| format!("{label}:"));
        let insts = block.insts.iter().map(|inst| format!("  {}", inst.print(function.target)));
        let lines: Vec<String> =
            [title].into_iter().chain(labels).chain(insts).map(|line| escaped(&line) + "\\l").collect();
        // Graphviz limits the length of one string, but not of a sum of them.
        dot += &format!("  b{id} [label=\"{}\"];\n", lines.join("\"\n    + \""));
        for &next in &cfg.succs[id] {
            let style = if cfg.is_back_edge(id, next) { " [style=dashed]" } else { "" };
            dot += &format!("  b{id} -> b{next}{style};\n");
        }
    }
    dot + "}\n"
}

/// The classes that a block's results lead to, with a dotted box around each. Edges are numbered by argument.
pub fn egraph_dot(title: &str, BlockTerms { graph, roots }: &BlockTerms) -> String {
    let (mut reached, mut work) = (BTreeSet::new(), roots.clone());
    while let Some(class) = work.pop() {
        if reached.insert(graph.find(class)) {
            work.extend(graph[class].nodes.iter().flat_map(|node| &node.args));
        }
    }
    let classes = reached.into_iter().map(|class| &graph[class]);
    let mut dot = open(title, "shape=box, style=rounded") + "  compound=true;\n";
    let mut edges = String::new();
    for class in classes {
        dot += &format!("  subgraph cluster_{0} {{\n    style=dotted; label=\"c{0}\";\n", class.id);
        for (at, node) in class.nodes.iter().enumerate() {
            let name = format!("n{}_{at}", class.id);
            dot += &format!("    {name} [label=\"{}\"];\n", escaped(&node.to_string()));
            for (place, &arg) in node.args.iter().enumerate() {
                let arg = graph.find(arg);
                let head = if arg == class.id { String::new() } else { format!(", lhead=cluster_{arg}") };
                edges += &format!("  {name} -> n{arg}_0 [label={place}{head}];\n");
            }
        }
        dot += "  }\n";
    }
    dot + &edges + "}\n"
}

fn open(title: &str, node_style: &str) -> String {
    format!(
        "digraph {{\n  label=\"{}\"; labelloc=t;\n  node [{node_style}, fontname=monospace];\n",
        escaped(title)
    )
}

fn escaped(text: &str) -> String {
    printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_end_its_label() {
        assert_eq!(escaped("a\\\"]; b -> c\n&lt;"), r#"a\\\"]; b -> c\\n&amp;lt;"#);
    }
}
