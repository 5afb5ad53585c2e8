import "./CastList.css";
import type { RoleFragment } from "../api/generated";
import { Section } from "../ui/Section";
import { cardOf } from "./cards";
import { PosterCard } from "./Poster";

export function CastList({ cast }: { cast: RoleFragment[] | null | undefined }) {
  if (!cast?.length) return null;
  return (
    <Section title="Cast">
      <ul className="poster-shelf cast">
        {cast.map(({ id, person, characterName }) => (
          <PosterCard key={id} {...cardOf(person)} detail={characterName ?? undefined} />
        ))}
      </ul>
    </Section>
  );
}
