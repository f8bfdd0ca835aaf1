use ash::vk;
use generated::ash as shaders;
use shaders::{PoolPlan, mesh, post::blur};

let (instance, physical, device): (ash::Instance, vk::PhysicalDevice, ash::Device) = given();
let (your_info, cache, commands): (vk::DeviceCreateInfo, vk::PipelineCache, vk::CommandBuffer) = given();
let [a, b]: [vk::ImageView; 2] = given();
let [frame, material, bindless]: [shaders::DescriptorSetLayout; 3] = given();

unsafe {
    // The example.
}
