//! Terraform reads on after a mistake in JSON, and often blames another line than the mistake's own: the one where it
//! gave up on the object, or the brace that it then finds unclosed. This finds the first place that it blames.

use super::read::{string_length, word_length};
use crate::base::limits;

/// `mistake` is where the first one is.
pub fn first_blamed(text: &str, mistake: usize) -> usize {
    let mut walk = Walk { text, at: 0, mistake, first: text.len() };
    walk.value(0);
    walk.first
}

const END: u8 = 0;
const WORD: u8 = b'a';
const STRAY: u8 = b'?';

struct Walk<'a> {
    text: &'a str,
    at: usize,
    mistake: usize,
    first: usize,
}

impl Walk<'_> {
    fn peek(&mut self) -> u8 {
        self.at = self.text.len() - self.text[self.at..].trim_start_matches([' ', '\t', '\r', '\n']).len();
        match self.text.as_bytes().get(self.at) {
            None => END,
            Some(sign) if b"{}[],:=\"".contains(sign) => *sign,
            Some(_) if word_length(&self.text[self.at..]) > 0 => WORD,
            Some(_) => STRAY,
        }
    }

    fn read(&mut self) -> u8 {
        let token = self.peek();
        let rest = &self.text[self.at..];
        self.at += match token {
            b'"' => string_length(rest),
            WORD => word_length(rest),
            END => 0,
            // Nothing is read after a stray character.
            STRAY => {
                self.text = &self.text[..self.at];
                0
            }
            _ => 1,
        };
        token
    }

    fn blame(&mut self, at: usize) {
        self.first = self.first.min(at);
    }

    fn value(&mut self, depth: usize) {
        let (token, start) = (self.peek(), self.at);
        match token {
            b'{' | b'[' if depth < limits::SYNTAX_DEPTH => self.collection(token, depth + 1),
            b'"' | WORD => {
                self.read();
                if (start..self.at).contains(&self.mistake) {
                    self.blame(start);
                }
            }
            _ => self.blame(start),
        }
    }

    fn collection(&mut self, opener: u8, depth: usize) {
        let (open, closer) = (self.at, if opener == b'{' { b'}' } else { b']' });
        self.read();
        while self.peek() != closer {
            if opener == b'{' && !self.key(depth) {
                return;
            }
            self.value(depth);
            let (next, at) = (self.peek(), self.at);
            match next {
                _ if next == closer => continue,
                END => return self.blame(open),
                b',' => {
                    self.read();
                    if self.peek() != closer {
                        continue;
                    }
                    return self.blame(at);
                }
                b']' => _ = self.read(),
                _ => self.give_up(opener, closer),
            }
            self.peek();
            return self.blame(self.at);
        }
        self.read();
    }

    fn key(&mut self, depth: usize) -> bool {
        let (token, start) = (self.peek(), self.at);
        self.value(depth);
        if token != b'"' || start == self.mistake {
            self.blame(start);
            return false;
        }
        if self.peek() != b':' {
            self.blame(self.at);
            self.give_up(b'{', b'}');
            return false;
        }
        self.read();
        true
    }

    /// Skips through the first closer that ends this collection, or one directly inside it.
    fn give_up(&mut self, opener: u8, closer: u8) {
        let mut depth = 0;
        loop {
            match self.read() {
                END => return,
                token if token == closer && depth <= 1 => return,
                token if token == closer => depth -= 1,
                token => depth += usize::from(token == opener),
            }
        }
    }
}
