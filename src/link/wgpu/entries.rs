//! Decides the layout entry of each binding.

use super::formats::{stage_name, storage_format};
use super::model::{BindingType, Buffer, Entry, SampleType, Sampler, TextureAccess};
use super::refusals::Fault;
use super::{Probed, sizes};
use crate::build::BindingOptions;
use crate::ir::{Access, Binding, DescriptorKind as Kind, Dimension, Image, Scalar, Stage, Type};
use crate::link::{Layout, Slot};
use crate::probe::Place;

/// One variable of one shader, and the type that it wants its entry to have.
pub(super) struct Want<'a> {
    pub shader: Probed<'a>,
    pub binding: &'a Binding,
    pub ty: BindingType,
}

/// The slot of `layout` at a place, which has the user's options.
pub(super) fn slot(layout: Option<&Layout>, (set, binding): Place) -> Option<&Slot> {
    layout?.sets.get(set as usize)?.slot(binding)
}

fn find<'a>(shader: Probed<'a>, place: Place) -> Option<&'a Binding> {
    let bindings = &shader.unit.entry.bindings;
    let start = bindings.partition_point(|one| (one.set, one.binding) < place);
    let mut aliases = bindings[start..].iter().take_while(|one| (one.set, one.binding) == place);
    aliases.find(|one| one.is_used)
}

impl<'a> Want<'a> {
    /// `layout` is that of the pipeline whose options hold.
    pub fn new(
        shader: Probed<'a>,
        binding: &'a Binding,
        layout: Option<&Layout>,
    ) -> Result<Self, Fault> {
        let place = (binding.set, binding.binding);
        let said = |place| slot(layout, place).and_then(|slot| slot.filtering);
        let pairs = || shader.findings.sampled.iter().copied();
        let ty = match (binding.kind, binding.image, &binding.contents) {
            (Kind::UniformBuffer | Kind::StorageBuffer, _, Some(contents)) => BindingType::Buffer {
                ty: buffer(binding)?,
                is_dynamic: slot(layout, place).is_some_and(|slot| slot.is_dynamic),
                min_size: sizes::binding_size(contents, shader.findings),
            },
            (Kind::Sampler, ..) if binding.is_comparison => {
                BindingType::Sampler(Sampler::Comparison)
            }
            (Kind::Sampler, ..) => {
                let textures = pairs().filter(|pair| pair.1 == place).map(|pair| pair.0);
                let textures = textures.filter_map(|at| Some((find(shader, at)?.image?, said(at))));
                BindingType::Sampler(sampler(said(place), &textures.collect::<Vec<_>>())?)
            }
            (Kind::SampledImage, ..) if is_external(shader, binding) => {
                BindingType::ExternalTexture
            }
            (Kind::SampledImage, Some(image), _) => {
                let mut samplers = pairs().filter(|pair| pair.0 == place).peekable();
                let is_filtered = binding.is_sampled
                    && (samplers.peek().is_none()
                        || samplers.any(|pair| said(pair.1) != Some(false)));
                BindingType::Texture {
                    sample_type: sample_type(image, said(place), is_filtered)?,
                    view: view(image)?,
                    multisampled: image.multisampled,
                }
            }
            (Kind::StorageImage, Some(image), _) => storage_texture(shader, binding, image)?,
            (Kind::AccelerationStructure, ..) => BindingType::AccelerationStructure {
                vertex_return: shader.findings.vertex_returns.contains(&binding.name),
            },
            (kind, ..) => return Err(missing_kind(kind)),
        };
        Ok(Self { shader, binding, ty })
    }
}

pub(super) fn missing_kind(kind: Kind) -> Fault {
    match kind {
        Kind::CombinedImageSampler => Fault::new(
            "is a combined image sampler",
            "declare a `texture2D` and a `sampler` on bindings of their own, and sample with \
             `texture(sampler2D(image, image_sampler), uv)`",
        ),
        Kind::InputAttachment => Fault::new(
            "is an input attachment",
            "bind the attachment as a `texture2D` in a later pass, and read it with `texelFetch`",
        ),
        Kind::Tensor => Fault::new("is a tensor", "use a storage buffer"),
        _ => Fault::new("is a texel buffer", "use a storage buffer"),
    }
}

fn buffer(binding: &Binding) -> Result<Buffer, Fault> {
    match (binding.kind, binding.access) {
        (Kind::UniformBuffer, _) => Ok(Buffer::Uniform),
        (_, Access::WriteOnly) => Err(Fault::new("is a write-only buffer", "drop `writeonly`")),
        (_, access) => Ok(Buffer::Storage { read_only: access == Access::ReadOnly }),
    }
}

/// `textures` are those that it samples, each with what the user said of its filtering.
fn sampler(said: Option<bool>, textures: &[(Image, Option<bool>)]) -> Result<Sampler, Fault> {
    let is_never_filtered = |&(image, said): &(Image, Option<bool>)| {
        !image.depth && (image.sampled_type != Scalar::F32 || said == Some(false))
    };
    let cannot_filter = textures.iter().any(is_never_filtered);
    if cannot_filter && said == Some(true) {
        let help = "drop `filtering(true)`, or give that texture a sampler of its own";
        return Err(Fault::new("filters a texture that cannot be filtered", help));
    }
    // Native wgpu would filter a depth texture, but browsers refuse to.
    let filters = said.unwrap_or(!cannot_filter && textures.iter().all(|(image, _)| !image.depth));
    Ok(if filters { Sampler::Filtering } else { Sampler::NonFiltering })
}

fn is_external(shader: Probed, binding: &Binding) -> bool {
    shader.findings.features.contains("EXTERNAL_TEXTURE")
        && shader.unit.entry.variables.iter().any(|variable| {
            variable.name == binding.name
                && matches!(&variable.ty, Type::Opaque(name) if name == "texture_external")
        })
}

fn sample_type(image: Image, said: Option<bool>, is_filtered: bool) -> Result<SampleType, Fault> {
    let sample_type = match image.sampled_type {
        _ if image.depth => return Ok(SampleType::Depth),
        Scalar::F32 if !image.multisampled => {
            return Ok(SampleType::Float { filterable: said.unwrap_or(is_filtered) });
        }
        Scalar::F32 => SampleType::Float { filterable: false },
        Scalar::I32 => SampleType::Sint,
        Scalar::U32 => SampleType::Uint,
        other => return Err(Fault::new(format!("has texels of `{other}`"), "use 32-bit texels")),
    };
    match said {
        Some(true) => Err(Fault::new(
            "is an integer or multisampled texture that is to be filtered",
            "drop `filtering(true)`, or narrow its pattern",
        )),
        _ => Ok(sample_type),
    }
}

fn view(image: Image) -> Result<&'static str, Fault> {
    Ok(match (image.dimension, image.arrayed, image.multisampled) {
        (Dimension::D1, false, false) => "D1",
        (Dimension::D2, false, _) => "D2",
        (Dimension::D2, true, false) => "D2Array",
        (Dimension::D3, false, false) => "D3",
        (Dimension::Cube, false, false) => "Cube",
        (Dimension::Cube, true, false) => "CubeArray",
        _ => {
            let what = "is a rectangle texture, or a 1D or multisampled texture with layers";
            return Err(Fault::new(what, "use a plain 2D texture, with layers or with samples"));
        }
    })
}

fn storage_texture(shader: Probed, binding: &Binding, image: Image) -> Result<BindingType, Fault> {
    if image.multisampled || image.dimension == Dimension::Cube {
        let help = "use an `image2DArray`, with a layer for each face or sample";
        return Err(Fault::new("is a cube or multisampled storage image", help));
    }
    let Some(format) = image.format else {
        let help = "name the format, as in `layout(rgba8)` or `[[vk::image_format(\"rgba8\")]]`";
        return Err(Fault::new("is a storage image with no format", help));
    };
    let Some(format) = storage_format(format) else {
        return Err(Fault::new(
            format!("has the format `{}`", format.name()),
            "use another format",
        ));
    };
    let access = match binding.access {
        _ if shader.findings.atomic_textures.contains(&binding.name) => TextureAccess::Atomic,
        Access::ReadOnly => TextureAccess::ReadOnly,
        Access::WriteOnly => TextureAccess::WriteOnly,
        Access::ReadWrite => TextureAccess::ReadWrite,
    };
    Ok(BindingType::StorageTexture { access, format, view: view(image)? })
}

/// The type that serves both, if wgpu has one.
fn unite(a: BindingType, b: BindingType) -> Option<BindingType> {
    use BindingType as B;
    use TextureAccess::{ReadWrite, WriteOnly};
    match (a, b) {
        _ if a == b => Some(a),
        (B::Buffer { ty, .. }, B::Buffer { ty: other, .. }) if ty == other => Some(a),
        (B::Sampler(Sampler::Filtering), B::Sampler(Sampler::NonFiltering)) => Some(b),
        (
            B::Texture { sample_type: SampleType::Float { filterable: false }, view, multisampled },
            _,
        ) => {
            let sample_type = SampleType::Float { filterable: true };
            (b == B::Texture { sample_type, view, multisampled }).then_some(b)
        }
        (B::StorageTexture { access: WriteOnly, format, view }, _) => {
            (b == B::StorageTexture { access: ReadWrite, format, view }).then_some(b)
        }
        _ => None,
    }
}

/// The entry for the variables at one place, or what is wrong and which of them are at fault.
pub(super) fn merge<'w, 'a>(
    wants: &'w [Want<'a>],
    slot: Option<&Slot>,
    mut visibility: u32,
) -> Result<Entry, (Fault, Vec<&'w Want<'a>>)> {
    // wgpu holds a layout only to the variables that are used.
    let first = wants.iter().find(|want| want.binding.is_used).unwrap_or(&wants[0]);
    let mut ty = first.ty;
    for want in wants.iter().filter(|want| want.binding.is_used) {
        let united = unite(ty, want.ty).or_else(|| unite(want.ty, ty));
        ty = united.ok_or_else(|| (disagreement(ty, want.ty), vec![first, want]))?;
    }
    let mut window = None;
    if let BindingType::Buffer { min_size, is_dynamic, .. } = &mut ty {
        for want in wants {
            if let BindingType::Buffer { min_size: own, .. } = want.ty {
                *min_size = own.max(*min_size);
            }
        }
        let is_sized = |want: &Want| want.binding.contents.as_ref().is_some_and(Type::is_sized);
        window = Some(*min_size).filter(|_| *is_dynamic && wants.iter().all(is_sized));
    }

    // A header may declare it in a vertex shader, which needs a native feature to see it.
    let mut of_vertex = wants.iter().filter(|want| want.shader.unit.entry.stage == Stage::Vertex);
    if ty.is_writable() && of_vertex.clone().count() > 0 && !of_vertex.any(|w| w.binding.is_used) {
        visibility &= !Stage::Vertex.flag();
    }
    visibility &=
        Stage::all().filter(|&stage| stage_name(stage).is_some()).map(Stage::flag).sum::<u32>();

    let is_array = wants.iter().any(|want| want.binding.is_array);
    let count = slot.map_or(first.binding.count, |slot| slot.count);
    if is_array && count.is_none_or(|count| count == 0) {
        let help = format!(
            "give it a length in the shader, or in a pipeline with `.binding({:?}, |b| b.count(n))`",
            first.binding.name
        );
        return Err((Fault::new("is an array with no length", help), vec![first]));
    }
    let partial = BindingOptions::PARTIALLY_BOUND | BindingOptions::VARIABLE_COUNT;
    Ok(Entry {
        binding: first.binding.binding,
        visibility,
        ty,
        count: count.filter(|_| is_array),
        is_partial: is_array && slot.is_some_and(|slot| slot.flags & partial != 0),
        window,
    })
}

fn disagreement(a: BindingType, b: BindingType) -> Fault {
    match (a, b) {
        (BindingType::Buffer { .. }, BindingType::Buffer { .. }) => Fault::new(
            "is read-only in one stage and writable in another",
            "give it the same access in every stage, or bind it twice",
        ),
        _ => Fault::new(
            "has two types that no entry of a layout serves",
            "declare it alike in every stage, with one format, access and use for comparison",
        ),
    }
}
