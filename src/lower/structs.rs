//! Names the fields and gaps of a struct, and relates it to other structs.

use super::model::{Field, Purpose, Repr, Slot, Struct, StructId, Ty};
use super::names::{Case, Namer, Wanted, bare};
use crate::ir::{self, Type};
use crate::sort::Order;
use std::collections::BTreeMap;

/// What a getter must not hide: the struct's own functions, and those of its traits.
const METHODS: [&str; 15] = [
    "new",
    "as_bytes",
    "push_bytes",
    "size_for",
    "write_to",
    "read_from",
    "info",
    "clone",
    "default",
    "eq",
    "ne",
    "fmt",
    "from",
    "into",
    "zeroed",
];

/// The most layouts of one struct that get `From` between them, since each pair takes an impl.
const MOST_RELATIVES: usize = 16;

/// `reprs` has the index and the type of each member, in the order of their offsets.
pub(super) fn define(
    ty: &ir::Struct,
    mut reprs: Vec<(usize, Repr)>,
    size: u64,
    packing: Option<u64>,
    purpose: Purpose,
) -> Struct {
    let wanted = ty.members.iter().map(|member| Wanted {
        spelling: member.name.clone(),
        hint: format!("at_{}", member.offset),
    });
    let mut namer = Namer::new(Case::Snake, &[]);
    let names = namer.name_all(&wanted.collect::<Vec<_>>());
    let order: Vec<usize> = reprs.iter().map(|(index, _)| *index).collect();
    reprs.order_by_key(|(index, _)| *index);

    let mut methods = Namer::new(Case::Snake, &METHODS);
    let fields = ty.members.iter().zip(names).zip(reprs).map(|((member, name), (_, repr))| {
        let hint = format!("at_{}", member.offset);
        let is_runtime_array = matches!(&member.ty, Type::Array(array) if array.len.is_none());
        let has_accessors = repr.conversion.is_some() && !is_runtime_array;
        Field {
            // A parameter with capitals, or with no case at all, could be taken for a constant.
            parameter: match name.contains(char::is_uppercase) || !name.contains(char::is_lowercase)
            {
                true => namer.name(&name, &hint),
                false => name.clone(),
            },
            declaration: format!("{} {}", member.ty, member.name).trim_end().into(),
            offset: member.offset.into(),
            accessors: has_accessors.then(|| {
                let getter = methods.name(bare(&name), &hint);
                (getter, methods.name(&format!("set_{}", bare(&name)), &hint))
            }),
            name,
            repr,
            is_runtime_array,
        }
    });
    let fields: Vec<Field> = fields.collect();

    let (mut slots, mut end) = (Vec::new(), 0);
    for next in order.into_iter().map(Some).chain([None]) {
        let offset = next.map_or(size, |index| fields[index].offset);
        if offset > end {
            let name = namer.name(&format!("_pad{end}"), "");
            slots.push(Slot::Gap { name, offset: end, size: offset - end });
        }
        if let Some(index) = next {
            let field = &fields[index];
            end = offset + if field.is_runtime_array { 0 } else { field.repr.size };
            slots.push(Slot::Field(index));
        }
    }
    Struct {
        spelling: ty.name.clone(),
        size,
        align: packing.or(fields.iter().map(|field| field.repr.align).max()).unwrap_or(1),
        is_packed: packing.is_some(),
        fields,
        slots,
        push_range: None,
        purpose,
        relatives: Vec::new(),
        derives: Vec::new(),
    }
}

impl Ty {
    /// The struct that it holds, under any arrays and wrappers.
    pub(super) fn inner_struct(&self) -> Option<StructId> {
        match self {
            Self::Struct(id) => Some(*id),
            Self::Array(inner, _) | Self::Padded(inner, _) | Self::TightArray(_, inner) => {
                inner.inner_struct()
            }
            _ => None,
        }
    }
}

pub(super) fn inner_structs(ty: &Struct) -> impl Iterator<Item = StructId> {
    ty.fields.iter().filter_map(|field| field.repr.stored.inner_struct())
}

/// Links the layouts of each struct to each other.
pub(super) fn relate(structs: &mut [Struct], families: &[usize]) {
    let mut members: BTreeMap<usize, Vec<StructId>> = BTreeMap::new();
    for (id, ty) in structs.iter().enumerate() {
        if ty.purpose == Purpose::Declared {
            members.entry(families[id]).or_default().push(id);
        }
    }
    // A struct comes after those within it, which have to convert for it to convert.
    let mut converts = vec![false; structs.len()];
    for (id, ty) in structs.iter_mut().enumerate() {
        if ty.purpose == Purpose::Declared {
            let family = &members[&families[id]];
            converts[id] =
                family.len() <= MOST_RELATIVES && inner_structs(ty).all(|id| converts[id]);
            if converts[id] && !ty.spelling.is_empty() {
                ty.relatives = family.iter().copied().filter(|&other| other != id).collect();
            }
            converts[id] &= !ty.spelling.is_empty();
        }
    }
}
