//! What DynamoDB and this calculator accept. Input past a limit gets an error that names the limit.

use super::quantity::Bytes;

/// DG/Constraints.
pub const ITEM_SIZE: Bytes = Bytes::kb(400.0);
pub const ITEM_DEPTH: usize = 32;
pub const BATCH_GET_ITEMS: u64 = 100;
pub const BATCH_WRITE_ITEMS: u64 = 25;
pub const TRANSACTION_ITEMS: u64 = 100;
pub const TRANSACTION_SIZE: Bytes = Bytes::kb(4096.0);
pub const PAGE_SIZE: Bytes = Bytes::MB;
pub const LSIS: usize = 5;
/// In the partition key of a GSI, and in its sort key (DG/GSI).
pub const GSI_KEY_ATTRIBUTES: usize = 4;
/// The name of a key attribute or a projected one.
pub const ATTRIBUTE_NAME_BYTES: usize = 255;
/// Attributes that one index may project besides its keys, and that a table's indexes may in all.
pub const PROJECTED_BY_INDEX: usize = 20;
pub const PROJECTED_BY_TABLE: usize = 100;

/// Default quotas (DG/ServiceQuotas). The account's quota covers provisioned tables only.
pub const GSI_QUOTA: usize = 20;
pub const TABLE_QUOTA: f64 = 40_000.0;
pub const ACCOUNT_QUOTA: f64 = 80_000.0;
/// Application Auto Scaling's quota of scheduled actions for one target.
pub const LIVE_ACTIONS: usize = 200;

/// The calculator's own. It takes more GSIs than the quota, since accounts have that raised.
pub const GSIS: usize = 40;
pub const OPERATIONS: usize = 100;
pub const ACTIONS: usize = 50;
pub const COOLDOWN_SECONDS: u64 = 86_400;
pub const REQUESTS_PER_SECOND: f64 = 1e8;
pub const MONTHS_AHEAD: u64 = 120;
/// What growth may multiply traffic or storage by, over all its months.
pub const GROWTH: f64 = 10_000.0;
pub const FILE_BYTES: usize = 50 * 1024 * 1024;
/// The JSON of one item. Indented DynamoDB JSON is many times the size of what it holds.
pub const ITEM_TEXT_BYTES: usize = 10 * 1024 * 1024;
pub const LINK_BYTES: usize = 64_000;
pub const TRACE_DAYS: usize = 455;
pub const TRACE_MINUTES: usize = 4_000_000;

/// The tables of one account, in all of its Regions.
pub const ACCOUNT_TABLES: usize = 2_000;
/// One line of an account file, unpacked. It has room for the longest trace.
pub const ACCOUNT_LINE_BYTES: usize = 32 * 1024 * 1024;
/// The lines of an account file that are not tables, blank ones included, and their size in all.
pub const ACCOUNT_OTHER_LINES: usize = 50_000;
pub const ACCOUNT_OTHER_BYTES: usize = 64 * 1024 * 1024;
/// How often one table may come in an account file, since a run may be resumed or repeated.
pub const ACCOUNT_COPIES: usize = 20;
