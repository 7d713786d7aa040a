//! The `configuration` of `show -json`.

use serde_json::{Map, Value as Json, json};

use crate::address::{Mode, Reference, Subject, references};
use crate::base::{Diagnostics, Sources};
use crate::config::{Module, ModuleCall, Repetition, ResourceBlock};
use crate::engine::Evaluation;
use crate::eval::constant;
use crate::graph::{Declaration, Graph, PlaceId};
use crate::providers::source_of;
use crate::schema::{BlockSchema, Nesting};
use crate::syntax::{Body, Expr, ExprKind, StepKind, literal};
use crate::value::{Value, json::encode};

pub(super) fn configuration(evaluation: &Evaluation) -> Json {
    let mut writer = Writer { evaluation, graph: evaluation.graph(), providers: Map::new() };
    let root = writer.module(0);
    object([("provider_config", writer.providers.into()), ("root_module", root)])
}

/// Terraform leaves out the fields that are null, false or empty.
fn object<const N: usize>(fields: [(&str, Json); N]) -> Json {
    let is_empty = |json: &Json| [json!(null), json!(false), json!([]), json!({})].contains(json);
    fields.into_iter().filter(|(_, json)| !is_empty(json)).collect()
}

pub(super) fn plain(value: &Value) -> Json {
    serde_json::from_str(&encode(value)).unwrap_or_default()
}

fn expression(expr: &Expr) -> Json {
    let mut errors = Diagnostics::default();
    let value = constant(expr, None, &mut errors);
    if !errors.has_errors() {
        return json!({ "constant_value": plain(&value) });
    }
    object([("references", references(expr, &[]).iter().flatten().flat_map(leading_parts).collect())])
}

/// The reference, and then each shorter one down to its subject.
fn leading_parts(reference: &Reference) -> Vec<String> {
    let mut parts = vec![reference.subject.to_string()];
    for step in reference.rest {
        let written = match &step.kind {
            StepKind::Index(Expr { kind: ExprKind::Literal(key), .. }) => format!("[{}]", literal(key)),
            StepKind::Attribute(name) => format!(".{name}"),
            _ => break,
        };
        parts.push(format!("{}{written}", parts[parts.len() - 1]));
    }
    // The key of a module instance belongs to the subject.
    let is_keyed = matches!(reference.rest.first().map(|step| &step.kind), Some(StepKind::Index(_)));
    parts.into_iter().skip(usize::from(is_keyed && matches!(reference.subject, Subject::Module(_)))).rev().collect()
}

/// Like Terraform, it leaves out `dynamic` blocks.
fn expressions(body: &Body, schema: Option<&BlockSchema>) -> Json {
    let mut all: Map<_, _> =
        body.attributes.iter().map(|each| (each.name.text.to_string(), expression(&each.value))).collect();
    for block in body.blocks.iter().filter(|block| *block.kind.text != *"dynamic") {
        let (name, nested) = (block.kind.text.to_string(), schema.and_then(|schema| schema.nested(&block.kind.text)));
        let inner = expressions(&block.body, nested.map(|nested| &*nested.block));
        match nested.map(|nested| nested.nesting) {
            Some(Nesting::Single) => drop(all.insert(name, inner)),
            _ => all
                .entry(name)
                .or_insert(json!([]))
                .as_array_mut()
                .into_iter()
                .for_each(|list| list.push(inner.clone())),
        }
    }
    all.into()
}

fn repetition(repetition: &Repetition) -> [Json; 2] {
    let written = repetition.expression().map(expression).filter(|json| *json != json!({})).into();
    if matches!(repetition, Repetition::Count(_)) { [written, Json::Null] } else { [Json::Null, written] }
}

struct Writer<'a> {
    evaluation: &'a Evaluation,
    graph: &'a Graph,
    providers: Map<String, Json>,
}

impl Writer<'_> {
    fn sources(&self) -> &Sources {
        &self.evaluation.config().sources
    }

    fn texts(&self, exprs: &[Expr]) -> Json {
        exprs.iter().map(|expr| self.sources().text(expr.span)).collect()
    }

    fn module(&mut self, id: PlaceId) -> Json {
        let place = &self.graph.places[id];
        let module = &place.module;
        let required = module.required_providers.iter().map(|required| &required.name);
        for name in module.providers.iter().map(|block| &block.name).chain(required) {
            self.provider_key(id, name);
        }
        let outputs = module.outputs.iter().map(|output| {
            let mut fields = object([
                ("sensitive", output.sensitive.into()),
                ("depends_on", self.texts(&output.depends_on)),
                ("description", output.description.as_deref().into()),
            ]);
            fields["expression"] = expression(&output.value);
            (&*output.name, fields)
        });
        let outputs = outputs.collect();
        let variables = module.variables.iter().map(|variable| {
            let mut fields = object([
                ("description", variable.description.as_deref().into()),
                ("sensitive", variable.sensitive.into()),
            ]);
            variable.default.iter().for_each(|(default, _)| fields["default"] = plain(default));
            (&*variable.name, fields)
        });
        let mut blocks: Vec<_> =
            module.resources.iter().filter(|block| matches!(block.address.mode, Mode::Managed | Mode::Data)).collect();
        blocks.sort_by_key(|block| (block.address.mode == Mode::Data, &block.address));
        object([
            ("outputs", outputs),
            ("resources", blocks.into_iter().map(|block| self.resource(id, block)).collect()),
            (
                "module_calls",
                module
                    .calls
                    .iter()
                    .zip(&place.children)
                    .map(|(call, child)| (&*call.name, self.call(call, *child)))
                    .collect(),
            ),
            ("variables", variables.collect()),
        ])
    }

    fn resource(&mut self, place: PlaceId, block: &ResourceBlock) -> Json {
        let schema = self.evaluation.providers().resource_type(&block.address).map(|kind| kind.schema().clone());
        let provisioners = block
            .provisioning
            .steps
            .iter()
            .map(|step| object([("type", (*step.kind).into()), ("expressions", expressions(&step.body, None))]));
        let [count, for_each] = repetition(&block.repetition);
        object([
            ("address", block.address.to_string().into()),
            ("mode", if block.address.mode == Mode::Data { "data" } else { "managed" }.into()),
            ("type", (*block.address.kind).into()),
            ("name", (*block.address.name).into()),
            ("provider_config_key", self.provider_key(place, &block.provider).into()),
            ("provisioners", provisioners.collect()),
            ("expressions", expressions(&block.body, schema.as_ref().map(|schema| &*schema.block))),
            ("schema_version", schema.map_or(0, |schema| schema.version).into()),
            ("count_expression", count),
            ("for_each_expression", for_each),
            ("depends_on", self.texts(&block.depends_on)),
        ])
    }

    fn call(&mut self, call: &ModuleCall, child: PlaceId) -> Json {
        let [count, for_each] = repetition(&call.repetition);
        let mut fields = object([
            ("source", self.sources().text(call.source).trim_matches('"').into()),
            ("expressions", call.arguments.iter().map(|each| (&*each.name.text, expression(&each.value))).collect()),
            ("count_expression", count),
            ("for_each_expression", for_each),
            ("depends_on", self.texts(&call.depends_on)),
        ]);
        fields["module"] = self.module(child);
        fields
    }

    /// Lists the configuration that `name` means in a module: that of its block, or of the outermost module that uses it.
    fn provider_key(&mut self, user: PlaceId, name: &str) -> String {
        let graph = self.graph;
        let (place, name) = match graph.provider(user, name).map(|node| graph.nodes[node]) {
            Some(node) if let Declaration::Provider(at) = node.declaration => {
                (node.place, &*graph.places[node.place].module.providers[at].name)
            }
            _ => {
                let callers =
                    std::iter::successors(Some(user), |place| Some(graph.places[*place].caller.as_ref()?.place));
                (callers.filter(|place| uses(&graph.places[*place].module, name)).last().unwrap_or(user), name)
            }
        };
        let (module, address) = (&graph.places[place].module, graph.places[place].prefix());
        let address = address.trim_end_matches('.');
        let (plain_name, alias) = name.split_once('.').map_or((name, None), |(name, alias)| (name, Some(alias)));
        let key = if address.is_empty() { name.into() } else { format!("{address}:{name}") };
        let version = module.requirement(name).and_then(|required| required.version.as_ref());
        let fields = object([
            ("name", plain_name.into()),
            ("full_name", (*module.provider_source(name).unwrap_or_else(|| source_of(plain_name))).into()),
            ("alias", alias.into()),
            ("version_constraint", version.map(|(constraint, _)| &**constraint).into()),
            ("module_address", Some(address).filter(|address| !address.is_empty()).into()),
            ("expressions", module.provider_block(name).map(|block| expressions(&block.body, None)).into()),
        ]);
        self.providers.insert(key.clone(), fields);
        key
    }
}

fn uses(module: &Module, provider: &str) -> bool {
    module.requires(provider) || module.resources.iter().any(|block| *block.provider == *provider)
}
