import { Link } from "wouter";
import {
  AlbumDetailsDocument,
  type AlbumDetailsQuery,
  type ListedTrackFragment,
} from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { playAudio } from "../audio/commands";
import { QueueItems } from "../audio/QueueItems";
import { StartButtons } from "../audio/StartButtons";
import { Hero } from "../catalog/Hero";
import { ItemActions } from "../catalog/ItemActions";
import { formatCount, formatRuntime, joinKnown } from "../format";
import { paths } from "../paths";
import { Section } from "../ui/Section";
import { Loaded, NotFound } from "../ui/states";
import { lengthOf, TrackRow } from "./TrackRow";

export function AlbumPage({ id }: { id: string }) {
  return (
    <Loaded query={useApiQuery(AlbumDetailsDocument, { id })}>
      {({ albumById }) => (albumById ? <Album album={albumById} /> : <NotFound what="album" />)}
    </Loaded>
  );
}

/** A track's artists, unless that is only the album's. */
function creditOf({ artists, artist }: ListedTrackFragment, albumArtist: string) {
  const names = artists.map(({ person }) => person.name).join(", ") || artist.name;
  return names === albumArtist ? undefined : names;
}

function Album({ album }: { album: NonNullable<AlbumDetailsQuery["albumById"]> }) {
  const tracks = album.tracks ?? [];
  const discs = [...new Set(tracks.map(({ discNumber }) => discNumber))];
  const length = tracks.reduce((sum, track) => sum + lengthOf(track), 0);
  const source = { sourceType: "ALBUM", sourceId: album.id } as const;

  const listOf = (disc: number | undefined) => (
    <ol className="audio-rows" aria-label="Tracks">
      {tracks
        .filter(({ discNumber }) => discNumber === disc)
        .map((track) => (
          <TrackRow
            key={track.id}
            track={track}
            lead={track.number || "–"}
            detail={creditOf(track, album.artist.name)}
            source={source}
          />
        ))}
    </ol>
  );

  return (
    <>
      <Hero
        title={album}
        shape="square"
        byline={<Link href={paths.artist(album.artist.id)}>{album.artist.name}</Link>}
        extent={joinKnown([formatCount(tracks.length, "track"), formatRuntime(length)])}
      >
        <div className="actions">
          <StartButtons
            onPlay={() => playAudio(source)}
            onShuffle={() => playAudio({ ...source, shuffle: true })}
          />
          <ItemActions kind="ALBUM" item={album}>
            <QueueItems type="ALBUM" id={album.id} />
          </ItemActions>
        </div>
      </Hero>
      <div className="page">
        {discs.length > 1
          ? discs.map((disc) => (
              <Section key={disc} title={`Disc ${disc}`}>
                {listOf(disc)}
              </Section>
            ))
          : listOf(discs[0])}
      </div>
    </>
  );
}
