//! Counts the descriptors that a pool needs.

use crate::ir::DescriptorKind;
use crate::link::Layout;
use crate::sort::Order;

pub(crate) struct PoolSize {
    pub kind: DescriptorKind,
    pub is_dynamic: bool,
    pub count: u32,
}

/// The descriptors of one of each set. A pushed set takes none from a pool.
pub(crate) fn pool_sizes(layout: &Layout) -> Vec<PoolSize> {
    let mut sizes: Vec<PoolSize> = Vec::new();
    for slot in layout.sets.iter().filter(|set| !set.is_push).flat_map(|set| &set.slots) {
        let (kind, is_dynamic) = (slot.binding.kind, slot.is_dynamic);
        let Some(count) = slot.count.filter(|&count| count > 0) else { continue };
        match sizes.iter_mut().find(|size| (size.kind, size.is_dynamic) == (kind, is_dynamic)) {
            Some(size) => size.count = size.count.saturating_add(count),
            None => sizes.push(PoolSize { kind, is_dynamic, count }),
        }
    }
    sizes.order_by_key(|size| (size.kind as u8, size.is_dynamic));
    sizes
}
