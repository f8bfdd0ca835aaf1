//! Works out what a device must have. Numbers in comments are those of Vulkan's valid usage rules.
//!
//! Capabilities, extensions and block layouts bind the whole module, since a device takes or
//! refuses it whole. The rest follows from what each entry point does.

mod capabilities;
mod extensions;
mod needs;
mod stage;

pub(super) use needs::Needs;
pub(super) use stage::of_entry_point;

use super::bodies::{Atomic, Bodies};
use super::layout::Breaks;
use super::module::Module;
use crate::ir::Scalar;
use capabilities::CAPABILITIES;
use extensions::SPIRV_EXTENSIONS;
use needs::{Demand::*, Source::*};
use spirv::{Capability, Op, StorageClass};

/// Capabilities that declare another, which has a feature of its own.
const IMPLIED: [(Capability, Capability); 8] = {
    use Capability::*;
    [
        (Int64Atomics, Int64),
        (TessellationPointSize, Tessellation),
        (GeometryPointSize, Geometry),
        (ImageCubeArray, SampledCubeArray),
        (VariablePointers, VariablePointersStorageBuffer),
        (UniformAndStorageBuffer16BitAccess, StorageBuffer16BitAccess),
        (UniformAndStorageBuffer8BitAccess, StorageBuffer8BitAccess),
        (WorkgroupMemoryExplicitLayout8BitAccessKHR, WorkgroupMemoryExplicitLayoutKHR),
    ]
};

pub(super) fn of_module(module: &Module, bodies: &Bodies, breaks: Breaks) -> Needs {
    let mut needs = Needs::default();
    needs.add(Core(vulkan_minor(module)), Nothing);
    for name in module.extensions.iter().filter_map(|name| name.strip_prefix("SPV_")) {
        if let Ok(row) = SPIRV_EXTENSIONS.binary_search_by_key(&name, |row| row.0) {
            needs.add(Ext(SPIRV_EXTENSIONS[row].1), Nothing);
        }
    }
    for &capability in &module.capabilities {
        declared(&mut needs, module, bodies, capability);
        for (_, implied) in IMPLIED.iter().filter(|pair| pair.0 == capability) {
            needs.capability(*implied);
        }
    }
    // There is nothing to trace without it, though neither capability asks for it.
    let traces = [Capability::RayQueryKHR, Capability::RayTracingKHR];
    if traces.iter().any(|capability| module.capabilities.contains(capability)) {
        let feature = Feature("accelerationStructure", "AccelerationStructureFeaturesKHR");
        needs.add(Ext("KHR_acceleration_structure"), feature);
    }
    bodies.atomics.iter().for_each(|atomic| of_atomic(&mut needs, atomic));
    for scalar in &bodies.fused {
        let feature = format!("shaderFmaFloat{}", scalar.size() * 8);
        needs.add(Ext("KHR_shader_fma"), Feature(&feature, "ShaderFmaFeaturesKHR"));
    }
    of_layout(&mut needs, breaks);
    needs
}

/// The lowest version of Vulkan 1 that takes the module's version of SPIR-V.
fn vulkan_minor(module: &Module) -> u8 {
    match module.version {
        (0, _) | (1, 0) => 0,
        (1, 1..=3) => 1,
        (1, 4..=5) => 2,
        (1, 6) => 3,
        _ => 4,
    }
}

impl Needs {
    /// Of several alternatives it takes the one whose extension is needed anyway.
    fn capability(&mut self, capability: Capability) {
        let start = CAPABILITIES.partition_point(|row| (row.0 as u32) < capability as u32);
        let mut rows = CAPABILITIES[start..].iter().take_while(|row| row.0 == capability);
        let at_hand = rows.clone().find(|row| self.has_extension(row.1));
        if let Some(&(_, source, demand)) = at_hand.or_else(|| rows.next()) {
            self.add(source, demand);
        }
    }
}

/// Where any of several features allows a capability, its use decides, if it has one.
fn declared(needs: &mut Needs, module: &Module, bodies: &Bodies, capability: Capability) {
    use Capability::*;
    use Scalar::{F16, F32, F64, I64, U64};
    let has_atomic = |ops: &[Op], scalars: &[Scalar]| {
        let is_of_op = |atomic: &Atomic| ops.is_empty() || ops.contains(&atomic.op);
        bodies.atomics.iter().any(|atomic| is_of_op(atomic) && scalars.contains(&atomic.scalar))
    };
    let (add, min_max) = (&[Op::AtomicFAddEXT], &[Op::AtomicFMinEXT, Op::AtomicFMaxEXT]);
    let is_settled = match capability {
        Int64Atomics => has_atomic(&[], &[I64, U64]),
        AtomicFloat16AddEXT => has_atomic(add, &[F16]),
        AtomicFloat32AddEXT => has_atomic(add, &[F32]),
        AtomicFloat64AddEXT => has_atomic(add, &[F64]),
        AtomicFloat16MinMaxEXT => has_atomic(min_max, &[F16]),
        AtomicFloat32MinMaxEXT => has_atomic(min_max, &[F32]),
        AtomicFloat64MinMaxEXT => has_atomic(min_max, &[F64]),
        FMAKHR => !bodies.fused.is_empty(),
        // Each entry point's stage and modes choose among these.
        FragmentShadingRateKHR | DenormPreserve | DenormFlushToZero => true,
        SignedZeroInfNanPreserve | RoundingModeRTE | RoundingModeRTZ => true,
        // From Vulkan 1.3 each format says this for itself.
        StorageImageReadWithoutFormat | StorageImageWriteWithoutFormat => vulkan_minor(module) >= 3,
        // The extension for Vulkan 1.0 has no feature.
        DrawParameters if vulkan_minor(module) == 0 => {
            needs.add(Ext("KHR_shader_draw_parameters"), Nothing);
            true
        }
        _ => false,
    };
    if !is_settled {
        needs.capability(capability);
    }
}

fn of_atomic(needs: &mut Needs, atomic: &Atomic) {
    let memory = match atomic.class {
        StorageClass::Image => "Image",
        StorageClass::Workgroup | StorageClass::TaskPayloadWorkgroupEXT => "Shared",
        _ => "Buffer",
    };
    let operation = match atomic.op {
        Op::AtomicFAddEXT => "AtomicAdd",
        Op::AtomicFMinEXT | Op::AtomicFMaxEXT => "AtomicMinMax",
        _ => "Atomics",
    };
    let (extension, structure) = match (atomic.scalar, memory, operation) {
        (Scalar::I64 | Scalar::U64, "Image", _) => {
            ("EXT_shader_image_atomic_int64", "ShaderImageAtomicInt64FeaturesEXT")
        }
        (Scalar::I64 | Scalar::U64, ..) => ("KHR_shader_atomic_int64", "ShaderAtomicInt64Features"),
        (Scalar::F16, ..) | (Scalar::F32 | Scalar::F64, _, "AtomicMinMax") => {
            ("EXT_shader_atomic_float2", "ShaderAtomicFloat2FeaturesEXT")
        }
        (Scalar::F32 | Scalar::F64, ..) => {
            ("EXT_shader_atomic_float", "ShaderAtomicFloatFeaturesEXT")
        }
        _ => return,
    };
    let number = if matches!(atomic.scalar, Scalar::I64 | Scalar::U64) { "Int" } else { "Float" };
    let feature = format!("shader{memory}{number}{}{operation}", atomic.scalar.size() * 8);
    needs.add(Ext(extension), Feature(&feature, structure));
}

/// No capability shows these. Scalar layout allows all that the other two do.
fn of_layout(needs: &mut Needs, breaks: Breaks) {
    if breaks.base {
        let feature = Feature("scalarBlockLayout", "ScalarBlockLayoutFeatures");
        return needs.add(Ext("EXT_scalar_block_layout"), feature);
    }
    if breaks.extended {
        let feature = Feature("uniformBufferStandardLayout", "UniformBufferStandardLayoutFeatures");
        needs.add(Ext("KHR_uniform_buffer_standard_layout"), feature);
    }
    if breaks.strict {
        needs.add(Ext("KHR_relaxed_block_layout"), Nothing);
    }
}
