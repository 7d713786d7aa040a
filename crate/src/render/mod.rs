//! Terraform's text and JSON, made from plans, states, values and diagnostics.

mod change;
mod checks;
mod configuration;
mod diagnostic;
mod diff;
mod events;
mod generated;
mod json;
mod plan;
mod print;
mod progress;
mod state;
mod strings;
mod value;
mod writer;

pub use diagnostic::diagnostic_text;
pub use diff::common_subsequence;
pub use events::Events;
pub use generated::generated_config;
pub use json::{outputs_json, plan_json, state_json, value_json};
pub use plan::{PlanText, Section, plan_text};
pub use progress::{apply_log, apply_summary, plan_summary, refresh_log};
pub use state::{object_text, state_text};
pub use value::{brief, output_raw, outputs_text, type_text, value_text};
pub use writer::{Accent, AccentKind, Line, Style};
