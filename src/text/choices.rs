//! Values that have names.

/// Values by their names.
pub type Choices<T> = [(&'static str, T)];

pub fn name_of<T: PartialEq>(choices: &Choices<T>, value: T) -> &'static str {
    choices.iter().find(|(_, each)| *each == value).map_or("", |(name, _)| name)
}

pub fn named<T: Copy>(choices: &Choices<T>, name: &str) -> Option<T> {
    choices.iter().find(|(each, _)| *each == name).map(|&(_, value)| value)
}

pub fn values<T: Copy>(choices: &Choices<T>) -> Vec<T> {
    choices.iter().map(|&(_, value)| value).collect()
}
