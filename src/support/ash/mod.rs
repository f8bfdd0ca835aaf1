//! What `ash(true)` adds. These files may use `std`, and find `vk` in scope.

mod check;
mod descriptors;
mod device;
mod layouts;
mod list;
mod pools;
mod stages;
mod values;

use super::*;
use ::ash::vk;
use {check::*, descriptors::*, device::*, layouts::*, list::*, pools::*, values::*};

// Stand-ins for the tables that are printed for the shaders at hand.
const ENTRY_POINTS: &[&::core::ffi::CStr] = &[c"main"];
const DEVICE_FEATURES: &[DeviceField] = &[];
const DEVICE_PROPERTIES: &[DeviceField] = &[];
