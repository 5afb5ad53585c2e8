import { createContext, type ReactNode, use } from "react";
import { type LibraryFragment, ViewerDocument, type ViewerQuery } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { useMediaAccess } from "../api/media";
import { Loaded } from "../ui/states";

type Viewer = ViewerQuery["me"] & { libraries: LibraryFragment[] };

const ViewerContext = createContext<Viewer | null>(null);

/** Holds its children back until the user is known and media may be fetched. */
export function ViewerProvider({ children }: { children: ReactNode }) {
  const viewer = useApiQuery(ViewerDocument, {});
  const mediaAccess = useMediaAccess();
  return (
    <Loaded query={viewer}>
      {({ me, libraries }) => (
        <ViewerContext value={{ ...me, libraries: libraries ?? [] }}>
          <Loaded query={mediaAccess}>{() => children}</Loaded>
        </ViewerContext>
      )}
    </Loaded>
  );
}

/** The signed-in user and the libraries they may see. */
export function useViewer(): Viewer {
  const viewer = use(ViewerContext);
  if (!viewer) throw new Error("useViewer needs a ViewerProvider above it");
  return viewer;
}
