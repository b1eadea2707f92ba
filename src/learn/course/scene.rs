//! A step with its control in one position: the calculator's plan for it, and the step's sentences filled from that.

use std::sync::{Arc, OnceLock};

use super::Step;
use super::control::Inputs;
use super::goal::{Edge, Standing};
use crate::calc::{Mode, Plan, Timeline, plan};
use crate::learn::facts::{fact, fill};
use crate::link::page::Page;
use crate::link::{self, Link, settings};

pub struct Scene {
    pub step: &'static Step,
    pub plan: Arc<Plan>,
    page: Page,
    position: usize,
}

impl Step {
    pub fn link_at(&self, position: usize) -> Link {
        let keys = format!("{}&replace=yes&{}", self.scenario, self.control.keys(position));
        link::read(&keys).expect("a step in data/course.json has a scenario that is not a link")
    }
}

impl Scene {
    fn new(step: &'static Step, position: usize) -> Self {
        let Link { scenario, page, .. } = step.link_at(position);
        Self { step, plan: Arc::new(plan(&scenario)), page, position }
    }

    /// Of the link's `option` and `timeline`, as in Simulate. With a cache, it has only what reaches the table.
    pub(super) fn timeline(&self) -> Timeline {
        let plan = self.plan.cache.as_ref().map_or(&self.plan, |cache| &cache.behind);
        Timeline::new(plan.clone(), self.page.option.unwrap_or(Mode::AutoScaling), self.page.timeline)
    }

    /// A name is a figure, else a fact as on the study sheet, else a setting.
    pub fn fill(&self, text: &str) -> String {
        let scenario = &self.plan.scenario;
        let value = |name: &str| {
            if name == "goal" {
                return Some(self.step.goal.is.clone());
            }
            let figure = self.figure(name).map(|figure| figure.shown);
            figure.or_else(|| fact(name, scenario.table.region)).or_else(|| self.setting(name))
        };
        fill(text, &value)
    }

    /// The control's position, in words.
    pub fn value(&self) -> String {
        match &self.step.control.inputs {
            Inputs::Slider { key, .. } => self.setting(key).unwrap_or_default(),
            Inputs::Choices(choices) => choices[self.position].0.clone(),
        }
    }

    fn setting(&self, key: &str) -> Option<String> {
        let shown = settings::shown(&self.plan.scenario, key.parse().ok()?)?;
        // A sentence says “writes a second” in its own words.
        let rate = shown.strip_suffix("/s").filter(|rate| !rate.contains(' '));
        Some(rate.unwrap_or(&shown).to_owned())
    }
}

/// A step's scene for each position of its control. Each is worked out when it is first wanted.
pub struct Scenes {
    pub step: &'static Step,
    scenes: Vec<OnceLock<Scene>>,
}

impl Scenes {
    pub fn of(step: &'static Step) -> Self {
        Self { step, scenes: (0..step.control.positions()).map(|_| OnceLock::new()).collect() }
    }

    pub fn at(&self, position: usize) -> &Scene {
        self.scenes[position].get_or_init(|| Scene::new(self.step, position))
    }

    pub fn start(&self) -> &Scene {
        self.at(self.step.control.start())
    }

    pub fn standing(&self, position: usize) -> Standing {
        let is_met =
            |position: usize| position < self.scenes.len() && self.step.goal.is_met_in(self.at(position));
        match self.step.goal.edge {
            _ if !is_met(position) => Standing::NotYet,
            Some(Edge::Lowest) if position.checked_sub(1).is_some_and(is_met) => {
                Standing::ShortOf(Edge::Lowest)
            }
            Some(Edge::Highest) if is_met(position + 1) => Standing::ShortOf(Edge::Highest),
            _ => Standing::Solved,
        }
    }
}
