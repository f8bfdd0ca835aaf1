//! What wgpu calls formats and stages.

use crate::ir::{Format, Stage};

/// The name in `wgpu::ShaderStages`.
pub(crate) fn stage_name(stage: Stage) -> Option<&'static str> {
    Some(match stage {
        Stage::Vertex => "VERTEX",
        Stage::Task => "TASK",
        Stage::Mesh => "MESH",
        Stage::Fragment => "FRAGMENT",
        Stage::Compute => "COMPUTE",
        Stage::RayGeneration => "RAY_GENERATION",
        Stage::AnyHit => "ANY_HIT",
        Stage::ClosestHit => "CLOSEST_HIT",
        Stage::Miss => "MISS",
        _ => return None,
    })
}

/// The name in `wgpu::VertexFormat`.
pub(crate) fn vertex_format(format: Format) -> Option<String> {
    match format {
        Format::B8G8R8A8_UNORM => return Some("Unorm8x4Bgra".into()),
        Format::A2B10G10R10_UNORM_PACK32 => return Some("Unorm10_10_10_2".into()),
        Format::A2B10G10R10_SNORM_PACK32 => return Some("Snorm10_10_10_2".into()),
        _ if format.name().ends_with("PACK32") => return None,
        _ => {}
    }
    let (scalar, len) = format.storage();
    let bits = scalar.size() * 8;
    let numeric = match format.numeric() {
        _ if len == 3 && bits < 32 => return None,
        "SFLOAT" => "Float",
        _ if bits == 64 => return None,
        "UNORM" => "Unorm",
        "SNORM" => "Snorm",
        "UINT" => "Uint",
        "SINT" => "Sint",
        _ => return None,
    };
    Some(if len == 1 { format!("{numeric}{bits}") } else { format!("{numeric}{bits}x{len}") })
}

/// What every device lets a shader do with a storage texture of some format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Guarantee {
    Nothing,
    Write,
    ReadOrWrite,
    Everything,
}

pub(super) struct StorageFormat {
    format: Format,
    /// The name in `wgpu::TextureFormat`.
    pub name: &'static str,
    pub guarantee: Guarantee,
    pub feature: Option<&'static str>,
}

#[rustfmt::skip]
pub(super) static STORAGE_FORMATS: [StorageFormat; 41] = {
    use Format::*;
    use Guarantee::*;
    const NORM_16: Option<&str> = Some("TEXTURE_FORMAT_16BIT_NORM");
    const fn row(
        format: Format, name: &'static str, guarantee: Guarantee, feature: Option<&'static str>,
    ) -> StorageFormat {
        StorageFormat { format, name, guarantee, feature }
    }
    [
        row(R8_UNORM, "R8Unorm", Nothing, None),
        row(R8_SNORM, "R8Snorm", Nothing, None),
        row(R8_UINT, "R8Uint", Nothing, None),
        row(R8_SINT, "R8Sint", Nothing, None),
        row(R8G8_UNORM, "Rg8Unorm", Nothing, None),
        row(R8G8_SNORM, "Rg8Snorm", Nothing, None),
        row(R8G8_UINT, "Rg8Uint", Nothing, None),
        row(R8G8_SINT, "Rg8Sint", Nothing, None),
        row(R8G8B8A8_UNORM, "Rgba8Unorm", ReadOrWrite, None),
        row(R8G8B8A8_SNORM, "Rgba8Snorm", ReadOrWrite, None),
        row(R8G8B8A8_UINT, "Rgba8Uint", ReadOrWrite, None),
        row(R8G8B8A8_SINT, "Rgba8Sint", ReadOrWrite, None),
        row(B8G8R8A8_UNORM, "Bgra8Unorm", Write, Some("BGRA8UNORM_STORAGE")),
        row(A2B10G10R10_UNORM_PACK32, "Rgb10a2Unorm", Nothing, None),
        row(A2B10G10R10_UINT_PACK32, "Rgb10a2Uint", Nothing, None),
        row(B10G11R11_UFLOAT_PACK32, "Rg11b10Ufloat", Nothing, None),
        row(R16_UNORM, "R16Unorm", ReadOrWrite, NORM_16),
        row(R16_SNORM, "R16Snorm", ReadOrWrite, NORM_16),
        row(R16_UINT, "R16Uint", Nothing, None),
        row(R16_SINT, "R16Sint", Nothing, None),
        row(R16_SFLOAT, "R16Float", Nothing, None),
        row(R16G16_UNORM, "Rg16Unorm", ReadOrWrite, NORM_16),
        row(R16G16_SNORM, "Rg16Snorm", ReadOrWrite, NORM_16),
        row(R16G16_UINT, "Rg16Uint", Nothing, None),
        row(R16G16_SINT, "Rg16Sint", Nothing, None),
        row(R16G16_SFLOAT, "Rg16Float", Nothing, None),
        row(R16G16B16A16_UNORM, "Rgba16Unorm", ReadOrWrite, NORM_16),
        row(R16G16B16A16_SNORM, "Rgba16Snorm", ReadOrWrite, NORM_16),
        row(R16G16B16A16_UINT, "Rgba16Uint", ReadOrWrite, None),
        row(R16G16B16A16_SINT, "Rgba16Sint", ReadOrWrite, None),
        row(R16G16B16A16_SFLOAT, "Rgba16Float", ReadOrWrite, None),
        row(R32_UINT, "R32Uint", Everything, None),
        row(R32_SINT, "R32Sint", Everything, None),
        row(R32_SFLOAT, "R32Float", Everything, None),
        row(R32G32_UINT, "Rg32Uint", ReadOrWrite, None),
        row(R32G32_SINT, "Rg32Sint", ReadOrWrite, None),
        row(R32G32_SFLOAT, "Rg32Float", ReadOrWrite, None),
        row(R32G32B32A32_UINT, "Rgba32Uint", ReadOrWrite, None),
        row(R32G32B32A32_SINT, "Rgba32Sint", ReadOrWrite, None),
        row(R32G32B32A32_SFLOAT, "Rgba32Float", ReadOrWrite, None),
        row(R64_UINT, "R64Uint", ReadOrWrite, Some("TEXTURE_INT64_ATOMIC")),
    ]
};

/// The name in `wgpu::TextureFormat`, if a storage texture can have the format.
pub(super) fn storage_format(format: Format) -> Option<&'static str> {
    STORAGE_FORMATS.iter().find(|row| row.format == format).map(|row| row.name)
}
