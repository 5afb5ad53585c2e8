import { useEffect } from "react";

export function usePageTitle(title: string) {
  useEffect(() => {
    document.title = `${title} · Playhouse`;
    return () => {
      document.title = "Playhouse";
    };
  }, [title]);
}
