//! The typed lookups of variants.

use crate::Project;
use shaderbind::Variants;

const VERTEX: &str = "#version 450\nlayout(location = 0) in vec3 at; void main() {}";
const FRAGMENT: &str = "#version 450
    layout(binding = 0) uniform Look { vec4 tint; } look;
    #ifdef FOG
    layout(binding = 1) uniform Fog { float depth; } fog;
    #endif
    layout(location = 0) out vec4 color;
    void main() { color = look.tint * TAPS; }";

fn taps() -> Variants {
    Variants::new().values("TAPS", [("few", "2"), ("many", "16")])
}

#[test]
fn variants_with_one_interface_share_their_types_and_their_layout() {
    let project = Project::with(&[("mesh.vert", VERTEX), ("mesh.frag", FRAGMENT)]);
    project.build().dir("shaders").variants("mesh.frag", taps()).try_compile().unwrap();
    project.run(
        r#"
        use shaders::mesh::{self, frag::{self, Taps}};
        let _: (mesh::Look, mesh::Vertex) = (frag::many::Look::default(), mesh::few::Vertex::default());
        assert_eq!(frag::get(Taps::Many).spirv, frag::many::SPIRV);
        assert_ne!(frag::get(Taps::Many).spirv, frag::get(Taps::Few).spirv);
        assert_eq!(mesh::pipeline(Taps::Few).stages[1].variant, Some("few"));
        assert_eq!(mesh::pipeline(Taps::Few).layout, &mesh::LAYOUT);"#,
    );
}

#[test]
fn a_combination_that_was_not_built_gives_none() {
    let project = Project::with(&[("mesh.vert", VERTEX), ("mesh.frag", FRAGMENT)]);
    let variants = taps().flag("FOG").filter(|v| !(v.flag("FOG") && v.value("TAPS") == "few"));
    project.build().dir("shaders").variants("mesh.frag", variants).try_compile().unwrap();
    project.run(
        "
        use shaders::mesh::{self, frag::{self, Taps}};
        assert!(frag::get(Taps::Few, true).is_none() && mesh::pipeline(Taps::Few, true).is_none());
        assert_eq!(frag::get(Taps::Many, true).unwrap().bindings.len(), 2);
        assert_eq!(mesh::pipeline(Taps::Many, false).unwrap().layout.sets[0].bindings.len(), 1);",
    );
    assert!(project.refused("let _ = shaders::mesh::LAYOUT;").contains("`LAYOUT`"));
}

#[test]
fn listed_variants_are_an_enum() {
    let shader = "#version 450\nlayout(binding = 0) buffer Data { T value; } data; void main() {}";
    let project = Project::with(&[("copy.comp", shader)]);
    let mut build = project.build();
    for ty in ["float", "uvec4"] {
        build.variant("copy.comp", ty, |options| options.define("T", ty));
    }
    build.dir("shaders").try_compile().unwrap();
    project.run(
        "
        use shaders::copy::comp::{self, Variant};
        let _ = (comp::float::Data::new(1.0), comp::uvec4::Data::new([1; 4]));
        assert_eq!(comp::get(Variant::Uvec4).bindings[0].min_size, Some(16));
        assert_eq!(comp::pipeline(Variant::Float).stages[0].spirv, comp::float::SPIRV);",
    );
}
