//! HLSL's and Slang's compilers write `floatRxC` as R columns of C, with the storage order turned
//! round to match. This turns both back, which moves no byte.

use crate::ir::{Matrix, Reflection, Stage, Struct, Type};
use std::collections::HashMap;
use std::sync::Arc;

pub(super) fn all(reflection: &mut Reflection) {
    // A pointer shows its pointee, which may be a matrix.
    let names = reflection.pointees.iter().map(|ty| {
        let mut shown = ty.clone();
        if !matches!(shown, Type::Struct(_)) {
            Done::default().transpose(&mut shown);
        }
        (shown != *ty).then(|| shown.to_string())
    });
    let mut done = Done { pointee_names: names.collect(), ..Done::default() };
    for entry in &mut reflection.entry_points {
        // Between stages the host sees nothing, and the other stage may be GLSL.
        let is_vertex = entry.stage == Stage::Vertex;
        let inputs = entry.inputs.iter_mut().filter(|_| is_vertex).map(|input| &mut input.ty);
        let types = (entry.bindings.iter_mut().filter_map(|binding| binding.contents.as_mut()))
            .chain(entry.push_constants.iter_mut().map(|block| &mut block.contents))
            .chain(inputs)
            .chain(entry.variables.iter_mut().map(|variable| &mut variable.ty));
        types.for_each(|ty| done.transpose(ty));
        entry.shader_record.iter_mut().for_each(|record| done.transpose_struct(record));
    }
    reflection.pointees.iter_mut().for_each(|ty| done.transpose(ty));
}

#[derive(Default)]
struct Done {
    /// Each struct and its result, by address, so that what was shared stays shared. Holding the
    /// old one keeps its address from being used again.
    structs: HashMap<*const Struct, [Arc<Struct>; 2]>,
    /// How each pointee displays, where that changes.
    pointee_names: Vec<Option<String>>,
}

impl Done {
    fn transpose(&mut self, ty: &mut Type) {
        match ty {
            Type::Matrix(matrix) => {
                let Matrix { columns, rows, row_major, .. } = *matrix;
                *matrix = Matrix { columns: rows, rows: columns, row_major: !row_major, ..*matrix };
            }
            Type::Array(array) => self.transpose(Arc::make_mut(&mut array.element)),
            Type::Struct(ty) => self.transpose_struct(ty),
            Type::Pointer(pointer) => {
                if let Some(Some(name)) = self.pointee_names.get(pointer.pointee) {
                    pointer.name.clone_from(name);
                }
            }
            _ => {}
        }
    }

    fn transpose_struct(&mut self, ty: &mut Arc<Struct>) {
        let address = Arc::as_ptr(ty);
        if let Some([_, result]) = self.structs.get(&address) {
            *ty = result.clone();
            return;
        }
        let mut result = Struct::clone(ty);
        result.members.iter_mut().for_each(|member| self.transpose(&mut member.ty));
        let old = std::mem::replace(ty, Arc::new(result));
        self.structs.insert(address, [old, ty.clone()]);
    }
}
