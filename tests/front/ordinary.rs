//! Files as editors and systems really save them give the clean file's words.

use crate::Project;

const SHADER: &str = "/* © Zoë\n#version 100 */\n// ünï\n\n#version 450\n#include \"héad er.h\"\n\
                      #define WIDE \\\n  SIZE\nlayout(local_size_x = WIDE) in;\nvoid main() {}";
const HEADER: &str = "#pragma once\n// naïve\n#define SIZE 7";

fn words(folder: &str, encode: fn(&str) -> Vec<u8>) -> Vec<u32> {
    let project = Project::with(&[]);
    // A name in a Latin-1 file cannot be read back.
    project.write(&format!("{folder}/a.comp"), encode(&SHADER.replace("héad er", "relay")));
    project.write(&format!("{folder}/relay.h"), "#include \"héad er.h\"");
    project.write(&format!("{folder}/héad er.h"), encode(HEADER));
    let shader = project.compiler().compile_file(format!("{folder}/a.comp")).unwrap();
    assert_eq!(shader.warnings(), []);
    shader.spirv().to_vec()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn encodings_and_line_ends_leave_no_trace() {
    let clean = words("shaders", |text| text.into());
    let encodings: [fn(&str) -> Vec<u8>; 6] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.chars().map(|c| c as u8).collect(),
        |text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    for (index, encode) in encodings.into_iter().enumerate() {
        assert_eq!(words("shaders", encode), clean, "encoding {index}");
    }
}

#[test]
fn any_folder_name_leaves_no_trace() {
    let clean = words("shaders", |text| text.into());
    let mut folders = vec!["my shaders/着色器", "$0", "12"];
    if cfg!(unix) {
        folders.extend(["a\"b", "a: error: b", "a\nb", "a\\b"]);
    }
    for folder in folders {
        assert_eq!(words(folder, |text| text.into()), clean, "{folder}");
    }
}

#[test]
fn damaged_text_gives_an_error_with_a_place_or_compiles() {
    let project = Project::with(&[("héad er.h", HEADER)]);
    let mut random = fastrand::Rng::with_seed(8);
    let mut errors = 0;
    for _ in 0..300 {
        let mut bytes = SHADER.as_bytes().to_vec();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len());
            bytes[at] =
                if random.bool() { random.u8(..) } else { b"\"#/*\\\n'\0"[random.usize(..8)] };
        }
        project.write("shaders/a.comp", &bytes);
        if let Err(error) = project.compiler().compile_file("shaders/a.comp") {
            errors += 1;
            assert!(error.to_string().contains("--> shaders"), "{error}");
        }
    }
    assert!(errors > 100, "{errors}");
}
