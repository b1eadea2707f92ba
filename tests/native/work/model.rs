//! Two tabs do random things, beside a plain model of what each must show and what storage must still hold.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use dynamodb_capacity::calc::{Direction, Scenario, finish};
use dynamodb_capacity::link::{self, examples};
use dynamodb_capacity::work::{
    MOST_DRAFT_LETTERS, MOST_DRAFTS, MOST_STEPS, Outcome, Shelf, ShelfEntry, Store, Visit,
};
use fastrand::Rng;

use super::Memory;
use super::practice_model::Learner;
use super::user::{User, metrics, month};
use crate::generate::rounds;

/// Added to a step's number, for the second line of work that the step begins.
const RETURNED: usize = 1 << 20;

/// All that the actions change in a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    reads: u64,
    /// Only an example has one. `example_peaks.rs` tests when it gives way.
    has_peak: bool,
    trace_start: Option<i64>,
}

impl State {
    fn of(scenario: &Scenario) -> Self {
        let reads = scenario.workload.first(Direction::Read).rate.count as u64;
        let has_peak = scenario.workload.first(Direction::Read).peak.is_some();
        Self { reads, has_peak, trace_start: scenario.workload.trace.as_ref().map(|trace| trace.start) }
    }

    fn stored(store: &Memory, entry: &ShelfEntry) -> Self {
        let link = finish(entry.open(store)).unwrap();
        assert_eq!(link.problems, []);
        Self::of(&link.scenario)
    }
}

#[derive(Clone, Copy)]
struct Moment {
    state: State,
    /// The step at which its line of work began.
    line: usize,
    /// What the line opened with, unless the user made that too, by opening files.
    given: Option<State>,
    /// What the user deleted from storage while this line had it open.
    deleted: Option<State>,
}

struct ModelTab {
    user: User,
    past: Vec<Moment>,
    now: Moment,
    future: Vec<Moment>,
    /// Where Back leads, and what was there.
    before_link: Option<(Visit, Moment)>,
}

struct World<'a> {
    store: Rc<Memory>,
    months: &'a [String],
    /// Finished states: the last of each line of work that was left, and each that was saved.
    finished: BTreeSet<State>,
    /// The versions of saved scenarios that a tab has opened or saved, by their text.
    seen: BTreeSet<(usize, String)>,
    read: HashMap<String, State>,
    step: usize,
}

impl ModelTab {
    fn new(user: User, line: usize) -> Self {
        let state = State::of(user.tab.editor.scenario());
        let now = Moment { state, line, given: Some(state), deleted: None };
        Self { user, past: Vec::new(), now, future: Vec::new(), before_link: None }
    }

    fn push(&mut self, moment: Moment) {
        self.past.push(std::mem::replace(&mut self.now, moment));
        self.past.drain(..self.past.len().saturating_sub(MOST_STEPS));
        self.future.clear();
    }
}

impl World<'_> {
    fn leave(&mut self, moment: Moment) {
        if Some(moment.state) != moment.given && Some(moment.state) != moment.deleted {
            self.finished.insert(moment.state);
        }
    }

    fn open(&mut self, tab: &mut ModelTab, state: State, is_given: bool) {
        self.leave(tab.now);
        tab.push(Moment { state, line: self.step, given: is_given.then_some(state), deleted: None });
    }

    fn entries(&self) -> Vec<ShelfEntry> {
        [Shelf::Named, Shelf::Drafts].iter().flat_map(|shelf| shelf.list(&*self.store)).collect()
    }

    fn state_of(&mut self, entry: &ShelfEntry) -> State {
        *self.read.entry(entry.text.clone()).or_insert_with(|| State::stored(&self.store, entry))
    }

    fn act(&mut self, rng: &mut Rng, at: usize, tab: &mut ModelTab) {
        // Few enough values that two lines of work often meet.
        let reads = if rng.bool() { rng.u64(1..6) } else { rng.u64(1000..100_000) };
        let entry = rng.choice(self.entries());
        let name = rng.choice(["Shop", "Orders", "Users"]).unwrap();
        match (rng.u8(..34), entry) {
            (0..=8, _) => {
                let text = reads.to_string();
                tab.user.edit("reads", "/s", &[&text[..1], &text]);
                tab.user.tab.editor.finish();
                let has_peak = tab.now.state.has_peak && State::of(tab.user.tab.editor.scenario()).has_peak;
                let state = State { reads, has_peak, ..tab.now.state };
                if state != tab.now.state {
                    tab.push(Moment { state, ..tab.now });
                }
            }
            (9, _) => {
                tab.user.edit("reads", "/s", &["4"]);
                tab.user.tab.keep();
                let was_edit = State::of(tab.user.tab.editor.scenario()) != tab.now.state;
                tab.user.edit("reads", "/s", &["4x"]);
                tab.user.tab.undo();
                // The valid fragment was an edit, so it ended what could be redone.
                tab.future.retain(|_| !was_edit);
            }
            (10..=13, _) => self.travel(tab, rng.u8(..3) > 0),
            (14, _) => {
                let example = rng.choice(examples::ALL).unwrap().scenario();
                self.open(tab, State::of(&example), true);
                tab.user.tab.open_example(example);
            }
            (15, _) => {
                tab.before_link = Some((tab.user.visits.current, tab.now));
                self.open(tab, State { reads, has_peak: false, trace_start: None }, true);
                tab.user.visits.go_to(&mut tab.user.tab, &format!("v=1&reads={reads}"), None);
            }
            (16..=18, Some(entry)) => {
                let state = self.state_of(&entry);
                self.open(tab, state, true);
                self.seen.insert((at, entry.text.clone()));
                let scenario = finish(entry.open(&*self.store)).unwrap().scenario;
                tab.user.tab.open_entry(&entry, scenario);
            }
            (19, _) if tab.now.state.trace_start.is_none() => {
                let day = rng.u64(..3);
                assert_eq!(tab.user.open_file(&metrics(day)), [Outcome::Applied]);
                // An import clears an example's rates, and keeps the user's own.
                let State { reads, has_peak, .. } = State::of(tab.user.tab.editor.scenario());
                self.open(
                    tab,
                    State { reads, has_peak, trace_start: Some((1_780_272_000 + day as i64 * 86_400) / 60) },
                    false,
                );
            }
            (20, _) if !self.months.is_empty() => {
                let number = rng.usize(..self.months.len());
                self.open(
                    tab,
                    State { reads: 0, has_peak: false, trace_start: Some(29_000_000 + number as i64) },
                    false,
                );
                tab.user.open_file(&self.months[number]);
            }
            (21..=22, _) => self.save(at, tab, name),
            (23, Some(entry)) => {
                let state = self.state_of(&entry);
                self.finished.remove(&state);
                if state == tab.now.state {
                    tab.now.deleted = Some(state);
                }
                tab.user.tab.delete(&entry);
            }
            (24, _) => {
                tab.user.tab.bring_back();
                tab.now.deleted = None;
            }
            (25, Some(entry)) if !entry.is_draft() => {
                tab.user.tab.rename(&entry, name);
                let renamed = ShelfEntry::read(&*self.store, &entry.key).unwrap().text;
                let knew = Vec::from_iter(
                    self.seen.iter().filter(|(_, text)| *text == entry.text).map(|&(at, _)| at),
                );
                self.seen.extend(knew.into_iter().map(|at| (at, renamed.clone())));
            }
            (25, Some(draft)) => {
                let state = self.state_of(&draft);
                tab.user.tab.rename(&draft, name);
                self.finished.insert(state);
                self.seen.insert((
                    at,
                    Shelf::Named
                        .list(&*self.store)
                        .into_iter()
                        .find(|entry| tab.user.tab.library.status.contains(&format!("“{}”", entry.title())))
                        .unwrap()
                        .text,
                ));
            }
            (29, _) if let Some((visit, earlier)) = tab.before_link.take() => {
                self.leave(tab.now);
                tab.push(Moment { line: self.step, ..earlier });
                tab.user.visits.go_to(&mut tab.user.tab, "", Some(visit));
            }
            (30, _) if !tab.user.tab.desk().line.is_trial() => {
                let own = tab.now;
                self.open(tab, State { reads: 19, has_peak: false, trace_start: None }, true);
                tab.user.tab.try_out(link::read("reads=19").unwrap().scenario, "");
                tab.user.type_in("reads", "/s", "20");
                tab.push(Moment {
                    state: State { reads: 20, has_peak: false, trace_start: None },
                    ..tab.now
                });
                tab.user.tab.stop_trying();
                self.leave(tab.now);
                tab.push(Moment { line: self.step + RETURNED, ..own });
            }
            (31, _) => {
                let items = tab.user.tab.desk().sample.with_text(format!(r#"{{"step":{}}}"#, self.step));
                tab.user.tab.editor.type_items(items);
                tab.user.tab.editor.finish();
                tab.push(tab.now);
            }
            (26..=27, _) => {
                tab.before_link = None;
                self.leave(tab.now);
                tab.user.reload();
                let state = tab.now.state;
                tab.past.clear();
                tab.future.clear();
                tab.now = Moment { state, line: self.step, given: Some(state), deleted: None };
                self.seen.extend(
                    self.entries()
                        .into_iter()
                        .filter(|entry| State::stored(&self.store, entry) == state)
                        .map(|entry| (at, entry.text))
                        .collect::<Vec<_>>(),
                );
            }
            (28, _) => {
                self.leave(tab.now);
                tab.user.tab.put_away();
                *tab = ModelTab::new(User::at(&self.store, ""), self.step);
                self.seen.extend(
                    self.store.get("latest").and_then(|key| self.store.get(&key)).map(|text| (at, text)),
                );
            }
            _ => {}
        }
        if rng.bool() {
            tab.user.tab.keep();
        }
    }

    fn travel(&mut self, tab: &mut ModelTab, is_back: bool) {
        let (from, to) =
            if is_back { (&mut tab.past, &mut tab.future) } else { (&mut tab.future, &mut tab.past) };
        // The history may be shorter than the model's, where it would hold many long traces.
        let can = if is_back { tab.user.tab.editor.can_undo() } else { tab.user.tab.editor.can_redo() };
        assert!(can != from.is_empty() || !self.months.is_empty());
        if let Some(moment) = from.pop_if(|_| can) {
            let left = std::mem::replace(&mut tab.now, moment);
            to.push(left);
            if left.line != moment.line {
                self.leave(left);
            }
        }
        if is_back { tab.user.tab.undo() } else { tab.user.tab.redo() }
    }

    /// Only a version that this tab has had in front of it may be replaced for good.
    fn save(&mut self, at: usize, tab: &mut ModelTab, name: &str) {
        let find =
            |world: &Self| Shelf::Named.list(&*world.store).into_iter().find(|entry| entry.title() == name);
        let replaced = find(self).filter(|entry| self.seen.contains(&(at, entry.text.clone())));
        tab.user.tab.save(name);
        if tab.user.tab.library.status.starts_with("Not saved") {
            return;
        }
        if let Some(state) = replaced.map(|entry| self.state_of(&entry)) {
            self.finished.remove(&state);
        }
        self.finished.insert(tab.now.state);
        self.seen.insert((at, find(self).unwrap().text));
    }

    fn check_storage(&mut self) {
        let entries = self.entries();
        let held = BTreeSet::from_iter(entries.iter().map(|entry| self.state_of(entry)));
        let drafts = entries.iter().filter(|entry| entry.is_draft()).count();
        let is_of_drafts = |key: &&String| key.starts_with("draft/") || key.starts_with("trace/");
        let letters: usize =
            self.store.keys().iter().filter(is_of_drafts).map(|key| self.store.get(key).unwrap().len()).sum();
        assert!(
            drafts <= MOST_DRAFTS && letters <= MOST_DRAFT_LETTERS,
            "{drafts} drafts of {letters} letters"
        );
        let others = self.store.keys().into_iter().filter(|key| !key.starts_with("practice/")).count();
        // Two keys are about the latest work: which entry it is, and which of its peaks are an example's.
        assert!(others <= entries.len() + self.months.len() + 2, "{:?}", self.store.keys());
        for lost in self.finished.difference(&held) {
            // One action can push a draft out and then merge another away.
            let is_crowded_out =
                drafts >= MOST_DRAFTS - 2 || lost.trace_start.is_some() && letters > MOST_DRAFT_LETTERS / 2;
            assert!(is_crowded_out, "{lost:?} was lost at step {}", self.step);
        }
        self.finished.retain(|state| held.contains(state));
    }
}

/// Returns the most drafts that there were at once.
fn run(seed: u64, steps: usize, months: &[String]) -> usize {
    let rng = &mut Rng::with_seed(seed);
    let store = Rc::new(Memory::new());
    // A browser that is full is tested by itself.
    store.room.set(usize::MAX);
    let mut tabs = [(); 2].map(|()| ModelTab::new(User::at(&store, ""), 0));
    let mut world = World {
        store,
        months,
        finished: BTreeSet::new(),
        seen: BTreeSet::new(),
        read: HashMap::new(),
        step: 0,
    };
    let mut learner = Learner::new(&*world.store);
    let mut most_drafts = 0;
    for step in 1..=steps {
        // Practice shares the storage, and must not disturb it.
        learner.step(&*world.store, rng);
        world.step = step;
        let at = rng.usize(..2);
        world.act(rng, at, &mut tabs[at]);
        let tab = &tabs[at];
        assert_eq!(State::of(tab.user.tab.editor.scenario()), tab.now.state, "seed {seed}, step {step}");
        assert_eq!(tab.user.tab.written(), link::write(tab.user.tab.editor.scenario()));
        world.check_storage();
        most_drafts = most_drafts.max(Shelf::Drafts.list(&*world.store).len());
    }
    world.read.clear();
    world.check_storage();
    most_drafts
}

#[test]
fn no_finished_state_is_lost() {
    for seed in rounds(60) {
        println!("seed {seed}");
        assert!(run(seed, 120, &[]) < MOST_DRAFTS - 2, "so none can have been crowded out");
    }
}

#[test]
fn storage_stays_bounded_through_long_use_and_long_traces() {
    assert_eq!(run(1, 2000, &[]), MOST_DRAFTS);
    let months = Vec::from_iter((0..5).map(month));
    rounds(2).take(50).for_each(|seed| _ = run(seed, 200, &months));
}
