import { Download, Info } from "lucide-react";
import { originalUrl } from "../api/media";
import { fileName, formatSize, joinKnown } from "../format";
import { Menu } from "../ui/Menu";
import type { Delivery } from "./deliveries";
import type { Playback, PlaybackState } from "./Playback";
import { codecName } from "./tracks";
import { streamsOf } from "./versions";

function nameOf(delivery: Delivery): string {
  if (delivery.kind === "original") return "Direct play";
  return delivery.copiesVideo ? "Remux" : "Transcode";
}

/** Says how the video reaches the browser and why, and offers its files. */
export function DeliveryPanel({ playback, state }: { playback: Playback; state: PlaybackState }) {
  const { delivery, clip, selection } = state;
  const [video] = streamsOf(clip.file, "VIDEO");
  const stream = delivery?.kind === "stream" ? delivery : undefined;
  const { clips } = playback.version;
  const { videoHeight } = playback.video;
  const encodedAs = joinKnown(["H.264", videoHeight && `${videoHeight}p`], " ");
  return (
    <Menu label="Playback details" icon={Info}>
      <section className="delivery-panel" aria-label="Delivery">
        <h2>{delivery ? nameOf(delivery) : "Not playing"}</h2>
        <p className="muted">{delivery?.reasons.join(" ")}</p>
        <dl>
          <dt>File</dt>
          <dd>{joinKnown([clip.file.format, formatSize(clip.file.size)])}</dd>
          <dt>Video</dt>
          <dd>
            {video ? `${codecName(video.codecName)} ${video.height}p` : "None"}
            {stream && !stream.copiesVideo && ` → ${encodedAs}`}
          </dd>
          <dt>Audio</dt>
          <dd>
            {selection.audio?.label ?? "None"}
            {selection.audio && stream && !stream.copiesAudio && " → stereo AAC"}
          </dd>
        </dl>
      </section>
      {clips.map(({ file }, index) => (
        <a
          key={file.id}
          className="menu-item"
          href={originalUrl(file.id)}
          download={fileName(file.path)}
        >
          <Download />
          {clips.length > 1 ? `Download part ${index + 1}` : "Download the original"}
        </a>
      ))}
    </Menu>
  );
}
