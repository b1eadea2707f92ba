//! Charts of money: the options side by side, break-even, and reservations.

use super::bars::{self, Bar};
use super::model::{Axis, Chart, Ink, Style, ValueFormat};
use crate::calc::{BLOCK, Candidate, Direction, Mode, Money, Offer, Percent, Plan, Reservable, Tuning};
use crate::text;
use crate::text::number::{compact, counted, money, percent, round_money};

/// An option's bar, against the most costly option's.
pub fn bar(plan: &Plan, offer: &Offer) -> Percent {
    let highest = plan.offers.iter().map(|offer| offer.bill.throughput().0).fold(0.0, f64::max);
    Percent::share(offer.bill.throughput().0, highest)
}

/// The page draws these bars as rows that open. This is the same chart as a file.
pub fn bars_file(plan: &Plan) -> String {
    let row = |offer: &Offer| Bar {
        label: text::mode(offer.mode).to_owned(),
        ink: Ink::Mode(offer.mode),
        length: bar(plan, offer),
        figures: format!(
            "{} of throughput, throttling {}",
            money(offer.bill.throughput()),
            text::throttling(offer)
        ),
    };
    bars::file(&text::verdict::headline(plan).to_string(), &plan.offers.iter().map(row).collect::<Vec<_>>())
}

pub fn break_even(plan: &Plan) -> Chart {
    let costs = &plan.break_even;
    let Percent(crossing) = costs.percent();
    let Percent(used) = costs.utilization();
    let units = costs.total_capacity();
    // A fixed capacity that the user set too low is more than fully used.
    let end = used.max(100.0);
    let on_demand_at = |used: f64| Percent(used).of(costs.on_demand_full.0);
    // The height goes to the crossing, so the on-demand line may leave by the top.
    let top = (1.9 * costs.fixed.0).max(1.15 * costs.on_demand.0.max(costs.auto_scaling.0));
    let leaves_at = end.min(costs.crossing(Money(top)).0);
    let mut chart = Chart::new(
        format!("On-demand beats fixed capacity below {} use", percent(costs.percent())),
        300.0,
        Axis::up_to(
            end,
            ValueFormat::Percent,
            &format!("Mean use of {} RCU and {} WCU", compact(units.read), compact(units.write)),
        ),
        Axis::up_to(top, ValueFormat::Money, "Throughput cost a month"),
    );
    let mut flat = vec![(Mode::Fixed, costs.fixed.0)];
    flat.extend(costs.reserved.iter().map(|&(term, cost)| (Mode::Reserved(term), cost.0)));
    chart.column("Utilisation", ValueFormat::Percent);
    chart.column(text::mode(Mode::OnDemand), ValueFormat::Money);
    chart.mark(Style::Shade, Ink::Mode(Mode::OnDemand), "", vec![(0.0, 0.0), (crossing, top)]);
    for &(mode, cost) in &flat {
        let style = if mode == Mode::Fixed { Style::Line } else { Style::Dashed };
        chart.mark(style, Ink::Mode(mode), text::mode(mode), vec![(0.0, cost), (end, cost)]);
        chart.column(text::mode(mode), ValueFormat::Money);
    }
    chart.mark(
        Style::Line,
        Ink::Mode(Mode::OnDemand),
        "On-demand",
        vec![(0.0, 0.0), (leaves_at, on_demand_at(leaves_at))],
    );
    chart.mark(
        Style::Dashed,
        Ink::Muted,
        &format!("Break-even {}", percent(costs.percent())),
        vec![(crossing, 0.0), (crossing, top)],
    );
    chart.mark(Style::Dots, Ink::Mode(Mode::AutoScaling), "Auto scaling", vec![(used, costs.auto_scaling.0)]);
    chart.mark(
        Style::Dots,
        Ink::Text,
        &format!("You: {}", percent(costs.utilization())),
        vec![(used, costs.on_demand.0)],
    );
    let mut stops: Vec<f64> = (0..=20).map(|step| 5.0 * f64::from(step)).collect();
    stops.extend([crossing, used]);
    stops.sort_unstable_by(f64::total_cmp);
    stops.dedup();
    let row = |used: f64| {
        [used, on_demand_at(used)].into_iter().chain(flat.iter().map(|&(_, cost)| cost)).collect()
    };
    chart.rows = stops.into_iter().map(row).collect();
    chart
}

const MOST_POINTS: u32 = 60;

/// Monthly cost against the number of blocks.
pub fn blocks(offer: &Reservable, direction: Direction) -> Chart {
    let best = offer.best_blocks();
    let most = (1.3 * offer.most_blocks()).ceil().max(4.0);
    let block = text::capacity(BLOCK, direction);
    let title = match best {
        0.0 => format!("No block of {block} would pay for itself"),
        _ => format!(
            "{} of {block} would save {} a month",
            counted(best, "block"),
            round_money(offer.cost(0.0) - offer.cost(best))
        ),
    };
    let spacing = (most / f64::from(MOST_POINTS)).ceil();
    let mut counts: Vec<f64> = (0..=MOST_POINTS).map(|at| (f64::from(at) * spacing).min(most)).collect();
    counts.push(best);
    counts.sort_unstable_by(f64::total_cmp);
    counts.dedup();
    let points: Vec<(f64, f64)> = counts.iter().map(|&count| (count, offer.cost(count).0)).collect();
    let mut chart = Chart::new(
        title,
        220.0,
        Axis::up_to(most, ValueFormat::Number, &format!("New blocks of {block}")),
        Axis::up_to(1.1 * offer.cost(0.0).0.max(offer.cost(most).0), ValueFormat::Money, "Cost a month"),
    );
    chart.column("Blocks", ValueFormat::Number);
    chart.column("A month", ValueFormat::Money);
    chart.column("Upfront", ValueFormat::Money);
    chart.rows = points.iter().map(|&(count, cost)| vec![count, cost, offer.upfront(count).0]).collect();
    chart.mark(Style::Line, Ink::Mode(Mode::Reserved(offer.term)), "", points);
    chart.mark(
        Style::Dots,
        Ink::Text,
        &format!("Cheapest: {}", round_money(offer.cost(best))),
        vec![(best, offer.cost(best).0)],
    );
    chart
}

/// The tuner's policies, cheapest first, with one of them picked out.
pub fn frontier(tuning: &Tuning, chosen: usize) -> Chart {
    let spot = |candidate: &Candidate| (candidate.cost.0, candidate.throttled.0);
    let spots = |holds: bool| {
        tuning.candidates.iter().filter(|candidate| candidate.holds == holds).map(spot).collect::<Vec<_>>()
    };
    let costs = || tuning.candidates.iter().map(|candidate| candidate.cost.0).chain([tuning.on_demand.0]);
    let least = costs().fold(f64::INFINITY, f64::min);
    let most = costs().fold(0.0, f64::max);
    let top = 1.15 * tuning.candidates.iter().map(|candidate| candidate.throttled.0).fold(0.0, f64::max);
    let title = if top > 0.0 { "Cheaper policies throttle" } else { "None of these policies throttles" };
    let x =
        Axis { from: 0.9 * least, ..Axis::up_to(1.05 * most, ValueFormat::Money, "Throughput cost a month") };
    let mut chart =
        Chart::new(title.to_owned(), 230.0, x, Axis::up_to(top, ValueFormat::Percent, "Units throttled"));
    chart.mark(
        Style::Dashed,
        Ink::Mode(Mode::OnDemand),
        "On-demand",
        vec![(tuning.on_demand.0, 0.0), (tuning.on_demand.0, chart.y.to)],
    );
    chart.mark(Style::Dots, Ink::Throttled, "Not safe", spots(false).into_iter().rev().collect());
    chart.mark(Style::Dots, Ink::Mode(Mode::AutoScaling), "Holds", spots(true));
    chart.mark(
        Style::Dots,
        Ink::Text,
        "Chosen",
        tuning.candidates.get(chosen).map(spot).into_iter().collect(),
    );
    chart.column("Cost", ValueFormat::Money);
    chart.column("Throttled", ValueFormat::Percent);
    chart.rows =
        tuning.candidates.iter().map(|candidate| vec![candidate.cost.0, candidate.throttled.0]).collect();
    chart
}
