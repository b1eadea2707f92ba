//! The simple form for the first read or the first write.

use leptos::prelude::*;

use crate::calc::quantity::Direction;
use crate::formats::words;
use crate::ui::app::app;
use crate::ui::kit::*;

#[component]
pub fn Traffic(direction: Direction) -> impl IntoView {
    let (app, requests, one) = (app(), words::requests(direction), direction.pick("read", "write"));
    let has_rates = move || app.scenario.read().trace.is_none();
    let rates = move || {
        view! {
            <Field key=requests label=format!("Usual {requests}") units=Units::Rate />
            <Field key=format!("peak-{requests}") label=format!("Peak {requests}") units=Units::Rate placeholder=|| "none".to_owned() />
        }
        .into_any()
    };
    when(
        move || app.scenario.read().sized_directions().contains(&direction),
        move || {
            let (key, label, choices) = direction.pick(
                (
                    "consistency",
                    "Consistency",
                    &[("eventual", "Eventual"), ("strong", "Strong"), ("transactional", "Transactional")][..],
                ),
                ("write-type", "Write type", &[("standard", "Standard"), ("transactional", "Transactional")]),
            );
            // A Query or Scan cannot be a transaction.
            let pages = move || app.scenario.read().first(direction).kind.pages();
            let kinds = move || vec![yes_no(pages())];
            let access = move |_: &str| {
                let offered = &choices[..choices.len() - usize::from(pages())];
                view! { <Choice key label options=options(offered) segments=true /> }.into_any()
            };
            view! {
                <fieldset class="group">
                    <legend>{words::capitalised(requests)}</legend>
                    <div class="fields">
                        {when(has_rates, rates)}
                        <Field key=format!("{one}-size") label=format!("{} item size", words::capitalised(one)) units=Units::ItemSize />
                        {each(kinds, access)}
                    </div>
                </fieldset>
            }
            .into_any()
        },
    )
}
