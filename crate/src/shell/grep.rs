//! `grep`, with its everyday options.

use regex::RegexBuilder;

use super::files::ReadFiles;
use super::not_available;
use crate::base::Message;
use crate::command::Ran;
use crate::msg;

#[derive(Default)]
struct Options {
    letters: String,
    before: usize,
    after: usize,
    operands: Vec<String>,
}

pub(super) fn grep(words: &[String], read: ReadFiles) -> Result<Ran, Message> {
    let options = options(words)?;
    let has = |letter| options.letters.contains(letter);
    let (text, paths) = options
        .operands
        .split_first()
        .ok_or_else(|| msg!("This command is written `{usage}`.", usage = "grep TEXT [FILE...]"))?;
    let pattern = match (has('F'), has('E')) {
        (true, _) => regex::escape(text),
        (false, true) => text.clone(),
        (false, false) => extended(text),
    };
    let unreadable = |_| msg!("`{text}` is not a valid pattern. To look for it as plain text, add `-F`.", text);
    let pattern = RegexBuilder::new(&pattern).case_insensitive(has('i')).build().map_err(unreadable)?;
    let mut ran = Ran { exit_code: 1, ..Ran::default() };
    for (path, text) in read(paths)? {
        let lines: Vec<&str> = text.lines().collect();
        let matches: Vec<usize> = (0..lines.len()).filter(|at| pattern.is_match(lines[*at]) != has('v')).collect();
        ran.exit_code = ran.exit_code.min(matches.is_empty().into());
        let name = |mark| if paths.len() > 1 { format!("{path}{mark}") } else { String::new() };
        if has('c') {
            ran.stdout += &format!("{}{}\n", name(':'), matches.len());
            continue;
        }
        let mut next = 0;
        for found in &matches {
            let first = found.saturating_sub(options.before).max(next);
            if first > next && next > 0 && (options.before > 0 || options.after > 0) {
                ran.stdout += "--\n";
            }
            next = found.saturating_add(options.after).min(lines.len() - 1) + 1;
            for (at, line) in lines.iter().enumerate().take(next).skip(first) {
                let mark = if matches.binary_search(&at).is_ok() { ':' } else { '-' };
                let number = if has('n') { format!("{}{mark}", at + 1) } else { String::new() };
                ran.stdout += &format!("{}{number}{line}\n", name(mark));
            }
        }
    }
    Ok(ran)
}

fn options(words: &[String]) -> Result<Options, Message> {
    let (mut options, mut words) = (Options::default(), words.iter());
    while let Some(word) = words.next() {
        let Some(flags) = word.strip_prefix('-').filter(|flags| !flags.is_empty()) else {
            options.operands.push(word.clone());
            continue;
        };
        if flags == "-" {
            options.operands.extend(words.cloned());
            break;
        }
        let (letters, context) = flags.split_at(flags.find(['A', 'B', 'C']).unwrap_or(flags.len()));
        let refused = || not_available(&format!("grep {word}"));
        if !letters.chars().all(|letter| "cEFinv".contains(letter)) {
            return Err(refused());
        }
        options.letters += letters;
        if let Some((side, joined)) = context.split_at_checked(1) {
            let count = if joined.is_empty() { words.next().map_or("", String::as_str) } else { joined };
            let count = count.parse().map_err(|_| refused())?;
            options.before = if side == "A" { options.before } else { count };
            options.after = if side == "B" { options.after } else { count };
        }
    }
    Ok(options)
}

/// In a basic pattern these characters are plain unless a backslash comes first: the reverse of an extended one.
fn extended(basic: &str) -> String {
    let (mut pattern, mut characters) = (String::new(), basic.chars());
    let is_reversed = |character| "(){}|+?".contains(character);
    while let Some(character) = characters.next() {
        match (character == '\\').then(|| characters.next()).flatten() {
            Some(escaped) if is_reversed(escaped) => pattern.push(escaped),
            Some(escaped) => pattern.extend(['\\', escaped]),
            None if is_reversed(character) => pattern.extend(['\\', character]),
            None => pattern.push(character),
        }
    }
    pattern
}
