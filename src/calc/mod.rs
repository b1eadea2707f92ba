//! A scenario and prices in, a plan out. No English, Leptos, clock or I/O.
//! The names below are all that the rest of the program may use.
//!
//! `DG/x` in a comment is `https://docs.aws.amazon.com/amazondynamodb/latest/developerguide/x.html`.

pub mod account;
mod advice;
mod cost;
mod float;
mod history;
mod lane;
pub mod limits;
mod pause;
mod quantity;
mod random;
mod simulate;
mod sorted;
mod table;
mod traffic;

// What programs, the page and the tests use.
pub use account::commitments::{Commitments, PooledReservation, already_covered};
pub use account::free_tier::FreeTierUse;
pub use account::savings_plan::SavingsPlan;
pub use account::terms::{FALL_IN_USE, Terms};
pub use account::usage::HourlyUse;
pub use advice::baseline::Baseline;
pub use advice::cache::CacheCurve;
pub use advice::caveats::Caveat;
pub use advice::event::{Lateness, RaisedLimit, Task};
pub use advice::exam::{AgainstExam, ExamAnswer, exam_guidance};
pub use advice::margins::Margin;
pub use advice::notices::Notice;
pub use advice::outlook::{Month, Outlook, Quota};
pub use advice::plan::{CacheAdvice, Plan};
pub use advice::planner::{Planner, plan};
pub use advice::reason::{Advantage, Reason};
pub use advice::sample_day::SampleDay;
pub use advice::savings::{Finding, Idea, Spending, spending};
pub use advice::shares::{IndexUse, Shares};
pub use advice::sizing::{DEFAULT_TARGETS, default_policies, policy};
pub use advice::timeline::Timeline;
pub use advice::today::TodayBasis;
pub use advice::tune::RaisedMaximum;
pub use advice::verdict::{HiddenPeak, WeakEvidence};
pub use cost::bill::Bill;
pub use cost::dax::{Cluster, NoCluster};
pub use cost::dax_prices::{BUNDLED_DAX_PRICES, NodePrice, read_dax_prices};
pub use cost::line::Charge;
pub use cost::mode::{Mode, NotSold};
pub use cost::offer::Offer;
pub use cost::price_list::{BUNDLED_PRICES, default_region, priced_regions, read_prices, region_named};
pub use cost::prices::{PlanDiscounts, Region, TableClass, Term};
pub use cost::storage::ITEM_OVERHEAD;
pub use float::decimal;
pub use history::cause::{Cause, Evidence, Gap};
pub use history::fit::model_fit;
pub use history::incident::Incident;
pub use history::record::{History, recorded_throttling};
pub use lane::{Direction, Lane, Pair, PerLane, Resource};
pub use pause::{advance, finish, pause};
pub use quantity::{Bytes, MINUTES_PER_WEEK, Money, PerMinute, PerSecond, Percent, Period, Rate, Units};
pub use simulate::log::{LogEvent, busier_lane, log_entries, window_of_interest};
pub use simulate::playback::Playback;
pub use simulate::rules::Rules;
pub use simulate::run::{Run, ThrottleCause};
pub use simulate::safety::Safety;
pub use simulate::simulate;
pub use table::definition::{Current, Extras};
pub use table::index::{Index, IndexKind, Projection};
pub use table::item::{Fit, ItemReport, Oversized};
pub use table::keys::{KeyAttribute, KeySchema, KeyType};
pub use table::operation::{Kind, Operation};
pub use table::policy::{Live, OnDemand, Policy, PolicySettings, Setup};
pub use table::scenario::Scenario;
pub use table::schedule::{Action, Days, OneOff};
pub use table::units::{Access, steps};
pub use table::workload::Clue;
pub use traffic::demand::{Demand, FIRST_MONDAY};
pub use traffic::load::Load;
pub use traffic::trace::{Metric, Series, SharedTrace, ThrottleLimit, Trace};

// What only the other rooms need, to word, draw, read and export it.
pub(crate) use advice::cache::COLD_MINUTES;
pub(crate) use advice::caveats::AgainstToday;
pub(crate) use advice::commitment::Commitment;
pub(crate) use advice::event::Step;
pub(crate) use advice::exam::{Drawback, Ground, Guidance, Tension};
pub(crate) use advice::margins::MarginCost;
pub(crate) use advice::outlook::OUTLOOK_MONTHS;
pub(crate) use cost::break_even::BreakEven;
pub(crate) use cost::dax;
pub(crate) use cost::line::Line;
pub(crate) use cost::offer::{WORTHWHILE_SAVING, WORTHWHILE_SHARE};
pub(crate) use cost::prices::BLOCK;
pub(crate) use history::capacity::recorded_capacity;
pub(crate) use history::fit::POOR_FIT;
pub(crate) use history::incident::Part;
pub(crate) use history::incidents::units_of_event;
pub(crate) use quantity::{
    HOURS_PER_MONTH, MINUTES_PER_DAY, MINUTES_PER_HOUR, SECONDS_PER_MINUTE, highest, round_up,
};
pub(crate) use random::Sequence;
pub(crate) use simulate::log::LogEntry;
pub(crate) use simulate::rules::{
    BURST_SECONDS, DECREASE_WAIT, DECREASES, EXTRA_DELAY, HIGH_MINUTES, LOW_MARGIN, LOW_MINUTES, NEW_TABLE,
    ON_DEMAND_MINUTES, PARTITION, capacity_for,
};
pub(crate) use simulate::run::{CapacityChange, Outage, Trigger};
pub(crate) use simulate::simulate_in_slices;
pub(crate) use sorted::sorted_by;
pub(crate) use table::consumption::{Entry, EntryWrite, Working};
pub(crate) use table::definition::Table;
pub(crate) use table::growth::StorageGrowth;
pub(crate) use table::item::{AttributeSize, AttributeTotal, Band, FLAG_BYTES, document_bytes, number_bytes};
pub(crate) use table::keys::is_valid_name;
pub(crate) use table::policy::TARGETS;
pub(crate) use table::schedule::{Bounds, ONCE_DAYS, weekly_bounds};
pub(crate) use table::units::STEP;
pub(crate) use table::workload::Workload;
pub(crate) use traffic::patterned::levels;
pub(crate) use traffic::shape::{PATTERN_DAYS, ShapeKind};
pub(crate) use traffic::trace::FINE_PERIOD;
