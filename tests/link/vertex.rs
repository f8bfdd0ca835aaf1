//! Vertex buffers.

use crate::Case;
use shaderbind::Format;

fn mesh() -> Case {
    let inputs = "layout(location = 0) in vec3 position; layout(location = 1) in vec4 color;
        layout(location = 2) in uvec4 joints; layout(location = 3) in dvec2 far;";
    Case::new(&[("mesh.vert", inputs)])
}

fn format(input: &str, format: Format) -> Case {
    mesh().with(|build| build.vertex_format(input, format))
}

#[test]
fn a_format_has_the_numeric_type_of_its_input() {
    format("color", Format::R8G8B8A8_UINT).fails(&[
        "`color` cannot be read from `R8G8B8A8_UINT`",
        "shaders/mesh.vert declares `color` as `in vec4` at location 1",
        "`NORM`",
    ]);
    format("joints", Format::R8G8B8A8_SINT).fails(&["use a `UINT` format"]);
    format("far", Format::R32G32_SFLOAT).fails(&["use `R64G64_SFLOAT`"]);
    format("position", Format::R64G64B64_SFLOAT).fails(&["at most 32 bits"]);
    format("color", Format::R8G8B8_UNORM).passes();
    format("mesh:2", Format::R8G8B8A8_UINT).passes();
}

#[test]
fn a_pattern_must_match() {
    format("colour", Format::R8G8B8A8_UNORM).fails(&["matches no vertex input", "`color`"]);
    mesh()
        .with(|build| build.instance_buffer("I", ["color", "model"]))
        .fails(&["`model` matches no"]);
    mesh().with(|build| build.vertex_buffer("B", [""; 0])).fails(&["a name and an input"]);
}

#[test]
fn an_input_is_in_one_buffer_and_a_buffer_has_one_rate() {
    mesh()
        .with(|build| build.vertex_buffer("A", ["color"]).instance_buffer("B", ["col*"]))
        .fails(&["two buffers, `A` and `B`"]);
    mesh()
        .with(|build| build.instance_buffer("Vertex", ["color"]))
        .fails(&["per vertex and per instance"]);
    mesh().with(|build| build.vertex_buffer("A", ["color"]).vertex_buffer("A", ["col*"])).passes();
}
