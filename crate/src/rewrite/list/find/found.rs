//! Describing a list that the search has reached, once however often it is reached.

use std::ops::Range;
use std::rc::Rc;

use super::ListFinder;
use super::context::{Context, Selector};
use crate::base::{SourceFile, Sources, Str};
use crate::config::ResourceBlock;
use crate::engine::ModuleValues;
use crate::rewrite::list::lookup::Lookup;
use crate::rewrite::list::{Container, Format, WrittenItem, WrittenList, document, pieces};
use crate::rewrite::write::Notation;
use crate::schema::Fidelity;
use crate::syntax::{Expr, ExprKind, is_json, parse_expression};
use crate::value::{Type, Value};

impl ListFinder<'_> {
    pub(super) fn add_collection(&self, expr: &Expr, at: &Context) {
        let file = self.planned.sources.file(expr.span.file);
        self.add(&file, expr.span.range(), at, || {
            let mut items = written_items(expr);
            if file.text[expr.span.range()].starts_with(['[', '{']) {
                let is_native = [".tf", ".tfvars", ">"].iter().any(|end| file.name.ends_with(end));
                return Some((Format::Brackets(if is_native { Notation::Native } else { Notation::Json }), items));
            }
            for item in &mut items {
                item.range = pieces::yaml_lines(&file.text, item)?;
            }
            Some((Format::YamlBlock, items))
        });
    }

    /// Only a string without escapes has its parts in the text as they are.
    pub(super) fn add_string(&self, expr: &Expr, at: &Context, separator: &Str) {
        let file = self.planned.sources.file(expr.span.file);
        let code = &file.text[expr.span.range()];
        let inside = expr.literal_text().and_then(|text| {
            // An indented heredoc has its lines in the text, though not one after the other.
            if code.starts_with("<<-") && **separator == *"\n" {
                let start = expr.span.start as usize;
                return Some(start + code.find('\n')? + 1..start + code.trim_end().rfind('\n')?)
                    .filter(|lines| !lines.is_empty());
            }
            let start = expr.span.start as usize + code.find(&**text)?;
            Some(start..start + text.len())
        });
        inside.inspect(|inside| self.add_text(&file, inside.clone(), at, &[Selector::Split(separator.clone())]));
    }

    pub(super) fn add_text(&self, file: &SourceFile, range: Range<usize>, at: &Context, path: &[Selector]) {
        if let [Selector::Split(separator)] = path {
            let parts =
                || Some((Format::Separated(separator.to_string()), document::parts(file, range.clone(), separator)));
            self.add(file, range.clone(), at, parts);
        }
    }

    /// A root variable whose value is null, absent or a `for` expression.
    pub(super) fn add_computed(&self, expr: &Expr, at: &Context) {
        let value = match (self.value(expr, at), &at.ty) {
            (Some(value), _) if value.size().is_some() => value,
            (Some(value), Type::Map(_)) if value.is_null() => Value::object(Vec::new()),
            (Some(value), Type::List(_) | Type::Set(_)) if value.is_null() => Value::tuple(Vec::new()),
            _ => return,
        };
        let file = self.planned.sources.file(expr.span.file);
        let notation = if is_json(&file.name) { Notation::Json } else { Notation::Native };
        self.add_value(self.list(&file, expr.span.range(), at, Format::Computed(notation), Vec::new()), value);
    }

    /// One comment answers for all instances of a data source, so only a lone one's result can be edited.
    pub(super) fn add_lookup(
        &self,
        block: &ResourceBlock,
        site: &ModuleValues,
        at: &Context,
        path: &[Selector],
    ) -> Option<()> {
        let is_repeated = block.repetition.expression().is_some();
        let [Selector::One(attribute)] = path.get(usize::from(is_repeated)..)? else { return None };
        let kind = self.reader.as_ref()?.evaluation.providers().resource_type(&block.address)?;
        let is_argument = block.body.attributes.iter().any(|argument| argument.name.text == *attribute);
        if is_argument || kind.schema().fidelity == Fidelity::Exact || site.instances(&block.address).len() != 1 {
            return None;
        }
        let whole = site.resource(&block.address)?;
        let object = if is_repeated { whole.children().next()?.1 } else { whole };
        let value = object.get(attribute).filter(|value| value.size().is_some() && value.is_wholly_known())?;
        let lookup = Lookup::new(block, attribute, &self.planned.sources)?;
        let at = Context { ty: value.ty(), is_sensitive: !value.deep_marks().is_empty(), ..at.within(attribute) };
        let file = self.planned.sources.file(block.span.file);
        let list = self.list(&file, lookup.range.clone(), &at, Format::Computed(Notation::Native), Vec::new());
        self.add_value(WrittenList { lookup: Some(lookup), ..list }, value.clone());
        Some(())
    }

    pub(super) fn add_derived(&self, call: &Expr, at: &Context) {
        let file = self.planned.sources.file(call.span.file);
        let value = self.value(call, at).filter(|value| value.size().is_some() && value.is_wholly_known());
        if let Some(value) = value.filter(|_| file.name.ends_with(".tf")) {
            let at = Context { is_sensitive: at.is_sensitive || !value.deep_marks().is_empty(), ..at.clone() };
            let list = self.list(&file, call.span.range(), &at, Format::Computed(Notation::Native), Vec::new());
            self.add_value(WrittenList { is_derived: true, ..list }, value);
        }
    }

    fn add_value(&self, mut list: WrittenList, value: Value) {
        list.is_map = value.entries().is_some();
        list.values =
            value.children().map(|(key, item)| if list.is_map { key.to_value() } else { item.clone() }).collect();
        list.computed = Some(value);
        let place = |list: &WrittenList| {
            (list.container.clone(), list.range.start, list.lookup.as_ref().map(|lookup| lookup.attribute.clone()))
        };
        let known = self.lists.borrow().iter().position(|other| place(other) == place(&list));
        let position = known.unwrap_or_else(|| self.keep(list));
        self.report(position);
    }

    pub(super) fn add(
        &self,
        file: &SourceFile,
        range: Range<usize>,
        at: &Context,
        read: impl FnOnce() -> Option<(Format, Vec<WrittenItem>)>,
    ) {
        let known = self.known.borrow().get(&(file.id, range.start)).copied();
        let position = known.or_else(|| {
            let (format, items) = read()?;
            Some(self.keep(self.list(file, range.clone(), at, format, items)))
        });
        let Some(position) = position else { return };
        self.known.borrow_mut().insert((file.id, range.start), position);
        if at.is_sensitive && !self.lists.borrow()[position].is_sensitive {
            Rc::make_mut(&mut self.lists.borrow_mut()[position]).is_sensitive = true;
        }
        self.report(position);
    }

    fn report(&self, position: usize) {
        self.hits.set(self.hits.get() + 1);
        if !self.found.borrow().contains(&position) {
            self.found.borrow_mut().push(position);
        }
    }

    fn list(
        &self,
        file: &SourceFile,
        range: Range<usize>,
        at: &Context,
        format: Format,
        items: Vec<WrittenItem>,
    ) -> WrittenList {
        // What can't be evaluated here, such as a loop's variable, goes by its code.
        let value = |expr: &Expr| {
            let value = self.value(expr, at).filter(|value| value.is_wholly_known() || value.size().is_some());
            value.unwrap_or_else(|| Value::string(&file.text[expr.span.range()]))
        };
        let values: Vec<Value> = items.iter().map(|item| value(item.key.as_ref().unwrap_or(&item.value))).collect();
        WrittenList {
            name: at.name.trim_end_matches(": ").into(),
            container: at.container.clone().unwrap_or_else(|| Container::File(file.name.clone())),
            is_map: items.first().map_or(file.text[range.clone()].starts_with('{'), |item| item.key.is_some()),
            is_sensitive: at.is_sensitive || values.iter().any(|value| !value.deep_marks().is_empty()),
            is_module_default: at.is_module_default,
            values,
            text: file.text.clone(),
            range,
            format,
            items,
            computed: None,
            is_derived: false,
            lookup: None,
            naming: Default::default(),
            element: at.ty.element().cloned().unwrap_or(Type::Dynamic),
        }
    }

    fn keep(&self, mut list: WrittenList) -> usize {
        let mut lists = self.lists.borrow_mut();
        while lists.iter().any(|other| other.name == list.name) {
            list.name.push('′');
        }
        lists.push(Rc::new(list));
        lists.len() - 1
    }
}

impl WrittenList {
    /// A `Computed` list with its value written out, as a text of its own.
    pub(in crate::rewrite::list) fn written_out(&self) -> Option<WrittenList> {
        let Format::Computed(notation) = self.format else { return None };
        let text = Str::from(notation.value(self.computed.as_ref()?, self.path().is_none() || self.is_looked_up()));
        let expr = parse_expression(&Sources::default().add("", text.clone())).ok()?;
        let (range, items) = (expr.span.range(), written_items(&expr));
        Some(WrittenList { text, range, items, format: Format::Brackets(notation), lookup: None, ..self.clone() })
    }
}

fn written_items(collection: &Expr) -> Vec<WrittenItem> {
    let item = |key: Option<&Expr>, value: &Expr| WrittenItem {
        range: key.unwrap_or(value).span.to(value.span).range(),
        key: key.cloned(),
        value: value.clone(),
    };
    match &collection.kind {
        ExprKind::Tuple(items) => items.iter().map(|value| item(None, value)).collect(),
        ExprKind::Object(entries) => entries.iter().map(|(key, value)| item(Some(key), value)).collect(),
        _ => Vec::new(),
    }
}
