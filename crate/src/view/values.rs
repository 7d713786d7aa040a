//! Every variable, local and output of every module instance.

use serde::Serialize;
use tsify::Tsify;

use super::{Location, Session, ShownOrigin, ShownValue};
use crate::base::Span;
use crate::engine::{Evaluation, ModuleValues};
use crate::explain::origin_of;
use crate::graph::Declaration;

#[derive(Debug, Default, Serialize, Tsify)]
pub struct Values {
    pub rows: Vec<ValueRow>,
    /// How many match the filter.
    pub total: usize,
    /// They are those of the last text that could be evaluated.
    pub stale: bool,
    /// Nothing was planned, so resources have the values that were applied.
    pub unplanned: bool,
}

#[derive(Debug, Serialize, Tsify)]
pub struct ValueRow {
    /// Empty for the root.
    pub module: String,
    /// `var.size`, `local.names` or `output.url`.
    pub name: String,
    pub location: Location,
    /// None if an error kept it from having one.
    pub value: Option<ShownValue>,
}

struct Named<'a> {
    module: &'a ModuleValues,
    declaration: Declaration,
    name: String,
    span: Span,
}

impl Named<'_> {
    fn address(&self) -> String {
        self.module.address.prefix() + &self.name
    }
}

fn named_values(evaluation: &Evaluation) -> impl Iterator<Item = Named<'_>> {
    evaluation.modules().iter().flat_map(|module| {
        let mut found = Vec::new();
        let mut add = |declaration, prefix: &str, name: &str, span| {
            found.push(Named { module, declaration, name: [prefix, name].concat(), span });
        };
        for (at, variable) in module.module().variables.iter().enumerate() {
            add(Declaration::Variable(at), "var.", &variable.name, variable.span);
        }
        for (at, local) in module.module().locals.iter().enumerate() {
            add(Declaration::Local(at), "local.", &local.name.text, local.name.span);
        }
        for (at, output) in module.module().outputs.iter().enumerate() {
            add(Declaration::Output(at), "output.", &output.name, output.span);
        }
        found
    })
}

impl Session {
    /// The first `count` whose address contains `filter`. Secrets are shown for the addresses in `revealed`.
    pub fn values(&self, filter: &str, count: usize, revealed: &[String]) -> Values {
        let Some((run, evaluation)) = self.valued() else { return Values::default() };
        let (stale, unplanned) = (!std::ptr::eq(run, self.latest()), run.is_unplanned());
        let mut values = Values { stale, unplanned, ..Values::default() };
        let filter = filter.trim().to_ascii_lowercase();
        for named in named_values(evaluation) {
            if !filter.is_empty() && !named.address().to_ascii_lowercase().contains(&filter) {
                continue;
            }
            values.total += 1;
            if values.rows.len() < count {
                let value = named.module.value(named.declaration);
                values.rows.push(ValueRow {
                    value: value.map(|value| ShownValue::new(value, revealed.contains(&named.address()))),
                    module: named.module.address.to_string(),
                    location: Location::new(named.span, &run.sources),
                    name: named.name,
                });
            }
        }
        values
    }

    pub fn value_origin(&self, address: &str) -> Option<ShownOrigin> {
        let (run, evaluation) = self.valued()?;
        let named =
            named_values(evaluation).find(|named| address.ends_with(&named.name) && named.address() == address)?;
        Some(ShownOrigin::new(&origin_of(evaluation, named.module, named.declaration)?, &run.sources))
    }

    fn valued(&self) -> Option<(&super::Run, &Evaluation)> {
        [Some(self.latest()), self.shown()].into_iter().flatten().find_map(|run| Some((run, run.with_values()?)))
    }
}
