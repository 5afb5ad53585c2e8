import type {
  CreatePlayQueueInput,
  PictureFragment,
  UnfinishedFragment,
} from "../../api/generated";
import { formatRuntime, joinKnown } from "../../format";
import { paths } from "../../paths";
import { episodeVersions, movieVersions } from "../../player/versions";
import { cardOf } from "../cards";
import { episodeCode, findPicture, isWatched, secondsIn } from "../facts";

/** An entry of Continue watching, of whatever kind. */
export interface Resumable {
  id: string;
  name: string;
  detail: string;
  picture: PictureFragment | undefined;
  /** From 0 to 1. */
  progress: number;
  /** The page about it. */
  href: string;
  /** The address that resumes it, or the queue to listen to. */
  resume: string | CreatePlayQueueInput;
}

type Entry<Kind extends keyof UnfinishedFragment> = NonNullable<UnfinishedFragment[Kind]>;

function timeLeft(seconds: number, duration = 0) {
  const left = formatRuntime(duration - seconds);
  return seconds > 0 && left ? `${left} left` : left;
}

const share = (seconds: number, duration = 0) => (duration > 0 ? seconds / duration : 0);

function ofMovie(movie: Entry<"movie">): Resumable {
  const [version] = movieVersions(movie.mediaFile);
  const seconds = secondsIn(movie, version);
  return {
    id: movie.id,
    name: movie.name,
    detail: timeLeft(seconds, version?.duration) ?? "",
    picture: findPicture(movie, "BACKGROUND") ?? findPicture(movie, "COVER"),
    progress: share(seconds, version?.duration),
    href: paths.movie(movie.id),
    resume: paths.watchMovie(movie.id),
  };
}

function ofEpisode(episode: Entry<"episode">): Resumable[] {
  const { show, season } = episode;
  if (!show) return [];
  const [version] = episodeVersions(episode.mediaFileParts);
  const seconds = secondsIn(episode, version);
  const { title, href } = cardOf(episode);
  return [
    {
      id: episode.id,
      name: show.name,
      detail: joinKnown([
        episodeCode(season?.number, episode.number),
        title.name,
        timeLeft(seconds, version?.duration),
      ]),
      picture: episode.images?.[0] ?? findPicture(show, "BACKGROUND"),
      progress: share(seconds, version?.duration),
      href,
      resume: paths.watchEpisode(show.id, episode.id),
    },
  ];
}

function ofBook(book: Entry<"book">, chapter: UnfinishedFragment["chapter"]): Resumable {
  const progress = book.progress && !book.progress.finished ? book.progress.progress : 0;
  const isListening = book.progress ? book.progress.mode === "LISTENING" : chapter !== null;
  return {
    id: book.id,
    name: book.name,
    detail: joinKnown([
      isListening && chapter?.name,
      progress > 0 ? `${Math.round(progress * 100)}%` : "Up next",
    ]),
    picture: findPicture(book, "COVER"),
    progress,
    href: paths.book(book.id),
    resume: isListening ? { sourceType: "BOOK", sourceId: book.id } : paths.read(book.id),
  };
}

function ofPodcastEpisode(episode: Entry<"podcastEpisode">): Resumable {
  const { podcast } = episode;
  const duration = (episode.durationInMilliseconds ?? 0) / 1000;
  const seconds = isWatched(episode)
    ? 0
    : (episode.watchStatus?.[0]?.progressInMilliseconds ?? 0) / 1000;
  return {
    id: episode.id,
    name: episode.title,
    detail: joinKnown([podcast.name, timeLeft(seconds, duration)]),
    picture: findPicture(podcast, "COVER"),
    progress: share(seconds, duration),
    href: paths.podcast(podcast.id),
    resume: { sourceType: "PODCAST", sourceId: podcast.id, startId: episode.id },
  };
}

export function resumablesOf(entries: UnfinishedFragment[]): Resumable[] {
  return entries.flatMap(({ movie, episode, book, chapter, podcastEpisode }) => {
    if (movie) return ofMovie(movie);
    if (episode) return ofEpisode(episode);
    if (book) return ofBook(book, chapter);
    return podcastEpisode ? ofPodcastEpisode(podcastEpisode) : [];
  });
}
