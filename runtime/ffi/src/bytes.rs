//! Saves, in memory that the library owns.

/// Bytes that the library allocated. Give them back to usgraph_bytes_free.
#[repr(C)]
pub struct UsgraphBytes {
    pub data: *mut u8,
    pub size: usize,
}

impl From<Vec<u8>> for UsgraphBytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self { size: bytes.len(), data: Box::into_raw(bytes.into_boxed_slice()).cast() }
    }
}

/// Frees the bytes and zeroes the struct. A null, or a zeroed struct, is left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usgraph_bytes_free(bytes: Option<&mut UsgraphBytes>) {
    let Some(bytes) = bytes.filter(|bytes| !bytes.data.is_null()) else { return };
    // SAFETY: these are the parts of the box that `from` gave up, and they are zeroed below.
    drop(unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(bytes.data, bytes.size)) });
    *bytes = UsgraphBytes { data: std::ptr::null_mut(), size: 0 };
}
