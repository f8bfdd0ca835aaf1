//! GLSL through the C interface of glslang.

mod limits;

use super::Request;
use super::include::Includer;
use crate::artifact::{Artifact, Binary};
use crate::build::{Optimize, Options, Target};
use crate::diagnostic::Diagnostic;
use crate::ir::Stage;
use crate::scan;
use glslang_sys as sys;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr;
use std::sync::{Arc, Once};

/// The library reports a wrong version of itself, so Cargo.toml asks for exactly this one.
const IDENTITY: &str = "glslang-sys 0.9.2";

/// glslc turns this on for every source.
const INCLUDE_EXTENSION: &str = "#extension GL_GOOGLE_include_directive : enable\n";

pub(super) fn identity(options: &Options) -> Result<String, Box<Diagnostic>> {
    if options.optimize.unwrap_or_default() == Optimize::None {
        return Ok(IDENTITY.into());
    }
    let error = Diagnostic::error("`optimize` needs an optimizer, and glslang has none");
    Err(error.help("turn on the feature `shaderc` of shaderbind").into())
}

pub(super) fn compile_glsl(request: &Request) -> Result<Artifact, Vec<Diagnostic>> {
    static START: Once = Once::new();
    // SAFETY: it has no preconditions, and nothing ever finalizes the library.
    START.call_once(|| _ = unsafe { sys::glslang_initialize_process() });

    let mut headers = Headers { includer: Includer::new(request)?, served: Vec::new() };
    let mut log = String::new();
    let code = run(request, &mut headers, &mut log);
    let diagnostics = headers.includer.diagnostics(&log, code.is_none());
    match code.filter(|_| !diagnostics.iter().any(Diagnostic::is_error)) {
        Some(code) => {
            let binaries = vec![Binary { code, ..Binary::default() }];
            Ok(Artifact { binaries, warnings: diagnostics, ..Artifact::default() })
        }
        None => Err(diagnostics),
    }
}

fn run(request: &Request, headers: &mut Headers, log: &mut String) -> Option<Vec<u32>> {
    let (name, text) = headers.includer.shader();
    let mut preamble = String::from(INCLUDE_EXTENSION);
    for (name, value) in &request.options.defines {
        preamble += &format!("#define {name} {value}\n");
    }
    let (code, preamble) = (c_string(&text), c_string(&preamble));
    let second_preamble = c_string(INCLUDE_EXTENSION);
    let input = input(request, &code, headers);

    // SAFETY: `input`, the strings and `headers` outlive the shader, which outlives the program.
    // Each call gets objects that the library made, in the order that it asks for.
    unsafe {
        let shader = Owned(sys::glslang_shader_create(&input), sys::glslang_shader_delete);
        sys::glslang_shader_set_preamble(shader.0, preamble.as_ptr());
        // Parsing preprocesses too, but only the separate pass can follow includes.
        let mut is_valid = true;
        if scan::may_have_directive(&text, &["include"]) {
            is_valid = sys::glslang_shader_preprocess(shader.0, &input) != 0;
            let expanded = repair(&string(sys::glslang_shader_get_preprocessed_code(shader.0)));
            sys::glslang_shader_set_preprocessed_code(shader.0, c_string(&expanded).as_ptr());
            // Defining the macros again would bring back those that the source undefines.
            sys::glslang_shader_set_preamble(shader.0, second_preamble.as_ptr());
        } else {
            sys::glslang_shader_set_preprocessed_code(shader.0, code.as_ptr());
        }
        is_valid = is_valid && sys::glslang_shader_parse(shader.0, &input) != 0;
        *log += &string(sys::glslang_shader_get_info_log(shader.0));
        if !is_valid {
            return None;
        }

        let program = Owned(sys::glslang_program_create(), sys::glslang_program_delete);
        sys::glslang_program_add_shader(program.0, shader.0);
        let is_linked = sys::glslang_program_link(program.0, input.messages.0) != 0;
        *log += &string(sys::glslang_program_get_info_log(program.0));
        if !is_linked {
            return None;
        }

        // All zeros are `false` and null, which is how the C interface starts these options.
        let mut options: sys::glslang_spv_options_t = std::mem::zeroed();
        options.disable_optimizer = true;
        options.generate_debug_info = request.options.debug_info == Some(true);
        if options.generate_debug_info {
            sys::glslang_program_set_source_file(program.0, input.stage, c_string(&name).as_ptr());
            sys::glslang_program_add_source_text(program.0, input.stage, code.as_ptr(), text.len());
        }
        sys::glslang_program_SPIRV_generate_with_options(program.0, input.stage, &mut options);
        *log += &string(sys::glslang_program_SPIRV_get_messages(program.0))
            .replace("Missing functionality: ", "error: glslang cannot compile this yet: ");
        let mut words = vec![0; sys::glslang_program_SPIRV_get_size(program.0)];
        sys::glslang_program_SPIRV_get(program.0, words.as_mut_ptr());
        Some(words).filter(|words| !words.is_empty())
    }
}

/// Makes the preprocessor's output mean what its input did. It copies the preamble's `#extension`
/// in front of `#version`, and runs the words of a pragma together.
fn repair(expanded: &str) -> String {
    let mut text = expanded.strip_prefix(INCLUDE_EXTENSION).unwrap_or(expanded).to_string();
    for pragma in scan::directives(&text, &["pragma", "STDGLinvariant"]).iter().rev() {
        text.insert(pragma.words_end - "invariant".len(), ' ');
    }
    text
}

fn input(request: &Request, code: &CStr, headers: &mut Headers) -> sys::glslang_input_t {
    use sys::glslang_messages_t as Messages;
    use sys::glslang_target_client_version_t as Vulkan;
    use sys::glslang_target_language_version_t as Spirv;
    let (client_version, target_language_version) = match request.options.target.unwrap_or_default()
    {
        Target::Vulkan1_0 => (Vulkan::Vulkan1_0, Spirv::SPIRV1_0),
        Target::Vulkan1_1 => (Vulkan::Vulkan1_1, Spirv::SPIRV1_3),
        Target::Vulkan1_2 => (Vulkan::Vulkan1_2, Spirv::SPIRV1_5),
        Target::Vulkan1_3 => (Vulkan::Vulkan1_3, Spirv::SPIRV1_6),
        Target::Vulkan1_4 => (Vulkan::Vulkan1_4, Spirv::SPIRV1_6),
    };
    sys::glslang_input_t {
        language: sys::glslang_source_t::GLSL,
        stage: stage(request.stage.unwrap_or(Stage::Vertex)),
        client: sys::glslang_client_t::Vulkan,
        client_version,
        target_language: sys::glslang_target_language_t::SPIRV,
        target_language_version,
        code: code.as_ptr(),
        // This is also the value of the macro `VULKAN`.
        default_version: 100,
        default_profile: sys::glslang_profile_t::None,
        force_default_version_and_profile: 0,
        forward_compatible: 0,
        messages: Messages::SPV_RULES | Messages::VULKAN_RULES | Messages::CASCADING_ERRORS,
        resource: &limits::LIMITS,
        callbacks: sys::glsl_include_callbacks_t {
            include_system: Some(include::<false>),
            include_local: Some(include::<true>),
            free_include_result: Some(release),
        },
        callbacks_ctx: ptr::from_mut(headers).cast(),
    }
}

fn stage(stage: Stage) -> sys::glslang_stage_t {
    use sys::glslang_stage_t as Native;
    match stage {
        Stage::Vertex => Native::Vertex,
        Stage::TessellationControl => Native::TesselationControl,
        Stage::TessellationEvaluation => Native::TesselationEvaluation,
        Stage::Geometry => Native::Geometry,
        Stage::Task => Native::Task,
        Stage::Mesh => Native::Mesh,
        Stage::Fragment => Native::Fragment,
        Stage::Compute => Native::Compute,
        Stage::RayGeneration => Native::RayGeneration,
        Stage::Intersection => Native::Intersect,
        Stage::AnyHit => Native::AnyHit,
        Stage::ClosestHit => Native::ClosestHit,
        Stage::Miss => Native::Miss,
        Stage::Callable => Native::Callable,
    }
}

/// What the include callbacks work on.
struct Headers<'a> {
    includer: Includer<'a>,
    /// The names and texts that the library has pointers to.
    served: Vec<(CString, Arc<str>)>,
}

unsafe extern "C" fn include<const IS_QUOTED: bool>(
    context: *mut c_void,
    name: *const c_char,
    _from: *const c_char,
    depth: usize,
) -> *mut sys::glsl_include_result_t {
    // SAFETY: `context` is the `Headers` of `run`, which does not touch it meanwhile, and `name` is
    // a C string.
    let (headers, name) = unsafe { (&mut *context.cast::<Headers>(), string(name)) };
    let Some((name, text)) = headers.includer.include(&name, IS_QUOTED, depth) else {
        return ptr::null_mut();
    };
    headers.served.push((c_string(&name), text));
    let (name, text) = &headers.served[headers.served.len() - 1];
    Box::into_raw(Box::new(sys::glsl_include_result_t {
        header_name: name.as_ptr(),
        header_data: text.as_ptr().cast(),
        header_length: text.len(),
    }))
}

unsafe extern "C" fn release(_: *mut c_void, result: *mut sys::glsl_include_result_t) -> c_int {
    // SAFETY: the library hands back each box of `include` once.
    drop(unsafe { Box::from_raw(result) });
    0
}

/// An object of the library, and the function that deletes it.
struct Owned<T>(*mut T, unsafe extern "C" fn(*mut T));

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: nothing else deletes it.
        unsafe { self.1(self.0) }
    }
}

/// Sources and options have been checked for NUL.
fn c_string(text: &str) -> CString {
    CString::new(text).unwrap_or_default()
}

/// # Safety
///
/// `text` is null or a C string.
unsafe fn string(text: *const c_char) -> String {
    if text.is_null() {
        return String::new();
    }
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(text) }.to_string_lossy().into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_identity_is_the_version_that_cargo_must_pick() {
        let (name, version) = super::IDENTITY.split_once(' ').unwrap();
        let requirement = format!("{name} = {{ version = \"={version}\"");
        assert!(include_str!("../../Cargo.toml").contains(&requirement));
    }
}
