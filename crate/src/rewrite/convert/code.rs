//! The text of a conversion: the meta-arguments, the kept positions and the `moved` blocks.

use std::collections::BTreeMap;

use super::family::{Member, guarded};
use super::references::{Lookups, Rewriter, free_name};
use super::slots::Keyed;
use crate::address::{Key, Mode};
use crate::base::{Message, SourceFile, Sources, Str};
use crate::msg;
use crate::rewrite::Situation;
use crate::rewrite::patch::Patch;
use crate::rewrite::text::{Splice, fitted, line_start, splice};
use crate::rewrite::write::{self, moved_blocks};
use crate::syntax::{Attribute, Block, Body, is_json, parse_file};

pub fn patch(situation: &Situation, families: &[Keyed], lookups: Lookups) -> Result<Patch, Message> {
    let config = situation.evaluation.config();
    let mut patch = Patch::default();
    for (at, keyed) in families.iter().enumerate() {
        let folder = &keyed.family.module.folder;
        let in_module = |other: &&Keyed| other.family.module.folder == *folder;
        if !families[..at].iter().any(|earlier| in_module(&earlier)) {
            rewrite_module(situation, families.iter().filter(in_module).collect(), lookups, &mut patch)?;
        }
    }
    let mut moves = Vec::new();
    for keyed in families {
        let keys: Vec<BTreeMap<usize, &Str>> =
            keyed.slots.iter().map(|slots| slots.stored.iter().map(|(key, index)| (*index, key)).collect()).collect();
        let managed = situation.plan.prior.objects.keys().filter(|address| address.resource().mode == Mode::Managed);
        let mut stored = managed.filter_map(|address| keyed.family.locate(address)).collect::<Vec<_>>();
        stored.sort();
        stored.dedup();
        for (site, member, old) in stored {
            let Some(key) = (if let Key::Index(index) = old { keys[site].get(index) } else { None }) else { continue };
            let endpoint = |key| keyed.family.members[member].endpoint(&keyed.family.sites[site].address, key);
            moves.push((endpoint(old.clone()), endpoint(Key::Name((*key).clone()))));
        }
    }
    if let (Some(first), false) = (families.first(), moves.is_empty()) {
        // They go in the root module: inside a module they would hold for every call of it, whatever its list.
        let call = first.family.sites[0]
            .address
            .0
            .first()
            .and_then(|step| config.root.calls.iter().find(|call| call.name == step.name));
        let path = write::path_beside(&config.sources, call.map_or(first.family.members[0].header, |call| call.span));
        patch.append(&config.files, &path, &moved_blocks(&moves));
    }
    Ok(patch)
}

fn rewrite_module(
    situation: &Situation,
    families: Vec<&Keyed>,
    lookups: Lookups,
    patch: &mut Patch,
) -> Result<(), Message> {
    let (config, module) = (situation.evaluation.config(), families[0].family.module);
    let sources = &config.sources;
    let mut named: Vec<(&Keyed, String)> = Vec::new();
    for keyed in families {
        if let Some(member) = keyed.family.members.iter().find(|member| is_json(&sources.file(member.header.file).name))
        {
            return Err(msg!(
                "`{address}` is written in JSON, which the playground does not rewrite.",
                address = member.subject
            ));
        }
        let mut name = format!("{}_index", keyed.family.members[0].name());
        while module.locals.iter().any(|local| *local.name.text == *name)
            || named.iter().any(|(_, taken)| *taken == name)
        {
            name.push('_');
        }
        named.push((keyed, name));
    }
    let mut has_positions = vec![false; named.len()];
    let paths = config.files.in_folder(&module.folder).filter(|path| path.ends_with(".tf"));
    for file in paths.filter_map(|path| sources.named(path)) {
        let body = parse_file(&file).map_err(|error| error.detail.clone())?;
        for block in body.blocks.iter().filter(|block| !matches!(&*block.kind.text, "moved" | "removed" | "import")) {
            let own = named.iter().enumerate().find_map(|(at, (keyed, _))| {
                Some((at, keyed.family.members.iter().find(|member| member.header == block.header)?))
            });
            let mut rewriter = Rewriter {
                sources,
                families: &named,
                lookups,
                own: own.map(|(at, _)| at),
                reads_positions: false,
                surroundings: &file.text[block.body.span.range()],
                splices: Vec::new(),
            };
            rewriter.body(&block.body, own.map(|(_, member)| member.count.name.span));
            if let Some((at, member)) = own {
                rewriter.splices.extend(renamed(&file.text, &block.body, member.count));
                rewriter.splices.extend(for_each(sources, named[at].0, member));
                if rewriter.reads_positions && !std::mem::replace(&mut has_positions[at], true) {
                    rewriter.splices.push(positions(&file, block, named[at].0, &named[at].1)?);
                }
            }
            rewriter.splices.into_iter().for_each(|splice| patch.add(&file.name, splice));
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
    let mut code = keying.collection(&free_name(&keying.from, &sources.text(count.span)));
    if let Some(inherited) = member.guards.get(splices.len()..).filter(|guards| !guards.is_empty()) {
        code = format!("{} ? {code} : {}", inherited.join(" && "), keying.empty());
        code = if splices.is_empty() { code } else { format!("({code})") };
    }
    splices.push(splice(count.span.range(), code));
    splices
}

/// A `locals` block after the first block that reads it.
fn positions(file: &SourceFile, block: &Block, keyed: &Keyed, name: &str) -> Result<Splice, Message> {
    let comment = "The index that each item had under count. Give a new item a number of its own.";
    let locals = write::commented_local(comment, name, &keyed.positions()?);
    let end = block.body.span.end as usize;
    let end = end + file.text[end..].lines().next().filter(|rest| !rest.contains("/*")).map_or(0, str::len);
    Ok(splice(end..end, fitted(&format!("\n\n{locals}"), &file.text, block.header.start as usize)))
}
