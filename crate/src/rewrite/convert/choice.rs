//! Chooses what a list's keys are made from: the parts of an item that its objects are made from.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::counts::Axis;
use super::family::Family;
use super::forcing::{Blocks, Prober};
use super::keying::{self, Collection, Keying, entries_of};
use super::made_up::OwnValues;
use super::parts::{Form, Part, parts_of};
use super::pieces::forcing_pieces;
use crate::base::{Message, Str};
use crate::explain::label::{
    is_identifying, is_prose, is_scalar, is_setting, naming_among, naming_attributes, rank_of_name,
};
use crate::msg;
use crate::rewrite::Situation;
use crate::rewrite::list::ListFinder;
use crate::rewrite::syntax::{compact, operand_code};
use crate::syntax::Expr;
use crate::value::{Data, Path, PathStep, Value};

/// Each part that is probed takes a plan.
const MOST_PROBES: usize = 12;
/// Between attributes, where the key is named for the user.
const AND: &str = " + ";

pub struct KeyChooser<'a> {
    situation: &'a Situation<'a>,
    finder: &'a ListFinder<'a>,
    pub prober: Prober<'a>,
    /// By module and code, so that the blocks over one list get the same keys.
    chosen: RefCell<BTreeMap<(Str, String), Keying>>,
}

impl<'a> KeyChooser<'a> {
    pub fn new(situation: &'a Situation<'a>, finder: &'a ListFinder<'a>, all: &'a [Family<'a>]) -> Self {
        KeyChooser { situation, finder, prober: Prober::new(situation, all), chosen: RefCell::default() }
    }

    /// `values` are what the axis is in each instance of its module, now and as it was applied.
    pub fn keying(
        &self,
        family: &Family,
        axis: &Axis,
        values: &[Value],
        wanted: Option<&str>,
    ) -> Result<Keying, Message> {
        let sources = &self.situation.planned.sources;
        let Axis::List(list) = axis else {
            let code = format!("range({})", sources.text(axis.expr().span));
            return Ok(Keying::new(code, Collection::Other, vec![Part::plain(Path::new())], &[]));
        };
        let name = (family.module.folder.clone(), compact(sources, list.span));
        if let Some(known) = self.chosen.borrow().get(&name) {
            return Ok(known.clone());
        }
        let mut keying = self.choose(family, list, values, wanted)?;
        keying.is_set = values.iter().any(|value| matches!(value.data(), Data::Set(_)));
        self.chosen.borrow_mut().insert(name, keying.clone());
        Ok(keying)
    }

    fn choose(&self, family: &Family, expr: &Expr, values: &[Value], wanted: Option<&str>) -> Result<Keying, Message> {
        let list = operand_code(&self.situation.planned.sources, expr);
        let entries: Vec<Vec<Value>> = values.iter().map(entries_of).collect();
        let lists: Vec<&[Value]> = entries.iter().map(Vec::as_slice).collect();
        let all: Vec<&Value> = entries.iter().flatten().collect();
        let Some(first) = all.first() else { return Err(msg!("`{list}` has no items to take keys from.", list)) };
        if !all.iter().all(|item| item.is_known()) {
            return Err(keying::unknown(&list));
        }
        let own = OwnValues::of(self.situation, self.finder, family, expr);
        let is_written_row = |item: &Value| {
            family
                .lists_behind(self.finder, expr)
                .iter()
                .any(|written| written.holds_any_of(&[std::slice::from_ref(item)]))
        };
        let whole = || vec![Part::plain(Path::new())];
        let keying = if values.iter().any(|value| value.entries().is_some()) {
            Keying::new(list, Collection::Map, whole(), &lists)
        } else if all.iter().all(|item| item.as_str().is_some()) {
            let pieces = forcing_pieces(&self.prober, family, expr, &all, &self.situation.planned.sources);
            match pieces.filter(|pieces| tell_apart(&lists, pieces)) {
                Some(pieces) => Keying::new(list, Collection::Other, pieces, &lists),
                None => Keying::new(list, Collection::Strings, whole(), &lists),
            }
        } else if !family.columns.is_empty() {
            Keying { columns: family.columns.clone(), ..Keying::new(list, Collection::Other, parts_of(&all), &lists) }
        } else if first.entries().is_some() || is_written_row(first) {
            self.of_objects(family, expr, &lists, &own, wanted)
        } else {
            Keying::new(list, Collection::Other, naming_paths(&all).into_iter().map(Part::plain).collect(), &lists)
        };
        let is_usable = |part: &Part| match part.form {
            Form::Plain => all.iter().all(|item| item.at(&part.path).is_some_and(|it| is_scalar(it) || !it.is_known())),
            form => form != Form::Other,
        };
        if keying.parts.is_empty() || !keying.parts.iter().all(is_usable) {
            return Err(msg!(
                "No attribute is different in every item of `{list}`. Give each item a `name` of its own, to be its key.",
                list = keying.list
            ));
        }
        if !all
            .iter()
            .flat_map(|item| keying.parts.iter().filter_map(|part| item.at(&part.path)))
            .all(|it| own.include(it))
        {
            return Err(msg!(
                "The items of `{list}` come from a resource or a data source. The playground makes those values up, so they can't be written into `moved` blocks. Repeat the block over a list that you wrote.",
                list = keying.list
            ));
        }
        Ok(keying)
    }

    fn of_objects(
        &self,
        family: &Family,
        expr: &Expr,
        lists: &[&[Value]],
        own: &OwnValues,
        wanted: Option<&str>,
    ) -> Keying {
        let items: Vec<&Value> = lists.iter().copied().flatten().collect();
        let mut parts = parts_of(&items);
        parts.sort_by_key(|part| (rank_of_name(part.name()), part.path.len(), part.form != Form::Plain));
        let is_usable = |part: &&Part| {
            let mut values = items.iter().filter_map(|item| item.at(&part.path));
            part.form != Form::Other && values.all(|value| value.deep_marks().is_empty() && own.include(value))
        };
        let usable: Vec<&Part> = parts.iter().filter(is_usable).collect();
        let probed = usable.iter().take(MOST_PROBES);
        let mut forcing: Vec<(&Part, Blocks)> =
            probed.map(|part| (*part, self.prober.replaced_by(family, expr, items[0], &part.path))).collect();
        forcing.retain(|(_, blocks)| !blocks.is_empty());

        let outer = self.outer_parts(family, expr, lists, &usable);
        let with_outer = |inner: Vec<&Part>| -> Vec<Part> {
            outer.iter().chain(inner.iter().filter(|part| !outer.contains(part))).map(|part| (*part).clone()).collect()
        };
        let plain = usable.iter().filter(|part| part.form == Form::Plain);
        let names: Vec<Str> =
            plain.clone().filter(|part| part.path.len() == 1).map(|part| part.name().into()).collect();
        let naming = naming_among(lists, &names);
        let naming = plain.clone().filter(|part| part.path.len() == 1 && naming.contains(&part.name().into()));
        let others = [naming.copied().collect()].into_iter().chain(plain.map(|part| vec![*part]));
        let candidates = made_from(&forcing).into_iter().chain(others).filter(|parts| !parts.is_empty());

        let title = |parts: &[Part]| parts.iter().map(Part::title).collect::<Vec<_>>().join(AND);
        let mut seen = BTreeSet::new();
        let mut choices: Vec<Vec<Part>> =
            candidates.map(with_outer).filter(|parts| seen.insert(title(parts)) && tell_apart(lists, parts)).collect();
        choices.sort_by_key(|parts| Some(title(parts).as_str()) != wanted);
        let chosen = choices.first().cloned().unwrap_or_default();
        let unkeyed = parts.iter().filter(|part| !chosen.contains(part)).map(|part| part.path.clone()).collect();
        Keying {
            choices: choices.iter().map(|parts| title(parts)).collect(),
            unkeyed: Some((items[0].clone(), unkeyed)),
            ..Keying::new(operand_code(&self.situation.planned.sources, expr), Collection::Other, chosen, lists)
        }
    }

    /// In a list that nested loops make, the parts that say which item of an outer loop an object belongs to.
    fn outer_parts<'p>(&self, family: &Family, list: &Expr, lists: &[&[Value]], usable: &[&'p Part]) -> Vec<&'p Part> {
        let written = family.lists_behind(self.finder, list);
        if written.len() < 2 || written.iter().any(|list| list.holds_any_of(lists)) {
            return Vec::new();
        }
        let labels: Vec<BTreeSet<String>> = written.iter().map(|list| list.labels().into_iter().collect()).collect();
        // The lists are written as they are now, so items that were applied and have gone are not in them.
        let names_items_of = |part: &Part, labels: &BTreeSet<String>| {
            lists.iter().any(|items| !items.is_empty() && items.iter().all(|item| labels.contains(&part.text_in(item))))
        };
        let mut outer = Vec::new();
        for part in labels.iter().filter_map(|labels| usable.iter().find(|part| names_items_of(part, labels))) {
            if !outer.contains(part) {
                outer.push(*part);
            }
        }
        outer
    }
}

/// The sets of forcing parts that could be a key, the best first.
///
/// A part that is unique today by chance may not be after the next addition. So a key takes in every part that replaces
/// all of an item's objects, which costs nothing. Beside a name it leaves out settings such as an image: a new key
/// would make the new object while the old one still holds the name.
fn made_from<'p>(forcing: &[(&'p Part, Blocks)]) -> Vec<Vec<&'p Part>> {
    let widest = forcing.iter().filter(|(part, _)| !is_prose(part.name())).map(|(_, blocks)| blocks.len()).max();
    let pick = |test: &dyn Fn(&Part, bool) -> bool| -> Vec<&Part> {
        forcing
            .iter()
            .filter(|(part, blocks)| test(part, Some(blocks.len()) == widest))
            .map(|(part, _)| *part)
            .collect()
    };
    let has_name = !pick(&|part, is_widest| is_widest && is_identifying(part.name())).is_empty();
    let mut sets = vec![
        pick(&|part, is_widest| is_widest && !(is_prose(part.name()) || (has_name && is_setting(part.name())))),
        pick(&|part, is_widest| is_widest && !is_prose(part.name())),
    ];
    sets.extend(pick(&|part, _| is_identifying(part.name())).into_iter().map(|part| vec![part]));
    sets.extend([pick(&|part, _| !is_prose(part.name())), pick(&|_, _| true)]);
    sets
}

fn tell_apart(lists: &[&[Value]], parts: &[Part]) -> bool {
    let texts = |item: &Value| parts.iter().map(|part| part.text_in(item)).collect::<Vec<_>>();
    lists.iter().all(|items| items.iter().map(texts).collect::<BTreeSet<_>>().len() == items.len())
}

/// For items that are numbers, or combinations such as those of `setproduct`: what names each element.
fn naming_paths(items: &[&Value]) -> Vec<Path> {
    let Some(first) = items.first() else { return Vec::new() };
    if first.entries().is_some() {
        let objects: Vec<Value> = items.iter().copied().cloned().collect();
        return naming_attributes(&[&objects]).into_iter().map(|name| vec![PathStep::Key(name)]).collect();
    }
    let Some(elements) = first.items() else { return vec![Path::new()] };
    let within = |at: usize| {
        let column: Vec<&Value> = items.iter().filter_map(|item| item.items()?.get(at)).collect();
        naming_paths(&column).into_iter().map(move |path| [vec![PathStep::Index(at)], path].concat())
    };
    (0..elements.len()).flat_map(within).collect()
}
