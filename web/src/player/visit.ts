import { useEffect, useState } from "react";
import { useLocation, useSearch } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { paths } from "../paths";
import type { WatchTarget } from "./bill";
import type { ScreeningState } from "./Screening";

/** Names one stay in the player. It lasts through the player's own changes of address only. */
export function useVisit(): number {
  const address = `${useLocation()[0]}?${useSearch()}`;
  const [seen, setSeen] = useState(() => ({ address, visit: Math.random() }));
  if (seen.address !== address) setSeen({ address, visit: history.state?.visit ?? Math.random() });
  return seen.visit;
}

function addressOf(target: WatchTarget, { programme, playback }: ScreeningState) {
  if (target.extraId) return undefined;
  if (target.kind === "queue") return paths.watchQueue(target.id, { follow: target.follow });
  if (programme.episodeId) return paths.watchEpisode(target.id, programme.episodeId);
  const isBest = playback.version === programme.versions[0];
  return paths.watchMovie(target.id, { version: isBest ? undefined : playback.version.id });
}

/** Keeps the address such that a reload resumes what is playing, wherever it was started. */
export function useCurrentAddress(visit: number, target: WatchTarget, state: ScreeningState) {
  const address = addressOf(target, state);
  useEffect(() => {
    if (address) navigate(address, { replace: true, state: { visit } });
  }, [address, visit]);
}
