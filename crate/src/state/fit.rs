//! Fitting stored attributes to a schema, which may be of another version of the provider.

use crate::base::Str;
use crate::schema::BlockSchema;
use crate::value::json_document::read_type;
use crate::value::{PathStep, Type, Value, convert};

/// What the schema lacks is dropped. What is missing gets its default, and what doesn't fit is null.
/// `is_wrapped` says that each value of open type comes together with its type, as in a file.
pub fn fitted(schema: &BlockSchema, object: &Value, is_wrapped: bool) -> Value {
    let attributes = schema.attributes.iter().map(|attribute| {
        let value = match object.get(&attribute.name) {
            Some(stored) if attribute.open || (!is_wrapped && attribute.ty.has_dynamic()) => Some(stored.clone()),
            Some(stored) => typed(stored, &attribute.ty),
            None => attribute.default.clone(),
        };
        (attribute.name.clone(), value.unwrap_or_else(|| Value::null(attribute.ty.clone())))
    });
    let blocks = schema.blocks.iter().map(|nested| {
        let stored = object.get(&nested.name).filter(|stored| stored.size().is_some());
        let objects = stored.map_or(&[][..], |stored| stored.items().unwrap_or(std::slice::from_ref(stored)));
        let objects = objects.iter().map(|object| (Str::default(), fitted(&nested.block, object, is_wrapped)));
        (nested.name.clone(), nested.collect(objects.collect()))
    });
    Value::object(attributes.chain(blocks).collect())
}

/// An object's `value` and `type`, as one value.
pub(super) fn unwrapped(both: &Value) -> Option<Value> {
    typed(both.get("value")?, &read_type(both.get("type")?)?)
}

/// Attributes that the type lacks are dropped, and those that the JSON lacks are null.
pub(super) fn typed(json: &Value, ty: &Type) -> Option<Value> {
    let value = match ty {
        _ if json.is_null() => return Some(Value::null(ty.clone())),
        Type::Dynamic => return unwrapped(json),
        Type::Object(attributes) => {
            json.entries()?;
            let absent = Value::null(Type::Dynamic);
            let read = |name: &Str, ty| Some((name.clone(), typed(json.get(name).unwrap_or(&absent), ty)?));
            return attributes
                .iter()
                .map(|field| read(&field.name, &field.ty))
                .collect::<Option<_>>()
                .map(Value::object);
        }
        _ => {
            let mut fits = true;
            let parts = json.map_children(&mut |step, child| {
                let part = part_type(ty, &step).and_then(|ty| typed(child, ty));
                fits &= part.is_some();
                part.unwrap_or_else(|| child.clone())
            });
            fits.then_some(parts)?
        }
    };
    convert(&value, ty).ok()
}

pub(super) fn part_type<'a>(ty: &'a Type, step: &PathStep) -> Option<&'a Type> {
    match (ty, step) {
        (Type::Tuple(elements), PathStep::Index(at)) => elements.get(*at),
        (Type::Object(_), PathStep::Key(name)) => ty.attribute(name).map(|attribute| &attribute.ty),
        _ => ty.element(),
    }
}
