//! A report as Markdown.

use super::{Amount, Block, Report, Table};

impl Report {
    pub fn markdown(&self) -> String {
        let mut paragraphs = vec![format!("# {}", self.title), escaped(&self.scope)];
        for section in &self.sections {
            paragraphs.push(format!("## {}", escaped(&section.heading)));
            paragraphs.extend(section.blocks.iter().map(block));
        }
        paragraphs.extend((!self.prices.is_empty()).then(|| escaped(&self.prices)));
        paragraphs.join("\n\n") + "\n"
    }
}

fn block(block: &Block) -> String {
    let amount =
        |Amount { label, dollars }: &Amount| format!("- {}: **{}**", escaped(label), escaped(dollars));
    let lines: Vec<String> = match block {
        Block::Paragraph(words) => vec![line(words)],
        Block::Warning(words) => vec![format!("> {}", line(words))],
        Block::Amounts(amounts) => amounts.iter().map(amount).collect(),
        Block::List(items) => items.iter().map(|item| format!("- {}", line(item))).collect(),
        Block::Steps(steps) => {
            steps.iter().zip(1..).map(|(step, at)| format!("{at}. {}", line(step))).collect()
        }
        Block::Table(Table { head, word_columns, rows }) => {
            let rule: String =
                (0..head.len()).map(|at| if at < *word_columns { "---|" } else { "--:|" }).collect();
            [row(head), format!("|{rule}")].into_iter().chain(rows.iter().map(|cells| row(cells))).collect()
        }
    };
    lines.join("\n")
}

fn row(cells: &[impl AsRef<str>]) -> String {
    format!("| {} |", Vec::from_iter(cells.iter().map(|cell| escaped(cell.as_ref()))).join(" | "))
}

/// Words that start a line, where a name such as `# a` or `1. a` would start a heading or a list.
fn line(words: &str) -> String {
    let mut line = escaped(words.trim_start());
    let mark = line.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(0);
    let is_markup = match mark {
        0 => line.starts_with(['#', '-', '+']),
        _ => line[mark..].starts_with(". ") || line[mark..].starts_with(") "),
    };
    if is_markup {
        line.insert(mark, '\\');
    }
    line
}

/// Users' names reach the words, and must not become markup there.
fn escaped(words: &str) -> String {
    let mut plain = String::new();
    for letter in words.chars() {
        if "\\`*_[]<>|&~$".contains(letter) {
            plain.push('\\');
        }
        plain.push(if letter.is_control() { ' ' } else { letter });
    }
    // GitHub makes a link of a bare address. It also notifies `@name`, which only an unseen word joiner prevents.
    plain.replace("://", "\\://").replace("www.", "www\\.").replace('@', "@\u{2060}")
}
