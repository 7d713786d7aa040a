//! `-chdir`: a command in another root module, whose state and saved plans lie in its own folder.

use super::run::{Invocation, Ran};
use crate::base::{join_path, normalize_path, relative_path};
use crate::msg;
use crate::state::State;
use crate::workspace::{STATE_FILE, Workspace};

impl Workspace {
    pub(super) fn run_in(&mut self, folder: &str, arguments: &[String], invocation: &Invocation) -> Ran {
        if folder.is_empty() || !self.files.is_folder(&normalize_path(folder)) {
            let complaint =
                msg!("`-chdir` takes a folder, as in `-chdir=envs/prod`. There is no folder `{folder}`.", folder);
            return Ran { exit_code: 1, complaint: Some(complaint), ..Ran::default() };
        }
        let (folder, home) = (normalize_path(folder), self.files.working().to_string());
        if folder == home {
            return self.run_here(arguments, invocation);
        }
        let state_path = join_path(&folder, STATE_FILE);
        let mut there = Workspace::new(self.files.in_working(&folder), State::default());
        match self.files.open(&state_path) {
            Ok(Some(state)) => there.write_file(STATE_FILE, state.clone()),
            Ok(None) => {}
            Err(unread) => return Ran { exit_code: 1, diagnostics: unread.into(), ..Ran::default() },
        }
        let plans = std::mem::take(&mut self.saved_plans).into_iter();
        there.saved_plans = plans.map(|(path, plan)| (relative_path(&folder, &path), plan)).collect();
        let state_before = there.read_file(STATE_FILE);

        let ran = there.run_here(arguments, invocation);
        self.files = there.files.in_working(&home);
        if let Some(state) = there.read_file(STATE_FILE).filter(|state| Some(state) != state_before.as_ref()) {
            self.files.write(&state_path, state);
        }
        self.saved_plans =
            there.saved_plans.into_iter().map(|(path, plan)| (join_path(&folder, &path), plan)).collect();
        ran
    }
}
