//! Pipelines whose stages have variants.

use crate::Case;
use shaderbind::Variants;

const VERT: &str = "#ifdef FOG\nlayout(location = 0) out float fog;\n#endif";
const FRAG: &str = "#ifdef FOG\nlayout(location = 0) in float fog;\n#endif";

fn flags(names: &[&str]) -> Variants {
    names.iter().fold(Variants::new(), |variants, name| variants.flag(name))
}

fn case(vert: &[&str], frag: &[&str]) -> Case {
    let case = Case::new(&[("a.vert", VERT), ("a.frag", FRAG)]);
    let case = case.with(|build| build.variants("a.frag", flags(frag)));
    if vert.is_empty() { case } else { case.with(|build| build.variants("a.vert", flags(vert))) }
}

#[test]
fn variants_go_together_by_their_axes() {
    let lines = case(&["FOG"], &["LIT", "FOG"]).show(&["a::base", "a::lit", "a::lit_fog"]);
    let expected = [
        "stages a.vert#base a.frag#base",
        "stages a.vert#base a.frag#LIT",
        "stages a.vert#FOG a.frag#LIT_FOG",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn listed_variants_go_together_by_name() {
    let case = |name: &str| {
        Case::pair(VERT, FRAG).with(|build| {
            build
                .variant("a.vert", "clear", |o| o)
                .variant("a.vert", "foggy", |o| o.define("FOG", 1))
                .variant("b.frag", name, |o| o.define("FOG", 1))
                .variant("b.frag", "clear", |o| o)
        })
    };
    case("foggy").passes();
    case("misty").fails(&[
        "no one variant of shaders/b.frag",
        "in the variant `foggy`",
        "b.frag#name",
    ]);
}

#[test]
fn what_many_variants_have_is_said_once() {
    let case = || case(&[], &["FOG", "A", "B"]);
    case().warns(&["no output before it", "in the variants `FOG`, `FOG_A`, `FOG_A_B` and `FOG_B`"]);
    case().with(|build| build.pipeline("p", ["a.vert", "a.frag"])).fails(&["in the variants"]);
}

#[test]
fn a_declaration_picks_a_variant() {
    let case = || case(&["SKIN"], &["LIT", "FOG"]);
    case().warns(&["no one variant of shaders/a.vert", "`SKIN`"]);
    let picked = case().with(|build| build.pipeline("p", ["a.vert#SKIN", "a.frag#main#LIT"]));
    assert_eq!(picked.show(&["p"]), ["stages a.vert#SKIN a.frag#LIT"]);
}

#[test]
fn the_stage_with_most_axes_leads_however_few_of_its_variants_are_built() {
    let frag = flags(&["FOG", "LIT"]).filter(|variant| variant.flag("LIT"));
    let case = Case::new(&[("a.vert", VERT), ("a.frag", FRAG)])
        .with(|build| build.variants("a.vert", flags(&["FOG"])).variants("a.frag", frag));
    assert_eq!(case.passes().show(&["a::fog_lit"]), ["stages a.vert#FOG a.frag#FOG_LIT"]);
}

#[test]
fn a_variant_of_a_pipeline_has_its_module_to_itself() {
    let with_file = case(&["FOG"], &["FOG"]);
    with_file.project.write("shaders/a/fog.vert", "#version 450\nvoid main() {}");
    with_file.fails(&["the variant `FOG` of the pipeline `a`", "shaders/a/fog.vert", "`a::fog`"]);
    for names in [["p", "p/fog"], ["p/fog", "p"]] {
        let stages = |name| if name == "p" { ["a.vert"] } else { ["a.vert#base"] };
        case(&["FOG"], &["FOG"])
            .with(|build| names.into_iter().fold(build, |b, name| b.pipeline(name, stages(name))))
            .fails(&["another pipeline", "`p::fog`"]);
    }
}
