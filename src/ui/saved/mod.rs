//! The Saved dialog: named scenarios, and earlier work.

mod compare;

use leptos::prelude::*;

use super::browser::slices::Job;
use super::browser::storage::Browser;
use super::browser::undo_keys::{Shortcut, on_shortcut};
use super::browser::{files, listen};
use super::cards::download_scenario;
use super::kit::*;
use super::state::{App, app};
use crate::work::{MOST_DRAFTS, Shelf, ShelfEntry, StoreError, Tab};

const STORE: &Browser = &Browser::AllTabs;

/// A box for a name, with its button. It is not a `<form>`, because a sandboxed frame blocks those.
fn name_box(
    label: &'static str,
    button: &'static str,
    name: RwSignal<String>,
    on_submit: Handler,
) -> AnyView {
    let on_enter = on_submit.clone();
    let key = move |event: web_sys::KeyboardEvent| {
        if event.key() == "Enter" {
            event.prevent_default();
            on_enter.run(());
        }
    };
    let attributes = view! { <{..} maxlength="120" prop:value=live_value(name) on:keydown=listener(key) /> }
        .into_any_attr();
    any_view! {
        <div class="name-box">
            <TextBox label text=name attributes />
            <Button label=button class="primary" on_click=on_submit />
        </div>
    }
}

#[component]
pub fn SavedDialog(on_close: Handler) -> impl IntoView {
    let app = app();
    // Whatever shows an entry follows the tab, so this is also how a change in storage is made known.
    let refresh = move || app.change(Tab::follow_rename);
    listen("storage", Box::new(move |_| refresh()));
    app.change(|tab| {
        tab.keep();
        tab.library.status.clear();
    });
    refresh();
    let compared = RwSignal::default();
    let current_name = Memo::new(move |_| app.with_tab(|tab| tab.desk().line.name.clone()));
    let name = RwSignal::new(current_name.get_untracked());
    effect(move || name.set(current_name.get()));
    let keys = move |shelf: Shelf| {
        Memo::new(move |_| {
            app.with_tab(|_| shelf.list(STORE).into_iter().map(|entry| entry.key).collect::<Vec<_>>())
        })
    };
    let named = keys(Shelf::Named);
    let drafts = keys(Shelf::Drafts);
    let close = StoredValue::new(on_close.clone());
    let opening = Job::new();
    let on_open = move |entry: ShelfEntry| opening.start(open(app, entry, close.get_value()));
    let rows = move |keys: Memo<Vec<String>>| {
        any_view! { <ul class="shelf">{each(move || keys.get(), move |key| row(compared, key, on_open.into()))}</ul> }
    };
    let save = move |()| app.change(|tab| tab.save(&name.read_untracked()));
    let download = move |()| {
        let mut saved = untrack(|| app.with_tab(Tab::as_saved));
        saved.name = name.get_untracked();
        download_scenario(&saved);
    };
    let last_removed = move || app.with_tab(|tab| tab.library.last_removed());
    let said = move || match (app.with_tab(|tab| tab.library.status.clone()), last_removed()) {
        (status, Some(title)) if status.is_empty() => format!("Undo brings back “{title}”."),
        (status, _) => status,
    };
    let undo = move |()| {
        app.change(Tab::bring_back);
        focus_soon("dialog input");
    };
    on_shortcut(Box::new(move |shortcut| {
        if shortcut == Shortcut::Undo {
            app.change(Tab::bring_back);
        }
    }));
    let denied = || warning(&format!("{} Download a file instead.", StoreError::Denied));
    any_view! {
        <Dialog title="Saved scenarios" on_close>
            {STORE.is_denied().then(denied)}
            {name_box("Name for the current scenario", "Save", name, save.into())}
            <div class="buttons">
                <Button label="Download as a file" on_click=download />
                {status(said)}
                <Button label="Undo" class="undo" on_click=undo shown=move || last_removed().is_some() />
            </div>
            {hint_when(move || named.read().is_empty(), "Scenarios that you save appear here. They stay in this browser.")}
            {rows(named)}
            {when(move || !compared.read().is_empty(), move || compare::view(compared))}
            <Fold title="Earlier work" value=move || drafts.read().len().to_string()>
                {hint(format!("The page keeps the latest {MOST_DRAFTS} scenarios that you edited and did not save, or fewer if they have long traces."))}
                {rows(drafts)}
            </Fold>
        </Dialog>
    }
}

#[derive(Clone, Copy)]
enum RowAction {
    Open,
    Rename,
    Duplicate,
    Download,
    Delete,
}

impl RowAction {
    const ALL: &[Self] = &[Self::Open, Self::Rename, Self::Duplicate, Self::Download, Self::Delete];
    const IF_UNREADABLE: &[Self] = &[Self::Download, Self::Delete];

    fn label(self) -> &'static str {
        match self {
            Self::Open => "Open",
            Self::Rename => "Rename",
            Self::Duplicate => "Duplicate",
            Self::Download => "Download",
            Self::Delete => "Delete",
        }
    }
}

async fn open(app: App, entry: ShelfEntry, close: Handler) {
    match entry.open(STORE).await {
        Ok(link) => {
            let alerts = link.alerts();
            app.change(|tab| tab.open_entry(&entry, link.scenario));
            app.alerts.set(alerts);
            close.run(());
        }
        Err(error) => app.change(|tab| tab.library.status = error.to_string()),
    }
}

fn row(compared: RwSignal<Vec<String>>, key: String, on_open: Handler<ShelfEntry>) -> AnyView {
    let app = app();
    let key = StoredValue::new(key);
    let on_open = StoredValue::new(on_open);
    let entry = Memo::new(move |_| app.with_tab(|_| ShelfEntry::read(STORE, &key.read_value())));
    let renaming = RwSignal::new(false);
    let new_name = RwSignal::new(String::new());
    let saved = move || entry.get_untracked()?.saved.ok();
    let rename = move |()| {
        if let Some(entry) = entry.get_untracked() {
            app.change(|tab| tab.rename(&entry, &new_name.read_untracked()));
        }
        renaming.set(false);
        focus_soon("dialog input");
    };
    let act = move |action: RowAction| {
        let Some(entry) = entry.get_untracked() else { return };
        match (action, entry.saved.clone()) {
            (RowAction::Open, _) => on_open.get_value().run(entry),
            (RowAction::Rename, Ok(saved)) => {
                new_name.set(saved.name);
                renaming.set(true);
                focus_soon(".shelf .name-box input");
            }
            (RowAction::Duplicate, _) => app.change(|tab| tab.library.duplicate(STORE, &entry)),
            (RowAction::Download, _) => files::download(&entry.title(), "json", &entry.file(STORE)),
            (RowAction::Delete, _) => {
                app.change(|tab| tab.delete(&entry));
                focus_soon("dialog .undo");
            }
            _ => {}
        }
    };
    let content = move || {
        let Some(entry) = entry.get() else { return ().into_any() };
        let name = entry.title();
        let button = |&action: &RowAction| {
            let label = action.label();
            any_view! { <Button label name=format!("{label} {name}") on_click=move |()| act(action) /> }
        };
        let (detail, actions) = match &entry.saved {
            Ok(saved) => {
                // Local time, to the minute: "Sat Jan 02 2027 14:52".
                let date = String::from(js_sys::Date::new(&(saved.updated as f64).into()).to_string());
                (date.chars().take(21).collect(), RowAction::ALL)
            }
            Err(error) => (error.to_string(), RowAction::IF_UNREADABLE),
        };
        any_view! {
            <div><strong translate="no">{name.clone()}</strong>{hint(&detail)}</div>
            <div class="buttons">{actions.iter().map(button).collect::<Vec<_>>()}</div>
        }
    };
    let on_change = move |on: bool| toggle(&mut compared.write(), key.get_value(), on);
    let is_on = move || compared.read().contains(&key.read_value());
    any_view! {
        <li>
            {live(content)}
            {saved().map(|_| any_view! { <Tick label="Compare" is_on on_change /> })}
            {when(renaming, move || name_box("New name", "Rename", new_name, rename.into()))}
        </li>
    }
}
