//! The reactive parts of a view. Leptos compiles its machinery anew for each closure's type, so
//! closures pass through these boxes: that keeps the wasm small and the build quick.

use std::sync::Arc;

use leptos::prelude::*;

use crate::calc::plan::Plan;
use crate::ui::app::app;

type Shared<T> = Arc<dyn Fn() -> T + Send + Sync>;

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
pub struct Text(Shared<String>);

impl Text {
    pub fn get(&self) -> String {
        (self.0)()
    }

    /// As the value of an attribute.
    pub fn attribute(&self) -> impl Fn() -> String + Clone + Send + Sync + use<> {
        let text = self.clone();
        move || text.get()
    }
}

impl<F: Fn() -> String + Send + Sync + 'static> From<F> for Text {
    fn from(text: F) -> Self {
        Self(Arc::new(text))
    }
}

impl Default for Text {
    fn default() -> Self {
        String::new.into()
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

pub fn text(words: impl Into<Text>) -> AnyView {
    words.into().attribute().into_any()
}

/// Patches the elements in place when what it reads changes. For results, not for inputs.
pub fn live(render: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    fn boxed(render: Shared<AnyView>) -> AnyView {
        (move || render()).into_any()
    }
    boxed(Arc::new(render))
}

pub fn with_plan(render: impl Fn(&Plan) -> AnyView + Send + Sync + 'static) -> AnyView {
    let plan = app().plan;
    live(move || render(&plan.get()))
}

/// Builds a view for each new key, and leaves it alone, focus and all, while the key stays.
pub fn each(
    keys: impl Fn() -> Vec<String> + Send + Sync + 'static,
    render: impl Fn(&str) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    type Render = Arc<dyn Fn(&str) -> AnyView + Send + Sync>;
    fn boxed(keys: Shared<Vec<String>>, render: Render) -> AnyView {
        let keys = Memo::new(move |_| keys());
        let children = move |key: String| untrack(|| render(&key));
        view! { <For each=move || keys.get() key=String::clone children /> }.into_any()
    }
    boxed(Arc::new(keys), Arc::new(render))
}

/// A view for each number from 1 to `count`.
pub fn numbered(
    count: impl Fn() -> usize + Send + Sync + 'static,
    render: impl Fn(usize) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    each(
        move || (1..=count()).map(|number| number.to_string()).collect(),
        move |key| render(key.parse().unwrap_or(1)),
    )
}

pub fn when(
    shown: impl Fn() -> bool + Send + Sync + 'static,
    render: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    numbered(move || shown().into(), move |_| render())
}
