//! Finds the glossary's terms in a sentence. It knows their words but not their definitions, which load later.

/// Each way to write a term, with the term's position in the glossary. `build.rs` lists them, longest first.
const SPELLINGS: &[(&str, usize)] = include!(concat!(env!("OUT_DIR"), "/spellings.rs"));

/// An entry of the glossary, by its position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DefinedTerm(pub usize);

/// Finds each term only once in a card, so that it is not full of underlines.
#[derive(Clone, Default)]
pub struct TermFinder {
    found: Vec<DefinedTerm>,
    is_off: bool,
}

impl TermFinder {
    /// For a term's own definition.
    pub fn without(term: DefinedTerm) -> Self {
        Self { found: vec![term], is_off: false }
    }

    /// For a later part of a card, where these words have already had their terms marked.
    pub fn after(words: &str) -> Self {
        let mut finder = Self::default();
        finder.split(words);
        finder
    }

    /// Finds nothing, for where a definition would give an answer away.
    pub fn off() -> Self {
        Self { found: Vec::new(), is_off: true }
    }

    /// The text in pieces. A piece that names a term for the first time has that term.
    pub fn split<'a>(&mut self, text: &'a str) -> Vec<(&'a str, Option<DefinedTerm>)> {
        let mut pieces = Vec::new();
        let mut taken = 0;
        let mut matched = 0;
        let mut is_in_word = false;
        // What is in quotes is a label or a user's own name for something.
        let mut is_quoted = false;
        for (at, letter) in text.char_indices() {
            is_quoted = letter == '“' || is_quoted && letter != '”';
            let may_start = !is_in_word && !is_quoted && at >= matched;
            is_in_word = is_part_of_word(letter);
            if may_start && let Some((length, term)) = term_at_start(&text[at..]) {
                matched = at + length;
                if !self.is_off && !self.found.contains(&term) {
                    self.found.push(term);
                    pieces.push((&text[taken..at], None));
                    pieces.push((&text[at..matched], Some(term)));
                    taken = matched;
                }
            }
        }
        pieces.push((&text[taken..], None));
        pieces
    }
}

/// Names such as `gsi-by-region` are one word.
fn is_part_of_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '-' || letter == '_'
}

/// Its length and the term. A sentence may give the first letter a capital.
fn term_at_start(text: &str) -> Option<(usize, DefinedTerm)> {
    let (first, rest) = text.as_bytes().split_first()?;
    let starts = [*first, first.to_ascii_lowercase()];
    SPELLINGS.iter().find_map(|&(words, position)| {
        let (start, others) = words.as_bytes().split_first()?;
        let is_match = (*start == starts[0] || *start == starts[1])
            && rest.starts_with(others)
            && !text[words.len()..].starts_with(is_part_of_word);
        is_match.then_some((words.len(), DefinedTerm(position)))
    })
}
