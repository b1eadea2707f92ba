//! What leaves an account: its report, its CSV and its code. `export_tools/account.rs` runs that code.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::{Arc, LazyLock};

use dynamodb_capacity::calc::account::{Change, ChangeId, Statement, TableSummary};
use dynamodb_capacity::calc::{Direction, Plan, Terms, finish, plan, region_named};
use dynamodb_capacity::export::account::{AccountCode, Code, UnreadRow, rows_csv};
use dynamodb_capacity::export::report::{Block, Report};
use dynamodb_capacity::export::{Format, Scope, export};
use dynamodb_capacity::import::account::{Entry, LeftOver, example};

use crate::generate::scenario;

#[derive(Default)]
pub struct Tables {
    plans: Vec<Plan>,
    summaries: Vec<Arc<TableSummary>>,
}

pub static EXAMPLE: LazyLock<Tables> = LazyLock::new(|| {
    example().into_iter().fold(Tables::default(), |tables, entry| match entry {
        Entry::Table(table) => tables.with_plan(plan(&finish(table.open()).unwrap().scenario)),
        Entry::LeftOver(LeftOver { region, table, index, .. }) => {
            tables.with_left_over(&region.code, &table, index.as_deref())
        }
        Entry::Unread(unread) => panic!("{unread:?}"),
    })
});

impl Tables {
    pub fn of(links: &[&str]) -> Self {
        links.iter().fold(Self::default(), |tables, link| tables.with_plan(plan(&scenario(link))))
    }

    fn with_plan(mut self, plan: Plan) -> Self {
        self.summaries.push(finish(TableSummary::of(&plan)).unwrap().into());
        self.plans.push(plan);
        self
    }

    pub fn with_left_over(mut self, region: &str, table: &str, index: Option<&str>) -> Self {
        let region = region_named(region).unwrap();
        let summary =
            TableSummary::left_over(region, table.into(), index.map(Into::into), Direction::BOTH.into(), 2);
        self.summaries.push(summary.into());
        self
    }

    pub fn plan(&self, name: &str) -> &Plan {
        self.plans.iter().find(|plan| plan.scenario.table.name == name).unwrap()
    }

    /// Each of `left_out` is a table in us-east-1, and its change.
    pub fn statement(&self, left_out: &[(&str, Change)]) -> Statement {
        let id = |&(table, change): &(&str, Change)| ChangeId {
            region: "us-east-1".into(),
            table: table.into(),
            index: None,
            change,
        };
        Statement::of(&self.summaries, &BTreeSet::from_iter(left_out.iter().map(id)), &Terms::default())
    }

    pub fn code(&self, left_out: &[(&str, Change)], format: Format) -> AccountCode {
        let mut code = Code::new(&self.statement(left_out), format);
        self.plans.iter().for_each(|plan| code.add(plan));
        assert_eq!(code.wanted(), []);
        code.finish(false)
    }
}

/// Far more capacity than its traffic needs.
pub const WASTEFUL: &str = "reads=100&writes=100&current=provisioned&read-current=5000&write-current=5000";
/// Its storage is most of its bill, so Standard-IA pays too.
const LARGE: &str = "storage=20TB";

/// The lines that are not comments.
fn commands(code: &AccountCode) -> String {
    code.text
        .lines()
        .filter(|line| !line.trim_start().starts_with('#'))
        .flat_map(|line| [line, "\n"])
        .collect()
}

fn csv_lines(text: &str) -> Vec<csv::StringRecord> {
    csv::Reader::from_reader(text.as_bytes()).records().map(Result::unwrap).collect()
}

#[test]
fn a_report_lists_the_first_actions_and_sums_the_rest() {
    // Each has 2 policies of 4 alarms, at $0.10 a month for each alarm: $9.60 a year.
    let tables = (0..508)
        .fold(Tables::default(), |all, at| all.with_left_over("us-east-1", &format!("gone-{at}"), None));
    let report = Report::of_account(&tables.statement(&[]), &[], false);
    let Block::Table(actions) = &report.sections[1].blocks[0] else { panic!("{report:?}") };
    assert_eq!(actions.rows.len(), 9);
    assert_eq!(actions.rows[8][2..], ["500 more actions. The CSV lists them all.", "$4,800"]);
}

#[test]
fn a_report_names_what_it_lacks_and_a_name_is_not_markup() {
    let markdown = Report::of_account(&Statement::default(), &["<b>_x_|".to_owned()], false).markdown();
    assert!(markdown.contains(r"leave out what could not be read: “\<b\>\_x\_\|”"), "{markdown}");
    assert!(!markdown.contains("made up"));
}

#[test]
fn the_csv_has_every_row_and_keeps_names_as_text() {
    let tables = Tables::of(&[
        &format!("table=-orders&{WASTEFUL}"),
        &format!("table=007&replicas=eu-west-1&one-replica=yes&{WASTEFUL}"),
    ]);
    let unread =
        UnreadRow { table: "=1+1".into(), region: "eu-west-1".into(), why: "Denied, \"twice\".".into() };
    let mut lines = csv_lines(&rows_csv(&tables.statement(&[("-orders", Change::Capacity)]), &[unread]));
    lines.sort_by_key(|line| line[0].to_owned());
    let named = Vec::from_iter(lines.iter().map(|line| [&line[0], &line[1], &line[2]]));
    let expected = [
        ["'-orders", "us-east-1", "read"],
        ["'007", "us-east-1", "read"],
        ["'007", "eu-west-1", "not read"],
        ["'=1+1", "eu-west-1", "not read"],
    ];
    assert_eq!(named, expected);
    // 5,000 × ($0.00013 + $0.00065) × 730 hours.
    assert_eq!([&lines[0][4], &lines[0][5], &lines[0][6], &lines[0][8]], ["2847", "2847", "0", ""]);
    assert!(!lines[0][9].is_empty());
    assert_eq!([&lines[3][4], &lines[3][9]], ["", "Denied, \"twice\"."]);
}

#[test]
fn bash_accepts_the_script_which_defines_each_function_once() {
    for code in [EXAMPLE.code(&[], Format::Cli), Tables::default().code(&[], Format::Cli)] {
        // `bash -n` does not look inside the here-document.
        let inside = code.text.strip_prefix("bash <<'SCRIPT'\n").unwrap().strip_suffix("SCRIPT\n").unwrap();
        let mut bash = Command::new("bash").arg("-n").stdin(Stdio::piped()).spawn().unwrap();
        bash.stdin.take().unwrap().write_all(inside.as_bytes()).unwrap();
        assert!(bash.wait().unwrap().success());
        assert_eq!(inside.matches("\nsettle() {").count(), 1);
    }
}

#[test]
fn a_table_gets_the_code_that_it_gets_alone() {
    let plan = EXAMPLE.plan("orders");
    for format in Format::ALL {
        let all = EXAMPLE.code(&[], format).text;
        let alone =
            export(&plan.scenario, &plan.winner().trial.setup, &plan.demand.peaks(), format, Scope::Capacity);
        for part in alone.unwrap().parts {
            let steps = part.text.split_once("main() {").map(|(_, rest)| rest.split("\n}\n").next().unwrap());
            assert!(all.contains(steps.unwrap_or(&part.text)), "{}", part.text);
        }
    }
}

#[test]
fn a_change_that_is_left_out_is_absent() {
    let left_out = [
        ("sessions", Change::Capacity),
        ("legacy-imports", Change::Capacity),
        ("old-carts", Change::RemoveScaling),
        ("audit-log", Change::Class),
        ("products", Change::DeleteGsis),
    ];
    for format in Format::ALL {
        let all = EXAMPLE.code(&[], format).text;
        let some = EXAMPLE.code(&left_out, format).text;
        for words in ["sessions", "legacy-imports", "old-carts", "STANDARD_INFREQUENT_ACCESS", "Delete={"] {
            assert!(all.contains(words) && !some.contains(words), "{words} in {format:?}");
        }
    }
}

#[test]
fn deletions_are_only_comments() {
    for format in Format::ALL {
        let code = EXAMPLE.code(&[], format);
        for words in ["delete-table --table-name=legacy-imports", "Delete={IndexName=by-old-code}"] {
            assert!(code.text.contains(words) && !commands(&code).contains(words), "{words}");
        }
    }
}

#[test]
fn a_change_of_class_alone_touches_nothing_else() {
    let tables = Tables::of(&[&format!("table=Logs&{WASTEFUL}&{LARGE}")]);
    let code = |format| commands(&tables.code(&[("Logs", Change::Capacity)], format));
    assert_eq!(code(Format::CloudFormation).trim(), "TableClass: \"STANDARD_INFREQUENT_ACCESS\"");
    assert_eq!(code(Format::Terraform).trim(), "table_class = \"STANDARD_INFREQUENT_ACCESS\"");
    let script = code(Format::Cli);
    assert!(script.contains("update --table-class STANDARD_INFREQUENT_ACCESS"));
    assert!(
        !script.contains("--billing-mode")
            && !script.contains("provision ")
            && !script.contains("scalable-target")
    );
    assert!(commands(&tables.code(&[], Format::Cli)).contains("--table-class"));
    assert!(!commands(&tables.code(&[("Logs", Change::Class)], Format::Cli)).contains("--table-class"));
}

/// The Region us-east-1 reads 100 units a second and writes 100. The other reads 1,000 and writes 110.
pub fn uneven_replicas(name: &str, today: &str) -> Tables {
    let replica = |region, other, traffic| {
        format!(
            "table={name}&region={region}&replicas={other}&one-replica=yes&consistency=strong&{traffic}&{today}"
        )
    };
    Tables::of(&[
        &replica("us-east-1", "eu-west-1", "reads=100&writes=100"),
        &replica("eu-west-1", "us-east-1", "reads=1000&writes=110"),
    ])
}

#[test]
fn replicas_change_in_one_job_with_their_own_reads_and_the_busiest_writes() {
    // Each is advised fixed capacity, a fifth above its traffic.
    let tables = uneven_replicas("Users", "current=on-demand");
    let script = tables.code(&[], Format::Cli).text;
    assert_eq!(script.matches("\nin_turn step").count(), 1);
    assert!(script.contains("capacity=(- 1200 132)"), "every Region starts with enough: {script}");
    let bounds = script.lines().filter_map(|line| line.split_once("--min-capacity ")).map(|(_, rest)| rest);
    let expected = [1200, 132, 120, 132].map(|units| format!("{units} --max-capacity {units}"));
    assert_eq!(Vec::from_iter(bounds), expected);

    let template = commands(&tables.code(&[], Format::CloudFormation));
    let minimums = template.lines().filter_map(|line| line.trim().strip_prefix("MinCapacity: "));
    assert_eq!(Vec::from_iter(minimums), ["132", "1200", "120"]);
    let seeds = template.lines().filter_map(|line| line.trim().strip_prefix("SeedCapacity: "));
    assert_eq!(Vec::from_iter(seeds), ["132", "1200", "120"]);
    let terraform = tables.code(&[], Format::Terraform).text;
    let minimums = terraform.lines().filter(|line| line.contains("min_capacity "));
    assert_eq!(
        Vec::from_iter(minimums.filter_map(|line| line.split("= ").nth(1))),
        ["1200", "132", "120", "132"]
    );
    assert!(!terraform.contains("Leave out"));
}

fn two_replicas(east: &str, west: &str) -> Tables {
    let table = "table=Users&one-replica=yes&consistency=strong";
    Tables::of(&[
        &format!("{table}&region=us-east-1&replicas=eu-west-1&{east}"),
        &format!("{table}&region=eu-west-1&replicas=us-east-1&{west}"),
    ])
}

#[test]
fn a_replica_that_needs_no_change_keeps_its_reads_and_enough_for_its_writes() {
    let fine = "reads=100&writes=500&current=provisioned&read-current=120&write-current=600";
    let scaled = "read-current-min=120&read-current-max=120&read-current-target=70";
    let script = two_replicas(WASTEFUL, &format!("{fine}&{scaled}")).code(&[], Format::Cli).text;
    assert!(!script.contains("In eu-west-1."), "{script}");
    let bounds = script.lines().filter_map(|line| line.split_once("--min-capacity ")).map(|(_, rest)| rest);
    assert_eq!(
        Vec::from_iter(bounds),
        [120, 600, 600].map(|units| format!("{units} --max-capacity {units}"))
    );
}

#[test]
fn an_on_demand_maximum_rises_to_the_highest_that_any_replica_has() {
    // The vector index keeps the table on-demand.
    let on_demand = |reads: u32, max: u32| {
        format!(
            "reads={reads}&writes=1&current=on-demand&vector-indexes=1&read-current-on-demand-max={max}&read-on-demand-max={max}"
        )
    };
    let code = two_replicas(&on_demand(2000, 1000), &on_demand(9000, 20_000)).code(&[], Format::Cli);
    assert_eq!(
        Vec::from_iter(code.text.lines().map(str::trim).filter(|line| line.starts_with("set_maximum -"))),
        ["set_maximum - Read 20000"]
    );
    assert!(code.text.contains("goes from 1,000 to 20,000"));
}

#[test]
fn one_replica_alone_does_not_size_the_reads_of_the_others() {
    let tables = uneven_replicas("Users", "current=on-demand");
    let plan = tables.plan("Users");
    let alone = |scenario| {
        export(scenario, &plan.winner().trial.setup, &plan.demand.peaks(), Format::Cli, Scope::Capacity)
    };
    assert!(alone(&plan.scenario).unwrap_err().to_string().contains("the reads in eu-west-1"));
    let mut alike = plan.scenario.clone();
    alike.table.prices_one_replica = false;
    assert!(alone(&alike).is_ok());
}

#[test]
fn no_replica_changes_if_one_could_not_be_read_again() {
    let tables = uneven_replicas("Users", "current=on-demand");
    let mut code = Code::new(&tables.statement(&[]), Format::Cli);
    code.add(&tables.plans[0]);
    let code = code.finish(false);
    assert_eq!(code.notes.iter().filter(|note| note.contains("could not be read again")).count(), 2);
    assert!(!code.text.contains("in_turn step"));
}

#[test]
fn replicas_get_no_commands_for_what_another_has_left_out() {
    let tables = Tables::of(&[
        &format!("table=Users&region=us-east-1&replicas=eu-west-1&one-replica=yes&{WASTEFUL}&{LARGE}"),
        &format!("table=Users&region=eu-west-1&replicas=us-east-1&one-replica=yes&{WASTEFUL}&{LARGE}"),
    ]);
    let refusals =
        |code: &AccountCode, what: &str| code.notes.iter().filter(|note| note.contains(what)).count();
    let both = tables.code(&[], Format::Cli);
    assert_eq!(refusals(&both, "no code"), 0, "{:?}", both.notes);
    assert!(both.text.contains("scalable-target") && both.text.contains("--table-class"));
    let one = tables.code(&[("Users", Change::Capacity), ("Users", Change::Class)], Format::Cli);
    let statement = tables.statement(&[("Users", Change::Capacity)]);
    assert!(
        statement.chosen().all(|action| action.finding.change() == Some(Change::Class)),
        "nor is it counted"
    );
    assert_eq!(refusals(&one, "change of class"), 1);
    assert!(!one.text.contains("in_turn step"));
}

#[test]
fn a_table_with_no_code_is_named_with_the_reason() {
    let unknown = "table=Half&writes=100&current=provisioned&read-current=5000&write-current=5000";
    let tables =
        Tables::of(&[unknown, &format!("table=Lost&{WASTEFUL}")]).with_left_over("us-east-1", "a;\nb", None);
    let mut code = Code::new(&tables.statement(&[]), Format::Cli);
    code.add(&tables.plans[0]);
    assert_eq!(code.wanted(), [("us-east-1".to_owned(), "Lost".to_owned())]);
    let code = code.finish(false);
    for (table, why) in
        [("Half", "No file gives"), ("Lost", "could not be read again"), ("a;", "is not a DynamoDB name")]
    {
        assert!(
            code.notes.iter().any(|note| note.starts_with(table) && note.contains(why)),
            "{:?}",
            code.notes
        );
        assert!(code.text.contains(&format!("# Note: {table}")) && !commands(&code).contains(table));
    }
}

#[test]
fn left_over_scaling_that_was_left_out_is_not_removed_with_the_rest() {
    let tables = Tables::of(&[
        "table=Quiet&reads=0.1&writes=0.1&current=provisioned&read-current=5000&write-current=5000",
    ]);
    let code = tables
        .with_left_over("us-east-1", "Quiet", None)
        .code(&[("Quiet", Change::RemoveScaling)], Format::Cli);
    assert!(
        !code.text.contains("deregister") && code.notes[0].contains("you left that out"),
        "{:?}",
        code.notes
    );
}

#[test]
fn the_made_up_account_gets_only_a_dry_run() {
    let code = Code::new(&EXAMPLE.statement(&[]), Format::Cli).for_example(true).finish(false);
    assert!(code.text.starts_with("DRY_RUN=1 bash") && code.notes[0].contains("made up"));
}
