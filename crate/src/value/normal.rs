//! Unicode's normal form C, which every string has.

use std::borrow::Cow;

use crate::base::platform;

pub(super) fn normalized(text: &str) -> Cow<'_, str> {
    // Nothing below the first combining mark, U+0300, ever changes.
    if text.bytes().all(|byte| byte < 0xcc) { text.into() } else { (platform().normalize)(text).into() }
}
