//! Checks the table of capabilities against Vulkan's registry, and shows what a newer one adds.

use crate::assembler::Module;
use spirv::{Capability, Op};

/// Those whose requirement comes from an execution mode, which these modules lack.
const BY_MODE: [&str; 3] = ["Denorm", "RoundingMode", "SignedZero"];

#[test]
#[ignore = "needs VK_XML, the path of Vulkan's vk.xml"]
fn each_capability_gets_one_of_its_alternatives() {
    let registry = std::fs::read_to_string(crate::path_from("VK_XML")).unwrap();
    let mut checked = 0;
    for capability in (0..10_000).filter_map(Capability::from_u32) {
        let name = format!("{capability:?}");
        let Some((_, rest)) = registry.split_once(&format!("<spirvcapability name=\"{name}\">"))
        else {
            continue;
        };
        let alternatives = rest.split_once("</spirvcapability>").unwrap().0;
        let mut module = Module::new();
        module.version = 0x0001_0000;
        module.declare(Op::Capability, &[capability as u32]);
        let needed = module.entry().requirements;
        let mut given = needed.extensions.iter().map(|it| format!("extension=\"{it}\"")).chain(
            (needed.features.iter().map(|it| format!("feature=\"{}\"", it.name)))
                .chain(needed.properties.iter().map(|it| format!("value=\"{}\"", it.value))),
        );
        assert!(
            alternatives.contains("version=\"VK_VERSION_1_0\"")
                || BY_MODE.iter().any(|prefix| name.starts_with(prefix))
                || given.any(|attribute| alternatives.contains(&attribute)),
            "{name} gives {needed:?}, and needs one of {alternatives}"
        );
        for feature in &needed.features {
            let start = format!("category=\"struct\" name=\"{}\"", feature.structure);
            let members = registry.split_once(&start).expect(&start).1;
            let members = members.split_once("\n        </type>").unwrap().0;
            assert!(members.contains(&format!("<name>{}</name>", feature.name)), "{feature:?}");
        }
        checked += 1;
    }
    assert!(checked > 150, "{checked}");
}
