//! The options side by side, each opening to its working, and the break-even chart.

use leptos::prelude::*;

use crate::calc::{Baseline, Bill, Mode, Plan, Scenario, TodayBasis};
use crate::chart::costs;
use crate::chart::model::Ink;
use crate::text::number::money;
use crate::text::{self, Prose, TermFinder};
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::{App, app};

#[component]
pub fn Costs() -> impl IntoView {
    let app = app();
    let title = move || prose(&text::verdict::costs_title(&app.plan.read()));
    let option = |mode: Mode| match mode {
        _ if mode.raises_a_limit() => {
            when(move || app.plan.read().offer(mode).is_some(), move || option(mode))
        }
        _ => option(mode),
    };
    // Without storage or extras, the bill is the throughput and a few cents of alarms, so one column says it all.
    let class = move || {
        let has_extras = |bill: &Bill| bill.throughput() < bill.total();
        if app.baseline.read().bill(Mode::OnDemand).is_some_and(has_extras) {
            "card costs"
        } else {
            "card costs only-throughput"
        }
        .to_owned()
    };
    any_view! {
        <section class=live_value(class)>
            <h2>{live(title)}</h2>
            <div class="option head" aria-hidden="true">
                <span class="throughput">"Throughput"</span>
                <span class="total">"Whole bill"</span>
                <span class="throttling">"Throttling"</span>
            </div>
            {Vec::from(Mode::ALL.map(option))}
            {when(move || app.plan.read().today.is_some(), || later!(details, with_plan(today)))}
            {with_plan(key)}
        </section>
    }
}

/// A bill that needs no search is shown before the search starts.
fn with_bill<T>(app: App, mode: Mode, read: impl FnOnce(&Scenario, Option<&Bill>) -> T) -> T {
    match Baseline::MODES.contains(&mode) {
        true => app.baseline.with(|baseline| read(&baseline.scenario, baseline.bill(mode))),
        false => app.plan.with(|plan| read(&plan.scenario, plan.offer(mode).map(|offer| &offer.bill))),
    }
}

fn option(mode: Mode) -> AnyView {
    let is_open = RwSignal::new(false);
    let app = app();
    let is_sold = move || with_bill(app, mode, |_, bill| bill.is_some());
    let why_not = move || {
        with_bill(app, mode, |scenario, _| {
            mode.not_sold(&scenario.table)
                .map(|why| plain_prose(&text::bill::not_sold(scenario, why)))
                .into_any()
        })
    };
    let summary = keyed(is_sold, move |is_sold: bool| match is_sold {
        true => row(mode),
        false => any_view! { <span class="absent">{live(why_not)}</span> },
    });
    let wins = move || app.plan.with(|plan| plan.winner().mode == mode && !plan.advice.keeps_today);
    let meaning = move || app.plan.read().offer(mode).map(text::answer::meaning).unwrap_or_default();
    any_view! {
        <details on:toggle=follow_toggle(is_open)>
            <summary class="option">
                <span class="name">{text::mode(mode)}" "{when(wins, badge)}<small>{live_text(meaning)}</small></span>
                {summary}
            </summary>
            {when(is_open, move || later!(details, working(mode), mode: Mode))}
        </details>
    }
}

fn working(mode: Mode) -> AnyView {
    with_plan(move |plan| match plan.offer(mode) {
        Some(offer) => {
            let sizing = list("notes", text::bill::sizing(plan, offer));
            any_view! { {sizing}{bill(plan, &offer.bill, text::mode(mode))} }
        }
        None if plan.scenario.table.must_be_on_demand() => {
            hint("AWS allows vector indexes only on on-demand tables.")
        }
        None => {
            hint("AWS sells reserved capacity for Standard tables only, and each term only in some Regions.")
        }
    })
}

fn key(plan: &Plan) -> AnyView {
    text::verdict::throttling_key(plan).map(hint).into_any()
}

fn badge() -> AnyView {
    any_view! { <span class="badge">"Recommended"</span> }
}

/// Its elements stay, and a keystroke changes only the figures that differ.
fn row(mode: Mode) -> AnyView {
    let app = app();
    let costs = memo(move || {
        with_bill(app, mode, |_, bill| bill.map(|bill| text::bill::costs(mode, bill)).unwrap_or_default())
    });
    // The bars are on one scale, so they all move when the last of the bills is known.
    let bar_width = move || costs::bar_width(&app.plan.read(), mode);
    let cost = |at: usize| live(move || plain_prose(&costs.read()[at]));
    let throttling = memo(move || app.plan.read().offer(mode).map(text::throttling).unwrap_or_default());
    let class = move || {
        let throttles = app.plan.read().offer(mode).is_some_and(|offer| offer.trial.outage.is_some());
        if throttles { "throttling throttled" } else { "throttling" }.to_owned()
    };
    any_view! {
        // The bar is SVG because the page's policy allows no `style` attribute.
        <span class="bar">
            <svg class=Ink::Mode(mode).class() aria-hidden="true">
                <rect width=live_value(bar_width) height="100%" rx="3" />
            </svg>
        </span>
        {cell("throughput".into(), "Throughput ", cost(0))}
        {cell("total".into(), "Whole bill ", cost(1))}
        {cell(class.into(), "Throttling: ", live(move || plain_prose(&throttling.read())))}
    }
}

/// One figure of an option's row.
fn cell(class: LiveText, label: &'static str, value: AnyView) -> AnyView {
    any_view! { <span class=live_value(class)><span class="label">{label}</span>{value}</span> }
}

fn bill(plan: &Plan, bill: &Bill, name: &str) -> AnyView {
    let mut rows: Vec<Vec<Prose>> =
        bill.lines.iter().map(|line| text::bill::line(&plan.scenario, line).into()).collect();
    rows.push(vec!["Whole bill".into(), Prose::default(), money(bill.total()).into()]);
    table(&format!("{name}: the bill"), &["Charge", "Calculation", "Cost a month"], rows)
}

/// The table as it is set up today, where files said how that is.
fn today(plan: &Plan) -> AnyView {
    let Some(today) = &plan.today else { return ().into_any() };
    let basis = match today.basis {
        TodayBasis::OnDemand => "On-demand",
        TodayBasis::Described if plan.scenario.table.is_from_template => "From the template",
        TodayBasis::Described => "From the table's description",
        TodayBasis::Replayed => "Its own auto scaling, simulated",
        TodayBasis::Scaled => "From the metrics, times your scale",
        TodayBasis::Recorded => "From the metrics",
    };
    let [throughput, total] = text::bill::cells_of_today(&today.offer);
    let saving = plan.advice.saving.map(
        |saving| any_view! { <span class="saving">{plain_prose(&text::verdict::against_today(plan, saving))}</span> },
    );
    any_view! {
        <details>
            <summary class="option">
                <span class="name">"Today's capacity "{plan.advice.keeps_today.then(badge)}<small>{basis}</small></span>
                {saving}
                {cell("throughput".into(), "Throughput ", plain_prose(&throughput))}
                {cell("total".into(), "Whole bill ", plain_prose(&total))}
            </summary>
            {bill(plan, &today.offer.bill, "Today")}
        </details>
    }
}

#[component]
pub fn BreakEvenCard() -> impl IntoView {
    let app = app();
    let chart = memo(move || costs::break_even(&app.plan.read()));
    let words = with_plan(move |plan| {
        hint_in(text::bill::break_even(&plan.break_even), &mut TermFinder::after(&chart.read().title))
    });
    any_view! { <section class="card"><Plot chart />{words}</section> }
}
