//! The Rust to print, with every name, size and gap decided.

use crate::ir::{self, Scalar};
use crate::link;
use crate::unit::Unit;
use std::collections::BTreeMap;
use std::rc::Rc;

pub(crate) type ModuleId = usize;
pub(crate) type StructId = usize;
pub(crate) type ConversionId = usize;
pub(crate) type PointeeId = usize;

/// The module that is the generated file itself.
pub(crate) const ROOT: ModuleId = 0;

pub(crate) struct Lowered<'a> {
    pub units: &'a [Unit],
    /// What wgpu is told of each unit, or nothing without `wgpu(true)`.
    pub wgpu_shaders: &'a [link::wgpu::Shader],
    /// The module of each unit.
    pub unit_modules: Vec<ModuleId>,
    pub modules: Vec<Module<'a>>,
    pub types: Types,
    /// The distinct sets of all pipelines.
    pub sets: Vec<Set<'a>>,
    /// Where each item is defined, and its name there. Other modules import it.
    pub homes: BTreeMap<Item, (ModuleId, String)>,
}

#[derive(Default)]
pub(crate) struct Module<'a> {
    /// The identifiers that lead to it from the root.
    pub path: Vec<String>,
    pub role: Role,
    pub children: BTreeMap<String, ModuleId>,
    /// What it has in the type namespace, besides its children.
    pub items: Vec<(String, Item)>,
    pub constants: Vec<(String, &'a ir::Constant)>,
    /// The units that it gathers the types of: its own, its stem's, its variants or its stages.
    pub units: Vec<usize>,
    pub pipeline: Option<Pipeline<'a>>,
    /// The pipeline's layout, or the one that all its variants have.
    pub layout: Option<&'a link::Layout>,
    pub enums: Vec<Enum>,
    pub lookups: Vec<Lookup>,
}

/// Why a module exists. One that is both a folder and something else has the other role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Folder,
    /// The files with one stem.
    Stem,
    /// The variants of one entry point.
    Variants,
    /// The unit with this index.
    Shader(usize),
    /// A declared pipeline, or one variant of a pipeline.
    Pipeline,
    /// A set that pipelines share, as an index into [`Lowered::sets`].
    SharedSet(usize),
}

/// Something that is defined once, and can have a name in many modules.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Item {
    Struct(StructId),
    /// The element of a runtime array.
    Element(Ty),
    /// The contents of a buffer that is not a struct.
    Contents(Ty),
    /// A stage of a declared pipeline.
    Module(ModuleId),
    /// ash's descriptor writes, for this index into [`Lowered::sets`].
    AshSet(usize),
    /// wgpu's bind group, for this index into [`Lowered::sets`].
    WgpuGroup(usize),
    /// The constants that wgpu can set in a shader.
    WgpuOverrides(Vec<Override>),
}

#[derive(Default)]
pub(crate) struct Types {
    pub structs: Vec<Struct>,
    pub conversions: Vec<Conversion>,
    /// What each [`Ty::Address`] points to.
    pub pointees: Vec<Ty>,
    /// The user's types that are in use.
    pub mappings: Vec<Mapping>,
}

/// A Rust type.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ty {
    /// Rust's own `bool`, which is never stored.
    Bool,
    Scalar(Scalar),
    /// An index into [`Types::mappings`].
    Mapped(usize),
    Array(Rc<Ty>, u32),
    Padded(Rc<Ty>, u64),
    RowMajor(Rc<Ty>),
    /// All elements but the last, and the last.
    TightArray(Rc<Ty>, Rc<Ty>),
    Struct(StructId),
    Address(PointeeId),
}

/// How a value of the shader lives in Rust.
#[derive(Clone, Debug)]
pub(crate) struct Repr {
    /// The type that has the shader's layout.
    pub stored: Ty,
    /// The type that users give and get.
    pub plain: Ty,
    /// The way between the two, where they differ.
    pub conversion: Option<ConversionId>,
    pub size: u64,
    /// The highest alignment that `stored` has on any target.
    pub align: u64,
}

/// A pair of functions between a plain type and a stored one.
pub(crate) struct Conversion {
    pub plain: Ty,
    pub stored: Ty,
    pub step: Step,
    /// What converts the part that `step` leaves, such as an element.
    pub inner: Option<ConversionId>,
    pub is_const: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Step {
    Bool,
    Pad,
    /// Converts each of this many elements.
    Each(u32),
    /// Converts all but the last of `len` elements with `inner`, and the last with `last`.
    Split {
        len: u32,
        last: Option<ConversionId>,
    },
    Transpose {
        columns: u32,
        rows: u32,
    },
    /// Takes this mapped type apart into arrays.
    Unmap(usize),
}

/// A user's type for a vector or a matrix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mapping {
    pub path: String,
    pub size: u64,
    pub align: u64,
    pub style: MappingStyle,
    /// Whether it is the array of its components in memory, and a field can have it.
    pub is_storable: bool,
}

/// How a mapped type becomes arrays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MappingStyle {
    From,
    GlamVector,
    GlamMatrix,
}

pub(crate) struct Struct {
    /// The name in the shader.
    pub spelling: String,
    pub size: u64,
    pub align: u64,
    /// Whether its alignment has to be held below that of a field.
    pub is_packed: bool,
    /// In the shader's order, which is that of `new`.
    pub fields: Vec<Field>,
    /// Fields and gaps, by offset.
    pub slots: Vec<Slot>,
    /// The range of its bytes that is pushed, if some shader has it as push constants.
    pub push_range: Option<(u32, u32)>,
    pub purpose: Purpose,
    /// The same struct in other layouts.
    pub relatives: Vec<StructId>,
    pub derives: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The shader declares it.
    Declared,
    /// It holds the inputs of a vertex shader.
    Vertex,
    /// It holds these specialization constants, one per field.
    Specialization(Vec<ir::SpecConstant>),
}

pub(crate) struct Field {
    pub name: String,
    /// Its name as a parameter of `new`.
    pub parameter: String,
    /// The declaration in the shader, such as `vec3 eye`.
    pub declaration: String,
    pub offset: u64,
    /// That of one element, if it is a runtime array.
    pub repr: Repr,
    pub is_runtime_array: bool,
    /// The getter and the setter of a field that is converted.
    pub accessors: Option<(String, String)>,
}

pub(crate) enum Slot {
    /// An index into [`Struct::fields`].
    Field(usize),
    Gap {
        name: String,
        offset: u64,
        size: u64,
    },
}

pub(crate) struct Pipeline<'a> {
    pub linked: &'a link::Pipeline,
    /// One per distinct push-constant block.
    pub pushes: Vec<Push>,
}

/// The push constants of one or more stages.
pub(crate) struct Push {
    /// The name of a function that pushes them: `push`, or `push_vert` and so on.
    pub function: String,
    pub ty: Ty,
    /// The block's own bytes, with the stages that a push of them has to name.
    pub writes: Vec<link::PushRange>,
}

/// A descriptor set, and the names of its bindings.
pub(crate) struct Set<'a> {
    pub linked: &'a link::Set,
    /// One per slot.
    pub fields: Vec<String>,
}

/// The values of an axis, or the listed variants of a source.
pub(crate) struct Enum {
    pub name: String,
    /// The macro, if it is an axis.
    pub axis: Option<String>,
    /// The identifier of each value, and the user's name for it.
    pub values: Vec<(String, String)>,
}

/// A function from the choices of a variant to its shader or its pipeline.
pub(crate) struct Lookup {
    pub gives_pipeline: bool,
    /// The module that has the enums.
    pub enums: ModuleId,
    /// The name of each, and the index of its enum unless it is a flag.
    pub parameters: Vec<(String, Option<usize>)>,
    /// The choices that were built, and the module of each.
    pub arms: Vec<(Vec<usize>, ModuleId)>,
    /// Whether every combination was built.
    pub is_total: bool,
}

/// A field of a shader's `Overrides`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Override {
    pub field: String,
    /// Its name in the shader.
    pub spelling: String,
    /// What wgpu knows it by: its id if it has one, else its name.
    pub key: String,
    /// The type of the field.
    pub scalar: Scalar,
    pub is_required: bool,
}
