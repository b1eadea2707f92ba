//! The report on one table, whose traffic may be typed or recorded.

use super::{Amount, Block, Report, Section, TITLE, Table, plain, prices};
use crate::calc::{AgainstToday, Caveat, Mode, Outlook, Plan, Term};
use crate::text::number::money;
use crate::text::{self, Prose, commitment, verdict};

impl Report {
    pub fn of_table(plan: &Plan) -> Self {
        let reason = Block::Paragraph(text::answer::reason(plan).to_string());
        let mut sections = vec![
            Section::new(verdict::headline(plan), comparison(plan).into_iter().chain([reason])),
            Section::new("Actions, in order", [Block::Steps(actions(plan))]),
            Section::new("Options", [Block::Table(options(plan))]),
            Section::new("Commitments", [Block::List(commitments(plan))]),
        ];
        sections.extend(plan.cache.as_ref().map(|cache| {
            Section::new(
                text::cache::headline(cache),
                [Block::List(plain(&text::cache::findings(plan, cache)))],
            )
        }));
        sections.push(Section::new("Risks and notes", [Block::List(risks(plan))]));
        let regions = Vec::from_iter(plan.scenario.table.billed_regions());
        Self { title: TITLE, scope: scope(plan), sections, prices: prices(&regions) }
    }
}

impl Section {
    /// It takes many plans, so it is for the caller to add.
    pub fn of_growth(months: &Outlook) -> Self {
        Self::new(text::outlook::headline(months), [Block::List(plain(&text::outlook::findings(months)))])
    }
}

/// `Table “Orders” · us-east-1 · 14 Dec 2026 to 27 Dec 2026`.
fn scope(plan: &Plan) -> String {
    let table = &plan.scenario.table;
    let name =
        if table.name.is_empty() { "One table".to_owned() } else { format!("Table “{}”", table.name) };
    let regions = Vec::from_iter(table.billed_regions().map(|region| region.code.clone()));
    let traffic = match &plan.scenario.workload.trace {
        Some(_) => {
            text::account::dates(&(plan.demand.start..plan.demand.start + plan.demand.minutes() as i64))
        }
        None => "typed traffic, with no dates observed".to_owned(),
    };
    format!("{name} · {} · {traffic}", text::all_of(&regions))
}

/// The advice against today's bill or, where that is not known, against another option.
fn comparison(plan: &Plan) -> Vec<Block> {
    let advised = plan.winner();
    let proposed = Amount::monthly("Proposed", advised.total());
    if let Some(today) = &plan.today {
        let bill = today.offer.total();
        let is_unknown =
            plan.caveats().iter().any(|each| matches!(each, Caveat::Today(_, AgainstToday::Unknown)));
        let saving = (!is_unknown).then(|| Amount::yearly(bill - advised.total()));
        return vec![Block::Amounts(
            [Amount::monthly("Today", bill), proposed].into_iter().chain(saving).collect(),
        )];
    }
    let on_demand =
        Some(plan.offer_or_on_demand(Mode::OnDemand)).filter(|offer| offer.total() > advised.total());
    let Some(other) = plan.alternative().or(on_demand) else {
        let words = "Today's bill is not known, so there is no saving to show.";
        return vec![Block::Amounts(vec![proposed]), Block::Paragraph(words.to_owned())];
    };
    let instead = Amount::monthly(text::mode(other.mode), other.total());
    vec![
        Block::Amounts(vec![instead, proposed, Amount::yearly(other.total() - advised.total())]),
        Block::Paragraph(format!(
            "Today's bill is not known, so the saving is against {}.",
            text::phrase(other.mode)
        )),
    ]
}

fn actions(plan: &Plan) -> Vec<String> {
    let mut steps = vec![verdict::advice(plan) + "."];
    steps.extend(plain(&text::tuning::advised(plan)));
    steps
}

fn options(plan: &Plan) -> Table {
    let row = |mode: Mode| {
        let absent = || Prose::from(text::bill::absence(mode));
        let [throughput, total, throttled] = match plan.offer(mode) {
            Some(offer) => text::bill::cells(offer),
            None if mode.raises_a_limit() => return None,
            None => [absent(), absent(), absent()],
        };
        let upfront = plan.offer(mode).map_or_else(absent, |offer| money(offer.bill.upfront).into());
        Some(plain(&[text::mode(mode).into(), throughput, total, upfront, throttled]))
    };
    Table {
        head: &["Option", "Throughput a month", "Whole bill a month", "Upfront", "Throttled"],
        word_columns: 1,
        rows: Mode::ALL.into_iter().filter_map(row).collect(),
    }
}

fn commitments(plan: &Plan) -> Vec<String> {
    let reservation = plan.commitment(plan.winner().mode.term().unwrap_or(Term::OneYear)).map(|reserved| {
        let is_advisable = reserved.pays_off_in().is_some() && reserved.weak_evidence().is_none();
        let notes = if is_advisable { plain(&commitment::notes(plan, reserved)) } else { Vec::new() };
        notes.iter().fold(format!("{}.", commitment::headline(reserved)), |words, note| words + " " + note)
    });
    let best = plan.savings_plan();
    let caution = match best {
        Some(_) => " Check its rates with AWS. You cannot get both discounts on the same capacity.",
        None => "",
    };
    reservation
        .into_iter()
        .chain([format!("{}.{caution}", commitment::savings_plan_headline(plan, best))])
        .collect()
}

fn risks(plan: &Plan) -> Vec<String> {
    let recorded =
        plan.history.iter().map(|history| format!("{}.", text::history::headline(&plan.scenario, history)));
    let traffic = match plan.scenario.workload.trace {
        Some(_) => text::account::FITS_THESE_DATES,
        None => {
            "The traffic was typed, not measured. Check the advice against real metrics once there are some."
        }
    };
    recorded.chain(plain(&verdict::notes(plan))).chain([traffic.to_owned()]).collect()
}
