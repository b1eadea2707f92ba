//! A user at one tab, who does to it what the page does.

use std::rc::Rc;

use dynamodb_capacity::calc::finish;
use dynamodb_capacity::calc::{Direction, Metric, Series, Trace};
use dynamodb_capacity::import::{File, Progress};
use dynamodb_capacity::link::page::{Page, View};
use dynamodb_capacity::link::saved::Saved;
use dynamodb_capacity::link::{self, settings};
use dynamodb_capacity::text::Typed;
use dynamodb_capacity::work::{Intake, Outcome, Shelf, ShelfEntry, Stores, Tab, Visits, corrected_address};
use fastrand::Rng;

use super::Memory;
use crate::generate::key;

pub struct User {
    pub tab: Tab,
    pub visits: Visits,
    pub page: Page,
    stores: Stores,
}

impl User {
    pub fn at(shared: &Rc<Memory>, fragment: &str) -> Self {
        Self::load(Stores { shared: shared.clone(), own: Rc::new(Memory::new()) }, fragment)
    }

    pub fn alone(fragment: &str) -> Self {
        Self::at(&Rc::new(Memory::new()), fragment)
    }

    fn load(stores: Stores, fragment: &str) -> Self {
        let (tab, arrival) = finish(Tab::load(stores.clone(), fragment));
        assert_eq!(arrival.alerts, [""; 0], "{fragment}");
        Self { visits: Visits::new(&tab, None), tab, page: arrival.page, stores }
    }

    pub fn reload(&mut self) {
        self.tab.put_away();
        *self = Self::load(self.stores.clone(), &self.tab.address(&self.page));
    }

    /// Loads another address in the same tab.
    pub fn follow_link(&mut self, fragment: &str) {
        self.tab.put_away();
        *self = Self::load(self.stores.clone(), &corrected_address(&self.stores, fragment, false));
    }

    pub fn get(&self, name: &str) -> String {
        settings::get(self.tab.editor.scenario(), key(name)).unwrap()
    }

    pub fn name(&self) -> &str {
        &self.tab.desk().line.name
    }

    /// The field holds each of these texts in turn, and keeps the focus.
    pub fn edit(&mut self, name: &str, unit: &'static str, texts: &[&str]) {
        let mut typed = Typed::number("", unit);
        for text in texts {
            typed = typed.edited(text);
            self.tab.editor.type_in(key(name), name, typed.clone());
        }
    }

    /// Types over a field key by key, leaves it, and pauses.
    pub fn type_in(&mut self, name: &str, unit: &'static str, text: &str) {
        self.edit(name, unit, &Vec::from_iter((1..=text.len()).map(|end| &text[..end])));
        self.tab.editor.finish();
        self.tab.keep();
    }

    pub fn choose(&mut self, name: &str, value: &str) {
        self.tab.editor.choose(key(name), name, value).unwrap();
    }

    pub fn error(&self, name: &str) -> Option<String> {
        Some(self.tab.editor.entry(key(name))?.refusal.as_ref()?.to_string())
    }

    pub fn open_file(&mut self, text: &str) -> Vec<Outcome> {
        let file = File { name: "file".to_owned(), text: text.to_owned() };
        let step = Intake::default().receive(
            self.tab.desk(),
            Ok(vec![file]),
            View::Calculate,
            None,
            Progress::UNSEEN,
        );
        let (_, outcomes) = finish(step).take(&mut self.tab);
        self.tab.keep();
        outcomes
    }

    pub fn open_entry(&mut self, entry: &ShelfEntry) {
        let link = finish(entry.open(&*self.stores.shared)).unwrap();
        assert_eq!(link.problems, []);
        self.tab.open_entry(entry, link.scenario);
        self.tab.keep();
    }

    pub fn pick_example(&mut self) {
        self.tab.open_example(link::examples::ALL[1].scenario());
        self.tab.keep();
    }
}

/// Each as its name and its link without the version, newest first.
pub fn listed(store: &Memory, shelf: Shelf) -> Vec<String> {
    let line = |saved: Saved| format!("{}: {}", saved.name, saved.link.trim_start_matches("v=1&"));
    shelf.list(store).into_iter().map(|entry| line(entry.saved.unwrap())).collect()
}

/// Five minutes of metrics, from this many days after 1 June 2026.
pub fn metrics(day: u64) -> String {
    let row = |minute: u64| format!("{},600,60\n", 1_780_272_000 + day * 86_400 + minute * 60);
    "time,ConsumedReadCapacityUnits Sum,ConsumedWriteCapacityUnits Sum\n".to_owned()
        + &String::from_iter((0..5).map(row))
}

/// The scenario file of a trace that is about 900 kB as text. Each `number` gives another.
pub fn month(number: u64) -> String {
    let mut rng = Rng::with_seed(number);
    let mut series = |direction: Direction| Series {
        index: None,
        direction,
        metric: Metric::Units,
        values: Vec::from_iter((0..115_000).map(|_| f64::from(rng.u32(..1_000_000)))),
    };
    let mut scenario = link::blank();
    let trace = Trace {
        start: 29_000_000 + number as i64,
        period: 1,
        series: Direction::BOTH.map(&mut series).into(),
    };
    scenario.workload.trace = Some(trace.into());
    let file = Saved::of("", &scenario).write();
    assert!((800_000..1_000_000).contains(&file.len()), "{}", file.len());
    file
}
