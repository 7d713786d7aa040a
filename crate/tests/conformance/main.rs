//! Plays each recorded case of tests/conformance natively, as one test.

mod digest;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::{Arguments, Failed, Trial};
use planground::command::Invocation;
use planground::workspace::Workspace;
use similar::TextDiff;

use digest::Digest;

/// Unoptimised code needs several times the stack that the engine's limits assume.
const STACK_BYTES: usize = 64 << 20;

fn main() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let cases = std::env::var_os("CASES").map_or(top.join("tests/conformance/cases"), PathBuf::from);
    let trial = |path: PathBuf| {
        let catalogue = top.join("www/public/catalogue");
        Trial::test(path.strip_prefix(&cases).unwrap().display().to_string(), move || {
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
                planground::providers::set_supplier(Box::new(move |file| {
                    fs::read_to_string(catalogue.join(file)).ok()
                }));
                play(&fs::read_to_string(path)?)
            });
            thread?.join().map_err(|_| "The engine panicked.")?
        })
    };
    libtest_mimic::run(&Arguments::from_args(), case_files(&cases).into_iter().map(trial).collect()).exit();
}

fn case_files(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else {
        return path.extension().filter(|extension| *extension == "case").map(|_| path.into()).into_iter().collect();
    };
    let paths: BTreeSet<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.iter().flat_map(|path| case_files(path)).collect()
}

fn play(case: &str) -> Result<(), Failed> {
    let mut sections = vec![("", Vec::new())];
    for line in case.split_terminator('\n') {
        match line.strip_prefix("-- ").and_then(|rest| rest.strip_suffix(" --")) {
            Some(title) => sections.push((title, Vec::new())),
            None => sections.last_mut().unwrap().1.push(line),
        }
    }
    let mut workspace = Workspace::default();
    let mut digest = Digest { only_actions: sections[0].1.contains(&"compare: actions"), randoms: BTreeSet::new() };
    let mut faults = String::new();
    for (title, lines) in &sections[1..] {
        let recorded: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
        let Some(command) = title.strip_prefix("$ ") else {
            workspace.write_file(title, recorded.as_str());
            continue;
        };
        let answer: String =
            answer(command, lines, &mut workspace, &mut digest).into_iter().map(|line| line + "\n").collect();
        if answer != recorded {
            faults += &format!("\n{title}\n{}", TextDiff::from_lines(&recorded, &answer).unified_diff());
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.into()) }
}

fn answer(command: &str, recorded: &[&str], workspace: &mut Workspace, digest: &mut Digest) -> Vec<String> {
    let mut words = words(command);
    let assignments = words.iter().map_while(|word| word.split_once('='));
    let env: Vec<(String, String)> = assignments.map(|(name, value)| (name.into(), value.into())).collect();
    let args = words.split_off(env.len() + 1);
    let mut run = |stdin: &str| workspace.run(&args, &Invocation { env: &env, stdin, ..Invocation::default() });
    match (&*words[env.len()], args.first().map(String::as_str)) {
        ("terraform", Some("console")) => {
            let questions = recorded.iter().filter_map(|line| line.strip_prefix("> "));
            let ask = |text: &str| [vec![format!("> {text}")], digest.of(&args, &run(&format!("{text}\n")))].concat();
            questions.flat_map(ask).collect()
        }
        ("terraform", first) => {
            let ran = run("");
            if first == Some("apply") {
                digest.note_randoms(&workspace.state);
            }
            digest.of(&args, &ran)
        }
        ("cat", _) => {
            let text = workspace.read_file(&args[0]).unwrap_or("(no such file)".into());
            text.trim_end().split('\n').map(String::from).collect()
        }
        _ => {
            args.iter().for_each(|path| workspace.remove_file(path));
            Vec::new()
        }
    }
}

/// Quotes group words, and a backslash is an ordinary character.
fn words(command: &str) -> Vec<String> {
    let word = regex::Regex::new(r#"(?:[^\s'"]+|'[^']*'|"[^"]*")+"#).unwrap();
    let quoted = regex::Regex::new(r#"'([^']*)'|"([^"]*)""#).unwrap();
    word.find_iter(command).map(|found| quoted.replace_all(found.as_str(), "$1$2").into()).collect()
}
