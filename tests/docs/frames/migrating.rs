use generated::migrating as shaders;

let (device, mut pass, format): (wgpu::Device, wgpu::RenderPass, wgpu::TextureFormat) = given();
let (image, linear): (&wgpu::TextureView, &wgpu::Sampler) = given();

// The example.
