import "./player.css";
import { useQuery } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { useEffect, useState } from "react";
import { Link, useSearchParams } from "wouter";
import { parseWatchOptions } from "../paths";
import { Loaded } from "../ui/states";
import { leaveFullScreen } from "./fullScreen";
import { Player } from "./Player";
import { detailsPath, openProgramme, type WatchTarget } from "./programme";

export function WatchPage(route: Pick<WatchTarget, "kind" | "id" | "episodeId" | "extraId">) {
  const [search, setSearch] = useSearchParams();
  const [options] = useState(() => parseWatchOptions(search));
  const target = { ...route, ...options };
  const programme = useQuery({
    queryKey: ["programme", target],
    queryFn: () => openProgramme(target),
    // Each visit makes at most one play queue, and keeps it.
    staleTime: "static",
    gcTime: 0,
  });

  // Reloading half-way through must resume, not start over again.
  useEffect(() => {
    if (!search.has("from")) return;
    setSearch(
      [...search].filter(([name]) => name !== "from"),
      { replace: true },
    );
  }, [search, setSearch]);

  useEffect(() => leaveFullScreen, []);

  const backLink = (
    <Link className="icon-button" href={detailsPath(target)} aria-label="Back" title="Back" replace>
      <ArrowLeft />
    </Link>
  );
  return (
    <main className="player always-dark">
      {!programme.data && <header className="player-top">{backLink}</header>}
      <Loaded query={programme}>
        {(loaded) => <Player key={loaded.queue?.itemId} programme={loaded} backLink={backLink} />}
      </Loaded>
    </main>
  );
}
