import type { ExtraListingFragment } from "../api/generated";
import { formatRuntime, joinKnown } from "../format";
import { type ExtraOwner, paths } from "../paths";
import { movieVersions } from "../player/versions";
import { Section } from "../ui/Section";
import { extraCategoryName } from "./facts";
import { VideoCard } from "./VideoCard";

interface ExtraListProps {
  kind: ExtraOwner["kind"];
  owner: { id: string; name: string; extras: ExtraListingFragment[] };
}

function describe({ category, mediaFile }: ExtraListingFragment): string {
  const [version] = movieVersions(mediaFile);
  return joinKnown([extraCategoryName(category), formatRuntime(version?.duration ?? 0)]);
}

export function ExtraList({ kind, owner: { id, name, extras } }: ExtraListProps) {
  if (extras.length === 0) return null;
  return (
    <Section title="Extras">
      <ul className="video-cards">
        {extras.map((extra) => (
          <li key={extra.id}>
            <VideoCard
              href={paths.watchExtraOf({ kind, id }, extra.id)}
              video={extra}
              ownerName={name}
              title={extra.name}
              detail={describe(extra)}
            />
          </li>
        ))}
      </ul>
    </Section>
  );
}
