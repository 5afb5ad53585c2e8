//! One file for each handler, and the list of them.

mod album_found;
mod analyze_data;
mod audio_file_found;
mod comic_file_found;
mod detect_segments;
mod epub_file_found;
mod file_scan_requested;
mod image_found;
mod media_file_found;
mod new_directories_scan_requested;
mod nfo_file_found;
mod person_found;
mod pre_transcode_recently_watched;
mod previews_requested;
mod subtitle_extract_requested;
mod subtitle_file_found;
mod update_images_requested;
mod viewer_subtitle_requested;

use playhouse_runtime::Handlers;

use crate::Disk;

pub(crate) fn register(handlers: &mut Handlers, disk: &Disk) {
    handlers.add(new_directories_scan_requested::ScanDirectory(disk.clone()));
    handlers.add(file_scan_requested::RouteFile);
    handlers.add(media_file_found::ReadVideo(disk.clone()));
    handlers.add(detect_segments::FindSegments(disk.clone()));
    handlers.add(audio_file_found::ReadAudio(disk.clone()));
    handlers.add(epub_file_found::ReadEpub(disk.clone()));
    handlers.add(comic_file_found::ReadComic(disk.clone()));
    handlers.add(subtitle_file_found::ReadSubtitles(disk.clone()));
    handlers.add(subtitle_extract_requested::ExtractSubtitles(disk.clone()));
    handlers.add(viewer_subtitle_requested::HurrySubtitles(disk.clone()));
    handlers.add(nfo_file_found::ReadNfo(disk.clone()));
    handlers.add(image_found::AttachImage(disk.clone()));
    handlers.add(update_images_requested::HashImages(disk.clone()));
    handlers.add(previews_requested::DrawPreviews(disk.clone()));
    handlers.add(analyze_data::Reread);
    handlers.add(person_found::RereadPerson);
    handlers.add(album_found::RereadAlbum);
    handlers.add(pre_transcode_recently_watched::PrepareNextUp(disk.clone()));
}
