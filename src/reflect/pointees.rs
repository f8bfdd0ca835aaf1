//! Follows buffer references, and finds the array lengths that the host depends on.

use super::entry::Reader;
use super::error::{ReflectErrorKind::*, Result};
use super::words::IdMap;
use crate::ir::Type;
use spirv::Op;

impl Reader<'_> {
    /// Call it after the entry points. A pointee may hold pointers, so the list grows as it is read.
    pub(super) fn pointees(&mut self) -> Result<Vec<Type>> {
        for &id in &self.bodies.cast_to {
            self.types.add_pointee(id, None);
        }
        let mut found = Vec::new();
        while let Some(&(id, _)) = self.types.pointees.get(found.len()) {
            let pointee = self.host_type(id, false);
            found.push(pointee.map_err(|error| error.within(&self.pointee_label(id)))?);
        }
        for (pointee, &(id, stride)) in found.iter().zip(&self.types.pointees) {
            if let (Some(stride), Some(size)) = (stride, pointee.size())
                && stride < size
            {
                let name = self.types.describe(id);
                return ShortStride.error(format!(
                    "a pointer to {name} has a stride of {stride} bytes, and elements of {size}"
                ));
            }
        }
        Ok(found)
    }

    /// The ids of the constants that are the lengths of arrays that the host can see.
    pub(super) fn host_lengths(&mut self) -> Vec<u32> {
        let mut seen = IdMap::new(self.module.bound);
        let mut lengths = Vec::new();
        while let Some(id) = self.host_types.pop() {
            if seen.get(id) != 0 {
                continue;
            }
            seen.set(id, 1);
            let definition = self.module.definition(id);
            match definition.op {
                Some(Op::TypeStruct) => self.host_types.extend_from_slice(definition.rest(2)),
                Some(Op::TypeArray | Op::TypeRuntimeArray | Op::TypeVectorIdEXT) => {
                    self.host_types.push(definition.word(2));
                    lengths.push(definition.word(3));
                }
                _ => {}
            }
        }
        lengths
    }

    fn pointee_label(&self, id: u32) -> String {
        super::entry::label(&self.types.struct_name(id).0, id)
    }
}
