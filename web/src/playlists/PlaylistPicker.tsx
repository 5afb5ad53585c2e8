import { useMutation } from "@tanstack/react-query";
import {
  AddPlaylistItemDocument,
  CreatePlaylistDocument,
  PlaylistAdditionDocument,
  type PlaylistAdditionQuery,
} from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { refreshReads } from "../api/queryClient";
import { request } from "../api/request";
import { useViewer } from "../auth/viewer";
import { Form } from "../ui/Form";
import { Field } from "../ui/fields";
import { Loaded } from "../ui/states";
import { PlaylistCover } from "./PlaylistCover";
import { extentOf, kindOfPlaylist } from "./playlistKinds";

export function PlaylistPicker({ id, onDone }: { id: string; onDone: () => void }) {
  return (
    <Loaded query={useApiQuery(PlaylistAdditionDocument, { id })}>
      {(found) => <Choices found={found} onDone={onDone} />}
    </Loaded>
  );
}

function additionOf(found: PlaylistAdditionQuery) {
  const { movieById, episodeById, trackById, podcastEpisodeById, albumById, bookById } = found;
  const book = bookById && {
    id: bookById.id,
    mediaFile: bookById.chapters?.[0]?.mediaFile ?? bookById.epubFiles,
  };
  const single = movieById ?? episodeById ?? trackById ?? podcastEpisodeById ?? book;
  const items = single ? [single] : (albumById?.tracks ?? []);
  return {
    mediaIds: items.map(({ id }) => id),
    libraryId: items[0]?.mediaFile?.[0]?.directory.library.id,
  };
}

function Choices({ found, onDone }: { found: PlaylistAdditionQuery; onDone: () => void }) {
  const { mediaIds, libraryId } = additionOf(found);
  const library = useViewer().libraries.find(({ id }) => id === libraryId);
  const adding = useMutation({
    async mutationFn(findPlaylist: () => Promise<{ id: string }>) {
      const { id } = await findPlaylist();
      for (const mediaId of mediaIds) await request(AddPlaylistItemDocument, { id, mediaId });
    },
    onSuccess: onDone,
    onSettled: refreshReads,
  });
  if (!library || !kindOfPlaylist(library.type))
    return <p className="muted">A playlist cannot hold this.</p>;

  const playlists = found.playlists.filter(
    (list) => list.libraryId === library.id && list.type === "MANUAL",
  );
  const create = async (name: string) => {
    const input = { name, libraryId: library.id, type: "MANUAL" } as const;
    return (await request(CreatePlaylistDocument, { input })).createPlaylist;
  };
  return (
    <>
      {playlists.length > 0 && (
        <ul className="playlist-choices">
          {playlists.map((playlist) => (
            <li key={playlist.id}>
              <button
                type="button"
                className="menu-item"
                disabled={adding.isPending}
                onClick={() => adding.mutate(async () => playlist)}
              >
                <PlaylistCover playlist={playlist} />
                <span>
                  <strong>{playlist.name}</strong>
                  <small>{extentOf(playlist)}</small>
                </span>
              </button>
            </li>
          ))}
        </ul>
      )}
      <Form
        status={adding}
        submitLabel="Create and add"
        onSubmit={(field) => adding.mutate(() => create(field("name")))}
      >
        <Field label="New playlist" name="name" autoComplete="off" />
      </Form>
    </>
  );
}
