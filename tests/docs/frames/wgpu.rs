use generated::wgpu as shaders;

let (device, mut pass, parts): (wgpu::Device, wgpu::ComputePass, shaders::WgpuParts) = given();
let [input, totals, steps]: [wgpu::Buffer; 3] = given();
let (depth, format): (wgpu::DepthStencilState, wgpu::TextureFormat) = given();

// The example.
