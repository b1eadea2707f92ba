//! The one sort for short lists.

/// Lowest rank first, and equals in the order given. Each use of a sort from the standard library adds
/// kilobytes to the wasm, and these lists have at most a few thousand entries, so this sorts by insertion.
pub fn sorted_by<T, R: PartialOrd>(items: impl IntoIterator<Item = T>, rank: impl Fn(&T) -> R) -> Vec<T> {
    let mut sorted: Vec<T> = Vec::new();
    for item in items {
        sorted.insert(sorted.partition_point(|other| rank(other) <= rank(&item)), item);
    }
    sorted
}
