use std::cell::OnceCell;
use std::rc::Rc;

use super::Str;

/// What a file holds. Files are bytes, as they are to Terraform.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Text(Str),
    /// Anything but plain UTF-8: a picture, UTF-16, or text with a byte order mark.
    Bytes(Rc<Encoded>),
    /// The file exists, but the host has not handed over its bytes.
    Unread,
}

#[derive(Debug)]
pub struct Encoded {
    bytes: Vec<u8>,
    /// The text, and whether some bytes had to be replaced in it.
    decoded: OnceCell<(Str, bool)>,
}

impl PartialEq for Encoded {
    fn eq(&self, other: &Encoded) -> bool {
        self.bytes == other.bytes
    }
}

impl Eq for Encoded {}

impl Encoded {
    fn decoded(&self) -> &(Str, bool) {
        self.decoded.get_or_init(|| {
            let (text, _, is_lossy) = encoding_rs::UTF_8.decode(&self.bytes);
            (text.into(), is_lossy)
        })
    }
}

impl Content {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Content::Text(text) => text.as_bytes(),
            Content::Bytes(encoded) => &encoded.bytes,
            Content::Unread => &[],
        }
    }

    /// As an editor shows it: a byte order mark chooses the encoding, and U+FFFD stands for what does not fit it.
    pub fn text(&self) -> Option<&Str> {
        match self {
            Content::Text(text) => Some(text),
            Content::Bytes(encoded) => Some(&encoded.decoded().0),
            Content::Unread => None,
        }
    }

    /// As `file()` gives it: only UTF-8, with any byte order mark kept.
    pub fn utf8(&self) -> Option<Str> {
        match self {
            Content::Text(text) => Some(text.clone()),
            _ => str::from_utf8(self.bytes()).ok().map(Str::from),
        }
    }

    /// Whether `text` lacks some of the bytes.
    pub fn is_lossy(&self) -> bool {
        matches!(self, Content::Bytes(encoded) if encoded.decoded().1)
    }
}

impl From<Vec<u8>> for Content {
    fn from(bytes: Vec<u8>) -> Content {
        match str::from_utf8(&bytes) {
            Ok(text) if !text.starts_with('\u{feff}') => text.into(),
            _ => Content::Bytes(Rc::new(Encoded { bytes, decoded: OnceCell::new() })),
        }
    }
}

impl From<Str> for Content {
    fn from(text: Str) -> Content {
        Content::Text(text)
    }
}

impl From<&str> for Content {
    fn from(text: &str) -> Content {
        Content::Text(text.into())
    }
}

impl From<String> for Content {
    fn from(text: String) -> Content {
        Content::Text(text.into())
    }
}
