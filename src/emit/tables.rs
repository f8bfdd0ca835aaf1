//! Prints the data behind each `Shader` and `Pipeline`. Equal data is printed once.

use super::code::{Code, optional, put, slice};
use super::wgpu::tables as wgpu;
use crate::ir::{self, Scalar, Stage};
use crate::unit::Unit;
use crate::{link, lower};
use std::collections::BTreeMap;
use std::fmt::Write;

/// The constants of the private module `_tables`, which has all support types in scope.
#[derive(Default)]
pub(super) struct Tables {
    /// The name of each value.
    names: BTreeMap<String, String>,
    counts: BTreeMap<&'static str, usize>,
    /// The name, the type and the parts of each.
    constants: Vec<(String, &'static str, Value)>,
}

struct Value {
    start: String,
    parts: Vec<String>,
    end: &'static str,
}

impl Tables {
    pub fn print(&self, code: &mut Code) {
        put!(code, "use super::_support::*;");
        code.gap();
        for (name, ty, Value { start, parts, end }) in &self.constants {
            if *ty == "Layout" {
                put!(code, "/// The pipeline's descriptor sets and push constants.");
            } else if *ty == "SetLayout" {
                put!(code, "/// The layout of a descriptor set.");
            }
            code.list(&format!("pub const {name}: {ty} = {start}"), parts, end);
        }
    }

    fn constant(&mut self, prefix: &'static str, ty: &'static str, value: Value) -> String {
        let name =
            self.names.entry(format!("{ty}{}", value.parts.join(","))).or_insert_with(|| {
                let count = self.counts.entry(prefix).or_default();
                *count += 1;
                let name = format!("{prefix}_{count}");
                self.constants.push((name.clone(), ty, value));
                name
            });
        name.clone()
    }

    pub fn structure(
        &mut self,
        prefix: &'static str,
        ty: &'static str,
        parts: Vec<String>,
    ) -> String {
        self.constant(prefix, ty, Value { start: format!("{ty} {{"), parts, end: "};" })
    }

    pub fn slice(&mut self, prefix: &'static str, ty: &'static str, parts: Vec<String>) -> String {
        self.constant(prefix, ty, Value { start: "&[".into(), parts, end: "];" })
    }

    /// A `Shader` with all but its path and its code.
    pub fn interface(&mut self, unit: &Unit, for_wgpu: Option<&link::wgpu::Shader>) -> String {
        let entry = &unit.entry;
        let mut parts = vec![format!("stage: Stage::{:?}", entry.stage)];
        if entry.name != "main" {
            parts.push(format!("entry_point: {:?}", entry.name));
        }
        if !entry.bindings.is_empty() {
            let bindings: Vec<String> =
                entry.bindings.iter().map(|one| self.binding(one, one.count)).collect();
            parts.push(format!("bindings: {}", slice(bindings)));
        }
        if let Some(push) = &entry.push_constants {
            let range = link::PushRange {
                offset: push.offset,
                size: push.size,
                stages: entry.stage.flag(),
            };
            parts.push(format!("push_constants: Some({})", push_range(&range)));
        }
        if !entry.spec_constants.is_empty() {
            let constants = entry.spec_constants.iter().map(spec_constant).collect();
            parts.push(format!(
                "spec_constants: {}",
                self.slice("CONSTANTS", "&[SpecConstant]", constants)
            ));
        }
        if entry.stage == Stage::Vertex && !entry.inputs.is_empty() {
            let inputs = entry.inputs.iter().map(|ir::Varying { name, location, ty, .. }| {
                format!(
                    "VertexInput {{ name: {name:?}, location: {location}, locations: {} }}",
                    ty.locations()
                )
            });
            parts.push(format!(
                "vertex_inputs: {}",
                self.slice("INPUTS", "&[VertexInput]", inputs.collect())
            ));
        }
        if let Some(workgroup) = unit.known_workgroup_size() {
            parts.push(format!("workgroup_size: Some({workgroup:?})"));
        }
        if entry.memory.local.bytes > 0 {
            parts.push(format!("shared_memory: {}", entry.memory.local.bytes));
        }
        parts.push(format!("requirements: &{}", self.requirements(&entry.requirements)));
        parts.extend(for_wgpu.and_then(|shader| wgpu::of_shader(self, shader)));
        parts.push("..Shader::BLANK".into());
        self.structure("INTERFACE", "Shader", parts)
    }

    /// A `Pipeline` with all but its name and its stages.
    pub fn pipeline(&mut self, pipeline: &link::Pipeline) -> String {
        let buffers = pipeline.vertex_buffers.iter().enumerate().map(|(binding, buffer)| {
            let attributes = buffer.fields.iter().flat_map(|field| &field.attributes).map(|attribute| {
                let (location, offset, format) = (attribute.location, attribute.offset, self.format(attribute.format));
                format!("VertexAttribute {{ location: {location}, offset: {offset}, format: {format} }}")
            });
            let attributes = attributes.collect();
            let parts = vec![
                format!("binding: {binding}"),
                format!("stride: {}", buffer.stride),
                format!("is_per_instance: {}", buffer.is_per_instance),
                format!("attributes: {}", self.slice("ATTRIBUTES", "&[VertexAttribute]", attributes)),
            ];
            self.structure("VERTEX_BUFFER", "VertexBuffer", parts)
        });
        let buffers = slice(buffers.collect::<Vec<_>>());
        let mut parts = vec![
            "name: \"\"".into(),
            "stages: &[]".into(),
            format!("bind_point: BindPoint::{:?}", pipeline.bind_point),
            format!("layout: &{}", self.layout(&pipeline.layout)),
            format!("vertex_buffers: {buffers}"),
            format!("requirements: &{}", self.requirements(&pipeline.requirements)),
        ];
        parts.extend(wgpu::of_pipeline(self, pipeline));
        self.structure("PIPELINE", "Pipeline", parts)
    }

    pub fn layout(&mut self, layout: &link::Layout) -> String {
        let sets: Vec<String> = layout.sets.iter().map(|set| self.set(set)).collect();
        let pool_sizes = lower::pool_sizes(layout).into_iter().map(|lower::PoolSize { kind, is_dynamic, count }| {
            format!("PoolSize {{ kind: DescriptorKind::{kind:?}, is_dynamic: {is_dynamic}, count: {count} }}")
        });
        let mut parts = vec![
            format!("sets: {}", slice(sets)),
            format!("push_ranges: {}", slice(layout.push_ranges.iter().map(push_range))),
            format!("pool_sizes: {}", self.slice("POOL", "&[PoolSize]", pool_sizes.collect())),
        ];
        parts.extend(wgpu::of_layout(layout));
        self.structure("LAYOUT", "Layout", parts)
    }

    pub fn set(&mut self, set: &link::Set) -> String {
        let bindings = set.slots.iter().map(|slot| {
            let mut parts = vec![
                format!("resource: {}", self.binding(&slot.binding, slot.count)),
                format!("stages: StageFlags({:#x})", slot.stages),
            ];
            parts.extend(slot.is_dynamic.then(|| "is_dynamic: true".into()));
            parts
                .extend(slot.has_immutable_samplers.then(|| "has_immutable_samplers: true".into()));
            parts.extend((slot.flags != 0).then(|| format!("flags: {:#x}", slot.flags)));
            parts.push("..SetBinding::BLANK".into());
            self.structure("SLOT", "SetBinding", parts)
        });
        let bindings = slice(bindings.collect::<Vec<_>>());
        let mut parts = vec![
            format!("set: {}", set.number),
            format!("bindings: {bindings}"),
            format!("is_push: {}", set.is_push),
        ];
        parts.extend(wgpu::of_set(self, set));
        self.structure("SET", "SetLayout", parts)
    }

    fn binding(&mut self, binding: &ir::Binding, count: Option<u32>) -> String {
        let mut parts = vec![
            format!("set: {}", binding.set),
            format!("binding: {}", binding.binding),
            format!("name: {:?}", binding.name),
            format!("kind: DescriptorKind::{:?}", binding.kind),
        ];
        parts.extend((count != Some(1)).then(|| format!("count: {count:?}")));
        parts.extend(
            (binding.access != ir::Access::ReadOnly)
                .then(|| format!("access: Access::{:?}", binding.access)),
        );
        parts.extend((!binding.is_used).then(|| "is_used: false".into()));
        parts.extend(binding.min_size().map(|size| format!("min_size: Some({size})")));
        parts.extend(binding.image.map(|image| format!("image: Some({})", self.image(image))));
        parts.extend(binding.is_comparison.then(|| "is_comparison: true".into()));
        parts.extend(
            binding
                .input_attachment_index
                .map(|index| format!("input_attachment_index: Some({index})")),
        );
        parts.push("..Binding::BLANK".into());
        self.structure("BINDING", "Binding", parts)
    }

    fn image(&mut self, image: ir::Image) -> String {
        let parts = vec![
            format!("dimension: Dimension::{:?}", image.dimension),
            format!("arrayed: {}", image.arrayed),
            format!("multisampled: {}", image.multisampled),
            format!("depth: {}", image.depth),
            format!("sampled_type: Scalar::{:?}", image.sampled_type),
            format!("format: {}", optional(image.format.map(|format| self.format(format)))),
        ];
        self.structure("IMAGE", "Image", parts)
    }

    fn format(&mut self, format: ir::Format) -> String {
        let parts = vec![format!("raw: {}", format as i32), format!("name: {:?}", format.name())];
        self.structure("FORMAT", "Format", parts)
    }

    pub fn requirements(&mut self, needs: &ir::Requirements) -> String {
        let properties = needs
            .properties
            .iter()
            .map(|property| format!("({:?}, {:?})", property.name, property.value));
        let parts = vec![
            format!("api_version: {:?}", needs.api_version),
            format!(
                "extensions: {}",
                slice(needs.extensions.iter().map(|name| format!("c{name:?}")))
            ),
            format!(
                "features: {}",
                slice(needs.features.iter().map(|feature| format!("{:?}", feature.name)))
            ),
            format!("properties: {}", slice(properties)),
        ];
        self.structure("REQUIREMENTS", "Requirements", parts)
    }
}

fn push_range(link::PushRange { offset, size, stages }: &link::PushRange) -> String {
    format!("PushRange {{ offset: {offset}, size: {size}, stages: StageFlags({stages:#x}) }}")
}

fn spec_constant(ir::SpecConstant { id, name, default, .. }: &ir::SpecConstant) -> String {
    let mut text = format!(
        "SpecConstant {{ id: {id:?}, name: {name:?}, scalar: Scalar::{:?}, ",
        default.scalar
    );
    _ = match (default.scalar, default.as_float()) {
        (Scalar::Bool, _) => write!(text, "default: Value::Bool({default})"),
        (Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::I64, _) => {
            write!(text, "default: Value::Int({default})")
        }
        (Scalar::U8 | Scalar::U16 | Scalar::U32 | Scalar::U64, _) => {
            write!(text, "default: Value::Uint({default})")
        }
        (_, Some(float)) if float.is_finite() => write!(text, "default: Value::Float({float:?})"),
        (_, Some(float)) => {
            write!(text, "default: Value::Float(f64::from_bits({:#x}))", float.to_bits())
        }
        (_, None) => write!(text, "default: Value::Bits({default})"),
    };
    text + " }"
}
