//! One table's report for a reader who does not have the page: with its warnings, a budget and what has changed.

use super::{Block, BudgetCheck, Report, Section, Table, plain};
use crate::calc::{AgainstToday, History, Money, POOR_FIT, Plan, finish};
use crate::export::comparison::{self, ComparedScenario, side_by_side};
use crate::text::number::money;
use crate::text::{Prose, cache, event, history, verdict};

const NO_EARLIER_TRAFFIC: &str =
    "The earlier scenario has no traffic. To compare like with like, give it the same link or metrics.";

pub struct Reviewed {
    pub plan: Plan,
    /// What its files said, a sentence each.
    pub read: Vec<String>,
    /// What was assumed about its files, or left out of them.
    pub notes: Vec<String>,
}

pub struct Review {
    pub proposed: Reviewed,
    pub before: Option<Reviewed>,
    pub budget: Option<Money>,
    /// In minutes since 1970. It tells whether a sale's steps are overdue.
    pub now: i64,
}

impl Review {
    pub fn against_budget(&self) -> Option<BudgetCheck> {
        self.budget.map(|budget| BudgetCheck { bill: self.proposed.plan.winner().total(), budget })
    }

    /// How much more the recommended bill is than before, in a month.
    pub fn change(&self) -> Option<Money> {
        Some(self.proposed.plan.winner().total() - self.before.as_ref()?.plan.winner().total())
    }

    pub fn report(&self) -> Report {
        let Reviewed { plan, read, notes } = &self.proposed;
        let mut report = Report::of_table(plan);
        let budget = self.against_budget().map(|check| match check.is_over() {
            true => Block::Warning(check.words()),
            false => Block::Paragraph(check.words()),
        });
        let warnings = self.warnings().map(|words| Block::Warning(words.to_string()));
        report.sections[0].blocks.splice(0..0, budget.into_iter().chain(warnings));
        report.sections.splice(1..1, self.comparison());
        report.sections.extend(plan.history.as_ref().map(|history| throttling(plan, history)));
        report.sections.extend(sale(plan));
        report.sections.extend(cluster(plan));
        report.sections.extend(plan.scenario.grows().then(|| Section::of_growth(&finish(plan.outlook()))));
        report.add_list("What was read", read.iter().chain(notes));
        report.add_list("About the earlier scenario's files", self.notes_on_before());
        report
    }

    /// What to know beside bare figures.
    pub fn notes(&self) -> Vec<String> {
        let Reviewed { plan, notes, .. } = &self.proposed;
        let recorded =
            plan.history.iter().map(|each| format!("{}.", history::headline(&plan.scenario, each)));
        let about_advice = self.warnings().chain(verdict::notes(plan)).map(|words| words.to_string());
        let earlier = self.notes_on_before().map(|note| format!("The earlier scenario: {note}"));
        recorded.chain(about_advice).chain(notes.iter().cloned()).chain(earlier).collect()
    }

    /// Those that are not among the verdict's own.
    fn warnings(&self) -> impl Iterator<Item = Prose> {
        let plan = &self.proposed.plan;
        let poor_fit = plan.model_fit.filter(|&apart| apart > POOR_FIT).map(history::fit);
        let is_lopsided = self
            .before
            .as_ref()
            .is_some_and(|before| !before.plan.scenario.has_traffic() && plan.scenario.has_traffic());
        let lopsided = is_lopsided.then(|| NO_EARLIER_TRAFFIC.into());
        let own_setup = todays_bill(&self.proposed)
            .zip(self.budget)
            .filter(|&(bill, budget)| BudgetCheck { bill, budget }.is_over());
        let own_setup = own_setup.map(|(bill, _)| {
            format!("As it is set up, the table costs {} a month, which is over the budget.", money(bill))
                .into()
        });
        own_setup.into_iter().chain(lopsided).chain(poor_fit).chain(event::lateness(plan, self.now))
    }

    fn notes_on_before(&self) -> impl Iterator<Item = &String> {
        self.before.iter().flat_map(|before| &before.notes)
    }

    fn comparison(&self) -> Option<Section> {
        let columns = [self.before.as_ref()?, &self.proposed];
        let columns = columns.map(|each| ComparedScenario::new(String::new(), &each.plan));
        let advised = against_before(self.change()?);
        let heading = match todays_bill(&self.proposed).zip(todays_bill(self.before.as_ref()?)) {
            Some((now, before)) => format!(
                "As it is set up, this costs {}. The recommended setup costs {advised}",
                against_before(now - before)
            ),
            None => format!("This costs {advised}"),
        };
        let mut rows = Vec::new();
        for comparison::Section { title, rows: own } in side_by_side(&columns) {
            for (at, row) in own.into_iter().enumerate() {
                let part = if at == 0 { title.clone() } else { String::new() };
                rows.push([vec![part, row.label], row.cells].concat());
            }
        }
        let table = Table { head: &["Part", "What", "Before", "After"], word_columns: 4, rows };
        Some(Section::new(heading, [Block::Table(table)]))
    }
}

fn todays_bill(reviewed: &Reviewed) -> Option<Money> {
    Some(reviewed.plan.today.as_ref()?.offer.total())
}

fn against_before(change: Money) -> String {
    match AgainstToday::of(change * -1.0) {
        AgainstToday::Saves(less) => format!("{} a month less than before", money(less)),
        AgainstToday::CostsMore(more) => format!("{} a month more than before", money(more)),
        AgainstToday::Same | AgainstToday::Unknown => "the same as before".to_owned(),
    }
}

fn throttling(Plan { scenario, .. }: &Plan, recorded: &History) -> Section {
    let worst = recorded.worst();
    let mut lines = vec![
        history::extent(scenario, recorded).to_string(),
        format!("Why: {}", history::cause(scenario, worst)),
        format!("What would help: {}", history::remedy(scenario, worst)),
    ];
    lines.extend(history::other_incidents(scenario, recorded).iter().map(ToString::to_string));
    lines.push(history::estimate(scenario, recorded).to_string());
    Section::new(history::headline(scenario, recorded), [Block::List(lines)])
}

fn sale(plan: &Plan) -> Option<Section> {
    let headline = event::headline(plan.sale_cost?);
    let rows = plan.checklist().iter().map(|step| plain(&event::step(plan, step))).collect();
    Some(Section::new(
        headline,
        [Block::Table(Table { head: &["When", "What to do"], word_columns: 2, rows })],
    ))
}

fn cluster(plan: &Plan) -> Option<Section> {
    let working = cache::working(plan, plan.cache.as_ref()?.cluster.ok()?);
    Some(Section::new(cache::break_even(&finish(plan.cache_curve())), [Block::List(plain(&working))]))
}
