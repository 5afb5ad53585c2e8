import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { hlsFileUrl } from "../../api/media";
import { InlineError } from "../../ui/states";
import { fetchFile } from "../serverFiles";
import type { Subtitle } from "../tracks";

interface SubtitlesProps {
  video: HTMLVideoElement;
  fileId: string;
  subtitle: Subtitle;
  /** In seconds. */
  delay: number;
}

type Show = (video: HTMLVideoElement, delay: number, container: HTMLElement) => () => void;

/** The browser draws these itself, in the size and colours that the viewer has set up in it. */
function showText(webVtt: string, { label }: Subtitle): Show {
  return (video, delay) => {
    const element = document.createElement("track");
    element.label = label;
    // An object URL would have to be revoked, which fails a load that is still under way.
    element.src = `data:text/vtt;charset=utf-8,${encodeURIComponent(webVtt)}`;
    element.onload = () => {
      // A copy, because the list sorts itself again at each change.
      for (const cue of [...(element.track.cues ?? [])]) {
        cue.endTime += delay;
        cue.startTime += delay;
      }
    };
    video.append(element);
    element.track.mode = "showing";
    return () => {
      element.track.mode = "disabled";
      element.remove();
    };
  };
}

async function load(fileId: string, subtitle: Subtitle, signal: AbortSignal): Promise<Show> {
  const fetchAs = (extension: string) =>
    fetchFile(hlsFileUrl(fileId, `sub_${subtitle.id}.${extension}`), signal);
  if (subtitle.format === "text") return showText(await (await fetchAs("vtt")).text(), subtitle);
  const [{ loadStyled }, script] = await Promise.all([import("./styled"), fetchAs("ass")]);
  return loadStyled(await script.text(), fileId, signal);
}

/** Shows one subtitle over the video, whichever way that is delivered. */
export function Subtitles({ video, fileId, subtitle, delay }: SubtitlesProps) {
  const container = useRef<HTMLDivElement>(null);
  const { data: show, error } = useQuery({
    queryKey: ["subtitle", subtitle.id],
    queryFn: ({ signal }) => load(fileId, subtitle, signal),
    enabled: subtitle.format !== "pictures",
    staleTime: Infinity,
    gcTime: 0,
  });
  useEffect(() => {
    if (container.current) return show?.(video, delay, container.current);
  }, [show, video, delay]);

  return (
    <>
      <div ref={container} className="styled-subtitles" />
      <InlineError error={error} />
    </>
  );
}
