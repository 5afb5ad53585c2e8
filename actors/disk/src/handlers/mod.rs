//! One file for each handler, and the list of them.

mod file_scan_requested;
mod image_found;
mod media_file_found;
mod new_directories_scan_requested;
mod update_images_requested;

use playhouse_runtime::Handlers;

use crate::Disk;

pub(crate) fn register(handlers: &mut Handlers, disk: &Disk) {
    handlers.add(new_directories_scan_requested::ScanDirectory(disk.clone()));
    handlers.add(file_scan_requested::RouteFile);
    handlers.add(media_file_found::ReadVideo(disk.clone()));
    handlers.add(image_found::AttachImage(disk.clone()));
    handlers.add(update_images_requested::HashImages(disk.clone()));
}
