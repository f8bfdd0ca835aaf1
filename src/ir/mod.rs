//! What a SPIR-V module asks of the host, as plain data.
//!
//! A [`Reflection`] has one [`EntryPoint`] for each way into the module. These hold throughout:
//!
//! - Offsets and strides are the module's decorations. None is computed from a layout rule.
//! - A length, size or count that depends on a specialization constant is that of the default.
//! - Types are finite trees. A buffer reference, which may lead back to its own struct, is an index
//!   into [`Reflection::pointees`].
//! - Every type that the host can see (blocks and pointees) has all its strides, has a size that
//!   fits a `u32`, and has members that do not overlap. Only the member with the highest offset in
//!   a block or pointee can be a runtime array.
//! - Names are the source's, without what compilers add (`type.UBO`, `UBO_std140`). They may hold
//!   any character, and are empty in a stripped module.

mod format;
mod requirements;
mod stage;
mod types;

pub use crate::support::{Access, DescriptorKind, Dimension, Scalar, Stage};
pub use format::Format;
pub use requirements::{Feature, Property, Requirements};
pub use spirv::{Scope, SourceLanguage, StorageClass};
pub use types::{Array, Matrix, Member, Pointer, Struct, Type, Value, Vector};

use std::sync::Arc;

/// The interface of one module.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Reflection {
    /// The SPIR-V version, as major and minor.
    pub version: (u8, u8),
    /// The language of the source, where the module says. HLSL and Slang call a row what SPIR-V
    /// calls a column. Their matrices are given as the source has them, except those that pass
    /// between stages.
    pub language: SourceLanguage,
    /// The entry points, in the module's order.
    pub entry_points: Vec<EntryPoint>,
    /// What buffer references point to, including those that are only reached by a cast.
    pub pointees: Vec<Type>,
}

/// One way into a module.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct EntryPoint {
    /// The name to give when creating a pipeline.
    pub name: String,
    /// The stage that it runs in.
    pub stage: Stage,
    /// The descriptors, by set, binding and name. Variables that share a binding are listed one by
    /// one. A module's only entry point lists all that are declared; one of several lists those
    /// that its call tree uses or its interface names.
    pub bindings: Vec<Binding>,
    /// The push-constant block.
    pub push_constants: Option<PushConstants>,
    /// The shader record block of a ray-tracing stage.
    pub shader_record: Option<Arc<Struct>>,
    /// The specialization constants, by id, or the overrides of WGSL.
    pub spec_constants: Vec<SpecConstant>,
    /// The size of a workgroup, in the stages that have one.
    pub workgroup_size: Option<WorkgroupSize>,
    /// The inputs that have a location, by location and component.
    pub inputs: Vec<Varying>,
    /// The outputs that have a location, by location and component.
    pub outputs: Vec<Varying>,
    /// The execution modes.
    pub execution_modes: Vec<ExecutionMode>,
    /// Every variable, with its storage class.
    pub variables: Vec<Variable>,
    /// The bytes that it takes in each address space.
    pub memory: Memory,
    /// The scopes of its barriers, atomics, group operations and clock reads.
    pub scopes: Scopes,
    /// What the device must have.
    pub requirements: Requirements,
}

/// One variable that is bound through a descriptor set.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Binding {
    /// The number of the set.
    pub set: u32,
    /// The number within the set.
    pub binding: u32,
    /// The variable's name, or the block's if the variable has none.
    pub name: String,
    /// The kind of descriptor.
    pub kind: DescriptorKind,
    /// The number of descriptors, or `None` for an unbounded array.
    pub count: Option<u32>,
    /// Whether it is declared as an array, even of one.
    pub is_array: bool,
    /// Whether `count` depends on a specialization constant.
    pub count_is_specialized: bool,
    /// What the declaration allows.
    pub access: Access,
    /// Whether the entry point's call tree names it.
    pub is_used: bool,
    /// The contents of one buffer. It is a struct, except that WGSL binds any type.
    pub contents: Option<Type>,
    /// The shape of an image, a texel buffer or an input attachment.
    pub image: Option<Image>,
    /// Whether it is, or holds, a sampler that is used for depth comparison.
    pub is_comparison: bool,
    /// Whether it is an image that the call tree reads through a sampler.
    pub is_sampled: bool,
    /// The index of an input attachment, or of the first in an array.
    pub input_attachment_index: Option<u32>,
}

impl Binding {
    /// The fewest bytes that a bound buffer can have: the fixed part and one runtime element.
    pub fn min_size(&self) -> Option<u32> {
        self.contents.as_ref().map(Type::min_size)
    }
}

/// The type of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Image {
    /// How it is addressed.
    pub dimension: Dimension,
    /// Whether it has layers.
    pub arrayed: bool,
    /// Whether it has several samples per texel.
    pub multisampled: bool,
    /// Whether it is declared or used as a depth image.
    pub depth: bool,
    /// What a read gives.
    pub sampled_type: Scalar,
    /// The format that a storage image or storage texel buffer declares.
    pub format: Option<Format>,
}

/// The push constants of an entry point.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct PushConstants {
    /// The variable's name, or the block's if the variable has none.
    pub name: String,
    /// The lowest offset of a member, rounded down to a multiple of 4.
    pub offset: u32,
    /// The bytes from `offset` to the end of the last member, rounded up to a multiple of 4. An
    /// array or a matrix ends where its last stride does.
    pub size: u32,
    /// The block, whose offsets count from 0 and not from `offset`. WGSL allows any type.
    pub contents: Type,
}

/// A constant that can be set when a pipeline is created.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SpecConstant {
    /// Its `constant_id`. Only a WGSL override can lack one.
    pub id: Option<u32>,
    /// Its name, which is empty for those behind `local_size_x_id`.
    pub name: String,
    /// Its type, and the value that it has unless it is set.
    pub default: Value,
    /// Whether it is a WGSL override with no default, whose `default` is then 0.
    pub is_required: bool,
    /// Whether the length of an array that the host can see depends on it.
    pub sizes_host_array: bool,
}

/// The size of a workgroup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct WorkgroupSize {
    /// The invocations along x, y and z.
    pub size: [u32; 3],
    /// The specialization constant that sets each of them.
    pub spec_ids: [Option<u32>; 3],
}

/// An input or output of a stage. A block or struct is listed member by member.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Varying {
    /// Its name, as `variable.member` within a block.
    pub name: String,
    /// The first location that it takes.
    pub location: u32,
    /// The first component that it takes.
    pub component: u32,
    /// The blend source of a fragment output.
    pub index: u32,
    /// Its type for one vertex or primitive: without the outer array that `is_arrayed` tells of.
    pub ty: Type,
    /// Whether it is declared with one element per vertex or primitive.
    pub is_arrayed: bool,
    /// Whether there is one per tessellation patch.
    pub is_patch: bool,
    /// Whether there is one per mesh primitive.
    pub is_per_primitive: bool,
    /// Whether the entry point's call tree names it.
    pub is_used: bool,
}

/// An execution mode. Those that the `spirv` crate does not know are left out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ExecutionMode {
    /// Which mode it is.
    pub mode: spirv::ExecutionMode,
    /// Its operands, with the values of constants in place of their ids.
    pub operands: Vec<u32>,
}

/// A variable of the module or of a function in the call tree.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Variable {
    /// Its name.
    pub name: String,
    /// Where it lives. Handles are `UniformConstant`, and a storage buffer is `StorageBuffer` even
    /// in the SPIR-V versions that declare it as `Uniform`.
    pub class: StorageClass,
    /// Its type.
    pub ty: Type,
    /// Whether the entry point's call tree names it.
    pub is_used: bool,
}

/// Bytes by address space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Memory {
    /// The minimum sizes of the bound buffers.
    pub global: Bytes,
    /// The variables that a workgroup shares.
    pub local: Bytes,
    /// The private and function variables, as they are declared.
    pub register: Bytes,
}

/// An amount of memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Bytes {
    /// The amount, with specialization constants at their defaults.
    pub bytes: u64,
    /// Whether a specialization constant changes it.
    pub is_specialized: bool,
}

/// The scopes that a call tree uses. Each list is sorted and has no repeats.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Scopes {
    /// The execution scopes of control barriers.
    pub barrier_execution: Vec<Scope>,
    /// The memory scopes of control and memory barriers.
    pub barrier_memory: Vec<Scope>,
    /// The memory scopes of atomics.
    pub atomic_memory: Vec<Scope>,
    /// The execution scopes of group operations.
    pub group_execution: Vec<Scope>,
    /// The scopes of clock reads.
    pub clock: Vec<Scope>,
}

/// A constant of the shader that the host asked for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Constant {
    /// Its name.
    pub name: String,
    /// Its value: one element for a scalar, else the components, in column order for a matrix.
    pub values: Vec<Value>,
    /// The lengths of its array, matrix and vector levels, outermost first. Empty for a scalar.
    pub shape: Vec<u32>,
}
