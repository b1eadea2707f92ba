//! Charts of money: the options side by side, break-even, and reservations.

use super::bars::{self, Bar};
use super::figure::{Axis, Figure, Format, Ink, Style};
use crate::calc::plan::{Mode, Offer, Plan};
use crate::calc::quantity::{self, Direction, Money};
use crate::calc::reserve::Reservable;
use crate::calc::tune::{Point, Tuning};
use crate::formats::number::{compact, counted, money, percent, round_money};
use crate::formats::words;

/// An option's bar, in percent of the dearest option's.
pub fn bar(plan: &Plan, offer: &Offer) -> f64 {
    let dearest = plan.offers().map(|offer| offer.bill.throughput().0).fold(0.0, f64::max);
    quantity::percent(offer.bill.throughput().0, dearest)
}

/// The page draws these bars as rows that open. This is the same chart as a file.
pub fn bars_file(plan: &Plan) -> String {
    let row = |offer: &Offer| Bar {
        label: words::mode(offer.mode).to_owned(),
        ink: Ink::Mode(offer.mode),
        length: bar(plan, offer),
        figures: format!(
            "{} of throughput, throttling {}",
            money(offer.bill.throughput()),
            words::throttling(offer)
        ),
    };
    bars::file(&words::verdict::headline(plan), &plan.offers().map(row).collect::<Vec<_>>())
}

pub fn break_even(plan: &Plan) -> Figure {
    let costs = &plan.break_even;
    let (crossing, used, units) = (costs.percent(), costs.utilization(), costs.total_capacity());
    // A fixed capacity that the user set too low is more than fully used.
    let end = used.max(100.0);
    let on_demand_at = |used: f64| costs.on_demand_full.0 * used / 100.0;
    // The height goes to the crossing, so the on-demand line may leave by the top.
    let top = (1.9 * costs.fixed.0).max(1.15 * costs.on_demand.0.max(costs.auto_scaling.0));
    let leaves_at = end.min(costs.crossing(Money(top)));
    let mut figure = Figure::new(
        format!("On-demand beats fixed capacity below {} use", percent(crossing)),
        300.0,
        Axis::up_to(
            end,
            Format::Percent,
            &format!("Mean use of {} RCU and {} WCU", compact(units.read), compact(units.write)),
        ),
        Axis::up_to(top, Format::Money, "Throughput cost a month"),
    );
    let mut flat = vec![(Mode::Fixed, costs.fixed.0)];
    flat.extend(costs.reserved.iter().map(|&(term, cost)| (Mode::Reserved(term), cost.0)));
    figure.column("Utilisation", Format::Percent);
    figure.column(words::mode(Mode::OnDemand), Format::Money);
    figure.mark(Style::Shade, Ink::Mode(Mode::OnDemand), "", vec![(0.0, 0.0), (crossing, top)]);
    for &(mode, cost) in &flat {
        let style = if mode == Mode::Fixed { Style::Line } else { Style::Dashed };
        figure.mark(style, Ink::Mode(mode), words::mode(mode), vec![(0.0, cost), (end, cost)]);
        figure.column(words::mode(mode), Format::Money);
    }
    figure.mark(
        Style::Line,
        Ink::Mode(Mode::OnDemand),
        "On-demand",
        vec![(0.0, 0.0), (leaves_at, on_demand_at(leaves_at))],
    );
    figure.mark(
        Style::Dashed,
        Ink::Muted,
        &format!("Break-even {}", percent(crossing)),
        vec![(crossing, 0.0), (crossing, top)],
    );
    figure.mark(
        Style::Dots,
        Ink::Mode(Mode::AutoScaling),
        "Auto scaling",
        vec![(used, costs.auto_scaling.0)],
    );
    figure.mark(Style::Dots, Ink::Text, &format!("You: {}", percent(used)), vec![(used, costs.on_demand.0)]);
    let mut stops: Vec<f64> = (0..=20).map(|step| 5.0 * f64::from(step)).collect();
    for extra in [crossing, used] {
        if !stops.contains(&extra) {
            stops.insert(stops.partition_point(|&stop| stop < extra), extra);
        }
    }
    let row = |used: f64| {
        [used, on_demand_at(used)].into_iter().chain(flat.iter().map(|&(_, cost)| cost)).collect()
    };
    figure.rows = stops.into_iter().map(row).collect();
    figure
}

/// Monthly cost against the number of blocks.
pub fn blocks(offer: &Reservable, direction: Direction) -> Figure {
    let (best, most) = (offer.best_blocks(), (1.3 * offer.most_blocks()).ceil().max(4.0));
    let unit = words::unit(direction);
    let title = match best {
        0.0 => format!("No block of 100 {unit} would pay for itself"),
        _ => format!(
            "{} of 100 {unit} would save {} a month",
            counted(best, "block"),
            round_money(offer.cost(0.0) - offer.cost(best))
        ),
    };
    let step = (most / 60.0).ceil();
    let mut counts: Vec<f64> = (0..=60).map(|at| (f64::from(at) * step).min(most)).collect();
    counts.insert(counts.partition_point(|&count| count < best), best);
    counts.dedup();
    let points: Vec<(f64, f64)> = counts.iter().map(|&count| (count, offer.cost(count).0)).collect();
    let mut figure = Figure::new(
        title,
        220.0,
        Axis::up_to(most, Format::Number, &format!("New blocks of 100 {unit}")),
        Axis::up_to(1.1 * offer.cost(0.0).0.max(offer.cost(most).0), Format::Money, "Cost a month"),
    );
    figure.column("Blocks", Format::Number);
    figure.column("A month", Format::Money);
    figure.column("Upfront", Format::Money);
    figure.rows =
        points.iter().map(|&(count, cost)| vec![count, cost, (offer.block.upfront * count).0]).collect();
    figure.mark(Style::Line, Ink::Mode(Mode::Reserved(offer.term)), "", points);
    figure.mark(
        Style::Dots,
        Ink::Text,
        &format!("Cheapest: {}", round_money(offer.cost(best))),
        vec![(best, offer.cost(best).0)],
    );
    figure
}

/// The tuner's policies, cheapest first, with one of them picked out.
pub fn frontier(tuning: &Tuning, chosen: usize) -> Figure {
    let spot = |point: &Point| (point.cost.0, point.throttled);
    let spots =
        |holds: bool| tuning.points.iter().filter(|point| point.holds == holds).map(spot).collect::<Vec<_>>();
    let costs = || tuning.points.iter().map(|point| point.cost.0).chain([tuning.on_demand.0]);
    let (least, most) = (costs().fold(f64::INFINITY, f64::min), costs().fold(0.0, f64::max));
    let top = 1.15 * tuning.points.iter().map(|point| point.throttled).fold(0.0, f64::max);
    let title = if top > 0.0 { "Cheaper policies throttle" } else { "None of these policies throttles" };
    let x = Axis { from: 0.9 * least, ..Axis::up_to(1.05 * most, Format::Money, "Throughput cost a month") };
    let mut figure =
        Figure::new(title.to_owned(), 230.0, x, Axis::up_to(top, Format::Percent, "Units throttled"));
    figure.mark(
        Style::Dashed,
        Ink::Mode(Mode::OnDemand),
        "On-demand",
        vec![(tuning.on_demand.0, 0.0), (tuning.on_demand.0, figure.y.to)],
    );
    figure.mark(Style::Dots, Ink::Throttled, "Not safe", spots(false).into_iter().rev().collect());
    figure.mark(Style::Dots, Ink::Mode(Mode::AutoScaling), "Holds", spots(true));
    figure.mark(Style::Dots, Ink::Text, "Chosen", tuning.points.get(chosen).map(spot).into_iter().collect());
    figure.column("Cost", Format::Money);
    figure.column("Throttled", Format::Percent);
    figure.rows = tuning.points.iter().map(|point| vec![point.cost.0, point.throttled]).collect();
    figure
}
