import "./player.css";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useSearchParams } from "wouter";
import { parseWatchOptions } from "../paths";
import { Loaded } from "../ui/states";
import { BackLink } from "./BackLink";
import { detailsPath, openBill, type WatchRoute } from "./bill";
import { leaveFullScreen } from "./fullScreen";
import { Player } from "./Player";
import { useVisit } from "./visit";

export function WatchPage(route: WatchRoute) {
  const visit = useVisit();
  useEffect(() => leaveFullScreen, []);
  return <Visit key={visit} visit={visit} route={route} />;
}

function Visit({ visit, route }: { visit: number; route: WatchRoute }) {
  const [search] = useSearchParams();
  // The address follows what is playing from here on, not the other way round.
  const [target] = useState(() => ({ ...route, ...parseWatchOptions(search) }));
  const bill = useQuery({
    queryKey: ["bill", visit],
    queryFn: () => openBill(target),
    // Each visit makes at most one play queue, and keeps it.
    staleTime: "static",
    gcTime: 0,
  });

  return (
    <main className="player always-dark">
      {!bill.data && (
        <header className="player-top">
          <BackLink href={detailsPath(target)} />
        </header>
      )}
      <Loaded query={bill}>
        {(loaded) => <Player bill={loaded} target={target} visit={visit} />}
      </Loaded>
    </main>
  );
}
