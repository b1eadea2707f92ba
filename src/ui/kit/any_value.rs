//! A value whose type is hidden, so that code which only stores and compares values is compiled once.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

const SAME_TYPE: &str = "a value is read as the type that it was made from";

pub fn cast<T: Any>(value: &dyn Any) -> &T {
    value.downcast_ref().expect(SAME_TYPE)
}

pub fn cast_mut<T: Any>(value: &mut dyn Any) -> &mut T {
    value.downcast_mut().expect(SAME_TYPE)
}

pub trait Value: Any + Clone + PartialEq + Send + Sync {}

impl<T: Any + Clone + PartialEq + Send + Sync> Value for T {}

#[derive(Clone)]
pub struct AnyValue {
    value: Arc<dyn Any + Send + Sync>,
    equals: fn(&dyn Any, &dyn Any) -> bool,
}

impl AnyValue {
    pub fn new<T: Value>(value: T) -> Self {
        Self { value: Arc::new(value), equals: |a, b| a.downcast_ref::<T>() == b.downcast_ref::<T>() }
    }

    pub fn as_type<T: Any>(&self) -> &T {
        cast(&*self.value)
    }

    pub fn get<T: Value>(&self) -> T {
        self.as_type::<T>().clone()
    }
}

impl PartialEq for AnyValue {
    fn eq(&self, other: &Self) -> bool {
        (self.equals)(&*self.value, &*other.value)
    }
}

impl Eq for AnyValue {}

/// All values hash alike, so a look-up compares them in turn. The page's lists are short.
impl Hash for AnyValue {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
