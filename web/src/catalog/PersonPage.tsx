import { Clapperboard, Music } from "lucide-react";
import { Link } from "wouter";
import { PersonWorksDocument, type PersonWorksQuery } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { useViewer } from "../auth/viewer";
import { joinKnown } from "../format";
import { paths } from "../paths";
import { Section } from "../ui/Section";
import { Loaded, NotFound, Notice } from "../ui/states";
import { CardList } from "./CardList";
import { type Card, cardOf } from "./cards";
import { Hero } from "./Hero";
import { ItemActions } from "./ItemActions";

type PersonDetails = NonNullable<PersonWorksQuery["personById"]>;

export function PersonPage({ id }: { id: string }) {
  return (
    <Loaded query={useApiQuery(PersonWorksDocument, { id })}>
      {({ personById }) =>
        personById ? <Person person={personById} /> : <NotFound what="person" />
      }
    </Loaded>
  );
}

/** Each film and show once, the newest first. A part in an episode counts for its show. */
function roleCards({ credits }: PersonDetails): Card[] {
  const cards = new Map<string, Card>();
  for (const { movie, show, episode, characterName } of credits ?? []) {
    const work = movie ?? show ?? episode?.show;
    if (!work || cards.has(work.id)) continue;
    cards.set(work.id, { ...cardOf(work), detail: joinKnown([work.releaseYear, characterName]) });
  }
  return [...cards.values()].sort(
    (a, b) => (b.title.releaseYear ?? 0) - (a.title.releaseYear ?? 0),
  );
}

function Person({ person }: { person: PersonDetails }) {
  const { isAdmin } = useViewer();
  const groups = [
    { title: "Films and shows", cards: roleCards(person) },
    { title: "Books", cards: (person.books ?? []).map(cardOf) },
    { title: "Albums", cards: (person.albums ?? []).map(cardOf) },
  ].filter(({ cards }) => cards.length > 0);

  return (
    <>
      <Hero
        title={person}
        shape="round"
        extent={person.birthYear ? `Born ${person.birthYear}` : undefined}
      >
        <div className="actions">
          {Boolean(person.albums?.length) && (
            <Link className="button" href={paths.artist(person.id)}>
              <Music />
              Artist page
            </Link>
          )}
          {isAdmin && <ItemActions kind="PERSON" item={person} />}
        </div>
      </Hero>
      <div className="page">
        {groups.length === 0 && (
          <Notice icon={Clapperboard} title="None of their work is in your libraries" />
        )}
        {groups.map(({ title, cards }) => (
          <Section key={title} title={title}>
            <CardList className="poster-grid" cards={cards} />
          </Section>
        ))}
      </div>
    </>
  );
}
