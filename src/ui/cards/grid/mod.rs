//! The access patterns and the indexes, a row for each, with its units and its share of the bill.

mod indexes;
mod operations;
mod row;

use leptos::prelude::*;

use super::*;
use crate::calc::Shares;
use crate::link::settings::Key;
use crate::text;
use crate::ui::browser::style::Styles;
use crate::ui::kit::*;
use crate::ui::state::app;

static STYLES: Styles = Styles::new(include_str!("../../../../style/grid.css"));

/// What all the rows share.
#[derive(Clone, Copy)]
struct Grid {
    /// Of the app's plan.
    shares: Memo<Shares>,
    index_names: RwSignal<Vec<String>>,
    /// The part that the user has just added, until its row is built.
    added: StoredValue<Option<Key>>,
}

impl Grid {
    fn is_open_at_first(self, part: Key) -> RwSignal<bool> {
        RwSignal::new(self.added.write_value().take_if(|added| *added == part).is_some())
    }

    /// Says what the shares are of.
    fn whole(self) -> AnyView {
        live(move || hint(text::shares::whole(&self.shares.read())))
    }
}

pub fn grid() -> AnyView {
    STYLES.adopt();
    let app = app();
    let grid = Grid {
        shares: memo(move || app.plan.with(|plan| Shares::of(&plan.scenario, &plan.demand))),
        index_names: app
            .follow(|scenario| scenario.table.indexes.iter().map(|index| index.name.clone()).collect()),
        added: StoredValue::new(None),
    };
    let patterns = move |has_trace: bool| match has_trace {
        false => any_view! { <h2>"Access patterns"</h2>{operations::list(grid)}{grid.whole()} },
        true => any_view! {
            <Fold title="Access patterns" value="the trace takes the place of their rates">{operations::list(grid)}</Fold>
        },
    };
    any_view! {
        <Results class="grid">
            <section class="card" id="patterns" tabindex="-1" aria-label="Access patterns and indexes">
                {keyed(move || app.has_trace(), patterns)}
                {indexes::list(grid)}
            </section>
        </Results>
    }
}
