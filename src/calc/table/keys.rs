//! Names and keys, as DynamoDB defines them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyType {
    String,
    Number,
    Binary,
}

#[derive(Clone, Debug, PartialEq)]
pub struct KeyAttribute {
    /// Any text: DynamoDB does not restrict attribute names.
    pub name: String,
    pub kind: KeyType,
}

/// Empty where unknown. A GSI may have up to four attributes in each part.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeySchema {
    pub partition: Vec<KeyAttribute>,
    pub sort: Vec<KeyAttribute>,
}

/// DynamoDB's rule for table and index names (DG/Constraints).
pub fn is_valid_name(name: &str) -> bool {
    (3..=255).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
}
