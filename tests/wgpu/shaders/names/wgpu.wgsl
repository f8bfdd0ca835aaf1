// Each name here is one that the generated code also has.
struct Option { device: u32, layout_: u32 }
struct Group0 { pass_: u32 }
struct Overrides { value: u32 }
struct WgpuGroup { core: Option }
struct WgpuPass { wgpu: u32 }
struct WgpuConstants { a: u32 }
struct wgpu { b: u32 }

@group(0) @binding(0) var<storage, read_write> device: WgpuGroup;
@group(0) @binding(1) var<uniform> create: Group0;
@group(0) @binding(2) var<uniform> gen: Overrides;
@group(0) @binding(3) var<uniform> Some: WgpuConstants;
@group(0) @binding(4) var<uniform> None: wgpu;
var<immediate> value: WgpuPass;
override constants: u32 = 1;
override dyn: bool;

@compute @workgroup_size(1)
fn core() {
    device.core.device = create.pass_ + gen.value + Some.a + None.b + value.wgpu + constants + u32(dyn);
}
