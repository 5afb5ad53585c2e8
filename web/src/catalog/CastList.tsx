import "./CastList.css";
import type { RoleFragment } from "../api/generated";
import { Section } from "../ui/Section";

export function CastList({ cast }: { cast: RoleFragment[] | null | undefined }) {
  if (!cast?.length) return null;
  return (
    <Section title="Cast">
      <ul className="cast">
        {cast.map(({ id, person, characterName }) => (
          <li key={id}>
            <strong>{person.name}</strong>
            {characterName && <small>{characterName}</small>}
          </li>
        ))}
      </ul>
    </Section>
  );
}
