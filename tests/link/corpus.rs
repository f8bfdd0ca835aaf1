//! A folder of someone else's shaders.

use crate::common::Project;

#[test]
#[ignore = "needs a folder of shaders in SHADERBIND_CORPUS"]
#[allow(clippy::disallowed_methods)]
fn every_warning_about_a_pipeline_has_a_remedy() {
    let folder = std::env::var_os("SHADERBIND_CORPUS").expect("SHADERBIND_CORPUS is not set");
    let project = Project::with(&[]);
    let report = project.build().dir(folder).try_compile().unwrap();
    for warning in report.warnings() {
        println!("{warning}\n");
        if warning.message.contains("pipeline") {
            assert!(warning.path.is_some() && warning.help.is_some());
        }
    }
    assert!(project.generated().contains("PIPELINE"));
}
