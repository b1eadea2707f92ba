//! The tuned policy beside the user's own, what its safety costs, and the way to edit it.

use leptos::prelude::*;

use crate::calc::Mode;
use crate::text::{TermFinder, alike, tuning};
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::app;

#[component]
pub fn TunedCard() -> impl IntoView {
    let app = app();
    let policies = with_plan(|plan| {
        let Some((own, tuned)) = plan.offer(Mode::AutoScaling).zip(plan.offer(Mode::Tuned)) else {
            return ().into_any();
        };
        let raised = plan.tuning.raised.iter().map(|&raised| tuning::raised_maximum(plan, raised));
        let finder = &mut TermFinder::default();
        let title = prose_in(&tuning::headline(own, tuned), finder);
        let explanation = hint_in(tuning::explanation(plan, tuned), finder);
        let raised = list_in("notes", alike::once(raised.collect()), finder);
        let head = &["Setting", "Your policy", "The tuned policy"];
        let policies = table_in("The two policies", head, tuning::comparison(plan, own, tuned), finder);
        any_view! { <h2>{title}</h2>{explanation}{raised}<div class="policies">{policies}</div> }
    });
    let further_down = || TermFinder::after("policy, tuned policy");
    let costs = in_background(|plan| Box::pin(async move { plan.margin_costs().await }));
    let margins = move || match &*costs.read() {
        None => hint("Calculating what each margin costs…"),
        Some(costs) => {
            let rows = costs.iter().map(|&cost| tuning::margin(&app.plan.read_untracked(), cost)).collect();
            table_in(
                "What each safety margin costs",
                &["The policy is still safe when", "Extra cost a month"],
                rows,
                &mut further_down(),
            )
        }
    };
    any_view! {
        <section class="card tuned worded" aria-label="The tuned policy">
            {policies}
            <div class="buttons"><EditTuned /></div>
            <h3>{term("What each safety margin costs")}</h3>
            {live(margins)}
            {hint_in("Each row compares the tuned policy with one that has no such margin. The margins overlap, so their costs may not add up. You can change the headroom under “Assumptions”.", &mut further_down())}
        </section>
    }
}

/// Makes the tuned policy the user's own, and shows its fields.
#[component]
pub fn EditTuned() -> impl IntoView {
    let app = app();
    let differs = move || {
        let plan = app.plan.read();
        let setup = |mode: Mode| plan.offer(mode).map(|offer| &offer.trial.setup);
        app.is_unlocked() && setup(Mode::Tuned) != setup(Mode::AutoScaling)
    };
    let edit = move |()| {
        let plan = app.plan.get_untracked();
        // A policy that was tuned for the scenario before the last edit is not this scenario's.
        let Some(tuned) = plan.offer(Mode::Tuned).filter(|_| !app.updating.get_untracked()) else { return };
        app.overhaul("The tuned policy is now your policy.", |scenario| {
            tuned.trial.setup.pin(scenario, &plan.known_lanes())
        });
        app.page.write().option = Some(Mode::AutoScaling);
        focus_soon(".card.policy input");
    };
    any_view! { <Button label="Edit the tuned policy" class="primary" on_click=edit shown=differs /> }
}
