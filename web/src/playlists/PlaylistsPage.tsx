import "../catalog/Poster.css";
import { ListMusic, Plus } from "lucide-react";
import { Link, useLocation } from "wouter";
import { CreatePlaylistDocument, OwnPlaylistsDocument } from "../api/generated";
import { useApiMutation, useApiQuery } from "../api/hooks";
import { paths } from "../paths";
import { DialogButton } from "../ui/DialogButton";
import { Loaded, Notice } from "../ui/states";
import { usePageTitle } from "../ui/usePageTitle";
import { PlaylistCover } from "./PlaylistCover";
import { PlaylistForm } from "./PlaylistForm";
import { extentOf } from "./playlistKinds";

export function PlaylistsPage() {
  usePageTitle("Playlists");
  return (
    <div className="page">
      <header className="heading-row">
        <h1>Playlists</h1>
        <DialogButton icon={Plus} label="New playlist">
          {() => <NewPlaylist />}
        </DialogButton>
      </header>
      <Loaded query={useApiQuery(OwnPlaylistsDocument, {})}>
        {({ playlists }) =>
          playlists.length === 0 ? (
            <Notice icon={ListMusic} title="No playlists yet">
              Make one here, or choose “Add to playlist” in the menu of a track, film, episode or
              book.
            </Notice>
          ) : (
            <ul className="poster-grid">
              {playlists.map((playlist) => (
                <li key={playlist.id}>
                  <Link className="poster-card" href={paths.playlist(playlist.id)}>
                    <PlaylistCover playlist={playlist} />
                    <strong>{playlist.name}</strong>
                    <small>{extentOf(playlist)}</small>
                  </Link>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </div>
  );
}

function NewPlaylist() {
  const [, navigate] = useLocation();
  const create = useApiMutation(CreatePlaylistDocument, ({ createPlaylist }) =>
    navigate(paths.playlist(createPlaylist.id)),
  );
  return <PlaylistForm status={create} onSubmit={(input) => create.mutate({ input })} />;
}
