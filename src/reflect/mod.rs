//! Reads SPIR-V words into [`ir`](crate::ir).
//!
//! The passes run in the order of [`reflect`]. None trusts the module: an id that names nothing
//! gives a blank, and only what the host must act on has to be well formed.

mod bindings;
mod bodies;
mod constants;
mod decorations;
mod entry;
mod error;
mod layout;
mod module;
mod names;
mod notes;
mod opcodes;
mod pointees;
mod printed;
mod requirements;
mod transpose;
mod types;
mod usage;
mod varyings;
mod words;

pub(crate) use error::MAX_ID_BOUND;
pub use error::{ReflectError, ReflectErrorKind};
pub(crate) use notes::amend;
pub(crate) use printed::{Unshareable, printed};

use crate::ir::{Reflection, SourceLanguage};

/// Reads the interface of a SPIR-V module, whose words may be in either byte order.
///
/// Opcodes, capabilities and enumerants that it does not know are passed over. It is not a
/// validator, but no input makes it panic, and what it returns keeps the promises of
/// [`ir`](crate::ir).
///
/// ```
/// use shaderbind::ir::Stage;
///
/// let words = [
///     0x0723_0203, 0x0001_0000, 0, 5, 0,      // the header
///     0x0002_0011, 1,                         // OpCapability Shader
///     0x0003_000e, 0, 1,                      // OpMemoryModel Logical GLSL450
///     0x0005_000f, 5, 1, 0x6e69_616d, 0,      // OpEntryPoint GLCompute %1 "main"
///     0x0006_0010, 1, 17, 64, 1, 1,           // OpExecutionMode %1 LocalSize 64 1 1
///     0x0002_0013, 2, 0x0003_0021, 3, 2,      // the type `void()`
///     0x0005_0036, 2, 1, 0, 3,                // %1 = OpFunction
///     0x0002_00f8, 4, 0x0001_00fd, 0x0001_0038,
/// ];
/// let reflection = shaderbind::reflect(&words)?;
/// let main = &reflection.entry_points[0];
/// assert_eq!(main.stage, Stage::Compute);
/// assert_eq!(main.workgroup_size.unwrap().size, [64, 1, 1]);
/// # Ok::<(), shaderbind::ReflectError>(())
/// ```
///
/// # Errors
///
/// If the module is broken, is past a limit, or asks for something that a Vulkan host cannot give.
/// [`ReflectErrorKind`] lists the causes.
pub fn reflect(words: &[u32]) -> Result<Reflection, ReflectError> {
    let words = words::native(words)?;
    let module = module::Module::read(&words)?;
    let constants = constants::Constants::evaluate(&module);
    let bodies = bodies::read(&module, &constants)?;
    let mut reader = entry::Reader::new(&module, &constants, &bodies);
    let mut entries = Vec::new();
    for entry in &module.entries {
        entries.push(reader.entry_point(entry)?);
    }
    let pointees = reader.pointees()?;
    let spec_constants = constants.specializable(&module, &reader.host_lengths());
    let shared_needs = requirements::of_module(&module, &bodies, reader.breaks);
    let names = spec_constants.iter().map(|constant| types::name_weight(&constant.name) as usize);
    let copied = names.sum::<usize>() + spec_constants.len() + shared_needs.weight();
    let mut entry_points = Vec::new();
    for (mut entry, needs) in entries {
        reader.budget.spend(copied)?;
        entry.spec_constants = spec_constants.clone();
        entry.requirements = needs.settle(&shared_needs);
        entry_points.push(entry);
    }
    let (version, language) = (module.version, module.language);
    let mut reflection = Reflection { version, language, entry_points, pointees };
    if matches!(language, SourceLanguage::HLSL | SourceLanguage::Slang) {
        transpose::all(&mut reflection);
    }
    Ok(reflection)
}
