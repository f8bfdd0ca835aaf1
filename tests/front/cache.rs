//! What the cache holds, and what it trusts.

use crate::{Project, compute, files};
use shaderbind::{Build, Target};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const LONG_AGO: SystemTime = SystemTime::UNIX_EPOCH;

fn set_time(path: &Path, time: SystemTime) {
    File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
}

/// Runs a build on `cache`, and gives the entries that it wrote.
#[track_caller]
fn written(build: &mut Build, cache: &Path) -> Vec<PathBuf> {
    // Recent enough for a hit to leave it alone.
    let before = SystemTime::now() - Duration::from_secs(60);
    files(cache).iter().for_each(|path| set_time(path, before));
    build.cache_dir(cache).try_compile().unwrap();
    let is_new = |path: &PathBuf| path.metadata().unwrap().modified().unwrap() > before;
    files(cache).into_iter().filter(is_new).collect()
}

fn with_header() -> Project {
    let text = compute("#include \"size.h\"\nlayout(local_size_x = SIZE) in;");
    let project = Project::with(&[("a.comp", &text)]);
    project.write("lib/size.h", "#define SIZE 2");
    project
}

/// What the last build wrote, with its binaries.
fn output(project: &Project) -> Vec<Vec<u8>> {
    let mut paths = files(&project.path("out"));
    paths.retain(|path| path.extension().is_some());
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

#[test]
fn each_option_that_decides_the_result_is_in_the_key() {
    let project = Project::with(&[("a.comp", &compute("const int K = 1;"))]);
    let changes: [fn(&mut Build) -> &mut Build; 7] = [
        |build| build,
        |build| build.define("A", 1),
        |build| build.define("A", 2),
        |build| build.target(Target::Vulkan1_3),
        |build| build.debug_info(true),
        |build| build.include_dir("shaders"),
        |build| build.constant("K"),
    ];
    let cache = project.path("cache");
    for expected in [1, 0] {
        for change in changes {
            assert_eq!(written(change(&mut project.shaders()), &cache).len(), expected);
        }
    }
    let mut same = project.shaders();
    same.target(Target::Vulkan1_2).debug_info(false).deny_warnings(true);
    assert_eq!(written(&mut same, &cache).len(), 0);
}

#[test]
fn a_copy_elsewhere_hits_even_with_folders_outside_the_package() {
    let cache = tempfile::tempdir().unwrap();
    let build = |size: &str| {
        let (package, outside) = (Project::with(&[]), with_header());
        outside.write("lib/size.h", "#include \"../real.h\"");
        outside.write("real.h", format!("#define SIZE {size}"));
        let mut build = package.build();
        build.dir(outside.path("shaders")).include_dir(outside.path("lib"));
        (written(&mut build, cache.path()).len(), output(&package))
    };
    let (first, other, again) = (build("2"), build("3"), build("2"));
    assert_eq!((first.0, other.0, again.0), (2, 2, 0));
    assert!(first.1 == again.1 && first.1 != other.1);
}

#[test]
fn content_counts_and_time_does_not() {
    let project = with_header();
    let mut build = project.shaders();
    build.include_dir("lib").try_compile().unwrap();
    project.write("lib/size.h", "#define SIZE 3");
    set_time(&project.path("lib/size.h"), LONG_AGO);
    build.try_compile().unwrap();
    project.run("assert_eq!(shaders::a::comp::WORKGROUP_SIZE[0], 3);");
}

#[test]
fn a_damaged_or_swapped_entry_is_compiled_again() {
    let project = with_header();
    project.write("shaders/b.comp", compute(""));
    let (cache, mut build) = (project.path("cache"), project.shaders());
    let entries = written(build.include_dir("lib"), &cache);
    let clean = output(&project);
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..60 {
        let index = random.usize(..entries.len());
        let mut bytes = fs::read(&entries[index]).unwrap();
        let at = random.usize(..bytes.len());
        match random.u8(..3) {
            0 => bytes.truncate(at),
            1 => bytes[at] ^= 1 << random.u8(..8),
            _ => bytes = fs::read(&entries[(index + 1) % entries.len()]).unwrap(),
        }
        fs::write(&entries[index], bytes).unwrap();
        assert!(written(&mut build, &cache).contains(&entries[index]));
        assert!(output(&project) == clean);
    }
}

#[test]
fn the_cache_stays_within_its_limit_and_keeps_what_is_in_use() {
    let project = Project::with(&[("a.comp", &compute("")), ("b.comp", &compute("int B;"))]);
    let (cache, mut build) = (project.path("cache"), project.shaders());
    project.write("cache/shaderbind-1/0/notes.txt", "not ours");
    build.cache_dir(&cache).cache_limit(16_000);
    for edit in 0..150 {
        project.write("shaders/a.comp", compute(&format!("int A{edit};")));
        build.try_compile().unwrap();
    }
    let total: u64 = files(&cache).iter().map(|path| path.metadata().unwrap().len()).sum();
    assert!((5_000..17_000).contains(&total), "{total}");
    assert_eq!(written(&mut build, &cache).len(), 0);
    assert!(project.path("cache/shaderbind-1/0/notes.txt").exists());
}

#[test]
fn a_hit_renews_an_old_entry_of_a_shared_cache() {
    let project = Project::with(&[("a.comp", &compute(""))]);
    let entry = written(&mut project.shaders(), &project.path("cache")).remove(0);
    set_time(&entry, LONG_AGO);
    project.shaders().cache_dir("cache").try_compile().unwrap();
    assert!(entry.metadata().unwrap().modified().unwrap() > LONG_AGO);
}

#[test]
fn a_cache_that_cannot_be_written_does_not_fail_the_build() {
    let project = Project::with(&[("a.comp", &compute(""))]);
    project.write("cache", "a file is in the way");
    project.shaders().cache_dir("cache").try_compile().unwrap();
    assert_eq!(project.paths(), ["a.comp"]);
}

#[test]
#[cfg(feature = "shaderc")]
fn the_optimizer_runs_only_where_the_code_changed() {
    let project = with_header();
    project.write("shaders/b.comp", compute(""));
    let (cache, mut build) = (project.path("cache"), project.shaders());
    build.include_dir("lib").optimize(shaderbind::Optimize::Performance).cache_limit(0);
    let mut optimized = |name: &str, text: &str| {
        project.write(name, text);
        let is_module = |path: &&PathBuf| fs::read(path).unwrap().starts_with(&[3, 2, 0x23, 7]);
        written(&mut build, &cache).iter().filter(is_module).count()
    };
    assert_eq!(optimized("lib/size.h", "#define SIZE 2"), 2);
    // These prune every shard while the other shader is only a hit.
    (0..40).for_each(|edit| {
        assert_eq!(optimized("shaders/b.comp", &compute(&format!("int B{edit};"))), 1)
    });
    assert_eq!(optimized("lib/size.h", "#define SIZE (1 + 1)"), 0);
    assert_eq!(optimized("lib/size.h", "#define SIZE 3"), 1);
}
