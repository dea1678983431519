//! The numbers in a glTF file's binary chunk. The `gltf` crate's own readers panic on some malformed files.

use glam::{DVec3, Vec3};
use gltf::json::accessor::ComponentType::{self, F32, U8, U16, U32};
use gltf::json::accessor::{GenericComponentType, Type};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, buffer};

#[derive(Clone, Copy)]
pub(super) enum Content {
    Points,
    Indices,
    Colours,
}

/// A list whose every element has been checked to lie within the file.
pub(super) struct Elements<'a> {
    bytes: &'a [u8],
    component: ComponentType,
    size: usize,
    stride: usize,
    pub(super) count: usize,
}

impl<'a> Elements<'a> {
    pub(super) fn new(
        accessor: &Accessor,
        wanted: Content,
        views: &[buffer::View],
        binary: &'a [u8],
    ) -> Result<Self, &'static str> {
        let (Valid(shape), Valid(GenericComponentType(component))) = (accessor.type_, accessor.component_type) else {
            return Err("has an unknown type");
        };
        let size = match (wanted, shape, component) {
            (Content::Points, Type::Vec3, F32)
            | (Content::Indices, Type::Scalar, U8 | U16 | U32)
            | (Content::Colours, Type::Vec3 | Type::Vec4, U8 | U16 | F32) => shape.multiplicity() * component.size(),
            (Content::Points, Type::Vec3, _) => return Err("is quantised; export the level without compression"),
            _ => return Err("has the wrong type"),
        };
        let view = accessor.buffer_view.filter(|_| accessor.sparse.is_none()).and_then(|view| views.get(view.value()));
        let view = view.filter(|view| view.buffer.value() == 0).ok_or("has no plain data in this file")?;

        let number = |number: u64| usize::try_from(number).ok();
        let stride = view.byte_stride.map_or(size, |stride| stride.0).max(size);
        let within_file = || {
            let from_view = binary.get(number(view.byte_offset.unwrap_or_default().0)?..)?;
            let of_view = from_view.get(..number(view.byte_length.0)?)?;
            let bytes = of_view.get(number(accessor.byte_offset.unwrap_or_default().0)?..)?;
            let count = number(accessor.count.0)?;
            let needed = count.saturating_sub(1).checked_mul(stride)?.checked_add(size)?;
            (count == 0 || needed <= bytes.len()).then_some(Elements { bytes, component, size, stride, count })
        };
        within_file().ok_or("reaches beyond its data")
    }

    fn get(&self, index: usize) -> Option<&'a [u8]> {
        (index < self.count).then(|| &self.bytes[index * self.stride..][..self.size])
    }

    pub(super) fn point(&self, index: usize) -> Option<DVec3> {
        let (&[x, y, z], _) = self.get(index)?.as_chunks() else { return None };
        Some(Vec3::from_array([x, y, z].map(f32::from_le_bytes)).as_dvec3())
    }

    /// Returns red, green and blue, from 0 to 1.
    pub(super) fn colour(&self, index: usize) -> Option<Vec3> {
        let bytes = self.get(index)?;
        let channel = |at: usize| match self.component {
            U8 => Some(f32::from(*bytes.get(at)?) / f32::from(u8::MAX)),
            U16 => Some(f32::from(u16::from_le_bytes(*bytes.as_chunks().0.get(at)?)) / f32::from(u16::MAX)),
            _ => Some(f32::from_le_bytes(*bytes.as_chunks().0.get(at)?)),
        };
        Some(Vec3::new(channel(0)?, channel(1)?, channel(2)?))
    }

    pub(super) fn index(&self, index: usize) -> Option<usize> {
        Some(self.get(index)?.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }
}
