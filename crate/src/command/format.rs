//! `fmt`.

use super::arguments::Arguments;
use super::run::{Context, Step};
use crate::base::{Diagnostic, Files, Str, relative_path};
use crate::msg;
use crate::rewrite::unified_hunks;
use crate::syntax::formatted;

const ENDINGS: [&str; 5] = [".tf", ".tfvars", ".tftest.hcl", ".tfmock.hcl", ".tfquery.hcl"];
const FAILED: u8 = 2;
const NOT_FORMATTED: u8 = 3;

pub fn is_formattable(path: &str) -> bool {
    ENDINGS.iter().any(|ending| path.ends_with(ending))
}

pub(super) fn format(run: &mut Context, arguments: &Arguments) -> Step {
    let is_piped = arguments.operands.first().is_some_and(|first| first == "-");
    let checks = arguments.is_on("check");
    let lists = !is_piped && !arguments.is_off("list");
    let writes = !is_piped && !checks && !arguments.is_off("write");
    let shows_diff = arguments.is_on("diff") && (lists || is_piped || !checks);
    let texts = match is_piped {
        true => vec![("<stdin>".into(), run.invocation.stdin.into())],
        false => read_all(run, arguments),
    };
    for (path, old) in texts {
        let source = run.ran.sources.add_from(run.workspace.files.working(), &path, old.clone());
        let Some(new) = run.ran.diagnostics.ok(formatted(&source)) else { continue };
        if *old != *new {
            run.ran.exit_code = if checks { NOT_FORMATTED } else { 0 };
            if lists {
                run.print(&source.shown);
            }
            if shows_diff {
                let hunks = unified_hunks(old.as_bytes(), new.as_bytes());
                run.print(&format!("--- old/{0}\n+++ new/{0}\n{1}", source.shown, String::from_utf8_lossy(&hunks)));
            }
            if writes && let Err(refusal) = run.workspace.author(&path, Some(new.as_str().into())) {
                run.ran.diagnostics.push(Diagnostic::error(&format!("Failed to write {}", source.shown), refusal));
            }
        }
        if !(lists || writes || shows_diff || checks) {
            run.ran.stdout += &new;
        }
    }
    if run.ran.diagnostics.has_errors() {
        run.ran.exit_code = FAILED;
    }
    Ok(())
}

fn read_all(run: &mut Context, arguments: &Arguments) -> Vec<(String, Str)> {
    let (files, diagnostics) = (&run.workspace.files, &mut run.ran.diagnostics);
    let typed = arguments.operands.iter().map(String::as_str).chain(arguments.operands.is_empty().then_some("."));
    let paths: Vec<String> = typed
        .map_while(|typed| diagnostics.ok(paths_at(typed, files, arguments.is_on("recursive"))))
        .flatten()
        .collect();
    paths.into_iter().filter_map(|path| Some((path.clone(), diagnostics.ok(text_of(&path, files))?))).collect()
}

fn paths_at(typed: &str, files: &Files, is_recursive: bool) -> Result<Vec<String>, Diagnostic> {
    let place = files.locate(typed);
    if files.exists(&place)? {
        let title = "Only .tf, .tfvars, and .tftest.hcl files can be processed with terraform fmt";
        let refusal = || Diagnostic::error(title, msg!("`{path}` is another kind of file.", path = typed));
        return is_formattable(&place).then(|| vec![place]).ok_or_else(refusal);
    }
    files.open_folder(&place)?;
    if !files.is_folder(&place) && place != files.working() {
        return Err(Diagnostic::error(
            &format!("No file or directory at {typed}"),
            msg!("There is no file `{path}`.", path = typed),
        ));
    }
    let is_reached = |path: &&str| {
        let inside = relative_path(&place, path);
        (is_recursive || !inside.contains('/')) && !inside.split('/').any(|name| name.starts_with('.'))
    };
    let reached: Vec<&str> = files.below(&place).filter(is_reached).collect();
    reached.iter().filter_map(|path| files.unlisted_folder(path)).try_for_each(|folder| files.open_folder(folder))?;
    let mut paths: Vec<String> = reached.into_iter().filter(|path| is_formattable(path)).map(String::from).collect();
    paths.sort_by(|a, b| a.split('/').cmp(b.split('/')));
    Ok(paths)
}

/// Writing text back would damage bytes that are not UTF-8, even those of a comment.
fn text_of(path: &str, files: &Files) -> Result<Str, Diagnostic> {
    let text = files.open(path)?.and_then(|content| content.utf8());
    text.ok_or_else(|| Diagnostic::not_simulated(msg!("`{path}` is not UTF-8, so it is left as it is.", path)))
}
