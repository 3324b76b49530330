//! Reading a file of bounded size.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::Error;

/// The whole file. One of more than `limit` bytes is refused, also if it is a pipe or a device that never ends.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, Error> {
    bytes(path, limit).map_err(|cause| Error::in_file(path, cause))
}

/// The whole file as text, in any encoding that `usgraph_dsl::decode` can tell.
pub fn read_text(path: &Path, limit: usize) -> Result<String, Error> {
    text(path, limit).map_err(|cause| Error::in_file(path, cause))
}

pub(super) fn text(path: &Path, limit: usize) -> Result<String, String> {
    usgraph_dsl::decode(&bytes(path, limit)?).map_err(|error| error.to_string())
}

fn bytes(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
    if path.is_dir() {
        return Err("this is a folder, not a file".into());
    }
    let failed = |error| format!("cannot read it: {}", super::error::cause(&error));
    let too_large = || format!("the file is larger than the limit of {} MiB", limit as f64 / f64::from(1 << 20));
    let file = File::open(path).map_err(failed)?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    if size > limit as u64 {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    file.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() > limit { Err(too_large()) } else { Ok(bytes) }
}
