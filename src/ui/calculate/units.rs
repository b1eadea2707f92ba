//! RCU and WCU with their working, and the reverse question.

use leptos::prelude::*;

use crate::calc::{Access, Direction, Units};
use crate::text::number::{number, size};
use crate::text::{self, TermFinder, input};
use crate::ui::kit::*;
use crate::ui::state::app;

/// More lines than this are folded under their sum.
const MOST_GSI_LINES: usize = 3;

#[component]
pub fn UnitCards() -> impl IntoView {
    any_view! { <div class="pair">{Vec::from(Direction::BOTH.map(card))}</div> }
}

fn card(direction: Direction) -> AnyView {
    let baseline = app().baseline;
    let name = direction.pick("Read capacity units (RCU)", "Write capacity units (WCU)");
    // A keystroke changes the reads or the writes, and the other card is left alone.
    let working = memo(move || {
        let plan = baseline.read();
        (text::units::headline(&plan, direction), text::units::table(&plan.scenario, direction))
    });
    let on_table = move || {
        let ([peak, provisioned], steps) = working.get();
        // The heading says what a unit is. The two cards stand together, and the first says what headroom is.
        let finder = &mut TermFinder::after(direction.pick("RCU, units", "WCU, units, headroom"));
        let provisioned = prose_in(&provisioned, finder);
        let units =
            element_of_class("p", "units", any_view! { <strong>{plain_prose(&peak)}</strong>{provisioned} });
        any_view! { {units}{list_in("steps", steps, finder)} }
    };
    let uses_gsis = move || {
        let demand = &baseline.read().demand;
        demand
            .lanes()
            .any(|lane| lane.direction == direction && !lane.is_table() && demand.peak_units(lane) > 0.0)
    };
    any_view! {
        <section class="card capacity">
            <h2>{term(name)}</h2>
            {live(on_table)}
            {when(uses_gsis, move || later!(details, on_gsis(direction), direction: Direction))}
        </section>
    }
}

fn on_gsis(direction: Direction) -> AnyView {
    let baseline = app().baseline;
    let worked = memo(move || text::units::on_gsis(&baseline.read(), direction));
    let line = move |number: usize| {
        let line = move || worked.read().get(number - 1).cloned().unwrap_or_default();
        fold((move || line().0.to_string()).into(), move || live(move || list("steps", line().1)))
    };
    let lines = move || numbered(move || worked.read().len(), line);
    let together = move || text::units::on_all_gsis(&baseline.read(), direction);
    keyed(
        move || worked.read().len() > MOST_GSI_LINES,
        move |are_many: bool| if are_many { fold(together.into(), lines) } else { lines() },
    )
}

/// Its content exists only while it is open, so a keystroke does not redraw what nobody sees.
fn fold(title: LiveText, content: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    let is_open = RwSignal::new(false);
    any_view! {
        <details class="on-gsi" on:toggle=follow_toggle(is_open)>
            <summary><span class="title">{live_text(title)}</span></summary>
            {when(is_open, content)}
        </details>
    }
}

#[component]
pub fn Reverse() -> impl IntoView {
    any_view! {
        <section class="card slim">
            <Fold title="How many requests can a capacity serve?">
                {later!(details, any_view! { <div class="pair">{Vec::from(Direction::BOTH.map(carried))}</div> })}
            </Fold>
        </section>
    }
}

fn carried(direction: Direction) -> AnyView {
    let app = app();
    let given = RwSignal::new("100".to_owned());
    let capacity = move || input::number(&given.read()).map(Units);
    let rows = move || {
        let Ok(capacity) = capacity() else { return ().into_any() };
        let item = app.scenario.read().workload.first(direction).size;
        let row = |access: &Access| {
            let name = text::capitalised(text::access(*access));
            vec![name, number(access.units(item).0), number(access.carried(capacity, item))]
        };
        let rows = Access::ALL.iter().filter(|access| access.direction() == direction).map(row).collect();
        table(
            text::unit(direction),
            &[&format!("Items of {}", size(item)), "Units for each", "Requests a second"],
            rows,
        )
    };
    let label = format!("Given {}", text::unit(direction));
    let attributes = view! { <{..} inputmode="decimal" value=given.get_untracked() /> }.into_any_attr();
    let error = move || capacity().err().map(|error| error.to_string()).unwrap_or_default();
    any_view! { <div><TextBox label text=given attributes error />{live(rows)}</div> }
}
