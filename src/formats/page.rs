//! The keys of a link that say how the page looks, and not what it calculates.

use super::settings::{self, Choices, choose, name_of};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Calculate,
    Simulate,
    ItemSize,
    Learn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Units,
    Costs,
    BreakEven,
    Timeline,
    Guide,
    Practice,
    ItemSize,
    All,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    #[default]
    Auto,
    Light,
    Dark,
}

pub const VIEWS: &Choices<View> = &[
    ("calculate", View::Calculate),
    ("simulate", View::Simulate),
    ("item-size", View::ItemSize),
    ("learn", View::Learn),
];

pub const PANELS: &Choices<Panel> = &[
    ("units", Panel::Units),
    ("costs", Panel::Costs),
    ("break-even", Panel::BreakEven),
    ("timeline", Panel::Timeline),
    ("guide", Panel::Guide),
    ("practice", Panel::Practice),
    ("item-size", Panel::ItemSize),
    ("all", Panel::All),
];

pub const THEMES: &Choices<Theme> = &[("auto", Theme::Auto), ("light", Theme::Light), ("dark", Theme::Dark)];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    pub view: View,
    pub embed: Option<Panel>,
    /// The keys of inputs that the visitor cannot change, or `all`.
    pub lock: Vec<String>,
    pub theme: Theme,
    /// A practice round, which the Learn view reads.
    pub round: Option<String>,
    /// Whether to report practice to a SCORM runtime.
    pub scorm: bool,
}

impl Page {
    /// `None` if the key is not one of the page's.
    pub fn set(&mut self, key: &str, text: &str) -> Option<Result<(), settings::Error>> {
        Some(match key {
            "view" => choose(VIEWS, text).map(|view| self.view = view),
            "embed" => choose(PANELS, text).map(|panel| self.embed = Some(panel)),
            "theme" => choose(THEMES, text).map(|theme| self.theme = theme),
            "scorm" => choose(&[("yes", true), ("no", false)], text).map(|scorm| self.scorm = scorm),
            "lock" => self.set_lock(text),
            "round" => {
                self.round = Some(text.to_owned());
                Ok(())
            }
            _ => return None,
        })
    }

    /// The keys that are known still lock when another is not.
    fn set_lock(&mut self, text: &str) -> Result<(), settings::Error> {
        let mut result = Ok(());
        for key in text.to_ascii_lowercase().split(',').map(str::trim).filter(|key| !key.is_empty()) {
            if key == "all" || settings::path(key).is_some() {
                self.lock.push(key.to_owned());
            } else {
                result = Err(settings::Error::NotLockable(super::typed::excerpt(key)));
            }
        }
        result
    }

    pub fn is_locked(&self, key: &str) -> bool {
        self.lock.iter().any(|locked| locked == "all" || settings::covers(locked, key))
    }

    /// The keys that differ from their defaults.
    pub fn pairs(&self) -> Vec<(&'static str, String)> {
        let pairs = [
            ("view", if self.view == View::default() { "" } else { name_of(VIEWS, self.view) }),
            ("embed", self.embed.map_or("", |panel| name_of(PANELS, panel))),
            ("lock", &self.lock.join(",")),
            ("theme", if self.theme == Theme::default() { "" } else { name_of(THEMES, self.theme) }),
            ("round", self.round.as_deref().unwrap_or("")),
            ("scorm", if self.scorm { "yes" } else { "" }),
        ];
        pairs
            .iter()
            .filter(|(_, value)| !value.is_empty())
            .map(|&(key, value)| (key, value.to_owned()))
            .collect()
    }
}
