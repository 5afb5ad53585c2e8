import "../catalog/Hero.css";
import { Pencil, Trash2 } from "lucide-react";
import { useLocation } from "wouter";
import {
  DeletePlaylistDocument,
  PlaylistDetailsDocument,
  QueueVideoPlaylistDocument,
  UpdatePlaylistDocument,
} from "../api/generated";
import { useApiMutation, useApiQuery } from "../api/hooks";
import { playAudio } from "../audio/commands";
import { StartButtons } from "../audio/StartButtons";
import { Artwork } from "../catalog/Artwork";
import { paths } from "../paths";
import { DialogButton } from "../ui/DialogButton";
import { Form } from "../ui/Form";
import { InlineError, Loaded, NotFound } from "../ui/states";
import { usePageTitle } from "../ui/usePageTitle";
import { PlaylistCover } from "./PlaylistCover";
import { PlaylistForm } from "./PlaylistForm";
import { ManualItems, type Playlist, SmartItems } from "./PlaylistItems";
import { extentOf, kindOfPlaylist } from "./playlistKinds";

export function PlaylistPage({ id }: { id: string }) {
  return (
    <Loaded query={useApiQuery(PlaylistDetailsDocument, { id })}>
      {({ playlistById }) =>
        playlistById ? <Details key={id} playlist={playlistById} /> : <NotFound what="playlist" />
      }
    </Loaded>
  );
}

function Details({ playlist }: { playlist: Playlist }) {
  const { id, name, libraryType, coverImages } = playlist;
  const kind = kindOfPlaylist(libraryType);
  const [, navigate] = useLocation();
  const watch = useApiMutation(QueueVideoPlaylistDocument, ({ createPlayQueue }) =>
    navigate(paths.watchQueue(createPlayQueue.id)),
  );
  usePageTitle(name);

  function play(how: { startId?: string; shuffle?: boolean }) {
    const input = { sourceType: "PLAYLIST", sourceId: id, ...how } as const;
    if (kind?.isVideo) watch.mutate({ input });
    else void playAudio(input);
  }
  const playFrom = (startId: string) => play({ startId });

  return (
    <>
      <header className="hero compact">
        <Artwork shape="backdrop" picture={coverImages[0]} name={name} width={240} />
        <div className="hero-content">
          <PlaylistCover playlist={playlist} />
          <div className="hero-heading">
            <h1>{name}</h1>
            <p className="muted">{extentOf(playlist)}</p>
          </div>
          <div className="hero-body stack">
            <div className="actions">
              {playlist.itemCount !== 0 && (
                <StartButtons
                  onPlay={() => play({})}
                  onShuffle={libraryType === "BOOK" ? undefined : () => play({ shuffle: true })}
                />
              )}
              <DialogButton icon={Pencil} label="Edit playlist" iconOnly>
                {(close) => <Edit playlist={playlist} onDone={close} />}
              </DialogButton>
              <DialogButton icon={Trash2} label="Delete playlist" iconOnly>
                {() => <Delete id={id} />}
              </DialogButton>
            </div>
            <InlineError error={watch.error} />
          </div>
        </div>
      </header>
      <div className="page">
        {playlist.type === "SMART" && kind?.smart ? (
          <SmartItems playlist={playlist} kind={kind.smart} onPlay={playFrom} />
        ) : (
          <ManualItems playlist={playlist} onPlay={playFrom} />
        )}
      </div>
    </>
  );
}

function Edit({ playlist, onDone }: { playlist: Playlist; onDone: () => void }) {
  const update = useApiMutation(UpdatePlaylistDocument, onDone);
  return (
    <PlaylistForm
      existing={playlist}
      status={update}
      onSubmit={(input) => update.mutate({ id: playlist.id, input })}
    />
  );
}

function Delete({ id }: { id: string }) {
  const [, navigate] = useLocation();
  const remove = useApiMutation(DeletePlaylistDocument, () =>
    navigate(paths.playlists, { replace: true }),
  );
  return (
    <Form status={remove} submitLabel="Delete" onSubmit={() => remove.mutate({ id })}>
      <p className="muted">What it holds stays in the library.</p>
    </Form>
  );
}
