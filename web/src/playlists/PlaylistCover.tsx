import "./playlists.css";
import { ListMusic, WandSparkles } from "lucide-react";
import type { PlaylistSummaryFragment } from "../api/generated";
import { Artwork } from "../catalog/Artwork";

const TILES = 4;

/** Four of its covers if it has as many, or else the first. */
export function PlaylistCover({ playlist }: { playlist: PlaylistSummaryFragment }) {
  const { name, coverImages, type } = playlist;
  const tiles = coverImages.length >= TILES ? coverImages.slice(0, TILES) : [];
  const Icon = type === "SMART" ? WandSparkles : ListMusic;
  return (
    <Artwork
      shape="square"
      name={name}
      picture={tiles.length > 0 ? undefined : coverImages[0]}
      width={240}
    >
      <div className="playlist-tiles">
        {tiles.map((picture) => (
          <Artwork key={picture.id} shape="backdrop" name={name} picture={picture} width={120} />
        ))}
        {coverImages.length === 0 && <Icon />}
      </div>
    </Artwork>
  );
}
