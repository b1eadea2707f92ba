//! Files that are known by how they look: templates, whose reader may not have loaded yet, and files that are not
//! read, so that the error can name them.

use super::error::FileFault;

/// `head` is the start of the file.
pub fn by_opening(head: &str) -> Option<FileFault> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| head.starts_with(prefix));
    let cli_text = ["METRICDATARESULTS\t", "TABLE\t", "Table:\n", "Table:\r", "Messages: []", "Datapoints:"];
    if head.is_empty() {
        Some(FileFault::Empty)
    } else if starts(&["PK\u{3}"]) {
        Some(FileFault::Binary("a spreadsheet or ZIP archive"))
    } else if starts(&["\u{1f}"]) {
        Some(FileFault::Binary("a gzip archive"))
    } else if starts(&["%PDF"]) || head.contains('\0') {
        Some(FileFault::Binary("a binary file"))
    } else if starts(&["$ion_", "{Item:"]) {
        Some(FileFault::Ion)
    } else if starts(&["{"]) && head.contains("\"offerCode\"") && head.contains("\"formatVersion\"") {
        Some(FileFault::PriceList)
    } else if starts(&cli_text) || head.contains("\nDATAPOINTS\t") || is_cli_table(head) {
        Some(FileFault::NotJson)
    } else {
        None
    }
}

/// `--output table` opens with a rule and the command's name, perhaps under the command itself.
fn is_cli_table(head: &str) -> bool {
    let lines: Vec<&str> = head.lines().take(20).map(str::trim).collect();
    lines.array_windows().any(|[top, title, rule]| {
        top.starts_with("-----") && title.starts_with('|') && rule.starts_with("+--")
    })
}

/// For a file that no reader took. These signs are weaker, since an item's text could hold any of them.
pub fn by_content(head: &str) -> Option<FileFault> {
    let a_line_starts = |signs: &[&str]| a_line_starts(head, signs);
    let cli_lists =
        ["SCALABLETARGETS\t", "SCALINGPOLICIES\t", "SCHEDULEDACTIONS\t", "CONTINUOUSBACKUPSDESCRIPTION\t"];
    let cli_yaml = [
        "ScalableTargets:",
        "ScalingPolicies:",
        "ScheduledActions:",
        "ContinuousBackupsDescription:",
        "MetricDataResults:",
    ];
    if a_line_starts(&["{'", "[{'"]) {
        Some(FileFault::Python)
    } else if a_line_starts(&cli_lists) || a_line_starts(&cli_yaml) {
        Some(FileFault::NotJson)
    } else if head.contains("An error occurred (") {
        Some(FileFault::CliError)
    } else {
        None
    }
}

fn a_line_starts(head: &str, signs: &[&str]) -> bool {
    head.lines().any(|line| signs.iter().any(|sign| line.trim_start().starts_with(sign)))
}

/// For a file that no other reader took.
pub fn is_template(head: &str) -> bool {
    let has_resources = head.contains("\"Resources\"") || a_line_starts(head, &["Resources:"]);
    is_terraform("", head)
        || head.contains("AWSTemplateFormatVersion")
        || has_resources && head.contains("AWS::")
}

/// Only the template reader can tell whether it makes a table. The scripts that collect files have no dry run.
pub fn is_exported_script(head: &str) -> bool {
    let first = head.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    first.is_some_and(|line| line.starts_with("bash <<'SCRIPT'") || line.starts_with("DRY_RUN=1 bash"))
        && head.contains("DRY_RUN")
}

/// A file of variables' values has nothing else to know it by.
pub fn has_terraform_name(name: &str) -> bool {
    [".tf", ".tofu", ".tfvars", ".tfvars.json"].iter().any(|ending| name.ends_with(ending))
}

pub fn is_terraform(name: &str, text: &str) -> bool {
    let blocks = ["resource \"", "module \"", "variable \"", "provider \"", "locals {", "terraform {"];
    has_terraform_name(name)
        || a_line_starts(text, &blocks)
        || text.contains("\"terraform_version\"")
        || text.contains("\"aws_dynamodb_table\"")
}
