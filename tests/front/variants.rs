//! Which variants are built, and with what.

use crate::{Project, compute};
use shaderbind::{Target, Variants};

const LIST: &str = "for shader in shaders::ALL {
    println!(\"{}:{}:{:x}\", shader.variant.unwrap_or(\"-\"), shader.workgroup_size.unwrap()[0], shader.spirv[1]);
}";

fn built(project: &Project) -> Vec<String> {
    let mut lines: Vec<String> = project.run(LIST).lines().map(String::from).collect();
    lines.sort();
    lines
}

#[test]
fn axes_give_every_combination_that_the_filters_keep() {
    let text =
        compute("#ifndef WIDE\n#define WIDE 0\n#endif\nlayout(local_size_x = Q + 10 * WIDE) in;");
    let project = Project::with(&[("a.comp", &text), ("b.comp", &compute(""))]);
    let axes = Variants::new()
        .flag("WIDE")
        .values("Q", [("low", 1), ("mid", 2), ("high", 3)])
        .filter(|variant| variant.value("Q") != "mid")
        .filter(|variant| !variant.flag("WIDE") || variant.value("Q") == "high");
    project.shaders().define("Q", 9).variants("a.*", axes).try_compile().unwrap();
    assert_eq!(built(&project), ["-:1:10500", "WIDE_high:13:10500", "high:3:10500", "low:1:10500"]);
}

#[test]
fn a_listed_variant_has_options_of_its_own() {
    let project = Project::with(&[("sub/a.comp", &compute("layout(local_size_x = N) in;"))]);
    let mut build = project.shaders();
    build.variant("sub/a.comp", "old", |options| options.target(Target::Vulkan1_0));
    build.variant("./sub\\a.comp", "wide", |options| options.define("N", 64));
    build.with("sub", |options| options.define("N", 2)).try_compile().unwrap();
    assert_eq!(built(&project), ["old:2:10000", "wide:64:10500"]);
}
