import { useQuery } from "@tanstack/react-query";
import { hlsFileUrl } from "../api/media";
import { formatClock } from "../format";
import { parseThumbnails } from "./previews";
import type { WatchedVersion } from "./programme";
import { fetchFile } from "./serverFiles";
import { clipAt, fileTime } from "./versions";

interface SeekPreviewProps {
  version: WatchedVersion;
  position: number;
  /** How far along the seek bar it stands. */
  fraction: number;
}

/** The time under the pointer, with its picture if the server has drawn one. */
export function SeekPreview({ version, position, fraction }: SeekPreviewProps) {
  const clip = clipAt(version, position);
  const { data: thumbnails } = useQuery({
    queryKey: ["thumbnails", clip.file.id],
    queryFn: async ({ signal }) => {
      const response = await fetchFile(hlsFileUrl(clip.file.id, "previews.vtt"), signal);
      return parseThumbnails(await response.text(), response.url);
    },
    enabled: clip.file.hasPreviews,
    staleTime: Infinity,
  });
  const thumbnail = thumbnails?.findLast(({ start }) => start <= fileTime(clip, position));
  return (
    <div className="seek-preview" style={{ "--at": fraction }} aria-hidden>
      {thumbnail && (
        <img
          src={thumbnail.sheetUrl}
          alt=""
          style={{
            width: thumbnail.width,
            height: thumbnail.height,
            objectPosition: `${-thumbnail.x}px ${-thumbnail.y}px`,
          }}
        />
      )}
      <span>{formatClock(position)}</span>
    </div>
  );
}
