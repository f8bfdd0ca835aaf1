//! A committed prebuilt folder gives WGSL's own types, in a build with or without naga.
//!
//! `SHADERBIND_UPDATE=1 cargo test --features wgsl --test languages prebuilt` writes it.

use crate::common::{Project, repository};

#[test]
fn wgsl_needs_no_compiler() {
    let project = Project::with(&[]);
    let mut build = project.build();
    build.package_dir(repository("tests/languages/package")).dir("shaders").prebuilt("prebuilt");
    build.try_compile().unwrap();
    project.run(
        r#"use shaders::sprite::{Sprite, draw};
        let sprite = Sprite::new([[1.0, 0.0], [0.0, 1.0]], 0.5);
        assert_eq!((size_of_val(&sprite), std::mem::offset_of!(Sprite, depth)), (64, 16));
        assert_eq!(draw::WORKGROUP_SIZE[0], draw::LANES);
        assert_eq!(draw::SHADER.spec_constants[0].id, Some(2));
        assert_eq!(draw::SHADER.bindings[1].image.unwrap().format.unwrap().name, "B8G8R8A8_UNORM");
        assert!(!draw::SHADER.spirv.is_empty());
        assert!(draw::SHADER.wgsl.unwrap().contains("override bias"));"#,
    );
}
