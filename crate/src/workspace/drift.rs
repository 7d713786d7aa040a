//! Changing or deleting an object in the made-up cloud, behind Terraform's back.

use super::Workspace;
use crate::address::{InstanceAddress, Mode};
use crate::base::{Diagnostics, Message, Sources, closest};
use crate::eval::constant;
use crate::msg;
use crate::schema::Fidelity;
use crate::state::{Drift, Object};
use crate::syntax::parse_expression;
use crate::value::{Type, Value, convert};

impl Workspace {
    pub fn delete_object(&mut self, address: &str) -> Result<(), Message> {
        self.cloud_object(address)?.drift = Some(Drift::Deleted);
        Ok(())
    }

    /// `name` is an attribute, or an entry of a map as in `tags.Owner`. Like that of `-var`, `text` is a plain string
    /// where a string is needed, and else an expression.
    pub fn change_object(&mut self, address: &str, name: &str, text: &str) -> Result<(), Message> {
        let object = self.cloud_object(address)?;
        let mut changed = match &object.drift {
            Some(Drift::Changed(attributes)) => attributes.entries().unwrap_or(&[]).to_vec(),
            _ => Vec::new(),
        };
        let current = Value::object([object.value.unmarked_deep().entries().unwrap_or(&[]), &changed].concat());
        let (name, key) = name.split_once('.').map_or((name, None), |(name, key)| (name, Some(key)));
        let names = || current.entries().unwrap_or(&[]).iter().map(|(name, _)| &**name);
        let absent =
            || msg!("This type of resource has no attribute `{name}`.", name).suggesting(closest(name, names()));
        let old = current.get(name).ok_or_else(absent)?;
        let ty = object.value.get(name).map_or(Type::Dynamic, Value::ty);
        let new = match key {
            Some(key) => with_entries(old, &[(key.into(), Value::string(text))]),
            None if ty == Type::String => Value::string(text),
            None => expression(text)?,
        };
        let new = convert(&new, &ty).map_err(|mismatch| mismatch.message())?;
        // AWS reports an object's tags twice: its own, and together with the provider's default ones.
        if let Some(all) = current.get("tags_all").filter(|_| name == "tags") {
            let defaults = all.entries().unwrap_or(&[]).iter().filter(|(key, _)| old.get(key).is_none());
            changed.push((
                "tags_all".into(),
                with_entries(&Value::object(defaults.cloned().collect()), new.entries().unwrap_or(&[])),
            ));
        }
        changed.push((name.into(), new));
        object.drift = Some(Drift::Changed(Value::object(changed)));
        Ok(())
    }

    /// The objects that a cloud would hold, and that are still there.
    pub fn cloud_objects(&self) -> impl Iterator<Item = (&InstanceAddress, &Object)> {
        self.state.objects.iter().filter(|(address, object)| {
            address.resource().mode == Mode::Managed
                && object.schema.fidelity != Fidelity::Exact
                && object.drift != Some(Drift::Deleted)
        })
    }

    fn cloud_object(&mut self, address: &str) -> Result<&mut Object, Message> {
        let found = self.cloud_objects().map(|(each, _)| each).find(|each| each.to_string() == address).cloned();
        self.open.loaded = None;
        found.and_then(|address| self.state.objects.get_mut(&address)).ok_or_else(|| {
            msg!(
                "The cloud holds nothing for `{address}`. Only applied resources of a cloud's provider are there.",
                address
            )
        })
    }
}

fn with_entries(map: &Value, entries: &[(crate::base::Str, Value)]) -> Value {
    Value::object([map.entries().unwrap_or(&[]), entries].concat())
}

fn expression(text: &str) -> Result<Value, Message> {
    let mut errors = Diagnostics::default();
    let expr = errors.ok(parse_expression(&Sources::default().add("<value>", text.into())));
    let value = expr.map(|expr| constant(&expr, None, &mut errors)).unwrap_or_else(Value::dynamic);
    errors.first().map_or(Ok(value), |error| Err(error.detail.clone()))
}
