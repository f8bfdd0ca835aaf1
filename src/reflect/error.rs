//! Why a module cannot be reflected, and the limits on what is read.

use std::fmt;

/// SPIR-V's own limit on the id bound.
pub(crate) const MAX_ID_BOUND: u32 = 4_194_303;
/// Levels of structs and arrays. Code that walks a type recurses this deep.
pub(super) const MAX_NESTING: u32 = 64;
/// Members and elements of one type, counting a struct each time that it occurs.
pub(super) const MAX_TYPE_NODES: u32 = 1 << 18;
/// The same, with variables and calls, over all entry points.
pub(super) const MAX_MODULE_NODES: usize = 1 << 22;
/// Locations among the inputs, or the outputs, of a stage.
pub(super) const MAX_LOCATIONS: u32 = 4096;

pub(super) type Result<T> = std::result::Result<T, ReflectError>;

/// Why a module cannot be reflected. It displays as one sentence that names what is at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReflectError {
    kind: ReflectErrorKind,
    message: String,
}

/// The cause of a [`ReflectError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReflectErrorKind {
    /// The words do not start with SPIR-V's magic number.
    NotSpirv,
    /// The module ends too early.
    Truncated,
    /// An instruction is malformed, or names something that does not exist.
    Corrupt,
    /// The module is past one of the reader's limits.
    Limit,
    /// A type contains itself.
    RecursiveType,
    /// The module has no entry point for a stage that Vulkan has.
    NoEntryPoint,
    /// The module is an OpenCL kernel.
    Kernel,
    /// A block is 4 GiB or more.
    SizeOverflow,
    /// Two members of a block share bytes.
    Overlap,
    /// A member of a block has no offset or no stride.
    MissingLayout,
    /// The stride of an array, a matrix or a pointer is smaller than its element.
    ShortStride,
    /// An offset or a stride is not a multiple of the size of the numbers there.
    Misaligned,
    /// A runtime array is not the last member of a buffer.
    MisplacedRuntimeArray,
    /// A length or a workgroup size has no positive value by default.
    BadLength,
    /// A block holds something that has no bytes, such as an image.
    OpaqueMember,
    /// An array of descriptors has more than one dimension.
    DescriptorArrayDimensions,
    /// A resource has no binding.
    MissingBinding,
    /// A resource is of a kind that no Vulkan descriptor holds.
    UnsupportedResource,
    /// An entry point uses two push-constant blocks, or two shader records.
    SeveralBlocks,
}

impl ReflectErrorKind {
    pub(super) fn error<T>(self, message: impl Into<String>) -> Result<T> {
        Err(ReflectError { kind: self, message: message.into() })
    }
}

impl ReflectError {
    /// What kind of fault it is.
    pub fn kind(&self) -> ReflectErrorKind {
        self.kind
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        use ReflectErrorKind::*;
        Some(match self.kind {
            NotSpirv => "give the compiler's binary output, not source text or a Git LFS pointer",
            Truncated => "compile or copy the file again",
            Corrupt => "compile the shader again; `spirv-val` can say more about this file",
            Limit => "split the shader, or simplify its types",
            RecursiveType => "refer to the type through a buffer reference",
            NoEntryPoint => "compile it as a shader stage, not as a library",
            Kernel => "compile it for Vulkan, as a compute shader",
            SizeOverflow => "end the block with a runtime array, declared with `[]`",
            Overlap => "change the offsets, or declare two blocks on one binding",
            MissingLayout => "compile it for Vulkan, which states every offset and stride",
            ShortStride | Misaligned => "compile it with std140, std430 or scalar layout",
            MisplacedRuntimeArray => "give it a length, or make it the last member of a buffer",
            BadLength => "give its specialization constants defaults that make it 1 or more",
            OpaqueMember => "declare it outside the block, with a binding of its own",
            DescriptorArrayDimensions => "declare one dimension, and index it as `i * width + j`",
            MissingBinding => "give it one, as with `layout(set = 0, binding = 0)`",
            UnsupportedResource => "put plain values and counters in a uniform or buffer block",
            SeveralBlocks => "merge them into one block",
        })
    }

    /// Says which variable the fault was found in.
    pub(super) fn within(mut self, variable: &str) -> Self {
        self.message = format!("in {}: {}", quoted(variable), self.message);
        self
    }
}

impl fmt::Display for ReflectError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ReflectError {}

/// A name from the module, fit for a message of one line.
pub(super) fn quoted(name: &str) -> String {
    format!("`{}`", name.escape_debug())
}

/// What is left of [`MAX_MODULE_NODES`]. Entry points share functions and types, so without it a
/// small module could describe a vast reflection.
pub(super) struct Budget(usize);

impl Budget {
    pub fn new() -> Self {
        Self(MAX_MODULE_NODES)
    }

    pub fn spend(&mut self, nodes: usize) -> Result<()> {
        if nodes > self.0 {
            return ReflectErrorKind::Limit.error(format!(
                "the entry points reach more than {MAX_MODULE_NODES} variables, members and calls"
            ));
        }
        self.0 -= nodes;
        Ok(())
    }
}
