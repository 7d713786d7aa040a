//! The plan's text, a window at a time.

use std::ops::Range;

use serde::Serialize;
use tsify::Tsify;

use super::{Location, Run, Session};
use crate::address::InstanceAddress;
use crate::config::Config;
use crate::render::{Line, PlanText, Section, diagnostic_text, plan_text};

#[derive(Default, Serialize, Tsify)]
pub struct PlanLines {
    pub total: usize,
    pub start: usize,
    pub lines: Vec<Line>,
}

#[derive(Serialize, Tsify)]
pub struct Located {
    pub address: String,
    /// Its lines in the plan, if it changes.
    #[tsify(type = "{ start: number; end: number } | undefined")]
    pub diff: Option<Range<usize>>,
    /// Its block, if the configuration has one.
    pub source: Option<Location>,
}

impl Run {
    fn section_ends(&self, text: &PlanText) -> &[usize] {
        self.section_ends.get_or_init(|| {
            let mut end = 0;
            let next_end = |section| {
                end += text.line_count(section);
                end
            };
            (0..text.sections().len()).map(next_end).collect()
        })
    }

    fn diff_lines(&self, change: usize) -> Option<Range<usize>> {
        let text = PlanText::new(self.plan()?);
        let at = text.sections().iter().position(|section| *section == Section::Change(change))?;
        let ends = self.section_ends(&text);
        // A blank line closes each change.
        Some(section_start(ends, at)..ends[at] - 1)
    }
}

fn section_start(ends: &[usize], section: usize) -> usize {
    section.checked_sub(1).map_or(0, |before| ends[before])
}

impl Session {
    pub fn plan_lines(&self, start: usize, count: usize) -> PlanLines {
        let Some((run, plan)) = self.shown().and_then(|run| Some((run, run.plan()?))) else {
            return PlanLines::default();
        };
        let text = PlanText::new(plan);
        let ends = run.section_ends(&text);
        let total = ends.last().copied().unwrap_or(0);
        let start = start.min(total.saturating_sub(count));
        let first = ends.partition_point(|end| *end <= start);
        let lines = (first..ends.len()).flat_map(|section| text.lines(section));
        PlanLines { total, start, lines: lines.skip(start - section_start(ends, first)).take(count).collect() }
    }

    /// All that `terraform plan` would print for the text in the editors.
    pub fn text(&self) -> String {
        self.latest().text()
    }

    pub fn locate(&self, address: String) -> Located {
        let is_it = |other: &InstanceAddress| other.to_string() == address;
        let change = self.shown().and_then(|run| {
            let mut changes = run.plan()?.changes.iter().enumerate();
            changes.find(|(_, change)| is_it(&change.address)).map(|(at, change)| (run.diff_lines(at), &change.address))
        });
        let (diff, found) = change.unzip();
        let found = found.or_else(|| self.base().state.objects.keys().find(|other| is_it(other)));
        let source = found.zip(self.latest().config.as_ref()).and_then(|(found, config)| block_of(found, config));
        Located { address, diff: diff.flatten(), source }
    }
}

impl Run {
    pub fn text(&self) -> String {
        let problems = self.diagnostics.iter().map(|diagnostic| diagnostic_text(diagnostic, &self.sources));
        self.plan().map(plan_text).into_iter().chain(problems).collect::<Vec<_>>().join("\n")
    }
}

fn block_of(address: &InstanceAddress, config: &Config) -> Option<Location> {
    let mut module = &config.root;
    for step in address.module().0.iter() {
        module = &module.calls.iter().find(|call| call.name == step.name)?.module;
    }
    let block = module.resources.iter().find(|block| block.address == *address.resource())?;
    let body = block.body.span;
    let span = if body.file == block.span.file && body.end > block.span.end { block.span.to(body) } else { block.span };
    Some(Location::new(span, &config.sources))
}
