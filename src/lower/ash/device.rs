//! Finds the features and properties that the shaders need within Vulkan's structures.

use super::structures::{STRUCTURES, Structure};
use crate::ir::{Feature, Property};
use crate::lower::Lowered;
use crate::sort::Order;
use std::collections::BTreeSet;

/// As the support type of this name.
pub(crate) struct DeviceField<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub mask: u32,
    pub place: (i32, usize),
    pub promoted: Option<(i32, usize)>,
    pub core: Option<(u8, u8)>,
    pub extensions: Vec<String>,
}

/// The values of `VkSubgroupFeatureFlagBits`, from bit 0.
const OPERATIONS: &str = "BASIC_BIT VOTE_BIT ARITHMETIC_BIT BALLOT_BIT SHUFFLE_BIT SHUFFLE_RELATIVE_BIT CLUSTERED_BIT \
     QUAD_BIT PARTITIONED_BIT_NV";

/// The values of `VkShaderStageFlagBits`, from bit 0.
const STAGES: &str = "VERTEX_BIT TESSELLATION_CONTROL_BIT TESSELLATION_EVALUATION_BIT GEOMETRY_BIT FRAGMENT_BIT \
     COMPUTE_BIT TASK_BIT_EXT MESH_BIT_EXT RAYGEN_BIT_KHR ANY_HIT_BIT_KHR CLOSEST_HIT_BIT_KHR \
     MISS_BIT_KHR INTERSECTION_BIT_KHR CALLABLE_BIT_KHR";

/// The features and the properties. One that is not found is left out, and the generated check
/// reports it as unknown.
pub(crate) fn device_fields<'a>(lowered: &Lowered<'a>) -> [Vec<DeviceField<'a>>; 2] {
    let pipelines = lowered.modules.iter().filter_map(|module| module.pipeline.as_ref());
    let all = pipelines.map(|pipeline| &pipeline.linked.requirements);
    let (mut features, mut properties) = (BTreeSet::new(), BTreeSet::new());
    for needs in all.chain(lowered.units.iter().map(|unit| &unit.entry.requirements)) {
        features.extend(&needs.features);
        properties.extend(&needs.properties);
    }
    let mut features: Vec<&Feature> = features.into_iter().collect();
    // A chain with one of these cannot have the structures that it took in, so they are added first.
    features.order_by_key(|feature| !feature.structure.starts_with("VkPhysicalDeviceVulkan1"));
    [
        features.into_iter().filter_map(feature).collect(),
        properties.into_iter().filter_map(property).collect(),
    ]
}

fn feature(Feature { name, structure }: &Feature) -> Option<DeviceField<'_>> {
    let structure = structure.strip_prefix("VkPhysicalDevice")?;
    let mut found = field(STRUCTURES.iter().find(|row| row.0 == structure)?, name)?;
    if found.core.is_some() {
        let mut versions = STRUCTURES.iter().filter(|row| row.0.starts_with("Vulkan1"));
        found.promoted = versions.find_map(|row| field(row, name)).map(|other| other.place);
    }
    Some(found)
}

fn property(Property { name, value }: &Property) -> Option<DeviceField<'_>> {
    let bit = |prefix, bits| Some(1 << position(bits, value.strip_prefix(prefix)?)?);
    let mask = bit("VK_", "TRUE")
        .or_else(|| bit("VK_SUBGROUP_FEATURE_", OPERATIONS))
        .or_else(|| bit("VK_SHADER_STAGE_", STAGES))?;
    let mut structures = STRUCTURES.iter().filter(|row| row.0.ends_with("Properties"));
    Some(DeviceField { value, mask, ..structures.find_map(|row| field(row, name))? })
}

fn field<'a>(structure: &Structure, name: &'a str) -> Option<DeviceField<'a>> {
    let &(_, s_type, minor, extensions, members) = structure;
    Some(DeviceField {
        name,
        value: "",
        mask: 1,
        place: (s_type, position(members, name)?),
        promoted: None,
        core: minor.map(|minor| (1, minor)),
        extensions: extensions.split_whitespace().map(|name| format!("VK_{name}")).collect(),
    })
}

fn position(words: &str, word: &str) -> Option<usize> {
    words.split_whitespace().position(|one| one == word)
}

#[cfg(test)]
mod tests {
    use super::*;
    use ash::vk::{self, TaggedStructure};
    use std::mem::offset_of;

    fn named(name: &str, structure: &str) -> Feature {
        Feature { name: name.into(), structure: format!("VkPhysicalDevice{structure}") }
    }

    fn place<T: TaggedStructure>(offset: usize) -> (i32, usize) {
        (T::STRUCTURE_TYPE.as_raw(), (offset - size_of::<vk::BaseOutStructure>()) / 4)
    }

    #[test]
    fn places_are_those_of_ash() {
        type Own = vk::PhysicalDeviceShaderFloat16Int8Features<'static>;
        type Version = vk::PhysicalDeviceVulkan12Features<'static>;
        type Subgroup = vk::PhysicalDeviceSubgroupProperties<'static>;
        let int8 = named("shaderInt8", "ShaderFloat16Int8Features");
        let int8 = feature(&int8).unwrap();
        assert_eq!(int8.place, place::<Own>(offset_of!(Own, shader_int8)));
        assert_eq!(int8.promoted, Some(place::<Version>(offset_of!(Version, shader_int8))));

        let value = "VK_SHADER_STAGE_MISS_BIT_KHR".into();
        let stages = Property { name: "subgroupSupportedStages".into(), value };
        let stages = property(&stages).unwrap();
        assert_eq!(stages.place, place::<Subgroup>(offset_of!(Subgroup, supported_stages)));
        assert_eq!(stages.mask, vk::ShaderStageFlags::MISS_KHR.as_raw());
    }

    #[test]
    fn every_feature_and_property_of_a_capability_is_found() {
        let table = include_str!("../../reflect/requirements/capabilities.rs");
        let pairs = |start| {
            let rows = table.split(start).skip(1).map(|rest| rest.split('"').collect::<Vec<_>>());
            let pairs: Vec<_> = rows.map(|parts| (parts[0], parts[2])).collect();
            assert!(pairs.len() > 10);
            pairs
        };
        for (name, structure) in pairs("Feature(\"") {
            assert!(feature(&named(name, structure)).is_some(), "{name}");
        }
        for (name, value) in pairs("Property(\"") {
            assert!(property(&Property { name: name.into(), value: value.into() }).is_some());
        }
    }
}
