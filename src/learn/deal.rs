//! Chooses a new round's items, more of them from weak topics.

use super::item::Item;
use super::problem::ProblemKind;
use super::progress::Progress;
use super::question::questions;
use super::topic::Topic;
use crate::calc::random::Sequence;

pub const ROUND_LENGTH: usize = 10;

/// Short in a link, and more than any kind has distinct problems.
const SEEDS: usize = 10_000;

/// What a round draws on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Everything,
    Problems,
    Questions,
    /// A topic with no problems and few questions gives a shorter round.
    Topic(Topic),
}

impl Focus {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Everything, Self::Problems, Self::Questions].into_iter().chain(Topic::ALL.map(Self::Topic))
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Everything => "Everything",
            Self::Problems => "Capacity problems",
            Self::Questions => "Exam questions",
            Self::Topic(topic) => topic.label(),
        }
    }

    fn takes(self, item: Item) -> bool {
        match self {
            Self::Everything => true,
            Self::Problems => matches!(item, Item::Problem(..)),
            Self::Questions => matches!(item, Item::Question(_)),
            Self::Topic(topic) => item.topic() == topic,
        }
    }
}

pub(super) fn deal(seed: u64, focus: Focus, progress: &Progress) -> Vec<Item> {
    let mut random = Sequence(seed);
    let problems = ProblemKind::ALL.map(|kind| Item::Problem(kind, 0));
    let all = questions().iter().map(Item::Question).chain(problems);
    let mut pool: Vec<Item> = all.filter(|&item| focus.takes(item)).collect();
    let weights = Topic::ALL.map(|topic| progress.tally(topic).weight());
    let (mut items, mut prompts) = (Vec::new(), Vec::new());
    while items.len() < ROUND_LENGTH && !pool.is_empty() {
        // The topic is drawn first, so that one with many questions does not crowd out the rest.
        let mut tickets = Vec::new();
        for (topic, weight) in Topic::ALL.into_iter().zip(weights) {
            if pool.iter().any(|item| item.topic() == topic) {
                tickets.resize(tickets.len() + weight, topic);
            }
        }
        let topic = random.pick(&tickets);
        let places: Vec<usize> = (0..pool.len()).filter(|&place| pool[place].topic() == topic).collect();
        let place = random.pick(&places);
        let item = match pool[place] {
            Item::Problem(kind, _) => Item::Problem(kind, random.below(SEEDS) as u32),
            Item::Question(_) => pool.swap_remove(place),
        };
        let prompt = item.prompt();
        if !prompts.contains(&prompt) {
            prompts.push(prompt);
            items.push(item);
        }
    }
    items
}
