//! Sentences as tagged spans, which the page, a report and a terminal each show in their own way.

use std::fmt;

use super::figure::Figure;
use super::names::capitalised;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tag {
    Plain,
    Figure(Figure),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub tag: Tag,
    pub text: String,
}

/// `Display` gives the words alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prose(Vec<Span>);

impl Prose {
    pub fn tagged(tag: Tag, text: &str) -> Self {
        let mut prose = Self::default();
        prose.push(tag, text);
        prose
    }

    pub fn figure(figure: Figure) -> Self {
        Self::tagged(Tag::Figure(figure), &figure.shown())
    }

    /// The figure, in other words than its usual ones.
    pub fn figure_as(figure: Figure, words: &str) -> Self {
        Self::tagged(Tag::Figure(figure), words)
    }

    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    pub fn capitalised(mut self) -> Self {
        if let Some(first) = self.0.first_mut() {
            first.text = capitalised(&first.text);
        }
        self
    }

    /// What `prose!` calls.
    pub(crate) fn fill(template: &str, pieces: &[&dyn Piece]) -> Self {
        let mut prose = Self::default();
        for (position, words) in template.split("{}").enumerate() {
            prose.push(Tag::Plain, words);
            if let Some(piece) = pieces.get(position) {
                piece.add_to(&mut prose);
            }
        }
        prose
    }

    fn push(&mut self, tag: Tag, text: &str) {
        match self.0.last_mut() {
            _ if text.is_empty() => {}
            Some(Span { tag: Tag::Plain, text: before }) if matches!(tag, Tag::Plain) => {
                before.push_str(text)
            }
            _ => self.0.push(Span { tag, text: text.to_owned() }),
        }
    }
}

/// What can fill a `{}` in `prose!`.
pub(crate) trait Piece {
    fn add_to(&self, prose: &mut Prose);
}

impl Piece for Prose {
    fn add_to(&self, prose: &mut Prose) {
        self.0.iter().for_each(|span| prose.push(span.tag, &span.text));
    }
}

impl<T: AsRef<str>> Piece for T {
    fn add_to(&self, prose: &mut Prose) {
        prose.push(Tag::Plain, self.as_ref());
    }
}

impl<T: AsRef<str>> From<T> for Prose {
    fn from(words: T) -> Self {
        Self::tagged(Tag::Plain, words.as_ref())
    }
}

impl fmt::Display for Prose {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|span| out.write_str(&span.text))
    }
}

/// Like `format!` with only `{}`, but a piece that is prose keeps its tags.
macro_rules! prose {
    ($template:literal, $($piece:expr),+ $(,)?) => {{
        // This never runs. It has the compiler check that the places and the pieces match.
        if false {
            let _ = format!(concat!($template), $(stringify!($piece)),+);
        }
        $crate::text::Prose::fill($template, &[$(&$piece),+])
    }};
}
pub(crate) use prose;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::calc::Mode;

    #[test]
    fn a_piece_keeps_its_tag_and_its_braces() {
        let tag = Tag::Figure(Figure::Verdict(Mode::OnDemand));
        let sentence = prose!("{} is {}: {}.", Prose::tagged(tag, "on-demand"), "{}", "off").capitalised();
        let spans: Vec<_> = sentence.spans().iter().map(|span| (span.tag, span.text.as_str())).collect();
        assert_eq!(spans, [(tag, "On-demand"), (Tag::Plain, " is {}: off.")]);
    }
}
