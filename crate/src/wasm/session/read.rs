//! Reads what the page sends. Serde's deserialiser would add its error messages, and so float printing, to the first
//! download.

use js_sys::{Array, Reflect};
use wasm_bindgen::{JsValue, throw_str};

use crate::base::{CollectVec, Files};
use crate::view::{
    Baseline, EnvironmentVariable, ListChange, ListPages, Project, ProjectOptions, Snapshot, VariableOption,
};

pub fn project(value: &JsValue) -> Project {
    let options = field(value, "options");
    let variable = |each| EnvironmentVariable { name: text(&each, "name"), value: text(&each, "value") };
    let option = |each| VariableOption { flag: text(&each, "flag"), value: text(&each, "value") };
    Project {
        files: files(value, "files"),
        options: ProjectOptions {
            env: items(&field(&options, "env")).map(variable).collect_vec(),
            args: items(&field(&options, "args")).map(option).collect_vec(),
        },
    }
}

pub fn baseline(value: &JsValue) -> Baseline {
    let Project { files: applied, options } = project(value);
    let snapshot = Some(field(value, "snapshot")).filter(JsValue::is_object);
    let snapshot = snapshot.map(|it| Snapshot { state: text(&it, "state"), written: files(&it, "written") });
    Baseline { files: applied, options, snapshot }
}

pub fn list_pages(value: &JsValue) -> ListPages {
    ListPages(items(value).map(|pair| (text(&pair, "0"), number(&pair, "1") as usize)).collect_vec())
}

pub fn list_change(value: &JsValue) -> ListChange {
    ListChange {
        variable: text(value, "variable"),
        kind: text(value, "kind"),
        at: number(value, "at") as usize,
        label: text(value, "label"),
        name: field(value, "name").as_string().unwrap_or_default(),
        by: field(value, "by").as_f64().unwrap_or_default() as i32,
        may_apply: field(value, "mayApply").is_truthy(),
    }
}

fn files(value: &JsValue, name: &str) -> Files {
    let mut files = Files::default();
    items(&field(value, name)).for_each(|entry| files.write(&text(&entry, "0"), text(&entry, "1")));
    files
}

fn items(iterable: &JsValue) -> impl Iterator<Item = JsValue> + use<> {
    Array::from(iterable).into_iter()
}

fn field(value: &JsValue, name: &str) -> JsValue {
    Reflect::get(value, &name.into()).unwrap_or_default()
}

fn text(value: &JsValue, name: &str) -> String {
    field(value, name).as_string().unwrap_or_else(|| mismatch(name))
}

fn number(value: &JsValue, name: &str) -> f64 {
    field(value, name).as_f64().unwrap_or_else(|| mismatch(name))
}

/// The page is checked against the declared types, so this is a bug.
fn mismatch(name: &str) -> ! {
    throw_str(&format!("`{name}` does not have its declared type"))
}
