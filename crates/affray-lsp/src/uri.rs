//! Between `file:` URIs and paths.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// The path that a URI names, with links resolved. There is none for a document that is no local file.
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    let rest = uri.as_str().strip_prefix("file:")?;
    let rest = rest.strip_prefix("//localhost").or(rest.strip_prefix("//")).unwrap_or(rest);
    let decoded = percent_decode_str(rest).decode_utf8().ok()?;
    // A drive's letter comes after a slash.
    let path = Path::new(if cfg!(windows) { decoded.strip_prefix('/')? } else { &decoded });
    path.is_absolute().then(|| resolved(path))
}

/// The canonical form of a path, of which the last steps need not exist yet.
pub fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => resolved(folder).join(name),
        _ => path.to_owned(),
    })
}

pub fn from_path(path: &Path) -> Option<Uri> {
    let text = path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    let steps = text.trim_start_matches("//?/").trim_start_matches('/');
    format!("file:///{}", utf8_percent_encode(steps, ESCAPED)).parse().ok()
}
