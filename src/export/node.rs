//! A small document tree, written as JSON, YAML or HCL. All of the user's text is escaped here.

#[derive(Clone)]
enum Node {
    /// A number, a boolean or a reference, written as it is. Never the user's text.
    Raw(String),
    Text(String),
    List(Vec<Node>),
    Map(Map),
}

/// Keys keep their order, and may repeat, as HCL's blocks do.
#[derive(Clone, Default)]
pub struct Map(Vec<(&'static str, Node)>);

const COMMENT: &str = "#";

pub fn map() -> Map {
    Map::default()
}

impl Map {
    /// An empty list or map is left out, since AWS refuses them.
    fn with(mut self, key: &'static str, node: Node) -> Self {
        if !matches!(&node, Node::List(items) if items.is_empty())
            && !matches!(&node, Node::Map(map) if map.0.is_empty())
        {
            self.0.push((key, node));
        }
        self
    }

    pub fn raw(self, key: &'static str, value: &str) -> Self {
        self.with(key, Node::Raw(value.to_owned()))
    }

    pub fn text(self, key: &'static str, value: &str) -> Self {
        self.with(key, Node::Text(value.to_owned()))
    }

    pub fn texts(self, key: &'static str, values: &[String]) -> Self {
        self.with(key, Node::List(values.iter().cloned().map(Node::Text).collect()))
    }

    pub fn number(self, key: &'static str, value: u64) -> Self {
        self.with(key, Node::Raw(value.to_string()))
    }

    pub fn optional(self, key: &'static str, value: Option<u64>) -> Self {
        if let Some(value) = value { self.number(key, value) } else { self }
    }

    pub fn optional_text(self, key: &'static str, value: Option<&str>) -> Self {
        if let Some(value) = value { self.text(key, value) } else { self }
    }

    pub fn map(self, key: &'static str, value: Self) -> Self {
        self.with(key, Node::Map(value))
    }

    pub fn maps(self, key: &'static str, values: Vec<Self>) -> Self {
        self.with(key, Node::List(values.into_iter().map(Node::Map).collect()))
    }

    /// One line, for HCL and YAML.
    pub fn comment(self, text: &str) -> Self {
        self.raw(COMMENT, text)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// It holds no `'`, so it can stand between a shell's single quotes.
    pub fn json(&self) -> String {
        bracketed('{', self.0.iter().map(|(key, node)| format!("\"{key}\": {}", node.json())).collect(), '}')
    }

    pub fn yaml(&self) -> String {
        let mut text = String::new();
        for (key, node) in &self.0 {
            text += &match node {
                Node::Raw(words) if *key == COMMENT => format!("{COMMENT} {words}\n"),
                Node::Raw(_) | Node::Text(_) => format!("{key}: {}\n", node.yaml()),
                _ => format!("{key}:\n{}", indented(&node.yaml())),
            };
        }
        text
    }

    /// As `terraform fmt` would lay it out. Arguments come before blocks; a list of maps repeats a block.
    pub fn hcl(&self) -> String {
        let mut arguments = Vec::new();
        let mut blocks = String::new();
        for (key, node) in &self.0 {
            let items = if let Node::List(items) = node { items } else { std::slice::from_ref(node) };
            let mut values = Vec::new();
            for item in items {
                match item {
                    Node::Raw(text) if *key == COMMENT => blocks += &format!("{COMMENT} {text}\n"),
                    Node::Map(body) => blocks += &body.block(key),
                    Node::Text(text) => values.push(quoted(text, "$%")),
                    other => values.push(other.json()),
                }
            }
            match (node, values.join(", ")) {
                _ if values.is_empty() => {}
                (Node::List(_), values) => arguments.push((key, format!("[{values}]"))),
                (_, value) => arguments.push((key, value)),
            }
        }
        let width = arguments.iter().map(|(key, _)| key.len()).max().unwrap_or(0);
        let lines: String =
            arguments.iter().map(|(key, value)| format!("{key:width$} = {value}\n")).collect();
        lines + &blocks
    }

    pub fn block(&self, heading: &str) -> String {
        format!("{heading} {{\n{}}}\n", indented(&self.hcl()))
    }

    /// The AWS CLI's `Key=value,Key={…}`. It cannot escape, so it is for checked names and numbers.
    pub fn shorthand(&self) -> String {
        let entry = |(key, node): &(&str, Node)| match node {
            Node::Map(map) => format!("{key}={{{}}}", map.shorthand()),
            Node::Text(text) => format!("{key}={text}"),
            other => format!("{key}={}", other.json()),
        };
        self.0.iter().map(entry).collect::<Vec<_>>().join(",")
    }
}

impl Node {
    fn json(&self) -> String {
        match self {
            Self::Raw(raw) => raw.clone(),
            Self::Text(text) => quoted(text, "'"),
            Self::List(items) => bracketed('[', items.iter().map(Self::json).collect(), ']'),
            Self::Map(map) => map.json(),
        }
    }

    fn yaml(&self) -> String {
        match self {
            Self::Raw(raw) => raw.clone(),
            // Always quoted: a table may be called `123`, `yes` or `null`.
            Self::Text(text) => quoted(text, ""),
            Self::List(items) => {
                items.iter().map(|item| format!("-{}", &indented(&item.yaml())[1..])).collect()
            }
            Self::Map(map) => map.yaml(),
        }
    }
}

/// On one line if that is short, or else with an item on each.
fn bracketed(open: char, items: Vec<String>, close: char) -> String {
    let line = items.join(", ");
    if line.len() < 80 && !line.contains('\n') {
        format!("{open}{line}{close}")
    } else {
        format!("{open}\n{}{close}", indented(&items.join(",\n")))
    }
}

pub fn indented(text: &str) -> String {
    text.lines().map(|line| if line.is_empty() { "\n".to_owned() } else { format!("  {line}\n") }).collect()
}

/// Any text as one word of bash, on one line.
pub fn shell_word(text: &str) -> String {
    let escaped = |byte: u8| match byte {
        b' ' | b'-' | b'.' | b'_' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).to_string(),
        _ => format!("\\x{byte:02x}"),
    };
    format!("$'{}'", text.bytes().map(escaped).collect::<String>())
}

/// A paragraph as comment lines, which all the formats begin with `#`.
pub fn commented(paragraph: &str) -> String {
    const WIDTH: usize = 110;
    let mut text = String::new();
    let mut line = "#".to_owned();
    for word in paragraph.split_whitespace() {
        if line.len() > 1 && line.len() + word.len() >= WIDTH {
            text.extend([&std::mem::replace(&mut line, "#".to_owned()), "\n"]);
        }
        line.extend([" ", word]);
    }
    text + &line + "\n"
}

/// A string in ASCII, with the escapes that all three languages share and `special` escaped too.
/// They spell characters past U+FFFF differently, so those stay as they are.
pub fn quoted(text: &str, special: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            ' '..='~' | '\u{10000}'.. if !special.contains(character) => quoted.push(character),
            _ => quoted += &format!("\\u{:04x}", u32::from(character)),
        }
    }
    quoted + "\""
}
