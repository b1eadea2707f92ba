//! Where work is kept between visits.

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum StoreError {
    #[error("This browser does not let the page save anything.")]
    Denied,
    #[error(
        "It does not fit in this browser's storage. To make room, delete scenarios or earlier work under “Saved”."
    )]
    Full,
}

/// Text by key. Other tabs share it, so it can change between any two calls.
pub trait Store {
    fn get(&self, key: &str) -> Option<String>;

    /// If this fails, what the key held before is still there.
    fn set(&self, key: &str, text: &str) -> Result<(), StoreError>;

    fn remove(&self, key: &str);

    fn keys(&self) -> Vec<String>;

    /// Milliseconds since 1970.
    fn now(&self) -> u64;

    /// It keeps apart the keys that two tabs make in the same millisecond.
    fn random(&self) -> u32;
}
