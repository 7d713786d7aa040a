//! The text of a conversion: the meta-arguments, the local values and the `moved` blocks.

use std::collections::BTreeMap;

use super::keying::free_name;
use super::member::Member;
use super::positions::{Assumptions, Positions, Probe};
use super::references::Rewriter;
use super::slots::Keyed;
use crate::address::{Endpoint, Key, Mode};
use crate::base::{Message, SourceFile, Sources, Span, Str};
use crate::msg;
use crate::rewrite::Situation;
use crate::rewrite::list::ListFinder;
use crate::rewrite::patch::Patch;
use crate::rewrite::syntax::guarded;
use crate::rewrite::text::{Splice, fitted, line_start, splice};
use crate::rewrite::write::{self, moved_blocks};
use crate::syntax::{Attribute, Body, parse_file};

/// One way to convert some families.
pub struct Rewrite<'a> {
    pub situation: &'a Situation<'a>,
    pub finder: &'a ListFinder<'a>,
    pub families: &'a [Keyed<'a>],
    pub assumptions: Assumptions<'a>,
    /// The family, by its place, that this text is a probe of.
    pub probe: Option<(usize, Probe)>,
}

pub struct Rewritten {
    pub patch: Patch,
    /// By family, whether its objects keep something that came from their index.
    pub keeps_numbers: Vec<bool>,
}

impl Rewrite<'_> {
    pub fn text(&self) -> Result<Rewritten, Message> {
        let config = self.situation.evaluation.config();
        let mut rewritten = Rewritten { patch: Patch::default(), keeps_numbers: vec![false; self.families.len()] };
        let mut by_folder: BTreeMap<&Str, Vec<usize>> = BTreeMap::new();
        for (at, keyed) in self.families.iter().enumerate() {
            by_folder.entry(&keyed.family.module.folder).or_default().push(at);
        }
        for (folder, families) in by_folder {
            self.rewrite_module(folder, &families, &mut rewritten)?;
        }
        let moves: Vec<_> = self.families.iter().flat_map(|keyed| self.moves(keyed)).collect();
        if let (Some(first), false) = (self.families.first(), moves.is_empty()) {
            // They go in the root module: inside a module they would hold for every call of it, whatever its list.
            let outermost = first.family.sites[0].address.0.first();
            let call = outermost.and_then(|step| config.root.calls.iter().find(|call| call.name == step.name));
            let path =
                write::path_beside(&config.sources, call.map_or(first.family.members[0].header, |call| call.span));
            rewritten.patch.append(&config.files, &path, &moved_blocks(&moves));
        }
        Ok(rewritten)
    }

    fn moves(&self, Keyed { family, slots, .. }: &Keyed) -> Vec<(Endpoint, Endpoint)> {
        let keys: Vec<BTreeMap<usize, &Str>> =
            slots.iter().map(|slots| slots.stored.iter().map(|(key, index)| (*index, key)).collect()).collect();
        let managed =
            self.situation.plan.prior.objects.keys().filter(|address| address.resource().mode == Mode::Managed);
        let mut stored = managed.filter_map(|address| family.locate(address)).collect::<Vec<_>>();
        stored.sort();
        stored.dedup();
        let moved = |(site, member, old): (usize, usize, &Key)| {
            let Key::Index(index) = old else { return None };
            let endpoint = |key| family.members[member].endpoint(&family.sites[site].address, key);
            Some((endpoint(old.clone()), endpoint(Key::Name((*keys[site].get(index)?).clone()))))
        };
        stored.into_iter().filter_map(moved).collect()
    }

    fn rewrite_module(&self, folder: &str, families: &[usize], rewritten: &mut Rewritten) -> Result<(), Message> {
        let config = self.situation.evaluation.config();
        let sources = &config.sources;
        let mut all: Vec<Positions> = Vec::new();
        for at in families {
            let probe = self.probe.filter(|(probed, _)| probed == at).map(|(_, probe)| probe);
            all.push(Positions::new(&self.families[*at], sources, self.finder, self.assumptions, probe, &all));
        }
        // Several blocks may read one loop.
        let in_loops = all.iter().flat_map(Positions::in_loops);
        let in_loops: BTreeMap<_, _> = in_loops.map(|(span, code)| ((span.file, span.start), (span, code))).collect();
        for (span, code) in in_loops.into_values() {
            rewritten.patch.add(&sources.file(span.file).name, splice(span.range(), code));
        }
        // Each family's local values go after the first block that reads them.
        let mut first_readers: Vec<Option<Span>> = vec![None; all.len()];
        for file in config.files.in_folder(folder).filter_map(|path| sources.named(path)) {
            if file.name.ends_with(".tf.json") {
                refuse_json(&file, &all)?;
            }
            let Some(body) = file.name.ends_with(".tf").then(|| parse_file(&file).ok()).flatten() else { continue };
            for block in body.blocks.iter().filter(|block| !matches!(&*block.kind.text, "moved" | "removed" | "import"))
            {
                let own = all.iter().enumerate().find_map(|(at, positions)| {
                    Some((at, positions.keyed.family.members.iter().find(|member| member.header == block.header)?))
                });
                let surroundings = &file.text[block.body.span.range()];
                let mut rewriter =
                    Rewriter::new(sources, &all, own.map(|(at, member)| (&all[at], member)), surroundings);
                rewriter.body(&block.body, own.map(|(_, member)| member.count.name.span));
                if let Some((at, member)) = own {
                    rewriter.splices.extend(renamed(&file.text, &block.body, member.count));
                    rewriter.splices.extend(for_each(sources, all[at].keyed, member));
                    if all[at].keeps_numbers() {
                        first_readers[at].get_or_insert(block.header.to(block.body.span));
                    }
                }
                rewriter.splices.into_iter().for_each(|splice| rewritten.patch.add(&file.name, splice));
            }
        }
        for ((positions, reader), at) in all.iter().zip(first_readers).zip(families) {
            rewritten.keeps_numbers[*at] = positions.keeps_numbers();
            if let Some((locals, block)) = positions.locals()?.zip(reader) {
                let file = sources.file(block.file);
                rewritten.patch.add(&file.name, inserted_after(&file.text, block, &locals));
            }
        }
        Ok(())
    }
}

/// A JSON file is never rewritten, so it may neither declare a converted block nor read one.
fn refuse_json(file: &SourceFile, families: &[Positions]) -> Result<(), Message> {
    for member in families.iter().flat_map(|positions| &positions.keyed.family.members) {
        let address = member.subject.to_string();
        if member.header.file == file.id {
            return Err(msg!("`{address}` is written in JSON, which the playground does not rewrite.", address));
        }
        if file.text.contains(&address) {
            return Err(msg!(
                "`{path}` reads `{address}`, and the playground does not rewrite JSON.",
                path = file.name,
                address
            ));
        }
    }
    Ok(())
}

/// `count` becomes `for_each`, and the `=` signs that were in line with its own stay so.
fn renamed(text: &str, body: &Body, count: &Attribute) -> Vec<Splice> {
    let sign = |attribute: &Attribute| {
        let end = attribute.name.span.end as usize;
        end + text[end..].bytes().take_while(|byte| *byte == b' ').count()
    };
    let column = |attribute: &Attribute| text[line_start(text, sign(attribute))..sign(attribute)].chars().count();
    let are_in_line = |above: &Attribute, below: &Attribute| {
        let between = text.get(above.value.span.end as usize..below.name.span.start as usize).unwrap_or("");
        column(above) == column(below) && between.matches('\n').count() == 1
    };
    let name = count.name.span.start as usize..sign(count);
    let (word, mut splices) = (if name.len() > "count".len() { "for_each " } else { "for_each" }, Vec::new());
    let run =
        body.attributes.chunk_by(are_in_line).find(|run| run.iter().any(|each| each.name.span == count.name.span));
    for other in
        run.unwrap_or_default().iter().filter(|other| other.name.span != count.name.span && word.len() > name.len())
    {
        splices.push(splice(sign(other)..sign(other), " ".repeat(word.len() - name.len())));
    }
    splices.push(splice(name.clone(), format!("{word:0$}", name.len())));
    splices
}

/// Keeps the user's own `condition ? ... : 0`. Conditions that came through a local value or another block are spelt out.
fn for_each(sources: &Sources, keyed: &Keyed, member: &Member) -> Vec<Splice> {
    let (keying, mut splices) = (&keyed.keying, Vec::new());
    let mut count = &member.count.value;
    while let Some((_, number, zero)) = guarded(count) {
        splices.push(splice(zero.span.range(), keying.empty()));
        count = number;
    }
    let mut code = keying.for_each(&free_name(keying, &sources.text(count.span)), member.limit.as_ref());
    if let Some(inherited) = member.guards.get(splices.len()..).filter(|guards| !guards.is_empty()) {
        code = format!("{} ? {code} : {}", inherited.join(" && "), keying.empty());
        code = if splices.is_empty() { code } else { format!("({code})") };
    }
    splices.push(splice(count.span.range(), code));
    splices
}

/// Puts code after a block and the comment on its last line.
fn inserted_after(text: &str, block: Span, code: &str) -> Splice {
    let end = block.end as usize;
    let end = end + text[end..].lines().next().filter(|rest| !rest.contains("/*")).map_or(0, str::len);
    splice(end..end, fitted(&format!("\n\n{code}"), text, block.start as usize))
}
