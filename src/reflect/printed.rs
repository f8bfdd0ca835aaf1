//! Reads the constants that a module passes to `debugPrintfEXT`, which takes a value of any type.

use super::ReflectError;
use super::constants::Constants;
use super::module::Module;
use super::words::{HEADER_LEN, Instruction};
use crate::ir::{Constant, Value};
use spirv::Op;

/// Why an argument has no value for the host.
#[derive(Clone, Copy)]
pub(crate) enum Unshareable {
    NotConstant,
    Specialized,
    NotNumeric,
}

/// The argument of each call, in order and without a name. The module makes no other call of an
/// extended instruction with a string.
pub(crate) fn printed(words: &[u32]) -> Result<Vec<Result<Constant, Unshareable>>, ReflectError> {
    let module = Module::read(words)?;
    let constants = Constants::evaluate(&module);
    let (mut at, mut strings, mut found) = (HEADER_LEN, Vec::new(), Vec::new());
    while at < words.len() {
        let instruction = Instruction::read(words, at)?;
        at += instruction.words.len();
        match instruction.op {
            Some(Op::String) => strings.push(instruction.word(1)),
            Some(Op::ExtInst) if strings.contains(&instruction.word(5)) => {
                found.push(constant(&module, &constants, instruction.word(6)));
            }
            _ => {}
        }
    }
    Ok(found)
}

fn constant(module: &Module, constants: &Constants, id: u32) -> Result<Constant, Unshareable> {
    if !constants.is_constant(id) {
        return Err(Unshareable::NotConstant);
    } else if constants.get(id).is_specialized {
        return Err(Unshareable::Specialized);
    }
    let (mut ids, mut shape) = (vec![id], Vec::new());
    let mut ty = module.definition(module.definition(id).word(1));
    while let Some(Op::TypeArray | Op::TypeMatrix | Op::TypeVector) = ty.op {
        let len = match ty.op {
            Some(Op::TypeArray) => constants.get(ty.word(3)).as_u32().unwrap_or(0),
            _ => ty.word(3),
        };
        // A composite that names one part has it in every place.
        let parts = |&id: &u32| module.definition(id).rest(3).iter().cycle().take(len as usize);
        ids = ids.iter().flat_map(parts).copied().collect();
        shape.push(len);
        ty = module.definition(ty.word(2));
    }
    let values: Option<Vec<Value>> = ids.iter().map(|&id| constants.get(id).value).collect();
    let values = values.filter(|values| values.len() as u32 == shape.iter().product::<u32>());
    Ok(Constant { name: String::new(), values: values.ok_or(Unshareable::NotNumeric)?, shape })
}
