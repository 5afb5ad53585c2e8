import { useQuery } from "@tanstack/react-query";
import { Bookmark } from "lucide-react";
import { Loaded, Notice } from "../../ui/states";
import { usePageTitle } from "../../ui/usePageTitle";
import { pageQuery, watchlistSource } from "../cardSources";
import { VirtualGrid } from "./VirtualGrid";

export function WatchlistPage() {
  usePageTitle("Watchlist");
  return (
    <div className="page mixed-shapes">
      <h1>Watchlist</h1>
      <Loaded query={useQuery(pageQuery(watchlistSource, 0))}>
        {(firstPage) =>
          firstPage.total > 0 ? (
            <VirtualGrid source={watchlistSource} firstPage={firstPage} />
          ) : (
            <Notice icon={Bookmark} title="Your watchlist is empty">
              Keep a film, a show, an album or a book for later with the bookmark on its page.
            </Notice>
          )
        }
      </Loaded>
    </div>
  );
}
