import { Music } from "lucide-react";
import {
  ArtistDetailsDocument,
  type ArtistDetailsQuery,
  type ArtistsAlbumFragment,
  type CreatePlayQueueInput,
} from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { Cover } from "../audio/Cover";
import { playAudio } from "../audio/commands";
import { StartButtons } from "../audio/StartButtons";
import { findPicture } from "../catalog/facts";
import { Hero } from "../catalog/Hero";
import { ItemActions } from "../catalog/ItemActions";
import { PosterCard } from "../catalog/Poster";
import { formatCount } from "../format";
import { paths } from "../paths";
import { Section } from "../ui/Section";
import { Loaded, NotFound, Notice } from "../ui/states";
import { TrackRow } from "./TrackRow";

export function ArtistPage({ id }: { id: string }) {
  return (
    <Loaded query={useApiQuery(ArtistDetailsDocument, { id })}>
      {({ personById, appearances }) =>
        personById ? (
          <Artist artist={personById} appearances={appearances?.content ?? []} />
        ) : (
          <NotFound what="artist" />
        )
      }
    </Loaded>
  );
}

/** The server shuffles a filter, but not an artist. */
const shuffledTracksOf = (name: string): CreatePlayQueueInput => ({
  sourceType: "FILTER",
  filterKind: "TRACK",
  filter: { match: "ALL", conditions: [{ field: "ARTIST_NAME", operator: "EQUALS", value: name }] },
  shuffle: true,
});

interface ArtistProps {
  artist: NonNullable<ArtistDetailsQuery["personById"]>;
  appearances: ArtistsAlbumFragment[];
}

function Artist({ artist, appearances }: ArtistProps) {
  const albums = (artist.albums ?? []).toSorted(
    (one, other) => other.releaseYear - one.releaseYear,
  );
  const hasMusic = albums.length + appearances.length > 0;
  const source = { sourceType: "ARTIST", sourceId: artist.id } as const;
  return (
    <>
      <Hero
        title={artist}
        shape="round"
        extent={albums.length > 0 ? formatCount(albums.length, "album") : undefined}
      >
        <div className="actions">
          {hasMusic && (
            <StartButtons
              onPlay={() => playAudio({ ...source, rankKind: "RECENTLY_ADDED" })}
              onShuffle={() => playAudio(shuffledTracksOf(artist.name))}
            />
          )}
          <ItemActions kind="PERSON" item={artist} />
        </div>
      </Hero>
      <div className="page">
        {artist.topPlayedTracks.length > 0 && (
          <Section title="Most played">
            <ol className="audio-rows">
              {artist.topPlayedTracks.map(({ album, ...track }) => (
                <TrackRow
                  key={track.id}
                  track={track}
                  lead={<Cover of={{ name: album.name, cover: findPicture(album, "COVER") }} />}
                  detail={album.name}
                  source={{ ...source, rankKind: "MOST_PLAYED" }}
                />
              ))}
            </ol>
          </Section>
        )}
        <Albums title="Albums" albums={albums} />
        <Albums title="Appears on" albums={appearances} namesArtist />
        {!hasMusic && <Notice icon={Music} title="There is no music by this artist" />}
      </div>
    </>
  );
}

interface AlbumsProps {
  title: string;
  albums: ArtistsAlbumFragment[];
  namesArtist?: boolean;
}

function Albums({ title, albums, namesArtist }: AlbumsProps) {
  if (albums.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="poster-grid">
        {albums.map((album) => (
          <PosterCard
            key={album.id}
            title={album}
            shape="square"
            href={paths.album(album.id)}
            detail={namesArtist ? album.artist.name : undefined}
          />
        ))}
      </ul>
    </Section>
  );
}
