//! Templates that would take for ever, or fill the stack or the memory.

use super::*;

const TOO_COMPLEX: &str = "nests too deeply, refers to itself, or expands to too many values";

/// 40 lines, each made from its own number and the one before.
fn chain(line: impl Fn(usize, usize) -> String) -> String {
    (1..=40).map(|number| line(number, number - 1) + "\n").collect()
}

#[test]
fn yaml_and_json_that_explode_are_refused() {
    let aliases = chain(|own, last| format!("a{own}: &a{own} [*a{last}, *a{last}]"));
    let conditions = chain(|own, last| format!("  C{own}: !And [!Condition C{last}, !Condition C{last}]"));
    let with_conditions =
        |conditions: &str| STACK.replace("  IsProd: !Equals [!Ref Stage, prod]\n", conditions);
    for template in [
        format!("{STACK}a0: &a0 x\n{aliases}"),
        format!("{STACK}a: &a [*a]"),
        format!("{STACK}a: {}{}", "[".repeat(200), "]".repeat(200)),
        format!("{STACK}a:\n{}x", "- ".repeat(100_000)),
        CDK.replace("75", &("[".repeat(100_000) + &"]".repeat(100_000))),
        with_conditions("  IsProd: !Condition IsProd\n"),
        with_conditions(&format!("  IsProd: !Condition C40\n  C0: !Equals [a, a]\n{conditions}")),
    ] {
        assert_contains(&error(&[&template], &[]), TOO_COMPLEX);
    }
    assert_contains(&error(&[&(STACK.to_owned() + &"#\n".repeat(1 << 20))], &[]), "can be up to 2 MB");
}

#[test]
fn terraform_that_explodes_is_refused() {
    let table = fault("table.tf").replace("30", "length(local.a40)");
    let doubling = |first: &str, double: &str| {
        let locals =
            chain(|own, last| format!("a{own} = {}", double.replace('@', &format!("local.a{last}"))));
        format!("{table}locals {{\na0 = {first}\n{locals}}}\n")
    };
    for template in [
        doubling("[1]", "concat(@, @)"),
        doubling("[1]", "[@, @] == [] ? [] : [@, @]"),
        doubling("\"x\"", "\"${@}${@}\""),
        doubling("local.a40", "@"),
        doubling(
            "range(1000)",
            "[for a in @ : length([for b in @ : length([for c in @ : 1]) if b > 0]) if length([for d in @ : 1]) > 0]",
        ),
    ] {
        assert_contains(&error(&[&template], &[]), TOO_COMPLEX);
    }
    let nested = table.replace("length(local.a40)", &"(".repeat(100_000));
    assert_contains(&error(&[&nested], &[]), "line 4: This is not valid HCL");
    let counted = table.replace("  hash_key", "  count = 1e9\n  hash_key");
    assert_contains(&error(&[&counted], &[]), "up to 2,000");
}
