//! Writes a serde value as JSON, reusing its memory.

use std::any::type_name;
use std::fmt::{Display, Write};
use std::ops::Range;

use serde::ser::{self, Serialize};

use super::{FLOAT_KEY, MAP_KEY, MOST_DEPTH, SOME_KEY, too_deep};
use crate::bind::{Content, Mismatch, TextSource};
use crate::notes::LEAST_NUMERIC_ACCOUNT;

#[derive(Debug, Default)]
pub(in crate::bind) struct JsonWriter {
    out: Vec<u8>,
    /// Where the entries of the open maps and sets are in `out`. They are put in their final form when those end.
    entries: Vec<Entry>,
    spare: Vec<u8>,
    text: String,
    depth: u32,
    /// The next variant is written without its name.
    opens_variant: bool,
    source: TextSource,
}

/// An element of a set is a key with an empty value.
#[derive(Debug)]
struct Entry {
    key: Range<usize>,
    value_end: usize,
}

/// How the parts of a compound are laid out.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Array,
    Object,
    Set,
    Map { is_sorted: bool },
}

impl JsonWriter {
    /// Replaces `out` with the JSON of `value`, and returns where its text came from.
    pub(in crate::bind) fn write(
        &mut self,
        value: &(impl Serialize + ?Sized),
        content: Content,
        out: &mut Vec<u8>,
    ) -> Result<TextSource, Mismatch> {
        self.out.clear();
        self.entries.clear();
        self.depth = 0;
        self.opens_variant = content == Content::OfVariant;
        self.source = TextSource::Variants;
        value.serialize(&mut *self)?;
        self.out.clone_into(out);
        Ok(self.source)
    }

    fn plain(&mut self, value: &(impl Serialize + ?Sized)) -> Result<(), Mismatch> {
        serde_json::to_writer(&mut self.out, value).map_err(Mismatch::new)
    }

    /// Writes a value that could name someone.
    fn personal(&mut self, value: &(impl Serialize + ?Sized)) -> Result<(), Mismatch> {
        self.source = TextSource::Anywhere;
        self.plain(value)
    }

    fn float(&mut self, number: impl Serialize + Into<f64> + Copy) -> Result<(), Mismatch> {
        let name = match number.into() {
            f64::INFINITY => "Infinity",
            f64::NEG_INFINITY => "-Infinity",
            other if other.is_nan() => "NaN",
            _ => return self.plain(&number),
        };
        self.open_object(FLOAT_KEY)?;
        self.plain(name)?;
        self.out.push(b'}');
        Ok(())
    }

    /// Starts an object that has only this key.
    fn open_object(&mut self, key: &str) -> Result<(), Mismatch> {
        self.out.push(b'{');
        self.plain(key)?;
        self.out.push(b':');
        Ok(())
    }

    /// Starts a variant that holds data. Returns whether the caller must close an object after it.
    fn open_variant(&mut self, variant: &str) -> Result<bool, Mismatch> {
        let is_named = !std::mem::take(&mut self.opens_variant);
        if is_named {
            self.open_object(variant)?;
        }
        Ok(is_named)
    }

    fn nested(&mut self, value: &(impl Serialize + ?Sized)) -> Result<(), Mismatch> {
        if self.depth == MOST_DEPTH {
            return Err(too_deep());
        }
        self.depth += 1;
        value.serialize(&mut *self)?;
        self.depth -= 1;
        Ok(())
    }

    fn start(&mut self, layout: Layout, is_in_variant: bool) -> Result<Parts<'_>, Mismatch> {
        self.opens_variant = false;
        let start = self.out.len();
        match layout {
            Layout::Array => self.out.push(b'['),
            Layout::Object => self.out.push(b'{'),
            Layout::Set | Layout::Map { .. } => {}
        }
        Ok(Parts { first_entry: self.entries.len(), writer: self, layout, start, is_in_variant })
    }
}

/// Returns whether a collection gives its items in an order of its own. They are then sorted, so that equal values
/// give equal bytes and cost nothing to repeat.
fn is_hashed<T>() -> bool {
    let name = type_name::<T>();
    let name = name.split_once('<').map_or(name, |(name, _)| name);
    name.ends_with("HashMap") || name.ends_with("HashSet")
}

fn is_some_object(json: &[u8]) -> bool {
    let key = json.strip_prefix(b"{\"").and_then(|rest| rest.strip_prefix(SOME_KEY.as_bytes()));
    key.is_some_and(|rest| rest.starts_with(b"\":"))
}

macro_rules! plain {
    ($($method:ident($type:ty))*) => {$(
        fn $method(self, value: $type) -> Result<(), Mismatch> {
            self.plain(&value)
        }
    )*};
}

/// Defines the methods for integers that are large enough to be someone's account.
macro_rules! wide_integers {
    ($($method:ident($type:ty))*) => {$(
        fn $method(self, number: $type) -> Result<(), Mismatch> {
            if number >= LEAST_NUMERIC_ACCOUNT as $type { self.personal(&number) } else { self.plain(&number) }
        }
    )*};
}

impl<'a> ser::Serializer for &'a mut JsonWriter {
    type Ok = ();
    type Error = Mismatch;
    type SerializeSeq = Parts<'a>;
    type SerializeTuple = Parts<'a>;
    type SerializeTupleStruct = Parts<'a>;
    type SerializeTupleVariant = Parts<'a>;
    type SerializeMap = Parts<'a>;
    type SerializeStruct = Parts<'a>;
    type SerializeStructVariant = Parts<'a>;

    plain! {
        serialize_bool(bool) serialize_char(char) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_u8(u8) serialize_u16(u16)
    }

    wide_integers! {
        serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
    }

    fn serialize_f32(self, number: f32) -> Result<(), Mismatch> {
        self.float(number)
    }

    fn serialize_f64(self, number: f64) -> Result<(), Mismatch> {
        self.float(number)
    }

    fn serialize_str(self, text: &str) -> Result<(), Mismatch> {
        self.personal(text)
    }

    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Result<(), Mismatch> {
        let mut text = std::mem::take(&mut self.text);
        text.clear();
        let outcome = write!(text, "{value}").map_err(Mismatch::new).and_then(|()| self.personal(&text));
        self.text = text;
        outcome
    }

    fn serialize_none(self) -> Result<(), Mismatch> {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Mismatch> {
        let start = self.out.len();
        self.nested(value)?;
        let json = &self.out[start..];
        if json == b"null" || is_some_object(json) {
            let length = json.len();
            self.open_object(SOME_KEY)?;
            self.out[start..].rotate_left(length);
            self.out.push(b'}');
        }
        Ok(())
    }

    fn serialize_unit(self) -> Result<(), Mismatch> {
        self.plain(&())
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<(), Mismatch> {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result<(), Mismatch> {
        if self.opens_variant { self.serialize_unit() } else { self.plain(variant) }
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Result<(), Mismatch> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<(), Mismatch> {
        let must_close = self.open_variant(variant)?;
        self.nested(value)?;
        if must_close {
            self.out.push(b'}');
        }
        Ok(())
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Parts<'a>, Mismatch> {
        self.start(Layout::Array, false)
    }

    fn serialize_tuple(self, _: usize) -> Result<Parts<'a>, Mismatch> {
        self.start(Layout::Array, false)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Parts<'a>, Mismatch> {
        self.start(Layout::Array, false)
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Result<Parts<'a>, Mismatch> {
        let must_close = self.open_variant(variant)?;
        self.start(Layout::Array, must_close)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Parts<'a>, Mismatch> {
        self.start(Layout::Map { is_sorted: false }, false)
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Parts<'a>, Mismatch> {
        self.start(Layout::Object, false)
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Result<Parts<'a>, Mismatch> {
        let must_close = self.open_variant(variant)?;
        self.start(Layout::Object, must_close)
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Result<(), Mismatch> {
        let layout = if is_hashed::<I>() { Layout::Set } else { Layout::Array };
        let mut parts = self.start(layout, false)?;
        for item in items {
            if layout == Layout::Set { parts.key(&item)? } else { parts.element(&item)? }
        }
        parts.finish()
    }

    fn collect_map<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)>>(self, pairs: I) -> Result<(), Mismatch> {
        let mut parts = self.start(Layout::Map { is_sorted: is_hashed::<I>() }, false)?;
        for (key, value) in pairs {
            parts.key(&key)?;
            parts.value(&value)?;
        }
        parts.finish()
    }
}

/// A compound that is being written.
pub(in crate::bind) struct Parts<'a> {
    writer: &'a mut JsonWriter,
    layout: Layout,
    /// Where it starts in the output.
    start: usize,
    first_entry: usize,
    is_in_variant: bool,
}

impl Parts<'_> {
    fn separate(&mut self) {
        let is_first = self.writer.out.len() == self.start + 1;
        if !is_first {
            self.writer.out.push(b',');
        }
    }

    fn element(&mut self, value: &(impl Serialize + ?Sized)) -> Result<(), Mismatch> {
        self.separate();
        self.writer.nested(value)
    }

    fn member(&mut self, name: &str, value: &(impl Serialize + ?Sized)) -> Result<(), Mismatch> {
        // A struct that starts with one of the special keys is written as a map, which escapes them.
        let is_first = self.layout == Layout::Object && self.writer.out.len() == self.start + 1;
        if is_first && [FLOAT_KEY, SOME_KEY, MAP_KEY].contains(&name) {
            self.writer.out.truncate(self.start);
            self.layout = Layout::Map { is_sorted: false };
        }
        if self.layout != Layout::Object {
            self.key(name)?;
            return self.value(value);
        }

        self.separate();
        self.writer.plain(name)?;
        self.writer.out.push(b':');
        self.writer.nested(value)
    }

    fn key(&mut self, key: &(impl Serialize + ?Sized)) -> Result<(), Mismatch> {
        let start = self.writer.out.len();
        self.writer.nested(key)?;
        let end = self.writer.out.len();
        self.writer.entries.push(Entry { key: start..end, value_end: end });
        Ok(())
    }

    fn value(&mut self, value: &(impl Serialize + ?Sized)) -> Result<(), Mismatch> {
        self.writer.nested(value)?;
        let entry = self.writer.entries[self.first_entry..].last_mut();
        entry.ok_or_else(|| Mismatch::new("a map has a value without a key"))?.value_end = self.writer.out.len();
        Ok(())
    }

    fn finish(mut self) -> Result<(), Mismatch> {
        match self.layout {
            Layout::Array => self.writer.out.push(b']'),
            Layout::Object => self.writer.out.push(b'}'),
            Layout::Set | Layout::Map { .. } => self.lay_out_entries(),
        }
        if self.is_in_variant {
            self.writer.out.push(b'}');
        }
        Ok(())
    }

    /// Replaces the bare keys and values of a map or set with its JSON.
    fn lay_out_entries(&mut self) {
        let JsonWriter { out, entries, spare, .. } = &mut *self.writer;
        let own = &mut entries[self.first_entry..];
        if self.layout != (Layout::Map { is_sorted: false }) {
            own.sort_unstable_by_key(|entry| &out[entry.key.clone()]);
        }

        // A key that starts with a dollar could be taken for one of the special keys.
        let is_plain = |entry: &Entry| matches!(out[entry.key.clone()], [b'"', second, ..] if second != b'$');
        let pairs = ["{\"", MAP_KEY, "\":["];
        let (open, [before, between, after], close): (&[&str], _, _) = match self.layout {
            Layout::Set => (&["["], ["", "", ""], "]"),
            _ if own.iter().all(is_plain) => (&["{"], ["", ":", ""], "}"),
            _ => (&pairs, ["[", ",", "]"], "]}"),
        };

        spare.clear();
        spare.extend(open.iter().flat_map(|part| part.bytes()));
        for (index, entry) in own.iter().enumerate() {
            if index > 0 {
                spare.push(b',');
            }
            spare.extend(before.bytes());
            spare.extend_from_slice(&out[entry.key.clone()]);
            spare.extend(between.bytes());
            spare.extend_from_slice(&out[entry.key.end..entry.value_end]);
            spare.extend(after.bytes());
        }
        spare.extend(close.bytes());

        entries.truncate(self.first_entry);
        out.truncate(self.start);
        out.extend_from_slice(spare);
    }
}

/// Implements one of serde's traits for compounds. Each of its methods calls one of those of [`Parts`].
macro_rules! compound {
    ($kind:ident: $($method:ident($($name:ident)?) => $own:ident),*) => {
        impl ser::$kind for Parts<'_> {
            type Ok = ();
            type Error = Mismatch;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> Result<(), Mismatch> {
                self.$own($($name,)? value)
            })*

            fn end(self) -> Result<(), Mismatch> {
                self.finish()
            }
        }
    };
}

compound!(SerializeSeq: serialize_element() => element);
compound!(SerializeTuple: serialize_element() => element);
compound!(SerializeTupleStruct: serialize_field() => element);
compound!(SerializeTupleVariant: serialize_field() => element);
compound!(SerializeMap: serialize_key() => key, serialize_value() => value);
compound!(SerializeStruct: serialize_field(name) => member);
compound!(SerializeStructVariant: serialize_field(name) => member);
