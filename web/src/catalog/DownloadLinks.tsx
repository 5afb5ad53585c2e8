import { Download } from "lucide-react";
import { originalUrl } from "../api/media";
import { fileName } from "../format";
import type { Version } from "../player/versions";

/** A link to each original file of a version. */
export function DownloadLinks({ version }: { version: Version }) {
  return version.clips.map(({ file }) => {
    const label = version.clips.length > 1 ? `Download part ${file.part}` : "Download";
    return (
      <a
        key={file.id}
        className="icon-button"
        href={originalUrl(file.id)}
        download={fileName(file.path)}
        aria-label={label}
        title={label}
      >
        <Download />
      </a>
    );
  });
}
