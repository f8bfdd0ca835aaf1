//! Describes the variables that are bound through descriptor sets.

use super::bodies::{COMPARED, SAMPLED};
use super::entry::{Declared, Reader};
use super::error::{ReflectErrorKind::*, Result};
use super::types::scalar;
use super::usage::NAMED;
use super::words::Instruction;
use crate::ir::{Access, Binding, DescriptorKind as Kind, Dimension, Format, Image, Scalar, Type};
use spirv::{Dim, ImageFormat, Op, StorageClass};

impl Reader<'_> {
    /// `None` for what takes no descriptor: a descriptor heap, or an unused thing of unknown kind.
    pub(super) fn binding(&mut self, variable: &Declared) -> Result<Option<Binding>> {
        let module = self.module;
        let decorations = module.annotations.of(variable.id);
        if decorations.built_in.is_some() {
            return Ok(None);
        }
        let element = module.element(variable.type_id);
        let resource = element.unwrap_or(variable.type_id);
        if module.element(resource).is_some() {
            return DescriptorArrayDimensions.error(format!(
                "Vulkan has no descriptor arrays of more than one dimension, such as `{}`",
                variable.node.ty.to_string().escape_debug()
            ));
        }
        let is_used = self.usage.has(variable.id, NAMED);
        let Some((kind, mut image)) = self.descriptor(variable.class, resource) else {
            return match is_used {
                true => UnsupportedResource.error("no Vulkan descriptor holds this type"),
                false => Ok(None),
            };
        };
        let Some(binding) = decorations.binding else {
            return MissingBinding.error("the resource has no binding");
        };
        let (count, count_is_specialized) = match &variable.node.ty {
            Type::Array(array) if element.is_some() => (array.len, array.is_specialized),
            _ => (Some(1), false),
        };
        if count == Some(0) {
            return BadLength.error("the descriptor array has no positive length");
        }
        self.host_types.push(variable.type_id);
        let contents = match kind {
            Kind::UniformBuffer => Some(self.host_type(resource, true)?),
            Kind::StorageBuffer => Some(self.host_type(resource, false)?),
            _ => None,
        };
        let compared = self.usage.has(variable.id, COMPARED);
        let declared_depth = image.is_some_and(|image| image.depth);
        image.iter_mut().for_each(|image| image.depth |= compared);
        Ok(Some(Binding {
            set: decorations.set.unwrap_or(0),
            binding,
            name: variable.name.clone(),
            kind,
            count,
            is_array: element.is_some(),
            count_is_specialized,
            access: self.access(kind, variable.id, resource),
            is_used,
            contents,
            image,
            is_comparison: match kind {
                Kind::Sampler => compared,
                // With no sampling to go by, a `sampler2DShadow` is taken at its word.
                Kind::CombinedImageSampler if self.usage.has(variable.id, SAMPLED) => compared,
                Kind::CombinedImageSampler => declared_depth,
                _ => false,
            },
            is_sampled: image.is_some() && self.usage.has(variable.id, SAMPLED),
            input_attachment_index: decorations.input_attachment_index,
        }))
    }

    fn descriptor(&self, class: StorageClass, resource: u32) -> Option<(Kind, Option<Image>)> {
        let definition = self.module.definition(resource);
        let kind = match (class, definition.op?) {
            (StorageClass::Uniform, Op::TypeStruct) => Kind::UniformBuffer,
            (StorageClass::StorageBuffer, Op::TypeStruct) => Kind::StorageBuffer,
            (_, Op::TypeSampler) => Kind::Sampler,
            (_, Op::TypeAccelerationStructureKHR) => Kind::AccelerationStructure,
            (_, Op::TypeTensorARM) => Kind::Tensor,
            (_, Op::TypeImage) => return self.image(definition, false),
            (_, Op::TypeSampledImage) => {
                return self.image(self.module.definition(definition.word(2)), true);
            }
            _ => return None,
        };
        Some((kind, None))
    }

    fn image(&self, ty: Instruction, has_sampler: bool) -> Option<(Kind, Option<Image>)> {
        let dimension = match Dim::from_u32(ty.word(3))? {
            Dim::Dim1D => Dimension::D1,
            Dim::Dim2D => Dimension::D2,
            Dim::Dim3D => Dimension::D3,
            Dim::DimCube => Dimension::Cube,
            Dim::DimRect => Dimension::Rect,
            Dim::DimBuffer => Dimension::Buffer,
            Dim::DimSubpassData => Dimension::SubpassData,
            Dim::DimTileImageDataEXT => Dimension::TileImageData,
        };
        let is_storage = ty.word(7) == 2 && !has_sampler;
        let kind = match dimension {
            Dimension::SubpassData => Kind::InputAttachment,
            Dimension::Buffer if is_storage => Kind::StorageTexelBuffer,
            Dimension::Buffer => Kind::UniformTexelBuffer,
            _ if is_storage => Kind::StorageImage,
            _ if has_sampler => Kind::CombinedImageSampler,
            _ => Kind::SampledImage,
        };
        let image = Image {
            dimension,
            depth: ty.word(4) == 1,
            arrayed: ty.word(5) != 0,
            multisampled: ty.word(6) != 0,
            sampled_type: scalar(self.module.definition(ty.word(2))).unwrap_or(Scalar::F32),
            format: ImageFormat::from_u32(ty.word(8)).filter(|_| is_storage).and_then(format),
        };
        Some((kind, Some(image)))
    }

    /// Compilers put the decoration on the variable, or on every member of its block.
    fn access(&self, kind: Kind, variable: u32, resource: u32) -> Access {
        use Kind::{StorageBuffer, StorageImage, StorageTexelBuffer, Tensor};
        let own = self.module.annotations.of(variable);
        let members = self.module.annotations.members(resource);
        let is_block = !members.is_empty();
        if !matches!(kind, StorageBuffer | StorageImage | StorageTexelBuffer | Tensor)
            || own.non_writable
            || is_block && members.iter().all(|member| member.non_writable)
        {
            Access::ReadOnly
        } else if own.non_readable || is_block && members.iter().all(|member| member.non_readable) {
            Access::WriteOnly
        } else {
            Access::ReadWrite
        }
    }
}

fn format(format: ImageFormat) -> Option<Format> {
    use {Format::*, ImageFormat::*};
    Some(match format {
        Unknown => return None,
        Rgba32f => R32G32B32A32_SFLOAT,
        Rgba16f => R16G16B16A16_SFLOAT,
        R32f => R32_SFLOAT,
        Rgba8 => R8G8B8A8_UNORM,
        Rgba8Snorm => R8G8B8A8_SNORM,
        Rg32f => R32G32_SFLOAT,
        Rg16f => R16G16_SFLOAT,
        R11fG11fB10f => B10G11R11_UFLOAT_PACK32,
        R16f => R16_SFLOAT,
        Rgba16 => R16G16B16A16_UNORM,
        Rgb10A2 => A2B10G10R10_UNORM_PACK32,
        Rg16 => R16G16_UNORM,
        Rg8 => R8G8_UNORM,
        R16 => R16_UNORM,
        R8 => R8_UNORM,
        Rgba16Snorm => R16G16B16A16_SNORM,
        Rg16Snorm => R16G16_SNORM,
        Rg8Snorm => R8G8_SNORM,
        R16Snorm => R16_SNORM,
        R8Snorm => R8_SNORM,
        Rgba32i => R32G32B32A32_SINT,
        Rgba16i => R16G16B16A16_SINT,
        Rgba8i => R8G8B8A8_SINT,
        R32i => R32_SINT,
        Rg32i => R32G32_SINT,
        Rg16i => R16G16_SINT,
        Rg8i => R8G8_SINT,
        R16i => R16_SINT,
        R8i => R8_SINT,
        Rgba32ui => R32G32B32A32_UINT,
        Rgba16ui => R16G16B16A16_UINT,
        Rgba8ui => R8G8B8A8_UINT,
        R32ui => R32_UINT,
        Rgb10a2ui => A2B10G10R10_UINT_PACK32,
        Rg32ui => R32G32_UINT,
        Rg16ui => R16G16_UINT,
        Rg8ui => R8G8_UINT,
        R16ui => R16_UINT,
        R8ui => R8_UINT,
        R64ui => R64_UINT,
        R64i => R64_SINT,
    })
}
