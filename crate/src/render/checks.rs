//! The `checks` of `show -json`: how the rules of each declaration came out.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::configuration::plain;
use crate::address::Mode;
use crate::config::Rule;
use crate::graph::{Declaration, Graph, NodeId};
use crate::plan::{Plan, Verdict};

pub(super) fn checks(graph: &Graph, plan: &Plan) -> Vec<Json> {
    let mut by_rule: BTreeMap<_, Vec<&Verdict>> = BTreeMap::new();
    plan.verdicts
        .iter()
        .for_each(|verdict| by_rule.entry((verdict.module.path(), verdict.rule)).or_default().push(verdict));
    let mut all = Vec::new();
    for node in 0..graph.nodes.len() {
        let Some((mut address, rules)) = checkable(graph, node).filter(|(_, rules)| !rules.is_empty()) else {
            continue;
        };
        let (place, name) = (graph.place_of(node), graph.name(node));
        let verdicts = rules.iter().filter_map(|rule| by_rule.get(&(place.path.clone(), rule.span))).flatten();
        let mut verdicts: Vec<&Verdict> = verdicts.copied().collect();
        verdicts.sort_by_key(|verdict| (&verdict.module, &verdict.key));
        let instances = verdicts.chunk_by(|a, b| (&a.module, &a.key) == (&b.module, &b.key));
        let instances: Json = instances.map(|verdicts| instance(&name[place.prefix().len()..], verdicts)).collect();
        if !place.path.is_empty() {
            address["module"] = place.prefix().trim_end_matches('.').into();
        }
        address["to_display"] = name.into();
        let mut check = json!({ "address": address, "status": status(&verdicts) });
        if !verdicts.is_empty() {
            check["instances"] = instances;
        }
        all.push(check);
    }
    all.sort_by_cached_key(|check| check["address"]["to_display"].to_string());
    all
}

fn checkable(graph: &Graph, node: NodeId) -> Option<(Json, Vec<&Rule>)> {
    let module = &graph.place_of(node).module;
    let named = |kind: &str, name: &str| json!({ "kind": kind, "name": name });
    Some(match graph.nodes[node].declaration {
        Declaration::Variable(at) => {
            (named("var", &module.variables[at].name), module.variables[at].validations.iter().collect())
        }
        Declaration::Output(at) => {
            (named("output_value", &module.outputs[at].name), module.outputs[at].preconditions.iter().collect())
        }
        Declaration::Check(at) => {
            (named("check", &module.checks[at].name), module.checks[at].assertions.iter().collect())
        }
        Declaration::Resource(at) => {
            let (resource, lifecycle) = (&module.resources[at].address, &module.resources[at].lifecycle);
            let mode = if resource.mode == Mode::Managed { "managed" } else { resource.mode.keyword() };
            let address = json!({ "kind": "resource", "mode": mode, "type": &*resource.kind, "name": &*resource.name });
            (address, lifecycle.preconditions.iter().chain(&lifecycle.postconditions).collect())
        }
        _ => return None,
    })
}

fn instance(name: &str, verdicts: &[&Verdict]) -> Json {
    let Verdict { module, key, .. } = verdicts[0];
    let mut address = json!({ "to_display": format!("{}{name}{key}", module.prefix()) });
    key.to_value().iter().for_each(|key| address["instance_key"] = plain(key));
    if !module.is_root() {
        address["module"] = module.to_string().into();
    }
    let mut instance = json!({ "address": address, "status": status(verdicts) });
    let failed = verdicts.iter().filter(|verdict| verdict.holds == Some(false));
    let problems: Vec<Json> =
        failed.filter_map(|verdict| Some(json!({ "message": verdict.message.as_deref()? }))).collect();
    if !problems.is_empty() {
        instance["problems"] = problems.into();
    }
    instance
}

fn status(verdicts: &[&Verdict]) -> &'static str {
    let any = |holds| verdicts.iter().any(|verdict| verdict.holds == holds);
    [(Some(false), "fail"), (None, "unknown")]
        .into_iter()
        .find(|(holds, _)| any(*holds))
        .map_or("pass", |(_, word)| word)
}
