//! The runner of outside compilers, against a shell script that stands in for `dxc`.

use crate::common::Project;
use crate::{entry, first_error, is_child_with, place, slots};
use shaderbind::{Compiler, Optimize, Target};
use std::fs;
use std::os::unix::fs::PermissionsExt;

/// Runs the shell commands in `-DDO=`, with the place for the result in `$result`.
const MOCK: &str = r#"#!/bin/sh
PATH=/usr/bin:/bin
[ "$1" = --version ] && { echo "mock 1.8"; exit; }
for argument; do
    [ "$previous" = -Fo ] && result=$argument
    case $argument in -DDO=*) commands=${argument#-DDO=};; esac
    previous=$argument
done
eval "$commands"
"#;

/// Runs the calling test again with `variable` set to `value` within a folder that has `bin/dxc`.
#[track_caller]
fn has_mock_in(variable: &str, value: &str) -> bool {
    let sdk = Project::with(&[]);
    sdk.write("bin/dxc", MOCK);
    fs::set_permissions(sdk.path("bin/dxc"), fs::Permissions::from_mode(0o755)).unwrap();
    is_child_with(&[(variable, sdk.path(value).as_os_str())])
}

/// A compute shader with a buffer, its counter and loose globals, named and numbered as dxc does.
fn module() -> Vec<u8> {
    let mut words = vec![0x0723_0203, 0x0001_0300, 14 << 16, 20, 0];
    let mut put = |op: u32, operands: &[u32], name: &str| {
        let bytes = [name.as_bytes(), &[0; 4]].concat();
        let text = bytes
            .as_chunks()
            .0
            .iter()
            .filter(|_| !name.is_empty())
            .map(|word| u32::from_le_bytes(*word));
        let operands: Vec<_> = operands.iter().copied().chain(text).collect();
        words.push((operands.len() as u32 + 1) << 16 | op);
        words.extend(operands);
    };
    let variables = [(10, "seen", 302), (11, "counter.var.seen", 1), (12, "$Globals", 0)];
    put(17, &[1], ""); // OpCapability
    put(14, &[0, 1], ""); // OpMemoryModel
    put(15, &[5, 1], "main"); // OpEntryPoint
    put(16, &[1, 17, 1, 1, 1], ""); // OpExecutionMode
    variables.iter().for_each(|&(id, name, _)| put(5, &[id], name)); // OpName
    for (id, _, binding) in variables {
        put(71, &[id, 34, 0], ""); // DescriptorSet
        put(71, &[id, 33, binding], ""); // Binding
    }
    put(71, &[6, 2], ""); // Block
    put(72, &[6, 0, 35, 0], ""); // Offset
    put(19, &[2], ""); // OpTypeVoid
    put(33, &[3, 2], ""); // OpTypeFunction
    put(21, &[5, 32, 0], ""); // OpTypeInt
    put(30, &[6, 5], ""); // OpTypeStruct
    put(32, &[7, 12, 6], ""); // OpTypePointer
    variables.iter().for_each(|&(id, ..)| put(59, &[7, id, 12], "")); // OpVariable
    put(54, &[2, 1, 0, 3], ""); // OpFunction
    put(248, &[4], ""); // OpLabel
    put(253, &[], ""); // OpReturn
    put(56, &[], ""); // OpFunctionEnd
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// A compiler whose `dxc` runs `commands` with its output in the project's `log`, and succeeds.
fn compiler(project: &Project, commands: &str) -> Compiler {
    project.write("module.spv", module());
    let root = project.path("");
    let commands =
        format!("{{ {commands}; }} >> '{0}log'; cp '{0}module.spv' \"$result\"", root.display());
    let mut compiler = Compiler::new();
    compiler.base_dir(root).define("DO", commands);
    compiler
}

fn log(project: &Project) -> String {
    fs::read_to_string(project.path("log")).unwrap()
}

#[test]
fn the_options_become_arguments() {
    if has_mock_in("SHADERBIND_DXC", "bin/dxc") {
        let project = Project::with(&[]);
        project.write("lib/unused.hlsli", "");
        let mut compiler = compiler(&project, "echo \"$@\"");
        compiler
            .target(Target::Vulkan1_4)
            .optimize(Optimize::Size)
            .include_dir("lib")
            .compiler_arg("-Zpr");
        compiler.compile_source("-a.comp.hlsl", "").unwrap();
        let log = log(&project);
        assert_eq!(log.lines().count(), 2);
        for (line, level) in log.lines().zip(["-O0", "-O3"]) {
            let expected = format!(
                "-spirv -fspv-target-env=vulkan1.3 -T cs_6_6 -E main -fvk-auto-shift-bindings \
                -fvk-b-shift 0 all -fvk-t-shift 100 all -fvk-s-shift 200 all -fvk-u-shift 300 all \
                ./-a.comp.hlsl {level} -I ./lib -DDO="
            );
            assert!(line.starts_with(&expected) && line.ends_with(".spv -Zpr"), "{line}");
        }
    }
}

#[test]
fn hidden_resources_get_the_numbers_that_shaderc_gives() {
    if has_mock_in("VULKAN_SDK", "") {
        let project = Project::with(&[]);
        let found = |text| {
            slots(entry(
                &compiler(&project, ":").compile_source("a.comp.hlsl", text).unwrap(),
                "main",
            ))
        };
        assert_eq!(found(""), ["$Globals 0.99", "seen 0.302", "seen@count 0.402"]);
        assert_eq!(
            found("[[vk::counter_binding(1)]]"),
            ["seen@count 0.1", "$Globals 0.99", "seen 0.302"]
        );
    }
}

#[test]
fn it_sees_a_decoded_copy_that_is_then_removed() {
    if has_mock_in("PATH", "bin") {
        let project = Project::with(&[("unrelated.hlsli", ""), ("chosen.hlsli", "chosen\n")]);
        let utf16 = "\u{feff}#include <deep.hlsli>\r\n".encode_utf16().flat_map(u16::to_le_bytes);
        project.write("common/wide.hlsli", utf16.collect::<Vec<_>>());
        project.write("lib/deep.hlsli", "#define NAME \"chosen.hlsli\"\n#include \"deep.hlsli\"\n");
        let text = "#include \"..\\common\\wide.hlsli\"\n#include NAME\n";
        let mut compiler =
            compiler(&project, "pwd; cd shaders; cat *; cd ..; cat common/wide.hlsli; ls lib");
        let shader =
            compiler.compiler_arg("-Ilib").compile_source("shaders/a.comp.hlsl", text).unwrap();

        let log = log(&project);
        let (folder, seen) = log.split_once('\n').unwrap();
        assert_eq!(
            seen,
            "#include \"../common/wide.hlsli\"\n#include NAME\nchosen\n#include <deep.hlsli>\ndeep.hlsli\n"
        );
        assert!(!fs::exists(folder).unwrap());
        let files = ["common/wide.hlsli", "lib/deep.hlsli", "shaders/chosen.hlsli"];
        assert_eq!(shader.files(), files.map(|file| project.path(file)));
    }
}

#[test]
fn its_messages_point_at_the_originals() {
    if has_mock_in("SHADERBIND_DXC", "bin/dxc") {
        let project = Project::with(&[("b (1).hlsli", "\nfloat a = nope;")]);
        let fail = |log: &str| {
            let compiler = compiler(&project, &format!("printf '{log}' \"$PWD\" >&2; exit 5"));
            first_error(compiler.compile_source("shaders/a.comp.hlsl", "#include \"b (1).hlsli\""))
        };
        let error = fail(
            "In file included from ./shaders/a.comp.hlsl:1:\\n%s/shaders/b (1).hlsli:2:11: error: no nope\\n\
            x ? y : error: quoted\\n    ^\\n./shaders/a.comp.hlsl:1:2: note: here\\n",
        );
        assert_eq!(
            (place(&error), &*error.message),
            ("shaders/b (1).hlsli:2:11".into(), "no nope")
        );
        assert_eq!(error.source_line.unwrap(), "float a = nope;");
        assert_eq!(
            error.notes,
            ["included from shaders/a.comp.hlsl:1", "shaders/a.comp.hlsl:1: here"]
        );

        assert_eq!(
            place(&fail("%s/shaders/b (1).hlsli(2): error 30015: older slangc")),
            "shaders/b (1).hlsli:2:0"
        );
        assert_eq!(
            place(&fail("error: missing entry point definition%.0s")),
            "shaders/a.comp.hlsl:0:0"
        );
        let unknown = fail("dxc failed : SPIR-V CodeGen not available%.0s");
        assert!(unknown.message.ends_with("failed (exit status: 5)"), "{unknown}");
        assert_eq!(unknown.notes, ["dxc failed : SPIR-V CodeGen not available"]);
    }
}

#[test]
fn success_without_a_result_is_an_error() {
    if has_mock_in("SHADERBIND_DXC", "bin/dxc") {
        let result = compiler(&Project::with(&[]), "exit 0").compile_source("a.comp.hlsl", "");
        assert!(first_error(result).message.ends_with("wrote no SPIR-V"));
    }
}
