//! Targets whose 64-bit numbers are 4-aligned, and those that are big-endian.

use crate::common::{Project, succeeded};
use crate::{built, compute};
use std::fs;
use std::process::Command;

const WIDE: &str = "struct Pair { double wide; float narrow; };
    layout(binding = 0, std430) buffer Loose { uint a; uint64_t b; Pair c[2]; uint d; dvec3 e[]; } l;
    layout(binding = 1, scalar) buffer Tight { uint a; Pair b; float c; dmat2 d; uint e; } t;";

const CHECKS: &str = "const _: () = {
        use core::mem::offset_of;
        use shaders::a::{Loose, LooseElement, Tight};
        assert!(offset_of!(Loose, b) == 8 && offset_of!(Loose, d) == 48);
        assert!(size_of::<Loose>() == 64 && size_of::<LooseElement>() == 32);
        assert!(offset_of!(Tight, b) == 8 && offset_of!(Tight, c) == 20);
        assert!(offset_of!(Tight, d) == 24 && offset_of!(Tight, e) == 56);
        assert!(shaders::a::comp::SPIRV[0] == 0x0723_0203);
    };";

/// Builds for a byte order. Cargo gives that in a variable, so it takes a process of its own.
fn built_for(order: &str) -> Project {
    let project = Project::with(&[("a.comp", &compute(WIDE))]);
    let mut this = Command::new(std::env::current_exe().unwrap());
    this.args(["--exact", "targets::words_are_in_the_byte_order_of_the_target"]);
    this.env("CARGO_CFG_TARGET_ENDIAN", order).env("TEST_PACKAGE", project.path(""));
    succeeded(this.output().unwrap());
    project
}

#[test]
#[allow(clippy::disallowed_methods)]
fn words_are_in_the_byte_order_of_the_target() {
    if let Some(package) = std::env::var_os("TEST_PACKAGE") {
        let out = std::path::Path::new(&package).join("out");
        shaderbind::Build::new().package_dir(package).out_dir(out).dir("shaders").compile();
        return;
    }
    let [little, mut big] = ["little", "big"].map(|order| {
        let project = built_for(order);
        let generated = project.generated();
        let (_, included) = generated.split_once("include_bytes!(\"").unwrap();
        fs::read(project.path("out").join(included.split('"').next().unwrap())).unwrap()
    });
    assert_eq!(big[..4], [0x07, 0x23, 0x02, 0x03]);
    big.chunks_mut(4).for_each(<[u8]>::reverse);
    assert_eq!(big, little);
}

/// Simulates i686, by giving the structs a number of eight bytes that is aligned to four.
#[test]
fn layouts_do_not_rest_on_the_alignment_of_wide_numbers() {
    let project = built(&[("a.comp", &compute(WIDE))]);
    let generated = project.generated();
    let (structs, support) = generated.split_at(generated.find("mod _support {").unwrap());
    let structs = structs.replace("f64", "crate::Wide").replace("u64", "crate::Wide");
    let wide = "
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Wide([u32; 2]);
        unsafe impl Pod for Wide {}";
    project
        .write("out/shaders.rs", (structs + support).replace("crate::", "crate::shaders::") + wide);
    project.run(&format!("{CHECKS} assert_eq!(align_of::<shaders::a::Loose>(), 4);"));
}

#[test]
#[ignore = "needs `rustup target add i686-unknown-linux-gnu powerpc64-unknown-linux-gnu`"]
fn real_targets_agree() {
    for (processor, order) in [("i686", "little"), ("powerpc64", "big")] {
        let project = built_for(order);
        let library =
            format!("#![no_std] mod shaders {{ include!(\"out/shaders.rs\"); }} {CHECKS}");
        project.write("lib.rs", library);
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "lib.rs"]);
        rustc.arg(format!("--target={processor}-unknown-linux-gnu"));
        succeeded(rustc.current_dir(project.path("")).output().unwrap());
    }
}
