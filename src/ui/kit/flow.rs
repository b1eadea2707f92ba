//! The reactive parts of a view. Leptos compiles its machinery anew for each closure's type, so
//! closures pass through these boxes: that keeps the wasm small and the build quick.

use std::sync::{Arc, Mutex, PoisonError};

use leptos::prelude::*;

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

    /// As the value of an attribute.
    pub fn attribute(&self) -> impl Fn() -> String + Clone + Send + Sync + use<> {
        let text = self.clone();
        move || text.get()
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

impl Default for LiveText {
    fn default() -> Self {
        "".into()
    }
}

pub fn listener<E>(handle: impl FnMut(E) + 'static) -> Box<dyn FnMut(E)> {
    Box::new(handle)
}

/// For the outside world alone. Everything else is derived.
pub fn effect<T>(run: impl Fn() -> T + 'static) {
    fn boxed(run: Box<dyn Fn()>) {
        Effect::new(run);
    }
    boxed(Box::new(move || drop(run())));
}

pub fn live_text(words: impl Into<LiveText>) -> AnyView {
    words.into().attribute().into_any()
}

/// Patches the elements in place when what it reads changes. For results, not for inputs.
pub fn live(render: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    fn boxed(render: Shared<AnyView>) -> AnyView {
        (move || render()).into_any()
    }
    boxed(Arc::new(render))
}

/// Builds a view for each new id, and leaves it alone, focus and all, while the id stays.
fn by_id(ids: Shared<Vec<usize>>, render: Arc<dyn Fn(usize) -> AnyView + Send + Sync>) -> AnyView {
    let ids = Memo::new(move |_| ids());
    let children = move |id: usize| untrack(|| render(id));
    view! { <For each=move || ids.get() key=usize::clone children /> }.into_any()
}

/// A view for each key. A key's id is its place among all those seen, so that one `For` serves every type of key.
pub fn each<K: Clone + PartialEq + Send + 'static>(
    keys: impl Fn() -> Vec<K> + Send + Sync + 'static,
    render: impl Fn(K) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let seen = Arc::new(Mutex::new(Vec::<K>::new()));
    let known = seen.clone();
    let ids = move || {
        let keys = keys();
        let mut seen = seen.lock().unwrap_or_else(PoisonError::into_inner);
        let id = |key: K| {
            seen.iter().position(|other| *other == key).unwrap_or_else(|| {
                seen.push(key);
                seen.len() - 1
            })
        };
        keys.into_iter().map(id).collect()
    };
    let view = move |id: usize| {
        let key = known.lock().unwrap_or_else(PoisonError::into_inner)[id].clone();
        render(key)
    };
    by_id(Arc::new(ids), Arc::new(view))
}

/// One view, built again whenever its key changes.
pub fn keyed<K: Clone + PartialEq + Send + 'static>(
    key: impl Fn() -> K + Send + Sync + 'static,
    render: impl Fn(K) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    each(move || vec![key()], render)
}

/// A view for each number from 1 to `count`.
pub fn numbered(
    count: impl Fn() -> usize + Send + Sync + 'static,
    render: impl Fn(usize) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    fn boxed(count: Shared<usize>, render: Arc<dyn Fn(usize) -> AnyView + Send + Sync>) -> AnyView {
        by_id(Arc::new(move || (1..=count()).collect()), render)
    }
    boxed(Arc::new(count), Arc::new(render))
}

pub fn when(
    shown: impl Fn() -> bool + Send + Sync + 'static,
    render: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    numbered(move || shown().into(), move |_| render())
}
