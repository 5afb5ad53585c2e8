import { useLocation } from "wouter";
import { RememberSortDocument } from "../../api/generated";
import { useApiMutation } from "../../api/hooks";
import { InlineError } from "../../ui/states";
import { listings } from "../listings";
import { rankingsOf, sortsOf } from "../sorts";
import { type View, viewPath } from "../views";

const toOption = ({ id, label }: { id: string; label: string }) => (
  <option key={id} value={id}>
    {label}
  </option>
);

export function SortSelect({ view }: { view: View }) {
  const { library, listing, filter } = view;
  const [, navigate] = useLocation();
  const remember = useApiMutation(RememberSortDocument);
  const sorts = sortsOf(listing);
  const rankings = filter ? [] : rankingsOf(listing);

  function choose(id: string) {
    const sort = [...sorts, ...rankings].find((choice) => choice.id === id);
    if (!sort) return;
    navigate(viewPath({ ...view, sort }), { replace: true });
    const isOpeningView = listing === listings[library.type][0] && !filter;
    if (isOpeningView && "sorting" in sort) {
      remember.mutate({ libraryId: library.id, sorting: sort.sorting, order: sort.order });
    }
  }

  return (
    <>
      <select
        aria-label="Sort by"
        value={view.sort.id}
        onChange={({ target }) => choose(target.value)}
      >
        {sorts.map(toOption)}
        {rankings.length > 0 && <optgroup label="Your lists">{rankings.map(toOption)}</optgroup>}
      </select>
      <InlineError error={remember.error} />
    </>
  );
}
