//! What each panel offers a teacher, and the HTML that embeds it.

use super::page::{Lock, Page, Panel, Theme, View};
use super::settings::{Key, ScenarioKey};
use crate::text::escaped_markup;

/// Inputs that lock together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LockGroup {
    Everything,
    Rates,
    Sizes,
    Kinds,
    Shape,
    Scaling,
    Assumptions,
    Region,
    Exam,
}

impl LockGroup {
    pub fn label(self) -> &'static str {
        match self {
            Self::Everything => "Everything",
            Self::Rates => "Rates",
            Self::Sizes => "Item sizes",
            Self::Kinds => "Consistency and write type",
            Self::Shape => "Traffic shape",
            Self::Scaling => "Targets and burst capacity",
            Self::Assumptions => "Assumptions",
            Self::Region => "Region, storage and growth",
            Self::Exam => "Exam keywords",
        }
    }

    pub fn locks(self) -> Vec<Lock> {
        use crate::calc::Direction::{Read, Write};
        use ScenarioKey::*;
        let (special, plain): (&[Key], &[ScenarioKey]) = match self {
            Self::Everything => return vec![Lock::All],
            Self::Rates => (&[Key::Rate(Read), Key::Peak(Read), Key::Rate(Write), Key::Peak(Write)], &[]),
            Self::Sizes => (&[Key::BothSizes], &[]),
            Self::Kinds => (&[], &[Consistency, WriteType]),
            Self::Shape => (&[], &[Shape, PeakHours, PeakStart, Ramp, Every, SaleDay, Spikes, Seed, Curve]),
            Self::Scaling => (&[Key::BothTargets], &[Burst]),
            Self::Assumptions => (&[], &[Headroom, Throttling, Commit, FreeTier, DaxHits, DaxData]),
            Self::Region => (&[], &[Region, Class, Storage, ItemCount, Growth, TrafficGrowth, MonthsAhead]),
            Self::Exam => (&[], &[Exam]),
        };
        special.iter().copied().chain(plain.iter().map(|&key| key.into())).map(Lock::Key).collect()
    }
}

pub struct Facts {
    pub title: &'static str,
    /// In pixels. It holds the opening example in a column of 720 pixels or more.
    pub height: u32,
    /// Where the full page shows the same thing.
    pub view: View,
    pub locks: &'static [LockGroup],
}

impl Panel {
    pub fn facts(self) -> Facts {
        use LockGroup::*;
        const PRICED: &[LockGroup] = &[Everything, Rates, Sizes, Kinds, Shape, Assumptions, Region];
        let (title, height, view, locks): (_, _, _, &[LockGroup]) = match self {
            Self::Units => ("Read and write units", 580, View::Calculate, &[Everything, Rates, Sizes, Kinds]),
            Self::Costs => ("Monthly costs", 1360, View::Calculate, PRICED),
            Self::BreakEven => ("Break-even", 740, View::Calculate, PRICED),
            Self::Timeline => {
                ("Timeline", 1460, View::Simulate, &[Everything, Rates, Sizes, Kinds, Shape, Scaling])
            }
            Self::Guide => ("Exam guide", 480, View::Calculate, &[Exam]),
            Self::Practice => ("Practice round", 800, View::Learn, &[]),
            Self::Lesson => ("Course", 860, View::Learn, &[]),
            Self::ItemSize => ("Item size", 1220, View::ItemSize, &[]),
            Self::All => ("The whole calculator", 900, View::Calculate, PRICED),
        };
        Facts { title, height, view, locks }
    }
}

impl Page {
    /// The full page that shows what this embed does, with nothing locked.
    pub fn in_full(&self) -> Self {
        let view = self.view_shown();
        Self { view, embed: None, lock: Vec::new(), theme: Theme::Auto, scorm: false, ..self.clone() }
    }

    /// A panel that shows what this page does, with only the keys that the panel reads.
    pub fn in_panel(&self, panel: Panel) -> Self {
        let page = self.in_full();
        let bare = Self { embed: Some(panel), ..Self::default() };
        match panel {
            Panel::All => Self { embed: Some(panel), ..page },
            Panel::Timeline => Self { option: page.option, timeline: page.timeline, ..bare },
            Panel::Practice => Self { topic: page.topic, ..bare },
            Panel::Lesson
            | Panel::Units
            | Panel::Costs
            | Panel::BreakEven
            | Panel::Guide
            | Panel::ItemSize => bare,
        }
    }
}

/// What screen readers call the frame, if the teacher gives it no title.
pub fn default_title(panel: Panel) -> String {
    format!("DynamoDB capacity: {}", panel.facts().title.to_ascii_lowercase())
}

pub fn snippet(address: &str, title: &str, panel: Panel) -> String {
    let title = if title.trim().is_empty() { default_title(panel) } else { escaped_markup(title.trim()) };
    format!(
        r#"<iframe src="{}" title="{title}" width="100%" height="{}" loading="lazy" style="border:0"></iframe>"#,
        escaped_markup(address),
        panel.facts().height
    )
}
