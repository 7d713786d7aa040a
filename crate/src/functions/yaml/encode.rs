use crate::functions::call::{Call, Outcome};
use crate::functions::encodings::reserve_for_writing;
use crate::value::{Data, Value, json};

/// Quoted text is folded at the first space past this column.
const WIDTH: usize = 80;
/// A longer key needs the `? key` form.
const LONGEST_KEY: usize = 128;

pub(super) fn yamlencode(call: &Call) -> Outcome {
    let value = &call.arguments[0];
    if !value.is_wholly_known() {
        return call.unknown();
    }
    reserve_for_writing(call, value)?;
    let mut writer = Writer { call, out: String::new(), column: 0 };
    writer.node(value, if value.as_str().is_some() { 2 } else { 0 })?;
    writer.new_line(0)?;
    if value.size().is_none() && value.as_str().is_none() {
        writer.out.push_str("...\n");
    }
    call.string(&writer.out)
}

fn is_break(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_plain(character: char) -> bool {
    matches!(character, '\n' | ' '..='~' | '\u{a0}'..='\u{fefe}' | '\u{ff00}'..='\u{fffd}')
}

struct Writer<'a> {
    call: &'a Call<'a>,
    out: String,
    column: usize,
}

impl Writer<'_> {
    fn put(&mut self, text: &str) {
        self.out.push_str(text);
        self.column += text.chars().count();
    }

    fn new_line(&mut self, indent: usize) -> Outcome<()> {
        if self.column > 0 {
            self.out.push('\n');
        }
        self.out.extend(std::iter::repeat_n(' ', indent));
        self.column = indent;
        self.call.reserve_text(self.out.len())
    }

    /// Starts where the writer stands; further lines start at `indent`.
    fn node(&mut self, value: &Value, indent: usize) -> Outcome<()> {
        match value.data() {
            Data::String(text) => return self.text(text, indent),
            Data::Number(number) => self.put(&number.to_string()),
            _ if value.size().unwrap_or(0) == 0 => self.put(&json::encode(value)),
            _ => {}
        }
        for (at, item) in value.items().unwrap_or(&[]).iter().enumerate() {
            if at > 0 {
                self.new_line(indent)?;
            }
            self.put("- ");
            self.node(item, indent + 2)?;
        }
        for (at, (key, value)) in value.entries().unwrap_or(&[]).iter().enumerate() {
            if at > 0 {
                self.new_line(indent)?;
            }
            self.entry(key, value, indent)?;
        }
        Ok(())
    }

    fn entry(&mut self, key: &str, value: &Value, indent: usize) -> Outcome<()> {
        if key.len() > LONGEST_KEY || key.contains(is_break) {
            self.put("? ");
            self.text(key, indent + 2)?;
            self.new_line(indent)?;
            self.put(": ");
            return self.node(value, indent + 2);
        }
        self.quoted(key, None)?;
        self.put(":");
        let is_block = value.size().unwrap_or(0) > 0;
        let indent = if is_block && value.items().is_some() { indent } else { indent + 2 };
        match is_block {
            true => self.new_line(indent)?,
            false => self.put(" "),
        }
        self.node(value, indent)
    }

    fn text(&mut self, text: &str, indent: usize) -> Outcome<()> {
        let ends_lines_in_space = text.split(is_break).any(|line| line.ends_with(' '));
        if !text.contains('\n') || ends_lines_in_space || !text.chars().all(is_plain) {
            return self.quoted(text, Some(indent));
        }
        self.put(if text.starts_with(|first| first == ' ' || is_break(first)) { "|2" } else { "|" });
        self.put(match text.strip_suffix(is_break) {
            None => "-",
            Some(before) if before.is_empty() || before.ends_with(is_break) => "+",
            Some(_) => "",
        });
        self.new_line(0)?;
        for line in text.split_inclusive(is_break) {
            if !line.starts_with(is_break) {
                self.new_line(indent)?;
            }
            self.put(line);
            self.column = if line.ends_with(is_break) { 0 } else { self.column };
        }
        Ok(())
    }

    /// Without an indent it stays on one line.
    fn quoted(&mut self, text: &str, indent: Option<usize>) -> Outcome<()> {
        self.put("\"");
        for (at, character) in text.char_indices() {
            let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
            let may_fold = self.column > WIDTH && !before.is_empty() && !before.ends_with(' ') && !after.is_empty();
            match indent {
                Some(indent) if character == ' ' && may_fold && !text.starts_with('\u{feff}') => {
                    self.new_line(indent)?;
                    self.put(if after.starts_with(' ') { "\\" } else { "" });
                }
                // After a byte order mark, Terraform escapes everything.
                _ if text.starts_with('\u{feff}') => self.put(&escape(character)),
                _ if is_plain(character) && !is_break(character) && !matches!(character, '"' | '\\') => {
                    self.put(character.encode_utf8(&mut [0; 4]));
                }
                _ => self.put(&escape(character)),
            }
        }
        self.put("\"");
        Ok(())
    }
}

fn escape(character: char) -> String {
    let named = "\0\x07\x08\t\n\x0b\x0c\r\x1b\"\\\u{85}\u{2028}\u{2029}".chars().zip("0abtnvfre\"\\NLP".chars());
    match (named.into_iter().find(|(special, _)| *special == character), character as u32) {
        (Some((_, letter)), _) => format!("\\{letter}"),
        (None, code @ ..0x100) => format!("\\x{code:02X}"),
        (None, code @ ..0x10000) => format!("\\u{code:04X}"),
        (None, code) => format!("\\U{code:08X}"),
    }
}
