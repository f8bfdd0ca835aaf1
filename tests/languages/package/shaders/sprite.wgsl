const LANES = 8u;
@id(2) override bias = 0.5;

struct Sprite { turn: mat2x2f, @size(48) depth: f32 }

@group(0) @binding(0) var<uniform> sprite: Sprite;
@group(0) @binding(1) var screen: texture_storage_2d<bgra8unorm, write>;

@compute @workgroup_size(LANES)
fn draw() { textureStore(screen, vec2(0), vec4(sprite.depth + bias)); }
