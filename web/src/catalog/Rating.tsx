import "./Rating.css";
import { Star, StarOff } from "lucide-react";
import { useId } from "react";
import { type RatingMediaType, SetRatingDocument } from "../api/generated";
import { useApiMutation } from "../api/hooks";
import { Menu, MenuItem } from "../ui/Menu";
import { InlineError } from "../ui/states";

const SCORES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

interface RatingProps {
  type: RatingMediaType;
  id: string;
  name: string;
  value: number | null;
}

/** A star with the user's rating, which opens the scale from 1 to 10. */
export function Rating({ type, id, name, value }: RatingProps) {
  const change = useApiMutation(SetRatingDocument);
  const panelId = useId();
  const shown = change.isPending ? change.variables.rating : value;
  const label = shown ? `Rate ${name}, now ${shown} of 10` : `Rate ${name}`;

  function rate(rating: number | null) {
    document.getElementById(panelId)?.closest<HTMLElement>("[popover]")?.hidePopover();
    change.mutate({ type, id, rating });
  }

  return (
    <>
      <span className="rating" data-rated={Boolean(shown)}>
        <Menu label={label} icon={Star}>
          <div id={panelId} className="rating-scale">
            {SCORES.map((score) => (
              <button
                key={score}
                type="button"
                aria-label={`${score} of 10`}
                aria-pressed={score === shown}
                onClick={() => rate(score)}
              >
                {score}
              </button>
            ))}
          </div>
          {shown && <MenuItem icon={StarOff} label="Remove rating" onClick={() => rate(null)} />}
        </Menu>
        {shown && (
          <span className="rating-score" aria-hidden>
            {shown}
          </span>
        )}
      </span>
      <InlineError error={change.error} />
    </>
  );
}
