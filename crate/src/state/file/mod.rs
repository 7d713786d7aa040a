//! `terraform.tfstate`, version 4.

mod read;
mod write;

pub use read::from_file;

use crate::value::{PathStep, Type};

fn part_type<'a>(ty: &'a Type, step: &PathStep) -> Option<&'a Type> {
    match (ty, step) {
        (Type::Tuple(elements), PathStep::Index(at)) => elements.get(*at),
        (Type::Object(_), PathStep::Key(name)) => ty.attribute(name).map(|attribute| &attribute.ty),
        _ => ty.element(),
    }
}
