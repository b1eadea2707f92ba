//! Everything about a draft that the user can answer or correct, in one form for a dialog to show.

use super::basis::{self, Basis};
use super::choices::{
    self, Answer, BASES, Choice, DATES, DECIMALS, DIRECTIONS, METRICS, OF_REQUESTS, choice, fixed, zones,
};
use super::clock::{self, PERIODS};
use super::draft::{Draft, Uncovered};
use super::error::short;
use super::label::Unused;
use super::owners::Owner;
use super::source::{Column, ColumnPlace, Convention, Source};
use super::stamp::{self, MINUTE};
use super::summary::duration;
use super::template_questions::AskedParameter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum QuestionTopic {
    Table,
    Parameter,
    Dates,
    Decimal,
    Zone,
    Period,
    Direction,
    Metric,
    Basis,
    Index,
    Gaps,
}

impl QuestionTopic {
    pub fn prompt(self) -> &'static str {
        match self {
            Self::Table => "Which table?",
            Self::Parameter => "What is its value?",
            Self::Dates => "Does the day or the month come first?",
            Self::Decimal => "Which is the decimal mark?",
            Self::Zone => "Which time zone?",
            Self::Period => "How long is each period?",
            Self::Direction => "Reads or writes?",
            Self::Metric => "Units or requests?",
            Self::Basis => "Per second or per period?",
            Self::Index => "Which table or GSI is this traffic for?",
            Self::Gaps => "What about the time that no file covers?",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// With `topic`, it tells this question from the others for as long as the draft lives.
    pub place: Place,
    pub topic: QuestionTopic,
    /// The file's name, followed by the column's label if it is about a column.
    pub subject: String,
    /// Why it is asked, where that is not plain.
    pub reason: Option<&'static str>,
    pub choices: Vec<Choice>,
    /// `None` until the user answers. Otherwise what the file said or what is assumed, open to correction.
    pub chosen: Option<usize>,
    /// Where the topic is a template's parameter.
    pub parameter: Option<AskedParameter>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    AllFiles,
    File(usize),
    Column(ColumnPlace),
    /// The position of a time zone among those that schedules name.
    Schedule(usize),
    Template,
    /// The position of a template's parameter among those that have been shown.
    Parameter(usize),
}

impl Question {
    /// The answer that a choice's id or some typed text gives.
    fn answer(&self, text: &str) -> Option<Answer> {
        match &self.parameter {
            Some(AskedParameter { name, is_typed: true }) => {
                Some(Answer::Parameter { name: name.clone(), value: text.to_owned() })
            }
            _ => self.choices.iter().find(|choice| choice.id == text).map(|choice| choice.answer.clone()),
        }
    }
}

/// Collects questions. Each is about the place and subject that were set last.
pub(super) struct Asker {
    questions: Vec<Question>,
    pub place: Place,
    pub subject: String,
}

impl Asker {
    pub fn ask(
        &mut self,
        topic: QuestionTopic,
        choices: Vec<Choice>,
        answer: Option<Answer>,
    ) -> &mut Question {
        let chosen = choices.iter().position(|choice| Some(&choice.answer) == answer.as_ref());
        let subject = self.subject.clone();
        self.questions.push(Question {
            place: self.place,
            topic,
            subject,
            reason: None,
            choices,
            chosen,
            parameter: None,
        });
        self.questions.last_mut().expect("one was just added")
    }
}

impl Draft {
    /// Every question, answered or not. An answer can add or remove later ones.
    pub fn questions(&self) -> Vec<Question> {
        let mut asker =
            Asker { questions: Vec::new(), place: Place::AllFiles, subject: "The files".to_owned() };
        self.ask_about_all(&mut asker);
        if let Some(templates) = &self.templates {
            templates.ask(&mut asker);
        }
        for (position, zone) in self.scaling.zones.iter().enumerate() {
            asker.place = Place::Schedule(position);
            asker.subject = format!("The schedule in {}", short(&zone.name));
            asker.ask(QuestionTopic::Zone, zones(), zone.minutes_east.map(Answer::Zone)).reason =
                Some("The simulation is in UTC. Choose the offset that this zone has at present.");
        }
        for (file, source) in self.sources.iter().enumerate() {
            let is_of_table = |column: &Column| self.is_of_table(source, &column.meaning);
            if source.columns().any(is_of_table) && !source.is_trace {
                asker.place = Place::File(file);
                asker.subject = source.name.clone();
                self.ask_about_file(source, &mut asker);
            }
            for (position, column) in source.columns().enumerate().filter(|(_, column)| is_of_table(column)) {
                if matches!(column.meaning.unused, None | Some(Unused::ByChoice | OF_REQUESTS)) {
                    let place = ColumnPlace { file, column: position };
                    asker.place = Place::Column(place);
                    asker.subject = format!("{}: {}", source.name, short(&column.label));
                    if !source.is_trace {
                        ask_about_column(column, &mut asker);
                    }
                    self.ask_about_owner(place, column, &mut asker);
                }
            }
        }
        asker.questions
    }

    pub fn is_settled(&self) -> bool {
        self.questions().iter().all(|question| question.chosen.is_some())
    }

    /// Takes the choice with this id, or a typed value for a parameter. `false` if the question has none such.
    pub async fn answer(&mut self, question: &Question, id: &str) -> bool {
        self.answer_each(&[(question, id)]).await
    }

    /// The same for many questions, with the files compared only once. `false` if any has no such choice.
    pub async fn answer_each(&mut self, answers: &[(&Question, &str)]) -> bool {
        let mut taken = 0;
        for (question, id) in answers {
            let Some(answer) = question.answer(id) else { break };
            self.take_answer(question.place, answer).await;
            taken += 1;
        }
        self.review().await;
        taken == answers.len()
    }

    async fn take_answer(&mut self, place: Place, answer: Answer) {
        match (place, answer) {
            (_, Answer::Table(name)) => self.table = Some(name),
            (_, Answer::TemplateTable(address)) => {
                self.tell_templates(&|given| given.table = Some(address.clone()))
            }
            (_, Answer::Parameter { name, value }) => self.give_value(&name, &value),
            (_, Answer::Gaps(answer)) => {
                self.gaps.iter_mut().for_each(|gaps| gaps.answer = Some(answer.clone()))
            }
            (Place::Schedule(zone), Answer::Zone(east)) => self.scaling.zones[zone].minutes_east = Some(east),
            (Place::File(file), answer) => {
                let source = &mut self.sources[file];
                match answer {
                    Answer::Dates(order) => source.order = Convention::Free(Some(order)),
                    Answer::Decimal(mark) => source.mark = Convention::Free(Some(mark)),
                    Answer::Zone(minutes) => source.zone = minutes,
                    Answer::Period(seconds) => source.period = Some(seconds),
                    _ => {}
                }
                clock::measure(source).await;
            }
            (Place::Column(place), Answer::Owner(owner)) => self.set_owner(place, owner),
            (Place::Column(place), Answer::Basis(basis)) => self.set_basis(place, basis),
            (Place::Column(place), Answer::Metric(metric)) => {
                self.column_mut(place).meaning.metric = Some(metric)
            }
            (Place::Column(place), Answer::Direction(direction)) => {
                let meaning = &mut self.column_mut(place).meaning;
                meaning.direction = direction.or(meaning.direction);
                meaning.unused = direction.is_none().then_some(Unused::ByChoice);
            }
            _ => {}
        }
    }

    /// The answer is also offered where the question is still open for the same label in other files,
    /// such as a file a day, and for DynamoDB's other metrics in this one.
    fn set_basis(&mut self, place: ColumnPlace, basis: Option<Basis>) {
        let Column { label, meaning, .. } = self.column_mut(place);
        meaning.basis = basis;
        meaning.unused = basis.is_none().then_some(OF_REQUESTS);
        let label = label.clone();
        let is_named = meaning.is_aws_metric;
        for (file, source) in self.sources.iter_mut().enumerate() {
            for Column { label: other, meaning, .. } in source.columns_mut() {
                let is_alike = *other == label || file == place.file && is_named && meaning.is_aws_metric;
                if is_alike && meaning.is_traffic() && meaning.unused.is_none() {
                    meaning.basis = meaning.basis.or(basis);
                }
            }
        }
    }

    fn ask_about_all(&self, asker: &mut Asker) {
        if self.tables.len() > 1 {
            let tables =
                self.tables.iter().map(|name| choice(name, name, Answer::Table(name.clone()))).collect();
            asker.ask(QuestionTopic::Table, tables, self.table.clone().map(Answer::Table));
        }
        let Some(gaps) = &self.gaps else { return };
        let mut choices =
            vec![choice("idle", "The table was idle: count it as zero", Answer::Gaps(Uncovered::WasIdle))];
        let earliest = gaps.covered.first().filter(|_| gaps.covered.len() > 1);
        for (id, stretch) in [("latest", gaps.covered.last()), ("earliest", earliest)] {
            let Some(stretch) = stretch else { continue };
            let [from, to] = [stretch.start, stretch.end].map(|seconds| stamp::text(seconds / MINUTE, ' '));
            let answer = Answer::Gaps(Uncovered::UseOnly(stretch.clone()));
            choices.push(choice(id, &format!("Use only {from} to {to}"), answer));
        }
        asker.ask(QuestionTopic::Gaps, choices, gaps.answer.clone().map(Answer::Gaps)).reason = Some(
            "For part of the time, the files have no data on reads, on writes or on both. You can also add the missing files.",
        );
    }

    fn ask_about_file(&self, source: &Source, asker: &mut Asker) {
        if let Convention::Free(order) = source.order {
            asker.ask(QuestionTopic::Dates, fixed(&DATES), order.map(Answer::Dates));
        }
        if let Convention::Free(mark) = source.mark {
            asker.ask(QuestionTopic::Decimal, fixed(&DECIMALS), mark.map(Answer::Decimal));
        }
        if source.lacks_zone() {
            asker.ask(QuestionTopic::Zone, zones(), Some(Answer::Zone(source.zone)));
        }
        let mut periods = Vec::new();
        for track in source.tracks.iter().filter(|track| !track.stamps.is_empty()) {
            let columns = track.columns.iter().filter(|Column { meaning, .. }| {
                meaning.unused.is_none() && meaning.is_traffic() && self.is_of_table(source, meaning)
            });
            periods.extend(columns.map(|column| source.period_of(track, column)));
        }
        // `None` is the least, so one unknown period opens the question.
        if let Some(period) = periods.into_iter().min() {
            let mut offered = Vec::from(PERIODS.map(choices::period));
            if let Some(period) = period
                && let Err(at) = PERIODS.binary_search(&period)
            {
                offered.insert(at, choices::period(period));
            }
            asker.ask(QuestionTopic::Period, offered, period.map(Answer::Period));
        }
    }

    fn ask_about_owner(&self, place: ColumnPlace, column: &Column, asker: &mut Asker) {
        let was_disputed = column.ownership.was_disputed();
        let was_in_doubt = column.ownership.was_in_doubt();
        if !was_in_doubt && (self.indexes.is_empty() || column.meaning.unused.is_some()) {
            return;
        }
        let owner = |id: &str, label: &str, owner: Owner| choice(id, label, Answer::Owner(owner));
        let mut names = self.indexes.clone();
        let mut choices = vec![owner("", "The table", Owner::Is(None))];
        if was_in_doubt {
            names
                .extend(self.possible_indexes(place).into_iter().filter(|name| !self.indexes.contains(name)));
        }
        choices.extend(
            names.iter().map(|name| owner(name, &format!("The GSI {name}"), Owner::Is(Some(name.clone())))),
        );
        // No GSI's name has an @.
        if was_disputed && self.sources.len() > 1 {
            choices.insert(0, owner("@same", "Use it where the files overlap", Owner::Prevails));
        }
        if was_disputed {
            choices.push(owner("@only", "Use it, and drop the others", Owner::Alone));
        }
        if was_in_doubt {
            choices.push(owner("@none", "Neither: leave it out", Owner::LeftOut));
        }
        let chosen = match column.meaning.unused {
            Some(_) => Some(Owner::LeftOut),
            None if column.ownership.needs_answer() => None,
            None if column.ownership.prevails_over() > 0 => Some(Owner::Prevails),
            None => Some(Owner::Is(column.meaning.index.clone())),
        };
        asker.ask(QuestionTopic::Index, choices, chosen.map(Answer::Owner)).reason = if was_disputed {
            Some(
                "Another series gives the same reads or writes for the same time. Series that you give to the same table or GSI are added up.",
            )
        } else {
            column
                .ownership
                .has_doubtful_name
                .then_some("Its header has a name that could be another table's or a GSI's.")
        };
    }
}

fn ask_about_column(column: &Column, asker: &mut Asker) {
    let meaning = &column.meaning;
    if meaning.unused == Some(Unused::ByChoice) {
        asker.ask(QuestionTopic::Direction, fixed(&DIRECTIONS), Some(Answer::Direction(None)));
        return;
    }
    let direction = meaning.direction.map(|direction| Answer::Direction(Some(direction)));
    asker.ask(QuestionTopic::Direction, fixed(&DIRECTIONS), direction);
    let mut metrics = fixed(&METRICS);
    if let Some(metric) = meaning.metric.filter(|metric| metric.is_by_cause()) {
        metrics.push(choice("cause", "Throttle events of the cause in its name", Answer::Metric(metric)));
    }
    asker.ask(QuestionTopic::Metric, metrics, meaning.metric.map(Answer::Metric));
    if !meaning.is_traffic() || column.is_blank() {
        return;
    }
    let mut bases = fixed(&BASES);
    let answer = Answer::Basis(meaning.basis);
    if let Some(Basis::Every(seconds)) = meaning.basis
        && bases.iter().all(|known| known.answer != answer)
    {
        bases.push(choice(&seconds.to_string(), &format!("Per {}", duration(seconds)), answer.clone()));
    }
    let chosen = (meaning.basis.is_some() || meaning.unused.is_some()).then_some(answer);
    let label = column.label.to_ascii_lowercase();
    asker.ask(QuestionTopic::Basis, bases, chosen).reason = if basis::is_from_exporter(&label) {
        Some(
            "An exporter sums over its own period, and repeats that in each row. See how often the values change.",
        )
    } else {
        (meaning.is_aws_metric && !label.contains("sum"))
            .then_some("If you asked CloudWatch for Sum, it is the total of each period.")
    };
}
