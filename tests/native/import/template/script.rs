//! Exported scripts that were edited, or that make no table. `round_trip` opens the others.

use dynamodb_capacity::export::{Format, Scope, dry_run};

use super::*;
use crate::export_code::{SCHEDULE, auto_scaling, awkward, export, fixed, global, on_demand, plain};

/// A global table with indexes and a schedule, which has every kind of step that sets something.
pub fn scheduled() -> String {
    let mut table = global(awkward());
    table.table.name = "Orders".to_owned();
    export(&table, &auto_scaling(&table, &SCHEDULE), Format::Cli, Scope::WholeTable).unwrap().remove(0).text
}

/// `table.tf` and `warm.sh`.
pub fn terraform_parts() -> [String; 2] {
    let parts = export(&awkward(), &on_demand(&awkward()), Format::Terraform, Scope::WholeTable).unwrap();
    [0, 1].map(|part| parts[part].text.clone())
}

/// The script with the first `old` replaced, and the line of that edit.
fn edited(script: &str, old: &str, new: &str) -> (String, usize) {
    let before = &script[..script.find(old).expect(old)];
    (script.replacen(old, new, 1), before.matches('\n').count() + 1)
}

#[test]
fn a_script_is_the_same_however_it_was_saved() {
    let script = scheduled();
    let expected = applied(&[&script], &[]).scenario;
    for saved in [
        dry_run(&script),
        script.replace('\n', "\r\n"),
        format!("\u{feff}#!/bin/bash\n\n{script}"),
        script.replace("\n  ", "\n\t"),
        script.replacen("  look_at_scaling\n", "  look_at_scaling # It's needed.\n", 1),
    ] {
        assert!(applied(&[&saved], &[]).scenario == expected, "{saved}");
    }
}

#[test]
fn an_edited_figure_is_read_from_the_tables_own_region() {
    let (script, _) = edited(&scheduled(), "--max-capacity 2000", "--max-capacity 2500");
    let Applied { scenario, notes, .. } = applied(&[&script], &[]);
    assert_eq!(scenario.policy.read.live.max, Some(2500));
    assert_contains(&notes.concat(), "Every replica is priced with the settings of the one in eu-west-1.");
}

#[test]
fn an_edit_that_is_not_understood_is_an_error_with_its_line() {
    for (old, new, words) in [
        ("look_at_scaling", "update --table-class STANDARD", "understand “update --table-class STANDARD”"),
        ("look_at_scaling", "region=us-east-1", "understand “region=us-east-1”"),
        ("look_at_scaling", "expect_quota Table Read 1; exit", "understand “expect_quota"),
        ("look_at_scaling", "done)", "understand “done)”"),
        ("look_at_scaling", "track Reads TargetValue=50", "does not give create-table and choose"),
        ("--max-capacity 2000", "--max-capacity $most", "understand “$most”"),
        ("--max-capacity 2000", "--max-capacity 2000 --suspended-state x", "understand “scaling register"),
        ("--max-capacity 2000", "--max-capacity 2", "the maximum capacity is below the minimum"),
        ("TargetValue=70", "TargetValue=70,TargetValue=50", "understand “TargetValue=50”"),
        ("ScaleInCooldown=600", "ScaleInCooldwn=600", "understand “ScaleInCooldwn=600”"),
        ("name WriteSchedule2", "name WriteSchedule1", "“WriteSchedule1” is defined twice"),
        ("choose table/Orders ", "choose table/Users ", "must be this script's table"),
        ("Create={", "Delete={", "understand “update --replica-updates"),
        ("\"TableClass\"", "\"Class\"", "understand “Class”"),
        ("\"TableName\": \"Orders\"", "\"TableName\": \"Users\"", "the name that table= gives"),
        ("\"PROVISIONED\"", "PROVISIONED", "not valid JSON"),
        ("region=eu-west-1", "region=$AWS_REGION", "understand “$AWS_REGION”"),
    ] {
        let (script, line) = edited(&scheduled(), old, new);
        let error = error(&[&script], &[]);
        assert_contains(&error, &format!("file1, line {line}: "));
        assert_contains(&error, words);
    }
}

#[test]
fn a_script_that_is_cut_short_or_pasted_twice_is_refused() {
    let script = scheduled();
    let cut = &script[..script.find("  update --replica-updates").unwrap()];
    assert_contains(&error(&[cut], &[]), "main() is cut short");
    assert_contains(&error(&[&script.replacen("done)\n", "\n", 1)], &[]), "this loop has no done");
    assert_contains(&error(&[&script.repeat(2)], &[]), "“main()” is defined twice");
}

#[test]
fn a_script_that_makes_no_table_is_refused_by_name() {
    const REFUSAL: &str = "does not make a table, so it is not read. Run it, and open the output of aws dynamodb describe-table";
    for table in [plain(), global(awkward())] {
        for setup in [on_demand(&table), fixed(&table), auto_scaling(&table, &SCHEDULE)] {
            let script = &export(&table, &setup, Format::Cli, Scope::Capacity).unwrap()[0].text;
            assert_contains(&error(&[script], &[]), REFUSAL);
            assert_contains(&error(&[&dry_run(script)], &[]), REFUSAL);
        }
    }
    let account = "bash <<'SCRIPT'\n# DRY_RUN\nstep_1() {\n  raise_warm by-day 1 1\n}\nin_turn step_1 Orders eu-west-1\n";
    assert_contains(&error(&[account], &[]), REFUSAL);
}

#[test]
fn a_warming_script_needs_its_own_table() {
    let [table, warm] = terraform_parts();
    assert_contains(&error(&[&warm], &[]), "only warms the GSIs of “-1.5”");
    for (old, new, words) in [
        ("table=-1.5", "table=Users", "only warms the GSIs of “Users”"),
        ("region=eu-west-1", "region=us-east-1", "the Region that the table is made in"),
        ("raise_warm by_date", "raise_warm 123", "one of the table's GSIs"),
        ("raise_warm by_date 15000", "raise_warm by_date many", "a whole number of units"),
        ("raise_warm by_date 15000", "set_maximum by_date Read", "understand “set_maximum"),
    ] {
        let (warm, line) = edited(&warm, old, new);
        let error = error(&[&table, &warm], &[]);
        assert_contains(&error, &format!("file2, line {line}: "));
        assert_contains(&error, words);
    }
}

#[test]
fn a_warming_script_raises_only_the_sides_and_the_table_that_it_names() {
    let [table, warm] = terraform_parts();
    let (warm, _) = edited(&warm, "by_date 15000 8000", "by_date 0 9000\n  raise_warm by_date 0 5000");
    let warm_of_gsis = |name| {
        let indexes = applied(&[&warm, &table, &scheduled()], &[name]).scenario.table.indexes;
        let gsis = indexes.into_iter().filter(|index| index.is_global());
        gsis.map(|gsi| (gsi.policy.read.live.warm, gsi.policy.write.live.warm)).collect::<Vec<_>>()
    };
    assert_eq!(warm_of_gsis("-1.5"), [(Some(15_000), Some(8000)), (None, Some(9000))]);
    assert_eq!(warm_of_gsis("Orders"), [(None, None); 2]);
}
