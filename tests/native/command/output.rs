//! What holds for everything that the command writes.

use super::*;

/// The name of its third operation is the given one, and so shows in a comparison.
fn comparing(name: &str, flags: &[&str]) -> Ran {
    let link = format!("writes=1&op3=Query&op3-name={name}");
    run(&[&["plan", &link, "--against=writes=1"], flags].concat())
}

#[test]
fn help_goes_to_standard_output() {
    assert_eq!(run(&["--help"]).assert_prints("item-size").status, 0);
    run(&["--version"]).assert_prints(concat!("dynamodb-capacity ", env!("CARGO_PKG_VERSION")));
    run(&[]).assert_fails(2, "Usage: dynamodb-capacity");
}

#[test]
fn a_closed_pipe_is_no_error_and_does_not_hide_the_budget() {
    for (budget, status) in [("--budget=1000", 0), ("--budget=1", 3)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = command(&["plan", "writes=200", budget]);
        let ended = command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(ended.code(), Some(status));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    let ended = command(&["plan", "writes=200"]).stdout(full).output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("could not be written"));
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let odd = "a\u{1b}[2J\r\u{9b}\u{7f}\u{202e}z";
    let traffic = file(odd, "time,count\n2026-06-01T00:00:00Z,5\n2026-06-01T00:01:00Z,5\n");
    let item = serde_json::json!({ odd: 1 }).to_string();
    for ran in [
        run(&["plan", &traffic]),
        run(&["plan", &format!("{odd}=1")]),
        run(&["plan", &format!("--{odd}")]),
        run_on(item.as_bytes(), &["item-size", "-"]),
        run_on(item.as_bytes(), &["item-size", "-", "--markdown"]),
    ] {
        let written = ran.out + &ran.errors;
        assert!(written.contains("\\u202e"), "{written}");
        assert!(!written.contains(['\u{1b}', '\r', '\u{9b}', '\u{7f}', '\u{202e}']), "{written:?}");
    }
}

#[test]
fn a_name_stays_text_in_markdown() {
    comparing("<b>|[a](b)", &["--markdown"]).assert_prints(r"\<b\>\|\[a\](b)");
    comparing("@team https://www.example.com", &["--markdown"])
        .assert_prints("@\u{2060}team https\\://www\\.example.com");
}

#[test]
fn text_is_wrapped_to_a_hundred_columns() {
    let ran = comparing(&"long ".repeat(12), &[]);
    assert!(ran.out.lines().all(|line| line.chars().count() <= 100), "{}", ran.out);
    assert_eq!(ran.out.matches("long").count() % 12, 0);
    ran.assert_prints("long long");
}
