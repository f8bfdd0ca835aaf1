//! HLSL's and Slang's compilers write `floatRxC` as R columns of C, with the storage order turned
//! round to match. This turns both back, which moves no byte.

use crate::ir::{Matrix, Reflection, Struct, Type};
use std::collections::HashMap;
use std::sync::Arc;

pub(super) fn all(reflection: &mut Reflection) {
    let mut done = Done::default();
    for entry in &mut reflection.entry_points {
        let types = (entry.bindings.iter_mut().filter_map(|binding| binding.contents.as_mut()))
            .chain(entry.push_constants.iter_mut().map(|block| &mut block.contents))
            .chain(entry.variables.iter_mut().map(|variable| &mut variable.ty));
        types.for_each(|ty| done.transpose(ty));
        entry.shader_record.iter_mut().for_each(|record| done.transpose_struct(record));
    }
    reflection.pointees.iter_mut().for_each(|ty| done.transpose(ty));
}

/// Each struct and its result, by address, so that what was shared stays shared. Holding the old
/// one keeps its address from being used again.
#[derive(Default)]
struct Done(HashMap<*const Struct, [Arc<Struct>; 2]>);

impl Done {
    fn transpose(&mut self, ty: &mut Type) {
        match ty {
            Type::Matrix(matrix) => {
                let Matrix { columns, rows, row_major, .. } = *matrix;
                *matrix = Matrix { columns: rows, rows: columns, row_major: !row_major, ..*matrix };
            }
            Type::Array(array) => self.transpose(Arc::make_mut(&mut array.element)),
            Type::Struct(ty) => self.transpose_struct(ty),
            _ => {}
        }
    }

    fn transpose_struct(&mut self, ty: &mut Arc<Struct>) {
        let address = Arc::as_ptr(ty);
        if let Some([_, result]) = self.0.get(&address) {
            *ty = result.clone();
            return;
        }
        let mut result = Struct::clone(ty);
        result.members.iter_mut().for_each(|member| self.transpose(&mut member.ty));
        let old = std::mem::replace(ty, Arc::new(result));
        self.0.insert(address, [old, ty.clone()]);
    }
}
