//! What the page shows, as serialisable data. A [`Session`] keeps one playground's runs, and each file adds queries to it.

mod addresses;
mod baseline;
mod insight;
mod lists;
mod plan_lines;
mod problem;
mod project;
mod repair;
mod run;
mod session;
mod shift;
mod shown;
mod state_file;
mod summary;
mod terminal;
mod values;
mod variables;

pub use addresses::{Addresses, PlannedAction};
pub use baseline::{ApplyResult, Base};
pub use insight::{Hover, InstanceCounts, Notes};
pub use lists::{Collection, ListChange, ListEdited, ListPages, Lists, RemovalCost};
pub use plan_lines::{Located, PlanLines};
pub use problem::{Location, Problem};
pub use project::{Baseline, Project};
pub use repair::{RepairOffer, Repairs};
pub use run::Run;
pub use session::Session;
pub use shift::{RepetitionComparison, ShiftStory};
pub use shown::{ShownOrigin, ShownValue};
pub use state_file::StateLines;
pub use summary::Summary;
pub use terminal::{Completed, TerminalReply};
pub use values::Values;
pub use variables::Variables;
