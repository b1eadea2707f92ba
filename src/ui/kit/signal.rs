//! Leptos's `RwSignal` and `Memo`, with the same method names. Leptos compiles several kB of code for each
//! type of value that they hold. These hide the type from it, so that code exists once.

use std::any::Any;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use leptos::prelude::*;
use leptos::reactive::signal::guards::{Mapped, MappedMut};

use super::any_value::{AnyValue, Value, cast, cast_mut};

/// A value that can be changed. Whatever reads it, unless untracked, runs again when it is.
pub struct State<T>(RwSignal<Box<dyn Any + Send + Sync>>, PhantomData<T>);

impl<T: Any + Send + Sync> State<T> {
    pub fn new(value: T) -> Self {
        Self(RwSignal::new(Box::new(value)), PhantomData)
    }

    pub fn track(self) {
        self.0.track();
    }

    pub fn read(self) -> impl Deref<Target = T> {
        Mapped::new_with_guard(self.0.read(), |value| cast(&**value))
    }

    pub fn read_untracked(self) -> impl Deref<Target = T> {
        Mapped::new_with_guard(self.0.read_untracked(), |value| cast(&**value))
    }

    pub fn write(&self) -> impl DerefMut<Target = T> {
        MappedMut::new(self.0.write(), |value| cast(&**value), |value| cast_mut(&mut **value))
    }

    /// Does nothing once the component that made it has gone.
    pub fn set(self, value: T) {
        self.0.try_set(Box::new(value));
    }

    /// Changes the value without running what reads it.
    pub fn set_untracked(self, value: T) {
        *self.0.write_untracked() = Box::new(value);
    }

    /// Whether the component that made it has gone, after which reading it panics.
    pub fn is_disposed(self) -> bool {
        self.0.is_disposed()
    }
}

impl<T: Any + Send + Sync + Clone> State<T> {
    pub fn get(self) -> T {
        self.read().clone()
    }

    pub fn get_untracked(self) -> T {
        self.read_untracked().clone()
    }
}

impl<T: Any + Send + Sync + Default> Default for State<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T> Copy for State<T> {}

impl<T> Clone for State<T> {
    fn clone(&self) -> Self {
        *self
    }
}

/// A value computed from others. Whatever reads it runs again only when the result differs.
#[derive(Clone)]
pub struct Derived<T>(Memo<AnyValue>, PhantomData<T>);

impl<T: Clone> Copy for Derived<T> {}

impl<T: Value> Derived<T> {
    pub fn new(compute: impl Fn() -> T + Send + Sync + 'static) -> Self {
        fn boxed(compute: Box<dyn Fn() -> AnyValue + Send + Sync>) -> Memo<AnyValue> {
            Memo::new(move |_| compute())
        }
        Self(boxed(Box::new(move || AnyValue::new(compute()))), PhantomData)
    }

    /// Also brings the value up to date, without which a later change would go unnoticed.
    pub fn track(self) {
        drop(self.0.read());
    }

    pub fn read(self) -> impl Deref<Target = T> {
        Mapped::new_with_guard(self.0.read(), AnyValue::as_type)
    }

    pub fn read_untracked(self) -> impl Deref<Target = T> {
        Mapped::new_with_guard(self.0.read_untracked(), AnyValue::as_type)
    }

    pub fn get(self) -> T {
        self.read().clone()
    }

    pub fn get_untracked(self) -> T {
        self.read_untracked().clone()
    }
}
