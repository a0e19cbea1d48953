//! Drawings for Graphviz. Labels are quoted and escaped, so names from the input stay text.

use super::table::printable;
use crate::asm::Function;
use crate::cfg::Cfg;
use crate::rules::Graph;

/// The blocks of a function with their instructions. Edges that close a loop are dashed.
pub fn cfg_dot(function: &Function) -> String {
    let cfg = Cfg::new(function);
    let mut dot = open(&function.name, "shape=box");
    for (id, block) in function.blocks.iter().enumerate() {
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

/// An e-graph, with a dotted box around each class. Edges are numbered by argument.
pub fn egraph_dot(title: &str, graph: &Graph) -> String {
    let mut classes: Vec<_> = graph.classes().collect();
    classes.sort_by_key(|class| class.id);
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
