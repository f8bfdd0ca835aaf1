//! What the reader needs to know of SPIR-V's grammar.

use super::bodies::{COMPARED, SAMPLED};
use spirv::Op::{self, *};

/// The first opcode that is not in the core specification.
const FIRST_EXTENSION: u32 = 4096;
const END: usize = usize::MAX;

/// The range of an instruction's words that can name a variable. No literal is within it.
pub(super) fn pointer_operands(op: Op) -> (usize, usize) {
    match op {
        Load | AccessChain | InBoundsAccessChain | PtrAccessChain | InBoundsPtrAccessChain => {
            (3, 4)
        }
        ArrayLength | ImageTexelPointer | CopyObject | Bitcast | ConvertPtrToU => (3, 4),
        Store | CopyMemory | CopyMemorySized => (1, 3),
        ReturnValue | AtomicStore => (1, 2),
        FunctionCall | Variable | UntypedVariableKHR => (4, END),
        Select | Phi | PtrEqual | PtrNotEqual | PtrDiff | CompositeConstruct => (3, END),
        CompositeInsert | UntypedArrayLengthKHR => (3, 5),
        TensorReadARM | CooperativeMatrixLoadKHR | CooperativeMatrixLoadNV => (3, 4),
        CooperativeMatrixLoadTensorNV | CooperativeVectorLoadNV | RawAccessChainNV => (3, 4),
        TensorWriteARM | CooperativeMatrixStoreKHR | CooperativeMatrixStoreNV => (1, 2),
        CooperativeMatrixStoreTensorNV | CooperativeVectorStoreNV => (1, 2),
        CooperativeVectorMatrixMulNV | CooperativeVectorMatrixMulAddNV => (3, 11),
        SDot | UDot | SUDot | SDotAccSat | UDotAccSat | SUDotAccSat => (0, 0),
        CooperativeMatrixMulAddKHR | CooperativeMatrixReduceNV => (0, 0),
        ExtInstWithForwardRefsKHR => (0, 0),
        _ => match kind_of(op) {
            Kind::Atomic => (3, 4),
            Kind::Other if op as u32 >= FIRST_EXTENSION => (1, END),
            _ => (0, 0),
        },
    }
}

/// The instructions that bear on requirements, scopes and samplers.
pub(super) enum Kind {
    /// Reads an image through a sampler, and so gives both these marks.
    Sample(u32),
    ControlBarrier,
    MemoryBarrier,
    Clock,
    Atomic,
    /// A group operation whose first operand is its scope.
    Group,
    Other,
}

pub(super) fn kind_of(op: Op) -> Kind {
    let within = |first: Op, last: Op| op as u32 >= first as u32 && op as u32 <= last as u32;
    match op {
        ImageSampleImplicitLod
        | ImageSampleExplicitLod
        | ImageSampleProjImplicitLod
        | ImageSampleProjExplicitLod
        | ImageGather
        | ImageQueryLod
        | ImageSparseSampleImplicitLod
        | ImageSparseSampleExplicitLod
        | ImageSparseSampleProjImplicitLod
        | ImageSparseSampleProjExplicitLod
        | ImageSparseGather
        | ImageSampleFootprintNV
        | ImageSampleWeightedQCOM
        | ImageBoxFilterQCOM => Kind::Sample(SAMPLED),
        ImageSampleDrefImplicitLod
        | ImageSampleDrefExplicitLod
        | ImageSampleProjDrefImplicitLod
        | ImageSampleProjDrefExplicitLod
        | ImageDrefGather
        | ImageSparseSampleDrefImplicitLod
        | ImageSparseSampleDrefExplicitLod
        | ImageSparseSampleProjDrefImplicitLod
        | ImageSparseSampleProjDrefExplicitLod
        | ImageSparseDrefGather => Kind::Sample(SAMPLED | COMPARED),
        ControlBarrier | ControlBarrierArriveINTEL | ControlBarrierWaitINTEL => {
            Kind::ControlBarrier
        }
        MemoryBarrier => Kind::MemoryBarrier,
        ReadClockKHR => Kind::Clock,
        AtomicFAddEXT | AtomicFMinEXT | AtomicFMaxEXT => Kind::Atomic,
        GroupNonUniformRotateKHR => Kind::Group,
        _ if (op as u32) < AtomicLoad as u32 => Kind::Other,
        _ if within(AtomicLoad, AtomicXor) => Kind::Atomic,
        _ if within(GroupAll, GroupSMax)
            || within(GroupNonUniformElect, GroupNonUniformQuadSwap)
            || within(GroupIAddNonUniformAMD, GroupSMaxNonUniformAMD)
            || within(GroupIMulKHR, GroupLogicalXorKHR) =>
        {
            Kind::Group
        }
        _ => Kind::Other,
    }
}
