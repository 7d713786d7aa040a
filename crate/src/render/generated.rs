//! The blocks that `-generate-config-out` writes for imported objects.

use crate::plan::Plan;
use crate::schema::{AttributeSchema, BlockSchema, Nesting};
use crate::syntax::{laid_out, literal, quoted_literal};
use crate::value::Value;

const HEADING: &str =
    "# __generated__ by Terraform\n# Please review these resources and move them into your main configuration files.\n";

/// Nothing if every import has its block.
pub fn generated_config(plan: &Plan) -> Option<String> {
    let mut text = String::new();
    for change in &plan.changes {
        let Some(importing) = change.importing.as_ref().filter(|importing| importing.generates_config) else {
            continue;
        };
        let resource = change.address.resource();
        let [id, kind, name] = [&importing.id, &resource.kind, &resource.name].map(|text| quoted_literal(text));
        let body = body(&change.schema.block, &change.after, true);
        text += &format!("\n# __generated__ by Terraform from {id}\nresource {kind} {name} {{\n{body}}}\n");
    }
    (!text.is_empty()).then(|| laid_out(&format!("{HEADING}{text}")))
}

fn body(schema: &BlockSchema, object: &Value, is_top: bool) -> String {
    let mut text = String::new();
    for AttributeSchema { name, computed, .. } in
        schema.attributes.iter().filter(|each| each.is_settable() && !each.deprecated)
    {
        let Some(value) = object.get(name).filter(|_| !(is_top && *computed && matches!(&**name, "id" | "tags_all")))
        else {
            continue;
        };
        // The older provider library stores what is not set as empty, and may refuse that as an argument.
        let is_blank = value.as_str().is_some_and(|text| text.is_empty());
        let is_unset =
            is_blank || value.size() == Some(0) || value.as_number().is_some_and(|number| number.signum() == 0);
        match value {
            _ if value.is_sensitive() => text += &format!("{name} = null # sensitive\n"),
            _ if is_unset && *computed && schema.attribute(name).is_some_and(|each| each.default.is_none()) => {}
            _ if is_blank => text += &format!("{name} = null\n"),
            _ => text += &format!("{name} = {}\n", literal(value)),
        }
    }
    for nested in schema.blocks.iter().filter(|nested| !nested.deprecated) {
        let Some(all) = object.get(&nested.name).filter(|all| !all.is_null()) else { continue };
        let blocks =
            if nested.nesting == Nesting::Single { std::slice::from_ref(all) } else { all.items().unwrap_or(&[]) };
        text.extend(
            blocks.iter().map(|block| format!("{} {{\n{}}}\n", nested.name, body(&nested.block, block, false))),
        );
    }
    text
}
