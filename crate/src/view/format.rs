//! The Format button.

use super::Session;
use crate::base::Sources;
use crate::syntax::formatted;

impl Session {
    /// The file as `terraform fmt` leaves it; nothing if it has a syntax error.
    pub fn formatted(&self, path: &str) -> Option<String> {
        let text = self.latest().project.files.content(path)?.text()?;
        formatted(&Sources::default().add(path, text.clone())).ok()
    }
}
