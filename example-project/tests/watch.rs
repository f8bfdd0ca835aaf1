//! Runs `--watch` as a user does, on a copy of the shaders.

use std::process::Command;

fn watching() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_example-project"));
    command.arg("--watch");
    command
}

#[test]
#[cfg(not(feature = "watch"))]
fn without_the_feature_it_says_what_to_run() {
    let output = watching().output().unwrap();
    let text = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && text.contains("--features watch -- --watch"), "{text}");
}

#[cfg(feature = "watch")]
mod with_the_feature {
    use std::fs;
    use std::io::{BufRead, BufReader};
    use std::path::Path;
    use std::process::{Child, Stdio};
    use std::sync::mpsc;
    use std::time::Duration;

    /// Ends the program even if the test fails.
    struct Running(Child);

    impl Drop for Running {
        fn drop(&mut self) {
            _ = self.0.kill();
            _ = self.0.wait();
        }
    }

    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            match entry.path().is_dir() {
                true => copy(&entry.path(), &to.join(entry.file_name())),
                false => _ = fs::copy(entry.path(), to.join(entry.file_name())).unwrap(),
            }
        }
    }

    /// Drawing needs a Vulkan driver.
    #[test]
    fn it_draws_again_for_an_edit_that_fits_and_for_no_other() {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("example/watch");
        _ = fs::remove_dir_all(&folder);
        copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders"), &folder.join("shaders"));
        let mut command = super::watching();
        command.current_dir(&folder).env("CARGO_MANIFEST_DIR", &folder).stdout(Stdio::piped());
        let mut program = Running(command.spawn().unwrap());
        let output = BufReader::new(program.0.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line)));
        let picture_after = |expected: &str| {
            let next = || lines.recv_timeout(Duration::from_secs(120)).expect(expected).unwrap();
            while !next().contains(expected) {}
            fs::read(folder.join("scene.png")).unwrap()
        };
        let header = folder.join("shaders/common/frame.glsl");
        let original = fs::read_to_string(&header).unwrap();
        let save = |old, new| fs::write(&header, original.replace(old, new)).unwrap();

        let first = picture_after("Watching");
        save("vec3 eye;", "vec4 tint; vec3 eye;");
        assert!(picture_after("`Frame.eye` was at 64, now 80: rebuild") == first);
        save("vec3 eye;", "vec3 eye");
        assert!(picture_after("not reloaded") == first);
        save("frame.exposure", "frame.exposure * 3.0");
        assert!(picture_after("Drew scene.png again") != first);
        fs::write(&header, &original).unwrap();
        assert!(picture_after("Drew scene.png again") == first);
    }
}
