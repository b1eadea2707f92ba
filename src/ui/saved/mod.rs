//! The Saved dialog: named scenarios, and earlier work.

mod compare;
pub mod shelf;

use leptos::prelude::*;

use self::shelf::{Entry, Shelf};
use super::browser::{files, storage};
use super::kit::*;
use super::work::{Work, work};
use crate::formats::saved::Saved;
use crate::formats::typed::excerpt;

#[derive(Clone, Copy)]
struct Library {
    /// Fires when storage may have changed.
    changed: Trigger,
    status: RwSignal<String>,
    /// Entries that were deleted or replaced, latest last.
    removed: RwSignal<Vec<Entry>>,
    compared: RwSignal<Vec<String>>,
}

impl Library {
    fn report(self, result: Result<String, storage::Error>) {
        self.status
            .set(result.unwrap_or_else(|error| format!("Not saved. {error} Download the file instead.")));
        self.changed.notify();
    }

    fn store(self, key: String, saved: Saved, done: &str) {
        let done = format!("{done} “{}”.", saved.name);
        self.report(shelf::store(key, saved).map(|_| done));
    }

    fn save(self, work: Work, name: &str) {
        let name = if name.trim().is_empty() { free_name("My scenario") } else { name.trim().to_owned() };
        let namesake = shelf::list(Shelf::Named).into_iter().find(|entry| title(entry) == name);
        let key = namesake.as_ref().map_or_else(|| Shelf::Named.new_key(), |entry| entry.key.clone());
        self.store(key, work.as_saved(&name), if namesake.is_some() { "Replaced" } else { "Saved" });
        self.removed.write().extend(namesake.filter(|entry| !entry.is_current()));
        work.name.set(name);
    }

    fn delete(self, entry: Entry) {
        storage::remove(&entry.key);
        self.report(Ok(format!("Deleted “{}”.", title(&entry))));
        self.removed.write().push(entry);
        focus_soon("dialog .undo".to_owned());
    }

    fn undo(self) {
        let Some(entry) = self.removed.get_untracked().pop() else { return };
        let result = storage::set(&entry.key, &entry.text);
        if result.is_ok() {
            self.removed.write().pop();
            focus_soon("dialog input".to_owned());
        }
        self.report(result.map(|()| format!("Brought back “{}”.", title(&entry))));
    }
}

fn title(entry: &Entry) -> String {
    match &entry.saved {
        Ok(saved) if saved.name.is_empty() => excerpt(saved.link.trim_start_matches("v=1&")),
        Ok(saved) => saved.name.clone(),
        Err(_) => "Unreadable scenario".to_owned(),
    }
}

fn free_name(name: &str) -> String {
    let taken: Vec<String> = shelf::list(Shelf::Named).iter().map(title).collect();
    let names = (1..).map(|number| if number == 1 { name.to_owned() } else { format!("{name} {number}") });
    names.into_iter().find(|name| !taken.contains(name)).unwrap_or_default()
}

/// A name and its button. Not a form, which a sandbox would block.
fn name_box(
    label: &'static str,
    button: &'static str,
    name: RwSignal<String>,
    on_submit: Handler,
) -> AnyView {
    let (id, on_enter) = (new_id(), on_submit.clone());
    let key = move |event: web_sys::KeyboardEvent| {
        if event.key() == "Enter" {
            event.prevent_default();
            on_enter.run(());
        }
    };
    view! {
        <div class="name-box">
            <div class="field">
                <label for=id.clone()>{label}</label>
                <div class="control">
                    <input
                        id=id
                        type="text"
                        maxlength="120"
                        value=name.get_untracked()
                        on:input=listener(move |event: web_sys::Event| name.set(event_target_value(&event)))
                        on:keydown=listener(key)
                    />
                </div>
            </div>
            <Button label=button class="primary" on_click=on_submit />
        </div>
    }
    .into_any()
}

#[component]
pub fn SavedDialog(on_close: Handler) -> impl IntoView {
    let work = work();
    let library = Library {
        changed: Trigger::new(),
        status: RwSignal::default(),
        removed: RwSignal::default(),
        compared: RwSignal::default(),
    };
    let watching = window_event_listener_untyped("storage", move |_| library.changed.notify());
    on_cleanup(move || watching.remove());
    let name = RwSignal::new(work.name.get_untracked());
    let keys = move |shelf: Shelf| {
        Memo::new(move |_| {
            library.changed.track();
            shelf::list(shelf).into_iter().map(|entry| entry.key).collect::<Vec<_>>()
        })
    };
    let (named, drafts, close) =
        (keys(Shelf::Named), keys(Shelf::Drafts), StoredValue::new(on_close.clone()));
    let rows = move |keys: Memo<Vec<String>>| {
        view! { <ul class="shelf">{each(move || keys.get(), move |key| row(library, key, close.get_value()))}</ul> }
    };
    let download =
        move |()| name.with_untracked(|name| files::download(name, "json", &work.as_saved(name).write()));
    view! {
        <Dialog title="Saved scenarios" on_close>
            {storage::is_denied().then(|| view! { <p class="warning">{storage::Error::Denied.to_string()}" Download a file instead."</p> }.into_any())}
            {name_box("Name for the current scenario", "Save", name, (move |()| library.save(work, &name.get_untracked())).into())}
            <div class="buttons">
                <Button label="Download as a file" on_click=download />
                <span role="status">{text(move || library.status.get())}</span>
                {when(move || !library.removed.read().is_empty(), move || view! { <Button label="Undo" class="undo" on_click=move |()| library.undo() /> }.into_any())}
            </div>
            {when(move || named.read().is_empty(), || hint("Scenarios that you save appear here. They stay in this browser."))}
            {rows(named)}
            {when(move || !library.compared.read().is_empty(), move || compare::view(library))}
            <Fold title="Earlier work" value=move || drafts.read().len().to_string()>
                {hint("The page keeps what you were editing when you opened something else.")}
                {rows(drafts)}
            </Fold>
        </Dialog>
    }
}

fn row(library: Library, key: &str, close: Handler) -> AnyView {
    let (work, key, close) = (work(), StoredValue::new(key.to_owned()), StoredValue::new(close));
    let entry = Memo::new(move |_| {
        library.changed.track();
        Entry::read(&key.read_value())
    });
    let (renaming, new_name) = (RwSignal::new(false), RwSignal::new(String::new()));
    let saved = move || entry.get_untracked()?.saved.ok();
    let rename = move |()| {
        if let Some(mut saved) =
            saved().filter(|saved| !["", &saved.name].contains(&new_name.read_untracked().trim()))
        {
            saved.name = free_name(new_name.read_untracked().trim());
            library.store(key.get_value(), saved, "Renamed to");
        }
        renaming.set(false);
        focus_soon("dialog input".to_owned());
    };
    let act = move |label: &str| {
        let Some(entry) = entry.get_untracked() else { return };
        match (label, entry.saved.clone()) {
            ("Open", Ok(saved)) => match work.open_saved(&saved) {
                Ok(()) => close.get_value().run(()),
                Err(error) => library.status.set(error.to_string()),
            },
            ("Rename", Ok(saved)) => {
                new_name.set(saved.name);
                renaming.set(true);
                focus_soon(".shelf .name-box input".to_owned());
            }
            ("Duplicate", Ok(mut saved)) => {
                saved.name = free_name(&format!("{} (copy)", title(&entry)));
                library.store(Shelf::Named.new_key(), saved, "Saved");
            }
            ("Download", _) => files::download(&title(&entry), "json", &entry.text),
            ("Delete", _) => library.delete(entry),
            _ => {}
        }
    };
    let content = move || {
        let Some(entry) = entry.get() else { return ().into_any() };
        let name = title(&entry);
        let button = |label: &'static str| {
            view! { <Button label name=format!("{label} {name}") on_click=move |()| act(label) /> }.into_any()
        };
        let (detail, labels): (String, &[&'static str]) = match &entry.saved {
            Ok(saved) => {
                // Local time, to the minute: "Sat Jan 02 2027 14:52".
                let date = String::from(js_sys::Date::new(&(saved.updated as f64).into()).to_string());
                (date.chars().take(21).collect(), &["Open", "Rename", "Duplicate", "Download", "Delete"])
            }
            Err(error) => (error.to_string(), &["Download", "Delete"]),
        };
        view! {
            <div><strong>{name.clone()}</strong>{hint(&detail)}</div>
            <div class="buttons">{labels.iter().map(|&label| button(label)).collect::<Vec<_>>()}</div>
        }
        .into_any()
    };
    let compare = move |on: bool| {
        library.compared.update(|keys| {
            keys.retain(|each| *each != *key.read_value());
            keys.extend(on.then(|| key.get_value()));
        });
    };
    let is_compared = move || yes_no(library.compared.read().contains(&key.read_value()));
    view! {
        <li>
            {live(content)}
            {saved().map(|_| tick("check", "Compare".to_owned(), is_compared.into(), compare.into(), false))}
            {when(move || renaming.get(), move || name_box("New name", "Rename", new_name, rename.into()))}
        </li>
    }
    .into_any()
}
