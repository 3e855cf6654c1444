//! A new file that is to take an old one's place, for a client that replaces a file as a database's are replaced.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind};
use std::path::Path;

/// Creates `draft`, which the caller fills, [syncs](sync) and then renames over `old`.
///
/// On Unix it has the old file's owner, group, permissions and POSIX ACL. Where one of those can't be kept, fewer
/// people can read it, and never more. With no old file, it is like any new file.
///
/// # Errors
/// If the old file is read-only, or the draft exists or can't be created.
pub fn create_draft(draft: &Path, old: &Path) -> io::Result<File> {
    match writable_file(old)? {
        #[cfg(unix)]
        Some((old, metadata)) => create_like(draft, &old, &metadata),
        _ => File::create_new(draft),
    }
}

/// The file, if there is one. Renaming would get round a file that is read-only, so this first asks to write it.
pub(crate) fn writable_file(path: &Path) -> io::Result<Option<(File, Metadata)>> {
    let Some(metadata) = path.metadata().ok().filter(Metadata::is_file) else { return Ok(None) };
    // Root may open any file.
    if metadata.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    Ok(Some((File::options().write(true).open(path)?, metadata)))
}

#[cfg(unix)]
fn create_like(path: &Path, old: &File, metadata: &Metadata) -> io::Result<File> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
    use xattr::FileExt;
    const ACL: &str = "system.posix_acl_access";

    // It is private at first, since whoever opened it now could go on reading.
    let draft = File::options().read(true).write(true).create_new(true).mode(0o600).open(path)?;
    // Only root can give a file away.
    let _ = fchown(&draft, Some(metadata.uid()), None);
    let keeps_group = fchown(&draft, None, Some(metadata.gid())).is_ok();
    let acl_of = |file: &File| file.get_xattr(ACL).or_else(|cause| unless_unsupported(cause).map(|()| None));
    let mode = metadata.mode() & 0o777;
    let mode = match acl_of(old)? {
        Some(acl) if keeps_group && draft.set_xattr(ACL, &acl).is_ok() => mode,
        // The folder may have handed down an ACL that the old file didn't have.
        None if acl_of(&draft)?.is_none() || draft.remove_xattr(ACL).is_ok() => {
            // Under another group, people move between the group and the others, so both get only what both had.
            let shared = mode >> 3 & mode & 0o7;
            if keeps_group { mode } else { mode & 0o700 | shared << 3 | shared }
        }
        _ => mode & 0o700,
    };
    // Some file systems have no permissions.
    let _ = draft.set_permissions(PermissionsExt::from_mode(mode));
    Ok(draft)
}

/// Waits until the file is safely on disk, where its file system can tell.
///
/// # Errors
/// If the disk is bad or full. A network share may report that only now.
pub fn sync(file: &File) -> io::Result<()> {
    file.sync_all().or_else(unless_unsupported)
}

/// Some network and virtual file systems lack what was asked, and there is no more to be done on those.
fn unless_unsupported(cause: io::Error) -> io::Result<()> {
    /// What macOS gives on a network share. Rust has no kind for it, and no other system gives this number here.
    const APPLE_ENOTSUP: i32 = 45;
    let is_unsupported = matches!(cause.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported);
    if is_unsupported || cause.raw_os_error() == Some(APPLE_ENOTSUP) { Ok(()) } else { Err(cause) }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_share_that_cannot_sync_is_no_failure_but_a_bad_disk_is() {
        let (not_supported, bad_disk, full_disk) = (45, 5, 28);
        let fails = |code| unless_unsupported(io::Error::from_raw_os_error(code)).is_err();
        assert_eq!([not_supported, bad_disk, full_disk].map(fails), [false, true, true]);
    }
}
