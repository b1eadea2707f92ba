//! A value whose type is hidden, so that code which only stores and compares values is compiled once.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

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

    pub fn get<T: Value>(&self) -> T {
        self.value.downcast_ref::<T>().expect("a value is read as the type it was made from").clone()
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
