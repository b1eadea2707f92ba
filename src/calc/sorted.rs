//! The one sort for short lists, and the one way to rank a long one.

/// Lowest rank first, and equals in the order given. Each use of a sort from the standard library adds
/// kilobytes to the wasm, and these lists have at most a few thousand entries, so this sorts by insertion.
pub fn sorted_by<T, R: PartialOrd>(items: impl IntoIterator<Item = T>, rank: impl Fn(&T) -> R) -> Vec<T> {
    let mut sorted: Vec<T> = Vec::new();
    for item in items {
        sorted.insert(sorted.partition_point(|other| rank(other) <= rank(&item)), item);
    }
    sorted
}

/// The value that would be at this position if they were sorted. None may be negative.
pub fn at_rank(values: &[f64], rank: usize) -> f64 {
    // Such floats rank as their bits do, which compare faster.
    let mut bits: Vec<u64> = values.iter().map(|value| value.to_bits()).collect();
    f64::from_bits(*bits.select_nth_unstable(rank).1)
}
