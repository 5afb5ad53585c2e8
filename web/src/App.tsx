import { Redirect, Route, Switch } from "wouter";
import { useSessionToken } from "./api/session";
import { SetupFoldersPage } from "./auth/SetupFoldersPage";
import { ReturnAfterSignIn, SignedOut } from "./auth/SignedOut";
import { ViewerProvider } from "./auth/viewer";
import { HomePage } from "./catalog/home/HomePage";
import { paths } from "./paths";
import { SearchPage } from "./search/SearchPage";
import { Connection } from "./shell/Connection";
import { Shell } from "./shell/Shell";
import { ThisDevice } from "./together/ThisDevice";
import { lazyPage } from "./ui/lazyPage";
import { NotFound } from "./ui/states";

const AccountPage = lazyPage(async () => (await import("./account/AccountPage")).AccountPage);
const AdminPages = lazyPage(async () => (await import("./admin/AdminPages")).AdminPages);
const BookPage = lazyPage(async () => (await import("./books/BookPage")).BookPage);
const SeriesPage = lazyPage(async () => (await import("./books/SeriesPage")).SeriesPage);
const ReadPage = lazyPage(async () => (await import("./reader/ReadPage")).ReadPage);
const NowPlayingPages = lazyPage(
  async () => (await import("./together/NowPlayingPages")).NowPlayingPages,
);
const LibraryPage = lazyPage(
  async () => (await import("./catalog/library/LibraryPage")).LibraryPage,
);
const MoviePage = lazyPage(async () => (await import("./catalog/MoviePage")).MoviePage);
const PersonPage = lazyPage(async () => (await import("./catalog/PersonPage")).PersonPage);
const ShowPage = lazyPage(async () => (await import("./catalog/ShowPage")).ShowPage);
const WatchlistPage = lazyPage(
  async () => (await import("./catalog/library/WatchlistPage")).WatchlistPage,
);
const AlbumPage = lazyPage(async () => (await import("./music/AlbumPage")).AlbumPage);
const ArtistPage = lazyPage(async () => (await import("./music/ArtistPage")).ArtistPage);
const PodcastPage = lazyPage(async () => (await import("./podcasts/PodcastPage")).PodcastPage);
const PlaylistPage = lazyPage(async () => (await import("./playlists/PlaylistPage")).PlaylistPage);
const PlaylistsPage = lazyPage(
  async () => (await import("./playlists/PlaylistsPage")).PlaylistsPage,
);
const ListeningPage = lazyPage(async () => (await import("./audio/ListeningPage")).ListeningPage);
const WatchPage = lazyPage(async () => (await import("./player/WatchPage")).WatchPage);

export function App() {
  if (!useSessionToken()) return <SignedOut />;
  return (
    <ViewerProvider>
      <Connection />
      <ThisDevice />
      <Switch>
        <Route path={paths.signIn} component={ReturnAfterSignIn} />
        <Route path={paths.signInReturn} component={ReturnAfterSignIn} />
        <Route path={paths.setup}>
          <Redirect to={paths.setupFolders} replace />
        </Route>
        <Route path={paths.setupFolders} component={SetupFoldersPage} />
        <Route path={paths.watchExtra}>{(params) => <WatchPage {...params} />}</Route>
        <Route path={paths.watch}>{(params) => <WatchPage {...params} />}</Route>
        <Route path={paths.read(":id")}>{({ id }) => <ReadPage id={id} />}</Route>
        <Route component={BrowsingPages} />
      </Switch>
    </ViewerProvider>
  );
}

function BrowsingPages() {
  return (
    <Shell>
      <Switch>
        <Route path={paths.home} component={HomePage} />
        <Route path={paths.library(":id")}>{({ id }) => <LibraryPage id={id} />}</Route>
        <Route path={paths.search} component={SearchPage} />
        <Route path={paths.watchlist}>{() => <WatchlistPage />}</Route>
        <Route path={paths.person(":id")}>{({ id }) => <PersonPage id={id} />}</Route>
        <Route path={paths.movie(":id")}>{({ id }) => <MoviePage id={id} />}</Route>
        <Route path={paths.show(":id")}>{({ id }) => <ShowPage id={id} />}</Route>
        <Route path={paths.album(":id")}>{({ id }) => <AlbumPage id={id} />}</Route>
        <Route path={paths.artist(":id")}>{({ id }) => <ArtistPage id={id} />}</Route>
        <Route path={paths.podcast(":id")}>{({ id }) => <PodcastPage id={id} />}</Route>
        <Route path={paths.playlist(":id")}>{({ id }) => <PlaylistPage id={id} />}</Route>
        <Route path={paths.playlists}>{() => <PlaylistsPage />}</Route>
        <Route path={paths.listening}>{() => <ListeningPage />}</Route>
        <Route path={paths.book(":id")}>{({ id }) => <BookPage id={id} />}</Route>
        <Route path={paths.series(":id")}>{({ id }) => <SeriesPage id={id} />}</Route>
        <Route path={paths.nowPlaying}>{() => <NowPlayingPages />}</Route>
        <Route path={paths.session(":id")}>{({ id }) => <NowPlayingPages queueId={id} />}</Route>
        <Route path={`${paths.account}/*?`}>{() => <AccountPage />}</Route>
        <Route path={`${paths.admin}/*?`}>{() => <AdminPages />}</Route>
        <Route>
          <NotFound what="page" />
        </Route>
      </Switch>
    </Shell>
  );
}
