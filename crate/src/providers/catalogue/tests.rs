//! A slip in the catalogue or its rules would make a type count as unknown, so these tests read all of it.

use std::collections::BTreeMap;
use std::path::Path;

use super::*;

fn known(mode: Mode, kind: &str) -> Rc<KnownType> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../www/public/catalogue");
    set_supplier(Box::new(move |file| std::fs::read_to_string(folder.join(file)).ok()));
    let Lookup::Found(known) = find(mode, kind) else { panic!("{}{kind} can't be read", mode.prefix()) };
    known
}

fn every_type() -> Vec<Rc<KnownType>> {
    known(Mode::Managed, "aws_vpc");
    let mut all = BTreeMap::new();
    for mode in [Mode::Managed, Mode::Data, Mode::Ephemeral, Mode::Action] {
        for kind in PROVIDERS.iter().flat_map(|provider| names(mode, provider)) {
            all.entry((mode, kind.clone())).or_insert_with(|| known(mode, &kind));
        }
    }
    all.into_values().collect()
}

#[test]
fn every_type_can_be_read_and_its_defaults_fit() {
    let all = every_type();
    assert!(all.len() > 5_000);
    for known in all {
        for entry in known.members.iter().filter(|entry| entry.default.is_some() && !entry.is_block()) {
            let attribute = known.schema.block.attribute(&entry.name).unwrap();
            assert!(attribute.default.is_some(), "{}: {}", known.kind, entry.name);
        }
    }
}

#[test]
fn every_rule_is_about_something_that_exists() {
    for provider in ["aws", "azurerm", "google", "scaleway", "random"] {
        for (key, own) in &rules::of(provider)[0].types {
            let modes = [Mode::Data, Mode::Ephemeral, Mode::Action, Mode::Managed];
            let known = modes.into_iter().find_map(|mode| Some(known(mode, key.strip_prefix(mode.prefix())?))).unwrap();
            for path in own.members.keys() {
                let mut members = &known.members;
                for name in path.split('.') {
                    let entry = members.get(name).unwrap_or_else(|| panic!("{key} has no {path}"));
                    let others = [&entry.conflicts, &entry.either, &entry.needs, &entry.with, &entry.follows];
                    for other in others.into_iter().flatten().filter(|other| *other != "*" && !path.contains('.')) {
                        assert!(members.get(other).is_some(), "{key} has no {other}");
                    }
                    assert!(entry.forms.iter().all(|form| !rules::form(form).is_empty()), "{key}: {path}");
                    members = &entry.inside;
                }
            }
        }
    }
}

#[test]
fn the_versions_are_those_of_the_indexes() {
    for provider in PROVIDERS {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../www/public/catalogue/{provider}/index.json"));
        let index: Json = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
        assert_eq!(index["version"].as_str(), version_of(provider));
    }
}
