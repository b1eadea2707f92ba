//! What each panel offers a teacher, and the HTML that embeds it.

use super::page::{Page, Panel, View};

/// Inputs that lock together: a label, and their keys as `lock` lists them.
pub type Lock = (&'static str, &'static str);

const ALL: Lock = ("Everything", "all");
const RATES: Lock = ("Rates", "reads,peak-reads,writes,peak-writes");
const SIZES: Lock = ("Item sizes", "size");
const KINDS: Lock = ("Consistency and write type", "consistency,write-type");
const SHAPE: Lock = ("Traffic shape", "shape,peak-hours,peak-start,ramp,every,sale-day,spikes,seed,curve");
const SCALING: Lock = ("Targets and burst", "target,burst");
const ASSUMPTIONS: Lock = ("Assumptions", "headroom,throttling,commit,free-tier");
const REGION: Lock = ("Region and storage", "region,class,storage,item-count,growth,months-ahead");
const EXAM: Lock = ("Exam keywords", "exam");
const PRICED: &[Lock] = &[ALL, RATES, SIZES, KINDS, SHAPE, ASSUMPTIONS, REGION];

pub struct Facts {
    pub title: &'static str,
    /// In pixels. It holds the opening example in a column of 720 pixels or more.
    pub height: u32,
    /// Where the full page shows the same thing.
    pub view: View,
    pub locks: &'static [Lock],
}

impl Panel {
    pub fn facts(self) -> Facts {
        let (title, height, view, locks): (_, _, _, &[Lock]) = match self {
            Self::Units => ("Read and write units", 580, View::Calculate, &[ALL, RATES, SIZES, KINDS]),
            Self::Costs => ("Monthly costs", 900, View::Calculate, PRICED),
            Self::BreakEven => ("Break-even", 740, View::Calculate, PRICED),
            Self::Timeline => ("Timeline", 1460, View::Simulate, &[ALL, RATES, SIZES, KINDS, SHAPE, SCALING]),
            Self::Guide => ("Exam guide", 480, View::Calculate, &[EXAM]),
            Self::Practice => ("Practice round", 800, View::Learn, &[]),
            Self::ItemSize => ("Item size", 1220, View::ItemSize, &[]),
            Self::All => ("The whole calculator", 900, View::Calculate, PRICED),
        };
        Facts { title, height, view, locks }
    }
}

impl Page {
    /// The full page that shows what this embed does, with nothing locked.
    pub fn in_full(&self) -> Self {
        let view =
            self.embed.filter(|&panel| panel != Panel::All).map_or(self.view, |panel| panel.facts().view);
        Self { view, round: self.round.clone(), ..Self::default() }
    }
}

fn attribute(text: &str) -> String {
    text.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;").replace('>', "&gt;")
}

/// What screen readers call the frame, if the teacher gives it no title.
pub fn default_title(panel: Panel) -> String {
    format!("DynamoDB capacity: {}", panel.facts().title.to_ascii_lowercase())
}

pub fn snippet(address: &str, title: &str, panel: Panel) -> String {
    let title = if title.trim().is_empty() { default_title(panel) } else { attribute(title.trim()) };
    format!(
        r#"<iframe src="{}" title="{title}" width="100%" height="{}" loading="lazy" style="border:0"></iframe>"#,
        attribute(address),
        panel.facts().height
    )
}
