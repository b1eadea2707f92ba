//! JSON opened one level at a time. Values stay as text, so numbers keep every digit and errors their line.

use std::fmt;

use serde::Deserializer as _;
use serde::de::{Error, MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::error::{ItemFault, quoted};
use crate::calc::limits::ITEM_TEXT_BYTES;
use crate::import::outline::{Outline, first_value};
use crate::import::progress::line_in;
use crate::import::seen::Seen;

/// An object too long for an item can only be an envelope, and a batch names at most 100 tables.
const MOST_ENVELOPE_MEMBERS: usize = 100;

/// Up to this many names are quicker to compare with each other than to put in a hash table.
const FEW_MEMBERS: usize = 24;

/// One well-formed value: a slice of the user's text, and that text's outline.
#[derive(Clone, Copy)]
pub struct Json<'a>(pub &'a str, pub &'a Outline<'a>);

pub type Member<'a> = (String, Json<'a>);
pub type Members<'a> = Vec<Member<'a>>;

pub struct Fault<'a> {
    pub at: Json<'a>,
    pub cause: ItemFault,
}

pub fn named<'a>(members: &Members<'a>, name: &str) -> Option<Json<'a>> {
    members.iter().find(|(own, _)| own == name).map(|&(_, json)| json)
}

impl<'a> Json<'a> {
    pub fn part(self, text: &'a str) -> Self {
        Self(text, self.1)
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_string(self) -> bool {
        self.0.starts_with('"')
    }

    pub fn is_enormous(self) -> bool {
        self.0.len() > ITEM_TEXT_BYTES
    }

    /// An object's members, in order. `None` for anything else, and for an object that repeats a name.
    pub fn members(self) -> Option<Members<'a>> {
        let mut repeat = None;
        self.last_members(&mut repeat).ok().filter(|_| self.is_object() && repeat.is_none())
    }

    /// The last of a repeated name stands, as in AWS's SDKs, and the first repeat is noted. Only an object has members.
    pub fn last_members(self, repeat: &mut Option<Member<'a>>) -> Result<Members<'a>, Fault<'a>> {
        if !self.is_object() {
            return Ok(Vec::new());
        }
        let written = self.written_members().map_err(|cause| self.fault(cause))?;
        let is_new = |at: usize| written[..at].iter().all(|(name, _)| *name != written[at].0);
        if written.len() <= FEW_MEMBERS && (1..written.len()).all(is_new) {
            return Ok(written);
        }
        let mut members = Vec::new();
        let mut names = Seen::default();
        for member in written {
            if let Some(position) = names.note(&member.0) {
                repeat.get_or_insert_with(|| member.clone());
                members[position] = member;
            } else {
                members.push(member);
            }
        }
        Ok(members)
    }

    fn written_members(self) -> Result<Members<'a>, ItemFault> {
        let most = if self.is_enormous() { MOST_ENVELOPE_MEMBERS } else { usize::MAX };
        let Some(parts) = self.1.parts_of(self.0) else {
            let written = Deserializer::from_str(self.0).deserialize_map(MemberList { object: self, most });
            return written.map_err(|error| {
                if error.is_data() { ItemFault::Enormous } else { ItemFault::HalfCharacter }
            });
        };
        let mut written = Vec::new();
        for [name, value] in parts.as_chunks().0 {
            let name = self.part(name).text().map_err(|fault| fault.cause)?;
            if written.len() == most {
                return Err(ItemFault::Enormous);
            }
            written.push((name, self.part(value)));
        }
        Ok(written)
    }

    /// Without reading the rest of the array.
    pub fn first_element(self) -> Option<Self> {
        let inside = self.0.strip_prefix('[')?;
        let first =
            self.1.parts_of(self.0).map_or_else(|| first_value(inside), |parts| parts.first().copied());
        Some(self.part(first?))
    }

    /// An array's elements. Anything else has none.
    pub fn elements(self) -> Vec<Self> {
        if let Some(parts) = self.1.parts_of(self.0).filter(|_| self.is_array()) {
            return parts.iter().map(|part| self.part(part)).collect();
        }
        let elements: Vec<&RawValue> = serde_json::from_str(self.0).unwrap_or_default();
        elements.into_iter().map(|raw| self.part(raw.get())).collect()
    }

    /// A string's text, with its escapes undone.
    pub fn text(self) -> Result<String, Fault<'a>> {
        serde_json::from_str(self.0).map_err(|_| self.fault(ItemFault::HalfCharacter))
    }

    pub fn quoted(self) -> String {
        quoted(self.0)
    }

    pub fn fault(self, cause: ItemFault) -> Fault<'a> {
        Fault { at: self, cause }
    }

    /// Where this starts in the text that it came from.
    pub fn line(self, text: &str) -> usize {
        line_in(text, self.0)
    }
}

/// A map would lose both the order of the members and any repeats.
struct MemberList<'a> {
    object: Json<'a>,
    most: usize,
}

impl<'a> Visitor<'a> for MemberList<'a> {
    type Value = Members<'a>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((name, raw)) = map.next_entry::<String, &RawValue>()? {
            if members.len() == self.most {
                return Err(A::Error::custom("too many members"));
            }
            members.push((name, self.object.part(raw.get())));
        }
        Ok(members)
    }
}
