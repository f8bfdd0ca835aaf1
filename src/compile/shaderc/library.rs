//! Tells one build of shaderc from another. No call of the library gives its version.

use crate::cargo;
use crate::diagnostic::Diagnostic;
use crate::digest::checksum;
use crate::sort::Order;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// The start of a binary has its build id and symbol table, and the end has its section table.
const SAMPLE_BYTES: u64 = 64 << 10;

/// Names the files that hold the compiler's code by their content, so that machines agree on it.
pub(super) fn fingerprint() -> Result<String, Box<Diagnostic>> {
    let is_compiler = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = name.strip_prefix("lib").unwrap_or(&name);
        ["shaderc", "glslang", "SPIRV"].iter().any(|library| name.starts_with(library))
    };
    let mut paths: Vec<PathBuf> = loaded_libraries().into_iter().filter(is_compiler).collect();
    paths.order_by(&|a, b| a.file_name().cmp(&b.file_name()));
    paths.dedup();
    paths.iter().for_each(|path| cargo::watch(path));
    if paths.is_empty() {
        // It is linked statically.
        let unknown =
            |error| Diagnostic::error(format!("cannot find the running program: {error}"));
        paths.push(std::env::current_exe().map_err(unknown)?);
    }
    let mut identity = String::from("shaderc");
    for path in paths {
        identity += &sample(&path).map_err(|error| Diagnostic::io("read", &path, &error))?;
    }
    Ok(identity)
}

fn sample(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let len = file.metadata()?.len();
    let mut bytes = vec![0; SAMPLE_BYTES.min(len) as usize];
    file.read_exact(&mut bytes)?;
    file.seek(SeekFrom::Start(len.saturating_sub(SAMPLE_BYTES)))?;
    file.read_to_end(&mut bytes)?;
    Ok(format!(" {len:x}:{:x}", checksum(&bytes)))
}

#[cfg(not(any(target_vendor = "apple", windows)))]
fn loaded_libraries() -> Vec<PathBuf> {
    let maps = std::fs::read("/proc/self/maps").unwrap_or_default();
    let maps = String::from_utf8_lossy(&maps);
    let mut paths: Vec<&str> = maps.lines().filter_map(|l| Some(&l[l.find('/')?..])).collect();
    paths.dedup();
    paths.into_iter().map(PathBuf::from).collect()
}

#[cfg(target_vendor = "apple")]
fn loaded_libraries() -> Vec<PathBuf> {
    use std::ffi::{CStr, c_char};
    unsafe extern "C" {
        safe fn _dyld_image_count() -> u32;
        safe fn _dyld_get_image_name(index: u32) -> *const c_char;
    }
    let names = (0.._dyld_image_count()).map(|index| _dyld_get_image_name(index));
    // SAFETY: a name that is not null is a C string, which lives while its library is loaded.
    let path = |name| PathBuf::from(&*unsafe { CStr::from_ptr(name) }.to_string_lossy());
    names.filter(|name| !name.is_null()).map(path).collect()
}

#[cfg(windows)]
fn loaded_libraries() -> Vec<PathBuf> {
    use std::ffi::{OsString, c_char, c_void};
    use std::os::windows::ffi::OsStringExt;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetModuleHandleA(name: *const c_char) -> *mut c_void;
        fn GetModuleFileNameW(module: *mut c_void, name: *mut u16, len: u32) -> u32;
    }
    let path = |name: &std::ffi::CStr| {
        let mut wide = vec![0; 1 << 15];
        // SAFETY: the name is a C string, and the buffer has the length that is given.
        let len = unsafe {
            let module =
                Some(GetModuleHandleA(name.as_ptr())).filter(|module| !module.is_null())?;
            GetModuleFileNameW(module, wide.as_mut_ptr(), wide.len() as u32)
        };
        Some(PathBuf::from(OsString::from_wide(&wide[..len as usize])))
    };
    [c"shaderc_shared.dll", c"libshaderc_shared.dll"].into_iter().filter_map(path).collect()
}
