//! The lists that could give a family its keys: the one that it counts, another that it reads, or several together.

use super::counts::Axis;
use super::family::Family;
use super::forcing::Prober;
use super::member::{Limit, Member};
use crate::base::{Sources, Str};
use crate::explain::label::{has_word, is_prose, is_scalar};
use crate::rewrite::list::ListFinder;
use crate::rewrite::syntax::{compact, is_count_index, whole_block};
use crate::syntax::{Expr, is_identifier, parse_expression};
use crate::value::Value;

/// The entries of such a list are often repeated, even if they all differ today.
const REPEATING: [&str; 4] = ["port", "protocol", "role", "type"];

/// The family over each, the best first: the objects should be made from it, and it should hold no descriptions.
pub fn spellings<'a>(family: &Family<'a>, sources: &Sources, finder: &ListFinder, prober: &Prober) -> Vec<Family<'a>> {
    let [Axis::List(own)] = &family.axes[..] else { return vec![family.clone()] };
    let code = |list: &Expr| compact(sources, list.span);
    let sizes = |list: &Expr| family.sites.iter().map(|site| finder.evaluate(site, list)?.size()).collect::<Vec<_>>();
    let mut lists = vec![own.clone()];
    for read in family.members.iter().flat_map(Member::reads).filter(|read| is_count_index(read.key)) {
        let list = read.collection;
        if lists.iter().all(|known| code(known) != code(&list))
            && whole_block(&list).is_none()
            && sizes(&list) == sizes(own)
        {
            lists.push(list);
        }
    }
    if lists.len() == 1 {
        return vec![family.clone()];
    }
    let is_forcing = |list: &&Expr| !prober.replaced_by(family, list, &Value::tuple(Vec::new()), &[]).is_empty();
    let forcing: Vec<Expr> = lists.iter().filter(is_forcing).filter(|list| !is_prose(&code(list))).cloned().collect();
    // The counted list may reach the objects in other ways than by a read, such as through a local value.
    let is_own_read = family.members.iter().flat_map(Member::reads).any(|read| code(&read.collection) == code(own));
    let makes_objects =
        |list: &Expr| forcing.iter().any(|other| other.span == list.span) || (list.span == own.span && !is_own_read);
    lists.sort_by_key(|list| (is_prose(&code(list)), !makes_objects(list)));

    let over = |list: &Expr| {
        let mut other = Family { axes: vec![Axis::List(list.clone())], ..family.clone() };
        let limit = Limit { code: format!("length({})", sources.text(own.span)), is_lenient: false };
        if list.span != own.span {
            other.members.iter_mut().for_each(|member| _ = member.limit.get_or_insert_with(|| limit.clone()));
        }
        other
    };
    let mut all: Vec<Family> = lists.iter().map(over).collect();
    let place = if has_word(&code(&lists[0]), &REPEATING) { 0 } else { forcing.len() };
    all.splice(place..place, zipped(family, own, &forcing, sources, finder));
    all
}

/// The family over one list of objects, which has an attribute for each of `lists`.
fn zipped<'a>(
    family: &Family<'a>,
    own: &Expr,
    lists: &[Expr],
    sources: &Sources,
    finder: &ListFinder,
) -> Option<Family<'a>> {
    let holds_scalars = |list: &&Expr| {
        let mut values = family.sites.iter().filter_map(|site| finder.evaluate(site, list));
        values.all(|value| value.items().is_some_and(|items| items.iter().all(is_scalar)))
    };
    let mut columns: Vec<(String, Str)> = Vec::new();
    let mut entries = Vec::new();
    for list in lists.iter().filter(holds_scalars) {
        let code = compact(sources, list.span);
        let name = code.rsplit('.').next().map(|plural| plural.strip_suffix('s').unwrap_or(plural));
        let name = name.filter(|name| is_identifier(name) && columns.iter().all(|(_, taken)| **taken != **name))?;
        entries.push(format!("{name} = element({}, at)", sources.text(list.span)));
        columns.push((code.clone(), name.into()));
    }
    let code = format!("[for at in range(length({})) : {{ {} }}]", sources.text(own.span), entries.join(", "));
    let list = parse_expression(&sources.add("<zipped lists>", code.into())).ok().filter(|_| columns.len() > 1)?;
    Some(Family { axes: vec![Axis::List(list)], columns, ..family.clone() })
}
