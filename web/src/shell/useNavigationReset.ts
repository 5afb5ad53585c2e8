import { type RefObject, useEffect } from "react";

/**
 * Starts each followed link at the top of the page, with the keyboard in its content.
 */
export function useNavigationReset(content: RefObject<HTMLElement | null>) {
  useEffect(() => {
    function reset() {
      window.scrollTo(0, 0);
      content.current?.focus({ preventScroll: true });
    }
    // The router announces each `history.pushState` with an event of that name.
    window.addEventListener("pushState", reset);
    return () => window.removeEventListener("pushState", reset);
  }, [content]);
}
