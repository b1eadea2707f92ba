//! Everything about a draft that the user can answer or correct, in one form for a dialog to show.

use super::cell::Mark;
use super::clock::PERIODS;
use super::draft::{Draft, measure_spacing};
use super::error::short;
use super::label::{Basis, Meaning, Unused};
use super::source::{Setting, Source};
use super::stamp::Order;
use super::traffic::duration;
use crate::calc::quantity::Direction;
use crate::calc::trace::Metric;
use crate::formats::number::clock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    Table,
    Dates,
    Decimal,
    Zone,
    Period,
    Direction,
    Metric,
    Basis,
    Index,
}

impl Topic {
    pub fn prompt(self) -> &'static str {
        match self {
            Self::Table => "Which table?",
            Self::Dates => "Does the day or the month come first?",
            Self::Decimal => "Which is the decimal mark?",
            Self::Zone => "Which time zone?",
            Self::Period => "How long is each period?",
            Self::Direction => "Reads or writes?",
            Self::Metric => "Units or requests?",
            Self::Basis => "Per second or per period?",
            Self::Index => "The table or a GSI?",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// With `topic`, it tells this question from the others for as long as the draft lives.
    pub place: Place,
    pub topic: Topic,
    /// The file's name, followed by the column's label if it is about a column.
    pub subject: String,
    pub choices: Vec<Choice>,
    /// `None` until the user answers. Otherwise what the file said or what is assumed, open to correction.
    pub chosen: Option<usize>,
}

/// The positions of a file, and of a column among that file's.
pub type Place = (usize, Option<usize>);

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// A short word for a form's value or a command line.
    pub id: String,
    pub label: String,
    answer: Answer,
}

#[derive(Clone, Debug, PartialEq)]
enum Answer {
    Table(String),
    Dates(Order),
    Decimal(Mark),
    Zone(i64),
    Period(i64),
    /// `None` leaves the column out.
    Direction(Option<Direction>),
    Metric(Metric),
    Basis(Basis),
    Index(Option<String>),
}

const DATES: [(&str, &str, Answer); 2] = [
    ("day-first", "Day first: 05/06 is 5 June", Answer::Dates(Order::DayFirst)),
    ("month-first", "Month first: 05/06 is 6 May", Answer::Dates(Order::MonthFirst)),
];
const DECIMALS: [(&str, &str, Answer); 2] = [
    ("point", "Point: 1,234 is over a thousand, and 1.234 is under 2", Answer::Decimal(Mark::Point)),
    ("comma", "Comma: 1.234 is over a thousand, and 1,234 is under 2", Answer::Decimal(Mark::Comma)),
];
const DIRECTIONS: [(&str, &str, Answer); 3] = [
    ("reads", "Reads", Answer::Direction(Some(Direction::Read))),
    ("writes", "Writes", Answer::Direction(Some(Direction::Write))),
    ("neither", "Neither: leave it out", Answer::Direction(None)),
];
const METRICS: [(&str, &str, Answer); 4] = [
    ("units", "Consumed units", Answer::Metric(Metric::Units)),
    ("requests", "Requests", Answer::Metric(Metric::Requests)),
    ("provisioned", "Provisioned capacity", Answer::Metric(Metric::Provisioned)),
    ("throttles", "Throttle events", Answer::Metric(Metric::Throttles)),
];
const BASES: [(&str, &str, Answer); 3] = [
    ("period", "The total of each period (Sum)", Answer::Basis(Basis::Period)),
    ("second", "Per second", Answer::Basis(Basis::Second)),
    ("minute", "Per minute", Answer::Basis(Basis::Minute)),
];

/// Offsets in use that are not whole hours, in minutes.
const ODD_ZONES: [i64; 13] = [-570, -210, -150, 210, 270, 330, 345, 390, 525, 570, 630, 765, 825];

fn choice(id: &str, label: &str, answer: Answer) -> Choice {
    Choice { id: id.to_owned(), label: label.to_owned(), answer }
}

fn fixed(choices: &[(&str, &str, Answer)]) -> Vec<Choice> {
    choices.iter().map(|(id, label, answer)| choice(id, label, answer.clone())).collect()
}

fn zones() -> Vec<Choice> {
    let zone = |minutes: i64| {
        let id = format!("{}{}", if minutes < 0 { '-' } else { '+' }, clock(minutes.unsigned_abs() as usize));
        choice(&id, &if minutes == 0 { "UTC".to_owned() } else { format!("UTC{id}") }, Answer::Zone(minutes))
    };
    (-720..=840).filter(|minutes| minutes % 60 == 0 || ODD_ZONES.contains(minutes)).map(zone).collect()
}

/// Collects the questions about one file or column.
struct Asker<'a> {
    questions: &'a mut Vec<Question>,
    place: Place,
    subject: String,
}

impl Asker<'_> {
    fn ask(&mut self, topic: Topic, choices: Vec<Choice>, answer: Option<Answer>) {
        let chosen = choices.iter().position(|choice| Some(&choice.answer) == answer.as_ref());
        self.questions.push(Question {
            place: self.place,
            topic,
            subject: self.subject.clone(),
            choices,
            chosen,
        });
    }
}

impl Draft {
    /// Every question, answered or not. An answer can add or remove later ones.
    pub fn questions(&self) -> Vec<Question> {
        let mut questions = Vec::new();
        if self.tables.len() > 1 {
            let tables =
                self.tables.iter().map(|name| choice(name, name, Answer::Table(name.clone()))).collect();
            let mut asker =
                Asker { questions: &mut questions, place: (0, None), subject: "The traffic".to_owned() };
            asker.ask(Topic::Table, tables, self.table.clone().map(Answer::Table));
        }
        for (file, source) in self.sources.iter().enumerate() {
            let mut asker =
                Asker { questions: &mut questions, place: (file, None), subject: source.name.clone() };
            self.ask_about_file(source, &mut asker);
            for (position, column) in source.columns().enumerate() {
                let is_usable = matches!(column.meaning.unused, None | Some(Unused::ByChoice));
                if is_usable && self.is_of_table(&column.meaning) {
                    asker.place = (file, Some(position));
                    asker.subject = format!("{}: {}", source.name, short(&column.label));
                    self.ask_about_column(&column.meaning, &mut asker);
                }
            }
        }
        questions
    }

    /// Takes the choice with this id. `false` if the question has none such.
    pub fn answer(&mut self, question: &Question, id: &str) -> bool {
        let choice = question.choices.iter().find(|choice| choice.id == id);
        let (Some(choice), Some(source)) = (choice, self.sources.get_mut(question.place.0)) else {
            return false;
        };
        let mut columns = source.tracks.iter_mut().flat_map(|track| &mut track.columns);
        let meaning =
            question.place.1.and_then(|position| columns.nth(position)).map(|column| &mut column.meaning);
        match (choice.answer.clone(), meaning) {
            (Answer::Table(name), _) => self.table = Some(name),
            (Answer::Dates(order), _) => {
                source.order = Setting::Free(Some(order));
                measure_spacing(source);
            }
            (Answer::Decimal(mark), _) => source.mark = Setting::Free(Some(mark)),
            (Answer::Zone(minutes), _) => source.zone = minutes,
            (Answer::Period(seconds), _) => source.period = Some(seconds),
            (Answer::Direction(None), Some(meaning)) => meaning.unused = Some(Unused::ByChoice),
            (Answer::Direction(direction), Some(meaning)) => {
                (meaning.direction, meaning.unused) = (direction, None)
            }
            (Answer::Metric(metric), Some(meaning)) => meaning.metric = Some(metric),
            (Answer::Basis(basis), Some(meaning)) => meaning.basis = Some(basis),
            (Answer::Index(index), Some(meaning)) => meaning.index = index,
            (_, None) => return false,
        }
        true
    }

    fn ask_about_file(&self, source: &Source, asker: &mut Asker) {
        if let Setting::Free(order) = source.order {
            asker.ask(Topic::Dates, fixed(&DATES), order.map(Answer::Dates));
        }
        if let Setting::Free(mark) = source.mark {
            asker.ask(Topic::Decimal, fixed(&DECIMALS), mark.map(Answer::Decimal));
        }
        if source.stamps().any(|stamp| !stamp.zoned) {
            asker.ask(Topic::Zone, zones(), Some(Answer::Zone(source.zone)));
        }
        let mut periods = Vec::new();
        for track in source.tracks.iter().filter(|track| !track.stamps.is_empty()) {
            let in_use = |meaning: &Meaning| {
                meaning.unused.is_none() && meaning.is_traffic() && self.is_of_table(meaning)
            };
            let columns = track.columns.iter().filter(|column| in_use(&column.meaning));
            periods.extend(columns.map(|column| source.period_of(track, column)));
        }
        // `None` is the least, so one unknown period opens the question.
        if let Some(period) = periods.into_iter().min() {
            let mut offered = PERIODS.to_vec();
            if let Some(period) = period.filter(|period| !PERIODS.contains(period)) {
                offered.insert(PERIODS.partition_point(|&known| known < period), period);
            }
            let offer =
                |seconds: i64| choice(&seconds.to_string(), &duration(seconds), Answer::Period(seconds));
            asker.ask(Topic::Period, offered.into_iter().map(offer).collect(), period.map(Answer::Period));
        }
    }

    fn ask_about_column(&self, meaning: &Meaning, asker: &mut Asker) {
        if meaning.unused.is_some() {
            return asker.ask(Topic::Direction, fixed(&DIRECTIONS), Some(Answer::Direction(None)));
        }
        asker.ask(
            Topic::Direction,
            fixed(&DIRECTIONS),
            meaning.direction.map(|side| Answer::Direction(Some(side))),
        );
        asker.ask(Topic::Metric, fixed(&METRICS), meaning.metric.map(Answer::Metric));
        if meaning.is_traffic() {
            asker.ask(Topic::Basis, fixed(&BASES), meaning.basis.map(Answer::Basis));
        }
        if !self.indexes.is_empty() {
            let mut owners = vec![choice("", "The table", Answer::Index(None))];
            owners.extend(
                self.indexes.iter().map(|name| choice(name, name, Answer::Index(Some(name.clone())))),
            );
            asker.ask(Topic::Index, owners, Some(Answer::Index(meaning.index.clone())));
        }
    }
}
