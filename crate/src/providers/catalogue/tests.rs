//! The catalogue is read leniently, so these tests are what catches a slip in it.

use super::*;
use crate::value::{Type, convert};

const GUIDE: &str = include_str!("../../../../docs/reference/providers.md");

fn every_type() -> Vec<(Mode, Entry)> {
    let of = |mode| names(mode).into_iter().map(move |kind| (mode, find(mode, kind).unwrap()));
    of(Mode::Managed).chain(of(Mode::Data)).collect()
}

fn visit(entry: &Entry, check: &dyn Fn(&Entry, &Entry)) {
    for child in &entry.children {
        check(entry, child);
        visit(child, check);
    }
}

#[test]
fn every_line_has_a_type_that_its_default_fits() {
    for (_, entry) in every_type() {
        visit(&entry, &|_, line| {
            assert!(line.nesting().is_some() || line.ty().is_some(), "{}: {}", entry.name, line.name);
            if let Some(default) = &line.default {
                assert_eq!(convert(default, &line.ty().unwrap_or(Type::Dynamic)).ok().as_ref(), Some(default));
            }
        });
    }
}

#[test]
fn every_word_is_in_the_guide() {
    for (_, entry) in every_type() {
        visit(&entry, &|_, line| {
            for (word, _) in line.words.iter().filter(|(word, _)| !word.contains('(')) {
                let is_described = GUIDE.contains(&format!("`{word}`")) || GUIDE.contains(&format!("`{word}="));
                assert!(is_described, "{}: {} {word}", entry.name, line.name);
            }
        });
    }
}

#[test]
fn every_rule_is_about_something_that_exists() {
    fn assert_within(rules: &Entry, entry: &Entry) {
        for rule in &rules.children {
            assert_within(
                rule,
                entry.child(rule.name).unwrap_or_else(|| panic!("{} has no {}", entry.name, rule.name)),
            );
        }
    }
    for (mode, entry) in every_type() {
        for rules in entries((word(mode), entry.name)) {
            assert_within(&rules, &entry);
            visit(&rules, &|parent, line| {
                let lists =
                    ["conflicts", "either", "needs", "with", "follows"].into_iter().flat_map(|word| line.options(word));
                for other in lists.filter(|other| *other != "*" && parent.name == entry.name) {
                    assert!(entry.child(other).is_some(), "{} has no {other}", entry.name);
                }
            });
        }
    }
}

#[test]
fn every_catalogued_resource_makes_up_an_id() {
    for (_, entry) in every_type().iter().filter(|(mode, entry)| *mode == Mode::Managed && !entry.has("exact")) {
        assert!(entry.child("id").unwrap().template.is_some(), "{}", entry.name);
    }
}

#[test]
fn every_form_exists_and_has_sound_rules() {
    for (_, entry) in every_type() {
        visit(&entry, &|_, line| {
            for name in line.options("form") {
                assert!(form(name).next().is_some(), "{}: there is no form {name}", entry.name);
                for (rule, argument, _) in form(name) {
                    assert!(GUIDE.contains(&format!("`{rule}")), "{name}: {rule}");
                    for pattern in argument.split(' ').skip(1).filter(|_| rule == "like") {
                        assert!(regex::Regex::new(pattern).is_ok(), "{name}: {pattern}");
                    }
                }
            }
        });
    }
}
