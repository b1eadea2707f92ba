//! "Try it": a card's numbers in the calculator, and the way back.

use leptos::prelude::*;

use super::practice::{Practice, practice};
use crate::calc::scenario::Scenario;
use crate::formats::link;
use crate::formats::page::View;
use crate::ui::app::app;
use crate::ui::browser::address;
use crate::ui::kit::*;
use crate::ui::work::{Work, work};

/// The visitor's own work, set aside while the calculator shows a card's numbers.
#[derive(Clone)]
pub struct Trip {
    own: Scenario,
    name: String,
    tried: Scenario,
}

impl Practice {
    pub fn is_trying(self) -> bool {
        self.trip.read().is_some()
    }

    /// Brings the visitor's work back, unless they have made the card's numbers their own.
    pub(super) fn end_trip(self, work: Work, now: &Scenario) {
        if let Some(trip) = self.trip.get_untracked() {
            self.trip.set(None);
            if *now == trip.tried {
                work.open(trip.own, &trip.name);
            }
        }
    }
}

pub fn try_it(fragment: String) -> AnyView {
    let (app, work, practice) = (app(), work(), practice());
    let go = move |()| {
        let Ok(link) = link::read(&fragment) else { return };
        if !app.is_embedded() {
            // The browser's Back button then returns to the round.
            address::push();
        }
        let (own, name) = (app.scenario.get_untracked(), work.name.get_untracked());
        practice.trip.set(Some(Trip { own, name, tried: link.scenario.clone() }));
        work.open(link.scenario, "");
        app.page.write().view = link.page.view;
        focus_soon(".trip button".to_owned());
    };
    view! { <Button label="Try it in the calculator" on_click=go /> }.into_any()
}

#[component]
pub fn WayBack() -> impl IntoView {
    let (app, work, practice) = (app(), work(), practice());
    let back = move |()| {
        if let Some(trip) = practice.trip.get_untracked() {
            practice.end_trip(work, &trip.tried);
        }
        app.page.write().view = View::Learn;
        focus_soon(super::START.to_owned());
    };
    when(
        move || practice.is_trying(),
        move || {
            view! {
                <div class="trip row">
                    <p>"These are the question's numbers. Change any of them: your round and your own work are kept."</p>
                    <Button label="Back to the round" class="primary" on_click=back />
                </div>
            }
            .into_any()
        },
    )
}
