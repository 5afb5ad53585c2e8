import { useMutation } from "@tanstack/react-query";
import { Play, Shuffle } from "lucide-react";
import { useLocation } from "wouter";
import { type CreatePlayQueueInput, type FilterKind, QueueViewDocument } from "../../api/generated";
import { request } from "../../api/request";
import { playAudio } from "../../audio/commands";
import { paths } from "../../paths";
import { InlineError } from "../../ui/states";
import { emptyFilter } from "../filters";
import { listings } from "../listings";
import type { View } from "../views";

const isPlayable = (kind: FilterKind | undefined) =>
  kind === "MOVIE" || kind === "EPISODE" || kind === "TRACK";

/** Plays what is shown. Shows, albums and artists can only be shuffled, and only all together. */
export function PlayView({ view: { library, listing, filter, sort } }: { view: View }) {
  const [, navigate] = useLocation();
  const start = useMutation({
    mutationFn: async (input: CreatePlayQueueInput) => {
      if (input.filterKind === "TRACK") return playAudio(input);
      const { createPlayQueue } = await request(QueueViewDocument, { input });
      navigate(paths.watchQueue(createPlayQueue.id));
    },
  });
  const filterKind = listings[library.type].map((each) => each.filterKind).find(isPlayable);
  const isShown = filterKind === listing.filterKind;
  if (!filterKind || "rank" in sort || (filter && !isShown)) return null;

  const play = (shuffle: boolean) =>
    start.mutate({
      sourceType: "FILTER",
      libraryId: library.id,
      filterKind,
      filter: filter ?? emptyFilter,
      sorting: sort.sorting,
      sortingOrder: sort.order,
      shuffle,
    });

  return (
    <>
      {isShown && (
        <button
          type="button"
          className="button primary play-view"
          aria-busy={start.isPending}
          onClick={() => play(false)}
        >
          <Play fill="currentColor" />
          Play all
        </button>
      )}
      <button
        type="button"
        className="button play-view"
        aria-busy={start.isPending}
        onClick={() => play(true)}
      >
        <Shuffle />
        Shuffle
      </button>
      <InlineError error={start.error} />
    </>
  );
}
