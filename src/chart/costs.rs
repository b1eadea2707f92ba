//! Charts of money: the options side by side, break-even, and reservations.

use super::bars::{self, Bar};
use super::model::{Axis, Chart, Ink, Style, ValueFormat};
use crate::calc::{
    BLOCK, Baseline, Bill, BreakEven, Commitment, Direction, Mode, Money, Offer, Percent, Plan, Term,
};
use crate::text;
use crate::text::number::{compact, counted, fixed, money, percent, round_money};

const SHORTEST_BAR: Percent = Percent(0.5);

/// An option's bar, against the most costly of these bills.
fn bar(bills: &mut dyn Iterator<Item = &Bill>, bill: &Bill) -> Percent {
    let highest = bills.map(|bill| bill.throughput().0).fold(0.0, f64::max);
    Percent::share(bill.throughput().0, highest).min(Percent::ALL)
}

/// As the page draws it: against the options that need no search, and so that even the cheapest can be seen.
pub fn bar_width(plan: &Plan, mode: Mode) -> String {
    let bill = |mode: Mode| plan.offer(mode).map(|offer| &offer.bill);
    let length = bill(mode).map_or(0.0, |own| bar(&mut Baseline::MODES.into_iter().filter_map(bill), own).0);
    fixed(length.max(SHORTEST_BAR.0), 1) + "%"
}

/// The page draws these bars as rows that open. This is the same chart as a file.
pub fn bars_file(plan: &Plan) -> String {
    let row = |offer: &Offer| Bar {
        label: text::mode(offer.mode).to_owned(),
        ink: Ink::Mode(offer.mode),
        length: bar(&mut plan.offers.iter().map(|offer| &offer.bill), &offer.bill),
        figures: format!(
            "{} of throughput, throttling {}",
            money(offer.bill.throughput()),
            text::throttling(offer)
        ),
    };
    bars::file(&text::verdict::headline(plan).to_string(), &plan.offers.iter().map(row).collect::<Vec<_>>())
}

/// As a share of the chart's height.
const LOWEST_DOT: f64 = 0.05;

/// The top of the chart, as a multiple of the fixed cost. The on-demand line may leave by the top.
const ABOVE_CROSSING: f64 = 1.9;

/// The break-even alone, with no workload on it.
pub fn two_modes(costs: &BreakEven) -> Chart {
    crossing_lines(costs, 100.0, ABOVE_CROSSING * costs.fixed.0)
}

/// On-demand against fixed capacity, up to a utilization of `end` and a cost of `top`.
fn crossing_lines(costs: &BreakEven, end: f64, top: f64) -> Chart {
    let Percent(crossing) = costs.percent();
    let units = costs.total_capacity();
    let leaves_at = end.min(costs.crossing(Money(top)).0);
    let mut chart = Chart::new(
        format!("Below {} use, on-demand costs less than fixed capacity", percent(costs.percent())),
        300.0,
        Axis::up_to(
            end,
            ValueFormat::Percent,
            &format!("Average use of {} RCU and {} WCU", compact(units.read), compact(units.write)),
        ),
        Axis::up_to(top, ValueFormat::Money, "Throughput cost a month"),
    );
    chart.mark(Style::Shade, Ink::Mode(Mode::OnDemand), "", vec![(0.0, 0.0), (crossing, top)]);
    chart.mark(
        Style::Line,
        Ink::Mode(Mode::Fixed),
        text::mode(Mode::Fixed),
        vec![(0.0, costs.fixed.0), (end, costs.fixed.0)],
    );
    chart.mark(
        Style::Line,
        Ink::Mode(Mode::OnDemand),
        "On-demand",
        vec![(0.0, 0.0), (leaves_at, Percent(leaves_at).of(costs.on_demand_full.0))],
    );
    chart.mark(
        Style::Dashed,
        Ink::Muted,
        &format!("Break-even {}", percent(costs.percent())),
        vec![(crossing, 0.0), (crossing, top)],
    );
    chart
}

pub fn break_even(plan: &Plan) -> Chart {
    let costs = &plan.break_even;
    let Percent(crossing) = costs.percent();
    let Percent(used) = costs.utilization();
    // A fixed capacity that the user set too low is more than fully used.
    let end = used.max(100.0);
    let on_demand_at = |used: f64| Percent(used).of(costs.on_demand_full.0);
    let others = other_options(plan);
    let highest = others.iter().map(|offer| offer.bill.throughput()).fold(costs.on_demand, Money::max);
    let top = (ABOVE_CROSSING * costs.fixed.0).max(1.15 * highest.0);
    let mut chart = crossing_lines(costs, end, top);
    let mut flat = vec![(Mode::Fixed, costs.fixed.0)];
    flat.extend(others.iter().map(|offer| (offer.mode, offer.bill.throughput().0)));
    chart.column("Utilization", ValueFormat::Percent);
    chart.column(text::mode(Mode::OnDemand), ValueFormat::Money);
    flat.iter().for_each(|&(mode, _)| chart.column(text::mode(mode), ValueFormat::Money));
    chart.mark(
        Style::Dots,
        Ink::Text,
        &format!("You: {}", percent(costs.utilization())),
        vec![(used, costs.on_demand.0)],
    );
    // Labels need room, so one reservation is drawn, and on the floor of the chart only the advice. The table has them all.
    let winner = plan.winner().mode;
    let reservation = Mode::Reserved(winner.term().unwrap_or(Term::OneYear));
    let has_room = |offer: &&&Offer| {
        let is_wanted = offer.mode.term().is_none() || offer.mode == reservation;
        offer.mode == winner || is_wanted && offer.bill.throughput().0 > LOWEST_DOT * top
    };
    for offer in others.iter().filter(has_room) {
        let cost = offer.bill.throughput().0;
        // Only on fixed capacity would the cost be the same at any use.
        let (style, points) = match offer.base() {
            Mode::Fixed => (Style::Dashed, vec![(0.0, cost), (end, cost)]),
            _ => (Style::Dots, vec![(used, cost)]),
        };
        chart.mark(style, Ink::Mode(offer.mode), text::mode(offer.mode), points);
    }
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

/// The cheaper safe way to scale, and each reservation that has blocks, at their costs in the table of options.
fn other_options(plan: &Plan) -> Vec<&Offer> {
    let scaling = if plan.winner().base() == Mode::AutoScaling { Mode::AutoScaling } else { Mode::Tuned };
    plan.offers.iter().filter(|offer| offer.mode == scaling || offer.bill.blocks() > 0.0).collect()
}

const MOST_POINTS: u32 = 60;

/// The whole bill against the number of blocks for reads or for writes, with the other's as advised.
pub fn blocks(commitment: Commitment, direction: Direction) -> Option<Chart> {
    let reservable = commitment.reservable(direction).filter(|reservable| reservable.most_blocks() > 0.0)?;
    let best = reservable.best_blocks();
    let most = (1.3 * reservable.most_blocks()).ceil().max(4.0);
    let the_rest = commitment.offer.total() - reservable.cost(best);
    let bill = |count: f64| (the_rest + reservable.cost(count)).0;
    let Money(without) = commitment.against.total();
    let block = text::capacity(BLOCK, direction);
    let title = match best {
        _ if commitment.saving().0 <= 0.0 => format!("Reserving blocks of {block} would not lower the bill"),
        0.0 => format!("No reserved block of {block} would pay for itself"),
        _ => format!(
            "The bill is lowest with {} of {block} in {}",
            counted(best, "block"),
            reservable.rate.region.code
        ),
    };
    let spacing = (most / f64::from(MOST_POINTS)).ceil();
    let mut counts: Vec<f64> = (0..=MOST_POINTS).map(|at| (f64::from(at) * spacing).min(most)).collect();
    counts.push(best);
    counts.sort_unstable_by(f64::total_cmp);
    counts.dedup();
    let mut chart = Chart::new(
        title,
        220.0,
        Axis::up_to(most, ValueFormat::Number, &format!("New blocks of {block}")),
        Axis::up_to(1.1 * bill(0.0).max(bill(most)).max(without), ValueFormat::Money, "Whole bill a month"),
    );
    chart.column("Blocks", ValueFormat::Number);
    chart.column("Whole bill", ValueFormat::Money);
    chart.column("Upfront", ValueFormat::Money);
    chart.rows = counts.iter().map(|&count| vec![count, bill(count), reservable.upfront(count).0]).collect();
    let unreserved = format!("No reservation: {}", round_money(Money(without)));
    chart.mark(
        Style::Dashed,
        Ink::Mode(commitment.against.mode),
        &unreserved,
        vec![(0.0, without), (most, without)],
    );
    chart.mark(
        Style::Line,
        Ink::Mode(commitment.offer.mode),
        "",
        counts.iter().map(|&count| (count, bill(count))).collect(),
    );
    chart.mark(Style::Dots, Ink::Text, &round_money(commitment.offer.total()), vec![(best, bill(best))]);
    Some(chart)
}
