//! From the address to the first screen. The first plan is worked out in slices, as every later one is.

use leptos::prelude::*;

use super::Shell;
use crate::calc::{Plan, Planner, priced_regions};
use crate::ui::browser::slices::Job;
use crate::ui::kit::*;
use crate::ui::state::{self, Opened};

/// What was opened, and the owner that its state will belong to.
type Waiting = StoredValue<Option<(Opened, Owner)>, LocalStorage>;

pub fn launch() -> AnyView {
    let root = Owner::current();
    let failures = cfg_select! {
        feature = "split" => loading_failures(),
        _ => ().into_any(),
    };
    // Each of these steps takes about as long as one task should.
    let page = staged(move || {
        let root = root.clone();
        priced_regions();
        staged(move || open(root.clone()))
    });
    vec![failures, page].into_any()
}

fn open(root: Option<Owner>) -> AnyView {
    let opened = Opened::from_address();
    let planner = Planner::light_for(opened.scenario());
    let waiting = StoredValue::new_local(root.map(|root| (opened, root)));
    match planner {
        Some(planner) => staged(move || plan_and_show(waiting, planner)),
        None => later!(details, plan_and_show(waiting, Planner::WHOLE), waiting: Waiting),
    }
}

fn plan_and_show(waiting: Waiting, planner: Planner) -> AnyView {
    let is_planned = RwSignal::new(false);
    if let Some((opened, root)) = waiting.write_value().take() {
        Job::new().start(async move {
            let plan = Plan::after(planner, &Default::default(), opened.scenario().clone(), &|_| {}).await;
            root.with(|| state::provide(opened, plan));
            is_planned.set(true);
        });
    }
    let shown = |is_planned: bool| match is_planned {
        true => staged(|| any_view! { <Shell /> }),
        false => being_built(),
    };
    keyed(move || is_planned.get(), shown)
}
