//! Exports as text. `export_tools` runs the same cases through the real tools.

use dynamodb_capacity::calc::{
    Action, Days, Index, IndexKind, KeyAttribute, KeySchema, KeyType, OnDemand, Pair, PerLane, PerSecond,
    Policy, Projection, Scenario, Setup, region_named,
};
use dynamodb_capacity::export::{self, ExportError, Format, Part, Scope};

/// Attribute names that mean something to a shell, YAML, `!Sub` or HCL.
pub const AWKWARD: [&str; 4] = [
    "it's \"$(touch escaped)\" `touch escaped` \\",
    "${AWS::Region} $${a} %{if b} !Ref: #c",
    "line\nSCRIPT\r\ntouch escaped\t\u{85}\u{2028}",
    "clé 鍵 🔑",
];

pub fn pair<T>(read: T, write: T) -> Pair<T> {
    Pair { read, write }
}

fn keys(partition: &[&str], sort: &[&str]) -> KeySchema {
    let keys = |names: &[&str], kind| {
        names.iter().map(|&name| KeyAttribute { name: name.to_owned(), kind }).collect()
    };
    KeySchema { partition: keys(partition, KeyType::String), sort: keys(sort, KeyType::Number) }
}

/// A table with nothing but a partition key.
pub fn plain() -> Scenario {
    let mut scenario = Scenario::new(region_named("eu-west-1").unwrap());
    scenario.table.name = "Orders".to_owned();
    scenario.table.keys = keys(&["pk"], &[]);
    scenario
}

/// A name that looks like an option, two GSIs whose names have the same letters, and an LSI between them.
pub fn awkward() -> Scenario {
    let index = |name, kind, keys, projection| Index { keys, projection, ..Index::new(name, kind) };
    let mut scenario = plain();
    scenario.table.name = "-1.5".to_owned();
    scenario.table.keys = keys(&[AWKWARD[0]], &[AWKWARD[1]]);
    let include = Projection::Include(vec![AWKWARD[3].to_owned(), "null".to_owned()]);
    scenario.table.indexes = vec![
        index("--by-date", IndexKind::Global, keys(&[AWKWARD[2]], &[AWKWARD[1]]), include),
        index("123", IndexKind::Local, keys(&[], &["yes"]), Projection::KeysOnly),
        index("by_date", IndexKind::Global, keys(&[AWKWARD[3]], &[]), Projection::All),
    ];
    scenario
}

pub fn global(mut scenario: Scenario) -> Scenario {
    scenario.table.replicas = vec![region_named("us-east-2").unwrap()];
    scenario
}

pub fn on_demand(scenario: &Scenario) -> Setup {
    let limits = |warm, max| OnDemand { previous_peak: None, warm, max };
    let each = pair(limits(Some(15_000), Some(20_000)), limits(Some(8000), None));
    Setup::OnDemand(scenario.policies().map(|_| each).collect())
}

/// 100 and 50 units for the table, twice that for the first GSI, and so on.
pub fn fixed(scenario: &Scenario) -> Setup {
    Setup::Fixed((1..).zip(scenario.policies()).map(|(n, _)| pair(100 * n, 50 * n)).collect())
}

/// Minimums of 10 and 5 units for the table, twice that for the first GSI, and so on.
pub fn auto_scaling(scenario: &Scenario, schedule: &[Action]) -> Setup {
    let policy = |target, min| Policy {
        target,
        max: 2000,
        scale_in_cooldown: 600,
        scale_out_cooldown: 30,
        ..Policy::fixed(min)
    };
    let mut policies: Vec<_> =
        (1..).zip(scenario.policies()).map(|(n, _)| pair(policy(70, 10 * n), policy(50, 5 * n))).collect();
    policies[0].write.schedule = schedule.to_vec();
    Setup::AutoScaling(policies.into_iter().collect())
}

pub const SCHEDULE: [Action; 2] = [
    Action {
        days: Days::WEEKDAYS,
        minute: 8 * 60 + 45,
        min: Some(800),
        max: Some(3000),
        once: None,
        restores_min: false,
    },
    Action {
        days: Days(0b110_0001),
        minute: 18 * 60,
        min: Some(5),
        max: None,
        once: None,
        restores_min: false,
    },
];

/// Every resource peaks at 350 read and 100 write units a second.
pub fn export(
    scenario: &Scenario,
    setup: &Setup,
    format: Format,
    scope: Scope,
) -> Result<Vec<Part>, ExportError> {
    let peaks = scenario.policies().map(|_| pair(PerSecond(350.0), PerSecond(100.0))).collect();
    Ok(export::export(scenario, setup, &peaks, format, scope)?.parts)
}

fn text(scenario: &Scenario, setup: &Setup, format: Format, scope: Scope) -> String {
    export(scenario, setup, format, scope).unwrap().into_iter().map(|part| part.text).collect()
}

#[test]
fn the_default_scope_cannot_replace_a_table() {
    for scenario in [plain(), awkward(), global(awkward())] {
        for setup in [on_demand(&scenario), fixed(&scenario), auto_scaling(&scenario, &[])] {
            for format in Format::ALL {
                let text = text(&scenario, &setup, format, Scope::default());
                let definitions =
                    ["create-table", "delete-table", "Type: AWS::DynamoDB", "\"aws_dynamodb_table\""];
                let keys = ["KeySchema", "TableName:", "\"TableName\"", "hash_key", "key_schema"];
                for word in definitions.into_iter().chain(keys) {
                    assert!(!text.contains(word), "{word} in {text}");
                }
                assert_eq!(text.contains("prevent_destroy = true"), format == Format::Terraform);
            }
        }
    }
}

#[test]
fn a_live_table_starts_with_enough_for_its_peak_and_a_new_one_at_the_minimum() {
    let setup = auto_scaling(&plain(), &[]);
    // 350 / 70% and 100 / 50%.
    let live = text(&plain(), &setup, Format::CloudFormation, Scope::Capacity);
    assert!(live.contains("ReadCapacityUnits: 500\n  WriteCapacityUnits: 200\n"), "{live}");
    let new = text(&plain(), &setup, Format::CloudFormation, Scope::WholeTable);
    assert!(new.contains("ReadCapacityUnits: 10\n        WriteCapacityUnits: 5\n"), "{new}");
}

#[test]
fn an_action_that_never_runs_is_left_out() {
    let never = Action { days: Days(0), ..SCHEDULE[0] };
    let script = text(&plain(), &auto_scaling(&plain(), &[never, SCHEDULE[1]]), Format::Cli, Scope::Capacity);
    assert_eq!(script.matches("put-scheduled-action").count(), 1);
}

#[test]
fn warm_throughput_that_every_table_has_is_left_out() {
    let warm = |units| OnDemand { warm: Some(units), ..OnDemand::default() };
    let text = text(
        &plain(),
        &Setup::OnDemand(PerLane::from_iter([pair(warm(12_000), warm(4001))])),
        Format::CloudFormation,
        Scope::Capacity,
    );
    assert!(text.ends_with("WarmThroughput:\n  WriteUnitsPerSecond: 4001\n"), "{text}");
}

#[test]
fn fixed_capacity_on_a_global_table_is_auto_scaling_that_cannot_move() {
    let script = text(&global(plain()), &fixed(&plain()), Format::Cli, Scope::Capacity);
    assert!(script.contains("--min-capacity 50 --max-capacity 50"));
    assert!(!text(&plain(), &fixed(&plain()), Format::Cli, Scope::Capacity).contains("--min-capacity"));
}

#[test]
fn bad_names_are_refused_in_every_format() {
    for name in ["ab", "a b c", "x;rm", "a\nb", "tablé", &"a".repeat(256)] {
        let (mut table, mut index) = (plain(), awkward());
        table.table.name = name.to_owned();
        index.table.indexes[1].name = name.to_owned();
        for (scenario, format) in
            [&table, &index].into_iter().flat_map(|s| Format::ALL.map(|format| (s, format)))
        {
            assert_eq!(
                export(scenario, &on_demand(scenario), format, Scope::Capacity),
                Err(ExportError::Name(name.to_owned()))
            );
        }
    }
}

#[test]
fn a_whole_table_needs_keys_that_dynamodb_accepts() {
    type Edit = fn(&mut Scenario);
    let cases: [(Edit, &str); 8] = [
        (|s| s.table.keys = KeySchema::default(), "needs the real keys of the table"),
        (|s| s.table.indexes[2].keys = KeySchema::default(), "needs the real keys of the index by_date"),
        (|s| s.table.indexes[1].keys = KeySchema::default(), "needs the real keys of the index 123"),
        (|s| s.table.keys.sort.clear(), "an LSI needs a table with a sort key"),
        (|s| s.table.keys = keys(&["a", "b"], &["c"]), "is one attribute"),
        (|s| s.table.keys = keys(&["a"], &["a"]), "only once"),
        (|s| s.table.keys = keys(&[""], &["a"]), "1 to 255 bytes"),
        (|s| s.table.indexes[2].keys = keys(&["yes"], &[]), "\"yes\" has two types"),
    ];
    for (edit, cause) in cases {
        let mut scenario = awkward();
        edit(&mut scenario);
        let error =
            export(&scenario, &on_demand(&scenario), Format::Cli, Scope::WholeTable).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert!(export(&scenario, &on_demand(&scenario), Format::Cli, Scope::Capacity).is_ok());
    }
}

#[test]
fn what_a_format_cannot_say_is_refused() {
    let refusal =
        |scenario: &Scenario, setup, format| export(scenario, &setup, format, Scope::WholeTable).unwrap_err();
    let mut secret = plain();
    secret.table.keys = keys(&["{{resolve:ssm:key}}"], &[]);
    assert!(matches!(
        refusal(&secret, on_demand(&secret), Format::CloudFormation),
        ExportError::DynamicReference(_)
    ));
    let table = global(plain());
    assert_eq!(
        refusal(&table, auto_scaling(&table, &SCHEDULE), Format::CloudFormation),
        ExportError::GlobalSchedule
    );
    assert_eq!(refusal(&table, fixed(&table), Format::Terraform), ExportError::GlobalProvisioned);
    let zero = refusal(&plain(), Setup::Fixed(PerLane::from_iter([pair(0, 1)])), Format::Cli);
    assert_eq!(zero, ExportError::Range { owner: "Orders".to_owned(), min: 0, max: 0 });
}
