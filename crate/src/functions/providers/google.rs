use crate::functions::call::{Call, Outcome, refuse};
use crate::functions::signature::*;
use crate::msg;

const ID: &[Parameter] = &[string("id")];

pub(super) const FUNCTIONS: &[Function] = &[
    textual("location_from_id", ID, |call| segment_after("locations/", call)),
    textual("name_from_id", ID, name_from_id),
    textual("project_from_id", ID, |call| segment_after("projects/", call)),
    textual("region_from_id", ID, |call| segment_after("regions/", call)),
    textual("region_from_zone", &[string("zone")], region_from_zone),
    textual("zone_from_id", ID, |call| segment_after("zones/", call)),
];

fn expected(name: &str, example: &str) -> Outcome {
    refuse(0, msg!("Write `{name}` in this form: `{example}`.", name, example))
}

/// The segment counts only if another slash follows it.
fn segment_after(collection: &str, call: &Call) -> Outcome {
    let segments = call.text(0).match_indices(collection).map(|(at, _)| &call.text(0)[at + collection.len()..]);
    match segments.filter_map(|rest| rest.split_once('/')).find(|(segment, _)| !segment.is_empty()) {
        Some((segment, _)) => call.string(segment),
        None => expected("id", &format!(".../{collection}NAME/...")),
    }
}

fn name_from_id(call: &Call) -> Outcome {
    match call.text(0).rsplit_once('/') {
        Some((_, name)) if !name.is_empty() => call.string(name),
        _ => expected("id", ".../NAME"),
    }
}

fn region_from_zone(call: &Call) -> Outcome {
    match call.text(0).rsplit_once('-') {
        Some((region, zone)) if zone.len() == 1 && region.contains('-') => call.string(region),
        _ => expected("zone", "us-central1-b"),
    }
}
