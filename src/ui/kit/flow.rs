//! The reactive parts of a view. Leptos compiles its machinery anew for each closure's type, so
//! closures pass through these boxes: that keeps the wasm small and the build quick.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use leptos::prelude::*;

use super::any_value::{AnyValue, Value};

pub(super) type Shared<T> = Arc<dyn Fn() -> T + Send + Sync>;

/// What a control does when it is used.
pub struct Handler<T = ()>(Arc<dyn Fn(T) + Send + Sync>);

impl<T> Handler<T> {
    pub fn run(&self, value: T) {
        (self.0)(value);
    }
}

impl<T> Clone for Handler<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T, F: Fn(T) + Send + Sync + 'static> From<F> for Handler<T> {
    fn from(action: F) -> Self {
        Self(Arc::new(action))
    }
}

/// Text that may change.
#[derive(Clone)]
pub struct LiveText(Shared<String>);

impl LiveText {
    pub fn get(&self) -> String {
        (self.0)()
    }
}

impl<F: Fn() -> String + Send + Sync + 'static> From<F> for LiveText {
    fn from(text: F) -> Self {
        Self(Arc::new(text))
    }
}

impl From<&'static str> for LiveText {
    fn from(text: &'static str) -> Self {
        Self(Arc::new(move || text.to_owned()))
    }
}

impl From<RwSignal<String>> for LiveText {
    fn from(text: RwSignal<String>) -> Self {
        Self(Arc::new(move || text.get()))
    }
}

impl Default for LiveText {
    fn default() -> Self {
        "".into()
    }
}

/// Something that is on or off, and may change.
#[derive(Clone)]
pub struct Flag(Shared<bool>);

impl Flag {
    fn get(&self) -> bool {
        (self.0)()
    }

    /// As the value of an element's property.
    pub fn property(self) -> impl Fn() -> bool + Clone + Send + Sync {
        move || self.get()
    }
}

impl<F: Fn() -> bool + Send + Sync + 'static> From<F> for Flag {
    fn from(is_on: F) -> Self {
        Self(Arc::new(is_on))
    }
}

impl From<RwSignal<bool>> for Flag {
    fn from(is_on: RwSignal<bool>) -> Self {
        Self(Arc::new(move || is_on.get()))
    }
}

/// Wakes the signal's readers only if the value differs.
pub fn set_if_changed<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if *signal.read_untracked() != value {
        signal.set(value);
    }
}

pub fn listener<E>(handle: impl FnMut(E) + 'static) -> Box<dyn FnMut(E)> {
    Box::new(handle)
}

/// A listener that is given the value of the input that fired the event.
pub fn with_value(handle: impl Fn(String) + 'static) -> Box<dyn FnMut(web_sys::Event)> {
    listener(move |event: web_sys::Event| handle(event_target_value(&event)))
}

/// Runs again whenever what it reads changes. Use it for side effects, not to derive a value.
pub fn effect<T>(run: impl Fn() -> T + 'static) {
    fn boxed(run: Box<dyn Fn()>) {
        Effect::new(run);
    }
    boxed(Box::new(move || drop(run())));
}

/// The value of an attribute that changes.
pub fn live_value(text: impl Into<LiveText> + 'static) -> impl Fn() -> String + Clone + Send + Sync {
    fn boxed(text: LiveText) -> impl Fn() -> String + Clone + Send + Sync {
        move || text.get()
    }
    boxed(text.into())
}

pub fn live_text(words: impl Into<LiveText>) -> AnyView {
    fn boxed(words: LiveText) -> AnyView {
        live_value(words).into_any()
    }
    boxed(words.into())
}

/// Patches the elements in place when what it reads changes. For results, not for inputs.
pub fn live(render: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    fn boxed(render: Shared<AnyView>) -> AnyView {
        (move || render()).into_any()
    }
    boxed(Arc::new(render))
}

/// A value that follows others. Whatever reads it runs again only when it differs.
pub fn memo<T: PartialEq + Send + Sync + 'static>(
    compute: impl Fn() -> T + Send + Sync + 'static,
) -> Memo<T> {
    fn boxed<T: PartialEq + Send + Sync + 'static>(compute: Shared<T>) -> Memo<T> {
        Memo::new(move |_| compute())
    }
    boxed(Arc::new(compute))
}

type Render = Arc<dyn Fn(&AnyValue) -> AnyView + Send + Sync>;

/// A view for each key. It is left alone, focus and all, while its key stays.
pub fn each<K: Value>(
    keys: impl Fn() -> Vec<K> + Send + Sync + 'static,
    render: impl Fn(K) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    fn boxed(keys: Memo<Vec<AnyValue>>, render: Render) -> AnyView {
        let children = move |key: AnyValue| untrack(|| render(&key));
        any_view! { <For each=move || keys.get() key=AnyValue::clone children /> }
    }
    boxed(
        memo(move || keys().into_iter().map(AnyValue::new).collect()),
        Arc::new(move |key| render(key.get())),
    )
}

/// One view, built again whenever its key changes.
pub fn keyed<K: Value>(
    key: impl Fn() -> K + Send + Sync + 'static,
    render: impl Fn(K) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    fn boxed(key: Memo<AnyValue>, render: Render) -> AnyView {
        let is_odd_turn = AtomicBool::new(false);
        live(move || {
            let key = key.get();
            let view = untrack(|| render(&key));
            // Leptos would patch a view of the same type in place, and keep the old inputs. So the type alternates.
            if is_odd_turn.fetch_not(Ordering::Relaxed) {
                Some(view).into_any()
            } else {
                vec![view].into_any()
            }
        })
    }
    boxed(memo(move || AnyValue::new(key())), Arc::new(move |key| render(key.get())))
}

/// A view for each number from 1 to `count`.
pub fn numbered(
    count: impl Fn() -> usize + Send + Sync + 'static,
    render: impl Fn(usize) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    fn boxed(count: Shared<usize>, render: Box<dyn Fn(usize) -> AnyView + Send + Sync>) -> AnyView {
        each(move || (1..count() + 1).collect(), render)
    }
    boxed(Arc::new(count), Box::new(render))
}

/// A view that exists only while `shown` holds.
pub fn when(shown: impl Into<Flag>, render: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    fn boxed(shown: Flag, render: Shared<AnyView>) -> AnyView {
        keyed(move || shown.get(), move |is_shown| is_shown.then(&*render).into_any())
    }
    boxed(shown.into(), Arc::new(render))
}
