//! Counts the sources of an outside folder that give Rust, each in a build of its own.

use crate::common::Project;
use shaderbind::Language;

#[test]
#[ignore = "needs SHADER_FOLDER, and in SHADER_COUNT how many of its sources must build"]
#[allow(clippy::disallowed_methods)]
fn sources_build() {
    let folder = std::env::var("SHADER_FOLDER").unwrap();
    let expected: usize = std::env::var("SHADER_COUNT").unwrap().parse().unwrap();
    let extensions =
        "wgsl slang hlsl vert tesc tese geom task mesh frag comp rgen rint rahit rchit rmiss rcall";
    let (mut all, mut built) = (0, 0);
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        if !extensions.split(' ').any(|extension| path.extension() == Some(extension.as_ref())) {
            continue;
        }
        all += 1;
        let project = Project::with(&[]);
        match project.build().file(&path).language(Language::Hlsl).try_compile() {
            Ok(_) => built += 1,
            Err(error) => {
                println!("{}: {}", path.display(), error.diagnostics().last().unwrap().message)
            }
        }
    }
    println!("{built} of {all} build");
    assert_eq!(built, expected);
}
