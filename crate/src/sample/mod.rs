//! Made-up values that suit the use which a configuration makes of them.
//!
//! A [`Survey`] reads syntax alone, so it also works on code that is too incomplete to load.

mod black_box;
mod calls;
mod need;
mod pattern;
mod survey;
mod values;
mod words;

pub use black_box::black_boxes;
pub use need::{Encoding, Kind, Need};
pub use survey::{Answers, Probe, Survey, blocks_in, schema_of};
pub use values::{file_text, sample};
