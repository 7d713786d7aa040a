//! Tells a project that has taken the place of the applied one from an edit of it.

use std::collections::BTreeSet;

use super::{Run, Session};

impl Session {
    /// Whether the configuration declares something, and nothing that the applied one declared.
    pub fn is_new_project(&self) -> bool {
        let (now, applied) = (declared(self.latest()), self.base().run.as_ref().map(declared).unwrap_or_default());
        // A `moved` or `removed` block is there to speak of the state.
        let mut roots = self.latest().config.iter().map(|config| &config.root);
        let speaks_of_state = roots.any(|root| !root.moved.is_empty() || !root.removed.is_empty());
        !now.is_empty() && !applied.is_empty() && now.is_disjoint(&applied) && !speaks_of_state
    }
}

fn declared(run: &Run) -> BTreeSet<String> {
    let is_readable = !run.diagnostics.iter().any(|diagnostic| diagnostic.syntax);
    let Some(root) = run.config.as_ref().filter(|_| is_readable).map(|config| &config.root) else {
        return BTreeSet::new();
    };
    let variables = root.variables.iter().map(|variable| format!("var.{}", variable.name));
    let locals = root.locals.iter().map(|local| format!("local.{}", local.name.text));
    let outputs = root.outputs.iter().map(|output| format!("output.{}", output.name));
    let calls = root.calls.iter().map(|call| format!("module.{}", call.name));
    let resources = root.resources.iter().map(|block| block.address.to_string());
    variables.chain(locals).chain(outputs).chain(calls).chain(resources).collect()
}
