//! From the address to the first screen. The first plan is worked out in slices, as every later one is.

use std::pin::Pin;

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
    let waiting: Waiting = StoredValue::new_local(None);
    let opening = async move {
        let opened = Opened::from_address().await;
        waiting.set_value(root.map(|root| (opened, root)));
    };
    let plan = move || {
        let planner =
            waiting.read_value().as_ref().and_then(|(opened, _)| Planner::light_for(opened.scenario()));
        match planner {
            Some(planner) => staged(move || plan_and_show(waiting, planner)),
            None => later!(details, plan_and_show(waiting, Planner::WHOLE), waiting: Waiting),
        }
    };
    once_done(Box::pin(opening), Box::new(plan))
}

fn plan_and_show(waiting: Waiting, planner: Planner) -> AnyView {
    let planning = async move {
        let Some((opened, root)) = waiting.write_value().take() else { return };
        let plan = Plan::after(planner, &Default::default(), opened.scenario().clone(), &|_| {}).await;
        root.with(|| state::provide(opened, plan));
    };
    once_done(Box::pin(planning), Box::new(|| staged(|| any_view! { <Shell /> })))
}

/// Does the work in slices, and then shows the view.
fn once_done(
    work: Pin<Box<dyn Future<Output = ()>>>,
    view: Box<dyn Fn() -> AnyView + Send + Sync>,
) -> AnyView {
    let is_done = RwSignal::new(false);
    Job::new().start(async move {
        work.await;
        is_done.set(true);
    });
    keyed(move || is_done.get(), move |is_done: bool| if is_done { view() } else { being_built() })
}
