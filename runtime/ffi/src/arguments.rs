//! Checks of the pointers that C passes. Each is checked before anything changes.

use std::mem::MaybeUninit;

use crate::result::{Failure, Result, UsgraphResult};

/// A point or a direction in space.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UsgraphVec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl From<UsgraphVec3> for [f64; 3] {
    fn from(UsgraphVec3 { x, y, z }: UsgraphVec3) -> Self {
        [x, y, z]
    }
}

impl From<[f64; 3]> for UsgraphVec3 {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

pub(crate) fn required<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| Failure(UsgraphResult::NullPointer, format!("`{name}` is null")))
}

fn check_array<T>(start: *const T, length: usize, name: &str) -> Result {
    required((length == 0 || !start.is_null()).then_some(()), name)?;
    if length > isize::MAX as usize / size_of::<T>() {
        return Err(Failure(UsgraphResult::BadArgument, format!("`{name}` cannot have {length} items")));
    }
    Ok(())
}

/// # Safety
/// `start` is null, or points to `length` items that outlive the slice.
pub(crate) unsafe fn array<'a, T>(start: *const T, length: usize, name: &str) -> Result<&'a [T]> {
    check_array(start, length, name)?;
    // SAFETY: `start` is not null here, and the caller vouches for the rest.
    Ok(if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(start, length) } })
}

/// Writes as much of a list as fits, and its whole length. Items past `capacity` are only counted.
///
/// # Safety
/// `out` is null, or points to room for `capacity` items.
pub(crate) unsafe fn write_list<Item, T>(
    mut items: impl Iterator<Item = Item>,
    convert: impl Fn(Item) -> T,
    out: *mut T,
    capacity: usize,
    total: Option<&mut MaybeUninit<usize>>,
) -> Result {
    let total = required(total, "total")?;
    check_array(out, capacity, "out")?;
    let mut written = 0;
    for item in items.by_ref().take(capacity) {
        // SAFETY: `written` is below `capacity`, so `out` is not null, and the caller vouches for the room.
        unsafe { out.add(written).write(convert(item)) };
        written += 1;
    }
    total.write(written + items.count());
    Ok(())
}
