// Each instance is one tinted rectangle of a texture, already placed on the screen.

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) colour: vec4<f32>,
}

@group(0) @binding(0) var sheet: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

@vertex
fn place(
    @builtin(vertex_index) index: u32,
    @location(0) sides: vec4<f32>,
    @location(1) origin: vec2<f32>,
    @location(2) colour: vec4<f32>,
    @location(3) area: vec4<f32>,
) -> Corner {
    let along = vec2(f32(index & 1u), f32(index >> 1u));
    let position = origin + sides.xy * along.x + sides.zw * along.y;
    return Corner(vec4(position, 0.5, 1.0), area.xy + area.zw * along, colour);
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4<f32> {
    return corner.colour * textureSample(sheet, filtering, corner.uv);
}

// For a surface that does not convert to sRGB itself.
@fragment
fn paint_encoded(corner: Corner) -> @location(0) vec4<f32> {
    let light = corner.colour * textureSample(sheet, filtering, corner.uv);
    return vec4(pow(light.rgb, vec3(1.0 / 2.2)), light.a);
}
