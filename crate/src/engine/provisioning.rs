//! Evaluating provisioners, after an object is created or before it is destroyed.

use super::applying::Applier;
use super::references::Offers;
use super::{Evaluation, Site};
use crate::address::{InstanceAddress, Subject, references};
use crate::base::{Diagnostic, Diagnostics, Span};
use crate::config::{Provisioner, Provisioning, ResourceBlock};
use crate::eval::{Evaluator, Scope};
use crate::plan::Progress;
use crate::providers::{ProvisionerType, connection_schema};
use crate::schema::decode;
use crate::value::{Marks, Value};

/// What a provisioner sees. Its own block has no value yet, and at a destroy its module may have none either.
pub(super) struct Provisioned<'a> {
    pub site: Site<'a>,
    pub address: &'a InstanceAddress,
    /// The instances of its block that exist so far.
    pub block: Option<Value>,
    pub module_path: &'a str,
}

impl Scope for Provisioned<'_> {
    fn lookup(&self, subject: &Subject, span: Span) -> Result<Value, Diagnostic> {
        match (subject, &self.block) {
            (Subject::Resource(resource), Some(block)) if resource == self.address.resource() => Ok(block.clone()),
            (Subject::Path(name), _) if **name == *"module" => Ok(Value::string(self.module_path)),
            _ => self.site.lookup(subject, span),
        }
    }

    fn required_provider(&self, name: &str) -> Option<&str> {
        self.site.required_provider(name)
    }
}

/// Its type, its arguments and those of its connection.
fn decoded(
    step: &Provisioner,
    evaluator: &mut Evaluator,
    diagnostics: &mut Diagnostics,
) -> Option<(ProvisionerType, Value, Option<Value>)> {
    let errors = diagnostics.errors();
    let kind = diagnostics.ok(ProvisionerType::named(&step.kind))?;
    let config = decode(&step.body, &kind.schema(), evaluator, diagnostics);
    let connection = step.connection.as_ref().map(|body| decode(body, &connection_schema(), evaluator, diagnostics));
    (diagnostics.errors() == errors).then_some((kind, config, connection))
}

/// Stops at the first provisioner that is wrong, as Terraform does.
pub(super) fn validate(site: Site, block: &ResourceBlock, diagnostics: &mut Diagnostics) -> Option<()> {
    let mut offers = Offers::inside(&block.repetition);
    offers.self_block = Some(block);
    for step in &block.provisioning.steps {
        site.check(&step.expressions().flat_map(|expr| references(expr, &[])).collect::<Vec<_>>(), offers, diagnostics)
            .then_some(())?;
        let (kind, config, _) = decoded(step, &mut site.evaluator(), diagnostics)?;
        diagnostics.ok(kind.validate(&config))?;
    }
    Some(())
}

/// The provisioners of an object's block or else of its `removed` block, and the path of the module that has them.
pub(super) fn declared_for<'a>(
    evaluation: &'a Evaluation,
    address: &InstanceAddress,
) -> Option<(&'a Provisioning, &'a str)> {
    let graph = evaluation.graph();
    match graph.declaration_of(&address.block) {
        Some(node) => Some((&graph.resource(node)?.provisioning, &graph.place_of(node).module.path)),
        None => super::removed::blocks_about(graph, address)
            .next()
            .map(|(module, removed)| (&removed.provisioning, &*module.path)),
    }
}

impl Applier<'_> {
    /// Nothing if one of them failed, and may not.
    pub(super) fn provision(
        &mut self,
        provisioning: &Provisioning,
        at_destroy: bool,
        scope: &Provisioned,
    ) -> Option<()> {
        for step in provisioning.steps.iter().filter(|step| step.at_destroy == at_destroy) {
            let evaluator = &mut Evaluator::new(scope, scope.site.evaluation.host());
            let (kind, config, connection) = decoded(step, evaluator, &mut self.walk.diagnostics)?;
            let (mut lines, outcome) = kind.rehearse(&config, connection.as_ref());
            let host = connection.as_ref().and_then(|connection| connection.get("host"));
            if (config.deep_marks() | host.map_or(Marks::NONE, Value::marks)).has(Marks::SENSITIVE | Marks::EPHEMERAL) {
                lines = vec!["(not shown, since it holds a sensitive or ephemeral value)".into()];
            }
            self.report(scope.address, Progress::Provisioned(step.kind.clone(), lines));
            if !step.continues_on_failure {
                self.walk.diagnostics.ok(outcome.map_err(|failure| failure.at(step.span)))?;
            }
        }
        Some(())
    }
}
