//! Following a list through a function's call, and into the data file that the function reads.

use std::rc::Rc;

use super::context::{Context, Selector, prefixed};
use super::{ListFinder, is_nothing};
use crate::base::SourceFile;
use crate::functions::located;
use crate::rewrite::list::{Format, document};
use crate::rewrite::text::line_end;
use crate::syntax::{Call, Expr, ExprKind};
use crate::value::Value;

impl ListFinder<'_> {
    pub(super) fn call(&self, call: &Call, at: &Context, path: &[Selector]) {
        let all = |path: &[Selector]| call.arguments.iter().for_each(|argument| self.follow(argument, at, path));
        match (&*call.name.text, &call.arguments[..]) {
            ("flatten", [outer]) if path.is_empty() => self.flattened(outer, at, &[]),
            ("flatten", [outer]) => self.follow(outer, at, &prefixed(Selector::Every, path)),
            ("merge" | "concat" | "setunion", [outer]) if call.expand_last => {
                if path.is_empty() && !matches!(outer.kind, ExprKind::Tuple(_)) {
                    self.follow(outer, at, path);
                }
                self.follow(outer, at, &prefixed(Selector::Every, path));
            }
            ("lookup" | "element", [collection, key, ..]) => {
                self.follow(collection, at, &prefixed(self.selector(key, at), path));
            }
            ("split", [separator, text]) if path.is_empty() => {
                let separator = self.value(separator, at).and_then(|separator| separator.as_str().cloned());
                if let Some(separator) = separator.filter(|separator| !separator.is_empty()) {
                    self.follow(text, at, &[Selector::Split(separator)]);
                }
            }
            ("file", [name]) => {
                self.data_file(name, at).inspect(|file| {
                    self.add_text(file, 0..file.text.len(), &at.jump(None, file.name.to_string()), path);
                });
            }
            ("yamldecode" | "jsondecode" | "csvdecode", [_]) => _ = self.decoded(call, at, path),
            ("slice" | "setsubtract", [list, ..]) => self.follow(list, at, path),
            ("sensitive", [inner]) => self.follow(inner, &Context { is_sensitive: true, ..at.clone() }, path),
            ("length" | "keys" | "setproduct" | "range" | "min" | "max" | "zipmap" | "ceil" | "floor", _)
            | ("formatlist" | "chunklist", _)
                if path.is_empty() =>
            {
                all(path)
            }
            ("toset" | "tolist" | "tomap" | "sort" | "distinct" | "compact" | "reverse" | "values" | "concat", _)
            | (
                "merge" | "setunion" | "coalesce" | "coalescelist" | "try" | "trimspace" | "chomp" | "nonsensitive",
                _,
            ) => {
                // Such as the `[""]` that pads a list, or the `[]` that stands in for a missing one.
                let is_filler = |argument: &&Expr| call.arguments.len() > 1 && is_nothing(argument);
                call.arguments.iter().filter(|each| !is_filler(each)).for_each(|each| self.follow(each, at, path));
            }
            _ => {}
        }
    }

    /// Every level of a list of lists. Brackets that only gather lists are no list of items.
    fn flattened(&self, outer: &Expr, at: &Context, path: &[Selector]) {
        match &outer.kind {
            ExprKind::Tuple(lists) if path.is_empty() => lists.iter().for_each(|list| self.flattened(list, at, path)),
            ExprKind::For(each) => {
                self.follow(outer, at, path);
                let mut inside = at.clone();
                inside.loops.push((&each.head.value.text, &each.head.collection));
                self.flattened(&each.value, &inside, path);
            }
            ExprKind::Object(_) => {}
            _ => {
                self.follow(outer, at, path);
                let is_nested = |value: Value| value.items().into_iter().flatten().any(|item| item.items().is_some());
                if self.value(outer, at).is_some_and(is_nested) {
                    self.follow(outer, at, &[Selector::Every]);
                }
            }
        }
    }

    fn data_file(&self, name: &Expr, at: &Context) -> Option<Rc<SourceFile>> {
        let files = &self.planned.config.as_ref()?.files;
        let path = located(files, self.value(name, at)?.as_str()?);
        Some(self.planned.sources.add_from(files.working(), &path, files.read(&path)?.clone()))
    }

    /// `yamldecode(file(...))` and its like.
    fn decoded(&self, call: &Call, at: &Context, path: &[Selector]) -> Option<()> {
        let ExprKind::Call(reading) = &call.arguments[0].kind else { return None };
        let file = self.data_file(reading.arguments.first().filter(|_| *reading.name.text == *"file")?, at)?;
        let there = at.jump(None, format!("{}: ", file.name));
        if *call.name.text == *"csvdecode" {
            let rows = document::rows(&file, line_end(&file.text)).filter(|_| path.is_empty())?;
            let format = Format::Separated(line_end(&file.text).into());
            self.add(&file, 0..file.text.len(), &there, || Some((format, rows)));
            return Some(());
        }
        let parse = || {
            self.value(&Expr { kind: ExprKind::Call(Box::new(call.clone())), span: call.name.span }, at)?;
            document::parse(&file).map(Rc::new)
        };
        let root = self.documents.borrow_mut().entry(file.id).or_insert_with(parse).clone()?;
        self.follow(&root, &there, path);
        Some(())
    }
}
