use std::fmt::{self, Write};

/// A string in double quotes, escaped as Terraform prints it in plans and messages. `${` is left as it is.
pub struct Quoted<'a>(pub &'a str);

impl Quoted<'_> {
    pub fn write(&self, out: &mut dyn Write) -> fmt::Result {
        out.write_char('"')?;
        if self.0.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\') {
            out.write_str(self.0)?;
            return out.write_char('"');
        }
        for character in self.0.chars() {
            match character {
                '"' | '\\' => write!(out, "\\{character}"),
                '\x07'..='\r' => write!(out, "\\{}", b"abtnvfr"[character as usize - 7] as char),
                '\0'..='\x1f' | '\x7f' => write!(out, "\\x{:02x}", character as u32),
                _ if is_printable(character) => out.write_char(character),
                '\0'..='\u{ffff}' => write!(out, "\\u{:04x}", character as u32),
                _ => write!(out, "\\U{:08x}", character as u32),
            }?;
        }
        out.write_char('"')
    }
}

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.write(out)
    }
}

/// Letters, marks, numbers, punctuation, symbols and the plain space.
pub fn is_printable(character: char) -> bool {
    if character.is_ascii() {
        return !character.is_ascii_control();
    }
    // The standard library's table, reached through `escape_debug`, which spares combining marks after a first letter.
    let mut pair = [b'a'; 5];
    let length = character.encode_utf8(&mut pair[1..]).len();
    std::str::from_utf8(&pair[..=length]).is_ok_and(|pair| pair.escape_debug().nth(1) == Some(character))
}
