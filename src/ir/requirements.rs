//! What a device must have to run a shader.

use crate::sort::Order;

/// What a device must support and enable. Each list is sorted and has no repeats.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Requirements {
    /// The lowest Vulkan version, as major and minor.
    pub api_version: (u8, u8),
    /// The device extensions, such as `VK_KHR_ray_query`, that are not part of that version.
    pub extensions: Vec<String>,
    /// The features to enable.
    pub features: Vec<Feature>,
    /// The properties that the device must report.
    pub properties: Vec<Property>,
}

impl Requirements {
    /// Adds what `other` needs.
    pub fn extend(&mut self, other: &Self) {
        fn union<T: Clone + Ord>(ours: &mut Vec<T>, theirs: &[T]) {
            ours.extend_from_slice(theirs);
            ours.order();
            ours.dedup();
        }
        self.api_version = self.api_version.max(other.api_version);
        union(&mut self.extensions, &other.extensions);
        union(&mut self.features, &other.features);
        union(&mut self.properties, &other.properties);
    }
}

/// A device feature.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Feature {
    /// The member, such as `bufferDeviceAddress`.
    pub name: String,
    /// The structure that has it, such as `VkPhysicalDeviceBufferDeviceAddressFeatures`. It is
    /// never one of the `VkPhysicalDeviceVulkan1xFeatures`, unless no other has the member.
    pub structure: String,
}

/// A bit or a truth value among the device's properties.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Property {
    /// The member, such as `subgroupSupportedOperations`.
    pub name: String,
    /// What it must hold, such as `VK_SUBGROUP_FEATURE_BALLOT_BIT` or `VK_TRUE`.
    pub value: String,
}
