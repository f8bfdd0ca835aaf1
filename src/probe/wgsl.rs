//! What wgpu asks of a whole WGSL file. It reads the text, so it sees the declarations that no entry
//! point uses, and that no binary has.

use super::Findings;
use crate::scan::without_comments;
use std::collections::BTreeSet;

/// The feature behind each name that `enable` takes.
const EXTENSIONS: [(&str, &str); 17] = [
    ("clip_distances", "CLIP_DISTANCES"),
    ("draw_index", "SHADER_DRAW_INDEX"),
    ("dual_source_blending", "DUAL_SOURCE_BLENDING"),
    ("f16", "SHADER_F16"),
    ("primitive_index", "PRIMITIVE_INDEX"),
    ("subgroups", "SUBGROUP"),
    ("wgpu_binding_array", "TEXTURE_BINDING_ARRAY"),
    ("wgpu_cooperative_matrix", "EXPERIMENTAL_COOPERATIVE_MATRIX"),
    ("wgpu_debug_printf", "DEBUG_PRINTF"),
    ("wgpu_f64", "SHADER_F64"),
    ("wgpu_int16", "SHADER_I16"),
    ("wgpu_mesh_shader", "EXPERIMENTAL_MESH_SHADER"),
    ("wgpu_per_vertex", "SHADER_PER_VERTEX"),
    ("wgpu_ray_query", "EXPERIMENTAL_RAY_QUERY"),
    ("wgpu_ray_query_vertex_return", "EXPERIMENTAL_RAY_HIT_VERTEX_RETURN"),
    ("wgpu_ray_tracing_invocation_reorder", "EXPERIMENTAL_RAY_TRACING_INVOCATION_REORDER"),
    ("wgpu_ray_tracing_pipeline", "EXPERIMENTAL_RAY_TRACING_PIPELINES"),
];

#[derive(Default)]
pub(super) struct Source {
    features: BTreeSet<&'static str>,
    groups: u32,
    /// These two hold aliases as well as variables.
    atomic_textures: BTreeSet<String>,
    vertex_returns: BTreeSet<String>,
}

impl Source {
    pub fn scan(text: &str) -> Self {
        let code = without_comments(text);
        let mut source = Self::default();
        let mut declarations = Vec::new();
        for statement in global_statements(&code) {
            let words = statement.split(|c: char| c != '_' && !c.is_alphanumeric());
            let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
            if let ["enable", names @ ..] = &words[..] {
                let enabled = EXTENSIONS.iter().filter(|(name, _)| names.contains(name));
                source.features.extend(enabled.map(|(_, feature)| feature));
            } else if let Some(at) = words.iter().position(|&w| w == "var" || w == "alias") {
                source.declaration(&words[..at], &words[at + 1..]);
                declarations.push(words[at + 1..].to_vec());
            }
        }
        for names in [&mut source.atomic_textures, &mut source.vertex_returns] {
            let mut pending: Vec<String> = names.iter().cloned().collect();
            while let Some(alias) = pending.pop() {
                for words in &declarations {
                    if let [name, ty @ ..] = &words[..]
                        && ty.contains(&alias.as_str())
                        && names.insert((*name).into())
                    {
                        pending.push((*name).into());
                    }
                }
            }
        }
        source
    }

    /// `words` follow the keyword: an address space or a name, and then the rest.
    fn declaration(&mut self, attributes: &[&str], words: &[&str]) {
        let [first, rest @ ..] = words else { return };
        for pair in attributes.windows(2) {
            if let ("group", Ok(number)) = (pair[0], pair[1].parse::<u32>()) {
                self.groups = self.groups.max(number.saturating_add(1));
            }
        }
        let is_storage_texture = rest.iter().any(|word| word.starts_with("texture_storage_"));
        let is_atomic = is_storage_texture && rest.contains(&"atomic");
        if is_atomic {
            self.atomic_textures.insert((*first).into());
        }
        if rest.contains(&"vertex_return") {
            self.vertex_returns.insert((*first).into());
        }
        let features = [
            (*first == "immediate", "IMMEDIATES"),
            (rest.contains(&"texture_external"), "EXTERNAL_TEXTURE"),
            (attributes.contains(&"coherent"), "MEMORY_DECORATION_COHERENT"),
            (attributes.contains(&"volatile"), "MEMORY_DECORATION_VOLATILE"),
            (is_atomic, "TEXTURE_ATOMIC"),
        ];
        self.features.extend(features.iter().filter(|row| row.0).map(|row| row.1));
    }

    /// Adds what holds for one entry point, whose binary has these notes.
    pub fn add(&self, notes: &str, findings: &mut Findings) {
        findings.features.extend(&self.features);
        findings.declared_groups = self.groups;
        findings.atomic_textures.clone_from(&self.atomic_textures);
        findings.vertex_returns.clone_from(&self.vertex_returns);
        for line in notes.lines() {
            let words: Vec<&str> = line.splitn(6, [' ', ',']).collect();
            if let ["struct", name, size, ..] = words[..] {
                findings.struct_sizes.extend(size.parse().ok().map(|size| (name.into(), size)));
            }
        }
    }
}

/// What ends with a semicolon outside all braces.
fn global_statements(code: &str) -> Vec<&str> {
    let bytes = code.as_bytes();
    let (mut statements, mut start, mut depth, mut at) = (Vec::new(), 0, 0_usize, 0);
    while at < bytes.len() {
        match bytes[at] {
            b'{' => depth += 1,
            b'}' => (depth, start) = (depth.saturating_sub(1), at + 1),
            b';' if depth == 0 => {
                statements.push(&code[start..at]);
                start = at + 1;
            }
            _ => {}
        }
        at += 1;
    }
    statements
}
