//! Joins lists that are in order of time, without sorting them again.

/// Both lists are in order of their periods. Where both have a period, `combine` makes one entry of the two.
pub fn merged<T: Copy>(one: &[T], other: &[T], period: fn(T) -> usize, combine: fn(T, T) -> T) -> Vec<T> {
    let mut all = Vec::with_capacity(one.len().max(other.len()));
    let mut rest = other.iter().copied().peekable();
    for &entry in one {
        while let Some(earlier) = rest.next_if(|&next| period(next) < period(entry)) {
            all.push(earlier);
        }
        let twin = rest.next_if(|&next| period(next) == period(entry));
        all.push(twin.map_or(entry, |twin| combine(entry, twin)));
    }
    all.extend(rest);
    all
}

/// The periods that are in any of the lists, in order.
pub fn union(lists: &mut dyn Iterator<Item = &[usize]>) -> Vec<usize> {
    lists.fold(Vec::new(), |all, list| merged(&all, list, |period| period, |period, _| period))
}
