import { useState } from "react";
import { type LiveSessionFragment, NowPlayingDocument } from "../api/generated";
import { useIsConnectionLost, useSubscription } from "../api/live";
import { UNREACHABLE_MESSAGE } from "../api/request";

/** The sessions that the viewer may see, live, in the shape that `Loaded` takes. */
export function useNowPlaying() {
  const [data, setData] = useState<LiveSessionFragment[]>();
  useSubscription(NowPlayingDocument, {}, ({ nowPlaying }) => setData(nowPlaying));
  const error = useIsConnectionLost() ? new Error(UNREACHABLE_MESSAGE) : null;
  return { data, error, refetch: () => location.reload() };
}
