//! Runs the example as a user does. Drawing needs a Vulkan driver and the validation layer.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What it prints on both streams, and where its picture would be.
fn run(name: &str, variables: &[(&str, &str)]) -> (String, PathBuf) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("example").join(name);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_example-project"));
    let output = command.current_dir(&folder).envs(variables.iter().copied()).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{text}");
    assert!(text.contains("struct Frame, 112 bytes") && text.contains(" 76  exposure"), "{text}");
    (text, folder.join("scene.png"))
}

#[test]
fn without_a_driver_it_shows_the_layouts_and_says_how_to_get_one() {
    let absent = [("VK_DRIVER_FILES", "absent.json"), ("VK_ICD_FILENAMES", "absent.json")];
    let (text, picture) = run("absent", &absent);
    assert!(text.contains("apt install mesa-vulkan-drivers"), "{text}");
    assert!(!picture.exists());
}

#[test]
fn it_draws_the_scene_and_the_validation_layer_has_no_objection() {
    let layer =
        [("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"), ("VK_LOADER_DEBUG", "layer")];
    let (text, picture) = run("drawn", &layer);
    assert!(text.contains("Insert instance layer \"VK_LAYER_KHRONOS_validation\""), "{text}");
    assert!(!text.contains("Validation Error") && !text.contains("Validation Warning"), "{text}");

    let file = BufReader::new(File::open(picture).expect(&text));
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    // The mean of a patch, so that veins and grout do not decide.
    let color = |x: usize, y: usize| {
        let patch = (0..400).map(|i| ((y + i / 20) * width + x + i % 20) * 4);
        [0, 1, 2].map(|part| patch.clone().map(|at| u32::from(bytes[at + part])).sum::<u32>() / 400)
    };
    let (teal, red, lit, shadow) =
        (color(610, 200), color(330, 280), color(680, 520), color(500, 325));
    assert!(teal[2] > teal[0] + 30 && red[0] > red[2] + 30, "{teal:?} {red:?}");
    assert!(lit[0] > 150 && lit[0] > shadow[0] + 50, "{lit:?} {shadow:?}");
}
