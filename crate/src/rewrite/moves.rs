//! The moves that a plan would make, as text to take elsewhere: `moved` blocks, or `terraform state mv` commands.

use super::write::moved_blocks;
use crate::address::{Endpoint, InstanceAddress};
use crate::plan::Plan;

pub struct PendingMoves(Vec<(Endpoint, Endpoint)>);

impl PendingMoves {
    /// One for each object, in an order in which no object lands on another that has yet to leave.
    pub fn of(plan: &Plan) -> PendingMoves {
        let mut waiting: Vec<_> = plan
            .changes
            .iter()
            .filter_map(|change| Some((change.previous_address.as_ref()?, &change.address)))
            .collect();
        waiting.sort();
        let mut moves = Vec::new();
        while !waiting.is_empty() {
            let is_occupied = |to: &InstanceAddress| waiting.binary_search_by(|(from, _)| (*from).cmp(to)).is_ok();
            let (blocked, free): (Vec<_>, Vec<_>) = waiting.iter().copied().partition(|(_, to)| is_occupied(to));
            // Terraform refuses moves that form a cycle, so some object is always free to go.
            waiting = if free.is_empty() { Vec::new() } else { blocked };
            moves.extend(free.into_iter().map(|(from, to)| (endpoint(from), endpoint(to))));
        }
        PendingMoves(moves)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn blocks(&self) -> String {
        if self.0.is_empty() { String::new() } else { moved_blocks(&self.0) + "\n" }
    }

    pub fn for_sh(&self) -> String {
        self.commands(|address| format!("'{}'", address.replace('\'', r"'\''")))
    }

    /// For PowerShell 7.3 and later, which hand double quotes to a program as they are. It takes curly quotes for plain ones.
    pub fn for_powershell(&self) -> String {
        let doubled = |sign: char| std::iter::repeat_n(sign, if "'‘’‚‛".contains(sign) { 2 } else { 1 });
        self.commands(|address| format!("'{}'", address.chars().flat_map(doubled).collect::<String>()))
    }

    fn commands(&self, quote: impl Fn(&str) -> String) -> String {
        let command = |(from, to): &(Endpoint, Endpoint)| {
            format!("terraform state mv {} {}\n", quote(&from.to_string()), quote(&to.to_string()))
        };
        self.0.iter().map(command).collect()
    }
}

fn endpoint(address: &InstanceAddress) -> Endpoint {
    Endpoint { module: address.module().clone(), resource: Some((address.resource().clone(), address.key.clone())) }
}
