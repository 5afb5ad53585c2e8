import { useLayoutEffect } from "react";
import { useLocation } from "wouter";
import { paths } from "../paths";

export const SEARCH_FIELD_ID = "search-field";

/** Makes `/` lead to the search field, except while typing or in a dialog. */
export function useSearchKey() {
  const [, navigate] = useLocation();
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (event.key !== "/" || event.ctrlKey || event.metaKey) return;
      if (event.target instanceof Element && event.target.closest("input, textarea, dialog"))
        return;
      event.preventDefault();
      const field = document.getElementById(SEARCH_FIELD_ID);
      if (field) field.focus();
      else navigate(paths.search);
    }
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, [navigate]);
}
