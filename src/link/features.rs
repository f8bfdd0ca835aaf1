//! What a pipeline needs of the device beyond what its shaders do.

use super::Set;
use crate::build::BindingOptions;
use crate::ir::{DescriptorKind as Kind, Feature, Requirements};

/// Adds what the options of `sets` need, and what a vector that is wider than its input needs.
pub(super) fn add(requirements: &mut Requirements, sets: &[Set], narrows_a_vector: bool) {
    let version = requirements.api_version;
    let mut needs = Needs(Requirements { api_version: version, ..Requirements::default() });
    if narrows_a_vector {
        // The extension itself needs Vulkan 1.1.
        needs.0.api_version = version.max((1, 1));
        needs.extension_before((1, 3), "VK_KHR_maintenance4");
        needs.feature("Maintenance4Features", "maintenance4");
    }
    for set in sets {
        if set.is_push && version >= (1, 4) {
            needs.feature("Vulkan14Features", "pushDescriptor");
        } else if set.is_push {
            needs.extension_before((1, 4), "VK_KHR_push_descriptor");
        }
        for slot in &set.slots {
            if slot.has(BindingOptions::PARTIALLY_BOUND) {
                needs.indexing("descriptorBindingPartiallyBound");
            }
            if slot.has(BindingOptions::VARIABLE_COUNT) {
                needs.indexing("descriptorBindingVariableDescriptorCount");
            }
            if slot.has(BindingOptions::UPDATE_AFTER_BIND) {
                needs.update_after_bind(slot.binding.kind);
            }
        }
    }
    requirements.extend(&needs.0);
}

struct Needs(Requirements);

impl Needs {
    fn feature(&mut self, structure: &str, name: &str) {
        let structure = format!("VkPhysicalDevice{structure}");
        self.0.features.push(Feature { name: name.into(), structure });
    }

    /// Adds an extension that became part of Vulkan in `version`.
    fn extension_before(&mut self, version: (u8, u8), name: &str) {
        if self.0.api_version < version {
            self.0.extensions.push(name.into());
        }
    }

    fn indexing(&mut self, name: &str) {
        self.extension_before((1, 1), "VK_KHR_maintenance3");
        self.extension_before((1, 2), "VK_EXT_descriptor_indexing");
        self.feature("DescriptorIndexingFeatures", name);
    }

    fn update_after_bind(&mut self, kind: Kind) {
        let name = |what| format!("descriptorBinding{what}UpdateAfterBind");
        match kind {
            Kind::UniformBuffer => self.indexing(&name("UniformBuffer")),
            Kind::StorageBuffer => self.indexing(&name("StorageBuffer")),
            Kind::Sampler | Kind::CombinedImageSampler | Kind::SampledImage => {
                self.indexing(&name("SampledImage"));
            }
            Kind::StorageImage => self.indexing(&name("StorageImage")),
            Kind::UniformTexelBuffer => self.indexing(&name("UniformTexelBuffer")),
            Kind::StorageTexelBuffer => self.indexing(&name("StorageTexelBuffer")),
            Kind::AccelerationStructure => {
                self.feature("AccelerationStructureFeaturesKHR", &name("AccelerationStructure"));
            }
            Kind::Tensor => self.feature("TensorFeaturesARM", &name("StorageTensor")),
            Kind::InputAttachment => {}
        }
    }
}
