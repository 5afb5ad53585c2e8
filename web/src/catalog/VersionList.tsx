import { FileVideoCamera, Play } from "lucide-react";
import { Link } from "wouter";
import type { PlayableFileFragment } from "../api/generated";
import { formatCount, formatLanguage, formatSize, joinKnown } from "../format";
import { paths } from "../paths";
import { codecName } from "../player/tracks";
import { streamsOf, type Version } from "../player/versions";
import { Row } from "../ui/Row";
import { Section } from "../ui/Section";
import { DownloadLinks } from "./DownloadLinks";

function describeVideo(file: PlayableFileFragment): string {
  const [video] = streamsOf(file, "VIDEO");
  return video ? `${video.width} × ${video.height} ${codecName(video.codecName)}` : "Video";
}

function describeAudio(file: PlayableFileFragment): string {
  const tracks = streamsOf(file, "AUDIO").map((audio) =>
    joinKnown([formatLanguage(audio.language), codecName(audio.codecName)], " "),
  );
  return [...new Set(tracks)].join(", ");
}

function summarise({ clips }: Version) {
  const { file } = clips[0];
  const bytes = clips.reduce((sum, clip) => sum + clip.file.size, 0);
  return {
    title: joinKnown([file.edition, describeVideo(file)]),
    detail: joinKnown([
      describeAudio(file),
      file.format,
      formatSize(bytes),
      clips.length > 1 && formatCount(clips.length, "part"),
    ]),
  };
}

export function VersionList({ movieId, versions }: { movieId: string; versions: Version[] }) {
  const hasChoice = versions.length > 1;
  return (
    <Section className="version-list" title={hasChoice ? "Versions" : "Details"}>
      <ul className="rows">
        {versions.map((version) => (
          <Row key={version.id} icon={FileVideoCamera} {...summarise(version)}>
            {hasChoice && (
              <Link className="button" href={paths.watchMovie(movieId, { version: version.id })}>
                <Play />
                Play
              </Link>
            )}
            <DownloadLinks version={version} />
          </Row>
        ))}
      </ul>
    </Section>
  );
}
