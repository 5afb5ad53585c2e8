import type { Card } from "./cards";
import { PosterCard } from "./Poster";

export function CardList({ cards, className }: { cards: Card[]; className: string }) {
  return (
    <ul className={className}>
      {cards.map((card) => (
        <PosterCard key={card.title.id} {...card} />
      ))}
    </ul>
  );
}
