//! Dependency order, and cycles.

use super::{Declaration, Graph, NodeId};
use crate::base::Diagnostic;
use crate::msg;

const LONGEST_LISTING: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Unseen,
    Open,
    Done,
}

/// Each position after those that it depends on, and otherwise in the order given. Fails with cycles that share no
/// member; in each, a member depends on the next. It keeps its own stack, since chains can be thousands long.
pub fn sort(dependencies: &[Vec<usize>]) -> Result<Vec<usize>, Vec<Vec<usize>>> {
    let mut visits = vec![Visit::Unseen; dependencies.len()];
    let mut order = Vec::with_capacity(dependencies.len());
    let mut cycles = Vec::new();
    let mut stack: Vec<(usize, usize)> = Vec::new();
    for start in 0..dependencies.len() {
        if visits[start] == Visit::Unseen {
            visits[start] = Visit::Open;
            stack.push((start, 0));
        }
        while let Some((node, followed)) = stack.last_mut() {
            let Some(&next) = dependencies[*node].get(*followed) else {
                visits[*node] = Visit::Done;
                order.push(*node);
                stack.pop();
                continue;
            };
            *followed += 1;
            match visits[next] {
                Visit::Unseen => {
                    visits[next] = Visit::Open;
                    stack.push((next, 0));
                }
                Visit::Open => {
                    let from = stack.iter().rposition(|(open, _)| *open == next).unwrap_or(0);
                    let cycle: Vec<usize> = stack.drain(from..).map(|(member, _)| member).collect();
                    cycle.iter().for_each(|member| visits[*member] = Visit::Done);
                    cycles.push(cycle);
                }
                Visit::Done => {}
            }
        }
    }
    if cycles.is_empty() { Ok(order) } else { Err(cycles) }
}

pub(super) fn describe(graph: &Graph, cycle: &[NodeId]) -> Diagnostic {
    let label = |node: &NodeId| match graph.nodes[*node].declaration {
        Declaration::Close => format!("{} (close)", graph.name(*node)),
        Declaration::Resource(_) | Declaration::Provider(_) => graph.name(*node),
        _ => format!("{} (expand)", graph.name(*node)),
    };
    let shown = &cycle[..cycle.len().min(LONGEST_LISTING)];
    let mut chain: Vec<String> = shown.iter().map(|node| graph.name(*node)).collect();
    chain.extend((cycle.len() > shown.len()).then(|| "…".into()));
    chain.push(graph.name(cycle[0]));
    let detail = msg!(
        "Each of these needs the next one first, so none can start: `{chain}`. A reference counts for the whole block, even if it reads one instance or sits in a branch that is not taken. Remove one of the references, or move the shared value into a local that both can read.",
        chain = chain.join(" → ")
    );
    let members = cycle.iter().copied().chain(entangled(graph, cycle)).take(LONGEST_LISTING);
    Diagnostic::error(&format!("Cycle: {}", members.map(|node| label(&node)).collect::<Vec<_>>().join(", ")), detail)
}

/// The other nodes that wait for the cycle while it waits for them.
fn entangled<'a>(graph: &'a Graph, cycle: &'a [NodeId]) -> impl Iterator<Item = NodeId> + 'a {
    let needed = graph.ancestors(cycle, &|_| false).into_iter();
    needed.filter(|node| !cycle.contains(node) && graph.ancestors(&[*node], &|_| false).contains(&cycle[0]))
}
