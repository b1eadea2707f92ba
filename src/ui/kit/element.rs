//! An element for text that is drawn again at each keystroke.
//!
//! When Leptos patches one of its own type-erased elements, it removes every attribute and sets it again, and the
//! browser then works out the element's style anew. This one writes only the attributes that differ.

use std::borrow::Cow;

use leptos::attr::any_attribute::AnyAttribute;
use leptos::prelude::*;
use leptos::tachys::hydration::Cursor;
use leptos::tachys::no_attrs;
use leptos::tachys::renderer::dom::Dom;
use leptos::tachys::view::any_view::AnyViewState;
use leptos::tachys::view::{Position, PositionState};
use web_sys::{Element, Node};

/// Its name and its value.
pub type Attribute = (&'static str, Cow<'static, str>);

pub fn element(tag: &'static str, attributes: Vec<Attribute>, content: AnyView) -> AnyView {
    Patched { tag, attributes, content }.into_any()
}

pub fn element_of_class(tag: &'static str, class: &'static str, content: AnyView) -> AnyView {
    element(tag, vec![("class", class.into())], content)
}

struct Patched {
    tag: &'static str,
    attributes: Vec<Attribute>,
    content: AnyView,
}

struct Built {
    element: Element,
    tag: &'static str,
    attributes: Vec<Attribute>,
    content: AnyViewState,
}

impl Render for Patched {
    type State = Built;

    fn build(self) -> Built {
        let Self { tag, attributes, content } = self;
        let element = Dom::create_element(tag, None);
        attributes.iter().for_each(|(name, value)| Dom::set_attribute(&element, name, value));
        let mut content = content.build();
        content.mount(&element, None);
        Built { element, tag, attributes, content }
    }

    fn rebuild(self, built: &mut Built) {
        let pairs = || self.attributes.iter().zip(&built.attributes);
        let is_alike = self.tag == built.tag
            && self.attributes.len() == built.attributes.len()
            && pairs().all(|((name, _), (old_name, _))| name == old_name);
        if is_alike {
            for ((name, value), _) in pairs().filter(|(new, old)| new != old) {
                Dom::set_attribute(&built.element, name, value);
            }
            built.attributes = self.attributes;
            self.content.rebuild(&mut built.content);
        } else {
            let mut new = self.build();
            built.insert_before_this(&mut new);
            built.unmount();
            *built = new;
        }
    }
}

impl Mountable for Built {
    fn unmount(&mut self) {
        self.element.unmount();
    }

    fn mount(&mut self, parent: &Element, marker: Option<&Node>) {
        self.element.mount(parent, marker);
    }

    fn insert_before_this(&self, child: &mut dyn Mountable) -> bool {
        self.element.insert_before_this(child)
    }

    fn elements(&self) -> Vec<Element> {
        self.element.elements()
    }
}

no_attrs!(Patched);

/// Every view must have this trait, though it serves only a page that is rendered on a server.
impl RenderHtml for Patched {
    type AsyncOutput = Self;
    type Owned = Self;

    const MIN_LENGTH: usize = 0;

    fn dry_resolve(&mut self) {}

    async fn resolve(self) -> Self {
        self
    }

    fn into_owned(self) -> Self {
        self
    }

    fn to_html_with_buf(self, _: &mut String, _: &mut Position, _: bool, _: bool, _: Vec<AnyAttribute>) {
        unreachable!("the page has no server")
    }

    fn hydrate<const FROM_SERVER: bool>(self, _: &Cursor, _: &PositionState) -> Built {
        unreachable!("the page has no server")
    }
}
